package report

import (
	"encoding/xml"
	"fmt"
	"math"
	"testing"
)

func TestPastItsLimitANetworkKeepsEachNodesStrongestEdges(t *testing.T) {
	network := Network{Edges: []Edge{{Source: "hub", Target: "unscored", Score: math.NaN()}}}
	for i := range 30 {
		network.Edges = append(network.Edges, Edge{Source: "hub", Target: "weak", Score: float64(i)})
	}
	for range HeldEdges {
		network.Edges = append(network.Edges, Edge{Source: "hub", Target: "strong", Score: 100})
	}
	held := network.Strongest()
	var got []string
	for _, edge := range held.Edges[HeldEdges:] {
		got = append(got, fmt.Sprint(edge.Score))
	}
	if want := "[29 28 27 26 25 24 23 22 21 20 NaN]"; fmt.Sprint(got) != want || held.Total != HeldEdges+31 {
		t.Errorf("kept %s of %d edges, want %s", got, held.Total, want)
	}
	if network.Edges[0].Target != "unscored" {
		t.Error("Strongest changed the network")
	}
}

func TestGraphMLKeepsHostileNamesAsText(t *testing.T) {
	var network Network
	for _, name := range hostile {
		network.Edges = append(network.Edges, Edge{Source: hostile[0], Target: name, Score: math.Inf(1), Directed: true, Groups: []string{name}})
	}
	var file struct {
		Graph struct {
			Direction string `xml:"edgedefault,attr"`
			Nodes     []struct {
				ID   string `xml:"id,attr"`
				Name string `xml:"data"`
			} `xml:"node"`
			Edges []struct {
				Target string   `xml:"target,attr"`
				Data   []string `xml:"data"`
			} `xml:"edge"`
		} `xml:"graph"`
	}
	if err := xml.Unmarshal(network.GraphML(), &file); err != nil {
		t.Fatal(err)
	}
	if file.Graph.Direction != "directed" {
		t.Errorf("the graph is %s", file.Graph.Direction)
	}
	for i, name := range hostile {
		node, edge := file.Graph.Nodes[i], file.Graph.Edges[i]
		if node.Name != name || edge.Target != node.ID || fmt.Sprint(edge.Data) != "[0 true "+name+"]" {
			t.Errorf("%q became %+v and %+v", name, node, edge)
		}
	}
}
