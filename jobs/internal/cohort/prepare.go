package cohort

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/normalise"
	"mirgrid/jobs/record"
)

// preparer works on one matrix, in place.
type preparer struct {
	*input.Loader
	*input.RawMatrix
	o      Options
	design Design
}

// prepare drops what cannot be used, brings the rest to a log scale and fills in what is missing.
func prepare(l *input.Loader, m *input.RawMatrix, design Design, o Options) (*Cohort, error) {
	p, c := preparer{l, m, o, design}, &Cohort{Design: design, Units: m.Units}
	var err error
	switch {
	case !m.Study:
		c.SizeFactors, err = p.toLogScale()
	case o.Quantile || o.Transform != "auto" && o.Transform != "none":
		err = m.Errorf("--transform and --quantile do not apply to a study table; see --values and --scoring")
	}
	if err = cmp.Or(err, p.dropConstant()); err != nil {
		return nil, err
	}
	c.Imputed = p.impute()
	if o.Quantile {
		normalise.Quantiles(m.Rows())
		p.notef("applied quantile normalisation")
		if c.SizeFactors = nil; c.Imputed == nil {
			err = p.dropConstant()
		}
	}
	p.notef("%s", m.Shape())
	c.Matrix = m.Matrix
	return c, err
}

func (p preparer) notef(format string, args ...any) {
	p.Notef("%s: %s", p.Name(), fmt.Sprintf(format, args...))
}

// toLogScale filters and transforms the values as their units need. It returns the size factors of counts.
func (p preparer) toLogScale() (factors []float64, err error) {
	most := p.o.MaxMissing*float64(len(p.Samples)) + 1e-9
	if err := p.drop(fmt.Sprintf("missing in over %.4g%% of the samples (--max-missing)", 100*p.o.MaxMissing), func(row []float64) bool {
		return float64(seq.SpanOf(row).Missing) > most
	}); err != nil {
		return nil, err
	}
	// Size factors would make a constant feature vary.
	if err := p.dropConstant(); err != nil {
		return nil, err
	}
	switch {
	case p.o.Transform == "none":
	case p.o.Transform == "log2":
		p.log2(nil, "took log2(x+1)")
	case p.Units == input.Counts:
		return p.fromCounts()
	case p.Units == input.Linear:
		err = p.fromLinear()
	case p.Units == input.Ct:
		err = p.fromCycles()
	default:
		err = p.dropAtFloor()
	}
	return nil, err
}

func (p preparer) fromCounts() ([]float64, error) {
	if err := p.dropRare(p.o.MinCount, "reads"); err != nil {
		return nil, err
	}
	if n := len(p.Features); n < input.LeastForDepth {
		return nil, p.Errorf("it holds counts, and %s cannot show how deeply each sample was read; give the whole table, a lower --min-count, or --transform log2 if the depths are equal",
			record.Count(n, "expressed feature"))
	}
	factors := normalise.SizeFactors(p.Rows())
	p.log2(factors, "the values are counts; divided by median-of-ratios size factors and took log2(x+1) (--transform)")
	return factors, nil
}

// fromLinear takes a tenth of --min-count as expressed, which by default is the usual 1 TPM.
func (p preparer) fromLinear() error {
	clipped := 0
	for i, v := range p.Values {
		if v < 0 {
			p.Values[i] = 0
			clipped++
		}
	}
	if clipped > 0 {
		p.notef("read %s as 0, since batch correction leaves a few", record.Count(clipped, "negative value"))
	}
	if err := p.dropRare(p.o.MinCount/10, "units"); err != nil {
		return err
	}
	// Shared-out reads and raw intensities still carry each sample's depth, and TPM does not.
	const sameDepth = 1.25
	if factors := normalise.SizeFactors(p.Rows()); len(p.Features) >= input.LeastForDepth && slices.Max(factors) > sameDepth*slices.Min(factors) {
		p.log2(factors, "the values are unlogged, and the samples differ in level; divided by median-of-ratios size factors and took log2(x+1) (--transform)")
	} else {
		p.log2(nil, "the values are unlogged, as TPM or intensities are; took log2(x+1) (--transform)")
	}
	return nil
}

// fromCycles negates, as each cycle fewer is twice the expression. A reaction
// that never crossed its threshold had too little, so it gets the last cycle that any reached.
func (p preparer) fromCycles() error {
	values, last, undetected := p.Values, 0.0, 0
	for _, v := range values {
		if v == input.Undetected {
			undetected++
		} else if v > last {
			last = v
		}
	}
	for i, v := range values {
		values[i] = -min(v, last)
	}
	p.notef("the values are Ct; negated them, so that higher is more (--transform)")
	if undetected > 0 {
		p.notef("read %s as below detection, at cycle %g", record.Count(undetected, "undetermined cell"), last)
	}
	return p.dropAtFloor()
}

// log2 divides by the factors, if there are any, and takes log2(x+1).
func (p preparer) log2(factors []float64, done string) {
	if factors == nil {
		factors = slices.Repeat([]float64{1}, len(p.Samples))
	}
	normalise.Log2(p.Rows(), factors, p.Cores())
	p.notef("%s", done)
}

// impute fills in the missing values, and returns where they were.
func (p preparer) impute() [][]int32 {
	rows := p.Rows()
	gaps, cells := make([][]int32, len(rows)), 0
	var features []string
	for i, row := range rows {
		for j, v := range row {
			if math.IsNaN(v) {
				gaps[i] = append(gaps[i], int32(j))
			}
		}
		if n := len(gaps[i]); n > 0 {
			features, cells = append(features, fmt.Sprintf("%s (%d)", p.Features[i], n)), cells+n
		}
	}
	if cells == 0 {
		return nil
	}
	normalise.Impute(rows, p.Cores())
	p.NoteItems(p.Name(), "imputed "+record.Count(cells, "missing cell")+" in", "feature", fmt.Sprintf("from the %d nearest features", normalise.Neighbours), features)
	return gaps
}
