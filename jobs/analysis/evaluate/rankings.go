package evaluate

import (
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/mistake"
)

// ranking is one method's scores of ordered pairs, higher first.
type ranking struct {
	name  string
	nodes []string
	// raise lifts row, by target, to the scores from each of the sources.
	raise func(row []float64, sources []int) error
	// ifWhole says that it may only be scored if it lists every gold pair: its
	// lines were chosen by another column, so its own best pairs may be missing.
	ifWhole bool
}

// unnamed is the name of a ranking that has no header.
const unnamed = "ranking"

// folderRankings returns the consensus of an infer result, and each method
// whose matrix is there. It leaves edges.tsv alone, which is cut at --min-score.
func folderRankings(l *input.Loader, dir string) ([]ranking, error) {
	folder, err := network.Open(dir)
	if err != nil {
		return nil, err
	}
	matrices := append([]string{network.Consensus}, folder.Methods()...)
	if len(matrices) == 1 {
		l.Notef("%s: it holds the consensus alone; to score each method too, run infer with --matrices", dir)
	}
	var rankings []ranking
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
		rankings = append(rankings, ranking{name: matrix, nodes: folder.Features, raise: raise})
	}
	return rankings, folder.Log(l, matrices...)
}

// listRankings returns the ranking by an edge list's score, and then those by its other columns.
func listRankings(l *input.Loader, path, score string) ([]ranking, error) {
	list, err := input.ReadEdges(l, path)
	if err != nil {
		return nil, err
	}
	edgesFrom := make([][]int32, len(list.Nodes))
	for k, source := range list.Source {
		edgesFrom[source] = append(edgesFrom[source], int32(k))
	}
	by := func(column network.Score) ranking {
		return ranking{name: column.Name, nodes: list.Nodes, raise: func(row []float64, sources []int) error {
			for _, source := range sources {
				for _, k := range edgesFrom[source] {
					if score := column.Merit(column.Values[k]); score > row[list.Target[k]] { // false for a missing value
						row[list.Target[k]] = score
					}
				}
			}
			return nil
		}}
	}
	if len(list.Columns) == 0 && score == "" {
		l.Notef("%s: it has no scores, so its pairs all tie, ahead of the unlisted ones", path)
		return []ranking{by(network.Score{Name: unnamed, Values: make([]float64, len(list.Source))})}, nil
	}
	if score != "" && list.Column(score) == nil {
		return nil, mistake.Errorf("--score is %q, but the columns of numbers in %s are %q", score, list.Path, list.Columns)
	}
	columns, _ := network.Scores(list, score)
	rankings := []ranking{by(columns[0])}
	switch {
	case !list.Header:
		rankings[0].name = unnamed
		return rankings, nil
	case columns[0].Name == "score" && list.Column("q") != nil:
		rankings[0].name = network.Consensus // the edges.tsv of infer
	}
	for _, column := range columns[1:] {
		if score == "" && !column.LowFirst && column.Name != "sign" {
			other := by(column)
			other.ifWhole = true
			rankings = append(rankings, other)
		}
	}
	return rankings, nil
}
