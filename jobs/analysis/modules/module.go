package modules

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/stat"
)

// module is one miRNA's selected genes, and how well each prefix of them tells its level.
type module struct {
	Picks        []pick
	Correlations []float64
	Accuracy     []float64
	Majority     float64
}

func newModule(ctx context.Context, mirna []float64, genes profiles, picks []pick) module {
	levels, standardised := discretise(mirna), stat.Standardised(mirna)
	m, values := module{Picks: picks, Majority: majorityShare(levels)}, make([][]float64, len(picks))
	for rank, p := range picks {
		values[rank] = stat.Standardised(genes.Rows[p.Gene])
		m.Correlations = append(m.Correlations, correlation(values[rank], standardised))
	}
	for _, correct := range leaveOneOut(ctx, values, levels, genes.Patients) {
		m.Accuracy = append(m.Accuracy, float64(correct)/float64(len(mirna)))
	}
	return m
}

// size is the length of the shortest prefix with the best accuracy.
func (m module) size() int { return slices.Index(m.Accuracy, slices.Max(m.Accuracy)) + 1 }

func (m module) accuracy() float64 { return slices.Max(m.Accuracy) }

func (m module) gain() float64 { return difference(m.accuracy(), m.Majority) }

// difference is rounded, so that shares that differ by as many samples tie.
func difference(a, b float64) float64 { return math.Round((a-b)*1e9) / 1e9 }

func (m module) genes() []int {
	genes := make([]int, m.size())
	for i := range genes {
		genes[i] = m.Picks[i].Gene
	}
	return genes
}
