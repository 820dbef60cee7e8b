package influence

import (
	"maps"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// regulation says, for each node, which genes it targets and which transcription
// factors regulate it. Genes go by names.Fold.
type regulation struct {
	targets, factors []map[string]bool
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
				b.snps[m], genesOf[m] = append(b.snps[m], s.ID), append(genesOf[m], names.Fold(s.Gene))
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
	links, err := input.ReadTargets(l, o.Targets)
	if err != nil {
		return r, err
	}
	if r.targets, err = genesByNode(l, nodes, "--targets", links); err != nil {
		return r, err
	}
	if len(o.TFMiRNAs) == 0 {
		r.factors = make([]map[string]bool, len(nodes))
		return r, nil
	}
	if links, err = input.ReadTFMiRNAs(l, o.TFMiRNAs); err != nil {
		return r, err
	}
	reversed := &input.Links{Sources: links.Targets, Targets: links.Sources}
	for _, k := range links.Links {
		reversed.Links = append(reversed.Links, input.Link{Source: k.Target, Target: k.Source})
	}
	slices.SortFunc(reversed.Links, func(a, b input.Link) int { return int(a.Source - b.Source) })
	r.factors, err = genesByNode(l, nodes, "--tf-mirna", reversed)
	return r, err
}

// genesByNode returns the genes that links from miRNAs give each node.
func genesByNode(l *input.Loader, nodes []string, flag string, links *input.Links) ([]map[string]bool, error) {
	matches, err := l.Match("the network and --snps", nodes, flag, links.Sources)
	if err != nil {
		return nil, err
	}
	folded := make([]string, len(links.Targets))
	for i, gene := range links.Targets {
		folded[i] = names.Fold(gene)
	}
	genes := make([]map[string]bool, len(nodes))
	for node, mirnas := range matches {
		genes[node] = map[string]bool{}
		for _, mirna := range mirnas {
			for _, k := range links.From(mirna) {
				genes[node][folded[k.Target]] = true
			}
		}
	}
	return genes, nil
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
		for x := range members {
			for factor := range r.factors[x] {
				if r.targets[m][factor] {
					edges = append(edges, edge{source: m, target: x})
				}
			}
			if slices.ContainsFunc(genesOf[m], func(gene string) bool { return r.targets[x][gene] }) {
				edges = append(edges, edge{source: m, target: x}, edge{source: x, target: m})
			}
		}
	}
	p.addedEdges = slices.DeleteFunc(distinctEdges(edges), func(e edge) bool {
		_, present := slices.BinarySearchFunc(p.edges, e, compareEnds)
		return present || e.source == e.target
	})
}
