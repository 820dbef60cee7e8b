package report

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Files writes the named file of a result to w.
type Files func(name string, w io.Writer) error

// These limits keep a page to about 15 MB.
const (
	// heldCells is the most cells of a table that a page holds whole.
	heldCells = 6_000_000
	// heldEdgeRows is the same for the rows of a network's table, which gives up
	// its last columns sooner than any row.
	heldEdgeRows = 2_000_000
	// heldEdgeColumns is how many columns such a table keeps at least.
	heldEdgeColumns = 5
)

// sheet is what a page holds of a table, or of a network's edges.
type sheet struct {
	columns []*column
	rows    int
	limit   int   // of the rows that are held whatever they name
	ends    []int // the columns of a network's nodes

	// Past the limit, held counts the rows of each name, by column, and left
	// counts the rows of each node that were left out.
	held []nameCounts
	left counter
}

// counter counts names. Its keys are copies, so that they hold on to no line of a file.
type counter map[string]*int

func (c counter) of(name string) *int {
	count := c[name]
	if count == nil {
		count = new(int)
		c[strings.Clone(name)] = count
	}
	return count
}

type nameCounts struct {
	column int
	counter
}

func newSheet(width, limit int, ends ...int) *sheet {
	s := &sheet{columns: make([]*column, width), limit: limit, ends: ends, left: counter{}}
	for i := range s.columns {
		s.columns[i] = newColumn()
		s.columns[i].names = slices.Contains(ends, i)
	}
	return s
}

// tableSheet returns an empty sheet for a table, whose rows may be edges.
func tableSheet(table Table, edges *EdgeRows) *sheet {
	width := len(table.Columns)
	if edges == nil {
		return newSheet(width, heldCells/max(1, width))
	}
	at := edges.places(table.Columns)
	needed := 1 + max(at.Source, at.Target, at.Score, at.Sign, at.PMIDs)
	affordable := heldCells / max(1, table.Total)
	return newSheet(min(width, max(heldEdgeColumns, needed, affordable)), heldEdgeRows, at.Source, at.Target)
}

// add holds a row, unless the sheet is full and has enough rows of all its names.
func (s *sheet) add(row []string) {
	if s.rows >= s.limit && !s.admits(row) {
		for _, end := range s.ends {
			*s.left.of(row[end])++
		}
		return
	}
	for i, column := range s.columns {
		column.add(row[i])
	}
	s.rows++
}

func (s *sheet) admits(row []string) (rare bool) {
	if s.held == nil {
		s.countNames()
	}
	for _, held := range s.held {
		rare = rare || *held.of(row[held.column]) < heldForEach
	}
	if rare {
		for _, held := range s.held {
			*held.of(row[held.column])++
		}
	}
	return rare
}

// countNames counts the rows of each node, and of each name in the columns whose
// names repeat. A column of unique names would admit every row.
func (s *sheet) countNames() {
	s.held = []nameCounts{}
	for i, column := range s.columns {
		if repeats := column.names && 2*heldForEach*len(column.ends) <= s.rows; repeats || slices.Contains(s.ends, i) {
			s.held = append(s.held, nameCounts{i, column.count()})
		}
	}
}

// read adds the rows of a TSV file, as the file is written, so that one of any
// size takes little memory.
func (s *sheet) read(name string, files Files) error {
	r, w := io.Pipe()
	defer func() { _ = r.Close() }()
	go func() { w.CloseWithError(files(name, w)) }()
	tsv := csv.NewReader(bufio.NewReaderSize(r, 1<<20))
	tsv.Comma, tsv.ReuseRecord = '\t', true
	for header := true; ; header = false {
		row, err := tsv.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("reading %s for the report: %w", name, err)
		case len(row) < len(s.columns):
			return fmt.Errorf("%s lacks some of its table's columns", name)
		case !header:
			for i := range s.columns {
				row[i] = unguard(row[i])
			}
			s.add(row)
		}
	}
}

// edgePlaces says which columns of a sheet describe its edges; -1 is none.
type edgePlaces struct{ Source, Target, Score, Sign, PMIDs, Directed, Groups int }

func (e *EdgeRows) places(columns []string) edgePlaces {
	at := func(name string) int { return slices.Index(columns, name) }
	return edgePlaces{at(e.Source), at(e.Target), at(e.Score), at(e.Sign), at(e.PMIDs), -1, -1}
}

// edgeSheet lists a network's own edges as a table would.
func edgeSheet(edges []Edge) (*sheet, edgePlaces) {
	at := edgePlaces{Source: 0, Target: 1, Score: 2, Sign: 3, PMIDs: 4, Directed: 5, Groups: 6}
	s := newSheet(7, len(edges), at.Source, at.Target)
	s.columns[at.Groups].names = true
	for _, e := range edges {
		s.add([]string{
			e.Source, e.Target, string(AppendFloat(nil, e.Score)), strconv.Itoa(e.Sign),
			strings.Join(e.PMIDs, ";"), Logical(e.Directed), strings.Join(e.Groups, "\x00"),
		})
	}
	return s, at
}

type packedSheet struct {
	Rows    int
	Columns []packedColumn
	Left    counter
}

func (s *sheet) pack() packedSheet {
	return packedSheet{s.rows, convert(s.columns, (*column).pack), s.left}
}
