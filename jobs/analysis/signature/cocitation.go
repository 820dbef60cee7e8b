package signature

import (
	"math"
	"slices"

	"mirgrid/jobs/internal/accuracy"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
)

// check compares the consensus with co-citation: a pair of miRNAs is true for a
// disease when one paper reports both for it.
type check struct {
	Pairs, TruePairs int
	Edges, TrueEdges int // at --min-score
	// Curve has no points, and NaN areas, unless there are true and false pairs.
	Curve accuracy.Curve
}

func coCitation(diseases []network.Disease, minScore float64) check {
	var c check
	var scores accuracy.Scores
	for _, d := range diseases {
		n := len(d.MiRNAs)
		for k, score := range d.Scores {
			if k/n == k%n {
				continue
			}
			isTrue := len(seq.Common(d.Papers[k/n], d.Papers[k%n])) > 0
			scores.Add(float64(score), isTrue)
			if network.Passes(score, minScore) {
				if c.Edges++; isTrue {
					c.TrueEdges++
				}
			}
		}
	}
	c.TruePairs, c.Pairs = len(scores.True), len(scores.True)+len(scores.False)
	c.Curve = accuracy.Curve{AUPR: math.NaN(), AUROC: math.NaN()}
	if 0 < c.TruePairs && c.TruePairs < c.Pairs {
		c.Curve = accuracy.Measure(scores, c.TruePairs, c.Pairs-c.TruePairs)
	}
	return c
}

// papersOf returns the papers that report both ends of one of a disease's edges.
func papersOf(d network.Disease, e network.Edge) []string {
	source, _ := slices.BinarySearch(d.MiRNAs, e.Source)
	target, _ := slices.BinarySearch(d.MiRNAs, e.Target)
	return seq.Common(d.Papers[source], d.Papers[target])
}
