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
	folder, err := network.Open(o.Network)
	if err != nil {
		return nil, err
	}
	if o.Weights == "" {
		l.Notef("%s: consensus scores are not probabilities, so every edge has the weight %s (--weights)", o.Network, defaultWeight)
	}
	b := &builder{weights: cmp.Or(o.Weights, defaultWeight)}
	if len(o.Diseases) == 0 {
		return b, b.readWhole(l, folder, o.MinScore)
	}
	minScore := *cmp.Or(o.MinScore, &folder.MinScore)
	if err := network.CheckMinScore(minScore); err != nil {
		return nil, err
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

// readWhole takes the edges that infer listed, or with a minScore, its significant ones from that score.
func (b *builder) readWhole(l *input.Loader, folder *network.Folder, minScore *float64) error {
	b.names = folder.Features
	links, err := folder.Edges(l, minScore)
	whole := part{edges: make([]edge, min(len(links), maxEdges))}
	if err == nil && b.weights == optimised && folder.HasRecords() {
		whole.change, _, err = folder.Records(l)
	}
	switch {
	case err != nil:
		return err
	case len(links) > maxEdges:
		return errTooLarge
	case len(links) == 0 && folder.Test != nil:
		b.emptied = fmt.Sprintf("No pair of the %s is significant at q ≤ %v with a score of %v or more.",
			report.Count(len(b.names), "feature"), folder.Test.MaxQ, *cmp.Or(minScore, &folder.MinScore))
	case len(links) == 0:
		b.emptied = fmt.Sprintf("No pair of the %s reaches --min-score %v.", report.Count(len(b.names), "feature"), *cmp.Or(minScore, &folder.MinScore))
	}
	for k, link := range links {
		whole.edges[k] = edge{link.Source, link.Target, float64(link.Score)}
	}
	b.weigh(whole.edges)
	b.parts, b.simulated = []part{whole}, []part{whole}
	return nil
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
