package modules

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
)

// tested is one method's modules, with the tests of them.
//
// Genes that are chosen for noise still move together, so they share pathways and
// partners. A module's q for those is therefore never below its q in held-out samples.
type tested struct {
	method  string
	modules []module
	heldOut []heldOut
	heldQ   []float64
	// best lists the supported miRNAs and then the rest, each by falling held-out gain.
	best []int

	cohesion  []cohesion // nil without a protein network
	cohesionQ []float64
	sets      []setInModule // by rising q
}

// setInModule is a gene set that is over-represented in a miRNA's module.
type setInModule struct {
	mirna int
	stat.Overlap
}

func (s stages) read(ctx context.Context, r *jobs.Reader) (t tested, err error) {
	t.method = s.method
	if t.modules, err = jobs.Concat(ctx, r, s.modules); err != nil {
		return t, err
	}
	t.heldOut, err = jobs.Concat(ctx, r, s.heldOut)
	t.heldQ = stat.BenjaminiHochberg(t.each(func(i int) float64 { return t.heldOut[i].p() }))
	t.best = seq.Places(len(t.heldOut))
	slices.SortStableFunc(t.best, func(a, b int) int {
		return cmp.Or(cmp.Compare(t.heldOut[b].gain(), t.heldOut[a].gain()), cmp.Compare(t.heldOut[b].Z, t.heldOut[a].Z))
	})
	t.best = slices.Concat(slices.DeleteFunc(slices.Clone(t.best), func(i int) bool { return !t.supported(i) }), slices.DeleteFunc(t.best, t.supported))
	return t, err
}

// each returns a number for each miRNA.
func (t tested) each(value func(mirna int) float64) []float64 {
	values := make([]float64, len(t.heldOut))
	for i := range values {
		values[i] = value(i)
	}
	return values
}

// supported says whether a module follows its miRNA in held-out samples.
func (t tested) supported(mirna int) bool { return t.heldQ[mirna] <= stat.Significant }

func (t *tested) testCohesion(ppi interactome) {
	for _, m := range t.modules {
		t.cohesion = append(t.cohesion, ppi.test(m.genes()))
	}
	q := stat.BenjaminiHochberg(t.each(func(i int) float64 { return t.cohesion[i].P }))
	t.cohesionQ = t.each(func(i int) float64 { return max(q[i], t.heldQ[i]) })
}

// testSets corrects for every set in every supported module. In the other modules, q is 1.
func (t *tested) testSets(index *stat.SetIndex, sets knowledge.Sets, genes int) {
	var moduleSizes, setSizes []int
	for i, m := range t.modules {
		if t.supported(i) {
			moduleSizes = append(moduleSizes, m.size())
		}
		for _, overlap := range index.Test(m.genes()) {
			if overlap.Q = 1; overlap.P <= stat.Significant {
				t.sets = append(t.sets, setInModule{i, overlap})
			}
		}
	}
	for _, members := range sets.Members {
		setSizes = append(setSizes, len(members))
	}
	slices.SortStableFunc(t.sets, func(a, b setInModule) int { return cmp.Compare(a.P, b.P) })
	counted := seq.Where(len(t.sets), func(k int) bool { return t.supported(t.sets[k].mirna) })
	var p []float64
	for _, k := range counted {
		p = append(p, t.sets[k].P)
	}
	for i, q := range discreteFDR(p, moduleSizes, setSizes, genes) {
		s := &t.sets[counted[i]]
		s.Q = max(q, t.heldQ[s.mirna])
	}
	slices.SortStableFunc(t.sets, func(a, b setInModule) int { return cmp.Compare(a.Q, b.Q) })
}

// summary is what one method achieves over all miRNAs.
type summary struct {
	medianSize, accuracy, heldAccuracy, heldMajority float64
	// The rest count modules.
	supported, gaining, cohesive, enriched int
}

func (t tested) summarise() summary {
	count := func(test func(mirna int) bool) int { return len(seq.Where(len(t.modules), test)) }
	enriched := map[int]bool{}
	for _, s := range t.sets {
		if s.Q <= stat.Significant {
			enriched[s.mirna] = true
		}
	}
	return summary{
		medianSize:   stat.Median(t.each(func(i int) float64 { return float64(t.modules[i].size()) })),
		accuracy:     seq.Mean(t.each(func(i int) float64 { return t.modules[i].accuracy() })),
		heldAccuracy: seq.Mean(t.each(func(i int) float64 { return t.heldOut[i].Accuracy })),
		heldMajority: seq.Mean(t.each(func(i int) float64 { return t.heldOut[i].Majority })),
		supported:    count(t.supported),
		gaining:      count(func(i int) bool { return t.supported(i) && t.heldOut[i].gain() > 0 }),
		cohesive:     seq.CountFunc(t.cohesionQ, func(q float64) bool { return q <= stat.Significant }),
		enriched:     len(enriched),
	}
}
