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
}

var (
	// idHeader is a header over the names of rows.
	idHeader = regexp.MustCompile(`^(|x|v1|unnamed0|index|row|rownames?|name|ids?|idref|hybridizationref|compositeelementref|trackingid|` +
		`(entrez|ensembl|ncbi|hugo|hgnc)?(gene|mirna|mir|microrna|probe|probeset|feature|transcript|sample|patient|subject|symbol|entrez|ensembl)s?(id|name|symbol)?)$`)
	symbolHeader = regexp.MustCompile(`^((hugo|hgnc|gene|mgi)?symbol|(external)?genename|geneshortname|mirna|mirnaid|mirnaname)$`)
	// annotationHeader is a header over numbers that are not measurements.
	annotationHeader = regexp.MustCompile(`^((entrez|ncbi)(gene)?(id)?|geneid|locusid|probe(set)?id|id|index|unnamed0|taxid|(gene|transcript|effective)?length|width|` +
		`chr|chrom|chromosome|chromosomename|(gene|tx|chrom)?(start|end|stop)(position)?|position|strand|gc|gccontent|gweight|` +
		`total|sum|mean|average|avg|median|sd|stdev|variance|basemean|aveexpr|logfc|log2fc|log2foldchange|foldchange|lfcse|pvalue|pval|padj|adjpval|fdr|qvalue|logcpm|` +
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
	case len(first) == usualWidth(rows[1:])-1, idHeader.MatchString(headerKey(first[0])) && !table.IsNumber(first[0]) && !names.IsFeature(first[0]):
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

// measures are what Firehose files give for each sample, best first.
var measures = []string{"readcount", "rawcount", "rawcounts", "normalizedcount", "count", "counts", "signal"}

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
	if filled == named+1 && y.header.Cells[0] != "" && (!idHeader.MatchString(headerKey(y.header.Cells[0])) || y.header.Cells[0] == "V1") {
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

// bestMeasure returns the measure to read, if sub names the measures of each sample in header.
func bestMeasure(header, sub table.Row) string {
	samples, kinds := seq.Distinct(header.Cells[1:]), seq.Distinct(sub.Cells[1:])
	if len(kinds) < 2 || len(samples)*len(kinds) != len(header.Cells)-1 {
		return ""
	}
	for _, measure := range measures {
		if i := slices.IndexFunc(kinds, func(k string) bool { return headerKey(k) == measure }); i >= 0 {
			return kinds[i]
		}
	}
	return sub.Cell(1)
}

// chooseColumns parts the columns into names, annotations and measurements.
func chooseColumns(f *file, y *matrixLayout, kept func(int) bool, described int) error {
	rows := slices.DeleteFunc(slices.Clone(y.rows[:min(len(y.rows), max(24, 20_000/y.width))]), func(r table.Row) bool { return summaryRow.MatchString(r.Cells[0]) })
	genesAcross := names.Share(y.header.Cells, names.IsFeature) > 0
	tested := slices.Contains(y.header.Cells, "logFC") || slices.Contains(y.header.Cells, "log2FoldChange")
	var texts []int
	var ignored, cells []string
	for i := range y.width {
		values, name := columnValues(rows, i), y.header.Cell(i)
		isGene := genesAcross && name == strings.ToUpper(name) // such as MAX or GC
		isSample := isSampleName(name)
		switch {
		case i == 0 && y.firstIsLabel(values), i > 0 && i <= described,
			len(values) > 0 && !slices.ContainsFunc(values, table.IsNumber) && !isSample,
			len(values) > 0 && len(y.numeric) == 0 && names.Share(values, table.IsNumber) < 0.5 && !isSample,
			name != "" && !isGene && annotationHeader.MatchString(headerKey(name)), tested && statisticHeader.MatchString(name):
			if kept(i) || len(y.numeric) == 0 {
				texts = append(texts, i)
			}
		case name == "" && len(values) == 0, !kept(i):
		case name == "" && y.header.Cells != nil:
			return fmt.Errorf("column %d has numbers but no name on line %d", i+1, y.header.Line)
		default:
			if y.numeric = append(y.numeric, i); len(cells) < 20_000 {
				cells = append(cells, values...)
			}
		}
	}
	if len(y.numeric) == 0 {
		return errors.New("it has no column of numbers, so it is not a matrix; `mirgrid check` says what it holds")
	}
	if k := slices.IndexFunc(y.numeric, func(i int) bool { return headerKey(y.header.Cell(i)) == measures[0] }); k >= 0 {
		y.numeric = y.numeric[k : k+1] // one sample, as the GDC gives it
	}
	if i := slices.IndexFunc(texts, y.repeatsSamples); i >= 0 && len(texts) > 1 && len(y.numeric) == 1 {
		return fmt.Errorf("it is a long table, with the samples in column %s and one value a row; give each sample a column, as pivot_wider or pivot does", y.header.Cell(texts[i]))
	}
	if err := chooseLabel(f, y, texts); err != nil {
		return err
	}
	for _, i := range texts {
		if i != y.label && y.header.Cell(i) != "" {
			ignored = append(ignored, y.header.Cell(i))
		}
	}
	f.noteItems("ignored", "annotation column", "", ignored)
	y.numbers = f.numbers(f.Dialect, cells)
	return nil
}

// repeatsSamples reports whether a column names samples, and some on several rows.
func (y *matrixLayout) repeatsSamples(column int) bool {
	values := columnValues(y.rows, column)
	return sampleHeader.MatchString(headerKey(y.header.Cell(column))) && len(seq.Distinct(values)) < len(values)
}

// firstIsLabel reports whether the first column names the rows, even if by numbers such as Entrez ids.
func (y *matrixLayout) firstIsLabel(values []string) bool {
	switch corner := y.header.Cell(0); {
	case names.Share(values, table.IsNumber) < 0.9:
		return true
	case y.header.Cells == nil:
		return names.Share(values, isInteger) == 1 && names.Share(columnValues(y.rows, 1), isInteger) < 1
	case names.IsFeature(corner) || corner == "V1" && y.header.Cell(1) == "V2":
		return false
	default:
		return idHeader.MatchString(headerKey(corner)) ||
			names.Share(values, isInteger) == 1 && len(seq.Distinct(values)) == len(values) && !strings.ContainsAny(corner, "0123456789")
	}
}

// chooseLabel picks the column that names the rows: the one given, else symbols
// in preference to ids, since the public tables use symbols, else the first.
func chooseLabel(f *file, y *matrixLayout, texts []int) error {
	if given := f.override("feature"); given != "" {
		at, _, _ := place(f.Loader, f.path, []Column{{Role: "feature"}}, y.header.Cells)
		if y.label = at[0]; y.label < 0 || y.label >= y.width {
			return fmt.Errorf("--column feature=%s: there is no such column among %s", given, record.FirstOf(y.header.Cells, 8))
		}
		y.numeric = slices.DeleteFunc(y.numeric, func(i int) bool { return i == y.label })
		return nil
	}
	isText := func(i int) bool { return names.Share(columnValues(y.rows, i), table.IsNumber) < 0.5 }
	if len(texts) == 0 || texts[0] > y.numeric[0] && !idHeader.MatchString(headerKey(y.header.Cell(texts[0]))) {
		return nil
	}
	y.label = texts[0]
	if next := slices.IndexFunc(texts, isText); next > 0 && countsRows(columnValues(y.rows, y.label)) {
		y.label = texts[next]
	}
	ids := columnValues(y.rows, y.label)
	for _, i := range texts {
		if i != y.label && isText(i) && symbolHeader.MatchString(headerKey(y.header.Cell(i))) && !symbolHeader.MatchString(headerKey(y.header.Cell(y.label))) &&
			names.Share(ids, names.IsID) > 0.5 {
			y.label, y.fallback = i, y.label
			f.notef("named the features by column %s; choose another with --column feature=HEADER", y.header.Cell(i))
			break
		}
	}
	return nil
}

// countsRows reports whether the cells are row numbers, as R and pandas write them.
func countsRows(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) && cell != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}
