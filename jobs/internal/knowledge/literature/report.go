package literature

import (
	"fmt"
	"strings"

	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/report"
)

// The sources of the methods.
const (
	Dissertation = network.Dissertation
	Dismira      = "Nalluri JJ et al. (2015). DISMIRA: prioritization of disease candidates in miRNA-disease associations based on " +
		"maximum weighted matching inference model and motif-based analysis. BMC Genomics 16(Suppl 5):S12. doi:10.1186/1471-2164-16-S5-S12"
)

// charted is the most bars in a ranking's figure.
const charted = 20

// WeightColumns explain the columns of a table of miRNAs and diseases.
var WeightColumns = []string{"weight", "The number of papers.", "direction", "The miRNA's change in the disease, where the table gives one."}

// DiseaseEvidence lists the associations of a table of diseases, with their papers.
func (t *Table) DiseaseEvidence() *report.Table {
	table := report.NewTable("associations.tsv", "The associations that the result rests on, and their papers.",
		"mirna", "disease", "weight", "direction", "pmids").Explain(WeightColumns...)
	for _, a := range t.Associations {
		table.Add(t.MiRNAs[a.MiRNA], t.Partners[a.Partner], len(a.PMIDs), a.Direction(), a.Papers())
	}
	return table
}

// NewNetwork starts a network whose edges are weighted by their papers.
func NewNetwork(name, title, caption string) *report.Network {
	return &report.Network{Name: name, Title: title, Caption: caption, ScoreLabel: "Papers"}
}

// Draw adds the table to a network. kind is that of the partners; an edge to a
// disease can be filtered by it.
func (t *Table) Draw(graph *report.Network, kind string) {
	for _, name := range t.MiRNAs {
		graph.Nodes = append(graph.Nodes, report.Node{Name: name, Kind: "miRNA"})
	}
	for _, name := range t.Partners {
		graph.Nodes = append(graph.Nodes, report.Node{Name: name, Kind: kind})
	}
	for _, a := range t.Associations {
		edge := report.Edge{
			Source: t.MiRNAs[a.MiRNA], Target: t.Partners[a.Partner],
			Score: float64(len(a.PMIDs)), Sign: a.Sign.Direction(), PMIDs: a.Papers(), Directed: kind != "disease",
		}
		switch kind {
		case "disease":
			edge.Groups = []string{edge.Target}
		case "chemical", "TF":
			edge.Source, edge.Target = edge.Target, edge.Source
		}
		graph.Edges = append(graph.Edges, edge)
	}
}

// Ranking is names with their counts, greatest first.
type Ranking struct {
	names  []string
	counts []float64
}

// Add appends a name.
func (r *Ranking) Add(name string, count int) {
	r.names, r.counts = append(r.names, name), append(r.counts, float64(count))
}

// Leaders names the first three: "Breast Neoplasms (57); Glioma (21)".
func (r *Ranking) Leaders() string {
	var leaders []string
	for i, name := range r.names[:min(3, len(r.names))] {
		leaders = append(leaders, name+" ("+report.Comma(int(r.counts[i]))+")")
	}
	return strings.Join(leaders, "; ")
}

// Bars draws the top of the ranking.
func (r *Ranking) Bars(title, label string) report.Figure {
	n := min(charted, len(r.names))
	figure := report.Bars(title, label, r.names[:n], report.Series{Y: r.counts[:n]})
	if n < len(r.names) {
		figure.Caption = fmt.Sprintf("The first %d of %d.", n, len(r.names))
	}
	return figure
}
