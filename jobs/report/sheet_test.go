package report

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"testing"
)

// unpack does what the page's script does.
func unpack(t *testing.T, packed packedColumn) (cells []any) {
	t.Helper()
	inflate := func(data []byte) []byte {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(r)
		}
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	var values []any
	if err := json.Unmarshal(inflate(packed.Values), &values); err != nil {
		t.Fatal(err)
	}
	if packed.Codes == nil {
		return values
	}
	planes := inflate(packed.Codes)
	for row := range len(planes) / 2 {
		cells = append(cells, values[int(planes[row])+256*int(planes[len(planes)/2+row])])
	}
	return cells
}

func TestAColumnKeepsItsCellsHoweverManyDiffer(t *testing.T) {
	for _, distinct := range []int{1, 300, 1 << 16, 1<<16 + 1} {
		c, want := newColumn(), []any{}
		for row := range 2 * distinct {
			c.add(strconv.Itoa(row % distinct))
			want = append(want, float64(row%distinct))
		}
		if !slices.Equal(unpack(t, c.pack()), want) {
			t.Errorf("a column of %d values changed", distinct)
		}
	}
}

func TestATablesNamesAndNumbersReachThePage(t *testing.T) {
	table := NewTable("t.tsv", "", "name", "number", "id")
	for range 2 {
		for _, name := range hostile {
			table.Add(name, math.NaN(), "2310009E13")
		}
	}
	table.Add("NA", -1.5e-300, "007")
	s := tableSheet(*table, nil)
	if err := s.read(table.Name, filesOf(Page{Tables: []Table{*table}})); err != nil {
		t.Fatal(err)
	}
	columns := convert(s.pack().Columns, func(c packedColumn) []any { return unpack(t, c)[len(hostile):] })
	if got := convert(columns[0], func(cell any) string { return cell.(string) }); !slices.Equal(got, append(hostile, "NA")) {
		t.Errorf("the names became %q", got)
	}
	if last := len(hostile); columns[1][0] != nil || columns[1][last] != -1.5e-300 || columns[2][0] != "2310009E13" || columns[2][last] != "007" {
		t.Errorf("the cells became %v", columns[1:])
	}
}

func TestAFullSheetKeepsTheFirstRowsOfEachName(t *testing.T) {
	s := newSheet(3, 100, 0)
	add := func(n int, node, kind string) {
		for range n {
			s.add([]string{node, kind, fmt.Sprint("unique ", s.rows)})
		}
	}
	add(150, "hub", "I")
	add(25, "weak", "I")
	add(30, "hub", "III")
	left, _ := json.Marshal(s.pack().Left)
	if got := fmt.Sprintf("%d %s", s.rows, left); got != `120 {"hub":70,"weak":15}` {
		t.Errorf("the rows held, and those left out by node: %s", got)
	}
}

func TestALongTableOfEdgesGivesUpColumnsBeforeRows(t *testing.T) {
	columns := []string{"source", "target", "score", "sign", "q", "a", "b", "pmids", "c"}
	for _, test := range []struct {
		rows, want int
		pmids      string
	}{{600_000, 9, ""}, {1_000_000, 6, ""}, {9_000_000, 5, ""}, {9_000_000, 8, "pmids"}} {
		s := tableSheet(Table{Columns: columns, Total: test.rows}, &EdgeRows{Source: "source", Target: "target", Score: "score", PMIDs: test.pmids})
		if len(s.columns) != test.want || s.limit != heldEdgeRows {
			t.Errorf("%+v: %d columns and %d rows", test, len(s.columns), s.limit)
		}
	}
}
