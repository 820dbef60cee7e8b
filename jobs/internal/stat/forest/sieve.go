package forest

import (
	"math"
	"unsafe"
)

// A sieve scores every candidate roughly, for the large nodes of a whole batch at once,
// each in a lane of the vectors. Only those near a lane's best are then walked, so no
// result depends on the roughness, which differs between processors.
type sieve struct {
	*Regulators
	table  []laneLoads    // by sample; 0 outside each lane's node
	totals [Batch]float32 // each node's weight
	// roots has the square root of each candidate's best score, as the bits of a
	// float32. Roots are not negative, so their bits compare as they do.
	roots [][Batch]uint32
	dealt [][2]tail // the candidates' tails
}

// laneLoads are one sample's, with a cache line for each eight lanes.
type laneLoads [Batch / maxLanes]struct{ masses, weights [maxLanes]float32 }

// roughness bounds the error of one root over another. NEON's reciprocal square root,
// the roughest, errs by a third of a percent each way.
const roughness = 0.99

func newSieve(r *Regulators) *sieve {
	cells, candidates := aligned(r.samples*int(unsafe.Sizeof(laneLoads{}))/4), candidatesAmong(r.count)
	table := unsafe.Slice((*laneLoads)(unsafe.Pointer(&cells[0])), r.samples)
	return &sieve{Regulators: r, table: table, roots: make([][Batch]uint32, candidates), dealt: make([][2]tail, candidates)}
}

// pays reports whether the sieve is quicker than walking so many nodes one by one. A
// walk takes its first few strides mostly a sample at a time.
func (s *sieve) pays(nodes int) bool {
	return hasVectors() && nodes*(3*s.tailLength/2+4*min(s.tailLength, 4*strideLength)+30) > 6*s.tailLength+30
}

// enter gives a lane its node.
//
//go:noinline
func (s *sieve) enter(lane int, drawn []int32, loads []load, total int) {
	table, half, at := s.table, uint(lane)%Batch/maxLanes, uint(lane)%maxLanes
	for i, l := range loads[:len(drawn)] {
		to := &table[drawn[i]][half]
		to.masses[at], to.weights[at] = float32(l.mass), float32(l.weight)
	}
	s.totals[lane] = float32(total)
}

// A balance gives each lane's weight × (total − weight) as peak − (weight + start)².
// After a tied sample no split may fall, and an infinite peak scores it 0.
type balance struct {
	peaks  [2][Batch]float32 // by whether the sample is tied with the next
	starts [Batch]float32
}

// score finds the candidates' roots for the nodes that have entered, which then leave.
func (s *sieve) score(candidates []int32) {
	var b balance
	for lane, total := range s.totals {
		// The peak is rounded up, so that an empty side scores 0 and not 0/0.
		b.peaks[0][lane] = math.Nextafter32(max(total*total/4, 1), math.MaxFloat32)
		b.peaks[1][lane], b.starts[lane] = float32(math.Inf(1)), -total/2
	}
	tails := s.tails()
	for i, c := range candidates { // in a loop of their own, the cache misses overlap
		s.dealt[i] = tails.of(c)
	}
	clear(s.roots)
	for i := range s.dealt {
		next := s.dealt[min(i+1, len(s.dealt)-1)][0].start
		for _, t := range s.dealt[i] {
			if t.start < t.end {
				sieveVector(&s.roots[i], &s.table[0], &b, &tails.samples[t.start], &tails.tied[t.start], t.end-t.start, next-t.start)
			}
		}
	}
	clear(s.table)
}

// bar returns the least root that may hide a lane's best split among so many
// candidates, and a score that the best is sure to beat.
func (s *sieve) bar(lane, candidates int) (least uint32, score float64) {
	var top uint32
	roots := s.roots[:candidates]
	for i := range roots {
		top = max(top, roots[i][uint(lane)%Batch])
	}
	if top == 0 {
		return 0, -1
	}
	root := roughness * math.Float32frombits(top)
	return math.Float32bits(root), float64(root) * float64(root)
}

// sift appends the candidates that may hold a lane's best split, from candidates[first]
// on and around. It returns a score that the best is sure to beat.
func (s *sieve) sift(passed []int32, lane int, candidates []int32, first int) (_ []int32, score float64) {
	least, score := s.bar(lane, len(candidates))
	for _, part := range [2][2]int{{first, len(candidates)}, {0, first}} {
		roots := s.roots[part[0]:part[1]]
		for i := range roots {
			if roots[i][uint(lane)%Batch] >= least {
				passed = append(passed, candidates[part[0]+i])
			}
		}
	}
	return passed, score
}
