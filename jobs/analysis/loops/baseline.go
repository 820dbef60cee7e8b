package loops

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// Shuffles say how the baselines are drawn.
type Shuffles struct {
	Permutations int    `json:"permutations"`
	Seed         uint64 `json:"seed"`
}

// agreement counts what fits the directions of change.
type agreement struct {
	// Loops are the consistent feed-forward loops, and Genes the changed genes that move against a miRNA in one.
	Loops, Genes int
}

// shuffle is the agreement with the miRNAs' directions shuffled, and with the
// genes'. Neither is a fair null alone: the first splits families of miRNAs, which
// share their direction and targets, and the second genes that are regulated together.
type shuffle struct{ MiRNAs, Genes agreement }

// circuit is what a shuffle leaves as it is.
type circuit struct {
	loops []loop
	// mirnas and genes hold the lots within which directions are exchanged.
	mirnas, genes [][]int
}

// circuit finds all feed-forward loops. Molecules are exchanged only with those
// that are deregulated for the same reason, and TFs with TFs, so the loops stay the same.
func (e *evidence) circuit() *circuit {
	c, tfs := new(circuit), e.deregulatedTFs()
	for m := range int32(len(e.MiRNAs)) {
		if e.calls.MiRNAs[m] != unchanged {
			c.loops = append(c.loops, e.feedForward(m, e.targeted(m), tfs)...)
		}
	}
	for _, why := range []reason{unchanged, byExpression, byTargets} {
		c.mirnas = append(c.mirnas, seq.Where(len(e.MiRNAs), func(m int) bool { return e.calls.MiRNAs[m] == why }))
		for _, tf := range []bool{false, true} {
			c.genes = append(c.genes, seq.Where(len(e.Genes), func(g int) bool { return e.calls.Genes[g] == why && e.isTF(int32(g)) == tf }))
		}
	}
	return c
}

// agreement judges the loops under the given t values.
func (e *evidence) agreement(loops []loop, mirnas, genes []float64) (a agreement) {
	against := make([]bool, len(genes))
	target := func(m, gene int32) {
		if !against[gene] && e.calls.Genes[gene] == byExpression && agrees(mirnas[m], -1, genes[gene]) {
			against[gene] = true
			a.Genes++
		}
	}
	for _, l := range loops {
		s := &subtypes[l.Subtype]
		if s.consistent(mirnas[l.MiRNA], genes[l.TF], genes[l.Gene]) {
			a.Loops++
		}
		if target(l.MiRNA, l.Gene); s.tfMiRNA == 0 {
			target(l.MiRNA, l.TF)
		}
	}
	return a
}

func (e *evidence) shuffle(c *circuit, random *rand.Rand) shuffle {
	exchanged := func(t []float64, lots [][]int) []float64 {
		t = slices.Clone(t)
		for _, lot := range lots {
			random.Shuffle(len(lot), func(i, j int) { t[lot[i]], t[lot[j]] = t[lot[j]], t[lot[i]] })
		}
		return t
	}
	return shuffle{
		MiRNAs: e.agreement(c.loops, exchanged(e.mirnas.T, c.mirnas), e.genes.T),
		Genes:  e.agreement(c.loops, e.mirnas.T, exchanged(e.genes.T, c.genes)),
	}
}

// shuffleStage shares the permutations between its shards.
func (j *Job) shuffleStage(s *stages) jobs.Output[[]shuffle] {
	cost := j.shuffleCost()
	shards := shardsFor(j.Permutations, cost)
	return jobs.Define(jobs.Stage{Name: "shuffle", Shards: shards, Needs: s.needs(), Params: j.Shuffles, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (nulls []shuffle, err error) {
			e, err := s.evidence(ctx, r)
			if err != nil {
				return nil, err
			}
			c, err := jobs.Shared(ctx, r, func() (*circuit, int64, error) {
				c := e.circuit()
				return c, loopBytes * int64(len(c.loops)), nil
			})
			span := jobs.Split(j.Permutations, shards, shard)
			for i := span.Start; i < span.End && err == nil && len(c.loops) > 0; i++ {
				nulls, err = append(nulls, e.shuffle(c, stat.Stream(j.Seed, "shuffle", i))), ctx.Err()
			}
			return nulls, err
		})
}

// baseline is a percentage beside that of the shuffle which comes closer to it.
type baseline struct {
	name, claim, shuffled string
	observed, expected, p float64
}

// baselines returns those of the two shares, where there is anything to share.
func (o *outcome) baselines(nulls []shuffle) (all []baseline) {
	observed := o.agreement(o.circuit().loops, o.mirnas.T, o.genes.T)
	add := func(name, claim string, total int, count func(agreement) int) {
		if len(nulls) == 0 || total == 0 {
			return
		}
		against := func(shuffled string, null func(shuffle) agreement) baseline {
			percent := func(a agreement) float64 { return 100 * float64(count(a)) / float64(total) }
			percents := make([]float64, len(nulls))
			for i, s := range nulls {
				percents[i] = percent(null(s))
			}
			return baseline{name, claim, shuffled, percent(observed), seq.Mean(percents), stat.PermutationP(percent(observed), percents)}
		}
		mirnas, genes := against("miRNAs", func(s shuffle) agreement { return s.MiRNAs }), against("genes", func(s shuffle) agreement { return s.Genes })
		if genes.p > mirnas.p {
			mirnas = genes
		}
		all = append(all, mirnas)
	}
	add("consistent_loops", "of the feed-forward loops are consistent with the directions of change", o.forward(), func(a agreement) int { return a.Loops })
	add("genes_against", "of the changed genes move against a miRNA that targets them in such a loop", seq.Count(o.calls.Genes, byExpression), func(a agreement) int { return a.Genes })
	return all
}

func baselineFindings(baselines []baseline) (findings []string) {
	for _, b := range baselines {
		verdict := "no more than chance gives"
		if b.p <= stat.Significant {
			verdict = "more than chance gives"
		}
		findings = append(findings, fmt.Sprintf("%.1f%% %s, which is %s (%.1f%% with the directions shuffled, p = %.2g).", b.observed, b.claim, verdict, b.expected, b.p))
	}
	return findings
}

func baselineTable(baselines []baseline) *report.Table {
	table := report.NewTable("baselines.tsv", "The shares of consistent loops, and of changed genes that move against a miRNA, beside what chance gives.",
		"share", "percent", "shuffled_percent", "p", "shuffled").Explain(
		"shuffled_percent", "The mean with the directions of change shuffled.",
		"p", "The share of the shuffles that reach the real percentage.",
		"shuffled", "Whose directions were shuffled. Both the miRNAs' and the genes' are, and the larger p-value is given.")
	for _, b := range baselines {
		table.Add(b.name, b.observed, b.expected, b.p, b.shuffled)
	}
	return table
}
