package loops

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

var everything = Selection{Top: 1 << 30}

// blank returns evidence with no edges, in which every molecule is deregulated and up.
func blank(mirnas, genes int) *evidence {
	named := func(prefix string, n int) (names []string, test contrast.Result, reasons []reason) {
		for i := range n {
			names, reasons = append(names, fmt.Sprint(prefix, i)), append(reasons, byExpression)
			test.T, test.P = append(test.T, 1), append(test.P, 0.01)
		}
		return names, test, reasons
	}
	e := &evidence{regulation: &regulation{Targets: make([]knowledge.Edges, mirnas), TFGenes: make([]knowledge.Edges, genes), TFMiRNAs: make([]knowledge.Edges, genes)}}
	e.MiRNAs, e.mirnas, e.calls.MiRNAs = named("m", mirnas)
	e.Genes, e.genes, e.calls.Genes = named("g", genes)
	return e
}

func edges(rows ...input.Link) knowledge.Edges { return knowledge.Collect(1, rows...)[0] }

const (
	activates = input.Mark(input.Activates)
	represses = input.Mark(input.Represses)
	predicted = input.Predicted
	validated = input.Validated
)

func find(t *testing.T, e *evidence, s Selection) catalogue {
	t.Helper()
	found, err := e.search(t.Context(), jobs.Span{End: len(e.MiRNAs)}, s)
	must(t, err)
	return found
}

// Each case lists the directions of miRNA, TF and gene that are consistent, worked by hand from its wiring.
func TestSubtypesAndTheirConsistency(t *testing.T) {
	for _, c := range []struct {
		name            string
		tfGene, tfMiRNA input.Mark // with no tfMiRNA, the miRNA targets the TF
		consistent      []string
	}{
		{"I coherent", activates, 0, []string{"+--", "-++"}},
		{"I incoherent", represses, 0, []string{"+-+", "+--", "-++", "-+-"}},
		{"II-A coherent", activates, represses, []string{"+--", "-++"}},
		{"II-A incoherent", activates, activates, []string{"+++", "++-", "--+", "---"}},
		{"II-B coherent", represses, activates, []string{"++-", "--+"}},
		{"II-B incoherent", represses, represses, []string{"+-+", "+--", "-++", "-+-"}},
		{"III", 0, 0, []string{"+--", "-++"}},
	} {
		e := blank(1, 2)
		e.Targets[0] = edges(input.Link{Target: 0, Mark: predicted}, input.Link{Target: 1, Mark: predicted})
		e.TFGenes[0] = edges(input.Link{Target: 1, Mark: c.tfGene})
		if c.tfMiRNA != 0 {
			e.Targets[0], e.TFMiRNAs[0] = edges(input.Link{Target: 1, Mark: predicted}), edges(input.Link{Target: 0, Mark: c.tfMiRNA})
		}
		if c.tfGene == 0 {
			e.calls.Pairs = []pair{{Ends: [2]int32{0, 1}}}
		}
		var consistent []string
		for _, directions := range []string{"+++", "++-", "+-+", "+--", "-++", "-+-", "--+", "---"} {
			value := map[byte]float64{'+': 2, '-': -2}
			e.mirnas.T[0], e.genes.T[0], e.genes.T[1] = value[directions[0]], value[directions[1]], value[directions[2]]
			loops := find(t, e, everything).Loops
			if len(loops) != 1 || subtypes[loops[0].Subtype].String() != c.name {
				t.Fatalf("%s: found %+v", c.name, loops)
			}
			if loops[0].Consistent {
				consistent = append(consistent, directions)
			}
		}
		if !slices.Equal(consistent, c.consistent) {
			t.Errorf("%s is consistent for %v, want %v", c.name, consistent, c.consistent)
		}
	}
}

