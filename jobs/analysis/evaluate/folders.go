package evaluate

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// The tables of targets and of enrich that hold a ranking.
const (
	pairsFile      = "pairs.tsv"
	enrichmentFile = "enrichment.tsv"
	signaturesFile = "signatures.tsv"
)

// readRankings tells an edge list from the folders of infer, targets and enrich.
func readRankings(l *input.Loader, o Options) (*rankings, error) {
	dir, file := o.Ranking, ""
	if !network.IsFolder(dir) {
		dir, file = filepath.Split(o.Ranking)
	}
	has := func(name string) bool { _, err := os.Stat(filepath.Join(dir, name)); return err == nil }
	switch {
	case file == pairsFile && has("regulators.tsv") && o.Score == "":
		return pairRankings(l, dir)
	case file != "":
		return listRankings(l, o.Ranking, o.Score)
	case o.Score != "":
		return nil, mistake.Errorf("--score names a column of an edge list, but %s is a folder, whose methods are all scored", o.Ranking)
	case has(pairsFile):
		return pairRankings(l, dir)
	case has(enrichmentFile):
		return enrichmentRankings(l, dir)
	case !has(network.FeaturesFile):
		return nil, mistake.Errorf("%s is not a result of mirgrid infer, targets or enrich: it has no %s, %s or %s", dir, network.FeaturesFile, pairsFile, enrichmentFile)
	}
	return networkRankings(l, dir)
}

// readResult reads a result's table as edges between its first two columns, with the others as numbers.
func readResult(l *input.Loader, path, source, target string, numbers ...string) (edgeTable, error) {
	columns := []input.Column{{Role: source}, {Role: target}}
	for _, name := range numbers {
		columns = append(columns, input.Column{Role: name, Optional: true})
	}
	table, err := network.ReadTable(l, path, columns...)
	if err != nil {
		return edgeTable{}, err
	}
	var sources, targets []string
	for _, row := range table.Rows {
		sources, targets = append(sources, row[0]), append(targets, row[1])
	}
	list := &input.EdgeList{Path: path, Columns: numbers, Nodes: seq.Distinct(slices.Concat(sources, targets))}
	list.Source, list.Target = seq.Convert[int32](seq.Locate(list.Nodes, sources)), seq.Convert[int32](seq.Locate(list.Nodes, targets))
	for _, name := range numbers {
		values, err := table.Numbers(name)
		if err != nil {
			return edgeTable{}, err
		}
		list.Values = append(list.Values, values)
	}
	return newEdgeTable(list), nil
}

// pairRankings returns the ranking of a targets folder, and those by its two
// parts. Only its own pairs could be ranked, since they come from the tables of targets.
func pairRankings(l *input.Loader, dir string) (*rankings, error) {
	t, err := readResult(l, filepath.Join(dir, pairsFile), "mirna", "gene", "score", "rho", "site_score")
	if err != nil {
		return nil, err
	}
	r := t.rankings()
	r.couldRank = func(source int) ([]int, error) {
		return seq.Convert[int](seq.Distinct(seq.Pick(t.Target, t.edgesFrom[source]))), nil
	}
	for c, name := range t.Columns {
		r.methods = append(r.methods, t.by(network.Score{Name: name, Values: t.Values[c], LowFirst: name == "rho"}))
	}
	return r, nil
}

// enrichmentRankings ranks the pairs of a miRNA and a signature by the size of
// their coefficient. Beside that is a ranking that never looks at the signature:
// miRNAs with many targets are found for every list, and are also the most studied.
func enrichmentRankings(l *input.Loader, dir string) (*rankings, error) {
	t, err := readResult(l, filepath.Join(dir, enrichmentFile), "mirna", "signature", "standardised", "z")
	if err != nil {
		return nil, err
	}
	signatures, err := network.ReadTable(l, filepath.Join(dir, signaturesFile), input.Column{Role: "signature"}, input.Column{Role: "description", Optional: true})
	if err != nil {
		return nil, err
	}
	// A signature with no coefficient at all could have had some.
	r, targets := t.rankings(), []int{}
	r.path, r.phrases = dir, map[string][]int{}
	for _, row := range signatures.Rows {
		node, found := slices.BinarySearch(t.Nodes, row[0])
		if !found {
			node, r.nodes = len(r.nodes), append(slices.Clip(r.nodes), row[0])
		}
		for _, key := range seq.Distinct([]string{phraseKey(row[0]), phraseKey(row[1])}) {
			r.phrases[key] = append(r.phrases[key], node)
		}
		targets = append(targets, node)
	}
	r.couldRank = func(int) ([]int, error) { return targets, nil }

	// Only a whole table of changes has a z. Its targets may move either way, whereas a list's can only be in excess.
	strengths, z := t.Values[0], t.Values[1]
	for k, strength := range strengths {
		if !math.IsNaN(z[k]) {
			strengths[k] = math.Abs(strength)
		} else if strength <= 0 {
			strengths[k] = math.NaN()
		}
	}
	r.methods = []ranking{t.by(network.Score{Name: "coefficient", Values: strengths}), {name: "frequency", raise: func(row []float64, sources []int) error {
		for _, source := range sources {
			frequency := float64(seq.CountFunc(t.edgesFrom[source], func(k int) bool { return strengths[k] > 0 }))
			for _, target := range targets {
				row[target] = max(row[target], frequency)
			}
		}
		return nil
	}}}
	return r, nil
}

// phraseKey makes one name of "Carcinoma, Renal Cell" and RENAL_CELL_CARCINOMA.
func phraseKey(phrase string) string {
	words := strings.FieldsFunc(strings.ToLower(phrase), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// match returns the nodes that each name of a gold standard stands for.
func (r *rankings) match(l *input.Loader, from string, list []string) ([][]int, error) {
	if r.phrases == nil {
		return l.Match(from, list, r.path, r.nodes)
	}
	matches, err := l.Find(list, r.nodes)
	if err != nil {
		return nil, err
	}
	var unmatched []string
	for i, name := range list {
		if matches[i] = seq.Distinct(append(matches[i], r.phrases[phraseKey(name)]...)); len(matches[i]) == 0 {
			unmatched = append(unmatched, name)
		}
	}
	if len(unmatched) == len(list) {
		return nil, mistake.Errorf("%s: none of its names (%s) is the name or the description of a signature in %s", from, record.Examples(list), r.path)
	}
	l.Note(from+": "+report.Comma(len(list)-len(unmatched))+" of "+report.Count(len(list), "name")+" matched "+r.path+", a signature by the words of its name or description", unmatched)
	return matches, nil
}
