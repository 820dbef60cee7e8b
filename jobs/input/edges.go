package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

// EdgeList is a list of directed edges, in the file's order. Repeats and self-edges are kept.
type EdgeList struct {
	Path           string
	Nodes          []string    // sorted
	Source, Target []int32     // in Nodes
	Lines          []int32     // each edge's line in the file
	Header         bool        // whether the file names its columns
	Columns        []string    // the numeric columns; without a header, their numbers from 1, such as "3"
	Values         [][]float64 // by column and then edge; NaN where missing
}

// Column returns the first numeric column with one of the names, whatever its case, or nil.
func (e *EdgeList) Column(names ...string) []float64 {
	for _, name := range names {
		if c := slices.IndexFunc(e.Columns, func(h string) bool { return strings.EqualFold(h, name) }); c >= 0 {
			return e.Values[c]
		}
	}
	return nil
}

var edgeColumns = []Column{
	{Role: "source", Headers: []string{"source", "from", "regulator", "regulatory gene", "tf", "node1", "gene1", "mirna1", "source node", "src", "gene a", "protein1", "mirna"}},
	{Role: "target", Headers: []string{"target", "to", "target gene", "node2", "gene2", "mirna2", "target node", "dst", "gene b", "protein2", "gene"}},
}

// ReadEdges reads an edge list: two columns of nodes, and any columns of numbers.
func ReadEdges(l *Loader, path string) (*EdgeList, error) {
	return readOne(l, path, readEdges)
}

func readEdges(f *file) (*EdgeList, error) {
	y, err := findLayout(f, edgeColumns)
	if err != nil {
		return nil, err
	}
	if isSIF(y) && f.override("target") == "" {
		y.at[0], y.at[1] = 0, 2
	}
	e := &EdgeList{Path: f.path, Header: y.header.Cells != nil}
	numeric, format := numericColumns(f, y, e)
	var nodes [2]numbering
	var remarks []string
	err = y.each(f, func(row table.Row) error {
		source, target := row.Cell(y.at[0]), row.Cell(y.at[1])
		switch {
		case (source == "" || target == "") && isRemark(row):
			remarks = append(remarks, fmt.Sprintf("line %d", row.Line))
			return nil
		case source == "" || target == "":
			return fmt.Errorf("line %d lacks a source or a target", row.Line)
		case len(numeric) > 0 && len(row.Cells) <= numeric[0]:
			return fmt.Errorf("line %d has no value in column %s; is the file cut short?", row.Line, e.Columns[0])
		}
		for c, i := range numeric {
			v, err := format.Parse(row.Cell(i))
			if err != nil {
				return fmt.Errorf("line %d, column %s: %q %w", row.Line, e.Columns[c], record.Brief(row.Cell(i)), err)
			}
			e.Values[c] = appendAhead(e.Values[c], f, v)
		}
		e.Source, e.Target = appendAhead(e.Source, f, nodes[0].id(source)), appendAhead(e.Target, f, nodes[1].id(target))
		e.Lines = appendAhead(e.Lines, f, int32(row.Line))
		return nil
	})
	if err != nil {
		return nil, err
	}
	f.noteItems("skipped", "line", "of prose", remarks)
	e.number(&nodes)
	return e, nil
}

// number sorts the names of the sources and the targets into one list, and points the edges there.
func (e *EdgeList) number(nodes *[2]numbering) {
	var moved [][]int32
	e.Nodes, moved = unify(func(name string) string { return name }, &nodes[0], &nodes[1])
	for i := range e.Source {
		e.Source[i], e.Target[i] = moved[0][e.Source[i]], moved[1][e.Target[i]]
	}
}

// numericColumns names the columns of numbers in e, and returns their places and how they are written.
func numericColumns(f *file, y *layout, e *EdgeList) (numeric []int, format table.Numbers) {
	var cells []string
	for i := range max(usualWidth(y.rows), len(y.header.Cells)) {
		values := y.values(i)
		allNA := len(values) == 0 && slices.ContainsFunc(y.rows, func(r table.Row) bool { return r.Cell(i) == "NA" })
		name := y.header.Cell(i)
		if !e.Header {
			name = strconv.Itoa(i + 1)
		}
		// Text in such a column is a mistake to report, not a column to pass over.
		mustBe := slices.Contains([]string{"weight", "probability", "score"}, HeaderKey(name))
		if !slices.Contains(y.at, i) && name != "" && (mustBe || y.share(i, table.IsNumber) >= 0.5 || allNA || len(y.rows) == 0) {
			numeric, cells = append(numeric, i), append(cells, values...)
			e.Columns, e.Values = append(e.Columns, name), append(e.Values, nil)
		}
	}
	return numeric, f.numbers(f.Dialect, cells)
}

// isSIF reports whether the rows are Cytoscape's: a source, a kind of interaction and a target.
func isSIF(y *layout) bool {
	isKind := func(cell string) bool {
		return slices.Contains([]string{"pp", "pd", "pr", "interacts with"}, cell) || !table.IsNumber(cell) && isSignWord(cell)
	}
	return y.header.Cells == nil && usualWidth(y.rows) == 3 && y.share(1, isKind) > 0.9 && y.share(2, isKind) < 0.5
}

// isRemark reports whether a row is one cell of prose, such as a footnote, or has neither a name nor a number, as a row of units.
func isRemark(row table.Row) bool {
	return table.Filled(row.Cells) == 1 && strings.Contains(row.Cells[0], " ") ||
		row.Cells[0] == "" && !slices.ContainsFunc(row.Cells, func(cell string) bool { return !table.IsMissing(cell) && !strings.ContainsAny(cell[:1], "([") })
}
