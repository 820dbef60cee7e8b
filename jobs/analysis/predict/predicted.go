package predict

import (
	"context"
	"math"
	"slices"
	"strconv"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/report"
)

// predictions joins a band's tiles into a row for each gene.
func (s *stages) predictions(ctx context.Context, r *jobs.Reader, band int) (rows [][]float32, err error) {
	for group := range s.groups {
		t, err := s.tiles.Read(ctx, r, band*s.groups+group)
		if err != nil {
			return nil, err
		}
		parts := simd.Reshape(t.Values, s.span(band).Len())
		if s.groups == 1 && slices.IsSorted(t.Samples) {
			return parts, nil
		}
		if rows == nil {
			rows = simd.Rows[float32](len(parts), s.Samples)
		}
		for gene, part := range parts {
			for k, sample := range t.Samples {
				rows[gene][sample] = part[k]
			}
		}
	}
	return rows, nil
}

func (s *stages) predictedLines(ctx context.Context, r *jobs.Reader, cohort study, band int) ([]byte, error) {
	rows, err := s.predictions(ctx, r, band)
	if err != nil {
		return nil, err
	}
	lines := make([]byte, 0, len(rows)*(9*s.Samples+16))
	for i, row := range rows {
		lines = append(lines, report.Cell(cohort.Genes[s.span(band).Start+i])...)
		for _, value := range row {
			lines = appendRounded(append(lines, '\t'), float64(value))
		}
		lines = append(lines, '\n')
	}
	return lines, nil
}

// appendRounded writes five decimals, several times faster than strconv does.
func appendRounded(text []byte, x float64) []byte {
	const scale = 100_000
	if !(math.Abs(x) < 1e9) {
		return report.AppendFloat(text, x)
	}
	units := uint64(math.Abs(x)*scale + 0.5)
	if units == 0 {
		return append(text, '0')
	}
	if x < 0 {
		text = append(text, '-')
	}
	text = strconv.AppendUint(text, units/scale, 10)
	digit := func(place uint64) byte { return '0' + byte(units/place%10) }
	return append(text, '.', digit(10_000), digit(1000), digit(100), digit(10), digit(1))
}
