package loops

import "math/bits"

// possibleLoops counts the loops that there would be if every molecule and
// pathway were deregulated. It sizes the stages before anything is tested.
type possibleLoops struct {
	FeedForward int `json:"feed_forward"`
	TypeIII     int `json:"type_iii"`
}

// miRNASet has a bit for each miRNA, up to its last member.
type miRNASet []uint64

func (s *miRNASet) add(m int32) {
	for len(*s) <= int(m/64) {
		*s = append(*s, 0)
	}
	(*s)[m/64] |= 1 << (m % 64)
}

func (s miRNASet) common(other miRNASet) (n int) {
	for i := range min(len(s), len(other)) {
		n += bits.OnesCount64(s[i] & other[i])
	}
	return n
}

func (r *regulation) possibleLoops() (p possibleLoops) {
	targeting := make([]miRNASet, len(r.Genes))
	for m, targets := range r.Targets {
		for _, gene := range targets.To {
			targeting[gene].add(int32(m))
		}
	}
	for tf, genes := range r.TFGenes {
		var regulated miRNASet
		for i, m := range r.TFMiRNAs[tf].To {
			if r.TFMiRNAs[tf].Marks[i].Sign().Direction() != 0 {
				regulated.add(m)
			}
		}
		for i, gene := range genes.To {
			if int(gene) != tf && genes.Marks[i].Sign().Direction() != 0 {
				p.FeedForward += targeting[gene].common(targeting[tf]) + targeting[gene].common(regulated)
			}
		}
	}
	seen := map[[2]int32]bool{}
	for _, pathway := range r.Pathways {
		for _, edge := range pathway.Edges {
			if ends := [2]int32{min(edge[0], edge[1]), max(edge[0], edge[1])}; !seen[ends] {
				seen[ends] = true
				p.TypeIII += targeting[ends[0]].common(targeting[ends[1]])
			}
		}
	}
	return p
}
