package evaluate

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// rankings are those of one file or folder, with the main one first.
type rankings struct {
	path    string
	nodes   []string
	methods []ranking
	// sources lists the nodes that could be one, and couldRank the targets that each could have had.
	sources   []int
	couldRank func(source int) ([]int, error)
	// phrases holds, for the nodes that are diseases or the like, the ways to name them.
	phrases map[string][]int
}

// ranking is one method's scores of ordered pairs, higher first.
type ranking struct {
	name string
	// raise lifts row, by target, to the scores from each of the sources.
	raise func(row []float64, sources []int) error
	// ifWhole says that it may only be scored if it lists every gold pair: its
	// lines were chosen by another column, so its own best pairs may be missing.
	ifWhole bool
}

// fill sets row to the best score from any of the sources to each node.
func (r ranking) fill(row []float64, sources ...int) error {
	for node := range row {
		row[node] = accuracy.Unranked
	}
	return r.raise(row, sources)
}

// unnamed is the name of a ranking that has no header.
const unnamed = "ranking"

// networkRankings returns the consensus of an infer result, and each method
// whose matrix is there. It leaves edges.tsv alone, which is cut at --min-score.
func networkRankings(l *input.Loader, dir string) (*rankings, error) {
	folder, err := network.Open(dir)
	if err != nil {
		return nil, err
	}
	matrices := append([]string{network.Consensus}, folder.Methods()...)
	if len(matrices) == 1 {
		l.Notef("%s: it holds the consensus alone; to score each method too, run infer with --matrices", dir)
	}
	r := &rankings{path: dir, nodes: folder.Features, sources: folder.Sources}
	r.couldRank = func(source int) (targets []int, err error) {
		err = folder.Rows(network.Consensus, []int{source}, func(_ int, scores []float32) {
			targets = seq.Where(len(scores), func(target int) bool { return network.Passes(scores[target], 0) })
		})
		return targets, err
	}
	for _, matrix := range matrices {
		raise := func(row []float64, sources []int) error {
			return folder.Rows(matrix, sources, func(_ int, scores []float32) {
				for target, score := range scores {
					if score != 0 { // unranked pairs are 0
						row[target] = max(row[target], float64(score))
					}
				}
			})
		}
		r.methods = append(r.methods, ranking{name: matrix, raise: raise})
	}
	return r, folder.Log(l, matrices...)
}

// edgeTable is an edge list, indexed by source.
type edgeTable struct {
	*input.EdgeList
	edgesFrom [][]int
}

func newEdgeTable(list *input.EdgeList) edgeTable {
	t := edgeTable{list, make([][]int, len(list.Nodes))}
	for k, source := range list.Source {
		t.edgesFrom[source] = append(t.edgesFrom[source], k)
	}
	return t
}

// rankings starts the table's rankings, in which any of its sources could have had any of its targets.
func (t edgeTable) rankings() *rankings {
	targets := seq.Convert[int](seq.Distinct(t.Target))
	return &rankings{
		path: t.Path, nodes: t.Nodes, sources: seq.Convert[int](seq.Distinct(t.Source)),
		couldRank: func(int) ([]int, error) { return targets, nil },
	}
}

func (t edgeTable) by(column network.Score) ranking {
	return ranking{name: column.Name, raise: func(row []float64, sources []int) error {
		for _, source := range sources {
			for _, k := range t.edgesFrom[source] {
				if score := column.Merit(column.Values[k]); score > row[t.Target[k]] { // false for a missing value
					row[t.Target[k]] = score
				}
			}
		}
		return nil
	}}
}

// listRankings returns the ranking by an edge list's score, and then those by its other columns.
func listRankings(l *input.Loader, path, score string) (*rankings, error) {
	list, err := input.ReadEdges(l, path)
	if err != nil {
		return nil, err
	}
	t := newEdgeTable(list)
	r := t.rankings()
	if len(list.Columns) == 0 && score == "" {
		l.Notef("%s: it has no scores, so its pairs all tie, ahead of the unlisted ones", path)
		r.methods = []ranking{t.by(network.Score{Name: unnamed, Values: make([]float64, len(list.Source))})}
		return r, nil
	}
	if score != "" && list.Column(score) == nil {
		return nil, mistake.Errorf("--score is %q, but the columns of numbers in %s are %q", score, list.Path, list.Columns)
	}
	columns, _ := network.Scores(list, score)
	r.methods = []ranking{t.by(columns[0])}
	switch {
	case !list.Header:
		r.methods[0].name = unnamed
		return r, nil
	case columns[0].Name == "score" && list.Column("q") != nil:
		r.methods[0].name = network.Consensus // the edges.tsv of infer
	}
	for _, column := range columns[1:] {
		if score == "" && !column.LowFirst && !slices.Contains([]string{"sign", "rho"}, column.Name) {
			other := t.by(column)
			other.ifWhole = true
			r.methods = append(r.methods, other)
		}
	}
	return r, nil
}
