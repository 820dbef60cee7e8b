package influence

import (
	"context"
	"errors"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/stat/diffusion"
	"mirgrid/jobs/report"
)

// outcome is all that the stages found.
type outcome struct {
	*job
	study     study
	totals    []diffusion.Tally
	ranking   []standing
	linked    []standing // the ranking, less the nodes with no edge
	before    []standing // by node, if SNPs were added
	seeds     []seed
	solutions []flowSolution
}

func (p planner) report(runs, before tallies, seeds jobs.Output[[]seed]) jobs.Output[jobs.Result] {
	edges := int64(p.Size.Edges)
	output := 30*edges + 130*min(edges, graphMLEdges) + 150*int64(p.Size.Nodes)
	stage := jobs.Stage{
		Name: "report", Shards: 1, Needs: jobs.Needs(p.Study, p.weights, runs, before, seeds),
		Cost: jobs.Cost{Seconds: 1e-8 * float64(output), Memory: 32<<20 + 5*output + 300*min(edges, report.HeldEdges), Stored: output, Output: output},
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		o := outcome{job: p.job}
		var earlier []diffusion.Tally
		var errs [5]error
		o.study, errs[0] = p.weighted(ctx, r)
		o.totals, errs[1] = merged(ctx, r, runs)
		earlier, errs[2] = merged(ctx, r, before)
		o.seeds, errs[3] = readSeeds(ctx, r, seeds)
		o.solutions, errs[4] = p.weights.ReadAll(ctx, r)
		if err := errors.Join(errs[:]...); err != nil {
			return jobs.Result{}, err
		}
		o.ranking = rank(o.study.Networks, withSNPs, o.totals)
		o.linked = slices.DeleteFunc(slices.Clone(o.ranking), func(s standing) bool { return !s.linked })
		if p.SNPs {
			o.before = byNode(rank(o.study.Networks, withoutSNPs, earlier), len(o.study.Names))
		}
		return o.result(), nil
	})
}

func (o outcome) isUnion() bool { return len(o.study.Networks) > 1 }

func (o outcome) result() jobs.Result {
	graph := o.network()
	result := jobs.Result{Page: report.Page{
		Title: "Influence", Findings: o.findings(), Methods: o.methods(), Citations: citations,
		Figures: o.figures(),
	}}
	result.AddTable(o.influenceTable())
	if seeds := o.seedTable(); len(o.seeds) > 0 {
		result.AddTable(seeds)
	} else {
		result.AddFile(seeds.Name, seeds.TSV())
	}
	if o.isUnion() {
		result.AddTable(o.diseaseTable())
	}
	result.AddTable(o.weightTable())
	result.Page.Networks = []report.Network{graph.Strongest()}
	graph.Edges = graph.Edges[:min(len(graph.Edges), graphMLEdges)]
	result.AddFile(graph.Name, graph.GraphML())
	return result
}

func (o outcome) influenceTable() *report.Table {
	columns := []string{"node", "coverage", "se", "percent", "rank", "degree"}
	if o.isUnion() {
		columns = append(columns, "diseases")
	}
	if o.SNPs {
		columns = append(columns, "rank_before", "coverage_before", "snps")
	}
	table := report.NewTable("influence.tsv", "How many other nodes each node activates, on average.", columns...).Explain(
		"coverage", "The mean number of other nodes that it activates.", "se", "The standard error of the coverage, from the simulation alone.",
		"percent", "The coverage, as a share of the other nodes.", "degree", "The edges that leave it. At low weights, coverage is little more than this.",
		"diseases", "The number of diseases whose network has it.")
	for _, s := range o.ranking {
		row := []any{o.study.Names[s.node], s.coverage, s.se, s.percent, s.rank, s.degree}
		if o.isUnion() {
			row = append(row, s.networks)
		}
		if o.SNPs {
			var rank, coverage any
			if before := o.before[s.node]; before.rank > 0 {
				rank, coverage = before.rank, before.coverage
			}
			row = append(row, rank, coverage, o.study.SNPs[s.node])
		}
		table.Add(row...)
	}
	return table
}

func (o outcome) seedTable() *report.Table {
	table := report.NewTable("seeds.tsv", "The seeds of --best as they were picked. A row's figures are for it and the rows above together.",
		"rank", "node", "gain", "coverage", "se", "active", "percent")
	active := 0.0
	for i, s := range o.seeds {
		table.Add(i+1, o.study.Names[s.Node], s.Active-active, s.Coverage, s.SE, s.Active, s.Percent)
		active = s.Active
	}
	return table
}

func (o outcome) diseaseTable() *report.Table {
	table := report.NewTable("diseases.tsv", "Coverage within each disease.", "disease", "node", "coverage", "se", "percent", "rank")
	for i, n := range o.study.Networks {
		for _, s := range rank(o.study.Networks[i:i+1], withSNPs, o.totals[i:i+1]) {
			table.Add(n.Label, o.study.Names[s.node], s.coverage, s.se, s.percent, s.rank)
		}
	}
	return table
}

func (o outcome) weightTable() *report.Table {
	columns := []string{"source", "target", "weight"}
	if o.isUnion() {
		columns = append(columns, "disease")
	}
	if o.SNPs {
		columns = append(columns, "origin")
	}
	table := report.NewTable("weights.tsv", "The edges that were simulated.", columns...)
	var row []any
	for _, n := range o.study.Networks {
		for k, weight := range n.Graph.Weight {
			row = append(row[:0], o.study.Names[n.Graph.Source[k]], o.study.Names[n.Graph.Target[k]], weight)
			if o.isUnion() {
				row = append(row, n.Label)
			}
			if o.SNPs && k < n.Own {
				row = append(row, "network")
			} else if o.SNPs {
				row = append(row, "snp")
			}
			table.Add(row...)
		}
	}
	return table
}
