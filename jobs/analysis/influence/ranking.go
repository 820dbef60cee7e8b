package influence

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/diffusion"
)

// standing is a node's coverage in one network, or its mean over those that it is in.
type standing struct {
	node               int32
	coverage, se       float64
	percent, percentSE float64 // of the other nodes
	degree             float64 // the edges that leave it
	linked             bool    // whether it has an edge
	networks           int
	rank               int // equal nodes share the best of their ranks
}

// rank orders the members of the networks by their mean coverage percentage.
func rank(networks []net, v version, totals []diffusion.Tally) []standing {
	all := make([]standing, networks[0].Graph.Nodes)
	for i, n := range networks {
		member, linked := n.members(v)
		others := float64(max(seq.Count(linked, true)-1, 1))
		for _, source := range n.graph(v).Source {
			all[source].degree++
		}
		for node := range all {
			if member[node] {
				coverage, se := totals[i].Coverage(node)
				s := &all[node]
				s.node, s.coverage, s.se = int32(node), s.coverage+coverage, math.Hypot(s.se, se)
				s.percent, s.percentSE = s.percent+100*coverage/others, math.Hypot(s.percentSE, 100*se/others)
				s.linked = s.linked || linked[node]
				s.networks++
			}
		}
	}
	all = slices.DeleteFunc(all, func(s standing) bool { return s.networks == 0 })
	for i := range all {
		s, n := &all[i], float64(all[i].networks)
		s.degree /= n
		s.coverage, s.se, s.percent, s.percentSE = s.coverage/n, s.se/n, s.percent/n, s.percentSE/n
	}
	slices.SortFunc(all, func(a, b standing) int { return cmp.Or(cmp.Compare(b.percent, a.percent), cmp.Compare(a.node, b.node)) })
	for i := range all {
		if all[i].rank = i + 1; i > 0 && all[i].percent == all[i-1].percent {
			all[i].rank = all[i-1].rank
		}
	}
	return all
}

// byNode indexes a ranking. A node that it lacks has rank 0.
func byNode(ranking []standing, nodes int) []standing {
	index := make([]standing, nodes)
	for _, s := range ranking {
		index[s.node] = s
	}
	return index
}
