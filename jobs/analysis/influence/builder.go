package influence

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// builder holds the networks while they are read.
type builder struct {
	names   []string // sorted, until SNP-related miRNAs are appended
	weights string   // as --weights spells it
	// parts are the networks as they were read: one, or one for each disease.
	parts    []part
	diseases []string
	// simulated is the parts, or their intersection.
	simulated []part
	snps      map[int32][]string
	emptied   string
}

// part is one network. Its edges are in order of source and target.
type part struct {
	label  string
	edges  []edge
	change []float64 // each node's mean log2 fold change, if known

	added      []int32 // SNP-related miRNAs
	addedEdges []edge
}

// weigh gives edges the weights that are not given ones: the constant, or for
// optimised ones a guess of their size, which only estimates the work.
func (b *builder) weigh(edges []edge) {
	if b.weights == given {
		return
	}
	weight, err := strconv.ParseFloat(b.weights, 64)
	if err != nil {
		weight = min(1, float64(len(b.names))/float64(max(len(edges), 1)))
	}
	for k := range edges {
		edges[k].weight = weight
	}
}

// readExpression sets the changes from --expression, which outranks a study table's own.
func (b *builder) readExpression(l *input.Loader, o Options) error {
	if len(o.Expression) == 0 && b.parts[0].change == nil {
		return mistake.Errorf("--weights optimised needs --expression: a file of each node and its log2 fold change")
	}
	if len(o.Expression) == 0 || len(b.names) == 0 {
		return nil
	}
	byName, err := readChanges(l, o.Expression)
	if err != nil {
		return err
	}
	from := "--expression " + strings.Join(o.Expression, ", ")
	listed := slices.Sorted(maps.Keys(byName))
	matches, err := l.Match("the network", b.names, from, listed)
	if err != nil {
		return err
	}
	change, lacking := make([]float64, len(b.names)), 0
	for node, places := range matches {
		var own []float64
		for _, place := range places {
			own = append(own, byName[listed[place]]...)
		}
		if own = slices.DeleteFunc(own, math.IsNaN); len(own) == 0 {
			lacking++
			continue
		}
		slices.Sort(own) // so that the file's order cannot reach the last digit
		change[node] = stat.Mean(own, nil)
	}
	if lacking > 0 {
		l.Notef("%s: it has no value for %s, whose edges get the weight 0", from, report.Count(lacking, "node"))
	}
	for i := range b.parts {
		b.parts[i].change = change
	}
	return nil
}

// readChanges returns every log2 fold change that the files give for each name.
func readChanges(l *input.Loader, paths []string) (map[string][]float64, error) {
	byName := map[string][]float64{}
	for _, path := range paths {
		table, err := input.ReadTable(l, path,
			input.Column{Role: "node", Headers: []string{"mirna", "id", "name", "gene", "symbol", "feature"}},
			input.Column{Role: "log2fc", Numeric: true, Headers: []string{"logfc", "log2 fold change", "log fold change", "log2 ratio", "lfc"}})
		if err != nil {
			return nil, err
		}
		values, err := table.Numbers("log2fc")
		if err != nil {
			return nil, err
		}
		for r, row := range table.Rows {
			byName[row[0]] = append(byName[row[0]], values[r])
		}
	}
	return byName, nil
}

// build lays out the study and, for optimised weights, its flow problems.
func (b *builder) build() (s study, flows []flowProblem) {
	nodes := len(b.names)
	s = study{Names: b.names, SNPs: b.snps}
	for _, p := range b.simulated {
		n := net{Label: p.label, Graph: graphOf(nodes, p.edges, p.addedEdges), Own: len(p.edges), Added: p.added}
		n.weighAdded()
		s.Networks = append(s.Networks, n)
	}
	if b.weights == optimised && b.emptied == "" {
		for _, p := range b.parts {
			flows = append(flows, flowProblem{graphOf(nodes, p.edges), p.change})
		}
	}
	return s, flows
}
