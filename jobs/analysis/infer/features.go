package infer

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// backgroundFeatures is how many features CLR sets a pair against, where few
// pairs are asked for. All of a transcriptome would cost more than the pairs.
const backgroundFeatures = 5000

// features names the matrix's rows, and lists in ascending order those that are
// sources, targets, and in CLR's background.
type features struct {
	Names                        []string
	Sources, Targets, Background []int
}

// involved lists the features that are a source or a target.
func (f features) involved() []int { return union(f.Sources, f.Targets) }

// readFeatures returns the cohort, cut to the features that the job needs.
func readFeatures(l *input.Loader, o Options) (*cohort.Cohort, features, error) {
	c, f, err := readCohort(l, o)
	if err == nil {
		err = f.narrow(l, o)
	}
	if err != nil {
		return nil, f, err
	}
	f.Background = seq.Spread(len(f.Names), max(backgroundFeatures, min(len(f.Sources), len(f.Targets))))
	kept := union(f.Sources, f.Targets, f.Background)
	if len(kept) > maxFeatures {
		return nil, f, mistake.Errorf("%s has %s, and infer takes up to %s; give --regulators and --target-list",
			c.Name, report.Count(len(kept), "varying feature"), report.Comma(maxFeatures))
	}
	c.KeepFeatures(kept)
	return c, features{c.Features, seq.Locate(kept, f.Sources), seq.Locate(kept, f.Targets), seq.Locate(kept, f.Background)}, nil
}

// readCohort reads the matrices, and says which features can be sources and targets.
func readCohort(l *input.Loader, o Options) (*cohort.Cohort, features, error) {
	if len(o.Matrices) == 0 {
		mirna, mrna, err := cohort.Paired(l, o.MiRNA, o.MRNA, o.Cohort)
		if err != nil {
			return nil, features{}, err
		}
		c := cohort.Stack(l, "the matrix", mirna, mrna)
		return c, features{Names: c.Features, Sources: seq.Locate(c.Features, mirna.Features), Targets: seq.Locate(c.Features, mrna.Features)}, nil
	}
	c, err := cohort.Read(l, o.Matrices, o.Cohort)
	if err != nil {
		return nil, features{}, err
	}
	if len(c.Features) < 2 {
		return nil, features{}, mistake.Errorf("the matrix has %s, and infer needs 2 or more", report.Count(len(c.Features), "varying feature"))
	}
	return c, features{Names: c.Features, Sources: seq.Places(len(c.Features)), Targets: seq.Places(len(c.Features))}, nil
}

// narrow cuts the sources and the targets to the user's lists.
func (f *features) narrow(l *input.Loader, o Options) (err error) {
	if f.Sources, err = f.listed(l, input.ReadRegulators, "--regulators", o.Regulators, f.Sources); err != nil {
		return err
	}
	if f.Targets, err = f.listed(l, input.ReadList, "--target-list", o.TargetList, f.Targets); err != nil {
		return err
	}
	if at := slices.Index(f.Targets, f.Sources[0]); len(f.Sources) == 1 && at >= 0 {
		only := f.Names[f.Sources[0]]
		if f.Targets = slices.Delete(f.Targets, at, at+1); len(f.Targets) == 0 {
			return mistake.Errorf("%s is the only regulator and the only target, so there is no pair to score", only)
		}
		l.Note(only+" has no regulator but itself, and is skipped as a target.", []string{only})
	}
	return nil
}

// listed returns the candidates that the lists name, or all if there is no list.
func (f *features) listed(l *input.Loader, read func(*input.Loader, ...string) ([]string, error), flag string, paths []string, candidates []int) ([]int, error) {
	if len(paths) == 0 {
		return candidates, nil
	}
	list, err := read(l, paths...)
	if err != nil {
		return nil, err
	}
	matches, err := l.Match(flag+" "+strings.Join(paths, ", "), list, "the matrix", seq.Pick(f.Names, candidates))
	return seq.Pick(candidates, union(matches...)), err
}

func union(lists ...[]int) []int { return seq.Distinct(slices.Concat(lists...)) }

func (f features) shape(all []float64) shape {
	filled := floats.Count(func(value float64) bool { return value != 0 }, all)
	return shape{
		Features: len(f.Names), Samples: len(all) / len(f.Names), Sources: len(f.Sources), Targets: len(f.Targets),
		Both: len(f.Sources) + len(f.Targets) - len(f.involved()), Background: len(f.Background), Sparse: filled < len(all)/25,
	}
}
