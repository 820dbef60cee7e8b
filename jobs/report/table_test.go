package report

import (
	"bytes"
	"encoding/csv"
	"math"
	"testing"
)

func TestTableWritesNumbersBareAndGuardsNames(t *testing.T) {
	table := NewTable("t.tsv", "", "name", "=x")
	table.Add("-5", -5)
	table.Add("-", -1.23456789)
	table.Add("+", math.NaN())
	table.Add("=1+2", math.Copysign(0, -1))
	table.Add("@a", float32(0.1))
	table.Add(true, 1.5e-300)
	table.Add([]string{"1", "2"}, math.Inf(1))
	table.Add(nil, int64(123456789012))
	want := "name\t'=x\n'-5\t-5\n-\t-1.234568\n+\tNA\n'=1+2\t0\n'@a\t0.1\nTRUE\t1.5e-300\n1;2\tInf\nNA\t123456789012\n"
	if got := string(table.TSV()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHostileNamesStayInTheirCells(t *testing.T) {
	table := NewTable("t.tsv", "", "name", "n")
	for i, name := range hostile {
		table.Add(name, i)
	}
	reader := csv.NewReader(bytes.NewReader(table.TSV()))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range hostile {
		got := rows[i+1][0]
		if got != name && got != "'"+name || bytes.ContainsAny([]byte(got[:1]), "=+-@") {
			t.Errorf("%q was read back as %q", name, got)
		}
	}
}

func BenchmarkTableAdd(b *testing.B) {
	table := NewTable("t.tsv", "", "source", "target", "score", "rank")
	for i := 0; b.Loop(); i++ {
		table.Add("hsa-miR-21-5p", "PTEN", 1/float64(i+3), i)
	}
}
