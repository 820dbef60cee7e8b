package contrast

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/report"
)

// SetCitations are those of SetMethods.
var SetCitations = []string{
	"Wu D, Lim E, Vaillant F, Asselin-Labat ML, Visvader JE, Smyth GK (2010). ROAST: rotation gene set tests for complex microarray experiments. Bioinformatics 26: 2176–2182.",
	"Wu D, Smyth GK (2012). Camera: a competitive gene set test accounting for inter-gene correlation. Nucleic Acids Research 40: e133.",
}

// Pathway is a gene set, or a pathway that has edges.
type Pathway struct {
	knowledge.Pathway
	// Mapped is set for a pathway of --pathway-edges.
	Mapped bool
}

// ReadPathways reads --gene-sets, and then --pathway-edges. Either may have no path.
func ReadPathways(l *input.Loader, geneSets, pathwayEdges []string, genes knowledge.Features) (pathways []Pathway, err error) {
	sets, err := knowledge.GeneSets(l, geneSets, genes)
	if err != nil {
		return nil, err
	}
	for i, name := range sets.Names {
		pathways = append(pathways, Pathway{Pathway: knowledge.Pathway{ID: name, Name: name, Genes: seq.Convert[int32](sets.Members[i])}})
	}
	mapped, err := knowledge.Pathways(l, pathwayEdges, genes)
	for _, p := range mapped {
		pathways = append(pathways, Pathway{p, true})
	}
	return pathways, err
}

// SetCall is the test of one of a family of sets of genes.
type SetCall struct {
	// Of is the set's place in its family.
	Of, Genes int
	Test      linear.SetTest
	P, FDR    float64
	// RotationFDR is the rate of the rotation test alone.
	RotationFDR float64
	Passed      bool
}

// Direction is "up" or "down", against the other genes.
func (c SetCall) Direction() string {
	if c.Test.Competitive.Up {
		return "up"
	}
	return "down"
}

// Family is some sets that are corrected together.
type Family struct {
	Size int
	// Set returns a set's genes, or nil to leave it out.
	Set func(i int) []int32
	// Up, if not nil, says whether a set should rise or fall. One that goes the other way gets a P of 1.
	Up func(i int) bool
}

// TestSets tests those of a family that are large enough, and returns them best first.
func (th Thresholds) TestSets(tester linear.SetTester, family Family) []SetCall {
	var calls []SetCall
	var p, rotation []float64
	for i := range family.Size {
		genes := family.Set(i)
		if len(genes) < th.MinSetSize {
			continue
		}
		call := SetCall{Of: i, Genes: len(genes), Test: tester.Test(genes)}
		if call.P = call.Test.P(); family.Up != nil && family.Up(i) != call.Test.Competitive.Up {
			call.P = 1
		}
		calls, p, rotation = append(calls, call), append(p, call.P), append(rotation, call.Test.Rotation.P)
	}
	// SetFDR alone is so lenient that it passes a set in a tenth of the studies in which nothing
	// differs. So the claim that a set changed at all is held to the same rate as a molecule's.
	rotation = stat.BenjaminiHochberg(rotation)
	for i, fdr := range stat.BenjaminiHochberg(p) {
		calls[i].FDR, calls[i].RotationFDR, calls[i].Passed = fdr, rotation[i], fdr <= th.SetFDR && rotation[i] <= th.FDR
	}
	slices.SortStableFunc(calls, byP)
	return calls
}

func byP(a, b SetCall) int { return cmp.Compare(a.P, b.P) }

// TestPathways corrects the gene sets apart from the pathways with edges, so
// that giving one kind changes no result of the other.
func (th Thresholds) TestPathways(tester linear.SetTester, pathways []Pathway) (calls []SetCall) {
	for _, mapped := range []bool{false, true} {
		calls = append(calls, th.TestSets(tester, Family{Size: len(pathways), Set: func(i int) []int32 {
			if pathways[i].Mapped != mapped {
				return nil
			}
			return pathways[i].Genes
		}})...)
	}
	slices.SortStableFunc(calls, byP)
	return calls
}

// Passed returns the calls that pass.
func Passed(calls []SetCall) []SetCall {
	return seq.Pick(calls, seq.Where(len(calls), func(i int) bool { return calls[i].Passed }))
}

// SetMeanings explain the columns of a table of SetCalls.
var SetMeanings = []string{
	"genes", "The set's measured genes.",
	"direction", "Whether the set's genes rose or fell, against the other genes.",
	"rotation_p", "Did the set change? The rotation test (fry), which allows for the correlation between its genes.",
	"rotation_fdr", "The false discovery rate of that test alone, which must pass --fdr.",
	"competitive_p", "Did it change more than the other genes? The competitive test (camera).",
	"p", "The larger of the two p-values, or 1 where the tests point opposite ways.",
	"fdr", "The false discovery rate, from p, which must pass --set-fdr.",
}

// PathwayTable returns pathways.tsv.
func PathwayTable(pathways []Pathway, calls []SetCall) *report.Table {
	table := report.NewTable("pathways.tsv", "Pathways, most significant first. A deregulated one both changed and stands out from the other genes.",
		"id", "name", "source", "genes", "direction", "rotation_p", "rotation_fdr", "competitive_p", "up", "down", "p", "fdr", "deregulated").
		Explain(SetMeanings...).Explain("up", "The p-value of a rise by both tests.", "down", "The p-value of a fall by both tests.")
	for _, c := range calls {
		p, source := pathways[c.Of], "gene-sets"
		if p.Mapped {
			source = "pathway-edges"
		}
		table.Add(p.ID, p.Name, source, c.Genes, c.Direction(), c.Test.Rotation.P, c.RotationFDR, c.Test.Competitive.P, c.Test.OneSided(true), c.Test.OneSided(false), c.P, c.FDR, c.Passed)
	}
	return table
}

// PathwayFinding says how many pathways are deregulated, and names the first.
func (th Thresholds) PathwayFinding(pathways []Pathway, calls []SetCall) string {
	const named = 3
	passed := Passed(calls)
	text := fmt.Sprintf("Deregulated pathways: %s of the %s with %d or more measured genes",
		report.Comma(len(passed)), report.Comma(len(calls)), th.MinSetSize)
	var first []string
	for _, c := range passed[:min(named, len(passed))] {
		first = append(first, fmt.Sprintf("%s (%s)", pathways[c.Of].Name, c.Direction()))
	}
	return text + ledBy(first) + "."
}

// SetMethods describes the test of sets in one sentence, for a report.
func (th Thresholds) SetMethods() string {
	return fmt.Sprintf("A set of %d or more genes was called deregulated when it both changed, by the rotation test fry (Wu et al. 2010) at a false discovery rate of %g, and stood out from the other genes, "+
		"by the competitive test camera at a correlation of %g (Wu and Smyth 2012); the larger of the two p-values was held to a rate of %g.",
		th.MinSetSize, th.FDR, linear.SetCorrelation, th.SetFDR)
}
