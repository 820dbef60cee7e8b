package loops

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// share is a miRNA's reach as percentages of the genes that changed.
type share struct {
	reach
	consistent, inconsistent float64
	// cumulative counts the genes that move against this miRNA or an earlier one.
	cumulative float64
}

// shares ranks the deregulated miRNAs by the genes that move against them.
func (o *outcome) shares() []share {
	reaches := slices.Clone(o.Reaches)
	slices.SortStableFunc(reaches, func(a, b reach) int { return cmp.Compare(len(b.Against), len(a.Against)) })
	changed, covered := math.Max(1, float64(seq.Count(o.calls.Genes, byExpression))), map[int32]bool{}
	percent := func(genes int) float64 { return 100 * float64(genes) / changed }
	shares := make([]share, len(reaches))
	for i, r := range reaches {
		for _, gene := range r.Against {
			covered[gene] = true
		}
		shares[i] = share{r, percent(len(r.Against)), percent(len(r.With)), percent(len(covered))}
	}
	return shares
}

func (o *outcome) shareTable(shares []share) *report.Table {
	table := report.NewTable("shares.tsv",
		"The changed genes that each miRNA targets in feed-forward loops, as a percentage of all changed genes. A consistent one moves against the miRNA.",
		"mirna", "logfc", "loops", "consistent_genes", "inconsistent_genes", "consistent_percent", "inconsistent_percent", "cumulative_percent").
		Explain(logFCMeanings...).Explain(
		"consistent_genes", "Its changed targets that move against it. A much-studied miRNA has the most, so compare the next column.",
		"inconsistent_genes", "Its changed targets that move with it.",
		"cumulative_percent", "The changed genes that move against this miRNA or one above it, each counted once.")
	for _, s := range shares {
		table.Add(o.MiRNAs[s.MiRNA], o.mirnas.LogFC[s.MiRNA], s.Loops, len(s.Against), len(s.With), s.consistent, s.inconsistent, s.cumulative)
	}
	return table
}

// leadingMiRNAs is how many of the shares are drawn, and searched for common targets.
const leadingMiRNAs = 10

// sharedTargetTable takes the miRNAs that --involving names, if it names several, or else the leading ones.
func (o *outcome) sharedTargetTable(shares []share, involving []string) *report.Table {
	chosen := slices.DeleteFunc(slices.Clone(shares), func(s share) bool { return !slices.Contains(involving, o.MiRNAs[s.MiRNA]) })
	which := "the miRNAs of --involving"
	if len(chosen) < 2 {
		chosen, which = shares[:min(leadingMiRNAs, len(shares))], fmt.Sprintf("the first %d miRNAs of shares.tsv", leadingMiRNAs)
	}
	table := report.NewTable("shared-targets.tsv", "The genes that two or more of "+which+" target in feed-forward loops.",
		"gene", "logfc", "fdr", "count", "mirnas").Explain(logFCMeanings...).Explain("count", "How many of those miRNAs target it.")
	mirnas := make([][]string, len(o.Genes))
	for _, s := range chosen {
		for _, gene := range slices.Concat(s.Against, s.With, s.Unchanged) {
			mirnas[gene] = append(mirnas[gene], o.MiRNAs[s.MiRNA])
		}
	}
	genes := seq.Where(len(o.Genes), func(gene int) bool { return len(mirnas[gene]) > 1 })
	slices.SortStableFunc(genes, func(a, b int) int {
		return cmp.Or(len(mirnas[b])-len(mirnas[a]), cmp.Compare(o.genes.P[a], o.genes.P[b]))
	})
	for _, gene := range genes {
		table.Add(o.Genes[gene], o.genes.LogFC[gene], o.genes.FDR[gene], len(mirnas[gene]), mirnas[gene])
	}
	return table
}
