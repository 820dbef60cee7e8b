package modules

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// significant is the q up to which a test counts as a finding, and the p up to
// which a gene set is listed.
const significant = 0.05

// outcome is every module, with the tests of it.
type outcome struct {
	search
	mirnas, genes []string
	modules       []module
	// best lists the miRNAs by falling gain in accuracy over the majority class.
	best []int

	cohesion  []cohesion // nil without a protein network
	cohesionQ []float64
	setNames  []string
	overlaps  [][]stat.Overlap // nil without gene sets
}

func (j *job) report(ctx context.Context, r *jobs.Reader, modules jobs.Output[[]module]) (result jobs.Result, err error) {
	mirnas, genes, err := j.Search.read(ctx, r)
	if err != nil {
		return result, err
	}
	shards, err := modules.ReadAll(ctx, r)
	if err != nil {
		return result, err
	}
	ppi, err := j.PPI.Read(ctx, r)
	if err != nil {
		return result, err
	}
	sets, err := j.Sets.Read(ctx, r)
	if err != nil {
		return result, err
	}
	o := outcome{search: j.Search, mirnas: mirnas.Names, genes: genes.Names, modules: slices.Concat(shards...)}
	o.rank()
	if j.PPI != "" {
		o.testCohesion(ppi)
	}
	if j.Sets != "" {
		o.testSets(sets)
	}

	network := o.network()
	result.Page = o.page()
	result.Page.Networks = []report.Network{network.Strongest()}
	result.AddFile(network.Name, network.GraphML())
	result.AddTable(o.mirnaTable())
	result.AddTable(o.geneTable())
	if o.overlaps != nil {
		result.AddTable(o.setTable())
	}
	return result, nil
}

func (o *outcome) rank() {
	loss := make([]float64, len(o.modules))
	for i, m := range o.modules {
		loss[i] = -m.gain()
	}
	o.best = stat.Order(loss)
}

func (o *outcome) testCohesion(ppi interactome) {
	p := make([]float64, len(o.modules))
	for i, m := range o.modules {
		o.cohesion = append(o.cohesion, ppi.test(m.genes()))
		p[i] = o.cohesion[i].P
	}
	o.cohesionQ = stat.BenjaminiHochberg(p)
}

func (o *outcome) testSets(sets knowledge.Sets) {
	index := stat.NewSetIndex(len(o.genes), sets.Members)
	o.setNames = sets.Names
	for _, m := range o.modules {
		o.overlaps = append(o.overlaps, slices.DeleteFunc(index.Test(m.genes()), func(s stat.Overlap) bool { return s.P > significant }))
	}
}

func (o *outcome) geneTable() *report.Table {
	table := report.NewTable("modules.tsv",
		"Each miRNA's genes in the order of selection. Accuracy is that of the genes up to this rank; those kept form the module.",
		"mirna", "rank", "gene", "relevance", "score", "kept", "accuracy", "correlation")
	for i, m := range o.modules {
		size := m.size()
		for rank, p := range m.Picks {
			table.Add(o.mirnas[i], rank+1, o.genes[p.Gene], p.Relevance, p.Score, rank < size, m.Accuracy[rank], m.Correlations[rank])
		}
	}
	return table
}

func (o *outcome) mirnaTable() *report.Table {
	columns := []string{"mirna", "size", "accuracy", "majority", "gain"}
	if o.cohesion != nil {
		columns = append(columns, "edges", "expected", "p", "q")
	}
	table := report.NewTable("mirnas.tsv", "One module a row, by its gain in accuracy over always naming the commonest level.",
		append(columns, "genes")...)
	for _, i := range o.best {
		m := o.modules[i]
		row := []any{o.mirnas[i], m.size(), m.accuracy(), m.Majority, m.gain()}
		if o.cohesion != nil {
			c := o.cohesion[i]
			row = append(row, c.Edges, c.Expected, c.P, o.cohesionQ[i])
		}
		table.Add(append(row, seq.Pick(o.genes, m.genes()))...)
	}
	return table
}

func (o *outcome) setTable() *report.Table {
	type hit struct {
		mirna string
		stat.Overlap
	}
	var hits []hit
	for i, overlaps := range o.overlaps {
		for _, overlap := range overlaps {
			hits = append(hits, hit{o.mirnas[i], overlap})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.P, b.P) })
	table := report.NewTable("gene-sets.tsv", "Gene sets that are over-represented in a module at p ≤ 0.05; q is within the module.",
		"mirna", "set", "size", "overlap", "p", "q", "genes")
	for _, h := range hits {
		table.Add(h.mirna, o.setNames[h.Set], h.Size, len(h.Genes), h.P, h.Q, seq.Pick(o.genes, h.Genes))
	}
	return table
}
