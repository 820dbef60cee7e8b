package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mirgrid/jobs/record"
	"mirgrid/jobs/report/browsertest"
)

func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	for _, test := range []struct {
		name  string
		page  Page
		run   Run
		check func(*testing.T, *browsertest.Tab)
	}{
		{"sample", samplePage(), sampleRun(), func(t *testing.T, tab *browsertest.Tab) {
			copied := browsertest.Eval[string](tab, `getSelection().selectAllChildren(document.getElementById("command")), String(getSelection())`)
			if copied != sampleRun().Command {
				t.Errorf("the command is copied as %q", copied)
			}
			checkTable(t, tab)
			checkNetworkFilters(t, tab)
			checkNetworkQueries(t, tab)
			checkFigures(t, tab)
		}},
		{"hostile", hostilePage(), hostileRun(), checkHostile},
		{"degenerate", degeneratePage(), Run{}, checkDegenerate},
		{"large", largePage(), Run{}, checkLarge},
	} {
		t.Run(test.name, func(t *testing.T) {
			tab := browser.OpenReport(t, writeReport(t, test.page, test.run))
			tab.Screenshot(test.name)
			test.check(t, tab)
		})
	}
}

func expect(t *testing.T, tab *browsertest.Tab, selector string, parts ...string) {
	t.Helper()
	text := tab.Text(selector)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q: %.500q", selector, part, text)
		}
	}
}

func downloadCSV(t *testing.T, tab *browsertest.Tab) (string, [][]string) {
	t.Helper()
	name, content := tab.Download(".table .save")
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return name, rows
}

// downloadSVG returns all the text in a saved drawing, which must be well-formed SVG.
func downloadSVG(t *testing.T, tab *browsertest.Tab, selector string) []string {
	t.Helper()
	name, content := tab.Download(selector)
	type group struct {
		Texts  []string `xml:"text"`
		Groups []group  `xml:",any"`
	}
	var svg struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		group
	}
	if err := xml.Unmarshal(content, &svg); err != nil || !strings.HasSuffix(name, ".svg") {
		t.Fatalf("%s: %v", name, err)
	}
	var texts []string
	for queue := []group{svg.group}; len(queue) > 0; queue = append(queue[1:], queue[0].Groups...) {
		texts = append(texts, queue[0].Texts...)
	}
	return texts
}

func checkTable(t *testing.T, tab *browsertest.Tab) {
	firstCell := func(want string) {
		t.Helper()
		if got := tab.Text("tbody tr:first-child td:first-child"); got != want {
			t.Errorf("first cell is %q, want %q", got, want)
		}
	}
	tab.Click(".table .next")
	firstCell("miR-13")
	tab.Click("th:nth-child(2) button")
	firstCell("miR-30") // the most negative score, and not NA
	tab.Click("th:nth-child(2) button")
	firstCell("miR-1")
	expect(t, tab, `td a[href="https://pubmed.ncbi.nlm.nih.gov/15944708/"]`, "15944708")

	tab.Fill(".table input", "MIR-3")
	name, rows := downloadCSV(t, tab)
	want := "[[source score sign pmids] [miR-3 2 - 15944708;17681183] [miR-30 -4.75 - 15944708;17681183]]"
	if name != "edges-2-of-31-rows.csv" || fmt.Sprint(rows) != want {
		t.Errorf("downloaded %s: %v", name, rows)
	}
}

func checkNetworkFilters(t *testing.T, tab *browsertest.Tab) {
	drawn := func(nodes, edges int) {
		t.Helper()
		expect(t, tab, ".status", Count(nodes, "node")+" and "+Count(edges, "edge"))
		// Cytoscape restyles at its next frame.
		tab.WaitFor(fmt.Sprintf(`document.querySelector(".canvas")._cyreg.cy.$(":visible").length === %d`, nodes+edges))
	}
	drawn(6, 4)
	tab.Fill("[type=range]", "2")
	expect(t, tab, "output", "0.97")
	drawn(4, 2)
	tab.Fill("select", "Lymphoma")
	drawn(2, 1)
	tab.Click(".reset")
	drawn(6, 4)
}

