package input

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// Units is what a matrix's numbers are.
type Units uint8

// The units that mirgrid tells apart.
const (
	Logged Units = iota // or any other values that are used as they are
	Counts              // reads, whole or shared out as RSEM and salmon do
	Linear              // TPM, FPKM, RPM or intensities
	Ct                  // cycles of qPCR, which rise as expression falls
)

// unitsOfTransform is what each value of --transform but auto declares.
var unitsOfTransform = map[string]Units{"none": Logged, "counts": Counts, "log2": Linear, "ct": Ct}

const (
	// loggedAtMost is more than any logarithm of an expression.
	loggedAtMost = 100
	// leastCycles is less than the median of any table of cycles, and more than that of their differences.
	leastCycles = 10
	// LeastForDepth is the fewest features that show how deeply each sample was read.
	LeastForDepth = 5
)

// Undetected stands, until the matrix is prepared, for a qPCR reaction that never crossed its threshold.
var Undetected = math.Inf(1)

// evidence sums up a matrix's values.
type evidence struct {
	seq.Span
	// median and mean leave out the zeros; whole, negative and cycles are shares of the rest.
	median, mean, whole, negative, cycles float64
}

// weigh looks at the range of all values, and otherwise at about 100,000 evenly
// spread ones. Constant features, which will be dropped, have no say.
func (m *Matrix) weigh() evidence {
	e := evidence{Span: seq.SpanOf(nil)}
	var some []float64
	step := len(m.Values)/100_000 + 1
	for i, row := range m.Rows() {
		span := seq.SpanOf(row)
		if len(row) > 1 && span.Min == span.Max {
			continue
		}
		e.Min, e.Max = min(e.Min, span.Min), max(e.Max, span.Max)
		for j := i % step; j < len(row); j += step {
			if v := row[j]; v != 0 && !math.IsNaN(v) && v != Undetected {
				some = append(some, v)
			}
		}
	}
	if len(some) == 0 {
		return e
	}
	slices.Sort(some)
	share := func(test func(float64) bool) float64 { return float64(seq.CountFunc(some, test)) / float64(len(some)) }
	e.median, e.mean = some[len(some)/2], seq.Mean(some)
	e.whole, e.negative = share(func(v float64) bool { return v == math.Floor(v) }), share(func(v float64) bool { return v < 0 })
	e.cycles = share(func(v float64) bool { return v >= 3 && v <= 50 || isNoCycle(v) })
	return e
}

// areCounts takes values to be reads if all are whole, or if they are large and
// far more are whole than rounding would make.
func (e evidence) areCounts() bool {
	return e.Min >= 0 && e.Max != Undetected && (e.whole == 1 || e.whole > 0.25 && e.Max > loggedAtMost)
}

// areCycles reports whether the values lie where those of qPCR do, from about 10 to 40.
func (e evidence) areCycles() bool {
	return e.cycles == 1 && e.median >= 18 && e.median <= 40
}

// isNoCycle reports whether a number is one that qPCR machines write for a reaction that never crossed its threshold.
func isNoCycle(v float64) bool { return v == 0 || v == 999 }

// markNoCycles makes such numbers Undetected. Among differences of cycles, which are small, 0 is a value.
func (g *RawMatrix) markNoCycles() {
	if g.weigh().median < leastCycles {
		return
	}
	for i, v := range g.Values {
		if isNoCycle(v) {
			g.Values[i] = Undetected
		}
	}
}

// sharesOf returns 1 if the values are proportions, 100 if they are percentages, and otherwise 0.
// Their range is that of logarithms, so only the samples' totals give them away.
func (m *Matrix) sharesOf() float64 {
	totals := make([]float64, len(m.Samples))
	for _, row := range m.Rows() {
		for j, v := range row {
			if v < 0 || v > 100 {
				return 0
			} else if v > 0 {
				totals[j] += v
			}
		}
	}
	switch span := seq.SpanOf(totals); {
	case len(m.Features) < LeastForDepth:
	case span.Min > 0.5 && span.Max < 1.01:
		return 1
	case span.Min > 99 && span.Max < 101:
		return 100
	}
	return 0
}

