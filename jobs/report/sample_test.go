package report

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mirgrid/jobs/record"
)

// hostile are names that would be markup, a formula, a path or a field break if taken for anything but text.
var hostile = []string{
	"=1+2", "<b onmouseover=f()>x</b>", "../up", "</script><img src=x onerror=f()>", "@SUM(A1)", "-5", "+x",
	`say "hi", ok`, "tab\there", "two\nlines", "a&amp;b", "__proto__", "β-catenin", "#id[x]",
}

// filesOf serves the page's tables, which must still hold their text.
func filesOf(page Page) Files {
	return func(name string, w io.Writer) error {
		at := slices.IndexFunc(page.Tables, func(table Table) bool { return table.Name == name })
		_, err := w.Write(page.Tables[at].TSV())
		return err
	}
}

// writeReport renders a page into a temporary report.html.
func writeReport(t testing.TB, page Page, run Run) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(Render(file, page, run, filesOf(page)), file.Close()); err != nil {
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
	table := NewTable("edges.tsv", "Edges, best first.", "source", "score", "sign", "pmids").
		Explain("score", "Higher is stronger.", "absent", "Not a column.")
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
			{Source: "miR-17", Target: "MYC", Score: 0.9, Sign: -1, Directed: true, PMIDs: []string{"15944709"}},
		},
	}
	return Page{
		Title: "Sample", Findings: []string{"31 edges scored well.", "The best joins miR-21 and PTEN."},
		Methods: "Pairs were scored and ranked.", Citations: []string{"A paper. A journal, 2012. doi:10.1038/nmeth.2016."},
		Figures: sampleFigures(), Networks: []Network{network.Strongest()}, Tables: []Table{*table},
	}
}

// maintained is the life table of that arm of the aml data in R's survival package.
var maintained = []Risk{
	{9, 11, 1, 0}, {13, 10, 1, 1}, {18, 8, 1, 0}, {23, 7, 1, 0}, {28, 6, 0, 1}, {31, 5, 1, 0}, {34, 4, 1, 0}, {45, 3, 0, 1}, {48, 2, 1, 0}, {161, 1, 0, 1},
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
	survival := Survival("Survival", "Months", "Log-rank p = 0.065", Cohort{"Maintained", maintained},
		Cohort{"Not", []Risk{{5, 12, 2, 0}, {8, 10, 2, 0}, {12, 8, 1, 0}, {16, 7, 0, 1}, {23, 6, 1, 0}, {30, 5, 2, 0}, {45, 3, 3, 0}}})
	survival.Lead = true
	groups := slices.Concat(slices.Repeat([]string{"tumour"}, 40), slices.Repeat([]string{"normal"}, 40))
	expression := HeatMap("Expression", "z-score", numbered("GENE", 20), numbered("S", 80), Panel{"Real", matrix(20, 80)}, Panel{"Predicted", matrix(20, 80)})
	expression.Heat.Tracks = []Track{{Name: "group", Labels: groups}, {Name: "age", Values: values(80, func(float64) float64 { return float64(40 + random.IntN(40)) })}}
	pair := Scatter("miR-21 and PTEN", "miR-21", "PTEN", ByGroup(groups, values(80, normal), values(80, normal), nil)...)
	pair.Note = "ρ = −0.02"
	boxes := PairedBoxes("miR-21", "log₂ CPM", Series{Name: "tumour", Y: values(30, func(float64) float64 { return 2 + normal(0) })}, Series{Name: "normal", Y: values(30, normal)})
	return []Figure{
		curve,
		survival,
		Steps("Steps", "Months", "Share alive", Series{X: []float64{0, 10, 30, 60}, Y: []float64{1, 0.8, 0.7, 0.7}}),
		Grid("Pairs", pair, pair, boxes, boxes, pair),
		boxes,
		Degrees("Degrees"),
		Volcano("Volcano", numbered("GENE", len(p)), logFC, p, significant),
		HistogramOf("Scores", "Score", "Pairs", logFC),
		motifs,
		Bars("Coverage", "Nodes reached", numbered("hsa-miR-", 4), Series{Y: []float64{12, 9, 4, -2}, Err: []float64{1, 0.5, 0.5, 0.2}}),
		HeatMap("Agreement", "Spearman's ρ", numbered("method ", 3), numbered("method ", 3),
			Panel{Values: [][]float64{{1, 0.8, 0.2}, {0.8, 1, math.NaN()}, {0.2, math.NaN(), 1}}}),
		Overlap("Differential genes", "Real", "Predicted", 40, 60, 1040),
		expression,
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

// largePage reads its network from a table that lists each edge both ways. Node i
// is joined to the ten after it, ever more weakly, and the hub to the last 200.
func largePage() Page {
	names := numbered("hsa-miR-", 1000)
	table := NewTable("edges.tsv", "", "source", "target", "score", "sign", "kind")
	join := func(a, b, kind string) {
		score := 1 - float64(table.Total)/1e5
		table.Add(a, b, score, "-", kind)
		table.Add(b, a, score, "-", kind)
	}
	for i, name := range names {
		for _, other := range names[i+1 : min(i+11, len(names))] {
			join(name, other, "chain")
		}
	}
	for _, name := range names[800:] {
		join("hub", name, "III")
	}
	network := Network{Title: "Large network", Rows: &EdgeRows{Table: table.Name, Source: "source", Target: "target", Score: "score", Sign: "sign"}}
	return Page{Title: "Large", Figures: []Figure{Degrees("Degrees")}, Networks: []Network{network.Strongest()}, Tables: []Table{*table}}
}
