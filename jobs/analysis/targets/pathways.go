package targets

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/jobs/report"
)

// againstShare of the genes, those with the lowest ρ, count as going against a miRNA.
const againstShare = 0.25

// pathway is the test of a regulator's targets in one gene set.
type pathway struct {
	_           struct{} `cbor:",toarray"`
	Set         int
	Genes       []int // its targets in the set that go against it, from the lowest ρ
	Expected, P float64
}

// pathwayStage asks of each regulator whether, among the genes that go against it,
// its targets are in a gene set more often than the others of a like load. A set whose
// genes all follow the tissue mix, or all have long 3′UTRs, therefore does not stand out.
func (j *Job) pathwayStage(regulators jobs.Output[[]regulator]) jobs.Output[[][]pathway] {
	needs := jobs.Needs(j.GeneSets, regulators)
	return byMiRNA(j, "pathways", j.pathwayCost(), needs, func(ctx context.Context, r *jobs.Reader, s study, c candidates) (func(int) []pathway, error) {
		tests, err := jobs.Concat(ctx, r, regulators)
		if err != nil {
			return nil, err
		}
		named, err := j.GeneSets.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		genes, q := len(s.Genes.Features), falseDiscoveryRates(tests)
		targets, load := c.sets(genes)
		sets := make([]sites.Set, len(named.Members))
		for i, members := range named.Members {
			sets[i] = sites.SetOf(members)
		}
		ranks, err := s.ranks(ctx)
		return func(mirna int) []pathway {
			if !(q[mirna] <= stat.Significant) {
				return nil
			}
			rho := make([]float64, genes)
			for gene := range rho {
				rho[gene] = ranks.Rho(genes+mirna, gene)
			}
			return pathwaysOf(targets[len(c.Families)+mirna], rho, sets, load)
		}, err
	})
}

func pathwaysOf(targets sites.Set, rho []float64, sets []sites.Set, load sites.Load) (tested []pathway) {
	against := stat.Order(rho)[:int(againstShare*float64(len(rho)))]
	list := seq.Convert[int](sites.Within([]sites.Set{targets}, len(rho), against)[0].Genes)
	for set, o := range sites.NewIndex(load.Within(against), sites.Within(sets, len(rho), against)).Test(list) {
		if o.Size >= sites.LeastTargets {
			tested = append(tested, pathway{Set: set, Genes: seq.Pick(against, o.Genes), Expected: o.Expected, P: o.P})
		}
	}
	return tested
}

// rankedPathway is a pathway with its q among all regulators' pathways.
type rankedPathway struct {
	pathway
	mirna int
	q     float64
}

// rankPathways returns the pathways with p ≤ 0.05, by rising p.
func rankPathways(byMiRNA [][]pathway) (ranked []rankedPathway) {
	var p []float64
	for mirna, pathways := range byMiRNA {
		for _, tested := range pathways {
			ranked, p = append(ranked, rankedPathway{pathway: tested, mirna: mirna}), append(p, tested.P)
		}
	}
	for i, q := range stat.BenjaminiHochberg(p) {
		ranked[i].q = q
	}
	ranked = slices.DeleteFunc(ranked, func(r rankedPathway) bool { return r.P > stat.Significant })
	slices.SortStableFunc(ranked, func(a, b rankedPathway) int { return cmp.Compare(a.P, b.P) })
	return ranked
}

func (o *outcome) pathwayTable() *report.Table {
	table := report.NewTable("pathways.tsv", "The gene sets in which each regulator's repressed targets gather, down to p = 0.05.",
		"mirna", "id", "overlap", "expected", "p", "q", "genes").Explain(
		"id", "The gene set.", "overlap", "The miRNA's targets in it, among the quarter of all genes that go most against the miRNA.",
		"expected", "The overlap that chance would give.", "q", "The false discovery rate among all regulators and sets.",
		"genes", "The targets that overlap counts, from the lowest ρ.")
	for _, p := range o.pathways {
		table.Add(o.MiRNAs.Features[p.mirna], o.geneSets.Names[p.Set], len(p.Genes), p.Expected, p.P, p.q, seq.Pick(o.Genes.Features, p.Genes))
	}
	return table
}
