package predict

import (
	"context"
	"iter"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// study is a cohort, with the genes to predict in it. Names are sorted.
type study struct {
	Samples, MiRNAs, Genes []string
	// MiRNA and MRNA hold the packed values, feature after feature. A miRNA that a
	// saved model has and the cohort lacks is all zeros.
	MiRNA, MRNA storage.Array[float32]
	// Row is each gene's row of MRNA, or -1 if it was not measured.
	Row storage.Array[int32]
	// Terms are the covariates' columns, which the values are free of.
	Terms [][]float64
	// Patients is nil where each sample is a patient of its own.
	Patients []int
}

func newStudy(miRNA *cohort.Cohort) study {
	return study{Samples: miRNA.Samples, Terms: covariateTerms(miRNA.Design), Patients: miRNA.Patients}
}

func (s study) holdOut(held []int) stat.Holdout {
	return stat.NewHoldout(len(s.Samples), held, s.Terms...)
}

// packed adjusts and standardises the rows before it rounds them to single
// precision, which would lose the spread of values far from 0.
func (s study) packed(rows ...[]float64) []float32 {
	values, all := make([]float32, 0, len(rows)*len(s.Samples)), s.holdOut(nil)
	for _, row := range rows {
		adjusted, _, _ := all.Standardise(stat.Standardised(row))
		values = append(values, seq.Convert[float32](adjusted)...)
	}
	return values
}

// miRNAs returns the standardised miRNAs.
func (s study) miRNAs() [][]float64 {
	rows := make([][]float64, len(s.MiRNAs))
	for i, values := range simd.Reshape(s.MiRNA, len(rows)) {
		rows[i] = standardised(values)
	}
	return rows
}

// gene returns a gene's standardised values, or nil if it was not measured.
func (s study) gene(gene int) []float64 {
	if s.Row[gene] < 0 {
		return nil
	}
	return standardised(s.MRNA[int(s.Row[gene])*len(s.Samples):][:len(s.Samples)])
}

// blocks yields the standardised genes of a span a few at a time, with the
// number of the first, until ctx is cancelled.
func (s study) blocks(ctx context.Context, span jobs.Span) iter.Seq2[int, [][]float64] {
	const block = 192
	return func(yield func(int, [][]float64) bool) {
		for first := span.Start; first < span.End && ctx.Err() == nil; first += block {
			genes := make([][]float64, min(block, span.End-first))
			for i := range genes {
				genes[i] = s.gene(first + i)
			}
			if !yield(first, genes) {
				return
			}
		}
	}
}

func standardised(values []float32) []float64 { return stat.Standardised(seq.Convert[float64](values)) }

// measured lists the genes that have real values.
func (s study) measured() (genes []int) {
	for gene, row := range s.Row {
		if row >= 0 {
			genes = append(genes, gene)
		}
	}
	return genes
}

// compared lists the genes that a comparison of groups covers: those that were
// measured or, if none was, all.
func (s study) compared() []int {
	if genes := s.measured(); len(genes) > 0 {
		return genes
	}
	return seq.Places(len(s.Genes))
}
