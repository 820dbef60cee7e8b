package targets

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/jobs/report"
)

// changes are the contrast's tests of the two matrices.
type changes struct{ mirna, mrna contrast.Result }

// opposed reports whether a miRNA and a gene both changed, in opposite directions.
func (c *changes) opposed(mirna, gene int) bool {
	return c.mirna.FDR[mirna] <= stat.Significant && c.mrna.FDR[gene] <= stat.Significant && c.mirna.T[mirna]*c.mrna.T[gene] < 0
}

// putOpposedFirst adds the sizes of both fold changes to the opposed pairs' scores, and lifts them above all others.
func (c *changes) putOpposedFirst(pairs []pair) {
	var opposed []*pair
	lowest, highestOther := math.Inf(1), math.Inf(-1)
	for i := range pairs {
		p := &pairs[i]
		if !c.opposed(p.mirna, p.gene) {
			highestOther = max(highestOther, p.score)
			continue
		}
		p.score += math.Abs(c.mirna.LogFC[p.mirna]) + math.Abs(c.mrna.LogFC[p.gene])
		opposed, lowest = append(opposed, p), min(lowest, p.score)
	}
	for _, p := range opposed {
		p.score += max(0, highestOther+1-lowest)
	}
}

// byFoldChange compares features so that the larger fold change, either way, comes first.
func byFoldChange(r contrast.Result, a, b int) int {
	return cmp.Compare(math.Abs(r.LogFC[b]), math.Abs(r.LogFC[a]))
}

// changed is a miRNA that changed, with the overlap of its targets and the genes that changed the other way.
type changed struct {
	sites.Overlap
	mirna int
	q     float64
}

// changed returns the changed miRNAs that have a target, the most changed first.
func (c *changes) changed(targets []sites.Set, load sites.Load) []changed {
	mirnas := seq.Where(len(targets), func(mirna int) bool { return c.mirna.FDR[mirna] <= stat.Significant && len(targets[mirna].Genes) > 0 })
	index := sites.NewIndex(load, seq.Pick(targets, mirnas))
	moved := func(direction float64) []sites.Overlap {
		return index.Test(seq.Where(len(c.mrna.T), func(gene int) bool { return c.mrna.FDR[gene] <= stat.Significant && direction*c.mrna.T[gene] > 0 }))
	}
	overlaps := moved(+1)
	for i, fell := range moved(-1) {
		if c.mirna.T[mirnas[i]] > 0 {
			overlaps[i] = fell
		}
	}
	all := make([]changed, len(mirnas))
	for i, q := range sites.QValues(overlaps) {
		slices.SortStableFunc(overlaps[i].Genes, func(a, b int) int { return byFoldChange(c.mrna, a, b) })
		all[i] = changed{overlaps[i], mirnas[i], q}
	}
	slices.SortStableFunc(all, func(a, b changed) int { return byFoldChange(c.mirna, a.mirna, b.mirna) })
	return all
}

func (o *outcome) changedTable() *report.Table {
	table := report.NewTable("changed.tsv", "The miRNAs that changed, the most changed first, each with its targets that changed the other way.",
		"mirna", "logfc", "fdr", "targets", "opposed", "expected", "overlap_p", "overlap_q", "genes").Explain(
		"logfc", "The miRNA's log₂ fold change.", "fdr", "The false discovery rate of that change.", "targets", "Its measured targets.",
		"opposed", "Those that changed the other way, at a false discovery rate of 0.05.", "expected", "How many chance would give.",
		"overlap_p", "The chance of so many.", "overlap_q", "Its false discovery rate among the changed miRNAs.", "genes", "The opposed targets, the most changed first.")
	for _, c := range o.changed {
		table.Add(o.MiRNAs.Features[c.mirna], o.changes.mirna.LogFC[c.mirna], o.changes.mirna.FDR[c.mirna],
			c.Size, len(c.Genes), c.Expected, c.P, c.q, seq.Pick(o.Genes.Features, c.Genes))
	}
	return table
}
