package influence

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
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

// keepNodes cuts the networks down to the edges between listed nodes.
func (b *builder) keepNodes(l *input.Loader, paths []string) error {
	listed, err := knowledge.Listed(l, "--nodes", paths, knowledge.Features{In: "the network", Names: b.names})
	if err != nil {
		return err
	}
	kept := make([]bool, len(b.names))
	for _, node := range listed {
		kept[node] = true
	}
	cut := func(parts []part) (left int) {
		for i := range parts {
			parts[i].edges = slices.DeleteFunc(slices.Clone(parts[i].edges), func(e edge) bool { return !kept[e.source] || !kept[e.target] })
			left += len(parts[i].edges)
		}
		return left
	}
	cut(b.parts)
	left := cut(b.simulated)
	l.Notef("--nodes: kept %s among %s", report.Count(left, "edge"), report.Count(len(listed), "listed node"))
	if left == 0 {
		b.emptied = fmt.Sprintf("No edge joins two of the %s of --nodes.", report.Count(len(listed), "node"))
	}
	return nil
}

// readExpression sets the changes from --expression, which outranks a study table's own.
func (b *builder) readExpression(l *input.Loader, o Options) error {
	if len(o.Expression) == 0 && b.parts[0].change == nil {
		return mistake.Errorf("--weights optimised needs --expression: a file of each node and its log2 fold change")
	}
	if len(o.Expression) == 0 || len(b.names) == 0 {
		return nil
	}
	changes, err := input.ReadChanges(l, input.MoleculesOf(b.names), o.Expression...)
	if err != nil {
		return err
	}
	from := "--expression " + strings.Join(o.Expression, ", ")
	matches, err := l.Match("the network", b.names, from, changes.Names)
	if err != nil {
		return err
	}
	change, lacking := make([]float64, len(b.names)), 0
	for node, places := range matches {
		if len(places) == 0 {
			lacking++
		} else {
			change[node] = seq.Mean(seq.Pick(changes.LogFC, places))
		}
	}
	if lacking > 0 {
		l.Notef("%s: it has no value for %s, whose edges get the weight 0", from, report.Count(lacking, "node"))
	}
	for i := range b.parts {
		b.parts[i].change = change
	}
	return nil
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
