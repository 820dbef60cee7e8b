package modules

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// outcome is the chosen method's modules, and all that the report says beside them.
type outcome struct {
	*job
	tested
	// compared has every method that ran, the chosen one first.
	compared                []tested
	mirnas, genes, setNames []string
}

func (j *job) report(ctx context.Context, r *jobs.Reader, all []stages) (result jobs.Result, err error) {
	mirnas, genes, err := j.Search.read(ctx, r)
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
	o, index := outcome{job: j, mirnas: mirnas.Names, genes: genes.Names, setNames: sets.Names}, stat.NewSetIndex(len(genes.Names), sets.Members)
	for _, s := range all {
		t, err := s.read(ctx, r)
		if err != nil {
			return result, err
		}
		if t.testSets(index, sets, len(o.genes)); j.PPI != "" {
			t.testCohesion(ppi)
		}
		o.compared = append(o.compared, t)
	}
	o.tested = o.compared[0]

	result.Page = o.page()
	result.AddNetwork(o.network())
	if j.PPI != "" {
		if proteins := o.proteinNetwork(ppi); proteins.Edges != nil {
			result.AddNetwork(proteins)
		}
	}
	result.AddTable(o.mirnaTable())
	result.AddTable(o.geneTable())
	if j.Sets != "" {
		result.AddTable(o.setTable())
	}
	if j.Compare {
		result.AddTable(o.methodTable())
	}
	return result, nil
}

func (o *outcome) geneTable() *report.Table {
	table := report.NewTable("modules.tsv", "Each miRNA's genes in the order of selection.",
		"mirna", "rank", "gene", "relevance", "score", "kept", "accuracy", "correlation", "supported").Explain(
		"relevance", "The mutual information of the gene and the miRNA, in bits.", "score", "What the method maximised when it chose the gene.",
		"kept", "Whether the gene is in the module.", "accuracy", "The leave-one-out accuracy of the genes up to this rank, in the samples that chose them.",
		"correlation", "Pearson's r with the miRNA.", "supported", "Whether the gene is in a module that holds in held-out samples.")
	for i, m := range o.modules {
		size := m.size()
		for rank, p := range m.Picks {
			table.Add(o.mirnas[i], rank+1, o.genes[p.Gene], p.Relevance, p.Score, rank < size, m.Accuracy[rank], m.Correlations[rank], rank < size && o.supported(i))
		}
	}
	return table
}

var moduleMeanings = []string{
	"accuracy", "The share of samples whose level the module tells, in the samples that chose its genes. It is too hopeful.",
	"majority", "The accuracy of always naming the commonest level.",
	"gain", "accuracy less majority. Noise gains too, so go by held_out_gain.",
	"held_out_accuracy", "The accuracy in one half of the patients of a module that was built on the other half.",
	"held_out_gain", "held_out_accuracy less that of always naming the commonest level there.",
	"held_out_p", "Whether the module's genes follow the miRNA in the held-out half.",
	"held_out_q", "Its false discovery rate over all miRNAs. A module is supported at 0.05 or less.",
}

func (o *outcome) mirnaTable() *report.Table {
	columns := []string{"mirna", "size", "accuracy", "majority", "gain", "held_out_accuracy", "held_out_gain", "held_out_p", "held_out_q"}
	if o.cohesion != nil {
		columns = append(columns, "edges", "expected", "p", "q")
	}
	table := report.NewTable("mirnas.tsv", "One module a row: the supported ones first, by their gain in held-out samples.", append(columns, "genes")...).
		Explain(moduleMeanings...).Explain("size", "The module's genes.", "edges", "Protein interactions within the module.",
		"expected", "The interactions that its proteins' numbers of partners predict.", "p", "The Poisson tail of the interactions.",
		"q", "The false discovery rate of the interactions, and never below held_out_q.")
	for _, i := range o.best {
		m, h := o.modules[i], o.heldOut[i]
		row := []any{o.mirnas[i], m.size(), m.accuracy(), m.Majority, m.gain(), h.Accuracy, h.gain(), h.p(), o.heldQ[i]}
		if o.cohesion != nil {
			c := o.cohesion[i]
			row = append(row, c.Edges, c.Expected, c.P, o.cohesionQ[i])
		}
		table.Add(append(row, seq.Pick(o.genes, m.genes()))...)
	}
	return table
}

func (o *outcome) setTable() *report.Table {
	table := report.NewTable("gene-sets.tsv", "Gene sets that are over-represented in a module at p ≤ 0.05. Only those with q ≤ 0.05 are findings.",
		"mirna", "set", "size", "overlap", "p", "q", "genes").Explain(
		"size", "The set's measured genes.", "overlap", "Those that are in the module.", "p", "The hypergeometric tail, among the measured genes.",
		"q", "The false discovery rate over all sets and supported modules, and never below the module's held_out_q.")
	for _, s := range o.sets {
		table.Add(o.mirnas[s.mirna], o.setNames[s.Set], s.Size, len(s.Genes), s.P, s.Q, seq.Pick(o.genes, s.Genes))
	}
	return table
}

func (o *outcome) methodTable() *report.Table {
	table := report.NewTable("methods.tsv", "The three ways to select genes, side by side. Accuracies are means over the miRNAs.",
		"method", "median_size", "accuracy", "held_out_accuracy", "held_out_gain", "supported", "with_interactions", "with_gene_set").
		Explain(moduleMeanings...).Explain("supported", "Modules that follow their miRNA in held-out samples, at q ≤ 0.05.",
		"with_interactions", "Modules with more protein interactions than expected, at q ≤ 0.05.", "with_gene_set", "Modules with a gene set at q ≤ 0.05.")
	for _, t := range o.compared {
		s := t.summarise()
		var cohesive, enriched any
		if o.PPI != "" {
			cohesive = s.cohesive
		}
		if o.Sets != "" {
			enriched = s.enriched
		}
		table.Add(t.method, s.medianSize, s.accuracy, s.heldAccuracy, s.heldAccuracy-s.heldMajority, s.supported, cohesive, enriched)
	}
	return table
}
