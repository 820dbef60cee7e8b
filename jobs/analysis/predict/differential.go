package predict

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// differential is a finished comparison, over the genes that have both real and
// predicted values. With no mRNA measured, it has only the predicted side.
type differential struct {
	*comparison
	design
	names             []string
	actual, predicted tests
	// labellings has the true groups first, and then each shuffle.
	labellings []headlines
	methods    string
}

func (s *stages) readDifferential(ctx context.Context, r *jobs.Reader, cohort study) (d *differential, err error) {
	d = &differential{comparison: s.Comparison, names: seq.Pick(cohort.Genes, cohort.compared())}
	if d.design, err = d.Design.Read(ctx, r); err != nil {
		return nil, err
	}
	predicted, err := s.predictedTest.Read(ctx, r, 0)
	if err != nil {
		return nil, err
	}
	d.predicted = newTests(predicted)
	if d.paired() {
		var actual contrast.Result
		if actual, err = s.realTest.Read(ctx, r, 0); err != nil {
			return nil, err
		}
		d.actual, d.methods = newTests(actual.Changes), " "+d.Methods(*d.MRNA, actual)
	}
	shuffles, err := jobs.Concat(ctx, r, s.shuffles)
	d.labellings = append([]headlines{d.headlines(d.design, d.actual, d.predicted)}, shuffles...)
	return d, err
}

func (d *differential) paired() bool { return d.MRNA != nil }

func (d *differential) addTo(result *jobs.Result) {
	result.AddTable(d.geneTable())
	result.Page.Citations = append(result.Page.Citations, contrast.Citations...)
	result.Page.Methods += d.methods + fmt.Sprintf(" The predicted values of %s and %s were compared by the moderated t-test (limma-trend).", d.Case, d.Control)
	if d.paired() {
		d.addOverlap(result)
	} else {
		result.Page.Findings = append(result.Page.Findings, fmt.Sprintf(
			"differential.tsv ranks the genes by their predicted difference between %s and %s. Its p-values say that a gene's miRNAs differ, not that the gene does.",
			d.Case, d.Control))
	}
	if d.SetCount > 0 {
		d.addGeneSets(result)
	}
}

func (d *differential) geneTable() *report.Table {
	table := report.NewTable("differential.tsv", fmt.Sprintf("The moderated t-test of %s against %s, on real and on predicted values.", d.Case, d.Control),
		"gene", "t_real", "p_real", "q_real", "t_predicted", "p_predicted", "q_predicted").Explain(
		"t_real", "Positive where the gene is higher in "+d.Case+".", "q_real", "The false discovery rate.",
		"t_predicted", "The same test of the values that the miRNAs predict.", "q_predicted", "It says that the gene's miRNAs differ, not that the gene does.")
	order := stat.Order(d.predicted.P)
	if d.paired() {
		order = stat.Order(d.actual.P)
	}
	for _, i := range order {
		var t, p, q any
		if d.paired() {
			t, p, q = d.actual.T[i], d.actual.P[i], d.actual.FDR[i]
		}
		table.Add(d.names[i], t, p, q, d.predicted.T[i], d.predicted.P[i], d.predicted.FDR[i])
	}
	return table
}

// overlap returns the genes shared at one of the listSizes, their mean with shuffled groups, and the p-value.
func (d *differential) overlap(size int) (both int, chance, p float64) {
	var counts []float64
	for _, h := range d.labellings {
		counts = append(counts, h.Shared[size])
	}
	return int(counts[0]), seq.Mean(counts[1:]), stat.PermutationP(counts[0], counts[1:])
}

