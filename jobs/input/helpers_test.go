package input_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
)

// write saves a file in a folder of its own.
func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// tabs lets a test write a tab as | and still be read.
func tabs(text string) string { return strings.ReplaceAll(text, "|", "\t") }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cells is a table to be saved in many ways.
type cells [][]string

// clean returns 8 features × 6 samples of logged values.
func clean() cells {
	random := rand.New(rand.NewPCG(1, 2))
	c := cells{{"id", "GSM1", "GSM2", "GSM3", "GSM4", "GSM5", "GSM6"}}
	for _, name := range []string{"hsa-miR-21-5p", "hsa-let-7a-5p", "PTEN", "ZEB1", "MAX", "TF", "C2orf15", "hsa-miR-192-5p/215-5p"} {
		row := []string{name}
		for range 6 {
			row = append(row, fmt.Sprintf("%.3f", 2+10*random.Float64()))
		}
		c = append(c, row)
	}
	return c
}

func (c cells) text(sep, eol string) string {
	var b strings.Builder
	for _, row := range c {
		b.WriteString(strings.Join(row, sep) + eol)
	}
	return b.String()
}

func (c cells) tsv() string { return c.text("\t", "\n") }

func (c cells) each(change func(i, j int, cell string) string) cells {
	return c.eachRow(func(i int, row []string) []string {
		for j := range row {
			row[j] = change(i, j, row[j])
		}
		return row
	})
}

func (c cells) eachRow(change func(i int, row []string) []string) cells {
	var out cells
	for i, row := range c {
		out = append(out, change(i, slices.Clone(row)))
	}
	return out
}

func (c cells) with(i, j int, cell string) cells {
	out := c.eachRow(func(_ int, row []string) []string { return row })
	out[i][j] = cell
	return out
}

// column inserts a column, whose cells are numbered by a format with at most one %d.
func (c cells) column(at int, header, format string) cells {
	return c.eachRow(func(i int, row []string) []string {
		if i == 0 {
			return slices.Insert(row, at, header)
		}
		return slices.Insert(row, at, strings.ReplaceAll(format, "%d", fmt.Sprint(i)))
	})
}

func (c cells) row(at int, row string) cells {
	return slices.Insert(slices.Clone(c), at, strings.Split(row, "|"))
}

func (c cells) transposed() cells {
	out := make(cells, len(c[0]))
	for _, row := range c {
		for j, cell := range row {
			out[j] = append(out[j], cell)
		}
	}
	return out
}

func readMatrix(t testing.TB, o cohort.Options, contents ...string) (*input.Matrix, *input.Loader, error) {
	t.Helper()
	var paths []string
	for i, content := range contents {
		paths = append(paths, write(t, fmt.Sprintf("m%d.txt", i), content))
	}
	l := &input.Loader{}
	m, err := prepared(l, paths, o)
	return m, l, err
}

func matrixOf(t testing.TB, o cohort.Options, contents ...string) (*input.Matrix, *input.Loader) {
	t.Helper()
	m, l, err := readMatrix(t, o, contents...)
	if err != nil {
		t.Fatal(err)
	}
	return m, l
}

func wantSame(t testing.TB, got, want *input.Matrix) {
	t.Helper()
	if !slices.Equal(got.Features, want.Features) || !slices.Equal(got.Samples, want.Samples) || !slices.Equal(got.Values, want.Values) {
		t.Errorf("got %q × %q\n%.5g\nwant %q × %q\n%.5g", got.Features, got.Samples, got.Row(0), want.Features, want.Samples, want.Row(0))
	}
}

func wantEqual(t testing.TB, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

// wantMistake checks that err is the user's, and says all the parts.
func wantMistake(t testing.TB, err error, parts ...string) {
	t.Helper()
	if !mistake.Is(err) {
		t.Fatalf("got %v, want a mistake that says %q", err, parts)
	}
	wantParts(t, err.Error(), parts)
}

func wantNoted(t testing.TB, l *input.Loader, parts ...string) {
	t.Helper()
	wantParts(t, fmt.Sprint(l.Notes), parts)
}

func wantParts(t testing.TB, text string, parts []string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in: %s", part, text)
		}
	}
}

// with returns the default options, changed.
func with(change func(*cohort.Options)) cohort.Options {
	o := cohort.Defaults()
	change(&o)
	return o
}

// prepared reads a matrix as an analysis gets it.
func prepared(l *input.Loader, paths []string, o cohort.Options) (*input.Matrix, error) {
	c, err := cohort.Read(l, paths, o)
	if err != nil {
		return nil, err
	}
	return &c.Matrix, nil
}
