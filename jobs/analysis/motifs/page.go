package motifs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/report"
)

// notable is the |Z| above which a count is reported as unlike its null. Of ten normal deviates, one passes it in 3% of runs.
const notable = 3

func (o *outcome) page() report.Page {
	page := report.Page{
		Title:    "Motifs of the miRNA–disease network",
		Findings: o.findings(),
		Methods: "Connected induced subgraphs of three and four nodes were counted exactly in the bipartite miRNA–disease graph, " +
			"and in its projection, which joins two diseases that share a miRNA (Nalluri et al. 2015).",
		Citations: []string{literature.Dismira, literature.Dissertation},
	}
	if len(o.random.Graphs) > 0 {
		page.Methods += fmt.Sprintf(" Each count was compared, as Z = (count − mean) / sd, with %s with the same sides and degrees, "+
			"each made by %d rounds of Curveball trades (Carstens et al. 2018). The projection was compared with the projections of %s of them.",
			report.Count(len(o.random.Graphs), "random bipartite graph"), 2*turns*roundsEachTurn, report.Comma(len(o.random.Projections)))
		page.Citations = append(page.Citations, "Carstens CJ, Hamann M, Meyer U, Penschuck M, Tran H, Wagner D (2018). "+
			"Parallel and I/O-efficient randomisation of massive networks using global Curveball trades. ESA 2018. doi:10.4230/LIPIcs.ESA.2018.11")
	}
	for _, n := range o.networks {
		page.Figures = append(page.Figures, n.figures()...)
	}
	if o.squares.Leaders() != "" {
		page.Figures = append(page.Figures, o.squares.Bars("Diseases by their squares", "Squares"))
	}
	return page
}

func (o *outcome) findings() []string {
	findings := []string{fmt.Sprintf("The graph ties %s to %s by %s; its projection on diseases has %s.",
		report.Count(len(o.table.MiRNAs), "miRNA"), report.Count(len(o.table.Partners), "disease"),
		report.Count(len(o.table.Associations), "association"), report.Count(o.projection.edges(), "edge"))}
	for _, m := range o.networks[0].motifs {
		if m.shape != square {
			continue
		}
		text := "It has " + report.Count(int(m.count), "square") + " (two miRNAs that share two diseases)"
		if m.note == "" {
			text += fmt.Sprintf(", against %s ± %s at random: Z = %.1f", whole(m.mean), whole(m.sd), m.z)
			if math.Abs(m.z) <= notable {
				text += ", which is within chance"
			}
		}
		findings = append(findings, text+". The degrees alone fix its counts of path3 and star, so those have no Z-score.")
	}
	if len(o.random.Graphs) > 0 {
		findings = append(findings, o.networks[1].verdict())
	}
	if leaders := o.squares.Leaders(); leaders != "" {
		findings = append(findings, "The diseases in most squares, which mostly follow from their numbers of miRNAs: "+leaders+".")
	}
	if len(o.apart) > 1 {
		text := "Two diseases are at most " + report.Count(len(o.apart)-1, "miRNA") + " apart"
		if o.unconnected > 0 {
			text += ", but for " + report.Count(o.unconnected, "pair") + " that no path joins"
		}
		findings = append(findings, text+".")
	}
	return findings
}

func whole(x float64) string {
	if x < 10 {
		return fmt.Sprintf("%.2g", x)
	}
	return report.Comma(int(math.Round(x)))
}

func (n network) verdict() string {
	var more, fewer []string
	for _, m := range n.motifs {
		if m.z > notable {
			more = append(more, shapeNames[m.shape])
		} else if m.z < -notable {
			fewer = append(fewer, shapeNames[m.shape])
		}
	}
	list := func(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }
	return fmt.Sprintf("In the projection, commoner than at random (Z > %d): %s. Rarer: %s.", notable, list(more), list(fewer))
}

func describePath(stops []string, end string) string {
	if len(stops) == 1 {
		return fmt.Sprintf("No path leads from %s to %s.", stops[0], end)
	}
	return "A shortest path: " + strings.Join(stops, " → ") + "."
}

// figures draws the counts against their null.
func (n network) figures() (figures []report.Figure) {
	var names []string
	observed, null := report.Series{Name: "Observed"}, report.Series{Name: "Random graphs (mean ± sd)", Muted: true}
	for _, m := range n.motifs {
		names, observed.Y = append(names, shapeNames[m.shape]), append(observed.Y, float64(m.count))
		null.Y, null.Err = append(null.Y, m.mean), append(null.Err, m.sd)
		if m.shape == square && m.note == "" && n.bipartite {
			histogram := report.HistogramOf("Squares in random "+n.name+" graphs", "Squares", "Random graphs", m.random)
			histogram.Markers = []report.Marker{{Label: "Observed", At: float64(m.count)}}
			histogram.Lead = true
			figures = append(figures, histogram)
		}
	}
	return slices.Insert(figures, 0, report.Bars("Motifs of the "+n.name+" network", "Count", names, observed, null))
}

func (o *outcome) associations() *report.Network {
	network := literature.NewNetwork("mirna-disease.graphml", "miRNAs and diseases", "")
	o.table.Draw(network, "disease")
	return network
}

// sharedMiRNAs is the projection. It has up to millions of edges, so it keeps
// those with the most miRNAs in common.
func (o *outcome) sharedMiRNAs() *report.Network {
	const most = 100_000
	projection, names := o.projection, o.table.Partners
	each := func(visit func(a, b, shared int)) {
		o.ties.eachColumn(func(b int, earlier, shared []int32) {
			for _, a := range slices.Sorted(slices.Values(earlier)) {
				visit(int(a), b, int(shared[a]))
			}
		})
	}
	byShared := make([]int, len(o.table.MiRNAs)+1)
	each(func(_, _, shared int) { byShared[shared]++ })
	least := 1
	for left := projection.edges(); left > most; least++ {
		left -= byShared[least]
	}
	network := &report.Network{
		Name: "disease-disease.graphml", Title: "Diseases that share miRNAs", ScoreLabel: "Shared miRNAs", Total: projection.edges(),
		Caption: "The GraphML file holds the pairs that share " + report.Count(least, "miRNA") + " or more.",
	}
	for _, name := range names {
		network.Nodes = append(network.Nodes, report.Node{Name: name, Kind: "disease"})
	}
	each(func(a, b, shared int) {
		if shared >= least {
			network.Edges = append(network.Edges, report.Edge{Source: names[a], Target: names[b], Score: float64(shared)})
		}
	})
	return network
}
