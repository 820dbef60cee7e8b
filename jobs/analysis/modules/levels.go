package modules

import "gonum.org/v1/gonum/stat"

// A value's level: within one standard deviation of the mean, below, or above.
// The order is that in which a tied vote is settled.
const (
	middle = iota
	low
	high
	levelCount
)

// discretise cuts x at its mean ± its sample sd (Ding and Peng 2005).
func discretise(x []float64) []uint8 {
	mean, sd := stat.MeanStdDev(x, nil)
	levels := make([]uint8, len(x))
	for i, v := range x {
		switch {
		case v < mean-sd:
			levels[i] = low
		case v > mean+sd:
			levels[i] = high
		}
	}
	return levels
}

// byLevel lists the samples at each level, in order.
func byLevel(levels []uint8) (samples [levelCount][]int) {
	for sample, level := range levels {
		samples[level] = append(samples[level], sample)
	}
	return samples
}

// majorityShare is the accuracy of always naming the commonest level.
func majorityShare(levels []uint8) float64 {
	samples := byLevel(levels)
	return float64(max(len(samples[middle]), len(samples[low]), len(samples[high]))) / float64(len(levels))
}
