package cohort

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"unicode"

	"github.com/agnivade/levenshtein"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Labels returns a column's cells as the names of groups. Those that differ only
// in case or spaces get one spelling. A group of one that is nearly spelt like
// another is a slip that would lose or misplace a sample, so it is an error.
func Labels(sheet *input.Table, column string) ([]string, error) {
	cells, err := sheet.Column(column)
	if err != nil {
		return nil, err
	}
	spelling, size := map[string]string{}, map[string]int{}
	for _, cell := range slices.Sorted(slices.Values(cells)) {
		key := names.Fold(cell)
		spelling[key] = cmp.Or(spelling[key], cell)
		size[key]++
	}
	larger := slices.DeleteFunc(slices.Sorted(maps.Keys(size)), func(key string) bool { return size[key] == 1 || key == "" })
	for i, cell := range cells {
		key := names.Fold(cell)
		if cells[i] = spelling[key]; size[key] > 1 {
			continue
		}
		if k := slices.IndexFunc(larger, func(other string) bool { return isSlipFor(cell, spelling[other]) }); k >= 0 {
			return nil, mistake.Errorf("%s, line %d: %s is %q in this sample alone, and %q in %d others; correct it, or give its group a name that is less alike",
				record.Label(sheet.Path), sheet.Lines[i], column, cell, spelling[larger[k]], size[larger[k]])
		}
	}
	return cells, nil
}

// labelWord is a word or a number, with the sign that ends ER+ or HER2-.
var labelWord = regexp.MustCompile(`-?\d+([.,]\d+)?|\pL+|\+|-$`)

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// spaced sets apart the words of LitterID or plateB.
func spaced(text string) string { return wordStart.ReplaceAllString(text, "$1 $2") }

// isSlipFor reports whether two labels differ only in punctuation, or in one
// letter of a long word. Stage II and stage III, plateA and plateB, or dose 10 and dose 100, do not.
func isSlipFor(a, b string) bool {
	const longWord = 5
	wordsA, wordsB := labelWord.FindAllString(names.Fold(spaced(a)), -1), labelWord.FindAllString(names.Fold(spaced(b)), -1)
	return len(wordsA) > 0 && slices.EqualFunc(wordsA, wordsB, func(x, y string) bool {
		if x == y || len(y) < longWord || !unicode.IsLetter([]rune(y)[0]) {
			return x == y
		}
		distance := levenshtein.ComputeDistance(x, y)
		swapped := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(x))), slices.Sorted(slices.Values([]rune(y))))
		return distance == 1 || swapped
	})
}
