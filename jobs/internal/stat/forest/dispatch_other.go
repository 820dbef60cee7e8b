//go:build !amd64

package forest

func firstSeparating(ranks []uint16, stride int, node []int32, left int) int {
	return firstSeparatingGo(ranks, stride, node, left)
}

type vectorSpace struct{}

func newVectorSpace(int) vectorSpace { return vectorSpace{} }

func (s *sorter) scoreCandidates(d *deck, node []int32, total int) {
	s.scoreCandidatesGo(d, node, total)
}
