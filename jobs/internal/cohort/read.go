// Package cohort reads the matrices of --mirna and --mrna, for the jobs
// that compare samples.
package cohort

import (
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// MiRNA reads --mirna. Call it before any other read, since the miRNAs say
// which species' rows are wanted.
func MiRNA(l *input.Loader, paths []string, o input.MatrixOptions) (*input.Matrix, error) {
	own := *l // a loader's first read fixes the species of its --families
	m, err := read(&own, "--mirna", paths, o)
	if l.Log = own.Log; err == nil {
		FollowSpecies(l, m.Features)
	}
	return m, err
}

// MRNA reads --mrna.
func MRNA(l *input.Loader, paths []string, o input.MatrixOptions) (*input.Matrix, error) {
	m, err := read(l, "--mrna", paths, o)
	if err == nil && names.Share(m.Features, names.IsMiRNA) > 0.5 {
		return nil, mistake.Errorf("--mrna %s holds miRNAs (%s), and genes are wanted; are --mrna and --mirna swapped?",
			strings.Join(paths, ", "), record.Examples(m.Features))
	}
	return m, err
}

// Paired reads both, and keeps the samples that they share: o.MinSamples or more.
func Paired(l *input.Loader, mirnaPaths, mrnaPaths []string, o input.MatrixOptions) (mirna, mrna *input.Matrix, err error) {
	if mirna, err = MiRNA(l, mirnaPaths, o); err != nil {
		return nil, nil, err
	}
	if mrna, err = MRNA(l, mrnaPaths, o); err != nil {
		return nil, nil, err
	}
	return mirna, mrna, input.Pair(l, mirna, mrna, o.MinSamples)
}

func read(l *input.Loader, flag string, paths []string, o input.MatrixOptions) (*input.Matrix, error) {
	m, err := input.ReadMatrix(l, paths, o)
	if err == nil && m.Study {
		return nil, mistake.Errorf("%s %s is a table of studies, and a matrix of expression in samples is wanted", flag, strings.Join(paths, ", "))
	}
	return m, err
}
