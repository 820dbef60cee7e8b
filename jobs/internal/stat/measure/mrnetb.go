package measure

import (
	"cmp"
	"context"
	"math"
	"slices"

	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// MRNETB picks each target's regulators by maximum relevance and minimum
// redundancy, with backward elimination (Meyer et al. 2010).
//
// Redundancies are sums in fixed point, so that they stay exact through thousands
// of subtractions, and equal scores stay equal.
type MRNETB struct {
	correlation Correlation
	regulators  []int
	// information has a row for each regulator, padded for the kernel.
	information [][]simd.Short
	// totals are its row sums, in units of 2^-bits.
	totals []int32
	bits   int
}

// NewMRNETB holds the information between all regulators: 2 bytes a pair.
func NewMRNETB(ctx context.Context, spearman Correlation, regulators []int) (*MRNETB, error) {
	width := simd.PaddedLength(len(regulators))
	cells, largest := simd.Large[simd.Short](len(regulators)*width), 0.0
	m := &MRNETB{correlation: spearman, regulators: regulators, information: slices.Collect(slices.Chunk(cells, width)), totals: make([]int32, width)}
	err := spearman.informationRows(ctx, regulators, regulators, func(i int, row []float64) {
		largest = max(largest, stat.Sum(row))
		for j, nats := range row {
			m.information[i][j] = simd.NewShort(nats)
		}
	})
	if err != nil {
		return nil, err
	}
	_, wholeBits := math.Frexp(largest)
	m.bits = min(30-wholeBits, 28)
	for i, row := range m.information {
		for _, cell := range row {
			m.totals[i] += cell.Fixed(m.bits)
		}
	}
	return m, nil
}

func (m *MRNETB) unitsPerNat() float64 { return float64(int(1) << m.bits) }

// Scores returns a row for each target: MI(i,t) − Σ_{j∈S} MI(i,j)/|S| for the
// regulators i in its final set S, and 0 for the others.
func (m *MRNETB) Scores(ctx context.Context, targets []int) ([]float64, error) {
	const batch = 48
	scores := simd.Large[float64](len(targets) * len(m.regulators))
	var waiting []*selection
	err := m.correlation.informationRows(ctx, targets, m.regulators, func(t int, relevance []float64) {
		waiting = append(waiting, m.newSelection(relevance, slices.Index(m.regulators, targets[t])))
		if len(waiting) < batch && t+1 < len(targets) {
			return
		}
		eliminate(ctx, slices.Clone(waiting))
		for k, s := range waiting {
			s.swap(ctx)
			s.writeScores(scores[(t+1-len(waiting)+k)*len(m.regulators):])
		}
		waiting = waiting[:0]
	})
	return scores, cmp.Or(err, ctx.Err())
}
