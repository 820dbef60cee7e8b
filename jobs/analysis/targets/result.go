package targets

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// outcome is a finished job.
type outcome struct {
	job *Job
	study
	candidates
	geneSets knowledge.Sets

	// These three are by miRNA.
	regulators   []regulator
	q            []float64
	correlations []correlations

	tested   []int // the miRNAs, by rising p
	pairs    []pair
	pathways []rankedPathway
	changes  *changes // nil without a contrast
	changed  []changed
}

func (j *Job) gather(ctx context.Context, r *jobs.Reader, s stages) (*outcome, error) {
	o, errs := &outcome{job: j}, make([]error, 7)
	var pathways [][]pathway
	o.study, o.candidates, errs[0] = j.inputs(ctx, r)
	o.geneSets, errs[1] = j.GeneSets.Read(ctx, r)
	o.regulators, errs[2] = jobs.Concat(ctx, r, s.regulators)
	o.correlations, errs[3] = jobs.Concat(ctx, r, s.pairs)
	pathways, errs[4] = jobs.Concat(ctx, r, s.pathways)
	if j.Changes != nil {
		o.changes = &changes{}
		o.changes.mirna, errs[5] = s.mirna.Read(ctx, r, 0)
		o.changes.mrna, errs[6] = s.mrna.Read(ctx, r, 0)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	o.q, o.pathways = falseDiscoveryRates(o.regulators), rankPathways(pathways)
	o.tested = seq.Where(len(o.regulators), func(mirna int) bool { return o.regulators[mirna].Tested })
	slices.SortStableFunc(o.tested, func(a, b int) int { return cmp.Compare(o.regulators[a].P, o.regulators[b].P) })
	sets, load := o.sets(len(o.Genes.Features))
	if o.pairs = o.rankPairs(sets[len(o.Families):]); o.changes != nil {
		o.changed = o.changes.changed(sets[len(o.Families):], load)
	}
	return o, nil
}

// named returns the regulators with q ≤ 0.05, the best first.
func (o *outcome) named() []int {
	return o.tested[:seq.CountFunc(o.q, func(q float64) bool { return q <= stat.Significant })]
}

func (o *outcome) result() (result jobs.Result) {
	result.Page = report.Page{Title: "miRNAs and their targets", Findings: o.findings(), Figures: o.figures()}
	result.Page.Methods, result.Page.Citations = o.methods()
	result.AddTable(o.regulatorTable())
	if o.changes != nil {
		result.AddTable(o.changedTable())
	}
	result.AddTable(o.pairTable())
	if o.job.GeneSets != "" {
		result.AddTable(o.pathwayTable())
	}
	result.AddNetwork(o.network())
	return result
}

func (o *outcome) regulatorTable() *report.Table {
	const leading = 10
	best := make([][]string, len(o.regulators))
	for _, p := range o.pairs {
		if len(best[p.mirna]) < leading && p.rho < 0 {
			best[p.mirna] = append(best[p.mirna], o.Genes.Features[p.gene])
		}
	}
	table := report.NewTable("regulators.tsv", "Whether each miRNA goes against its own targets more than against other miRNAs', the strongest first.",
		"mirna", "targets", "z", "p", "q", "genes").Explain(
		"targets", "Its measured targets.", "z", "How far its own targets stand out, in standard deviations. Repression makes it positive.",
		"p", "The chance of so high a z.", "q", "The false discovery rate. Trust the miRNAs up to 0.05.", "genes", "Its ten best pairs with a negative ρ.")
	for _, mirna := range o.tested {
		table.Add(o.MiRNAs.Features[mirna], len(o.Own[mirna].To), o.regulators[mirna].Z, o.regulators[mirna].P, o.q[mirna], best[mirna])
	}
	return table
}

// drawnPairs is how many of the best pairs the GraphML file has. The page reads them all from the table.
const drawnPairs = 2000

func (o *outcome) network() *report.Network {
	n := &report.Network{
		Name: "pairs.graphml", Title: "miRNAs and their targets", ScoreLabel: "Score", Total: len(o.pairs),
		Rows: &report.EdgeRows{Table: "pairs.tsv", Source: "mirna", Target: "gene", Score: "score", Sign: "rho", PMIDs: "pmids", Directed: true},
	}
	isMiRNA, isGene := make([]bool, len(o.MiRNAs.Features)), make([]bool, len(o.Genes.Features))
	for i, p := range o.pairs {
		mirna, gene := o.MiRNAs.Features[p.mirna], o.Genes.Features[p.gene]
		if !isMiRNA[p.mirna] {
			if n.Nodes = append(n.Nodes, report.Node{Name: mirna, Kind: "miRNA"}); len(n.Leaders) < 10 {
				n.Leaders = append(n.Leaders, mirna)
			}
		}
		if !isGene[p.gene] {
			n.Nodes = append(n.Nodes, report.Node{Name: gene, Kind: "gene"})
		}
		if isMiRNA[p.mirna], isGene[p.gene] = true, true; i < drawnPairs {
			n.Edges = append(n.Edges, report.Edge{Source: mirna, Target: gene, Score: p.score, Sign: cmp.Compare(p.rho, 0), Directed: true,
				PMIDs: knowledge.Cite(o.Own[p.mirna].Papers(int32(p.gene)))})
		}
	}
	return n
}
