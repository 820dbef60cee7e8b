package modules

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
)

// neighbourCount is the k of the nearest-neighbour rule: ⌊√samples⌋.
func neighbourCount(samples int) int { return int(math.Sqrt(float64(samples))) }

// leaveOneOut returns, for each prefix of the genes, in how many samples the k nearest
// samples of other patients vote for the right level. Distance is Euclidean, a tie
// goes to the earlier sample, and a tied vote to the middle level, then the low.
func leaveOneOut(ctx context.Context, genes [][]float64, levels []uint8, patients []int) []int {
	n := newNeighbourhood(levels)
	grouped := n.grouped(genes)
	correct := make([]int, len(genes))
	for place, sample := range n.samples {
		if ctx.Err() != nil {
			break
		}
		n.centreOn(place, patients)
		for g, values := range grouped {
			simd.AddSquaredDistance(n.distances, values[place], values)
			if n.vote(g+1) == levels[sample] {
				correct[g]++
			}
		}
	}
	return correct
}

// voteOnOthers returns for how many other samples the k nearest of the known ones vote for the right level.
func voteOnOthers(genes [][]float64, levels []uint8, otherGenes [][]float64, otherLevels []uint8) (correct int) {
	n := newNeighbourhood(levels)
	grouped := n.grouped(genes)
	for other, level := range otherLevels {
		clear(n.distances)
		for g, values := range grouped {
			simd.AddSquaredDistance(n.distances, otherGenes[g][other], values)
		}
		if n.radius = float64(len(genes)) / 2; n.vote(len(genes)) == level {
			correct++
		}
	}
	return correct
}

// neighbourhood holds the squared distances from one sample to all others,
// grouped by level so that counting a level's votes is one vector pass.
type neighbourhood struct {
	k         int
	samples   []int
	starts    [levelCount + 1]int
	distances []float64
	// radius is a guess at the kth distance. It affects only the time taken.
	radius float64
	shell  []int
}

// ball counts the samples of each level within a squared distance.
type ball struct {
	radius float64
	votes  [levelCount]int
	size   int
}

func newNeighbourhood(levels []uint8) *neighbourhood {
	n := &neighbourhood{k: neighbourCount(len(levels)), distances: make([]float64, len(levels))}
	for level, samples := range byLevel(levels) {
		n.samples = append(n.samples, samples...)
		n.starts[level+1] = len(n.samples)
	}
	return n
}

// grouped puts each gene's values in the order of the distances.
func (n *neighbourhood) grouped(genes [][]float64) [][]float64 {
	grouped := make([][]float64, len(genes))
	for g, values := range genes {
		grouped[g] = seq.Pick(values, n.samples)
	}
	return grouped
}

func (n *neighbourhood) centreOn(place int, patients []int) {
	const far = 1e100 // so that a patient's own samples vote only where the others are fewer than k
	clear(n.distances)
	for other := range patients {
		if patients[n.samples[other]] == patients[n.samples[place]] {
			n.distances[other] = far
		}
	}
	n.distances[place] = math.Inf(1)
	n.radius = 3 / float64(len(n.samples))
}

func (n *neighbourhood) ball(radius float64) ball {
	b := ball{radius: radius}
	for level := range levelCount {
		b.votes[level] = simd.CountAtMost(n.distances[n.starts[level]:n.starts[level+1]], radius)
		b.size += b.votes[level]
	}
	return b
}

// vote returns the level that the k nearest samples elect. It seldom has to find
// them: they lie between a ball with too few samples and one with too many, and
// it narrows the two only until the samples between cannot change the outcome.
func (n *neighbourhood) vote(dimensions int) uint8 {
	const tries = 12 // more would mostly chase tied distances
	inner, outer := ball{radius: -1}, ball{radius: math.MaxFloat64, size: len(n.samples)}
	for level := range levelCount {
		outer.votes[level] = n.starts[level+1] - n.starts[level]
	}
	d := float64(dimensions)
	n.radius *= 1 + 1/d + 8/(d*d*d)
	for range tries {
		b := n.ball(n.radius)
		if b.size <= n.k {
			inner = b
		} else {
			outer = b
		}
		// A ball's size grows as a power of its radius, and faster in more dimensions.
		shortfall := (float64(n.k-b.size) + 0.5) / float64(n.k+b.size+1)
		n.radius *= 1 + shortfall/(1+d/16)*(1.25+0.75*shortfall)
		if winner, settled := n.outcome(&inner, &outer); settled {
			return winner
		}
		if inner.radius > 0 && outer.size < len(n.samples) {
			n.radius = (inner.radius + outer.radius) / 2
		}
	}
	n.fill(&inner, outer.radius)
	winner, _ := n.outcome(&inner, &inner)
	return winner
}

// outcome returns the level that leads in the inner ball, and whether it wins
// however the rest of the k are drawn from the outer one.
func (n *neighbourhood) outcome(inner, outer *ball) (winner uint8, settled bool) {
	for level := range uint8(levelCount) {
		if inner.votes[level] > inner.votes[winner] {
			winner = level
		}
	}
	// However they are drawn, the winner gets the places that the others cannot fill.
	least := max(inner.votes[winner], n.k-(outer.size-outer.votes[winner]))
	for rival := range uint8(levelCount) {
		most := min(outer.votes[rival], inner.votes[rival]+n.k-inner.size)
		if rival != winner && (most > least || most == least && rival < winner) {
			return winner, false
		}
	}
	return winner, true
}

// fill brings the ball up to k samples, nearest first, from those within the radius.
func (n *neighbourhood) fill(b *ball, radius float64) {
	n.shell = n.shell[:0]
	for place, distance := range n.distances {
		if distance > b.radius && distance <= radius {
			n.shell = append(n.shell, place)
		}
	}
	slices.SortFunc(n.shell, func(i, j int) int { return cmp.Compare(n.distances[i], n.distances[j]) })
	if b.size < n.k {
		n.orderTiesWith(n.distances[n.shell[n.k-b.size-1]])
	}
	for _, place := range n.shell[:n.k-b.size] {
		level, _ := slices.BinarySearch(n.starts[1:], place+1)
		b.votes[level]++
		n.radius = max(n.distances[place], 1e-3)
	}
	b.size = n.k
}

// orderTiesWith puts the shell's samples at one distance in their own order. 7.0
// and 7.2 are equally far from 7.1, though not in floating point.
func (n *neighbourhood) orderTiesWith(distance float64) {
	const rounding = 1e-10
	at := func(limit float64) int {
		return sort.Search(len(n.shell), func(i int) bool { return n.distances[n.shell[i]] > limit })
	}
	tied := n.shell[at(math.Nextafter(distance*(1-rounding), -1)):at(distance*(1+rounding))]
	slices.SortFunc(tied, func(i, j int) int { return n.samples[i] - n.samples[j] })
}
