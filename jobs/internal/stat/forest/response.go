package forest

import "math"

// mean is that of a node's drawn levels, rounded. It is taken from one of them, as a
// float64 has fewer bits than a level.
func (s *shelf) mean(n *node, drawn []int32) int64 {
	origin := s.responses[drawn[0]].level
	return origin + int64(float64(n.mass-origin*n.weight)/float64(n.weight))
}

// ends returns how far the first and the last level lie from the mean.
func (s *shelf) ends(drawn []int32, mean int64) (first, last float64) {
	return math.Abs(float64(s.responses[drawn[0]].level - mean)), math.Abs(float64(s.responses[drawn[len(drawn)-1]].level - mean))
}

// idealSplit returns the best of all ways to divide a small node in two, whatever
// the regulators allow. That way always parts the low levels from the high, so
// one part is drawn[:size].
func (s *shelf) idealSplit(n *node, drawn []int32) (size int) {
	const sizes = 16 // a power of two above smallNode
	var mass, weight int64
	var best uint64
	responses, mean, total := s.responses, s.mean(n, drawn), n.weight
	for i, sample := range drawn[:len(drawn)-1] {
		r := responses[sample]
		mass, weight = mass+r.weight*(r.level-mean), weight+r.weight
		// Scores are not negative, so their bits compare as they do. With the place in
		// the lowest bits, a maximum finds it without a branch.
		best = max(best, math.Float64bits(float64(mass)*float64(mass)/float64(weight*(total-weight)))&^(sizes-1)|uint64(i))
	}
	return int(best%sizes) + 1
}

// A load is a sample's weight × (level − mean), scaled to a small whole number, and its weight.
type load struct{ mass, weight int32 }

// keyLoads keeps each mass within limit.
func (s *shelf) keyLoads(to []load, n *node, limit int) []load {
	drawn := s.list(n.drawn)
	mean, heaviest := s.mean(n, drawn), min(maxWeight, n.weight-int64(len(drawn))+1)
	return s.scaled(to, drawn, mean, float64(limit)/(max(s.ends(drawn, mean))*float64(heaviest)))
}

// walkLoads keeps any sum of masses within walkLimit. The largest such sum is
// greatest when all the levels lie at the two ends.
func (s *shelf) walkLoads(to []load, n *node) []load {
	drawn := s.list(n.drawn)
	mean := s.mean(n, drawn)
	first, last := s.ends(drawn, mean)
	return s.scaled(to, drawn, mean, walkLimit*(1/first+1/last)/float64(n.weight))
}

// scaled returns the loads by place in the node. A scale comes from the node's own range,
// so that its masses use all their bits. It is their running sum that is rounded: they
// then add up to exactly 0, and candidates that divide the node alike score exactly
// alike, whichever side they put first.
func (s *shelf) scaled(to []load, drawn []int32, mean int64, scale float64) []load {
	responses, loads := s.responses, to[:len(drawn)]
	var running, rounded int64
	for i, sample := range drawn {
		r, previous := responses[sample], rounded
		running += r.weight * (r.level - mean)
		rounded = int64(float64(running) * scale)
		loads[i] = load{int32(rounded - previous), int32(r.weight)}
	}
	loads[len(loads)-1].mass -= int32(rounded)
	return loads
}
