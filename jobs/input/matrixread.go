package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

// rawMatrix is the numbers of a file as they stand, with its rows in any order.
type rawMatrix struct {
	labels  []string
	lines   []int
	values  []float64
	skipped []int // lines of comment or prose
	// unavailable holds the places in values of the cells that say N/A, if the layout asks for them.
	unavailable []int
}

// lineError is a fault on a line, so that the first of several can be told.
type lineError struct {
	line int
	error
}

// readNumbers reads the rows of a matrix on all threads. Each takes the next
// block of text in turn, and parses it while another reads.
func readNumbers(f *file, y *matrixLayout, nouns [2]string) (*rawMatrix, error) {
	var (
		all              rawMatrix
		reading, storing sync.Mutex
		faults           []lineError
		workers          sync.WaitGroup
	)
	next := func(b *table.Batch, fault *lineError) (progress float64, ok bool) {
		reading.Lock()
		defer reading.Unlock()
		if fault != nil {
			faults = append(faults, *fault)
		}
		if faults != nil {
			return 0, false
		}
		err := f.Fill(b)
		if err != nil && !errors.Is(err, io.EOF) {
			faults = append(faults, lineError{math.MaxInt, err})
		}
		return f.Progress(), err == nil
	}
	for range min(f.Cores(), 8) { // more would only wait for the reading
		workers.Go(func() {
			p := newRowParser(f, y, nouns)
			var batch table.Batch
			var fault *lineError
			for {
				progress, ok := next(&batch, fault)
				if !ok {
					return
				}
				if fault = p.parse(batch.Records); fault == nil {
					storing.Lock()
					fault = all.add(f.Loader, &p.rawMatrix, len(y.numeric), progress)
					storing.Unlock()
				}
			}
		})
	}
	workers.Wait()
	if faults != nil {
		return nil, slices.MinFunc(faults, func(a, b lineError) int { return cmp.Compare(a.line, b.line) }).error
	}
	return &all, nil
}

func (m *rawMatrix) add(l *Loader, part *rawMatrix, width int, progress float64) *lineError {
	rows := len(m.lines) + len(part.lines)
	least, likely := rows, rows
	if len(m.values) > 1<<18 && progress > 0 { // by then, what is read ahead hardly counts
		likely = int(float64(rows) / progress)
	}
	if len(m.values) > 1<<24 {
		least = leastTotal(rows, progress)
	}
	err := checkSize(least, width)
	// The start of a packed file may mislead, so a sixteenth of the memory is filled before the guess is trusted.
	if err == nil && l.CheckMemory(min(likely, 16*rows)*width, bytesToRead) != nil {
		err = l.CheckMemory(likely*width, bytesToRead)
	}
	if err != nil {
		return &lineError{math.MaxInt, err}
	}
	m.labels, m.lines, m.skipped = append(m.labels, part.labels...), append(m.lines, part.lines...), append(m.skipped, part.skipped...)
	for _, place := range part.unavailable {
		m.unavailable = append(m.unavailable, len(m.values)+place)
	}
	m.values = append(grow(m.values, len(part.values), progress), part.values...)
	return nil
}

// rowParser parses blocks of rows into its own rawMatrix.
type rowParser struct {
	rawMatrix
	dialect table.Dialect
	layout  *matrixLayout
	run     []int     // for each column, how many columns of numbers start there
	nouns   [2]string // what a row and a column are
}

func newRowParser(f *file, y *matrixLayout, nouns [2]string) *rowParser {
	p := &rowParser{dialect: f.Dialect, layout: y, run: make([]int, y.width+1), nouns: nouns}
	for _, i := range slices.Backward(y.numeric) {
		p.run[i] = p.run[i+1] + 1
	}
	return p
}

