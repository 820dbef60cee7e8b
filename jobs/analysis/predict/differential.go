package predict

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// mostQ is the false discovery rate up to which a gene set counts as enriched.
const mostQ = 0.05

// tests are the t-tests of the genes, on real or on predicted values.
type tests struct {
	t, p, q []float64
	// ranked lists the genes that differ at all, the most differential first.
	ranked []int
}

func newTests(t []float64, freedom float64) tests {
	d := tests{t: t, p: make([]float64, len(t))}
	keys := make([]float64, len(t))
	for i, value := range t {
		d.p[i], keys[i] = stat.TwoSidedT(value, freedom), -math.Abs(value)
	}
	d.q = stat.BenjaminiHochberg(d.p)
	d.ranked = slices.DeleteFunc(stat.Order(keys), func(i int) bool { return t[i] == 0 })
	return d
}

func (d tests) top(k int) []int { return d.ranked[:min(k, len(d.ranked))] }

// differential compares the groups in real and in predicted values, over the
// genes that have both. With no mRNA measured, it has only the predicted side.
type differential struct {
	comparison
	genes             []int // the study's numbers of the genes tested
	names             []string
	actual, predicted tests
	top               int
}

func (o *outcome) newDifferential() differential {
	d := differential{comparison: o.comparison, genes: o.study.compared()}
	var actual, predicted []float64
	for _, s := range seq.Pick(o.scores, d.genes) {
		if predicted = append(predicted, s.PredictedT); len(o.measured) > 0 {
			actual = append(actual, s.RealT)
		}
	}
	d.names, d.actual, d.predicted = seq.Pick(o.study.Genes, d.genes), newTests(actual, d.freedom()), newTests(predicted, d.freedom())
	// Two lists that hold most of the genes would overlap whatever the model.
	d.top = min(o.TopGenes, max(1, len(d.genes)/2))
	return d
}

func (d differential) paired() bool { return len(d.actual.t) > 0 }

func (d differential) addTo(result *jobs.Result) {
	result.AddTable(d.geneTable())
	if d.paired() {
		d.addOverlap(result)
	} else {
		result.Page.Findings = append(result.Page.Findings, fmt.Sprintf(
			"differential.tsv ranks the genes by their predicted difference between %s and %s; its p-values take predictions for measurements, so use them as a ranking.",
			d.Case, d.Control))
	}
	if len(d.Sets) > 0 {
		d.addGeneSets(result)
	}
}

func (d differential) geneTable() *report.Table {
	table := report.NewTable("differential.tsv", fmt.Sprintf("Student's t-test of %s against %s, on real and on predicted values.", d.Case, d.Control),
		"gene", "t_real", "p_real", "q_real", "t_predicted", "p_predicted", "q_predicted")
	order := stat.Order(d.predicted.p)
	if d.paired() {
		order = stat.Order(d.actual.p)
	}
	for _, i := range order {
		var t, p, q any
		if d.paired() {
			t, p, q = d.actual.t[i], d.actual.p[i], d.actual.q[i]
		}
		table.Add(d.names[i], t, p, q, d.predicted.t[i], d.predicted.p[i], d.predicted.q[i])
	}
	return table
}

// shared counts the genes in both top lists that move the same way in both.
func (d differential) shared(k int) (both int) {
	predicted := make([]bool, len(d.genes))
	for _, i := range d.predicted.top(k) {
		predicted[i] = true
	}
	for _, i := range d.actual.top(k) {
		if predicted[i] && d.actual.t[i]*d.predicted.t[i] > 0 {
			both++
		}
	}
	return both
}

