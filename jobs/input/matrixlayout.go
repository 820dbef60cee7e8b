package input

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// matrixLayout is where a matrix file keeps its names and its numbers.
type matrixLayout struct {
	header   table.Row   // as wide as the rows; without cells if the file has none
	rows     []table.Row // the first rows of numbers
	from     int         // the line on which they start
	width    int
	label    int   // the column of row names, or -1
	fallback int   // the column that names a row whose label is missing, or -1
	numeric  []int // the columns of the matrix
	numbers  table.Numbers
	samples  map[int]string       // by column, where the headers name a measure too
	counts   bool                 // whether the headers say that the values are reads
	keeps    func(table.Row) bool // which rows count, or nil for all
	// mayBeCycles says that the headers or --transform speak of Ct.
	mayBeCycles bool
}

var (
	// idHeader is a header over the names of rows.
	idHeader = regexp.MustCompile(`^(|x|v1|unnamed0|index|row|rownames?|name|ids?|idref|hybridizationref|compositeelementref|trackingid|` +
		`(entrez|ensembl|ncbi|hugo|hgnc)?(gene|mirna|mir|microrna|probe|probeset|feature|transcript|sample|patient|subject|symbol|entrez|ensembl)s?(id|name|symbol)?)$`)
	symbolHeader = regexp.MustCompile(`^((hugo|hgnc|gene|mgi)?symbol|(external)?genename|geneshortname|description|mirna|mirnaid|mirnaname)$`)
	// annotationHeader is a header over numbers that are not measurements.
	annotationHeader = regexp.MustCompile(`^((entrez|ncbi)(gene)?(id)?|geneid|locusid|probe(set)?id|id|index|unnamed0|taxid|(gene|transcript|exon|cds|effective)?length|width|` +
		`(gene)?(chr|chrom|chromosome|strand)(name)?|seqnames?|(gene|tx|chrom)?(start|end|stop)(position)?|position|gc|.*gc(content|percent)|gweight|` +
		`total|sum|row(sum|mean)s?|min|max|minimum|maximum|cv|mean|average|avg|median|sd|stdev|variance|basemean|aveexpr|logfc|log2fc|log2foldchange|foldchange|lfcse|pvalue|pval|padj|adjpval|fdr|qvalue|logcpm|` +
		`.*detection(p|pval|pvalue)?\d*|` +
		`age|sex|gender|batch|group|class|label|stage|grade|status|condition|time|event|os|osdays|ostime|osevent|replicate)$`)
	// statisticHeader could name a sample, but not beside a fold change, where limma, edgeR and DESeq2 put it.
	statisticHeader = regexp.MustCompile(`^(t|B|F|LR|stat)$`)
	gctVersion      = regexp.MustCompile(`^#1\.[23]$`)
)

// findMatrixLayout tells the layout from the first rows.
func findMatrixLayout(f *file) (*matrixLayout, error) {
	y := &matrixLayout{label: -1, fallback: -1}
	head, extraColumns, extraRows := withoutGCTLines(f.Head)
	start := firstFullRow(head)
	first := slices.IndexFunc(head[start:], isNumericRow)
	if first < 0 {
		return nil, errors.New("it has no rows of numbers, so it is not a matrix; `mirgrid check` says what it holds")
	}
	first += start
	if first == start && numbersAreNames(head[start:]) {
		first++
	}
	headers := slices.DeleteFunc(slices.Clone(head[start:first]), func(r table.Row) bool {
		return r.IsComment() || table.Filled(r.Cells) < 2 && len(head[first-1].Cells) > 2
	})
	// A full row of text among rows with no values is a header; any other is a row with nothing measured.
	for len(headers) > 1 && !slices.ContainsFunc(headers[len(headers)-1].Cells[1:], func(c string) bool { return !table.IsMissing(c) }) {
		headers = headers[:len(headers)-1]
	}
	if len(headers) == 0 && start > 0 && strings.HasPrefix(head[start-1].Cells[0], "#") && len(head[start-1].Cells) >= len(head[start].Cells)-1 {
		headers = []table.Row{{Cells: slices.Clone(head[start-1].Cells), Line: head[start-1].Line}}
		headers[0].Cells[0] = strings.TrimLeft(headers[0].Cells[0], "# ")
	}
	if y.from = head[start].Line; len(headers) > 0 {
		y.from = headers[len(headers)-1].Line + 1
	}
	if start+extraRows+1 < len(head) && extraRows > 0 {
		y.from = head[start+extraRows+1].Line
	}
	y.rows = slices.DeleteFunc(slices.Clone(head), func(r table.Row) bool { return r.Line < y.from || r.IsComment() })
	if len(y.rows) == 0 {
		return nil, errNoRows
	}
	kept := chooseHeader(f, y, headers)
	if y.keeps = f.producer.rowTest(y.header.Cells); y.keeps != nil {
		y.rows = slices.DeleteFunc(y.rows, func(r table.Row) bool { return !y.keeps(r) })
	}
	if err := chooseColumns(f, y, kept, extraColumns); err != nil {
		return nil, err
	}
	return y, nil
}

