package targets

import (
	"context"
	"math"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/storage"
)

// correlations are one miRNA's, with each of its targets.
type correlations struct {
	// P is one-sided, for a negative Rho.
	Rho, P storage.Array[float64]
	// Within holds the plain ρ among the cases and among the controls, if there is a contrast.
	Within []storage.Array[float64]
}

// ranks numbers the genes first, and then the miRNAs.
func (s study) ranks(ctx context.Context) (*measure.Ranks, error) {
	ranker := measure.NewRanker(s.Design)
	var rows [][]float64
	for _, m := range []matrix{s.Genes, s.MiRNAs} {
		for feature := 0; feature < len(m.Features) && ctx.Err() == nil; feature++ {
			rows = append(rows, ranker.Row(m.row(feature)))
		}
	}
	return measure.NewRanks(rows, ranker.Test), ctx.Err()
}

// within prepares Spearman's ρ among some of the samples.
func (m matrix) within(samples []int) measure.Correlation {
	rows := make([][]float64, len(m.Features))
	for feature := range rows {
		rows[feature] = seq.Pick(m.filled(feature), samples)
	}
	return measure.Spearman(rows)
}

func (j *Job) pairStage() jobs.Output[[]correlations] {
	return byMiRNA(j, "pairs", j.pairCost(), nil, func(ctx context.Context, _ *jobs.Reader, s study, c candidates) (func(int) correlations, error) {
		ranks, err := s.ranks(ctx)
		var mirnas, genes []measure.Correlation // by group
		for _, samples := range s.Groups {
			mirnas, genes = append(mirnas, s.MiRNAs.within(samples)), append(genes, s.Genes.within(samples))
		}
		return func(mirna int) correlations {
			found, row := correlations{Within: make([]storage.Array[float64], len(s.Groups))}, len(s.Genes.Features)+mirna
			for _, gene := range c.Own[mirna].To {
				rho := ranks.Rho(row, int(gene))
				p := ranks.Level(row, int(gene), math.Abs(rho)).P() / 2
				if rho > 0 {
					p = 1 - p
				}
				found.Rho, found.P = append(found.Rho, rho), append(found.P, p)
				for group := range found.Within {
					found.Within[group] = append(found.Within[group], simd.Dot(mirnas[group][mirna], genes[group][gene]))
				}
			}
			return found
		}, err
	})
}
