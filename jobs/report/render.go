package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/record"

	"github.com/dustin/go-humanize"
)

//go:embed assets/*.* assets/thirdparty/*.js assets/thirdparty/LICENSES.txt
var assets embed.FS

// listedItems is how many of a note's items the page lists; run.json has them all.
const listedItems = 200

// Run says how a page came about.
type Run struct {
	Analysis string     `cbor:"Analysis" json:"Analysis"` // such as "infer"
	Version  string     `cbor:"Version" json:"Version"`   // of mirgrid
	Command  string     `cbor:"Command" json:"Command"`   // the command line that repeats the run
	Inputs   record.Log `cbor:"Inputs" json:"Inputs"`
}

// document is what page.html is filled from.
type document struct {
	Page
	Run
	Paragraphs []string // of the methods
	Policy     string
	Style      template.CSS
	Script     template.JS
	Data       pageData
	Licences   string
}

// HasGallery says whether any figure is left once the leading ones stand at the top.
func (d document) HasGallery() bool {
	return slices.ContainsFunc(d.Figures, func(f Figure) bool { return !f.Lead })
}

// Render writes the page as one HTML file that needs nothing else. Its content
// security policy lets only its own script run, and forbids every request.
// files gives it the rows of its tables.
func Render(w io.Writer, page Page, run Run, files Files) error {
	data, err := newPageData(page, files)
	if err != nil {
		return err
	}
	style, err := concatenate("assets/page.css")
	if err != nil {
		return err
	}
	script, err := concatenate(append(libraries(page), "assets/*.js")...)
	if err != nil {
		return err
	}
	licences, err := concatenate("assets/thirdparty/LICENSES.txt")
	if err != nil {
		return err
	}
	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"count": Count, "size": record.Size, "listed": listed, "citation": splitCitation, "rules": countRules,
		"words": func(text string) []string { return strings.SplitAfter(text, " ") },
	}).ParseFS(assets, "assets/page.html")
	if err != nil {
		return err
	}
	return layout.Execute(w, document{
		Page: page, Run: run, Data: data, Licences: licences, Paragraphs: methodsText(page, run),
		Style: template.CSS(style), Script: template.JS(script),
		Policy: fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'",
			hashSource(script), hashSource(style)),
	})
}

// libraries lists those that the page needs, in the order in which they load.
func libraries(page Page) []string {
	files := []string{"assets/thirdparty/d3.min.js"}
	if len(page.Figures) > 0 {
		files = append(files, "assets/thirdparty/plot.umd.min.js")
	}
	return files
}

// concatenate joins the assets that match the patterns.
func concatenate(patterns ...string) (string, error) {
	var parts []string
	for _, pattern := range patterns {
		names, err := fs.Glob(assets, pattern)
		if err != nil {
			return "", err
		}
		for _, name := range names {
			content, err := assets.ReadFile(name)
			if err != nil {
				return "", err
			}
			parts = append(parts, string(content))
		}
	}
	return strings.Join(parts, "\n"), nil
}

// hashSource names an inline script or style in a content security policy.
func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func listed(items []string) string {
	if more := len(items) - listedItems; more > 0 {
		return fmt.Sprintf("%s and %s more, listed in run.json",
			strings.Join(items[:listedItems], ", "), humanize.Comma(int64(more)))
	}
	return strings.Join(items, ", ")
}

// citation is a reference split around its DOI.
type citation struct{ Before, DOI, After string }

func splitCitation(text string) citation {
	at := regexp.MustCompile(`(?:doi: ?|https://doi\.org/)(10\.\d+/\S*[^\s.,;])`).FindStringSubmatchIndex(text)
	if at == nil {
		return citation{Before: text}
	}
	return citation{text[:at[0]], text[at[2]:at[3]], text[at[1]:]}
}

// countRules says how many names each rule matched: "exact: 310; unmatched: 4".
func countRules(names []record.NameMatch) string {
	counts := map[string]int64{}
	for _, name := range names {
		if name.Match == "" {
			name.Rule = "unmatched"
		}
		counts[name.Rule]++
	}
	var parts []string
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, rule+": "+humanize.Comma(counts[rule]))
	}
	return strings.Join(parts, "; ")
}
