package modules

import (
	"context"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// halves parts the patients in two.
type halves struct {
	// Of holds 0 or 1 for each sample.
	Of []int
	// Terms are the covariates' columns.
	Terms [][]float64
}

// heldOut is how a miRNA's module fares in one half when it is built on the other, both ways round.
type heldOut struct {
	Accuracy, Majority float64
	// Z is the mean of the halves' normal deviates. They are not independent, but
	// however they correlate, their mean varies no more than one of them.
	Z float64
}

func (h heldOut) gain() float64 { return difference(h.Accuracy, h.Majority) }

func (h heldOut) p() float64 { return stat.NormalTail(h.Z) }

// half is a cohort of its own. It is adjusted and scaled by itself, and so tells nothing of the other.
type half struct {
	stat.Holdout
	genes    profiles
	selector *selector
}

func newHalf(method string, genes profiles, split halves, which int) half {
	h := half{Holdout: stat.NewHoldout(len(split.Of), seq.Where(len(split.Of), func(i int) bool { return split.Of[i] != which }), split.Terms...)}
	h.genes.Rows = make([]storage.Array[float64], len(genes.Rows))
	for gene, row := range genes.Rows {
		h.genes.Rows[gene] = h.own(row)
	}
	if genes.Patients != nil {
		h.genes.Patients = seq.Pick(genes.Patients, h.Train)
	}
	h.selector = newSelector(method, h.genes.Rows)
	return h
}

// own returns a feature's standardised values in the half.
func (h half) own(row []float64) []float64 {
	values, _, _ := h.Standardise(stat.Standardised(row))
	return values
}

func (s search) validate(ctx context.Context, r *jobs.Reader, split jobs.Input[halves], span jobs.Span) ([]heldOut, error) {
	mirnas, genes, err := s.read(ctx, r)
	if err != nil {
		return nil, err
	}
	parts, err := split.Read(ctx, r)
	if err != nil {
		return nil, err
	}
	both, err := jobs.Shared(ctx, r, func() ([]half, int64, error) {
		a, b := newHalf(s.Method, genes, parts, 0), newHalf(s.Method, genes, parts, 1)
		return []half{a, b}, 8*int64(s.Samples)*int64(s.GeneCount) + a.selector.bytes() + b.selector.bytes(), nil
	})
	if err != nil {
		return nil, err
	}
	results := make([]heldOut, span.Len())
	for i, mirna := range mirnas.Rows[span.Start:span.End] {
		for which, train := range both {
			test, known := both[1-which], train.own(mirna)
			m := newModule(ctx, known, train.genes, train.selector.choose(ctx, known, s.Size))
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			actual := test.own(mirna)
			levels := discretise(actual)
			correct := voteOnOthers(train.values(m), discretise(known), test.values(m), levels)
			results[i].Accuracy += float64(correct) / float64(s.Samples)
			results[i].Majority += majorityShare(levels) * float64(len(levels)) / float64(s.Samples)
			results[i].Z += test.agreement(m, actual) / 2
		}
	}
	return results, nil
}

// values returns the rows of a module's genes.
func (h half) values(m module) (rows [][]float64) {
	for _, gene := range m.genes() {
		rows = append(rows, h.genes.Rows[gene])
	}
	return rows
}

// agreement says how well the module's genes, each weighted by its correlation
// in the other half, follow the miRNA in this one: Fisher's z of Spearman's ρ.
func (h half) agreement(m module, mirna []float64) float64 {
	sum := make([]float64, len(mirna))
	for rank, values := range h.values(m) {
		simd.AddScaled(sum, m.Correlations[rank], values)
	}
	a, b := stat.Standardised(stat.Ranks(sum)), stat.Standardised(stat.Ranks(mirna))
	freedom := float64(len(a)-len(h.Known))/designEffect(a, b, h.genes.Patients) - 2
	if freedom <= 0 {
		return 0
	}
	const nearlyOne = 0.999
	return math.Atanh(max(-nearlyOne, min(nearlyOne, correlation(a, b)))) * math.Sqrt(freedom)
}

// designEffect is how many samples are worth one independent sample in the correlation of
// standardised a and b: 1 + ρa·ρb·pairs/samples, over the ordered pairs of one patient's samples.
func designEffect(a, b []float64, patients []int) float64 {
	withinPatients := func(x []float64) float64 {
		sums := map[int]float64{}
		var products float64
		for i, patient := range patients {
			products += 2 * sums[patient] * x[i]
			sums[patient] += x[i]
		}
		return products
	}
	pairs := withinPatients(slices.Repeat([]float64{1}, len(a)))
	return 1 + max(0, withinPatients(a)*withinPatients(b)/max(1, pairs)/float64(len(a)))
}
