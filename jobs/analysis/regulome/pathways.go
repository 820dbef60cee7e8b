package regulome

import (
	"fmt"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// pathways is the gene sets that share a gene with the miRNAs' targets, by rising p.
type pathways struct {
	Background int
	Sets       []pathway
}

type pathway struct {
	Name  string
	Size  int
	Genes []string
	P, Q  float64
}

// pathways tests the targets against all genes of the target tables. It
// returns nil without gene sets.
func (lib *library) pathways(l *input.Loader, genes []string) (*pathways, error) {
	if lib.sets == nil {
		return nil, nil
	}
	background := lib.tables[targets].Partners
	sets, err := knowledge.GeneSets(l, lib.sets, knowledge.Features{In: "--targets", Names: background})
	if err != nil {
		return nil, err
	}
	list := make([]int, len(genes))
	for i, gene := range genes {
		list[i], _ = slices.BinarySearch(background, gene)
	}
	found := &pathways{Background: len(background)}
	for _, overlap := range stat.NewSetIndex(len(background), sets.Members).Test(list) {
		found.Sets = append(found.Sets, pathway{sets.Names[overlap.Set], overlap.Size, seq.Pick(background, overlap.Genes), overlap.P, overlap.Q})
	}
	return found, nil
}

func (p *pathways) report() (table *report.Table, finding string) {
	table = report.NewTable("pathways.tsv", "Gene sets among the miRNAs' targets. Count is the targets in the set, and size its genes in the target tables.",
		"name", "count", "size", "p", "q", "genes")
	var enriched literature.Ranking
	significant := 0
	for _, set := range p.Sets {
		table.Add(set.Name, len(set.Genes), set.Size, set.P, set.Q, set.Genes)
		if set.Q <= 0.05 {
			significant++
			enriched.Add(set.Name, len(set.Genes))
		}
	}
	if significant == 0 {
		return table, "No gene set is over-represented among the targets at q ≤ 0.05."
	}
	return table, fmt.Sprintf("The targets are enriched for %s (q ≤ 0.05), led by %s.", report.Count(significant, "gene set"), enriched.Leaders())
}
