// Package cohort turns matrices and a sample sheet into prepared values, with
// each sample's group and covariates. The samples are chosen first, so the
// filters and the size factors see only those that are analysed.
package cohort

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Cohort is a prepared matrix, and what is known of its samples. Every value is
// finite and on a log scale, and no feature is constant.
type Cohort struct {
	input.Matrix
	Design
	// Name is what messages call it, such as "the mRNA matrix".
	Name string
	// Units is what the values were in the files.
	Units input.Units
	// SizeFactors is nil unless each value is log2(reads/factor + 1), with its sample's factor.
	SizeFactors []float64
	// Imputed holds, by feature, the samples whose value was missing. It is nil if none was.
	Imputed [][]int32
}

// Counts returns a feature's reads. The cohort must have SizeFactors.
func (c *Cohort) Counts(feature int) []float64 {
	counts := slices.Clone(c.Row(feature))
	for j, v := range counts {
		counts[j] = (math.Exp2(v) - 1) * c.SizeFactors[j]
	}
	return counts
}

// Adjust removes from every feature what Terms and the contrast's groups
// explain, and returns the degrees of freedom that this takes. Each feature
// keeps its mean, and one that is explained wholly becomes constant.
func (c *Cohort) Adjust() (lost int) {
	terms := c.Terms()
	if c.Group != nil && !c.keepsOthers {
		terms = append(terms, c.Group)
	}
	effects := linear.Intercept(len(c.Samples)).With(terms...)[1:]
	if len(effects) > 0 {
		for _, row := range c.Rows() {
			effects.Remove(row)
		}
		c.SizeFactors = nil
	}
	return len(effects)
}

// Known returns the features, for the public tables to be matched to.
func (c *Cohort) Known() knowledge.Features { return knowledge.Features{In: c.Name, Names: c.Features} }

// Read reads matrices of any kind, or study tables, as one cohort. Files that
// share their samples are prepared apart, and then stacked.
func Read(l *input.Loader, paths []string, o Options) (*Cohort, error) {
	parts, err := input.ReadMatrices(l, paths, o.MatrixOptions)
	if err != nil {
		return nil, err
	}
	return Of(l, parts, o)
}

// Of is Read, for matrices that have been read.
func Of(l *input.Loader, parts []*input.RawMatrix, o Options) (*Cohort, error) {
	return one(l, source{"the matrix", parts}, o)
}

// MiRNA reads --mirna. Call it before any other read, since the miRNAs say
// which species' rows are wanted.
func MiRNA(l *input.Loader, paths []string, o Options) (*Cohort, error) {
	s, err := readMiRNA(l, paths, o)
	if err != nil {
		return nil, err
	}
	return whole(l, s, o)
}

// MRNA reads --mrna.
func MRNA(l *input.Loader, paths []string, o Options) (*Cohort, error) {
	s, err := readMRNA(l, paths, o)
	if err != nil {
		return nil, err
	}
	return whole(l, s, o)
}

// Paired reads both, and keeps the samples that they share, in the same order
// and with the same Design. Each matrix keeps its own names for them.
func Paired(l *input.Loader, mirnaPaths, mrnaPaths []string, o Options) (mirna, mrna *Cohort, err error) {
	a, err := readMiRNA(l, mirnaPaths, o)
	if err != nil {
		return nil, nil, err
	}
	b, err := readMRNA(l, mrnaPaths, o)
	if err != nil {
		return nil, nil, err
	}
	both, err := build(l, o, a, b)
	if err != nil {
		return nil, nil, err
	}
	return both[0], both[1], cmp.Or(both[0].checkStorable(l), both[1].checkStorable(l))
}

// source is the matrices of one flag.
type source struct {
	name  string
	parts []*input.RawMatrix
}

func readMiRNA(l *input.Loader, paths []string, o Options) (source, error) {
	own := *l // a loader's first read fixes the species of its --families
	parts, err := readExpression(&own, "--mirna", paths, o)
	if l.Log = own.Log; err == nil {
		FollowSpecies(l, parts[0].Features)
	}
	return source{"the miRNA matrix", parts}, err
}

func readMRNA(l *input.Loader, paths []string, o Options) (source, error) {
	parts, err := readExpression(l, "--mrna", paths, o)
	if err == nil && names.Share(parts[0].Features, names.IsMiRNA) > 0.5 {
		err = mistake.Errorf("--mrna %s holds miRNAs (%s), and genes are wanted; are --mrna and --mirna swapped?",
			strings.Join(paths, ", "), record.Examples(parts[0].Features))
	}
	return source{"the mRNA matrix", parts}, err
}

func readExpression(l *input.Loader, flag string, paths []string, o Options) ([]*input.RawMatrix, error) {
	parts, err := input.ReadMatrices(l, paths, o.MatrixOptions)
	if err == nil && parts[0].Study {
		return nil, mistake.Errorf("%s %s is a table of studies, and a matrix of expression in samples is wanted", flag, strings.Join(paths, ", "))
	}
	return parts, err
}

// whole is one, for an analysis that stores all of the matrix.
func whole(l *input.Loader, s source, o Options) (*Cohort, error) {
	c, err := one(l, s, o)
	if err != nil {
		return nil, err
	}
	return c, c.checkStorable(l)
}

func (c *Cohort) checkStorable(l *input.Loader) error {
	if err := l.CheckMemory(len(c.Values), input.BytesToStore); err != nil {
		return mistake.Errorf("%s: %w", c.Name, err)
	}
	return nil
}

func one(l *input.Loader, s source, o Options) (*Cohort, error) {
	cohorts, err := build(l, o, s)
	if err != nil {
		return nil, err
	}
	return cohorts[0], nil
}
