package normalise

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"mirgrid/jobs/internal/simd"
)

const (
	leastShortlist = 32
	blockRows      = 96      // features whose shortlists come from one matrix product
	poolRows       = 1 << 15 // features, nearest in mean, that a block is compared with; it keeps the time linear
	poolStep       = 512     // features compared at a time, so that the products stay in the cache
	sketchWork     = 1 << 36 // multiplications to spend on the products
	leastSketch    = 64      // columns
)

// shortlister finds likely neighbours by a matrix product. It sets gaps to the
// feature's mean and, where the samples are many, adds them up with random signs
// into fewer columns, which keeps distances on average (CountSketch, Charikar 2002).
type shortlister struct {
	size   int         // of a shortlist
	order  []int       // the features by mean; the slices below follow it
	levels []float32   // the mean times the root of the number of samples
	sketch [][]float32 // nil if a shortlist holds every feature
	norms  []float32
	place  []int // of each feature in order
}

func newShortlister(rows [][]float64, means []float64, gapped, size int) *shortlister {
	s := &shortlister{size: size, place: make([]int, len(rows))}
	for i := range rows {
		s.order = append(s.order, i)
	}
	if size >= len(rows) {
		return s
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(means[a], means[b]) })
	columns := min(len(rows[0]), max(leastSketch, sketchWork/gapped/min(len(rows), poolRows)))
	random := rand.New(rand.NewPCG(1, 1))
	column, sign := random.Perm(len(rows[0])), make([]float64, len(rows[0]))
	for j := range column {
		column[j], sign[j] = column[j]%columns, float64(2*random.IntN(2)-1)
	}
	s.sketch = simd.Rows[float32](len(rows), columns)
	for k, i := range s.order {
		for j, v := range rows[i] {
			if !math.IsNaN(v) {
				s.sketch[k][column[j]] += float32(sign[j] * (v - means[i]))
			}
		}
		var norm float32
		for _, v := range s.sketch[k] {
			norm += v * v
		}
		s.place[i], s.norms = k, append(s.norms, norm)
		s.levels = append(s.levels, float32(means[i]*math.Sqrt(float64(len(rows[i])))))
	}
	return s
}

// shortlists returns the candidates for each feature of a block, whose means are close.
func (s *shortlister) shortlists(block []int) [][]int {
	if s.sketch == nil {
		return slices.Repeat([][]int{s.order}, len(block))
	}
	own := make([][]float32, len(block))
	lists := make([]shortlist, len(block))
	for b, i := range block {
		k := s.place[i]
		own[b], lists[b] = s.sketch[k], shortlist{level: s.levels[k], norm: s.norms[k], bound: float32(math.Inf(1))}
	}
	// Going outward finds near features first, so that few others pass the bound.
	products := make([]float32, poolStep*len(block))
	first, last := s.place[block[0]]/poolStep*poolStep, s.place[block[len(block)-1]]
	for start := first; start <= last; start += poolStep {
		s.compare(start, own, lists, products)
	}
	for reach := poolStep; reach <= poolRows/2; reach += poolStep {
		s.compare(first-reach, own, lists, products)
		s.compare(last/poolStep*poolStep+reach, own, lists, products)
	}
	rows := make([][]int, len(block))
	for b := range lists {
		for _, key := range least(lists[b].keys, s.size) {
			rows[b] = append(rows[b], int(uint32(key)))
		}
	}
	return rows
}

// shortlist is the nearest features so far.
type shortlist struct {
	level, norm float32
	bound       float32 // no feature that is further can be among them
	keys        []uint64
}

// compare offers the features from start on, a step's worth, to each list.
func (s *shortlister) compare(start int, own [][]float32, lists []shortlist, products []float32) {
	if start < 0 || start >= len(s.order) {
		return
	}
	end := min(start+poolStep, len(s.order))
	if !slices.ContainsFunc(lists, func(l shortlist) bool {
		gap := max(0, s.levels[start]-l.level, l.level-s.levels[end-1])
		return gap*gap < l.bound
	}) {
		return // their means alone put them too far
	}
	clear(products)
	simd.AddProduct(products, s.sketch[start:end], own)
	for k := start; k < end; k++ {
		level, norm := s.levels[k], s.norms[k]
		for b, product := range products[(k-start)*len(lists):][:len(lists)] {
			l := &lists[b]
			if d := (level-l.level)*(level-l.level) + norm + l.norm - 2*product; d < l.bound {
				if l.keys = append(l.keys, rankKey(max(d, 0), s.order[k])); len(l.keys) == 2*s.size {
					l.keys = least(l.keys, s.size)
					l.bound = math.Float32frombits(uint32(l.keys[s.size-1] >> 32))
				}
			}
		}
	}
}
