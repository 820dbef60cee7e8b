package loops

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/report"
)

// outcome is all that the job found.
type outcome struct {
	*evidence
	catalogue
}

func (e *evidence) loopTable(loops []loop) *report.Table {
	table := report.NewTable("loops.tsv",
		"Loops, best first. A lower score is better; it ranks, and is no p-value. Type III comes last, with its first gene under tf.",
		"type", "coherent", "consistent", "mirna", "tf", "gene", "score", "fisher",
		"mirna_logfc", "tf_logfc", "gene_logfc", "gene_evidence", "tf_evidence", "pathways")
	for _, l := range loops {
		s := subtypes[l.Subtype]
		var coherent, fisher, tfEvidence, pathways any
		if l.Subtype == typeIII {
			pathways = e.pathwaysOf(l)
		} else {
			coherent, fisher = s.coherent, l.Fisher
		}
		if s.tfMiRNA == 0 {
			tfEvidence = e.Targets[l.MiRNA].Mark(l.TF).Evidence()
		}
		table.Add(s.name, coherent, l.Consistent, e.MiRNAs[l.MiRNA], e.Genes[l.TF], e.Genes[l.Gene], l.score(), fisher,
			e.mirnas.LogFC[l.MiRNA], e.genes.LogFC[l.TF], e.genes.LogFC[l.Gene],
			e.Targets[l.MiRNA].Mark(l.Gene).Evidence(), tfEvidence, pathways)
	}
	return table
}

// pathwaysOf names the deregulated pathways in which a type III loop's genes interact.
func (e *evidence) pathwaysOf(l loop) []string {
	at, _ := slices.BinarySearchFunc(e.calls.Pairs, [2]int32{l.TF, l.Gene}, pair.compare)
	var ids []string
	for _, i := range e.calls.Pairs[at].Pathways {
		ids = append(ids, e.Pathways[i].ID)
	}
	return ids
}

func changeTable(name, kind string, ids []string, c linear.Changes, reasons []reason) *report.Table {
	table := report.NewTable(name, "The moderated t-test of each "+kind+", most significant first.",
		"id", "logfc", "t", "p", "fdr", "deregulated")
	for _, i := range stat.Order(c.P) {
		table.Add(ids[i], c.LogFC[i], c.T[i], c.P[i], c.FDR[i], reasons[i].String())
	}
	return table
}

func (o *outcome) pathwayTable() *report.Table {
	table := report.NewTable("pathways.tsv",
		"Rank-sum tests of pathways: p-values for change either way (mixed, on which fdr rests), up and down.",
		"id", "name", "source", "genes", "mixed", "up", "down", "fdr", "deregulated")
	for _, test := range o.calls.PathwayTests {
		p, source := o.Pathways[test.Of], "gene-sets"
		if p.Mapped {
			source = "pathway-edges"
		}
		table.Add(p.ID, p.Name, source, test.Genes, test.Mixed, test.Up, test.Down, test.FDR, test.Passed)
	}
	return table
}

func (o *outcome) rescueTable() *report.Table {
	table := report.NewTable("rescue.tsv", "Rank-sum tests of the targets of TFs and miRNAs whose own change is not significant.",
		"id", "kind", "logfc", "genes", "p", "fdr", "rescued")
	for _, test := range o.calls.TFTests {
		table.Add(o.Genes[test.Of], "TF", o.genes.LogFC[test.Of], test.Genes, test.P, test.FDR, test.Passed)
	}
	for _, test := range o.calls.MiRNATests {
		table.Add(o.MiRNAs[test.Of], "miRNA", o.mirnas.LogFC[test.Of], test.Genes, test.P, test.FDR, test.Passed)
	}
	return table
}

func (o *outcome) feedbackTable() *report.Table {
	table := report.NewTable("feedback.tsv",
		"Deregulated miRNAs and TFs that regulate each other. The TF activates the miRNA in a negative pair, and represses it in a double-negative one.",
		"mirna", "tf", "type", "mirna_logfc", "tf_logfc", "evidence", "pmids")
	for _, f := range o.Feedback {
		kind := "negative"
		if o.TFMiRNAs[f.TF].Direction(f.MiRNA) < 0 {
			kind = "double-negative"
		}
		table.Add(o.MiRNAs[f.MiRNA], o.Genes[f.TF], kind, o.mirnas.LogFC[f.MiRNA], o.genes.LogFC[f.TF],
			o.Targets[f.MiRNA].Mark(f.TF).Evidence(), knowledge.Cite(o.TFMiRNAs[f.TF].Papers(f.MiRNA), o.Targets[f.MiRNA].Papers(f.TF)))
	}
	return table
}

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
		"mirna", "logfc", "loops", "consistent_genes", "inconsistent_genes", "consistent_percent", "inconsistent_percent", "cumulative_percent")
	for _, s := range shares {
		table.Add(o.MiRNAs[s.MiRNA], o.mirnas.LogFC[s.MiRNA], s.Loops, len(s.Against), len(s.With), s.consistent, s.inconsistent, s.cumulative)
	}
	return table
}

// surrogateTable lets a user see whether the surrogate variables follow a known batch.
func surrogateTable(tests ...tested) *report.Table {
	table := report.NewTable("surrogates.tsv", "The surrogate variables' value in each sample.", "matrix", "variable", "sample", "value")
	for _, test := range tests {
		for k, values := range test.Surrogates {
			for s, value := range values {
				table.Add(test.Matrix, k+1, test.Samples[s], value)
			}
		}
	}
	return table
}
