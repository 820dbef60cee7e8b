package infer

import (
	"context"
	"math"
	"slices"
	"strconv"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/report"
)

// The columns of edges.tsv that are not named after a voter.
var leadingColumns = []string{"source", "target", "score", "sign", "q"}

const (
	supportColumn  = "support"
	evidenceColumn = "evidence"
	rhoColumn      = "rho"
)

func (j *Job) columns() []string {
	columns := slices.Concat(leadingColumns, voterNames(j.Methods))
	for _, in := range j.Includes {
		columns = append(columns, in.Name)
	}
	if j.Bootstrap > 0 {
		columns = append(columns, supportColumn)
	}
	if j.Evidence != "" {
		columns = append(columns, evidenceColumn)
	}
	return append(columns, rhoColumn)
}

// header is edges.tsv without its rows.
func (j *Job) header() *report.Table {
	table := report.NewTable(network.EdgesFile, "Edges, best first.", j.columns()...).Explain(
		"score", "The consensus of the methods' ranks: 1 is first by every method.",
		"sign", "The sign of rho.",
		"q", "The share of false edges to expect among those with this q or less.",
		supportColumn, "The share of resamples in which the edge reaches the least score.",
		evidenceColumn, "Whether the tables of targets have the pair as predicted, validated or both.",
		rhoColumn, "Spearman's ρ, after the covariates, on the samples that both features have.")
	for _, m := range methods {
		table.Explain(m.name, "The score by "+m.about+". Higher is stronger.")
	}
	for _, in := range j.Includes {
		table.Explain(in.Name, "The rank in this outside list, from 1 for the best.")
	}
	return table
}

// withRows adds what sorted and newRowWriter read to a list of needs.
func (l *edgeList) withRows(needs ...jobs.Source) []jobs.Source {
	for _, in := range l.Includes {
		needs = append(needs, in.Ranking)
	}
	return append(needs, l.ranks, l.q, l.Evidence, l.tally, l.selected, l.support)
}

// tableStage writes edges.tsv in sorted parts.
func (l *edgeList) tableStage() jobs.Output[[]byte] {
	const partEdges, rowSeconds = 500_000, 8e-7
	edges, rowBytes := l.expectedEdges(), int64(11*len(l.columns()))
	cost := jobs.Cost{
		Seconds: float64(edges) * rowSeconds, Stored: edges * rowBytes / 2, Output: edges * rowBytes,
		Memory: l.Shape.ranksBytes() + min(edges, partEdges)*(3*rowBytes+100),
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
	test             tester
	qByLevel         qValues
	known            evidence
	includes         []ranking
	names            []string
	qTexts, rhoTexts []string
	texts            [][]string // by method and code
}

func (l *edgeList) newRowWriter(ctx context.Context, r *jobs.Reader) (w *rowWriter, err error) {
	w = &rowWriter{edgeList: l, qTexts: make([]string, levels), rhoTexts: make([]string, rhoSteps+1)}
	if w.test, err = l.newTester(ctx, r); err != nil {
		return nil, err
	}
	if w.known, err = l.Evidence.Read(ctx, r); err != nil {
		return nil, err
	}
	if l.hasQ() {
		if w.qByLevel, err = l.q.Read(ctx, r, 0); err != nil {
			return nil, err
		}
	}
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

func (w *rowWriter) rho(p pair) float64 { return w.test.Rho(p.source(), p.target()) }

func (w *rowWriter) appendRow(row []byte, e edge) []byte {
	p := e.key.pair()
	row = append(append(row, w.names[p.source()]...), '\t')
	row = append(append(row, w.names[p.target()]...), '\t')
	row = strconv.AppendFloat(row, float64(e.key.score()), 'g', -1, 32)
	rho := w.rho(p)
	if rho < 0 {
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
		row = report.AppendFloat(append(row, '\t'), outside.rank(p))
	}
	if w.Bootstrap > 0 {
		row = report.AppendFloat(append(row, '\t'), float64(e.support)/float64(w.Bootstrap))
	}
	if w.Evidence != "" {
		row = append(append(row, '\t'), w.known.of(p)...)
	}
	return append(w.appendRho(append(row, '\t'), rho), '\n')
}

// rhoSteps gives ρ four decimals.
const rhoSteps = 10_000

func (w *rowWriter) appendRho(row []byte, rho float64) []byte {
	step := int(math.Round(math.Abs(rho) * rhoSteps))
	if w.rhoTexts[step] == "" {
		w.rhoTexts[step] = strconv.FormatFloat(float64(step)/rhoSteps, 'f', -1, 64)
	}
	if rho < 0 {
		row = append(row, '-')
	}
	return append(row, w.rhoTexts[step]...)
}

func (w *rowWriter) qText(e edge) string {
	if !w.hasQ() {
		return "NA"
	}
	p := e.key.pair()
	level := w.test.level(p.source(), p.target(), e.codes[w.spearman])
	if w.qTexts[level] == "" {
		w.qTexts[level] = strconv.FormatFloat(w.qByLevel[level], 'g', 4, 64)
	}
	return w.qTexts[level]
}
