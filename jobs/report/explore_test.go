package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mirgrid/jobs/report/browsertest"
)

// expectDrawn also checks that every node is named, and that no two names touch.
func expectDrawn(t *testing.T, tab *browsertest.Tab, nodes, edges int) {
	t.Helper()
	got := [3]int{len(tab.Texts(".canvas .node")), len(tab.Texts(".canvas .name")), len(tab.Texts(".canvas .edge"))}
	if got != [3]int{nodes, nodes, edges} {
		t.Errorf("the nodes, names and edges drawn are %v, want %d nodes and %d edges", got, nodes, edges)
	}
	if browsertest.Eval[bool](tab, `[...document.querySelectorAll(".canvas .name")].map((name) => name.getBoundingClientRect())
		.some((a, i, all) => all.slice(i + 1).some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))`) {
		t.Error("two names overlap")
	}
}

// clickOn clicks the middle of the edge or node whose datum d passes a test.
func clickOn(tab *browsertest.Tab, selector, test string) {
	at := browsertest.Eval[struct{ X, Y float64 }](tab, `{
		const mark = d3.selectAll(".canvas `+selector+`").filter((d) => `+test+`).node();
		mark.scrollIntoView({ block: "center" });
		const { x, y } = (mark.getPointAtLength?.(mark.getTotalLength() / 2) ?? new DOMPoint()).matrixTransform(mark.getScreenCTM());
		({ X: x, Y: y });
	}`)
	tab.Do(chromedp.MouseClickXY(at.X, at.Y))
}

func checkNetworkFilters(t *testing.T, tab *browsertest.Tab) {
	expectDrawn(t, tab, 6, 5)
	tab.Fill("[type=range]", "3")
	expect(t, tab, "output", "0.97")
	expectDrawn(t, tab, 4, 2)
	tab.Fill(".group", "Lymphoma")
	expect(t, tab, ".status", "2 nodes and 1 edge")
	tab.Click(".reset")
	expect(t, tab, ".status", "6 nodes and 5 edges")

	tab.Fill(".search", "myc")
	expect(t, tab, ".details", "MYC", "Coverage 4", "2 neighbours")
	tab.Fill("[type=range]", "3")
	expect(t, tab, ".details", "MYC", "1 neighbour")
	tab.Click(".reset")
}

func checkNetworkClicks(t *testing.T, tab *browsertest.Tab) {
	// The two edges between MYC and miR-17 each open their own evidence.
	clickOn(tab, ".edge", "d.score === 0.9")
	expect(t, tab, ".details", "to MYC", "15944709")
	clickOn(tab, ".edge", "d.score === 0.97")
	expect(t, tab, ".details", "to miR-17", "Glioma, Lymphoma")

	clickOn(tab, ".node", `d.label === "PTEN"`)
	expect(t, tab, ".details", "PTEN", "2 neighbours", "from miR-21", "from miR-17")
	expect(t, tab, `.details a[href="https://pubmed.ncbi.nlm.nih.gov/17681183/"]`, "17681183")
	expectDrawn(t, tab, 3, 2)
	saved := downloadSVG(t, tab, ".network .save")
	if shown := tab.Texts(".canvas text"); !slices.Equal(slices.Sorted(slices.Values(saved)), slices.Sorted(slices.Values(shown))) {
		t.Errorf("saved %q, but showed %q", saved, shown)
	}
	expect(t, tab, ".canvas text", "Chosen", "Size: Coverage", "Width: Score")
}

func checkNetworkQueries(t *testing.T, tab *browsertest.Tab) {
	tab.Fill(".search", "mir-")
	expect(t, tab, ".details h3", "2 nodes found")
	tab.Fill(".search", "miR21, miR 17, nothing")
	expect(t, tab, ".details", "2 neighbours", "1 shared by all", "“nothing”")
	tab.Fill(".search", "miR21")
	tab.Fill(".steps", "3")
	expect(t, tab, ".details", "3 neighbours within 3 steps")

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
	tab.Click(".reset")
}

// checkLarge asks about the weakest edges and the last rows.
func checkLarge(t *testing.T, tab *browsertest.Tab) {
	expect(t, tab, ".status", "1,001 nodes and 10,145 edges")
	if drawn := len(tab.Texts(".canvas .name")); drawn < 10 || drawn > 50 {
		t.Errorf("the network opens on %d named nodes", drawn)
	}
	browsertest.Eval[string](tab, `location.hash = "node=hub"`)
	tab.WaitFor(`document.querySelector(".details h3").textContent === "hub"`)
	expect(t, tab, ".details", "200 neighbours")
	expectDrawn(t, tab, 150, 149)
	tab.Fill(".search", "miR99")
	expect(t, tab, ".details", "hsa-miR-99", "20 neighbours")
	tab.Fill(".from", "mir-1")
	tab.Fill(".to", "hub")
	tab.Click(".path")
	expect(t, tab, ".details", "81 steps")
	tab.Click(".crowd")
	expect(t, tab, ".status", "2,000 edges")

	tab.Fill(".table input", "iii mir1000")
	if _, rows := downloadCSV(t, tab); len(rows) != 3 || rows[1][2] != "0.79712" {
		t.Errorf("downloaded %v", rows)
	}
	if strings.Contains(tab.Text("main"), "partial") {
		t.Error("a whole result is called partial")
	}
}

// cutPage holds only some of its edges and rows, as a result of the first release does.
func cutPage() Page {
	page := samplePage()
	page.Figures, page.Networks[0].Total, page.Tables[0].Total = nil, 9000, 9000
	return page
}

func checkCut(t *testing.T, tab *browsertest.Tab) {
	tab.Fill(".search", "PTEN")
	expect(t, tab, ".details", "2 neighbours", "partial", "5 of 9,000 edges")
	tab.Fill(".from", "alone")
	tab.Fill(".to", "MYC")
	tab.Click(".path")
	expect(t, tab, ".details", "No path", "partial")
	expect(t, tab, ".table", "partial", "31 of the 9,000 rows")
	if name, _ := downloadCSV(t, tab); !strings.Contains(name, "partial") {
		t.Errorf("the CSV is named %s", name)
	}
}
