package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for cell, want := range map[string]float64{
		"7": 7, "-0.5": -0.5, "+2": 2, ".5": 0.5, "5.": 5, "1e-3": 0.001, "1,5E+2": 150, "7,25": 7.25, "−1.5": -1.5,
		"1,234": 1234, "1.234": 1.234, "1,234,567.5": 1234567.5, "1.234.567,5": 1234567.5, "1 234": 1234, "12345678901234567890123": 12345678901234567890123,
	} {
		if got, err := DecimalPoint.Parse(cell); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", cell, got, err, want)
		}
	}
	for _, cell := range []string{"", "NA", "n/a", "NaN", "null", "-Inf", "#DIV/0!", "1e999", "-"} {
		if got, err := DecimalPoint.Parse(cell); !math.IsNaN(got) || err != nil {
			t.Errorf("%q is %v, %v; want it missing", cell, got, err)
		}
	}
	for _, cell := range []string{"7.1o2", "1.2.3", "0x10", "1_000", "5%", "<1", "1e", "--1", "1 2", "TRUE", "1-Mar"} {
		if _, err := DecimalPoint.Parse(cell); !errors.Is(err, ErrNotNumber) {
			t.Errorf("%q gave %v", cell, err)
		}
	}
}

// FuzzScan holds Scan to Parse, and Parse to strconv.
func FuzzScan(f *testing.F) {
	f.Add("1.5\t-0.25\tNA\t\"7\"\t1234567\t12.345678901234567\t.\t-\t1e5\t1,5\t0\t0\t0\t0\t0")
	f.Add(strings.Repeat("1.5\t-0.25\t12345678\t-0\t.5\t7.\t", 6))
	f.Fuzz(checkScan)
}

func checkScan(t *testing.T, record string) {
	d := Dialect{Sep: '\t'}
	cells := d.Split(nil, record)
	values := make([]float64, len(cells))
	read, _, _, _ := d.Scan(values, record, DecimalPoint)
	for i, cell := range cells {
		want, err := DecimalPoint.Parse(cell)
		if (err != nil) != (i == read) || err == nil && fmt.Sprint(values[i]) != fmt.Sprint(want) {
			t.Fatalf("cell %d of %q: read %d, got %v, want %v, %v", i, record, read, values[i], want, err)
		}
		if err != nil {
			return
		}
		if plain, err := strconv.ParseFloat(cell, 64); err == nil && plain != want && !math.IsNaN(want) {
			t.Fatalf("%q is %v, want %v", cell, want, plain)
		}
	}
}

func TestRowsAgreeWithEncodingCSVAcrossBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", "b,c", `say "x"`, "two\nlines", "é", strings.Repeat("w", 300)}
	var text strings.Builder
	var want [][]string
	w := csv.NewWriter(&text)
	for i := range 6000 {
		want = append(want, []string{fmt.Sprint(i), pieces[random.IntN(6)], pieces[random.IntN(6)] + pieces[random.IntN(6)]})
	}
	if err := w.WriteAll(want); err != nil {
		t.Fatal(err)
	}
	r, err := Open("-", strings.NewReader(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	line := 1
	err = r.Each(0, func(row Row) error {
		joined := strings.Join(want[0], "|")
		if strings.Join(row.Cells, "|") != strings.ReplaceAll(joined, "\n", " ") || row.Line != line {
			return fmt.Errorf("line %d is %q, want %q on line %d", row.Line, row.Cells, want[0], line)
		}
		line, want = line+1+strings.Count(joined, "\n"), want[1:]
		return nil
	})
	if err != nil || len(want) > 0 {
		t.Fatal(err, len(want))
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, slices.Repeat([]byte("x"), len(p))), nil }

func TestEndlessLineIsRefused(t *testing.T) {
	for start, says := range map[string]string{"": "line 1 is longer", strings.Repeat("a\n", 200_000): "line 200001 is longer"} {
		r, err := Open("-", io.MultiReader(strings.NewReader(start), endless{}))
		if err == nil {
			err = r.Each(0, func(Row) error { return nil })
		}
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
