package influence

import (
	"maps"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// regulation says which genes each node targets, and which nodes each gene regulates.
type regulation struct {
	genes            []string          // folded and sorted
	targets, factors []knowledge.Edges // by node, and by gene
}

func (r regulation) isTarget(node int32, gene string) bool {
	place, found := slices.BinarySearch(r.genes, names.Fold(gene))
	return found && r.targets[node].Has(int32(place))
}

// addSNPs adds each SNP-related miRNA m to the networks: with m → x where a
// target of m is a transcription factor of the member x, and with m ↔ x where x
// also targets the gene that holds the SNP.
func (b *builder) addSNPs(l *input.Loader, o Options) error {
	snps, err := input.ReadSNPs(l, o.SNPs)
	if err != nil {
		return err
	}
	if snps, err = b.ofOurDiseases(l, snps); err != nil {
		return err
	}
	if len(o.TFMiRNAs) == 0 && !slices.ContainsFunc(snps, func(s input.SNP) bool { return s.Gene != "" }) {
		return mistake.Errorf("--snps names no genes, so its miRNAs can only be linked through transcription factors; add --tf-mirna")
	}
	nodesOf, err := b.placeMiRNAs(l, snps)
	if err != nil {
		return err
	}
	r, err := readRegulation(l, o, b.names)
	if err != nil {
		return err
	}
	b.snps = map[int32][]string{}
	for i := range b.simulated {
		p := &b.simulated[i]
		genesOf := map[int32][]string{}
		for _, s := range snps {
			if s.Disease != "" && p.label != "" && names.Fold(s.Disease) != names.Fold(p.label) || len(p.edges) == 0 {
				continue
			}
			for _, m := range nodesOf[s.MiRNA] {
				b.snps[m], genesOf[m] = append(b.snps[m], s.ID), append(genesOf[m], s.Gene)
			}
		}
		p.link(genesOf, r)
	}
	for m, ids := range b.snps {
		b.snps[m] = seq.Distinct(ids)
	}
	return nil
}

// ofOurDiseases drops the SNPs that are listed for other diseases than the chosen ones.
func (b *builder) ofOurDiseases(l *input.Loader, snps []input.SNP) ([]input.SNP, error) {
	var others []string
	ours := slices.DeleteFunc(slices.Clone(snps), func(s input.SNP) bool {
		isOther := s.Disease != "" && len(b.diseases) > 0 &&
			!slices.ContainsFunc(b.diseases, func(disease string) bool { return names.Fold(disease) == names.Fold(s.Disease) })
		if isOther {
			others = append(others, s.Disease)
		}
		return isOther
	})
	if dropped := len(others); dropped > 0 {
		if others = seq.Distinct(others); len(ours) == 0 {
			return nil, mistake.Errorf("--snps has no row for %q; the nearest of its diseases are %q", b.diseases, input.Nearest(b.diseases[0], others))
		}
		l.Note("--snps: dropped "+report.Count(dropped, "row")+" of other diseases", others)
	}
	return ours, nil
}

// placeMiRNAs returns the nodes that each SNP's miRNA stands for, and makes a new node of one that is no member.
func (b *builder) placeMiRNAs(l *input.Loader, snps []input.SNP) (map[string][]int32, error) {
	nodesOf := map[string][]int32{}
	for _, s := range snps {
		nodesOf[s.MiRNA] = nil
	}
	if names.Share(b.names, func(name string) bool { disease, _ := input.SplitNode(name); return disease != "" }) == 1 {
		return nil, mistake.Errorf("--snps needs a network of miRNAs, but these nodes are disease:miRNA pairs; choose diseases with --disease")
	}
	mirnas := slices.Sorted(maps.Keys(nodesOf))
	matches, err := l.Find(mirnas, b.names)
	if err != nil {
		return nil, err
	}
	for i, mirna := range mirnas {
		if len(matches[i]) == 0 {
			matches[i], b.names = []int{len(b.names)}, append(b.names, mirna)
		}
		for _, node := range matches[i] {
			nodesOf[mirna] = append(nodesOf[mirna], int32(node))
		}
	}
	return nodesOf, nil
}

func readRegulation(l *input.Loader, o Options, nodes []string) (r regulation, err error) {
	targets, err := knowledge.Targets.Read(l, o.Targets)
	if err != nil {
		return r, err
	}
	_, r.genes = targets.Names()
	for i, gene := range r.genes {
		r.genes[i] = names.Fold(gene)
	}
	r.genes = seq.Distinct(r.genes)
	mirnas, genes := knowledge.Features{In: "the network and --snps", Names: nodes}, knowledge.Features{In: "--targets", Names: r.genes}
	if r.targets, err = targets.Match(l, mirnas, genes); err != nil {
		return r, err
	}
	r.factors, err = knowledge.TFMiRNAs.Edges(l, o.TFMiRNAs, genes, mirnas)
	return r, err
}

// link adds the SNP-related miRNAs, given with the genes that hold their SNPs, and their new edges.
func (p *part) link(genesOf map[int32][]string, r regulation) {
	members := map[int32]bool{}
	for _, e := range p.edges {
		members[e.source], members[e.target] = true, true
	}
	p.added = slices.Sorted(maps.Keys(genesOf))
	var edges []edge
	for _, m := range p.added {
		for _, factor := range r.targets[m].To {
			for _, x := range r.factors[factor].To {
				if members[x] {
					edges = append(edges, edge{source: m, target: x})
				}
			}
		}
		for x := range members {
			if slices.ContainsFunc(genesOf[m], func(gene string) bool { return r.isTarget(x, gene) }) {
				edges = append(edges, edge{source: m, target: x}, edge{source: x, target: m})
			}
		}
	}
	p.addedEdges = slices.DeleteFunc(distinctEdges(edges), func(e edge) bool {
		_, present := slices.BinarySearchFunc(p.edges, e, compareEnds)
		return present || e.source == e.target
	})
}
