package infer

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// include is an outside ranking that votes beside the methods.
type include struct {
	voter
	Ranking jobs.Input[ranking] `json:"ranking"`
}

// ranking holds the pairs that an outside list ranks. All others tie for last.
type ranking struct {
	Pairs storage.Array[pair] // ascending
	Ranks storage.Array[float64]
}

// rank returns a pair's rank, or NaN if it is not listed.
func (r ranking) rank(p pair) float64 {
	if i, found := slices.BinarySearch(r.Pairs, p); found {
		return r.Ranks[i]
	}
	return math.NaN()
}

// includeName names a ranking after its file, unless a column has that name.
func includeName(path string, taken []voter) string {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	reserved := slices.Concat(voterNames(taken), MethodNames(), leadingColumns, []string{supportColumn, evidenceColumn, rhoColumn, "", "-"})
	name := stem
	for n := 2; slices.ContainsFunc(reserved, func(other string) bool { return strings.EqualFold(other, name) }); n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	return name
}

func readRanking(l *input.Loader, path string, f features) (ranking, error) {
	edges, err := input.ReadEdges(l, path)
	if err != nil {
		return ranking{}, err
	}
	places, order, err := rankingOrder(edges)
	if err != nil {
		return ranking{}, err
	}
	matches, err := l.Match("--include "+path, edges.Nodes, "the matrix", f.Names)
	if err != nil {
		return ranking{}, err
	}
	best := map[pair]float64{}
	for i, place := range places {
		for _, source := range matches[edges.Source[i]] {
			for _, target := range matches[edges.Target[i]] {
				p := newPair(source, target)
				if earlier, seen := best[p]; f.isPair(source, target) && !math.IsNaN(place) && (!seen || place < earlier) {
					best[p] = place
				}
			}
		}
	}
	if len(best) == 0 {
		return ranking{}, mistake.Errorf("--include %s: none of its edges runs from a regulator to a target of this run", path)
	}
	l.Notef("--include %s: its %d edges rank %d pairs, %s; all other pairs tie for last.", path, len(places), len(best), order)
	pairs := slices.Sorted(maps.Keys(best))
	places = make([]float64, len(pairs))
	for i, p := range pairs {
		places[i] = best[p]
	}
	return ranking{pairs, stat.Ranks(places)}, nil
}

// rankingOrder returns a number for each edge, lowest for the best, and says how it was chosen.
func rankingOrder(edges *input.EdgeList) (places []float64, order string, err error) {
	places = make([]float64, len(edges.Source))
	if len(edges.Columns) == 0 {
		for i := range places {
			places[i] = float64(i)
		}
		return places, "in the file's order", nil
	}
	score, err := network.FindScore(edges, "--include")
	for i, value := range score.Values {
		places[i] = -score.Merit(value)
	}
	if score.LowFirst {
		return places, "lowest value first", err
	}
	return places, "highest value first", err
}

// isPair says whether the run scores this source with this target.
func (f features) isPair(source, target int) bool {
	_, isSource := slices.BinarySearch(f.Sources, source)
	_, isTarget := slices.BinarySearch(f.Targets, target)
	return isSource && isTarget && source != target
}
