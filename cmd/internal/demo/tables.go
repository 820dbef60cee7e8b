package demo

import (
	"fmt"
	"math"
	"strings"
)

// writeGeneTables lists the planted links as databases would, with false targets among them.
func (s *Study) writeGeneTables() {
	s.row("truth.tsv", "source", "target")
	s.row("targets.tsv", "miRNA", "gene")
	s.row("tf-gene.tsv", "TF", "target", "mode", "PMID")
	s.row("tf-mirna.tsv", "TF", "miRNA", "mode", "PMID")
	for i, l := range s.links {
		s.row("truth.tsv", l.source, l.target)
		mode := map[bool]string{true: "Activation", false: "Repression"}[l.effect > 0]
		switch {
		case strings.HasPrefix(l.source, "hsa-"):
			s.row("targets.tsv", l.source, l.target)
		case strings.HasPrefix(l.target, "hsa-"):
			s.row("tf-mirna.tsv", l.source, l.target, mode, pmid(i))
		default:
			s.row("tf-gene.tsv", l.source, l.target, mode, pmid(i))
		}
	}
	s.row("ppi.tsv", "gene1", "gene2")
	for i := range s.size.Genes {
		for range s.size.MiRNAs / 20 {
			s.row("targets.tsv", miRNA(s.random.IntN(s.size.MiRNAs)), gene(i))
		}
		s.row("ppi.tsv", gene(i), gene((i+s.size.MiRNAs)%s.size.Genes))
		s.row("ppi.tsv", gene(i), gene(s.random.IntN(s.size.Genes)))
	}
	// Each pathway is the targets of two miRNAs, and the first is also the list of genes.
	for pathway := range s.size.MiRNAs / 2 {
		cells := []any{fmt.Sprint("pathway_", 1+pathway), "simulated"}
		for i := range s.size.Genes {
			if i%s.size.MiRNAs/2 != pathway {
				continue
			}
			if cells = append(cells, gene(i)); pathway == 0 {
				s.row("genes.txt", gene(i))
			}
		}
		s.row("pathways.gmt", cells...)
	}
	for _, l := range s.links { // the miRNAs of the two TFs that tumours shift
		if (l.source == factor(0) || l.source == factor(1)) && strings.HasPrefix(l.target, "hsa-") {
			s.row("mirnas.txt", l.target)
		}
	}
}

// writeLiterature ties miRNAs to diseases and chemicals, the first ones most often.
func (s *Study) writeLiterature() {
	popular := func(n int) int { return int(float64(n) * math.Pow(s.random.Float64(), 2)) }
	s.row("diseases.tsv", "miRNA", "disease", "PMID")
	s.row("chemicals.tsv", "miRNA", "chemical", "PMID")
	for paper := range s.size.MiRNAs * (4 + s.size.Diseases/20) {
		s.row("diseases.tsv", miRNA(popular(s.size.MiRNAs)), disease(popular(s.size.Diseases)), pmid(paper))
		if paper%3 == 0 {
			s.row("chemicals.tsv", miRNA(popular(s.size.MiRNAs)), fmt.Sprint("chemical ", 1+popular(s.size.Diseases)), pmid(paper))
		}
	}
}

// writeStudyTable has the first four miRNAs change together in the first three diseases.
func (s *Study) writeStudyTable() {
	const studies, signature, class = 8, 4, 3
	s.row("studies.tsv", "study", "pmid", "disease", "miRNA", "log2FC")
	for study := range studies * s.size.Diseases {
		d, shared := study/studies, 2*s.random.NormFloat64()
		report := func(m int, change float64) {
			s.row("studies.tsv", 1+study, pmid(study), disease(d), miRNA(m), fmt.Sprintf("%.2f", change))
		}
		for m := range signature {
			if d < class {
				report(m, shared*(1+s.random.NormFloat64()/10))
			}
		}
		for _, m := range s.random.Perm(s.size.MiRNAs - signature)[:3] {
			report(signature+m, 2*s.random.NormFloat64())
		}
	}
}