// randomEvidence has repeated, unsigned and contradictory edges, and TFs that regulate themselves.
func randomEvidence(random *rand.Rand) *evidence {
	e := blank(2+random.IntN(5), 3+random.IntN(10))
	draw := func(from, to int, marks ...input.Mark) []knowledge.Edges {
		var claims []input.Link
		for range from * to / 2 {
			i := random.IntN(from)
			claims = append(claims, input.Link{Source: int32(i), Target: random.Int32N(int32(to)), Mark: marks[random.IntN(len(marks))]})
		}
		return knowledge.Collect(from, claims...)
	}
	mirnas, genes := len(e.MiRNAs), len(e.Genes)
	e.Targets = draw(mirnas, genes, predicted, validated)
	e.TFGenes, e.TFMiRNAs = draw(genes, genes, 0, activates, represses), draw(genes, mirnas, 0, activates, represses)
	for i := range genes {
		e.genes.T[i], e.genes.P[i], e.calls.Genes[i] = random.NormFloat64(), random.Float64(), reason(random.IntN(3))
	}
	for i := range mirnas {
		e.mirnas.T[i], e.mirnas.P[i], e.calls.MiRNAs[i] = random.NormFloat64(), random.Float64(), reason(random.IntN(3))
	}
	for range genes {
		if ends := [2]int32{random.Int32N(int32(genes)), random.Int32N(int32(genes))}; ends[0] != ends[1] {
			e.Pathways = append(e.Pathways, contrast.Pathway{Pathway: knowledge.Pathway{Edges: [][2]int32{ends}}})
			if random.IntN(3) > 0 {
				e.calls.Chosen = append(e.calls.Chosen, len(e.Pathways)-1)
			}
		}
	}
	e.calls.Pairs = pairsOf(e.Pathways, e.calls.Chosen)
	return e
}

func describe(name string, coherent, consistent bool, m, a, b int32) string {
	if name == "III" {
		a, b = min(a, b), max(a, b)
	}
	return fmt.Sprint(name, coherent, consistent, m, a, b)
}