// units tells what the values are, from the flag, the file's headers and the
// values themselves. Where that leaves two readings, it asks. Shares are made per million.
func (g *RawMatrix) units(l *Loader, transform string) (Units, error) {
	e := g.weigh()
	if units, declared := unitsOfTransform[transform]; declared {
		return units, g.checkUnits(units, transform, e)
	}
	if whole := g.sharesOf(); whole > 0 {
		l.Notef("%s: the values are shares of each sample; made them per million (--transform)", g.Name())
		floats.Scale(1e6/whole, g.Values)
		return Linear, nil
	}
	switch {
	case g.named == Counts && e.Min >= 0:
		return Counts, nil
	case e.areCycles() && (g.named == Ct || e.Max == Undetected):
		return Ct, nil
	case e.Max == Undetected:
		return 0, g.Errorf("it has cells such as Undetermined, and its numbers do not look like cycles of qPCR; give --transform ct if they are, or else write NA")
	case e.areCycles():
		return 0, g.Errorf("its values lie from %g to %g, as both Ct values and logged intensities do, and one falls where the other rises; give --transform ct or --transform none", e.Min, e.Max)
	case g.named == Ct && !e.areCounts() && e.median <= 40:
		return 0, g.Errorf("it speaks of Ct, but its values lie from %g to %g; give --transform ct if they fall as expression rises, as ΔCt does, or else --transform none or log2", e.Min, e.Max)
	case len(g.Features) < LeastForDepth && e.Max <= loggedAtMost:
		return Logged, nil
	case e.areCounts() && e.Max < 20:
		return 0, g.Errorf("its values are whole numbers up to %g, which may be very low counts or scores; give --transform counts with a low --min-count, or --transform none", e.Max)
	case e.areCounts():
		return Counts, nil
	case e.Max <= loggedAtMost && (e.Min < 0 || e.Max <= 35 || e.mean < 1.5*e.median):
		return Logged, nil
	case e.negative > 0.1 || e.Min < -e.Max/10:
		return 0, g.Errorf("its values lie from %g to %g, which is too wide for logarithms and too negative to take them; give the values as they were before centring, or --transform none to use these", e.Min, e.Max)
	}
	return Linear, nil
}

// checkUnits refuses values that cannot be what --transform declares.
func (g *RawMatrix) checkUnits(units Units, transform string, e evidence) error {
	where := func(value float64) string {
		i := slices.Index(g.Values, value)
		return record.Brief(g.Features[i/len(g.Samples)]) + " in " + record.Brief(g.Samples[i%len(g.Samples)])
	}
	switch {
	case units != Ct && e.Max == Undetected:
		return g.Errorf("%s is undetermined, as in qPCR; give --transform ct, or write NA", where(e.Max))
	case (units == Counts || units == Linear) && e.Min < 0:
		return g.Errorf("--transform %s needs values of 0 or more, but %s is %g; if the values are logged already, give --transform none", transform, where(e.Min), e.Min)
	}
	return nil
}

// holdsReads reports whether one file's rows of the same name should be added up.
func (g *RawMatrix) holdsReads(transform string) bool {
	return transform == "counts" || transform == "auto" && (g.named == Counts || g.weigh().areCounts())
}

var cyclesWord = regexp.MustCompile(`(^|[^A-Za-z])(d{0,2}|[Dd]elta)(Ct|CT|Cq|CQ|Crt)($|[^A-Za-z\d])|(?i)\b(raw|mean) ct\b|\bct (mean|values?)\b`)

// namesCycles reports whether a title, the corner or every sample's header speaks of
// Ct or Cq. Some samples alone may be controls, and GEO's summary may speak of another experiment.
func namesCycles(f *file, y *matrixLayout) bool {
	for _, row := range f.Head {
		switch first := row.Cells[0]; {
		case row.Line >= y.from:
			return false
		case row.Line == y.header.Line:
			if cyclesWord.MatchString(first) || !slices.ContainsFunc(y.numeric, func(i int) bool { return !cyclesWord.MatchString(y.header.Cell(i)) }) {
				return true
			}
		case strings.HasPrefix(first, "!") && !strings.HasPrefix(first, "!Sample_data_processing"):
		case slices.ContainsFunc(row.Cells, cyclesWord.MatchString):
			return true
		}
	}
	return false
}