func (p *rowParser) parse(records []table.Record) *lineError {
	p.rawMatrix = rawMatrix{p.labels[:0], p.lines[:0], p.values[:0], p.skipped[:0], p.unavailable[:0]}
	width := len(p.layout.numeric)
	for _, record := range records {
		if record.Line < p.layout.from {
			continue
		}
		if start := strings.TrimPrefix(record.Text, `"`); table.IsComment(start) {
			if !strings.HasPrefix(start, "!series_matrix") {
				p.skipped = append(p.skipped, record.Line)
			}
			continue
		}
		if p.layout.keeps != nil && !p.layout.keeps(table.Row{Cells: p.dialect.Split(nil, record.Text)}) {
			continue
		}
		start := len(p.values)
		p.values = slices.Grow(p.values, width)
		row := p.values[start : start+width]
		name, ok := p.parseRow(record.Text, row)
		if !ok && undetectedWord.MatchString(record.Text) {
			record.Text = undetectedWord.ReplaceAllString(record.Text, undetectedNumber)
			name, ok = p.parseRow(record.Text, row)
			markUndetected(row)
		}
		if !ok || math.IsNaN(row[0]) && (name == "" || strings.Contains(name, " ")) {
			skip, err := p.examine(table.Row{Cells: p.dialect.Split(nil, record.Text), Line: record.Line})
			if err != nil {
				return &lineError{record.Line, err}
			}
			if skip {
				continue
			}
		}
		if p.layout.mayBeCycles {
			p.noteUnavailable(record.Text, start)
		}
		p.labels, p.lines, p.values = append(p.labels, strings.Clone(name)), append(p.lines, record.Line), p.values[:start+width]
	}
	return nil
}

// parseRow reads a row's name and numbers, and reports whether all was in order.
func (p *rowParser) parseRow(text string, row []float64) (name string, ok bool) {
	y, more, fallback := p.layout, true, ""
	for column := 0; column < y.width; {
		if !more {
			if len(row) > 0 {
				return "", false
			}
			break
		}
		if n := p.run[column]; n > 0 {
			read, rest, further, err := p.dialect.Scan(row[:n], text, y.numbers)
			if err != nil || read < n {
				return "", false
			}
			row, text, more, column = row[n:], rest, further, column+n
			continue
		}
		var cell string
		switch cell, text, more = p.dialect.Cut(text); column {
		case y.label:
			name = cell
		case y.fallback:
			fallback = cell
		}
		column++
	}
	if y.fallback >= 0 && table.IsMissing(name) {
		name = fallback
	}
	return name, !more || table.Filled(p.dialect.Split(nil, text)) == 0
}

// examine looks into a row that is out of order. Blank rows, prose and repeats
// of the header are skipped; for anything else the error says what is wrong.
func (p *rowParser) examine(row table.Row) (skip bool, err error) {
	y := p.layout
	switch {
	case table.Filled(row.Cells) == 0, len(row.Cells) > 1 && len(y.header.Cells) > 1 && slices.Equal(row.Cells[1:], y.header.Cells[1:]):
		return true, nil
	case isRemark(row):
		p.skipped = append(p.skipped, row.Line)
		return true, nil
	}
	where := fmt.Sprintf("line %d", row.Line)
	if name := row.Cell(y.label); name != "" {
		where += fmt.Sprintf(" (%s %s)", p.nouns[0], record.Brief(name))
	}
	if n := filledWidth(row); n > y.width {
		return false, fmt.Errorf("%s has %d cells, but the header has %d; check for a stray separator, or a column with no name", where, n, y.width)
	}
	for k, i := range y.numeric {
		if i >= len(row.Cells) {
			return false, fmt.Errorf("%s has %d of %d values; if the file is cut short, copy it again, and write NA for a missing value", where, k, len(y.numeric))
		}
		if _, err := y.numbers.Parse(row.Cells[i]); err != nil {
			where += fmt.Sprintf(", column %d", i+1)
			if name := y.header.Cell(i); name != "" {
				where += fmt.Sprintf(" (%s %s)", p.nouns[1], record.Brief(name))
			}
			if errors.Is(err, table.ErrNotNumber) {
				err = fmt.Errorf("%w; correct it, or write NA", err)
			}
			return false, fmt.Errorf("%s: %q %w", where, record.Brief(row.Cells[i]), err)
		}
	}
	return false, nil
}