// bruteForce tries every triple. A loop is coherent when its two paths to the gene have one sign.
func bruteForce(e *evidence) []string {
	found := map[string]bool{}
	for m := range int32(len(e.MiRNAs)) {
		for a := range int32(len(e.Genes)) {
			for b := range int32(len(e.Genes)) {
				if a == b || e.calls.MiRNAs[m] == unchanged || e.Targets[m].Mark(b) == 0 {
					continue
				}
				tm, ta, tb, targetsBoth := e.mirnas.T[m], e.genes.T[a], e.genes.T[b], e.Targets[m].Mark(a) != 0
				for _, chosen := range e.calls.Chosen {
					if targetsBoth && e.Pathways[chosen].Edges[0] == [2]int32{a, b} {
						found[describe("III", false, tm*ta < 0 && tm*tb < 0, m, a, b)] = true
					}
				}
				toGene, toMiRNA := float64(e.TFGenes[a].Direction(b)), float64(e.TFMiRNAs[a].Direction(m))
				if toGene == 0 || e.calls.Genes[a] == unchanged {
					continue
				}
				geneFits := ta*toGene*tb > 0 && tm*tb < 0
				if coherent := -toGene == -1; targetsBoth {
					found[describe("I", coherent, tm*ta < 0 && (geneFits || !coherent), m, a, b)] = true
				}
				if coherent := -toMiRNA == toGene; toMiRNA != 0 {
					name := map[float64]string{1: "II-A", -1: "II-B"}[toGene]
					found[describe(name, coherent, ta*toMiRNA*tm > 0 && (geneFits || !coherent), m, a, b)] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func agreementOf(c catalogue) (a agreement) {
	var against []int32
	for _, r := range c.Reaches {
		against = append(against, r.Against...)
	}
	for _, p := range c.Partners {
		a.Loops += p.Consistent
	}
	a.Genes = len(seq.Distinct(against))
	return a
}

func TestSearchAgreesWithBruteForce(t *testing.T) {
	var all catalogue
	for seed := range 300 {
		e := randomEvidence(stat.Stream(1, seed))
		found := find(t, e, everything)
		var got []string
		for _, l := range found.Loops {
			got = append(got, describe(subtypes[l.Subtype].name, subtypes[l.Subtype].coherent, l.Consistent, l.MiRNA, l.TF, l.Gene))
		}
		slices.Sort(got)
		if want := bruteForce(e); !slices.Equal(got, want) {
			t.Fatalf("network %d:\n got %q\nwant %q", seed, got, want)
		}
		if got, want := e.agreement(e.circuit().loops, e.mirnas.T, e.genes.T), agreementOf(found); got != want {
			t.Fatalf("network %d: the shuffles count %+v, and the search %+v", seed, got, want)
		}
		all.join(found)
	}
	if slices.Contains(all.Consistent[:], 0) || slices.Contains(all.Inconsistent[:], 0) {
		t.Errorf("some kind of loop never came up: %v, %v", all.Consistent, all.Inconsistent)
	}
}

func TestPossibleLoopsAreThoseFoundWhenAllIsDeregulated(t *testing.T) {
	for seed := range 100 {
		e := randomEvidence(stat.Stream(3, seed))
		e.calls.Genes, e.calls.MiRNAs = slices.Repeat([]reason{byExpression}, len(e.Genes)), slices.Repeat([]reason{byExpression}, len(e.MiRNAs))
		e.calls.Chosen = seq.Places(len(e.Pathways))
		e.calls.Pairs = pairsOf(e.Pathways, e.calls.Chosen)
		found := find(t, e, everything)
		inPathways := found.Consistent[typeIII] + found.Inconsistent[typeIII]
		if got, want := e.possibleLoops(), (possibleLoops{found.total() - inPathways, inPathways}); got != want {
			t.Fatalf("network %d: got %+v, want %+v", seed, got, want)
		}
	}
}

func TestOnlyTheGraphMLFileIsCutAtAWholeLoop(t *testing.T) {
	o := &outcome{evidence: blank(1, report.GraphMLEdges)}
	for tf := int32(0); tf < report.GraphMLEdges; tf += 2 {
		o.Loops = append(o.Loops, loop{TF: tf, Gene: tf + 1})
	}
	o.genes.LogFC, o.mirnas.LogFC = o.genes.T, o.mirnas.T
	whole, first := o.network(t.Context())
	if wantText(t, whole.Caption, "the first 16,667 loops"); len(first.Edges) != 3*16_667 || len(whole.Edges) != 3*len(o.Loops) {
		t.Errorf("%d edges of %d", len(first.Edges), len(whole.Edges))
	}
}

func TestShardsAndTopChangeNoLoop(t *testing.T) {
	for seed := range 100 {
		e, top := randomEvidence(stat.Stream(2, seed)), 1+seed%5
		var joined catalogue
		for m := range e.MiRNAs {
			part, err := e.search(t.Context(), jobs.Span{Start: m, End: m + 1}, Selection{Top: top})
			must(t, err)
			joined.join(part)
		}
		joined.keepBest(top)
		whole := find(t, e, everything)
		if whole.keepBest(top); !reflect.DeepEqual(joined, whole) {
			t.Fatalf("network %d:\n got %+v\nwant %+v", seed, joined, whole)
		}
	}
}

// Both miRNAs are up and target all five genes, and g0 activates the other four. m1 lacks g1.
func TestSharesCountEachChangedGeneOnce(t *testing.T) {
	e := blank(2, 5)
	e.genes.T = []float64{-1, -1, -1, 1, -1}
	e.calls.Genes[4] = unchanged
	all := []input.Link{{Target: 0, Mark: predicted}, {Target: 2, Mark: predicted}, {Target: 3, Mark: predicted}, {Target: 4, Mark: predicted}, {Target: 1, Mark: predicted}}
	e.Targets[1] = edges(slices.Clone(all[:4])...)
	e.Targets[0] = edges(all...)
	e.TFGenes[0] = edges(input.Link{Target: 1, Mark: activates}, input.Link{Target: 2, Mark: activates}, input.Link{Target: 3, Mark: activates}, input.Link{Target: 4, Mark: activates})
	var got [][3]float64
	for _, s := range (&outcome{e, find(t, e, everything)}).shares() {
		got = append(got, [3]float64{s.consistent, s.inconsistent, s.cumulative})
	}
	if want := [][3]float64{{75, 25, 75}, {50, 25, 75}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
