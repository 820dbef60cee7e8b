package enrich

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// mostQ is the false discovery rate up to which a miRNA is named.
const mostQ = 0.05

// supported says whether the overlap bears the coefficient out. A coefficient
// alone is no evidence: a list of unrelated genes gets dozens.
func (t term) supported() bool { return t.Coefficient > 0 && t.Q <= mostQ }

func (f fit) supported() []term {
	return slices.DeleteFunc(slices.Clone(f.Terms), func(t term) bool { return !t.supported() })
}

func (f family) name() string { return strings.Join(f.MiRNAs, "/") }

// label is a name that fits a sentence or an axis.
func (f family) label() string {
	if len(f.MiRNAs) > 2 {
		return record.AndMore(f.MiRNAs, 1, "/")
	}
	return f.name()
}

// outcome is a finished job, with a fit for each signature.
type outcome struct {
	job *Job
	universe
	signatures []signature
	fits       []fit
}

func (o outcome) result() (result jobs.Result) {
	explained := o.explained()
	result.Page = report.Page{
		Title: "miRNA enrichment", Findings: o.findings(explained), Methods: o.methods(),
		Citations: citations, Figures: o.figures(explained),
	}
	result.AddTable(o.enrichmentTable())
	result.AddTable(o.signatureTable())
	result.AddFile("mirnas.txt", o.miRNAList())
	if network := o.network(); len(network.Edges) > 0 {
		result.AddFile(network.Name, network.GraphML())
		result.Page.Networks = append(result.Page.Networks, network.Strongest())
	}
	return result
}

// explained lists the signatures that have a supported miRNA, by the rising
// p-value of the first.
func (o outcome) explained() (signatures []int) {
	p := make([]float64, len(o.fits))
	for i, f := range o.fits {
		if first := slices.IndexFunc(f.Terms, term.supported); first >= 0 {
			signatures, p[i] = append(signatures, i), f.Terms[first].P
		}
	}
	slices.SortStableFunc(signatures, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	return signatures
}

func (o outcome) enrichmentTable() *report.Table {
	table := report.NewTable("enrichment.tsv",
		"Each family with a coefficient. Trust those that are supported: a positive coefficient, and q ≤ 0.05 for the overlap of direct targets.",
		"signature", "rank", "mirna", "coefficient", "standardised", "p", "q", "supported", "overlap", "targets", "genes")
	for i, f := range o.fits {
		for rank, t := range f.Terms {
			genes := seq.Pick(o.Genes, t.Genes)
			table.Add(o.signatures[i].Name, rank+1, o.Families[t.Family].name(), t.Coefficient, t.Standardised, t.P, t.Q,
				t.supported(), len(genes), len(o.Families[t.Family].Targets), genes)
		}
	}
	return table
}

func (o outcome) signatureTable() *report.Table {
	table := report.NewTable("signatures.tsv",
		"Each signature: its genes, those that were used, and the share of variance explained in held-out genes.",
		"signature", "listed", "used", "lambda", "explained", "families", "supported")
	for i, f := range o.fits {
		if o.job.Lambda > 0 {
			f.Explained = math.NaN()
		}
		s := o.signatures[i]
		table.Add(s.Name, s.Listed, len(s.Genes), f.Lambda, f.Explained, len(f.Terms), len(f.supported()))
	}
	return table
}

// miRNAList has the supported miRNAs of all signatures, one a line, for panel.
func (o outcome) miRNAList() (list []byte) {
	listed := map[int]bool{}
	for _, f := range o.fits {
		for _, t := range f.supported() {
			listed[t.Family] = true
		}
	}
	for i, f := range o.Families {
		if !listed[i] {
			continue
		}
		for _, name := range f.MiRNAs {
			list = append(append(list, report.Cell(name)...), '\n')
		}
	}
	return list
}

func (o outcome) findings(explained []int) []string {
	const shown = 5
	const rule = "a positive coefficient and q ≤ 0.05"
	if len(o.fits) == 1 && len(explained) == 0 {
		return []string{fmt.Sprintf("No miRNA explains %s (%s): of %s, none has %s.", o.signatures[0].Name,
			report.Count(len(o.signatures[0].Genes), "gene"), report.Count(len(o.Families), "family"), rule)}
	}
	var findings []string
	if len(o.fits) > 1 {
		findings = append(findings, fmt.Sprintf("Of %s, %d can be explained: a miRNA has %s.",
			report.Count(len(o.fits), "signature"), len(explained), rule))
	}
	for _, i := range explained[:min(shown, len(explained))] {
		findings = append(findings, o.describe(i))
	}
	if len(o.fits) > 1 && len(explained) < len(o.fits) {
		var others []string
		for i, f := range o.fits {
			if len(others) < 3 && !slices.ContainsFunc(f.Terms, term.supported) {
				others = append(others, o.signatures[i].Name)
			}
		}
		findings = append(findings, "No miRNA explains "+series(others, len(o.fits)-len(explained))+".")
	}
	return findings
}

func (o outcome) describe(signature int) string {
	terms, s := o.fits[signature].supported(), o.signatures[signature]
	sentence := fmt.Sprintf("%s is best explained by %s, which targets %d of its %s (q = %.2g).", s.Name,
		o.Families[terms[0].Family].label(), len(terms[0].Genes), report.Count(len(s.Genes), "gene"), terms[0].Q)
	var others []string
	for _, t := range terms[1:min(len(terms), 4)] {
		others = append(others, o.Families[t.Family].label())
	}
	if len(others) > 0 {
		sentence += " Also supported: " + series(others, len(terms)-1) + "."
	}
	return sentence
}

// series writes "a, b and 7 others" for the first names of total.
func series(names []string, total int) string {
	if total > len(names) {
		names = append(names, report.Count(total-len(names), "other"))
	}
	return english.WordSeries(names, "and")
}

func (o outcome) methods() string {
	cells := "A cell was 1 for a direct target and 0 otherwise."
	if o.job.Size.Interactions > 0 {
		cells = "A cell was 1 for a direct target, and otherwise half the share of the gene's protein partners that are targets (" +
			report.Count(o.job.Size.Interactions, "interaction") + ")."
	}
	lambda := "λ was the one of least error in 10-fold cross-validation over a path of up to 100 values"
	if o.job.Lambda > 0 {
		lambda = fmt.Sprintf("λ was %g", o.job.Lambda)
	}
	return fmt.Sprintf("Membership of each signature was regressed on a matrix of %s by %s of miRNAs with identical targets, "+
		"after Alshalalfa and Alhajj (2013). %s The model was a Gaussian elastic net with α = 0.6 and standardised columns, as in glmnet; %s. "+
		"Families were ranked by standardised coefficient. The overlap of each family's direct targets with the signature was tested by the "+
		"hypergeometric distribution, with Benjamini–Hochberg correction over the families; a family was named only with a positive "+
		"coefficient and q ≤ 0.05.", report.Count(len(o.Genes), "gene"), report.Count(len(o.Families), "family"), cells, lambda)
}

// paper is the source of the method.
const paper = "Alshalalfa M, Alhajj R (2013). Using context-specific effect of miRNAs to identify functional associations between " +
	"miRNAs and gene signatures. BMC Bioinformatics 14(Suppl 12):S1."

var citations = []string{
	paper,
	"Friedman J, Hastie T, Tibshirani R (2010). Regularization paths for generalized linear models via coordinate descent. " +
		"Journal of Statistical Software 33(1):1–22. doi:10.18637/jss.v033.i01",
}
