package evaluate

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/seq"
)

// known is a gold standard of true pairs alone, such as miRTarBase. The pairs that
// count are those from its sources to its nodes that could have been ranked: with
// the unmeasured ones last, noise would do better than chance. They are counted as
// the rankings name them, so that a miRNA with two arms or three precursors gains nothing.
type known struct {
	*rankings
	// trueTargets holds those of each node, ascending; nil for one that is no gold source.
	trueTargets [][]int
	// isGold marks the nodes that count as targets.
	isGold        []bool
	trues, falses int
}

func newKnown(l *input.Loader, list *input.EdgeList, r *rankings) (*known, error) {
	g := &known{rankings: r, trueTargets: make([][]int, len(r.nodes)), isGold: make([]bool, len(r.nodes))}
	if len(r.sources) == 0 {
		return g, nil
	}
	truth := "--truth " + list.Path
	goldSources := seq.Convert[int](seq.Distinct(list.Source))
	sourceMatches, err := l.Match("the sources of "+r.path, seq.Pick(r.nodes, r.sources), truth, seq.Pick(list.Nodes, goldSources))
	if err != nil {
		return nil, err
	}
	goldTargets := possibleTargets(list)
	targetMatches, err := r.match(l, truth, seq.Pick(list.Nodes, goldTargets))
	if err != nil {
		return nil, err
	}
	nodesOf, targetsOf := make([][]int, len(list.Nodes)), make([][]int, len(list.Nodes))
	for i, nodes := range targetMatches {
		nodesOf[goldTargets[i]] = nodes
		for _, node := range nodes {
			g.isGold[node] = true
		}
	}
	for k, source := range list.Source {
		targetsOf[source] = append(targetsOf[source], nodesOf[list.Target[k]]...)
	}
	for i, matches := range sourceMatches {
		if len(matches) > 0 {
			targets := slices.Concat(seq.Pick(targetsOf, seq.Pick(goldSources, matches))...)
			g.trueTargets[r.sources[i]] = append([]int{}, seq.Distinct(targets)...)
		}
	}
	l.Notef("%s: it lists true pairs alone, so every other pair that could be ranked, from one of its sources to one of its nodes, counts as false", list.Path)
	return g, g.each(func(int) error { return nil }, func(_ int, isTrue bool) {
		if isTrue {
			g.trues++
		} else {
			g.falses++
		}
	})
}

// possibleTargets returns a gold standard's nodes, less its miRNAs if none of them is a target.
func possibleTargets(list *input.EdgeList) []int {
	targets := seq.Pick(list.Nodes, seq.Convert[int](seq.Distinct(list.Target)))
	hasMiRNAs := names.Share(targets, names.IsMiRNA) > 0.01 // tables of genes hold the odd one
	return seq.Where(len(list.Nodes), func(node int) bool {
		_, isTarget := slices.BinarySearch(targets, list.Nodes[node])
		return isTarget || hasMiRNAs || !names.IsMiRNA(list.Nodes[node])
	})
}

// each visits the pairs that count, a source at a time.
func (g *known) each(start func(source int) error, visit func(target int, isTrue bool)) error {
	for source, trueTargets := range g.trueTargets {
		if trueTargets == nil {
			continue
		}
		targets, err := g.couldRank(source)
		if err == nil {
			err = start(source)
		}
		if err != nil {
			return err
		}
		for _, target := range targets {
			if g.isGold[target] && target != source {
				_, isTrue := slices.BinarySearch(trueTargets, target)
				visit(target, isTrue)
			}
		}
	}
	return nil
}

func (g *known) size() (trues, falses int) { return g.trues, g.falses }

func (g *known) label(r ranking) (scores accuracy.Scores, err error) {
	row := make([]float64, len(g.nodes))
	err = g.each(func(source int) error { return r.fill(row, source) }, func(target int, isTrue bool) {
		if row[target] != accuracy.Unranked {
			scores.Add(row[target], isTrue)
		}
	})
	return scores, err
}
