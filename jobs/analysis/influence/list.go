package influence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// readList reads an edge list.
func readList(l *input.Loader, o Options) (*builder, error) {
	if len(o.Diseases) > 0 {
		return nil, mistake.Errorf("--disease needs the folder that infer wrote for a study table, but %s is not a folder", o.Network)
	}
	list, err := input.ReadEdges(l, o.Network)
	if err != nil {
		return nil, err
	}
	noteSpellings(l, list)
	b := &builder{names: list.Nodes}
	var weights []float64
	if b.weights, weights, err = chooseWeights(l, list, o.Weights); err != nil {
		return nil, err
	}
	passes, err := cutOff(l, list, o.MinScore)
	if err != nil {
		return nil, err
	}
	edges := make([]edge, 0, len(list.Source))
	weak, loops := 0, 0
	for k, source := range list.Source {
		e := edge{source: source, target: list.Target[k]}
		switch {
		case !passes(k):
			weak++
			continue
		case e.source == e.target:
			loops++
			continue
		case weights != nil:
			if e.weight = weights[k]; !isProbability(e.weight) {
				return nil, mistake.Errorf("%s: line %d has the weight %s, but a weight is a probability from 0 to 1; correct it, or use a constant such as --weights 0.01",
					o.Network, list.Lines[k], report.AppendFloat(nil, e.weight))
			}
		}
		edges = append(edges, e)
	}
	kept := len(edges)
	edges = distinctEdges(edges)
	noteDropped(l, o.Network, weak, "worse than --min-score")
	noteDropped(l, o.Network, loops, "from a node to itself")
	noteDropped(l, o.Network, kept-len(edges), "listed more than once, keeping any highest weight")
	if len(list.Source) == 0 {
		b.emptied = "The file lists no edge."
	} else if len(edges) == 0 {
		b.emptied = fmt.Sprintf("Of %s, --min-score removed %d, and %d led from a node to itself.", report.Count(len(list.Source), "edge"), weak, loops)
	}
	b.weigh(edges)
	b.parts = []part{{edges: edges}}
	b.simulated = slices.Clone(b.parts)
	return b, nil
}

// chooseWeights settles --weights, and returns the given ones too. Scores are
// not probabilities, so only a column that says it holds weights is taken unasked.
func chooseWeights(l *input.Loader, list *input.EdgeList, flag string) (rule string, weights []float64, err error) {
	switch {
	case flag == given, flag == "" && list.Column("weight", "probability") != nil:
		score, err := network.FindScore(list, "--weights given", "weight", "probability")
		if score.LowFirst {
			err = mistake.Errorf("--weights given needs probabilities of activation, but column %s of %s is best where it is lowest; use a constant such as --weights 0.01", score.Name, list.Path)
		}
		return given, score.Values, err
	case flag != "":
		return flag, nil, nil
	case !list.Header && len(list.Columns) > 0:
		return "", nil, mistake.Errorf("%s has numbers in column %s but no header to say what they are; add --weights given if they are probabilities of activation, "+
			"or a constant such as --weights 0.01 if they are scores", list.Path, list.Columns[0])
	}
	l.Notef("%s: no column is named weight or probability, so every edge has the weight %s (--weights)", list.Path, defaultWeight)
	return defaultWeight, nil, nil
}

// cutOff returns a test of whether an edge is at least as good as --min-score, if that is given.
func cutOff(l *input.Loader, list *input.EdgeList, minScore *float64) (passes func(edge int) bool, err error) {
	if minScore == nil {
		return func(int) bool { return true }, nil
	}
	score, err := network.FindScore(list, "--min-score")
	if score.LowFirst {
		l.Notef("%s: lower is better in column %s, so --min-score keeps the edges with at most %v", list.Path, score.Name, *minScore)
	}
	return func(edge int) bool { return score.Merit(score.Values[edge]) >= score.Merit(*minScore) }, err
}

// distinctEdges sorts edges by source and target, and keeps the heaviest of each pair.
func distinctEdges(edges []edge) []edge {
	slices.SortFunc(edges, func(a, b edge) int {
		if order := compareEnds(a, b); order != 0 {
			return order
		}
		return cmp.Compare(b.weight, a.weight)
	})
	return slices.CompactFunc(edges, func(a, b edge) bool { return compareEnds(a, b) == 0 })
}

// noteSpellings names the nodes that differ in case alone. They stay apart, as
// hsa-mir-21 and hsa-miR-21 are two molecules.
func noteSpellings(l *input.Loader, list *input.EdgeList) {
	first := map[string]string{}
	var twins []string
	for _, node := range list.Nodes {
		if other, seen := first[strings.ToLower(node)]; seen {
			twins = append(twins, other+" and "+node)
		} else {
			first[strings.ToLower(node)] = node
		}
	}
	if twins != nil {
		l.Note(list.Path+": names that differ in case alone are separate nodes, so spell them alike if they are one: "+record.Examples(twins), twins)
	}
}

func noteDropped(l *input.Loader, path string, count int, reason string) {
	if count > 0 {
		l.Notef("%s: dropped %s %s", path, report.Count(count, "edge"), reason)
	}
}
