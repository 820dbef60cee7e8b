package report

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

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
			checkNetworkClicks(t, tab)
			checkNetworkQueries(t, tab)
			checkFigures(t, tab)
			checkSavingAll(t, tab)
			checkOnAPhone(t, tab)
		}},
		{"hostile", hostilePage(), hostileRun(), checkHostile},
		{"degenerate", degeneratePage(), Run{}, checkDegenerate},
		{"large", largePage(), Run{}, checkLarge},
		{"cut", cutPage(), Run{}, checkCut},
		{"printed", widePage(), Run{}, checkPrinted},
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
	expect(t, tab, ".table dl", "scoreHigher is stronger.")
	expect(t, tab, `td a[href="https://pubmed.ncbi.nlm.nih.gov/15944708/"]`, "15944708")

	tab.Fill(".table input", "MIR3")
	name, rows := downloadCSV(t, tab)
	want := "[[source score sign pmids] [miR-3 2 - 15944708;17681183] [miR-30 -4.75 - 15944708;17681183]]"
	if name != "edges-2-of-31-rows.csv" || fmt.Sprint(rows) != want {
		t.Errorf("downloaded %s: %v", name, rows)
	}
}

func checkFigures(t *testing.T, tab *browsertest.Tab) {
	if got := len(tab.Texts(".drawing > svg")); got != len(sampleFigures()) {
		t.Errorf("%d figures are drawn", got)
	}
	texts := downloadSVG(t, tab, "#opening .save")
	for _, want := range []string{"Maintained", "Months", "Censored", "Number at risk", "Log-rank p = 0.065"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the saved figure lacks %q: %q", want, texts)
		}
	}
	if got := tab.Texts(".at-risk:nth-of-type(1) text"); !slices.Equal(got, []string{"Maintained", "11", "7", "3", "1", "1", "1", "1", "1", "1", "0"}) {
		t.Errorf("the numbers at risk are %q", got)
	}
	expect(t, tab, ".gallery svg", "ρ = −0.02", "n = 30", "group", "tumour", "age")
}

func checkSavingAll(t *testing.T, tab *browsertest.Tab) {
	_, content := tab.Download(".save-all")
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil || len(archive.File) != len(sampleFigures())+1 {
		t.Fatalf("want every figure and the network: %v", err)
	}
	for _, file := range archive.File {
		if svg, err := fs.ReadFile(archive, file.Name); err != nil || !bytes.HasSuffix(svg, []byte("</svg>")) {
			t.Errorf("%s: %v", file.Name, err)
		}
	}
}

func checkOnAPhone(t *testing.T, tab *browsertest.Tab) {
	tab.Do(chromedp.EmulateViewport(390, 844))
	tab.WaitFor(`document.querySelector(".canvas > svg").getAttribute("width") < 390`)
	tab.Screenshot("phone")
	smallest := browsertest.Eval[float64](tab, `Math.min(...[...document.querySelectorAll("main *")].map((e) => {
		const { a, b } = e.matches("text") ? e.getScreenCTM() : { a: 1, b: 0 };
		return parseFloat(getComputedStyle(e).fontSize) * Math.hypot(a, b);
	}))`)
	if width := browsertest.Eval[int](tab, "document.documentElement.scrollWidth"); smallest < 10 || width > 390 {
		t.Errorf("the page is %d px wide, and its smallest text %.1f px", width, smallest)
	}
}

// widePage has a table that is several sheets of paper wide.
func widePage() Page {
	page, table := samplePage(), NewTable("wide.tsv", "", numbered("a_long_column_", 20)...)
	table.Add(slices.Repeat([]any{strings.Repeat("word ", 6)}, 20)...)
	page.Figures, page.Tables = nil, []Table{*table}
	return page
}

func checkPrinted(t *testing.T, tab *browsertest.Tab) {
	tab.Do(chromedp.EmulateViewport(688, 1000)) // A4, less the margins
	tab.EmulatePrinting()
	tab.WaitFor(`document.querySelectorAll("table").length > 1`)
	expect(t, tab, "th", numbered("a_long_column_", 20)...)
	if right := browsertest.Eval[float64](tab, `Math.max(...[...document.querySelectorAll("td, .canvas > svg")].map((e) => e.getBoundingClientRect().right))`); right > 688 {
		t.Errorf("the page reaches to %.0f px", right)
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
