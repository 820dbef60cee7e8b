package input

import (
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

var truthColumns = slices.Concat(edgeColumns, []Column{
	{Role: "label", Optional: true, Headers: []string{"truth", "true", "gold", "is edge", "exists"}},
})

// truthWords are the ways to say whether a pair is an edge.
var truthWords = map[string]float64{"1": 1, "true": 1, "t": 1, "yes": 1, "0": 0, "false": 0, "f": 0, "no": 0}

func truthOf(cell string) (float64, bool) {
	if whole, fraction, found := strings.Cut(strings.Replace(cell, ",", ".", 1), "."); found && strings.Trim(fraction, "0") == "" {
		cell = whole
	}
	value, known := truthWords[strings.ToLower(cell)]
	return value, known
}

// readTruth reads pairs with their labels. A file without labels, or a GMT, lists true pairs.
func readTruth(f *file) (*EdgeList, error) {
	if isGMT(f) {
		return readTrueSets(f)
	}
	y, err := findLayout(f, truthColumns)
	if err != nil {
		return nil, err
	}
	label := labelColumn(y)
	e := &EdgeList{Path: f.path, Header: y.header.Cells != nil, Columns: []string{"label"}, Values: make([][]float64, 1)}
	var nodes [2]numbering
	err = eachWhole(f, y, func(row table.Row) error {
		value, known := truthOf(row.Cell(label))
		if label < 0 {
			value = 1
		} else if !known {
			return fmt.Errorf("line %d has the label %q; a gold standard has 1 for a true pair and 0 for a false one, or no such column", row.Line, record.Brief(row.Cell(label)))
		}
		e.Source, e.Target = append(e.Source, nodes[0].id(row.Cell(y.at[0]))), append(e.Target, nodes[1].id(row.Cell(y.at[1])))
		e.Values[0], e.Lines = append(e.Values[0], value), append(e.Lines, int32(row.Line))
		return nil
	})
	e.number(&nodes)
	return e, err
}

// readTrueSets reads a GMT, in which each set's name and each of its genes are a true pair.
func readTrueSets(f *file) (*EdgeList, error) {
	sets, err := readGMT(f)
	e := &EdgeList{Path: f.path, Columns: []string{"label"}, Values: make([][]float64, 1)}
	var nodes [2]numbering
	for i, set := range sets {
		for _, gene := range set.Genes {
			e.Source, e.Target = append(e.Source, nodes[0].id(set.Name)), append(e.Target, nodes[1].id(gene))
			e.Values[0], e.Lines = append(e.Values[0], 1), append(e.Lines, int32(i+1))
		}
	}
	e.number(&nodes)
	return e, err
}

// labelColumn returns the named column of labels, else one that looks like it,
// else a third and last column of numbers, which is then at fault. It may be -1.
func labelColumn(y *layout) int {
	if named := y.find("label"); named >= 0 {
		return named
	}
	width := usualWidth(y.rows)
	for i := range width {
		labels := y.share(i, func(cell string) bool { _, known := truthOf(cell); return known })
		if !slices.Contains(y.at, i) && (labels > 0.5 || width == 3 && y.share(i, table.IsNumber) > 0.5) {
			return i
		}
	}
	return -1
}
