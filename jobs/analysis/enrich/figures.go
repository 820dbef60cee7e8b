package enrich

import (
	"slices"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/report"
)

// figures shows the best-explained signature in detail, and then all together.
func (o outcome) figures(explained []int) (figures []report.Figure) {
	lead := 0
	if len(explained) > 0 {
		lead = explained[0]
	}
	if f := o.fits[lead]; len(f.Terms) > 0 && f.Terms[0].Coefficient > 0 {
		figures = append(figures, o.coefficientBars(lead))
	}
	if o.job.Lambda == 0 {
		figures = append(figures, o.errorCurve(lead))
	}
	if len(explained) > 0 {
		figures = append(figures, o.heatMap(explained))
	}
	return figures
}

func (o outcome) coefficientBars(signature int) report.Figure {
	const bars = 15
	var names []string
	var coefficients report.Series
	for _, t := range o.fits[signature].Terms {
		if t.Coefficient > 0 && len(names) < bars {
			name := o.Families[t.Family].label()
			if t.supported() {
				name = "* " + name
			}
			names, coefficients.Y = append(names, name), append(coefficients.Y, t.Standardised)
		}
	}
	figure := report.Bars("Leading miRNAs: "+o.signatures[signature].Name, "Standardised coefficient", names, coefficients)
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
				families, columns = append(families, t[rank].Family), append(columns, o.Families[t[rank].Family].label())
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
func (o outcome) network() report.Network {
	network := report.Network{
		Name: "enrichment.graphml", Title: "Supported miRNAs and their signatures", ScoreLabel: "Standardised coefficient",
	}
	link := func(t term, target, kind string, sign int) {
		source := o.Families[t.Family].label()
		network.Nodes = append(network.Nodes, report.Node{Name: source, Kind: "miRNA"}, report.Node{Name: target, Kind: kind})
		network.Edges = append(network.Edges, report.Edge{Source: source, Target: target, Score: t.Standardised, Sign: sign, Directed: true})
	}
	for i, f := range o.fits {
		for _, t := range f.supported() {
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
