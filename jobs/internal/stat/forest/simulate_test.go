package forest

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A simulation is a gene network and steady states of it, each under a small
// random perturbation of every gene: the design of DREAM4's multifactorial data,
// with a simpler model.
type simulation struct {
	modules [][]module  // by target
	rows    [][]float64 // [gene][sample]
}

// A module moves its target's transcription by effect, to the extent that all
// of its sites are bound.
type module struct {
	effect float64
	sites  []site
}

// A site is bound according to a Hill function of its source's level. A
// negative steepness makes the source switch the module off.
type site struct {
	source      int
	half, steep float64
}

// A wiring draws the source of a regulation.
type wiring func(rng *rand.Rand, genes int) int

var wirings = map[string]wiring{
	"no hubs": func(rng *rand.Rand, genes int) int { return rng.IntN(genes) },
	// A gene's chance falls as 1/its rank.
	"hubs": func(rng *rand.Rand, genes int) int { return int(math.Pow(float64(genes), rng.Float64())) - 1 },
	// As in a real cell, a few genes do nearly all the regulating.
	"few factors": func(rng *rand.Rand, genes int) int { return int(rng.ExpFloat64()*float64(genes)/16) % genes },
}

// simulate wires about two regulations a gene.
func simulate(genes, samples int, drawSource wiring, seed uint64) simulation {
	rng := stream(seed)
	sim := simulation{modules: make([][]module, genes), rows: noise(rng, genes, samples)}
	for range 2 * genes {
		if source, target := drawSource(rng, genes), rng.IntN(genes); source != target && !sim.regulates(source, target) {
			sim.connect(source, target, rng)
		}
	}
	basal := sim.basalRates(rng)
	for s := range samples {
		for gene, level := range sim.steadyState(basal, rng) {
			measured := level*math.Exp(0.1*rng.NormFloat64()) + 0.025*rng.NormFloat64()
			sim.rows[gene][s] = max(0, measured)
		}
	}
	return sim
}

// connect gives the target a new module, or a new site in one that it has.
func (sim simulation) connect(source, target int, rng *rand.Rand) {
	added := site{source, 0.01 + rng.Float64(), max(1, 2+2*rng.NormFloat64())}
	modules := sim.modules[target]
	if i := rng.IntN(len(modules) + 1); i < len(modules) {
		added.steep *= float64(1 - 2*rng.IntN(2))
		modules[i].sites = append(modules[i].sites, added)
		return
	}
	effect := (0.25 + 0.75*rng.Float64()) * float64(1-2*rng.IntN(2))
	sim.modules[target] = append(modules, module{effect, []site{added}})
}

func (sim simulation) regulates(source, target int) bool {
	return slices.ContainsFunc(sim.modules[target], func(m module) bool {
		return slices.ContainsFunc(m.sites, func(s site) bool { return s.source == source })
	})
}

// basalRates leaves each gene room to move the way that its modules push it.
func (sim simulation) basalRates(rng *rand.Rand) []float64 {
	basal := make([]float64, len(sim.modules))
	for gene, modules := range sim.modules {
		basal[gene] = 0.3 + 0.4*rng.Float64()
		for _, m := range modules {
			basal[gene] -= m.effect / 2
		}
		basal[gene] = min(1, max(0, basal[gene]))
	}
	return basal
}

func (sim simulation) steadyState(basal []float64, rng *rand.Rand) []float64 {
	levels, perturbed := make([]float64, len(basal)), make([]float64, len(basal))
	for gene := range basal {
		perturbed[gene] = min(1, max(0, basal[gene]+0.25*rng.NormFloat64()))
	}
	for range 12 {
		for gene, modules := range sim.modules {
			rate := perturbed[gene]
			for _, m := range modules {
				effect := m.effect
				for _, s := range m.sites {
					effect /= 1 + math.Pow(s.half/levels[s.source], s.steep)
				}
				rate += effect
			}
			levels[gene] += 0.7 * (min(1, max(0, rate)) - levels[gene])
		}
	}
	return levels
}
