package predict

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
)

// jackknife selects for every leave-one-out fold of a gene. Most folds choose the
// same miRNAs, so they go down a tree of choices together, and share its fit on
// all samples. There, a miRNA has the partial covariance c and variance v, and in
// one sample it has the residual r. Without that sample, it would gain
//
//	(c − r·e/room)² / (v − r²/room),
//
// where e is the gene's residual, and room is (n − 1)(1 − leverage). A bound on
// r shows most miRNAs to be out of reach. A fold goes by its sample's number.
type jackknife struct {
	*stepwise
	// extreme is each miRNA's largest magnitude.
	extreme []float64
	// By depth in the tree: the moments, and the entered miRNA's standardised residuals.
	moments []simd.Moments
	basis   [][]float64

	// By fold.
	gene, e, room, r []float64
	choice           []int
	bars             simd.Bars
	predicted        []float32

	// alone lists the folds that go through selector.forward, and rivals the miRNAs within reach.
	alone, rivals []int
}

const noChoice = -1

// leaveOneOut predicts each gene in each sample from a selection and fit on the
// other samples, as a difference from their mean.
func leaveOneOut(ctx context.Context, model *stepwise, s study, genes jobs.Span) tile {
	n := len(s.Samples)
	t, byFold := newTile(n, genes.Len()), simd.Rows[float64](6, n)
	k := &jackknife{
		stepwise: model, moments: []simd.Moments{model.selector.moments()}, choice: make([]int, n), predicted: make([]float32, n),
		e: byFold[0], room: byFold[1], r: byFold[2], bars: simd.Bars{Pull: byFold[3], Weight: byFold[4], Gain: byFold[5]},
	}
	for _, values := range model.miRNAs {
		k.extreme = append(k.extreme, stat.Magnitude(values))
	}
	for _, block := range s.blocks(ctx, genes) {
		for gene, correlations := range model.correlate(block) {
			if ctx.Err() == nil {
				t.Values = append(t.Values, k.predict(block[gene], correlations)...)
			}
		}
	}
	return t
}

// fullRoom is a sample's room in a fit of the mean alone.
func (k *jackknife) fullRoom() float64 {
	n := float64(len(k.gene))
	return (n - 1) * (n - 1) / n
}

func (k *jackknife) predict(gene, correlations []float64) []float32 {
	s, n := k.selector, float64(len(gene))
	k.gene, k.alone, s.start.Covariance = gene, k.alone[:0], correlations
	for i, value := range gene {
		k.e[i], k.room[i] = value, k.fullRoom()
	}
	k.descend(seq.Places(len(gene)), 0, simd.Eliminate(&k.moments[0], &s.start, s.factor[0], nil, 0), 1)
	for _, i := range k.alone {
		s.forward(correlations, i, gene[i])
		// A sample lies further from the others' mean than from the mean of all.
		k.predicted[i] = float32(s.chosen.predict(s.bySample[i]) * n / (n - 1))
	}
	return k.predicted
}

// descend takes folds that share depth miRNAs on to their ends. On all samples,
// those leave the residual variance, and the miRNA lead would enter next.
func (k *jackknife) descend(folds []int, depth, lead int, residual float64) {
	folds = k.setBars(folds, depth, residual)
	k.contest(depth, lead)
	// A rival costs a pass over the samples, and a fold alone one over the miRNAs for each step.
	if k.findRivals(folds, depth, lead); len(k.rivals)*len(k.gene) > len(folds)*len(k.miRNAs)*(depth+2) {
		k.alone = append(k.alone, folds...)
		return
	}
	for _, rival := range k.rivals {
		k.contest(depth, rival)
	}
	for len(folds) > 0 {
		choice, same := k.choice[folds[0]], 0
		for place, i := range folds {
			if k.choice[i] == choice {
				folds[same], folds[place] = i, folds[same]
				same++
			}
		}
		if choice == noChoice {
			k.finish(folds[:same], depth)
		} else {
			k.enter(folds[:same], depth, choice, residual)
		}
		folds = folds[same:]
	}
}

