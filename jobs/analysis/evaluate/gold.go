package evaluate

import (
	"cmp"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/mistake"
)

// gold is a gold standard that has been matched to the nodes of some rankings.
type gold interface {
	// label sorts a ranking's scores into those of true and of false pairs.
	label(r ranking) (accuracy.Scores, error)
	// size returns how many true and false pairs count, ranked or not.
	size() (trues, falses int)
}

// labelled is a gold standard of true and false pairs. As in DREAM5, all of them count, and no other.
type labelled struct {
	pairs [][]pair // of each gold source, in order of target
	// matches holds the rankings' nodes that each gold node stands for.
	matches       [][]int
	nodes         int
	trues, falses int
}

type pair struct {
	target, line int32
	isTrue       bool
}

func newLabelled(l *input.Loader, list *input.EdgeList, r *rankings) (g *labelled, err error) {
	g = &labelled{pairs: make([][]pair, len(list.Nodes)), matches: make([][]int, len(list.Nodes)), nodes: len(r.nodes)}
	for k, source := range list.Source {
		g.pairs[source] = append(g.pairs[source], pair{list.Target[k], list.Lines[k], list.Values[0][k] == 1})
	}
	for source, pairs := range g.pairs {
		slices.SortFunc(pairs, func(a, b pair) int { return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.line, b.line)) })
		for k := 1; k < len(pairs); k++ {
			if a, b := pairs[k-1], pairs[k]; a.target == b.target && a.isTrue != b.isTrue {
				return nil, mistake.Errorf("%s: %q → %q is both true and false, on lines %d and %d; remove one", list.Path, list.Nodes[source], list.Nodes[a.target], a.line, b.line)
			}
		}
		g.pairs[source] = slices.CompactFunc(pairs, func(a, b pair) bool { return a.target == b.target })
		for _, p := range g.pairs[source] {
			if p.isTrue {
				g.trues++
			} else {
				g.falses++
			}
		}
	}
	if len(r.nodes) > 0 { // an empty list is a ranking too
		g.matches, err = r.match(l, "--truth "+list.Path, list.Nodes)
	}
	return g, err
}

func (g *labelled) size() (trues, falses int) { return g.trues, g.falses }

// label gives a pair its best score where a gold name stands for several nodes, as for a precursor's two arms.
func (g *labelled) label(r ranking) (scores accuracy.Scores, err error) {
	row := make([]float64, g.nodes)
	for source, pairs := range g.pairs {
		if len(pairs) == 0 || len(g.matches[source]) == 0 {
			continue
		}
		if err := r.fill(row, g.matches[source]...); err != nil {
			return scores, err
		}
		for _, p := range pairs {
			best := accuracy.Unranked
			for _, node := range g.matches[p.target] {
				best = max(best, row[node])
			}
			if best != accuracy.Unranked {
				scores.Add(best, p.isTrue)
			}
		}
	}
	return scores, nil
}
