package targets

import (
	"fmt"

	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// figures leads with the regulators where there are any, and otherwise with the pairs.
func (o *outcome) figures() []report.Figure {
	figures := []report.Figure{o.pairPlots()}
	if len(o.named()) > 0 {
		figures = []report.Figure{o.regulatorBars(), figures[0]}
	} else if len(o.tested) > 0 {
		figures = append(figures, o.regulatorBars())
	}
	figures[0].Lead = true
	if o.changes != nil {
		m := o.changes.mirna
		changed := contrast.Thresholds{FDR: stat.Significant}.Changed(m)
		figures = append(figures, report.Volcano("miRNAs: "+o.job.Changes.Groups.Case+" against "+o.job.Changes.Groups.Control, m.Features, m.LogFC, m.P, changed))
	}
	return figures
}

func (o *outcome) regulatorBars() report.Figure {
	const bars = 20
	shown := o.tested[:min(bars, len(o.tested))]
	names := seq.Pick(o.MiRNAs.Features, shown)
	var z report.Series
	for i, mirna := range shown {
		if z.Y = append(z.Y, o.regulators[mirna].Z); o.q[mirna] <= stat.Significant {
			names[i] = "* " + names[i]
		}
	}
	figure := report.Bars("miRNAs that go against their targets", "z", names, z)
	figure.Caption = "z sets a miRNA's own targets against other miRNAs' targets. * marks q ≤ 0.05; chance alone gives the best of 200 a z near 3."
	return figure
}

func (o *outcome) pairPlots() report.Figure {
	const plots = 12
	var parts []report.Figure
	for _, p := range o.leadingPairs(plots, func(pair) bool { return true }) {
		mirna, gene := o.MiRNAs.Features[p.mirna], o.Genes.Features[p.gene]
		part := report.Scatter(mirna+" and "+gene, mirna, gene, report.ByGroup(o.Labels, o.MiRNAs.row(p.mirna), o.Genes.row(p.gene), nil)...)
		part.Note = fmt.Sprintf("ρ = %.2f, q = %.2g", p.rho, p.q)
		parts = append(parts, part)
	}
	figure := report.Grid("The leading pairs", parts...)
	figure.Caption = "Each point is a sample, on the log scale and before any adjustment. A gene is shown with its best miRNA only."
	return figure
}
