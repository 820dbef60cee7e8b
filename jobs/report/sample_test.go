package report

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"mirgrid/jobs/record"
)

// hostile are names that would be markup, a formula, a path or a field break if taken for anything but text.
var hostile = []string{
	"=1+2", "<b onmouseover=f()>x</b>", "../up", "</script><img src=x onerror=f()>", "@SUM(A1)", "-5", "+x",
	`say "hi", ok`, "tab\there", "two\nlines", "a&amp;b", "__proto__", "β-catenin", "#id[x]",
}

// writeReport renders a page into a temporary report.html.
func writeReport(t testing.TB, page Page, run Run) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(Render(file, page, run), file.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

func sampleRun() Run {
	return Run{Analysis: "infer", Version: "1.0", Command: "mirgrid infer 'my data.tsv' -o out", Inputs: record.Log{
		Files: []record.File{{Path: "my data.tsv", SHA256: "9f86d081884c7d65", Bytes: 123456}},
		Notes: []record.Note{{Text: "12 features × 40 samples."}, {Text: "Dropped 2 constant features.", Items: []string{"ACTB", "GAPDH"}}},
		Names: []record.NameMatch{{Name: "mir-21", Match: "hsa-mir-21", Rule: "case"}, {Name: "mir-x"}},
	}}
}

// samplePage has one of everything, small enough to check by eye.
func samplePage() Page {
	table := NewTable("edges.tsv", "Edges, best first.", "source", "score", "sign", "pmids")
	for i := range 30 {
		table.Add(fmt.Sprint("miR-", i+1), float64(10-i)/4, "-", []string{"15944708", "17681183"})
	}
	table.Add("miR-none", math.NaN(), "+", "")
	network := Network{
		Name: "edges.graphml", Title: "Small network", ValueLabel: "Coverage",
		Nodes: []Node{node("miR-21", "miRNA", 9), node("PTEN", "gene", 1), node("MYC", "TF", 4), node("miR-17", "miRNA", 5), node("alone", "gene", 0)},
		Edges: []Edge{
			{Source: "miR-21", Target: "PTEN", Score: 0.99, Sign: -1, Directed: true, Groups: []string{"Glioma"}, PMIDs: []string{"17681183"}},
			{Source: "MYC", Target: "miR-17", Score: 0.97, Sign: 1, Directed: true, Groups: []string{"Glioma", "Lymphoma"}},
			{Source: "miR-17", Target: "PTEN", Score: 0.95, Sign: -1, Directed: true, Groups: []string{"Lymphoma"}},
			{Source: "E2F1", Target: "MYC", Score: 0.91},
		},
	}
	return Page{
		Title: "Sample", Findings: []string{"31 edges scored well.", "The best joins miR-21 and PTEN."},
		Methods: "Pairs were scored and ranked.", Citations: []string{"A paper. A journal, 2012. doi:10.1038/nmeth.2016."},
		Figures: sampleFigures(), Networks: []Network{network.Strongest()}, Tables: []Table{table.Preview()},
	}
}

func sampleFigures() []Figure {
	random := rand.New(rand.NewPCG(1, 2))
	values := func(n int, f func(i float64) float64) []float64 {
		xs := make([]float64, n)
		for i := range xs {
			xs[i] = f(float64(i))
		}
		return xs
	}
	normal := func(float64) float64 { return random.NormFloat64() }
	matrix := func(rows, columns int) (m [][]float64) {
		for range rows {
			m = append(m, values(columns, normal))
		}
		return m
	}
	lambda := values(50, func(i float64) float64 { return math.Pow(10, -i/15) })
	curve := Lines("Cross-validation", "λ", "Mean squared error", Series{
		X: lambda, Y: values(50, func(i float64) float64 { return 0.02 + (i-30)*(i-30)/1e5 }), Err: values(50, func(float64) float64 { return 0.001 }),
	})
	curve.X.Log, curve.Markers = true, []Marker{{Label: "Least error", At: 0.01}, {Label: "Mean", At: 0.028, Horizontal: true}}

	logFC := values(20000, normal)
	p, significant := make([]float64, len(logFC)), make([]bool, len(logFC))
	for i, x := range logFC {
		p[i] = math.Exp(-x * x * (1 + 2*random.Float64()))
		significant[i] = p[i] < 1e-3
	}
	motifs := Bars("Motifs", "Count", []string{"square", "star", "path"},
		Series{Name: "Observed", Y: []float64{120000, 4000, 30}}, Series{Name: "Random", Y: []float64{90000, 4100, 0}, Err: []float64{20000, 900, 0}, Muted: true})
	motifs.Y.Log = true
	loop := Loop{Title: "Type I, coherent", Nodes: []Node{node("hsa-miR-200c-3p", "miRNA", 1), node("ZEB1", "TF", -1), node("VIM", "gene", 0)}, Edges: []Edge{
		{Source: "hsa-miR-200c-3p", Target: "ZEB1", Sign: -1, Directed: true}, {Source: "ZEB1", Target: "hsa-miR-200c-3p", Sign: -1, Directed: true},
		{Source: "hsa-miR-200c-3p", Target: "VIM", Sign: -1, Directed: true}, {Source: "ZEB1", Target: "VIM", Sign: 1, Directed: true},
	}}
	return []Figure{
		curve,
		Steps("Survival", "Months", "Share alive", Series{Name: "Low", X: []float64{0, 10, 30, 60}, Y: []float64{1, 0.8, 0.7, 0.7}},
			Series{Name: "High", X: []float64{0, 5, 20, 50}, Y: []float64{1, 0.6, 0.4, 0.2}}),
		Volcano("Volcano", numbered("GENE", len(p)), logFC, p, significant),
		HistogramOf("Scores", "Score", "Pairs", logFC),
		motifs,
		Bars("Coverage", "Nodes reached", numbered("hsa-miR-", 4), Series{Y: []float64{12, 9, 4, -2}, Err: []float64{1, 0.5, 0.5, 0.2}}),
		HeatMap("Agreement", "Spearman's ρ", numbered("method ", 3), numbered("method ", 3),
			Panel{Values: [][]float64{{1, 0.8, 0.2}, {0.8, 1, math.NaN()}, {0.2, math.NaN(), 1}}}),
		Overlap("Differential genes", "Real", "Predicted", 40, 60, 1040),
		HeatMap("Expression", "z-score", numbered("GENE", 20), numbered("S", 80), Panel{"Real", matrix(20, 80)}, Panel{"Predicted", matrix(20, 80)}),
		Loops("Loops", loop, loop, loop),
	}
}

func node(name, kind string, value float64) Node { return Node{Name: name, Kind: kind, Value: value} }

func numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i+1)
	}
	return names
}

// largePage is harder to show than the main benchmark's: its edges are spread
// over more nodes, and it has every kind of figure.
func largePage() Page {
	random := rand.New(rand.NewPCG(3, 4))
	names := numbered("hsa-miR-", 4343)
	table := NewTable("edges.tsv", "", "source", "target", "score", "sign", "q", "a", "b", "c", "d", "e", "f")
	network := Network{Name: "edges.graphml", Title: "Large network"}
	for range 20000 {
		i := random.IntN(len(names) / 2)
		edge := Edge{Source: names[i], Target: names[i+1+int(random.ExpFloat64()*6)], Score: random.Float64(), Sign: 1 - 2*random.IntN(2), Directed: true}
		network.Edges = append(network.Edges, edge)
		x := random.Float64()
		table.Add(edge.Source, edge.Target, edge.Score, "+", x, x, x, x, x, x, x)
	}
	return Page{Title: "Large", Figures: sampleFigures(), Networks: []Network{network.Strongest()}, Tables: []Table{table.Preview()}}
}
