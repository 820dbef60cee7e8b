package enrich

import (
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// figures shows the best-explained signature in detail, and then all together.
func (o outcome) figures(explained []int) (figures []report.Figure) {
	lead := 0
	if len(explained) > 0 {
		lead = explained[0]
	}
	switch f := o.fits[lead]; {
	case len(f.Terms) > 0 && o.job.Ranked:
		figures = append(figures, o.foldChangeCurves(lead), o.scoreBars(lead))
	case len(f.Terms) > 0 && f.Terms[0].Coefficient > 0:
		figures = append(figures, o.coefficientBars(lead))
	}
	if len(figures) > 0 {
		figures[0].Lead = true
	}
	if len(o.fits[lead].Curve.Lambda) > 0 {
		figures = append(figures, o.errorCurve(lead))
	}
	if len(explained) > 0 && len(o.fits) > 1 {
		figures = append(figures, o.heatMap(explained))
	}
	return figures
}

// bars draws a value of a signature's first terms, and marks those that are supported.
func (o outcome) bars(signature int, terms []term, label string, value func(term) float64) report.Figure {
	const most = 15
	var names []string
	var values report.Series
	for _, t := range terms[:min(most, len(terms))] {
		name := o.label(t)
		if t.Supported {
			name = "* " + name
		}
		names, values.Y = append(names, name), append(values.Y, value(t))
	}
	return report.Bars("Leading miRNAs: "+o.signatures[signature].Name, label, names, values)
}

func (o outcome) scoreBars(signature int) report.Figure {
	figure := o.bars(signature, o.fits[signature].Terms, "z", func(t term) float64 { return t.Z })
	figure.Caption = "z is negative where the targets fall. * marks q ≤ 0.05."
	return figure
}

// foldChangeCurves compares the first family's targets with the other genes.
func (o outcome) foldChangeCurves(signature int) report.Figure {
	s, first := o.signatures[signature], o.fits[signature].Terms[0]
	targets := seq.Where(len(s.Genes), func(i int) bool { return o.Families[first.Family].Targets.Has(int32(s.Genes[i])) })
	others := cumulative("Other genes", seq.Without(s.LogFC, targets))
	others.Muted = true
	figure := report.Lines("Targets of "+o.label(first)+": "+s.Name, "log₂ fold change", "Cumulative share of genes",
		others, cumulative("Targets", seq.Pick(s.LogFC, targets)))
	figure.Note = fmt.Sprintf("z = %.1f, q = %.2g", first.Z, first.Q)
	figure.Caption = "The curve of the targets lies to the left where they fall. Each curve leaves out the 1% of genes at either end."
	return figure
}

func cumulative(name string, values []float64) report.Series {
	curve := report.Series{Name: name}
	slices.Sort(values)
	for percent := 1.0; percent < 100 && len(values) > 0; percent++ {
		curve.X, curve.Y = append(curve.X, stat.Quantile(values, percent/100)), append(curve.Y, percent/100)
	}
	return curve
}

func (o outcome) coefficientBars(signature int) report.Figure {
	positive := slices.DeleteFunc(slices.Clone(o.fits[signature].Terms), func(t term) bool { return t.Coefficient < 0 })
	figure := o.bars(signature, positive, "Standardised coefficient", func(t term) float64 { return t.Standardised })
	figure.Caption = "* marks q ≤ 0.05 for the overlap of direct targets. Without it, a coefficient is no evidence."
	return figure
}

func (o outcome) errorCurve(signature int) report.Figure {
	f := o.fits[signature]
	figure := report.Lines("Cross-validation: "+o.signatures[signature].Name, "λ", "Mean squared error",
		report.Series{X: f.Curve.Lambda, Y: f.Curve.Error, Err: f.Curve.SE})
	figure.X.Log = true
	figure.Markers = []report.Marker{{Label: "Least error", At: f.Lambda}}
	figure.Caption = "Error in held-out genes, with its standard error over the 10 folds. A smaller λ lets more miRNAs in."
	return figure
}

// heatMap takes each signature's first miRNA, then its second, and so on, while there is room.
func (o outcome) heatMap(explained []int) report.Figure {
	const side = 30
	explained = explained[:min(side, len(explained))]
	rows, terms := make([]string, len(explained)), make([][]term, len(explained))
	for row, i := range explained {
		rows[row], terms[row] = o.signatures[i].Name, o.fits[i].supported()
	}
	var families []int
	var columns []string
	for rank := range side {
		for _, t := range terms {
			if rank < len(t) && len(families) < side && !slices.Contains(families, t[rank].Family) {
				families, columns = append(families, t[rank].Family), append(columns, o.label(t[rank]))
			}
		}
	}
	values := simd.Rows[float64](len(rows), len(columns))
	for row := range rows {
		for _, t := range terms[row] {
			if column := slices.Index(families, t.Family); column >= 0 {
				values[row][column] = t.Standardised
			}
		}
	}
	figure := report.HeatMap("Signatures and their miRNAs", "Standardised coefficient", rows, columns, report.Panel{Values: values})
	figure.Caption = "Supported coefficients only, for up to 30 signatures with the strongest evidence."
	return figure
}

// network joins the supported miRNAs to their signatures or, for a single
// signature, to their targets in it.
func (o outcome) network(explained []int) report.Network {
	network := report.Network{
		Name: "enrichment.graphml", Title: "Supported miRNAs and their signatures", ScoreLabel: "Standardised coefficient",
	}
	link := func(t term, target, kind string, sign int) {
		source := o.label(t)
		network.Nodes = append(network.Nodes, report.Node{Name: source, Kind: "miRNA"}, report.Node{Name: target, Kind: kind})
		network.Edges = append(network.Edges, report.Edge{Source: source, Target: target, Score: math.Abs(t.Standardised), Sign: sign, Directed: true})
		if len(network.Leaders) < 10 && !slices.Contains(network.Leaders, source) {
			network.Leaders = append(network.Leaders, source)
		}
	}
	for _, i := range explained {
		for _, t := range o.fits[i].supported() {
			if len(o.fits) > 1 {
				link(t, o.signatures[i].Name, "signature", 0)
				continue
			}
			network.Title = "Supported miRNAs and their targets in the signature"
			for _, gene := range t.Genes {
				link(t, o.Genes[gene], "gene", -1)
			}
		}
	}
	return network
}
