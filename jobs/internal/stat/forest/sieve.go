package forest

import "math"

// A sieve holds rough scores, of every candidate for a whole batch at once. Only those
// near a lane's best are then walked exactly, so no result depends on the roughness,
// which differs between processors. Without vector kernels all are 0, and all pass.
type sieve struct {
	// roots has the square root of each candidate's best score, as the bits of a
	// float32. Roots are not negative, so their bits compare as they do.
	roots [][Batch]uint32
	dealt [][2]tail // the candidates' tails
}

// roughness bounds the error of one root over another. NEON's reciprocal square root,
// the roughest, errs by a third of a percent each way.
const roughness = 0.99

// A balance gives each lane's weight × (total − weight) as peak − (weight + start)².
// After a tied sample no split may fall, and an infinite peak scores it 0.
type balance struct {
	peaks  [2][Batch]float32 // by whether the sample is tied with the next
	starts [Batch]float32
}

// screen sieves the candidates for the nodes that have entered.
func (w *walker) screen(candidates []int32) {
	tails, dealt := w.tails(), w.sieve.dealt[:len(candidates)]
	for i, c := range candidates { // in a loop of their own, the cache misses overlap
		dealt[i] = tails.of(c)
	}
	clear(w.sieve.roots)
	if !hasVectors() {
		return
	}
	var b balance
	for lane, total := range w.totals {
		// The peak is rounded up, so that an empty side scores 0 and not 0/0.
		b.peaks[0][lane] = math.Nextafter32(max(total*total/4, 1), math.MaxFloat32)
		b.peaks[1][lane], b.starts[lane] = float32(math.Inf(1)), -total/2
	}
	for i := range dealt {
		next := dealt[min(i+1, len(dealt)-1)][0].start
		for _, t := range dealt[i] {
			if t.start < t.end {
				sieveVector(&w.sieve.roots[i], &w.table[0], &b, &tails.samples[t.start], &tails.tied[t.start], t.end-t.start, next-t.start)
			}
		}
	}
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
