package input

import (
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/internal/stat/normalise"
	"mirgrid/jobs/record"
)

const (
	loggedAtMost   = 100 // a matrix with larger values, and no negative ones, is unlogged
	sizeFactorRows = 200 // fewer features give no reliable size factors
)

// prepare drops what cannot be used, transforms the rest and fills in what is missing.
func prepareGrid(l *Loader, g *grid, o MatrixOptions) error {
	span := normalise.SpanOf(g.Values)
	if span.Missing > 0 {
		dropEmptySamples(l, g)
	}
	if err := g.checkSamples(o.MinSamples); err != nil {
		return err
	}
	if span.Missing > 0 {
		most := *o.MaxMissing*float64(len(g.Samples)) + 1e-9
		if err := drop(l, g, fmt.Sprintf("missing in over %.4g%% of the samples (--max-missing)", 100**o.MaxMissing), func(row []float64) bool {
			return float64(normalise.SpanOf(row).Missing) > most
		}); err != nil {
			return err
		}
	}
	if g.xena && *o.MinCount > 0 {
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
		l.Notef("%s: applied quantile normalisation", g.name())
	}
	return nil
}

// drop removes and notes the features that fail, unless none would be left.
func drop(l *Loader, g *grid, reason string, fails func(row []float64) bool) error {
	dropped := g.dropFeatures(fails)
	l.NoteItems(g.name(), "dropped", "feature", reason, dropped)
	if len(g.Features) == 0 {
		return g.errorf("no feature is left after dropping %s %s", record.Count(len(dropped), "feature"), reason)
	}
	return nil
}

func dropConstant(l *Loader, g *grid) error {
	return drop(l, g, "with constant values", normalise.IsConstant)
}

// dropRare drops the features that reach the least value in a tenth of the samples or fewer.
func dropRare(l *Loader, g *grid, least float64, reason string) error {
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

func dropEmptySamples(l *Loader, g *grid) {
	var kept []int
	var empty []string
	rows := g.Rows()
	for j, name := range g.Samples {
		if slices.ContainsFunc(rows, func(row []float64) bool { return !math.IsNaN(row[j]) }) {
			kept = append(kept, j)
		} else {
			empty = append(empty, name)
		}
	}
	g.keepSamples(kept)
	l.NoteItems(g.name(), "dropped", "sample", "with no values", empty)
}

func transform(l *Loader, g *grid, o MatrixOptions, span normalise.Span) error {
	if span.Count != len(g.Values) { // a feature that was dropped has no say
		span = normalise.SpanOf(g.Values)
	}
	if o.Transform == "none" || o.Transform == "auto" && (span.Min < 0 || span.Max <= loggedAtMost) {
		if o.Transform == "auto" && span.Max > 10*loggedAtMost {
			l.Notef("%s: left the values as they are, since some are negative, though they reach %g and so do not look logged", g.name(), span.Max)
		}
		return nil
	}
	if span.Min < 0 {
		i := slices.Index(g.Values, span.Min)
		return g.errorf("--transform %s needs values of 0 or more, but %s is %g in %s; if the values are logged already, give --transform none",
			o.Transform, record.Brief(g.Features[i/len(g.Samples)]), span.Min, record.Brief(g.Samples[i%len(g.Samples)]))
	}
	factors, done := slices.Repeat([]float64{1}, len(g.Samples)), "took log2(x+1)"
	if o.Transform != "log2" {
		if err := dropRare(l, g, *o.MinCount, fmt.Sprintf("under %g in 90%% of the samples (--min-count)", *o.MinCount)); err != nil {
			return err
		}
		if len(g.Features) >= sizeFactorRows {
			factors, done = normalise.SizeFactors(g.Rows()), "divided by median-of-ratios size factors and "+done
		}
	}
	normalise.Log2(g.Rows(), factors, l.threads())
	if o.Transform == "auto" {
		done = fmt.Sprintf("the values reach %.0f and so are unlogged; %s (--transform)", span.Max, done)
	}
	l.Notef("%s: %s", g.name(), done)
	return nil
}

func impute(l *Loader, g *grid) {
	var features []string
	cells := 0
	rows := g.Rows()
	for i, row := range rows {
		if n := normalise.SpanOf(row).Missing; n > 0 {
			features, cells = append(features, fmt.Sprintf("%s (%d)", g.Features[i], n)), cells+n
		}
	}
	normalise.Impute(rows, l.threads())
	l.NoteItems(g.name(), "imputed "+record.Count(cells, "missing cell")+" in", "feature", fmt.Sprintf("from the %d nearest features", normalise.Neighbours), features)
}