func checkNetworkQueries(t *testing.T, tab *browsertest.Tab) {
	at := browsertest.Eval[struct{ X, Y float64 }](tab, `(async () => {
		const canvas = document.querySelector(".canvas");
		canvas.scrollIntoView();
		await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
		const box = canvas.getBoundingClientRect(), at = canvas._cyreg.cy.$('[label="PTEN"]').renderedPosition();
		return {X: box.left + at.x, Y: box.top + at.y};
	})()`)
	tab.Do(chromedp.MouseClickXY(at.X, at.Y))
	expect(t, tab, ".details", "PTEN", "2 neighbours", "from miR-21", "from miR-17")
	expect(t, tab, `.details a[href="https://pubmed.ncbi.nlm.nih.gov/17681183/"]`, "17681183")

	tab.Fill(".search", "mir-")
	expect(t, tab, ".details h3", "2 nodes found")
	tab.Fill(".search", "myc")
	expect(t, tab, ".details", "MYC", "Coverage 4", "E2F1")

	tab.Fill(".from", "E2F1")
	tab.Fill(".to", "miR-21")
	tab.Click(".path")
	if got := tab.Texts(".details .link"); !slices.Equal(got, []string{"E2F1", "MYC", "miR-17", "PTEN", "miR-21"}) {
		t.Errorf("path is %q", got)
	}
	tab.Click(".follow")
	expect(t, tab, ".details", "No path")
	tab.Fill(".from", "MYC")
	tab.Fill(".to", "E2F1") // against the stored order of an undirected edge
	tab.Click(".path")
	expect(t, tab, ".details", "1 step")
}

func checkFigures(t *testing.T, tab *browsertest.Tab) {
	if got := len(tab.Texts("figure > svg")); got != len(sampleFigures()) {
		t.Errorf("%d figures are drawn", got)
	}
	texts := downloadSVG(t, tab, "figure:nth-child(2) .save")
	for _, want := range []string{"Low", "High", "Months", "Share alive"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the saved figure lacks %q: %q", want, texts)
		}
	}
}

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
		Networks: []Network{network}, Tables: []Table{table.Preview()},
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
		},
		Networks: []Network{{Title: "None"}, {Title: "Loop", Edges: []Edge{{Source: "a", Target: "a", Score: nan}}}},
		Tables:   []Table{table.Preview(), NewTable("empty.tsv", "", "x").Preview()},
	}
}

func checkDegenerate(t *testing.T, tab *browsertest.Tab) {
	if got := len(tab.Texts("figure > svg")); got != 7 {
		t.Errorf("%d figures are drawn, want the 7 with values", got)
	}
	expect(t, tab, "#networks", "no edges", "1 node and 1 edge")
	expect(t, tab, "#tables", "Inf−InfNA", "0 rows")
	if browsertest.Eval[bool](tab, `/NaN|undefined/.test(document.querySelector("main").innerHTML)`) {
		t.Error("the page holds NaN or undefined")
	}
}

func checkLarge(t *testing.T, tab *browsertest.Tab) {
	expect(t, tab, ".status", "strongest 2,000 of 20,000 edges")
	expect(t, tab, ".table", "first 3,000 rows", "all 20,000")
	info, err := os.Stat(browsertest.Eval[string](tab, "decodeURIComponent(location.pathname)"))
	if err != nil || info.Size() > 10e6 {
		t.Errorf("the report must stay under 10 MB: %v, %v", info, err)
	}
}

// BenchmarkOpen reports how long after it was asked for the large page's
// controls work, and how long until its network is on screen. MIRGRID_REPORT
// names another report to open.
func BenchmarkOpen(b *testing.B) {
	browser, path := browsertest.Start(b), cmp.Or(os.Getenv("MIRGRID_REPORT"), writeReport(b, largePage(), Run{}))
	for b.Loop() {
		tab := browser.OpenReport(b, path)
		b.ReportMetric(browsertest.Eval[float64](tab, "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"), "ms-to-painted")
		b.ReportMetric(browsertest.Eval[float64](tab, "+document.body.dataset.ready"), "ms-to-ready")
	}
}
