package regulome

import (
	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// pathways is the gene sets that have a gene in the target tables.
type pathways struct {
	Names []string
	// Sizes counts each set's genes in the tables, and Genes lists those that the miRNAs target.
	Sizes []int
	Genes [][]string

	pool *literature.Pool
}

// pathways finds the targets of a section's miRNAs in each gene set. It returns nil without gene sets.
func (lib *library) pathways(l *input.Loader, s *section) (*pathways, error) {
	if lib.sets == nil {
		return nil, nil
	}
	table := lib.tables[targets]
	sets, err := knowledge.GeneSets(l, lib.sets, knowledge.Features{In: "--targets", Names: table.Partners})
	if err != nil {
		return nil, err
	}
	p := &pathways{Names: sets.Names, pool: table.TargetsPool(s.Table.MiRNAs, sets.Members)}
	for _, members := range sets.Members {
		p.Sizes, p.Genes = append(p.Sizes, len(members)), append(p.Genes, seq.Common(seq.Pick(table.Partners, members), s.Table.Partners))
	}
	return p, nil
}

// report adds the sets that hold a target, the most enriched first. e is nil where there were no other miRNAs to draw.
func (p *pathways) report(result *jobs.Result, e *literature.Enrichment) {
	table := literature.ExplainChance(report.NewTable("pathways.tsv", "Gene sets among the miRNAs' targets, beside what random miRNAs give.",
		"name", "count", "size", "expected", "p", "q", "genes")).Explain(
		"count", "The miRNAs' targets in the set.", "size", "The set's genes in the target tables.")
	page := &result.Page
	if e == nil {
		for _, set := range seq.Where(len(p.Names), func(set int) bool { return len(p.Genes[set]) > 0 }) {
			table.Add(p.Names[set], len(p.Genes[set]), p.Sizes[set], nil, nil, nil, p.Genes[set])
		}
		page.Findings = append(page.Findings, "The gene sets are not tested, as that needs some miRNAs of --targets to be among these, and others not.")
	} else {
		for _, set := range e.Order() {
			table.Add(p.Names[set], len(p.Genes[set]), p.Sizes[set], e.Expected(set), e.P[set], e.Q[set], p.Genes[set])
		}
		page.Findings = append(page.Findings, e.Finding(p.Names, "gene set", "target"))
		if table.Total > 0 {
			page.Figures = append(page.Figures, e.Bars(p.Names, "The most enriched gene sets", "Targets"))
		}
	}
	result.AddTable(table)
}
