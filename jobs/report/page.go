package report

import (
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Page is what one job has to show. Parts that are left empty do not appear.
type Page struct {
	Title string `cbor:"Title"`
	// Findings say what was found, in a few plain sentences. They are also the
	// summary in the terminal.
	Findings []string `cbor:"Findings"`
	// Methods gives the design and the method, as a paper would. The page adds the
	// version, what was done to the input, and the files with their hashes.
	Methods string `cbor:"Methods"`
	// Citations are full references. A "doi:10.…" in one becomes a link.
	Citations []string  `cbor:"Citations"`
	Figures   []Figure  `cbor:"Figures"`
	Networks  []Network `cbor:"Networks"` // each from Network.Strongest
	Tables    []Table   `cbor:"Tables"`   // each from Table.Preview
}

// Count writes a number with its noun, for findings: "1 edge", "12,000 edges",
// "3 families".
func Count(n int, singular string) string {
	return Comma(n) + " " + english.PluralWord(n, singular, "")
}

// Comma writes a whole number for findings: "12,000".
func Comma(n int) string { return humanize.Comma(int64(n)) }
