package measure

import (
	"context"
	"math"
)

// With u = x less its commonest value, |u_k − u_l| = |u_k| + |u_l| − 2·M_kl, where
// M_kl = overlap(u_k, u_l). Centring removes the first two terms, so
//
//	Σ A_kl B_kl = 4·(Σ M_kl N_kl − 2·Σ r_k s_k / n + Σr·Σs / n²),
//
// with r and s the row sums of M and N. Only the samples in which both features
// leave their commonest value add to the first two sums.

// spike is a sample in which a feature leaves its commonest value.
type spike struct {
	sample      int
	height, row float64 // u_k and r_k
}

// overlap is how far u and v go together from 0.
func overlap(u, v float64) float64 { return (math.Abs(u) + math.Abs(v) - math.Abs(u-v)) / 2 }

// findSpikes lists the samples whose value is not that of sample common.
func (d *distances) findSpikes(common int32) {
	for k, x := range d.x {
		if u := x - d.x[common]; u != 0 {
			row := float64((math.Abs(u) + d.centre[common] - d.centre[k]) * float64(len(d.x)) / 2)
			d.spikes, d.overlaps = append(d.spikes, spike{k, u, row}), d.overlaps+row
		}
	}
}

// sparseSquares finds dcor² from the spikes that two features share.
func sparseSquares(ctx context.Context, d Distances, rows, columns []int) []float64 {
	squares, n := make([]float64, len(rows)*len(columns)), float64(len(d[0].x))
	bySample := make([]spike, len(d[0].x))
	var shared [][2]float64
	for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
		a := &d[rows[i]]
		clear(bySample)
		for _, u := range a.spikes {
			bySample[u.sample] = u
		}
		for j, column := range columns {
			b := &d[column]
			sum := a.overlaps * b.overlaps / (n * n)
			shared = shared[:0]
			for _, v := range b.spikes {
				u := bySample[v.sample]
				if u.height == 0 {
					continue
				}
				sum += math.Abs(u.height*v.height) - 2*u.row*v.row/n
				for _, earlier := range shared {
					sum += float64(2 * overlap(u.height, earlier[0]) * overlap(v.height, earlier[1]))
				}
				shared = append(shared, [2]float64{u.height, v.height})
			}
			squares[i*len(columns)+j] = 4 * sum
		}
	}
	return squares
}
