package forest

import "math"

// A summary describes a node's drawn samples.
type summary struct {
	weight, heaviest int
	origin, sum      float64 // sum is Σ weight × (response − origin)
}

func (g *grower) summarise(drawn []int32) summary {
	response, weights := g.response, g.weights[:len(g.response)]
	whole := summary{origin: response[drawn[0]]}
	for _, s := range drawn {
		weight := int(weights[s])
		whole.weight += weight
		whole.heaviest = max(whole.heaviest, weight)
		whole.sum += float64(float64(weight) * (response[s] - whole.origin))
	}
	return whole
}

// idealSplit returns the best of all ways to divide a small node in two, whatever
// the regulators allow. That way always parts the low responses from the high, so
// one part is drawn[:size].
func (g *grower) idealSplit(drawn []int32, whole summary) (size int) {
	const sizes = 16 // a power of two above smallNode
	var side, weight float64
	var best uint64
	response, weights := g.response, g.weights[:len(g.response)]
	total := float64(whole.weight)
	for i, s := range drawn[:len(drawn)-1] {
		w := float64(int(weights[s]))
		side, weight = side+float64(w*(response[s]-whole.origin)), weight+w
		excess := float64(side*total) - float64(whole.sum*weight)
		// Scores are not negative, so their bits compare as they do. With the place in
		// the lowest bits, a maximum finds it without a branch.
		best = max(best, math.Float64bits(excess*excess/(weight*(total-weight)))&^(sizes-1)|uint64(i))
	}
	return int(best%sizes) + 1
}

// masses are a node's weight × (response − mean), as whole numbers, by place in the node.
type masses struct {
	sums    []int32
	weights []uint8 // by sample
	total   int     // the node's weight
}

// ends returns how far the first and the last response lie from the mean.
func (g *grower) ends(drawn []int32, whole summary) (first, last float64) {
	mean := whole.sum / float64(whole.weight)
	return math.Abs(mean), math.Abs(g.response[drawn[len(drawn)-1]] - whole.origin - mean)
}

// keyMasses keeps each mass within what a key can hold.
func (g *grower) keyMasses(drawn []int32, whole summary) *masses {
	return g.scaled(drawn, whole, float64(g.sorter.massLimit())/(max(g.ends(drawn, whole))*float64(whole.heaviest)))
}

// walkMasses keeps any sum of masses within walkLimit. The largest such sum is
// greatest when all the responses lie at the two ends.
func (g *grower) walkMasses(drawn []int32, whole summary) *masses {
	first, last := g.ends(drawn, whole)
	return g.scaled(drawn, whole, walkLimit*(1/first+1/last)/float64(whole.weight))
}

// scaled makes whole numbers of the masses. A scale comes from the node's own range,
// so an outlier elsewhere costs no precision. It is their running sum that is rounded:
// they then add up to exactly 0, and candidates that divide the node alike score
// exactly alike, whichever side they put first.
func (g *grower) scaled(drawn []int32, whole summary, scale float64) *masses {
	response, weights, sums := g.response, g.weights[:len(g.response)], g.masses.sums[:len(drawn)]
	mean := whole.sum / float64(whole.weight)
	running := 1<<40 + 0.5 // positive throughout, so that truncating it rounds
	previous := int64(running)
	for i, s := range drawn {
		running += float64(float64(int(weights[s])) * (response[s] - whole.origin - mean) * scale)
		sums[i], previous = int32(int64(running)-previous), int64(running)
	}
	g.masses.total = whole.weight
	return &g.masses
}