func (d *differential) addOverlap(result *jobs.Result) {
	table := report.NewTable("overlap.tsv", "Genes that are among the most differential in both real and predicted values, in the same direction.",
		"top", "shared", "percent", "expected", "p").Explain("top", "The length of each list.",
		"expected", "The mean of shared when the groups are shuffled.", "p", "The share of shuffles that give as many.")
	sizes := d.listSizes(len(d.names))
	for size, k := range sizes {
		both, chance, p := d.overlap(size)
		table.Add(k, both, 100*float64(both)/float64(k), chance, p)
	}
	result.AddTable(table)

	both, chance, p := d.overlap(slices.Index(sizes, d.TopGenes))
	verdict := "That is no more than chance"
	if p <= stat.Significant {
		verdict = "That is more than chance"
	}
	result.Page.Findings = append(result.Page.Findings, fmt.Sprintf(
		"Of the %s that differ most between %s and %s, the predictions find %d (%.0f%%) in the same direction. %s: shuffled groups give %.0f (p = %.2g).",
		report.Count(d.TopGenes, "gene"), d.Case, d.Control, both, 100*float64(both)/float64(d.TopGenes), verdict, chance, p))
	result.Page.Methods += fmt.Sprintf(" The overlap of the two lists of the %d most differential genes was compared with that in %s of the groups.",
		d.TopGenes, report.Count(d.Permutations, "permutation"))
	venn := report.Overlap(fmt.Sprintf("The %d most differential genes", d.TopGenes), "Real", "Predicted",
		len(d.actual.top(d.TopGenes))-both, both, len(d.predicted.top(d.TopGenes))-both)
	venn.Caption = fmt.Sprintf("The groups are %s and %s. A gene is shared only if it moves the same way in both. Shuffled groups share %.0f.", d.Case, d.Control, chance)
	scatter := report.Scatter("Real and predicted t statistics", "t of real values", "t of predicted values", report.Series{X: d.actual.T, Y: d.predicted.T})
	scatter.Caption = "One point a gene. The two correlate for shuffled groups too, as far as the model predicts the genes at all."
	result.Page.Figures = append(result.Page.Figures, venn, scatter)
}

// enrichment tests each set on one side. A set must be over-represented among the top
// genes, and change more than with shuffled groups, so its Q is the larger of the two tests'.
func (d *differential) enrichment(side tests, sums func(headlines) []float64) []stat.Overlap {
	bySet := slices.Repeat([]stat.Overlap{{P: 1, Q: 1}}, d.SetCount)
	if side.T == nil {
		return bySet
	}
	var all [][]float64
	for _, h := range d.labellings {
		all = append(all, sums(h))
	}
	changed := changedSets(all)
	for _, overlap := range stat.NewSetIndex(len(d.names), d.Sets.Members).Test(side.top(d.TopGenes)) {
		overlap.Q = max(overlap.Q, changed[overlap.Set])
		bySet[overlap.Set] = overlap
	}
	return bySet
}

func (d *differential) addGeneSets(result *jobs.Result) {
	actual := d.enrichment(d.actual, func(h headlines) []float64 { return h.RealSets })
	predicted := d.enrichment(d.predicted, func(h headlines) []float64 { return h.PredictedSets })
	order := seq.Places(len(actual))
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(actual[a].P, actual[b].P), cmp.Compare(predicted[a].P, predicted[b].P))
	})
	const meaning = "The larger of the false discovery rate of p, and the chance that shuffled groups change any set as much as this one changes."
	table := report.NewTable("gene-sets.tsv", fmt.Sprintf("Over-representation among the %d most differential genes, real and predicted.", d.TopGenes),
		"set", "size", "overlap_real", "p_real", "q_real", "overlap_predicted", "p_predicted", "q_predicted").Explain(
		"p_real", "The hypergeometric tail. It takes genes for independent, so go by q.", "q_real", meaning, "q_predicted", meaning)
	enriched := map[[2]bool]int{} // by whether they are in real and in predicted values
	for _, set := range order {
		a, p := actual[set], predicted[set]
		var overlap, pReal, qReal any
		if d.paired() {
			overlap, pReal, qReal = len(a.Genes), a.P, a.Q
		}
		table.Add(d.Sets.Names[set], len(d.Sets.Members[set]), overlap, pReal, qReal, len(p.Genes), p.P, p.Q)
		enriched[[2]bool{a.Q <= stat.Significant, p.Q <= stat.Significant}]++
	}
	result.AddTable(table)

	onlyReal, both, onlyPredicted := enriched[[2]bool{true, false}], enriched[[2]bool{true, true}], enriched[[2]bool{false, true}]
	finding := fmt.Sprintf("Gene sets that are enriched, and change more than with shuffled groups (q ≤ 0.05): %d in the predicted genes", both+onlyPredicted)
	if d.paired() {
		finding += fmt.Sprintf(", %d in the real ones, and %d in both", onlyReal+both, both)
	}
	result.Page.Findings = append(result.Page.Findings, finding+".")
	result.Page.Methods += fmt.Sprintf(" A gene set was called enriched when it was over-represented among the most differential genes (hypergeometric test, "+
		"Benjamini–Hochberg q ≤ 0.05) and its sum of t² exceeded that in %s of the groups (maximum statistic over the sets, p ≤ 0.05).",
		report.Count(d.Permutations, "permutation"))
	if onlyReal+both > 0 {
		result.Page.Figures = append(result.Page.Figures, report.Overlap("Enriched gene sets", "Real", "Predicted", onlyReal, both, onlyPredicted))
	}
}
