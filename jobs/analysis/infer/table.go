package infer

import (
	"context"
	"slices"
	"strconv"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/report"
)

// The columns of edges.tsv that are not named after a voter.
var leadingColumns = []string{"source", "target", "score", "sign", "q"}

const supportColumn = "support"

func (j *Job) columns() []string {
	columns := slices.Concat(leadingColumns, voterNames(j.Methods))
	for _, in := range j.Includes {
		columns = append(columns, in.Name)
	}
	if j.Bootstrap > 0 {
		columns = append(columns, supportColumn)
	}
	return columns
}

// withRows adds what sorted and newRowWriter read to a list of needs.
func (l *edgeList) withRows(needs ...jobs.Source) []jobs.Source {
	for _, in := range l.Includes {
		needs = append(needs, in.Ranking)
	}
	return append(needs, l.Values, l.rankings, l.tally, l.selected, l.support)
}

// tableStage writes edges.tsv in sorted parts.
func (l *edgeList) tableStage() jobs.Output[[]byte] {
	const partEdges, rowSeconds = 500_000, 8e-7
	edges, rowBytes := l.expectedEdges(), int64(11*len(l.columns()))
	cost := jobs.Cost{
		Seconds: float64(edges) * rowSeconds, Stored: edges * rowBytes / 2, Output: edges * rowBytes,
		Memory: 3*l.Shape.matrixBytes() + min(edges, partEdges)*(3*rowBytes+100),
	}
	return jobs.Define(l.stage("edges", ceilDiv(l.limit(), partEdges), []any{l.columns(), l.limit()}, cost, l.withRows()...),
		func(ctx context.Context, r *jobs.Reader, part int) ([]byte, error) {
			edges, err := l.sorted(ctx, r, jobs.Span{Start: part * partEdges, End: (part + 1) * partEdges})
			if err != nil || len(edges) == 0 {
				return nil, err
			}
			w, err := l.newRowWriter(ctx, r)
			if err != nil {
				return nil, err
			}
			text := make([]byte, 0, int64(len(edges))*rowBytes)
			for _, e := range edges {
				text = w.appendRow(text, e)
			}
			return text, nil
		})
}

// rowWriter formats edges. A code's text is made once, as millions of rows share it.
type rowWriter struct {
	*edgeList
	signs    measure.Correlation
	q        []float64
	includes []ranking
	names    []string
	qTexts   []string
	texts    [][]string // by method and code
}

func (l *edgeList) newRowWriter(ctx context.Context, r *jobs.Reader) (w *rowWriter, err error) {
	w = &rowWriter{edgeList: l, qTexts: make([]string, levels)}
	w.signs, err = share(ctx, r, l.ensemble, l.Shape.matrixBytes(), func(d dataset) (measure.Correlation, error) { return measure.Spearman(d.rows), nil })
	if err != nil {
		return nil, err
	}
	ranked, err := l.rankings.Read(ctx, r, 0)
	if err != nil {
		return nil, err
	}
	w.q = ranked.Q
	for _, in := range l.Includes {
		outside, err := in.Ranking.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		w.includes = append(w.includes, outside)
	}
	for range l.Methods {
		w.texts = append(w.texts, make([]string, levels))
	}
	f, err := l.Features.Read(ctx, r)
	for _, name := range f.Names {
		w.names = append(w.names, report.Cell(name))
	}
	return w, err
}

func (w *rowWriter) negative(p pair) bool { return w.signs.Negative(p.source(), p.target()) }

func (w *rowWriter) appendRow(row []byte, e edge) []byte {
	p := e.key.pair()
	row = append(append(row, w.names[p.source()]...), '\t')
	row = append(append(row, w.names[p.target()]...), '\t')
	return append(w.appendCells(row, e), '\n')
}

// appendCells appends the cells that follow the names.
func (w *rowWriter) appendCells(row []byte, e edge) []byte {
	row = strconv.AppendFloat(row, float64(e.key.score()), 'g', -1, 32)
	if w.negative(e.key.pair()) {
		row = append(row, "\t-\t"...)
	} else {
		row = append(row, "\t+\t"...)
	}
	row = append(row, w.qText(e)...)
	for m, texts := range w.texts {
		code := e.codes[m]
		if texts[code] == "" {
			texts[code] = string(report.AppendFloat([]byte{'\t'}, w.scores[m].method.grid.value(code)))
		}
		row = append(row, texts[code]...)
	}
	for _, outside := range w.includes {
		row = report.AppendFloat(append(row, '\t'), outside.rank(e.key.pair()))
	}
	if w.Bootstrap > 0 {
		row = report.AppendFloat(append(row, '\t'), float64(e.support)/float64(w.Bootstrap))
	}
	return row
}

func (w *rowWriter) qText(e edge) string {
	if !w.hasQ() {
		return "NA"
	}
	code := e.codes[w.spearman]
	if w.qTexts[code] == "" {
		w.qTexts[code] = strconv.FormatFloat(w.q[code], 'g', 4, 64)
	}
	return w.qTexts[code]
}
