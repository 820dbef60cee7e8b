package report

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"mirgrid/jobs/record"
)

func render(t *testing.T, page Page, run Run, files Files) string {
	t.Helper()
	var html bytes.Buffer
	if err := Render(&html, page, run, files); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestAStoredPageRendersTheSameBytes(t *testing.T) {
	for _, page := range []Page{samplePage(), degeneratePage(), largePage()} {
		stored, err := cbor.Marshal(page)
		if err != nil {
			t.Fatal(err)
		}
		var loaded Page
		if err := cbor.Unmarshal(stored, &loaded); err != nil {
			t.Fatal(err)
		}
		if render(t, loaded, sampleRun(), filesOf(page)) != render(t, page, sampleRun(), filesOf(page)) {
			t.Errorf("page %q changed in storage", page.Title)
		}
	}
}

func TestTheTopOfThePageNeedsNoScript(t *testing.T) {
	run := sampleRun()
	run.Inputs.Notes[0].Items = numbered("g", 1500)
	top, _, _ := strings.Cut(render(t, samplePage(), run, filesOf(samplePage())), "<script")
	for _, want := range []string{
		"31 edges scored well.", "Dropped 2 constant features.", "ACTB, GAPDH", "g200 and 1,300 more", "case: 1; unmatched: 1",
		"&#39;my ", "9f86d081884c7d65", "Pairs were scored", `href="https://doi.org/10.1038`, "nmeth.2016</a>.",
	} {
		if !strings.Contains(top, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestRenderPassesOnWhyATableIsLost(t *testing.T) {
	lost := errors.New("lost")
	err := Render(io.Discard, samplePage(), Run{}, func(_ string, w io.Writer) error {
		_, _ = io.WriteString(w, "source\tscore\tsign\tpmids\n")
		return lost
	})
	if !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
}

func TestTheMethodsTellTheWholeRun(t *testing.T) {
	var log record.Log
	log.Notef("m.tsv: 12 features × 40 samples")
	log.NoteItems("m.tsv", "dropped", "feature", "with one value", []string{"ACTB", "GAPDH"})
	log.Notef("--targets trrust.tsv: 40 of 200 edges are between measured molecules")
	log.Notef("--targets trrust.tsv: dropped 9 rows of other species (--species)")
	log.Notef("m.tsv: kept 3 rows; took log2(x + 1) (--transform); --features rows turns the table")
	log.Notef("comparing 20 tumour with 20 normal samples")
	log.AddFiles(record.File{Path: "/home/me/m.tsv", SHA256: "9f86"}, record.File{Path: "tables/trrust.tsv", SHA256: "60a3"})
	got := methodsText(Page{Methods: "Pairs were ranked."}, Run{Analysis: "infer", Version: "1.0", Inputs: log})
	want := []string{
		"The analysis was run with the infer command of mirgrid 1.0. " +
			"For m.tsv, there were 12 features × 40 samples; we dropped 2 features with one value, kept 3 rows, and took log2(x + 1). " +
			"For trrust.tsv, we dropped 9 rows of other species. We compared 20 tumour with 20 normal samples.",
		"Pairs were ranked.", "The inputs were m.tsv (SHA-256 9f86) and trrust.tsv (SHA-256 60a3).",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func BenchmarkRender(b *testing.B) {
	for name, page := range map[string]Page{"empty": {Figures: []Figure{{}}, Networks: []Network{{}}}, "large": largePage()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := Render(io.Discard, page, sampleRun(), filesOf(page)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
