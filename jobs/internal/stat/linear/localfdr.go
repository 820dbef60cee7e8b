package linear

import (
	"math"
	"slices"

	gonumstat "gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/internal/stat"
)

// localFDR returns the probability that each test's null hypothesis holds:
// π₀·φ(z)/f(z), where z = Φ⁻¹(p), f is the density of all z, and π₀ is judged
// from the p-values of 0.8 or more. It never falls as p rises.
func localFDR(p []float64) []float64 {
	const lambda, extreme = 0.8, 1e-8
	order, z, flat := stat.Order(p), make([]float64, len(p)), 0.0
	for rank, i := range order {
		z[rank] = distuv.UnitNormal.Quantile(min(max(p[i], extreme), 1-extreme))
		if p[i] >= lambda {
			flat++
		}
	}
	nullShare := min(1, flat/float64(len(p))/(1-lambda))
	density := kernelDensity(z, 1.5*silverman(z))
	fdr, highest := make([]float64, len(p)), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, nullShare*distuv.UnitNormal.Prob(z[rank])/density[rank]))
		fdr[i] = highest
	}
	return fdr
}

// silverman is the rule-of-thumb bandwidth 0.9·min(sd, IQR/1.34)·n^−⅕ of sorted
// values. A spread of zero gives way to the next one.
func silverman(sorted []float64) float64 {
	spread := 1.0
	if sorted[0] < sorted[len(sorted)-1] {
		spread = gonumstat.StdDev(sorted, nil)
	}
	if iqr := stat.Quantile(sorted, 0.75) - stat.Quantile(sorted, 0.25); iqr > 0 {
		spread = min(spread, iqr/1.34)
	}
	return 0.9 * spread * math.Pow(float64(len(sorted)), -0.2)
}

// kernelDensity returns the Gaussian kernel estimate at each of the sorted
// values. It shares them between the points of a grid, and smooths that.
func kernelDensity(sorted []float64, bandwidth float64) []float64 {
	const points = 512
	low := sorted[0] - bandwidth
	step := (sorted[len(sorted)-1] + bandwidth - low) / (points - 1)
	var mass, kernel, smooth [points + 1]float64
	for _, x := range sorted {
		cell, beyond := math.Modf((x - low) / step)
		mass[int(cell)] += 1 - beyond
		mass[int(cell)+1] += beyond
	}
	for d := range kernel {
		kernel[d] = distuv.Normal{Sigma: bandwidth}.Prob(float64(d)*step) / float64(len(sorted))
	}
	for i := range smooth {
		for j, m := range mass {
			smooth[i] += m * kernel[max(i-j, j-i)]
		}
	}
	density := slices.Clone(sorted)
	for i, x := range sorted {
		density[i] = stat.Interpolate(smooth[:], (x-low)/step)
	}
	return density
}
