package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/record"
	"mirgrid/jobs/report/browsertest"
)

func hostileRun() Run {
	all := strings.Join(hostile, " ")
	return Run{Analysis: all, Version: all, Command: all, Inputs: record.Log{
		Files: []record.File{{Path: all}}, Notes: []record.Note{{Text: all, Items: hostile}},
	}}
}

// hostilePage puts the hostile names wherever a page takes text.
func hostilePage() Page {
	all := strings.Join(hostile, " ")
	table := NewTable("../"+all, all, "=name", "pmids")
	network := Network{Title: all, Caption: all, Name: all, ScoreLabel: hostile[1], GroupLabel: hostile[1]}
	ramp := make([]float64, len(hostile))
	for i, name := range hostile {
		table.Add(name, name)
		ramp[i] = float64(i)
		network.Nodes = append(network.Nodes, Node{Name: name, Kind: name})
		network.Edges = append(network.Edges, Edge{Source: hostile[0], Target: name, Score: ramp[i], Groups: hostile, PMIDs: hostile})
	}
	return Page{
		Title: all, Findings: hostile, Methods: all, Citations: []string{`doi:10.1/"><img/src=x>`},
		Networks: []Network{network}, Tables: []Table{*table},
		Figures: []Figure{
			Bars(all, all, hostile, Series{Name: hostile[1], Y: ramp}, Series{Name: "bell\a", Y: ramp}),
			Scatter(all, all, all, Series{X: ramp, Y: ramp, Labels: hostile}),
			HeatMap(all, hostile[1], hostile[:1], hostile, Panel{hostile[1], [][]float64{ramp}}),
			Overlap(all, hostile[1], hostile[3], 1, 2, 3),
			Loops(all, Loop{Title: all, Nodes: network.Nodes[:3], Edges: network.Edges[:3]}),
		},
	}
}

func checkHostile(t *testing.T, tab *browsertest.Tab) {
	tab.Fill(".search", hostile[0])
	expect(t, tab, ".details", hostile...)
	expect(t, tab, "#findings", hostile...)
	expect(t, tab, "tbody", hostile[:12]...)
	if markup := tab.Texts("b, img, [onmouseover], [onerror], td a[href*=script]"); len(markup) > 0 {
		t.Errorf("names became markup: %q", markup)
	}
	for _, selector := range []string{".network .save", "figure .save"} {
		if texts := downloadSVG(t, tab, selector); !slices.Contains(texts, hostile[1]) {
			t.Errorf("%s lacks %q: %q", selector, hostile[1], texts)
		}
	}
	_, rows := downloadCSV(t, tab)
	for i, name := range append([]string{"=name"}, hostile...) {
		if strings.ContainsAny(name[:1], "=+-@") {
			name = "'" + name
		}
		if rows[i][0] != name {
			t.Errorf("the CSV has %q, want %q", rows[i][0], name)
		}
	}
}

// degeneratePage is what jobs make of inputs with nothing in them.
func degeneratePage() Page {
	nan, inf := math.NaN(), math.Inf(1)
	odd := Series{X: []float64{0, nan, 1, -inf, 2}, Y: []float64{0, 1, inf, 1, -3}, Err: []float64{nan, 1}}
	logarithmic := Scatter("Nothing positive", "x", "y", odd)
	logarithmic.X.Log, logarithmic.Y = true, Axis{Log: true, Min: nan, Max: inf}
	logarithmic.Markers = []Marker{{At: nan}, {At: 0}}
	table := NewTable("odd.tsv", "", "x")
	table.Add(inf)
	table.Add(-inf)
	table.Add(nan)
	return Page{
		Figures: []Figure{
			Lines("Gaps", "", "", odd, Series{}), Lines("One point", "", "", Series{X: []float64{0}, Y: []float64{5}}), logarithmic,
			Bars("Zeros", "", []string{"a", "a", "1"}, Series{Y: []float64{0, nan, 0}}), HistogramOf("Constant", "", "", []float64{2, 2}),
			HeatMap("Zero", "", []string{"a"}, []string{"b"}, Panel{Values: [][]float64{{0}}}), Overlap("Empty", "a", "b", 0, 0, 0),
			Lines("None", "", ""), HistogramOf("None", "", "", []float64{nan}), HeatMap("None", "", nil, nil), Loops("None"), Volcano("None", nil, nil, nil, nil),
			Survival("None", "", "", Cohort{}), Grid("None", Boxes("None", "")), Degrees("None"),
			Survival("All die", "", "", Cohort{Risks: []Risk{{0, 2, 2, 0}}}, Cohort{}), PairedBoxes("Gaps", "", odd, Series{}),
		},
		Networks: []Network{{Title: "None"}, {Title: "Loop", Edges: []Edge{{Source: "a", Target: "a", Score: nan}}}},
		Tables:   []Table{*table, *NewTable("empty.tsv", "", "x")},
	}
}

func checkDegenerate(t *testing.T, tab *browsertest.Tab) {
	if got := len(tab.Texts(".drawing > svg")); got != 9 {
		t.Errorf("%d figures are drawn, want the 9 with values", got)
	}
	expect(t, tab, "#networks", "no edges", "1 node and 1 edge")
	expect(t, tab, "#tables", "Inf−InfNA", "0 rows")
	if browsertest.Eval[bool](tab, `/NaN|undefined/.test(document.querySelector("main").innerHTML)`) {
		t.Error("the page holds NaN or undefined")
	}
}
