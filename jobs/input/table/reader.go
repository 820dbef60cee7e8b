package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"

	"mirgrid/jobs/record"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	blockSize = 256 << 10 // text handed out at a time; it stays in the processor's cache
	headRows  = 400       // most rows in Head
	headLeast = 24        // rows that Head holds however wide they are
)

// Row is a line's cells.
type Row struct {
	Cells []string
	Line  int
}

// Record is a line that is not yet split into cells. A quoted cell may carry it over several lines.
type Record struct {
	Text string
	Line int
}

// Batch holds consecutive records. Their text is valid until it is filled again.
type Batch struct {
	Records []Record
	buffer  []byte
}

// Reader reads the rows of a file, leaving out the blank ones.
type Reader struct {
	Dialect
	Head []Row // the first rows, from which to tell the layout; Fill and Each return them again

	source   *source
	text     io.Reader
	pending  []byte // read, but not yet handed out
	margin   string // the empty columns to the left of the table
	line     int    // lines handed out
	unpacked int64
	ended    bool
}

// Open opens the file at path, or stdin if path is "-". FILE#PART names a sheet
// of a workbook or a member of an archive.
func Open(path string, stdin io.Reader) (*Reader, error) {
	s, err := openSource(path, stdin)
	if err != nil {
		return nil, err
	}
	r := &Reader{source: s}
	packed, err := s.unpack()
	if err == nil {
		r.text = transform.NewReader(packed, unicode.BOMOverride(transform.Nop))
		err = r.readHead()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close closes the file.
func (r *Reader) Close() { _ = r.source.Close() }

// Notes says what was chosen on opening, where there was a choice.
func (r *Reader) Notes() []string { return r.source.notes }

// Progress returns the share of the file that has been read, or 0 if that is unknown.
func (r *Reader) Progress() float64 {
	if r.source.size == 0 {
		return 0
	}
	return float64(r.source.read) / float64(r.source.size)
}

// Identify reads the rest of the file, and describes it as stored.
func (r *Reader) Identify(path string) (record.File, error) {
	_, err := io.Copy(io.Discard, r.source)
	return r.source.hash.File(path), err
}

// more appends up to n bytes of text to buffer.
func (r *Reader) more(buffer []byte, n int) ([]byte, error) {
	buffer = slices.Grow(buffer, n)
	for end := len(buffer) + n; len(buffer) < end && !r.ended; {
		got, err := r.text.Read(buffer[len(buffer):end])
		buffer = buffer[:len(buffer)+got]
		r.unpacked += int64(got)
		if r.ended = errors.Is(err, io.EOF); err != nil && !r.ended {
			return nil, damaged(err)
		}
	}
	if r.unpacked > MaxUnpacked {
		return nil, errTooLarge
	}
	return buffer, nil
}

func (r *Reader) readHead() (err error) {
	for lines := 0; lines < headLeast && !r.ended && len(r.pending) <= MaxLine; {
		if r.pending, err = r.more(r.pending, max(blockSize, len(r.pending)/2)); err != nil {
			return err
		}
		if bytes.IndexByte(r.pending[:min(len(r.pending), 512)], 0) >= 0 {
			return errors.New("it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8 text")
		}
		r.eol = lineEnd(r.pending)
		lines = bytes.Count(r.pending, []byte{r.eol}) - bytes.Count(r.pending, []byte{r.eol, '!'}) - bytes.Count(r.pending, []byte{r.eol, '#'})
	}
	if end := bytes.IndexByte(r.pending, r.eol); end > MaxLine || end < 0 && len(r.pending) > MaxLine {
		return longLine(1)
	}
	if r.SetSeparator(separator(string(r.pending), r.eol)); len(r.Head) == 0 {
		return errors.New("it is empty")
	}
	if r.margin = strings.Repeat(string(r.Sep), marginOf(r.Head)); r.margin != "" {
		r.SetSeparator(r.Sep)
	}
	return nil
}

// marginOf counts the columns that are empty to the left of all rows, titles aside.
func marginOf(rows []Row) int {
	margin := -1
	for _, row := range rows {
		if first := slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" }); Filled(row.Cells) > 1 && (margin < 0 || first < margin) {
			margin = first
		}
	}
	if len(rows) < 2 {
		return 0
	}
	return max(margin, 0)
}

// SetSeparator overrules the separator that was found. Call it before any row is read.
func (r *Reader) SetSeparator(sep byte) {
	r.Sep, r.Head = sep, nil
	records, _, _ := r.records(nil, string(r.pending), 0)
	for _, record := range records {
		if cells := r.Split(nil, record.Text); Filled(cells) > 0 {
			if r.Head = append(r.Head, Row{cells, record.Line}); len(r.Head) == headRows {
				break
			}
		}
	}
}

func longLine(line int) error {
	return fmt.Errorf("line %d is longer than the limit of %d MiB", line, MaxLine>>20)
}

// records appends the whole records of text, which follows the given line. It
// returns the text that is left and the last line used.
func (r *Reader) records(records []Record, text string, line int) ([]Record, string, int) {
	quoted := strings.IndexByte(text, '"') >= 0
	for text != "" {
		end, lines := strings.IndexByte(text, r.eol), 1
		if quoted && end >= 0 {
			end = r.recordEnd(text, end, r.ended)
			lines += strings.Count(text[:max(end, 0)], string(r.eol))
		}
		if end < 0 {
			if !r.ended {
				break
			}
			end = len(text)
		}
		if record := strings.TrimPrefix(trimLine(text[:end]), r.margin); record != "" {
			records = append(records, Record{record, line + 1})
		}
		text, line = text[min(end+1, len(text)):], line+lines
	}
	return records, text, line
}

// trimLine removes what is left of line ends, the end-of-file mark of DOS, and
// the byte-order mark that joining two files leaves in the middle.
func trimLine(s string) string {
	return strings.TrimLeft(strings.TrimRight(s, "\r\x1a"), "\r\n\ufeff")
}

// Fill replaces b with the next records. After the last it returns io.EOF.
func (r *Reader) Fill(b *Batch) (err error) {
	b.Records = b.Records[:0]
	for len(b.Records) == 0 {
		if r.ended && len(r.pending) == 0 {
			return io.EOF
		}
		if b.buffer, err = r.more(append(slices.Grow(b.buffer[:0], len(r.pending)+blockSize), r.pending...), max(blockSize, len(r.pending))); err != nil {
			return err
		}
		var rest string
		b.Records, rest, r.line = r.records(b.Records, unsafe.String(unsafe.SliceData(b.buffer), len(b.buffer)), r.line)
		if len(rest) > MaxLine {
			return longLine(r.line + 1)
		}
		r.pending = append(r.pending[:0], rest...)
	}
	if len(b.Records[0].Text) > MaxLine {
		return longLine(b.Records[0].Line)
	}
	return nil
}

// Each visits every row from the given line on. The slice of cells is reused,
// and a cell that is kept holds on to its neighbours' text unless it is cloned.
func (r *Reader) Each(from int, visit func(Row) error) error {
	var b Batch
	var cells []string
	for {
		b.buffer = nil // so that no cell is ever overwritten
		if err := r.Fill(&b); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for _, record := range b.Records {
			if record.Line < from {
				continue
			}
			if cells = r.Split(cells[:0], record.Text); cells[0] == "" && Filled(cells) == 0 {
				continue
			}
			if err := visit(Row{cells, record.Line}); err != nil {
				return err
			}
		}
	}
}

// Filled counts the cells that are not empty.
func Filled(cells []string) int {
	n := 0
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// Cell returns the cell in a column, or "" if the row has none there.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// IsComment reports whether the row is a comment or one of GEO's metadata lines.
func (r Row) IsComment() bool { return IsComment(r.Cells[0]) }

// IsComment reports whether a line that starts so is a comment, or a fence of pasted Markdown. Excel's error values are not.
func IsComment(start string) bool {
	return start != "" && (start[0] == '!' || start[0] == '`' || start[0] == '#' && !isExcelError(start))
}
