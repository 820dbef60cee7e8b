package cohort

import (
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/normalise"
	"mirgrid/jobs/record"
)

const (
	sizeFactorRows = 200 // fewer features give no reliable size factors
)

// prepare drops what cannot be used, transforms the rest and fills in what is missing.
func prepare(l *input.Loader, g *input.RawMatrix, design Design, o Options) (*Cohort, error) {
	if g.Study && (o.Quantile || o.Transform == "log2" || o.Transform == "counts") {
		return nil, g.Errorf("--transform and --quantile do not apply to a study table; see --values and --scoring")
	}
	if !g.Study {
		if err := prepareValues(l, g, o); err != nil {
			return nil, err
		}
	}
	if err := dropConstant(l, g); err != nil {
		return nil, err
	}
	l.Notef("%s: %s", g.Name(), g.Shape())
	return &Cohort{Matrix: g.Matrix, Design: design}, nil
}

func prepareValues(l *input.Loader, g *input.RawMatrix, o Options) error {
	span := seq.SpanOf(g.Values)
	if span.Missing > 0 {
		most := o.MaxMissing*float64(len(g.Samples)) + 1e-9
		if err := drop(l, g, fmt.Sprintf("missing in over %.4g%% of the samples (--max-missing)", 100*o.MaxMissing), func(row []float64) bool {
			return float64(seq.SpanOf(row).Missing) > most
		}); err != nil {
			return err
		}
	}
	if g.Xena && o.MinCount > 0 {
		if err := dropRare(l, g, math.SmallestNonzeroFloat64, "with no reads in 90% of the samples"); err != nil {
			return err
		}
	}
	// Size factors would make a constant feature vary.
	if err := dropConstant(l, g); err != nil {
		return err
	}
	if err := transform(l, g, o, span); err != nil {
		return err
	}
	if span.Missing > 0 {
		impute(l, g)
	}
	if o.Quantile {
		normalise.Quantiles(g.Rows())
		l.Notef("%s: applied quantile normalisation", g.Name())
	}
	return nil
}

// drop removes and notes the features that fail, unless none would be left.
func drop(l *input.Loader, g *input.RawMatrix, reason string, fails func(row []float64) bool) error {
	dropped := g.DropFeatures(fails)
	l.NoteItems(g.Name(), "dropped", "feature", reason, dropped)
	if len(g.Features) == 0 {
		return g.Errorf("no feature is left after dropping %s %s", record.Count(len(dropped), "feature"), reason)
	}
	return nil
}

func dropConstant(l *input.Loader, g *input.RawMatrix) error {
	return drop(l, g, "with constant values", seq.IsConstant)
}

// dropRare drops the features that reach the least value in a tenth of the samples or fewer.
func dropRare(l *input.Loader, g *input.RawMatrix, least float64, reason string) error {
	return drop(l, g, reason, func(row []float64) bool {
		high, seen := 0, len(row)
		for _, v := range row {
			if v >= least {
				if high++; high > len(row)/10 {
					return false
				}
			} else if math.IsNaN(v) {
				seen--
			}
		}
		return 10*high <= seen
	})
}

func transform(l *input.Loader, g *input.RawMatrix, o Options, span seq.Span) error {
	if span.Count != len(g.Values) { // a feature that was dropped has no say
		span = seq.SpanOf(g.Values)
	}
	if o.Transform == "none" || o.Transform == "auto" && (span.Min < 0 || span.Max <= input.LoggedAtMost) {
		if o.Transform == "auto" && span.Max > 10*input.LoggedAtMost {
			l.Notef("%s: left the values as they are, since some are negative, though they reach %g and so do not look logged", g.Name(), span.Max)
		}
		return nil
	}
	if span.Min < 0 {
		i := slices.Index(g.Values, span.Min)
		return g.Errorf("--transform %s needs values of 0 or more, but %s is %g in %s; if the values are logged already, give --transform none",
			o.Transform, record.Brief(g.Features[i/len(g.Samples)]), span.Min, record.Brief(g.Samples[i%len(g.Samples)]))
	}
	factors, done := slices.Repeat([]float64{1}, len(g.Samples)), "took log2(x+1)"
	if o.Transform != "log2" {
		if err := dropRare(l, g, o.MinCount, fmt.Sprintf("under %g in 90%% of the samples (--min-count)", o.MinCount)); err != nil {
			return err
		}
		if len(g.Features) >= sizeFactorRows {
			factors, done = normalise.SizeFactors(g.Rows()), "divided by median-of-ratios size factors and "+done
		}
	}
	normalise.Log2(g.Rows(), factors, l.Cores())
	if o.Transform == "auto" {
		done = fmt.Sprintf("the values reach %.0f and so are unlogged; %s (--transform)", span.Max, done)
	}
	l.Notef("%s: %s", g.Name(), done)
	return nil
}

func impute(l *input.Loader, g *input.RawMatrix) {
	var features []string
	cells := 0
	rows := g.Rows()
	for i, row := range rows {
		if n := seq.SpanOf(row).Missing; n > 0 {
			features, cells = append(features, fmt.Sprintf("%s (%d)", g.Features[i], n)), cells+n
		}
	}
	normalise.Impute(rows, l.Cores())
	l.NoteItems(g.Name(), "imputed "+record.Count(cells, "missing cell")+" in", "feature", fmt.Sprintf("from the %d nearest features", normalise.Neighbours), features)
}
