// Package accuracy scores a ranking of pairs against true and false labels.
package accuracy

import (
	"math"
	"slices"

	"mirgrid/storage"
)

// Unranked is the score of a pair that a ranking leaves out: it comes last.
var Unranked = math.Inf(-1)

// Scores holds a ranking's scores, higher first, parted by label.
type Scores struct {
	True, False storage.Array[float64]
}

// Add records the score of one pair. NaN counts as Unranked.
func (s *Scores) Add(score float64, isTrue bool) {
	if math.IsNaN(score) {
		score = Unranked
	}
	if isTrue {
		s.True = append(s.True, score)
	} else {
		s.False = append(s.False, score)
	}
}

// Curve is a ranking's precision–recall and ROC curves, and their areas.
type Curve struct {
	AUPR, AUROC float64
	// The points of both curves, from the top of the ranking down.
	Recall, Precision, FalseRate []float64
}

// plotted is about how many points a curve keeps along each axis.
const plotted = 500

// Measure scores a ranking among the given numbers of true and false pairs,
// both above 0. Pairs that s lacks come last. Within a tie, as among those,
// true pairs arrive at their average rate, which stands for a random order and
// needs no seed.
func Measure(s Scores, trues, falses int) Curve {
	w := walk{trues: float64(trues), falses: float64(falses)}
	s.eachTie(trues, falses, w.advance)
	w.plot(w.trues, w.falses)
	return w.Curve
}

// TrueAmongBest returns how many of a ranking's first pairs are true, for each
// number of pairs. A tie that the number cuts counts at its average rate.
func TrueAmongBest(s Scores, trues, falses int, best ...int) []float64 {
	found, passed := make([]float64, len(best)), 0.0
	s.eachTie(trues, falses, func(t, f float64) {
		for i, n := range best {
			if room := float64(n) - passed; room > 0 && t > 0 {
				found[i] += t * min(1, room/(t+f))
			}
		}
		passed += t + f
	})
	return found
}

// eachTie goes down the ranking, and visits the numbers of true and false pairs
// that tie. False pairs that follow one another come as one tie.
func (s Scores) eachTie(trues, falses int, visit func(t, f float64)) {
	t, f := ranked(s.True), ranked(s.False)
	unrankedTrues, unrankedFalses := trues-len(t), falses-len(f)
	for len(t) > 0 {
		score := t[len(t)-1]
		below, _ := slices.BinarySearch(f, score)
		upTo, _ := slices.BinarySearch(f, math.Nextafter(score, math.Inf(1)))
		if math.IsInf(score, 1) {
			upTo = len(f)
		}
		rest, _ := slices.BinarySearch(t, score)
		visit(0, float64(len(f)-upTo))
		visit(float64(len(t)-rest), float64(upTo-below))
		t, f = t[:rest], f[:below]
	}
	visit(0, float64(len(f)))
	visit(float64(unrankedTrues), float64(unrankedFalses))
}

// ranked returns the scores in rising order, less the Unranked.
func ranked(scores []float64) []float64 {
	sorted := slices.DeleteFunc(slices.Clone(scores), func(x float64) bool { return x == Unranked })
	slices.Sort(sorted)
	return sorted
}

// walk goes down a ranking, having passed tp true and fp false pairs.
type walk struct {
	Curve
	trues, falses float64
	tp, fp        float64
}

// advance passes a tie of t true and f false pairs. After x of them precision
// is (tp + rx)/(n + x), with r = t/(t+f) and n = tp + fp, and its integral over
// the true pairs is r·(t + (tp − rn)·ln(1 + (t+f)/n)).
func (w *walk) advance(t, f float64) {
	if t+f == 0 {
		return
	}
	rate, passed := t/(t+f), w.tp+w.fp
	area := t
	if passed > 0 {
		area += (w.tp - rate*passed) * math.Log1p((t+f)/passed)
	} else {
		w.Recall, w.Precision, w.FalseRate = []float64{0}, []float64{rate}, []float64{0}
	}
	w.AUPR += rate * area / w.trues
	w.AUROC += f * (w.tp + t/2) / (w.trues * w.falses)

	// Precision is not linear within a tie, so a long one gets points inside.
	steps := math.Ceil(plotted * t / w.trues)
	if t <= 1 && f == 0 || t == 0 {
		steps = 1
	}
	for step := 1.0; step <= steps; step++ {
		if tp, fp := w.tp+t*step/steps, w.fp+f*step/steps; w.visible(tp, fp) {
			w.plot(tp, fp)
		}
	}
	w.tp, w.fp = w.tp+t, w.fp+f
}

// visible reports whether a point can be told from the last one plotted.
func (w *walk) visible(tp, fp float64) bool {
	last := len(w.Recall) - 1
	moved := max(tp/w.trues-w.Recall[last], fp/w.falses-w.FalseRate[last], math.Abs(tp/(tp+fp)-w.Precision[last]))
	return moved >= 1.0/plotted
}

func (w *walk) plot(tp, fp float64) {
	if last := len(w.Recall) - 1; w.Recall[last] == tp/w.trues && w.FalseRate[last] == fp/w.falses {
		return
	}
	w.Recall = append(w.Recall, tp/w.trues)
	w.Precision = append(w.Precision, tp/(tp+fp))
	w.FalseRate = append(w.FalseRate, fp/w.falses)
}
