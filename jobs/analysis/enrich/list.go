package enrich

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/sites"
)

func (j *Job) folds() int {
	if j.Lambda > 0 {
		return 1
	}
	return folds
}

func (j *Job) listCost() jobs.Cost {
	families := float64(j.Size.Families)
	setUp, each := 0.03+2e-11*float64(j.Size.Genes)*families*families, 1e-3+1.2e-7*families*min(families, crowded)
	if j.Lambda > 0 {
		each /= 10
	}
	return jobs.Cost{Seconds: setUp + each*float64(j.Size.Signatures), Memory: int64(8*float64(j.folds()+1)*families*families) + 32<<20}
}

func (j *Job) listFitter(ctx context.Context, u universe) (fitFunc, error) {
	targets, sets := make([][]int, len(u.Families)), make([]sites.Set, len(u.Families))
	for i, edges := range knowledge.TargetsOf(u.Families) {
		targets[i], sets[i].Genes = seq.Convert[int](edges.To), edges.To
	}
	foldOf := stat.Stream(j.Seed, "enrich folds").Perm(len(u.Genes))
	for gene := range foldOf {
		foldOf[gene] %= j.folds()
	}
	d, err := newDesign(ctx, newContextMatrix(len(u.Genes), targets, u.Partners), j.Alpha, foldOf, j.folds())
	index := sites.NewIndex(sites.NewLoad(len(u.Genes), sets), sets)
	return func(ctx context.Context, s signature) fit {
		net, lambda, errors := d.regress(ctx, s.Genes, j.Lambda)
		f := fit{Lambda: lambda, Curve: errors, Explained: math.NaN(), Terms: listTerms(net, index.Test(s.Genes))}
		if len(errors.Error) > 0 {
			f.Explained = max(0, 1-floats.Min(errors.Error)/(net.sdY*net.sdY))
		}
		return f
	}, err
}

// listTerms returns the families whose coefficients are not 0. One is supported
// only if its overlap bears it out, since a list of unrelated genes gets dozens.
func listTerms(net *elasticNet, overlaps []sites.Overlap) (terms []term) {
	q := sites.QValues(overlaps)
	for family, b := range net.b {
		if o := overlaps[family]; b != 0 {
			terms = append(terms, term{
				Family: family, Coefficient: b / net.sd[family], Standardised: b / net.sdY, P: o.P, Q: q[family],
				Supported: b > 0 && q[family] <= stat.Significant, Targets: o.Size, Genes: o.Genes, Expected: o.Expected, Z: math.NaN(),
			})
		}
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.Standardised, a.Standardised) })
	return terms
}
