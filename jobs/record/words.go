package record

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"
)

// Count writes "1 feature" or "1200 features".
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + english.PluralWord(n, noun, "") }

// Label is how messages name one or more files.
func Label(paths ...string) string {
	labels := make([]string, len(paths))
	for i, path := range paths {
		switch labels[i] = path; {
		case path == "-":
			labels[i] = "standard input"
		case len(path) > 40:
			labels[i] = filepath.Base(path)
		}
	}
	return strings.Join(labels, " + ")
}

// Examples writes the first few items of a list, for a message.
func Examples(items []string) string { return FirstOf(items, 3) }

// FirstOf writes at most n items, and "…" for the rest.
func FirstOf(items []string, n int) string {
	var shown []string
	for _, item := range items[:min(len(items), n)] {
		shown = append(shown, Brief(item))
	}
	if len(items) > n {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// AndMore joins at most so many names, and counts the rest: "a, b and 7 more".
func AndMore(names []string, most int, separator string) string {
	if len(names) <= most {
		return strings.Join(names, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], separator), len(names)-most)
}

// Brief makes a file's text fit for a message: short, and without control characters.
func Brief(text string) string {
	const most = 80
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