// setBars sets the gain that a miRNA needs to enter, which is infinite in other
// folds. It sets aside those whose divisors are so small as to magnify rounding.
func (k *jackknife) setBars(folds []int, depth int, residual float64) []int {
	const delicate = 1e-4
	freedom, kept := len(k.gene)-3-depth, folds[:0]
	share := k.selector.bars.at(max(1, freedom))
	for i := range k.bars.Gain {
		k.bars.Pull[i], k.bars.Weight[i], k.bars.Gain[i] = 0, 0, math.Inf(1)
	}
	for _, i := range folds {
		weight := 1 / k.room[i]
		left := residual - k.e[i]*k.e[i]*weight
		if freedom <= 0 || k.room[i] < delicate*float64(len(k.gene)) || left < delicate {
			k.alone = append(k.alone, i)
			continue
		}
		k.bars.Pull[i], k.bars.Weight[i], k.bars.Gain[i] = k.e[i]*weight, weight, share*left
		k.choice[i], kept = noChoice, append(kept, i)
	}
	return kept
}

// residuals returns what the entered miRNAs leave of another, until the next call.
func (k *jackknife) residuals(depth, miRNA int) []float64 {
	if depth == 0 {
		return k.miRNAs[miRNA]
	}
	copy(k.r, k.miRNAs[miRNA])
	for d, basis := range k.basis[:depth] {
		simd.AddScaled(k.r, -k.selector.factor[d+1][miRNA], basis)
	}
	return k.r
}

// contest makes a miRNA the choice of the folds in which it gains most so far.
func (k *jackknife) contest(depth, miRNA int) {
	r := k.residuals(depth, miRNA)
	c, v, bars := k.moments[depth].Covariance[miRNA], k.moments[depth].Variance[miRNA], &k.bars
	for i := simd.FirstPassing(r, 0, bars, c, v); i < len(r); i = simd.FirstPassing(r, i+1, bars, c, v) {
		c, v := c-r[i]*bars.Pull[i], v-r[i]*r[i]*bars.Weight[i]
		if gain := c * c / v; gain > bars.Gain[i] && v >= simd.LeastVariance {
			k.choice[i], bars.Gain[i] = miRNA, gain
		}
	}
}

// findRivals lists the miRNAs that could beat the choice of some fold. By Cauchy
// and Schwarz, |r| is at most a miRNA's extreme plus √(variance lost × room lost).
func (k *jackknife) findRivals(folds []int, depth, lead int) {
	pull, weight, gain := 0.0, 1/k.fullRoom(), math.Inf(1)
	for _, i := range folds {
		if p := math.Abs(k.bars.Pull[i]); p > pull {
			pull = p
		}
		if k.bars.Weight[i] > weight {
			weight = k.bars.Weight[i]
		}
		if k.bars.Gain[i] < gain {
			gain = k.bars.Gain[i]
		}
	}
	at, rootLost := k.moments[depth], math.Sqrt(math.Abs(k.fullRoom()-1/weight))
	k.rivals = k.rivals[:0]
	for miRNA, v := range at.Variance {
		r := k.extreme[miRNA] + (1.0/8+2*(1-v))*rootLost // √x ≤ ⅛ + 2x
		if c := math.Abs(at.Covariance[miRNA]) + r*pull; c*c > gain*(v-r*r*weight) && v >= simd.LeastVariance && miRNA != lead {
			k.rivals = append(k.rivals, miRNA)
		}
	}
}

// enter takes the folds one level down the tree.
func (k *jackknife) enter(folds []int, depth, miRNA int, residual float64) {
	const fewestTogether = 6
	if len(folds) < fewestTogether {
		k.alone = append(k.alone, folds...)
		return
	}
	if len(k.basis) == depth {
		k.moments, k.basis = append(k.moments, k.selector.moments()), append(k.basis, slices.Clone(k.r))
	}
	basis := floats.ScaleTo(k.basis[depth], 1/math.Sqrt(k.moments[depth].Variance[miRNA]), k.residuals(depth, miRNA))
	lead, along := k.selector.enter(&k.moments[depth+1], &k.moments[depth], depth+1, miRNA)
	for _, i := range folds {
		k.e[i] -= along * basis[i]
		k.room[i] -= basis[i] * basis[i]
	}
	k.descend(folds, depth+1, lead, residual-along*along)
}

// finish predicts from the leave-one-out residual, e / (1 − leverage).
func (k *jackknife) finish(folds []int, depth int) {
	n := float64(len(k.gene))
	for _, i := range folds {
		if k.predicted[i] = 0; depth > 0 {
			k.predicted[i] = float32((k.gene[i]/k.fullRoom() - k.e[i]/k.room[i]) * (n - 1))
		}
	}
}