func (d differential) addOverlap(result *jobs.Result) {
	table := report.NewTable("overlap.tsv", "Genes that are among the most differential in both real and predicted values, in the same direction.",
		"top", "shared", "percent", "expected")
	sizes := slices.DeleteFunc([]int{10, 20, 50, 100, 200, 500, 1000, 2000, d.top}, func(k int) bool { return k > max(d.top, len(d.genes)/2) })
	slices.Sort(sizes)
	for _, k := range slices.Compact(sizes) {
		both := d.shared(k)
		table.Add(k, both, 100*float64(both)/float64(k), d.expected(k))
	}
	result.AddTable(table)

	both := d.shared(d.top)
	result.Page.Findings = append(result.Page.Findings, fmt.Sprintf(
		"Of the %s that differ most between %s and %s, the predictions find %d (%.0f%%) in the same direction; chance would give about %.0f.",
		report.Count(d.top, "gene"), d.Case, d.Control, both, 100*float64(both)/float64(d.top), d.expected(d.top)))
	venn := report.Overlap(fmt.Sprintf("The %d most differential genes", d.top), "Real", "Predicted",
		len(d.actual.top(d.top))-both, both, len(d.predicted.top(d.top))-both)
	venn.Caption = fmt.Sprintf("%s against %s. A gene is shared only if it moves the same way in both.", d.Case, d.Control)
	scatter := report.Scatter("Real and predicted t statistics", "t of real values", "t of predicted values",
		report.Series{X: d.actual.t, Y: d.predicted.t})
	scatter.Caption = "One point a gene. A gene with no miRNA has a predicted t of 0."
	result.Page.Figures = append(result.Page.Figures, venn, scatter)
}

// expected is shared's mean if the two lists were drawn at random.
func (d differential) expected(k int) float64 {
	var up, down [2]float64
	for side, tests := range []tests{d.actual, d.predicted} {
		for _, i := range tests.top(k) {
			if tests.t[i] > 0 {
				up[side]++
			} else {
				down[side]++
			}
		}
	}
	return (up[0]*up[1] + down[0]*down[1]) / float64(len(d.genes))
}

// enrichment tests the top genes of one side against all tested genes, for each set.
func (d differential) enrichment(index *stat.SetIndex, side tests) []stat.Overlap {
	bySet := slices.Repeat([]stat.Overlap{{P: 1, Q: 1}}, len(d.Sets))
	for _, overlap := range index.Test(side.top(d.top)) {
		bySet[overlap.Set] = overlap
	}
	return bySet
}

func (d differential) addGeneSets(result *jobs.Result) {
	index := stat.NewSetIndex(len(d.genes), d.Sets)
	actual, predicted := d.enrichment(index, d.actual), d.enrichment(index, d.predicted)
	order := seq.Places(len(d.Sets))
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(actual[a].P, actual[b].P), cmp.Compare(predicted[a].P, predicted[b].P))
	})
	table := report.NewTable("gene-sets.tsv", fmt.Sprintf("Over-representation among the %d most differential genes, real and predicted.", d.top),
		"set", "size", "overlap_real", "p_real", "q_real", "overlap_predicted", "p_predicted", "q_predicted")
	enriched := map[[2]bool]int{} // by whether they are in real and in predicted values
	for _, set := range order {
		a, p := actual[set], predicted[set]
		var overlap, pReal, qReal any
		if d.paired() {
			overlap, pReal, qReal = len(a.Genes), a.P, a.Q
		}
		table.Add(d.SetNames[set], len(d.Sets[set]), overlap, pReal, qReal, len(p.Genes), p.P, p.Q)
		enriched[[2]bool{a.Q <= mostQ, p.Q <= mostQ}]++
	}
	result.AddTable(table)

	onlyReal, both, onlyPredicted := enriched[[2]bool{true, false}], enriched[[2]bool{true, true}], enriched[[2]bool{false, true}]
	finding := fmt.Sprintf("Gene sets enriched at q ≤ 0.05: %d in the predicted genes", both+onlyPredicted)
	if d.paired() {
		finding += fmt.Sprintf(", %d in the real ones, and %d in both", onlyReal+both, both)
	}
	result.Page.Findings = append(result.Page.Findings, finding+".")
	if onlyReal+both > 0 {
		result.Page.Figures = append(result.Page.Figures, report.Overlap("Enriched gene sets", "Real", "Predicted", onlyReal, both, onlyPredicted))
	}
}
