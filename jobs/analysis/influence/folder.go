package influence

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// readFolder reads a result of infer: all of it, or the chosen diseases.
func readFolder(l *input.Loader, o Options) (*builder, error) {
	minScore := DefaultMinScore
	if o.MinScore != nil {
		minScore = *o.MinScore
	}
	if err := network.CheckMinScore(minScore); err != nil {
		return nil, err
	}
	folder, err := network.Open(o.Network)
	if err != nil {
		return nil, err
	}
	if o.Weights == "" {
		l.Notef("%s: consensus scores are not probabilities, so every edge has the weight %s (--weights)", o.Network, defaultWeight)
	}
	b := &builder{weights: cmp.Or(o.Weights, defaultWeight)}
	if len(o.Diseases) == 0 {
		return b, b.readWhole(l, folder, minScore)
	}
	known, err := folder.DiseaseNames()
	if err != nil {
		return nil, err
	}
	if b.diseases, err = network.Resolve(l, "--disease", o.Diseases, known); err != nil {
		return nil, err
	}
	class, err := folder.Diseases(l, b.diseases)
	if err != nil {
		return nil, err
	}
	b.addDiseases(class, minScore)
	if o.Combine == intersection && len(class) > 1 {
		b.intersect(class, minScore)
	} else if !slices.ContainsFunc(b.parts, func(p part) bool { return len(p.edges) > 0 }) {
		b.emptied = network.WhyEmpty(class, minScore)
	}
	for _, p := range b.parts {
		if len(p.edges) == 0 && b.emptied == "" {
			l.Notef("%s has no edge at --min-score %v, and adds nothing to the union", p.label, minScore)
		}
	}
	return b, nil
}

func (b *builder) readWhole(l *input.Loader, folder *network.Folder, minScore float64) error {
	b.names = folder.Features
	var whole part
	err := folder.Rows(network.Consensus, seq.Places(len(b.names)), func(source int, row []float32) {
		for target, score := range row {
			if network.Passes(score, minScore) && len(whole.edges) <= maxEdges {
				whole.edges = append(whole.edges, edge{int32(source), int32(target), float64(score)})
			}
		}
	})
	if err == nil && b.weights == optimised && folder.HasRecords() {
		whole.change, _, err = folder.Records(l)
	}
	switch {
	case err != nil:
		return err
	case len(whole.edges) > maxEdges:
		return errTooLarge
	case len(whole.edges) == 0:
		b.emptied = fmt.Sprintf("No pair of the %s reaches --min-score %v.", report.Count(len(b.names), "feature"), minScore)
	}
	b.weigh(whole.edges)
	b.parts, b.simulated = []part{whole}, []part{whole}
	return folder.Log(l, network.Consensus)
}

func (b *builder) addDiseases(class []network.Disease, minScore float64) {
	for _, d := range class {
		b.names = append(b.names, d.MiRNAs...)
	}
	b.names = seq.Distinct(b.names)
	for _, d := range class {
		p := part{label: d.Name, edges: b.numbered(d.Edges(minScore)), change: make([]float64, len(b.names))}
		for i, mirna := range d.MiRNAs {
			p.change[number(b.names, mirna)] = d.Change[i]
		}
		b.weigh(p.edges)
		b.parts = append(b.parts, p)
	}
	b.simulated = slices.Clone(b.parts)
}

// intersect keeps the edges that all diseases share, each with the product of its weights.
func (b *builder) intersect(class []network.Disease, minScore float64) {
	edges := b.numbered(network.Shared(class, minScore))
	for k, e := range edges {
		edges[k].weight = 1
		for _, p := range b.parts {
			at, _ := slices.BinarySearchFunc(p.edges, e, compareEnds)
			edges[k].weight *= p.edges[at].weight
		}
	}
	b.simulated = []part{{edges: edges}}
	if len(edges) == 0 {
		b.emptied = network.WhyEmpty(class, minScore)
	}
}

func (b *builder) numbered(named []network.Edge) []edge {
	edges := make([]edge, len(named))
	for k, e := range named {
		edges[k] = edge{number(b.names, e.Source), number(b.names, e.Target), float64(e.Score)}
	}
	return edges
}