// withoutGCTLines removes a GCT file's version and size. It returns how many
// columns and rows of descriptions version 1.3 declares.
func withoutGCTLines(head []table.Row) (rest []table.Row, columns, rows int) {
	if len(head) > 2 && gctVersion.MatchString(head[0].Cells[0]) {
		head = head[1:]
	}
	if len(head) > 2 && table.Filled(head[0].Cells) <= 4 && !slices.ContainsFunc(head[0].Cells, func(c string) bool { return c != "" && !isInteger(c) }) &&
		!isNumericRow(head[1]) && table.Filled(head[1].Cells) > 2 {
		columns, _ = strconv.Atoi(head[0].Cell(2))
		rows, _ = strconv.Atoi(head[0].Cell(3))
		head = head[1:]
	}
	return head, columns, min(rows, len(head))
}

// isSampleName tells patient_12 from a header such as patient.
func isSampleName(name string) bool {
	return names.IsSample(name) && strings.ContainsAny(name, "0123456789")
}

func isInteger(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// isNumericRow reports whether a row holds measurements: a third of its filled cells, the first aside, or its last.
func isNumericRow(row table.Row) bool {
	if row.IsComment() {
		return false
	}
	values := slices.DeleteFunc(slices.Clone(row.Cells[1:]), table.IsMissing)
	return len(values) > 0 && (names.Share(values, table.IsNumber) > 0.3 || names.IsFeature(row.Cells[0]) && slices.ContainsFunc(values, table.IsNumber))
}

// numbersAreNames reports whether a first row of numbers is a header, as when samples are numbered.
func numbersAreNames(rows []table.Row) bool {
	first := rows[0].Cells
	switch {
	case len(rows) == 1:
		return false
	case len(first) == usualWidth(rows[1:])-1, idHeader.MatchString(HeaderKey(first[0])) && !table.IsNumber(first[0]) && !names.IsFeature(first[0]):
		return true
	case names.IsFeature(first[0]):
		return false
	}
	rest := slices.DeleteFunc(slices.Clone(first[1:]), table.IsMissing)
	if names.Share(rest, table.IsNumber) < 1 {
		return names.Share(rows[1].Cells[1:], table.IsNumber) > names.Share(first[1:], table.IsNumber)
	}
	if names.Share(rest, isInteger) < 1 || len(seq.Distinct(rest)) < len(rest) {
		return false
	}
	return names.Share(rows[1].Cells[1:], isInteger) < 1 || slices.IsSortedFunc(rest, func(a, b string) int {
		return strings.Compare(fmt.Sprintf("%020s", a), fmt.Sprintf("%020s", b))
	}) && len(rest) > 4
}

// chooseHeader picks the row that names the columns. Where a second row tells
// several measures of each sample apart, it returns which columns hold the best one.
func chooseHeader(f *file, y *matrixLayout, headers []table.Row) (kept func(column int) bool) {
	kept = func(int) bool { return true }
	y.width = usualWidth(y.rows)
	if len(headers) == 0 {
		return kept
	}
	variety := func(r table.Row) int { return len(seq.Distinct(r.Cells[1:])) }
	y.header = slices.MaxFunc(headers, func(a, b table.Row) int { return variety(a) - variety(b) })
	for _, other := range headers {
		if other.Line == y.header.Line {
			continue
		}
		if measure := bestMeasure(y.header, other); measure != "" {
			kept = func(column int) bool { return other.Cell(column) == measure }
			f.notef("read each sample's %s column", record.Brief(measure))
		} else {
			f.notef("skipped line %d (%s), which holds no numbers", other.Line, record.Examples(other.Cells))
		}
	}
	// R writes no header over the row names. Empty cells that end a line do not count.
	named, filled := filledWidth(y.header), 0
	for _, row := range y.rows {
		if len(row.Cells) == y.width {
			filled = max(filled, filledWidth(row))
		}
	}
	if filled == named+1 && y.header.Cells[0] != "" && (!idHeader.MatchString(HeaderKey(y.header.Cells[0])) || y.header.Cells[0] == "V1") {
		y.header.Cells, named = slices.Concat([]string{""}, y.header.Cells), named+1
	}
	y.width = named
	return kept
}

func filledWidth(row table.Row) int {
	n := len(row.Cells)
	for n > 0 && row.Cells[n-1] == "" {
		n--
	}
	return n
}
