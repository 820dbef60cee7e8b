package input

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// Changes is the outcome of a test of differential expression. The slices run
// in parallel, and hold NaN where the table gives no value.
type Changes struct {
	Names []string // sorted and distinct
	// Statistic is signed and never NaN: the table's t, else the normal deviate
	// of its p-value with the fold change's sign, else the log2 fold change.
	Statistic []float64
	LogFC     []float64 // never NaN
	P, FDR    []float64
	// Mean is the mean expression on a log scale.
	Mean []float64
}

// Whole reports whether the table also lists what did not change. One that was
// cut at a threshold is a list, and cannot be ranked against the rest.
func (c *Changes) Whole() bool {
	tested, unchanged, slight := 0, 0, 0
	for i, logFC := range c.LogFC {
		if !math.IsNaN(c.P[i]) || !math.IsNaN(c.FDR[i]) {
			tested++
		}
		if c.P[i] > 0.1 || c.FDR[i] > 0.25 {
			unchanged++
		}
		if math.Abs(logFC) < 0.2 {
			slight++
		}
	}
	if tested == 0 {
		unchanged = slight
	}
	return 20*unchanged >= len(c.Names)
}

// The columns of DESeq2, edgeR, limma, GEO2R, Cuffdiff, Seurat and mirgrid.
var (
	logFCColumn = Column{Role: "log2fc", Numeric: true, within: logFCWord, Headers: []string{
		"logfc", "log2 fold change", "log fold change", "log2 ratio", "lfc", "avg log2fc", "avg logfc", "logfoldchanges"}}
	fdrColumn = Column{Role: "fdr", Optional: true, Numeric: true, within: adjustedWord, Headers: []string{
		"fdr", "padj", "adj p val", "q", "q value", "qval", "p val adj", "pvals adj", "adj p", "adj p value", "adjusted p value", "p adjust", "p adjusted", "fdr p value"}}
	changeColumns = []Column{
		logFCColumn, fdrColumn,
		{Role: "p", Optional: true, Numeric: true, within: pWord, Headers: []string{"p", "p value", "pval", "pvals"}},
		{Role: "t", Optional: true, Numeric: true, Headers: []string{"t", "stat", "statistic", "test stat", "t statistic", "z"}},
		{Role: "mean", Optional: true, Numeric: true, Headers: []string{"mean", "aveexpr", "logcpm"}},
		{Role: "basemean", Optional: true, Numeric: true},
	}
)

// ReadChanges reads tables of changes, or the result folders that hold them.
// want chooses among a folder's tables; a file is read whatever it lists.
func ReadChanges(l *Loader, want Molecules, paths ...string) (*Changes, error) {
	sources, err := resultSources(paths, want, changeTables)
	if err != nil {
		return nil, err
	}
	files, err := readSources(l, sources, func(f *file, s source) ([]change, error) { return readChangeRows(f, s.want) })
	if err != nil {
		return nil, err
	}
	return oneForEachName(l, record.Label(paths...), slices.Concat(files...)), nil
}

// HoldsChanges reports whether ReadChanges has something to read at path. It
// looks at the header alone, and never at standard input, which it would use up.
func HoldsChanges(l *Loader, want Molecules, path string) (holds bool) {
	sources, err := resultSources([]string{path}, want, changeTables)
	return err == nil && peek(l, sources[0].path, func(f *file) { holds = isChanges(f) }) == nil && holds
}

// isChanges reports whether the header names a column of log fold changes.
func isChanges(f *file) bool {
	y, named := namedLayout(f, changeColumns)
	return named && y.header.Cell(y.at[0]) != "" && !isGMT(f)
}

// change is one row of a table of changes.
type change struct {
	name                           string
	statistic, logFC, p, fdr, mean float64
}

func readChangeRows(f *file, want Molecules) ([]change, error) {
	y, err := findLayout(f, append(slices.Clone(changeColumns), want.column()))
	if err != nil {
		return nil, err
	}
	t := newTable(f, nil)
	for _, column := range y.columns {
		t.Header = append(t.Header, column.Role)
	}
	last := len(y.at) - 1
	if y.at[last] = nameColumn(y); y.at[last] == y.at[0] {
		return nil, errors.New("found no column of names; name it with --column name=HEADER or --column name=NUMBER")
	}
	y.columns[last].Optional = false
	if err := eachWhole(f, y, func(row table.Row) error { t.add(row, y.at); return nil }); err != nil {
		return nil, err
	}
	values := map[string][]float64{}
	for _, column := range changeColumns {
		if values[column.Role], err = t.Numbers(column.Role); err != nil {
			return nil, err
		}
	}
	statistics := signedStatistics(values["t"], values["log2fc"], values["p"], values["fdr"])
	var rows []change
	var untested []string
	for i, cells := range t.Rows {
		row := change{cells[last], statistics[i], values["log2fc"][i], values["p"][i], values["fdr"][i], values["mean"][i]}
		if math.IsNaN(row.mean) {
			row.mean = math.Log2(1 + values["basemean"][i])
		}
		if math.IsNaN(row.statistic) {
			untested = append(untested, row.name)
			continue
		}
		rows = append(rows, row)
	}
	f.noteItems("dropped", "row", "that the test left out", untested)
	return rows, nil
}

// signedStatistics takes the best that a table has. DESeq2 also calls its
// likelihood ratio stat, so t counts only if it has the fold changes' signs.
func signedStatistics(t, logFC, p, fdr []float64) []float64 {
	falls := seq.Where(len(t), func(i int) bool { return logFC[i] < 0 && isGiven(t[i]) })
	if slices.ContainsFunc(t, isGiven) && 2*seq.CountFunc(falls, func(i int) bool { return t[i] <= 0 }) >= len(falls) {
		return t
	}
	if !slices.ContainsFunc(p, isGiven) {
		p = fdr
	}
	if !slices.ContainsFunc(p, isGiven) {
		return logFC
	}
	// The p-value of the strongest changes is printed as 0.
	const leastP = 1e-300
	deviates := slices.Repeat([]float64{math.NaN()}, len(p))
	for i := range p {
		if isGiven(p[i]) {
			deviates[i] = math.Copysign(distuv.UnitNormal.Quantile(min(max(p[i], leastP), 1)/2), logFC[i])
		}
	}
	return deviates
}

func isGiven(value float64) bool { return !math.IsNaN(value) }

// oneForEachName keeps, of a repeated name, the most expressed row, or else the most changed.
func oneForEachName(l *Loader, label string, rows []change) *Changes {
	slices.SortFunc(rows, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(b.mean, a.mean),
			cmp.Compare(math.Abs(b.statistic), math.Abs(a.statistic)), cmp.Compare(b.logFC, a.logFC))
	})
	c := &Changes{}
	var repeated []string
	for i, row := range rows {
		if i > 0 && row.name == rows[i-1].name {
			repeated = append(repeated, row.name)
			continue
		}
		c.Names, c.Statistic, c.LogFC = append(c.Names, row.name), append(c.Statistic, row.statistic), append(c.LogFC, row.logFC)
		c.P, c.FDR, c.Mean = append(c.P, row.p), append(c.FDR, row.fdr), append(c.Mean, row.mean)
	}
	l.NoteItems(label, "kept the most expressed row of", "repeated name", "", slices.Compact(repeated))
	return c
}
