package network

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/mistake"
)

// Link is an edge between two of a folder's Features, with its consensus score.
type Link struct {
	Source, Target int32
	Score          float32
}

// HasSign says whether ρ is of the wanted sign: −1, +1, or 0 for either. A ρ of 0 counts as positive.
func HasSign(rho float64, wanted int) bool { return wanted == 0 || (rho < 0) == (wanted < 0) }

// Edges returns the network's edges, in order of source and target. With no
// minScore they are the rows of edges.tsv. A minScore takes the place of infer's
// --min-score and --top, and its --max-q and --sign still hold.
func (f *Folder) Edges(l *input.Loader, minScore *float64) (edges []Link, err error) {
	least, top := f.MinScore, f.Top
	if minScore != nil {
		least, top = *minScore, 0
	}
	if err := CheckMinScore(least); err != nil {
		return nil, err
	}
	isWanted, err := f.filter(l)
	if err != nil {
		return nil, err
	}
	err = f.Rows(Consensus, f.Sources, func(source int, row []float32) {
		for _, target := range f.Targets {
			if Passes(row[target], least) && isWanted(source, target) {
				edges = append(edges, Link{int32(source), int32(target), row[target]})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if top > 0 && len(edges) > top {
		slices.SortStableFunc(edges, func(a, b Link) int { return cmp.Compare(b.Score, a.Score) })
		edges = edges[:top]
		slices.SortFunc(edges, func(a, b Link) int { return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target)) })
	}
	return edges, f.Log(l, Consensus)
}

// filter returns whether a pair is within infer's --max-q and --sign.
func (f *Folder) filter(l *input.Loader) (func(source, target int) bool, error) {
	if f.Test == nil {
		if !f.HasRecords() {
			l.Notef("%s: it does not say which pairs are significant, so every pair with a high score counts; run infer again to keep only those with q ≤ 0.05", f.dir)
		}
		return func(int, int) bool { return true }, nil
	}
	ranks, err := f.Correlations(l)
	return func(source, target int) bool {
		rho := ranks.Rho(source, target)
		return HasSign(rho, f.Sign) && int(ranks.Level(source, target, math.Abs(rho))) >= f.Test.LeastLevel
	}, err
}

// Correlations returns what gives the ρ of any two of the Features, as infer tested it.
func (f *Folder) Correlations(l *input.Loader) (*measure.Ranks, error) {
	rows, err := f.RankRows(l)
	if err != nil {
		return nil, err
	}
	return measure.NewRanks(rows, f.Test.SpearmanTest), nil
}

// RankRows returns the rows that Correlations is made of, for a job to store.
func (f *Folder) RankRows(l *input.Loader) ([][]float64, error) {
	if f.Test == nil {
		return nil, mistake.Errorf("%s has no %s, as it comes from a study table or an earlier mirgrid; run infer on an expression matrix", f.dir, MatrixFile(Ranks))
	}
	m, err := openMatrix[float64](f, Ranks, len(f.Features), f.Test.Samples)
	if err != nil {
		return nil, err
	}
	defer m.close()
	rows := make([][]float64, len(f.Features))
	for i := range rows {
		rows[i] = make([]float64, f.Test.Samples)
		if err := m.read(i, rows[i]); err != nil {
			return nil, err
		}
	}
	return rows, f.Log(l, Ranks)
}
