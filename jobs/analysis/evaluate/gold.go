package evaluate

import (
	"cmp"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// gold is a gold standard.
type gold struct {
	nodes []string
	pairs [][]pair // of each source, in order of target
	// open says that it lists no false pair. As in DREAM5, every other pair from
	// one of its sources to one of its nodes is then false.
	open          bool
	trues, falses int
}

type pair struct {
	target, line int32
	isTrue       bool
}

func readGold(l *input.Loader, path string) (*gold, error) {
	list, err := input.ReadTruth(l, path)
	if err != nil {
		return nil, err
	}
	g := &gold{nodes: list.Nodes, pairs: make([][]pair, len(list.Nodes)), open: !slices.Contains(list.Values[0], 0)}
	for k, source := range list.Source {
		if !g.open || source != list.Target[k] {
			g.pairs[source] = append(g.pairs[source], pair{list.Target[k], list.Lines[k], list.Values[0][k] == 1})
		}
	}
	for source, pairs := range g.pairs {
		slices.SortFunc(pairs, func(a, b pair) int { return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.line, b.line)) })
		for k := 1; k < len(pairs); k++ {
			if a, b := pairs[k-1], pairs[k]; a.target == b.target && a.isTrue != b.isTrue {
				return nil, mistake.Errorf("%s: %q → %q is both true and false, on lines %d and %d; remove one", path, g.nodes[source], g.nodes[a.target], a.line, b.line)
			}
		}
		g.pairs[source] = slices.CompactFunc(pairs, func(a, b pair) bool { return a.target == b.target })
		g.count(g.pairs[source])
	}
	if g.trues == 0 || g.falses == 0 {
		return nil, mistake.Errorf("%s has %s and %s; --truth needs both kinds", path, report.Count(g.trues, "true pair"), report.Count(g.falses, "false pair"))
	}
	if g.open {
		l.Notef("%s: it lists true pairs alone, so every other pair from one of its sources to one of its nodes counts as false", path)
	}
	return g, nil
}

// count adds one source's pairs to the totals.
func (g *gold) count(pairs []pair) {
	for _, p := range pairs {
		if p.isTrue {
			g.trues++
		} else {
			g.falses++
		}
	}
	if g.open && len(pairs) > 0 {
		g.falses += len(g.nodes) - 1 - len(pairs)
	}
}

// label sorts a ranking's scores of the gold pairs into true and false. Each
// gold node stands for the ranking's nodes in matches; where those are several,
// as for a precursor's two arms, a pair takes its best score.
func (g *gold) label(r ranking, matches [][]int) (accuracy.Scores, error) {
	var scores accuracy.Scores
	row := make([]float64, len(r.nodes))
	add := func(target int32, isTrue bool) {
		best := accuracy.Unranked
		for _, node := range matches[target] {
			best = max(best, row[node])
		}
		if best != accuracy.Unranked {
			scores.Add(best, isTrue)
		}
	}
	for source, pairs := range g.pairs {
		if len(pairs) == 0 || len(matches[source]) == 0 {
			continue
		}
		for node := range row {
			row[node] = accuracy.Unranked
		}
		if err := r.raise(row, matches[source]); err != nil {
			return scores, err
		}
		for _, p := range pairs {
			add(p.target, p.isTrue)
		}
		for target := int32(0); g.open && int(target) < len(g.nodes); target++ {
			if len(pairs) > 0 && pairs[0].target == target {
				pairs = pairs[1:]
			} else if int(target) != source {
				add(target, false)
			}
		}
	}
	return scores, nil
}
