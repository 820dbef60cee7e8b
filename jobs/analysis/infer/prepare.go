package infer

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Prepare reads and checks the user's files, and returns the job.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (*Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	chosen, included, err := o.voters()
	if err != nil {
		return nil, err
	}
	slices.SortFunc(chosen, func(a, b voter) int { return methodIndex(a.Name) - methodIndex(b.Name) })

	o.Cohort.MinSamples = minSamples
	matrix, err := cohort.Read(l, o.Matrices, o.Cohort)
	if err != nil {
		return nil, err
	}
	if n := len(matrix.Features); n < 2 || n > maxFeatures {
		return nil, mistake.Errorf("the matrix has %s; infer needs from 2 to %s", report.Count(n, "varying feature"), report.Comma(maxFeatures))
	}
	if matrix.Study && o.MaxQ < 1 {
		return nil, mistake.Errorf("--max-q does not apply to a study table, whose edges have no q; use --min-score")
	}
	f, err := chooseFeatures(l, matrix.Features, o)
	if err != nil {
		return nil, err
	}

	j := &Job{
		Values: jobs.Attach(d, matrix.Values), Features: jobs.Attach(d, f), Shape: f.shape(matrix.Values),
		Reading: o.Cohort, Methods: chosen, Trees: o.Trees, Seed: d.Seed, Consensus: o.Consensus,
		MinScore: o.MinScore, MaxQ: o.MaxQ, Top: o.Top, Bootstrap: o.Bootstrap, Matrices: o.MethodMatrices,
	}
	if matrix.Study {
		j.Records = jobs.Attach(d, recordsTable(matrix.Records))
	}
	for i, path := range o.Includes {
		ranking, err := readRanking(l, path, f)
		if err != nil {
			return nil, err
		}
		j.Includes = append(j.Includes, include{included[i], jobs.Attach(d, ranking)})
	}
	return j, nil
}

func chooseFeatures(l *input.Loader, names []string, o Options) (f features, err error) {
	f.Names = names
	if f.Sources, err = listed(l, input.ReadRegulators, "--regulators", o.Regulators, names); err != nil {
		return f, err
	}
	if f.Targets, err = listed(l, input.ReadList, "--target-list", o.TargetList, names); err != nil {
		return f, err
	}
	if at := slices.Index(f.Targets, f.Sources[0]); len(f.Sources) == 1 && at >= 0 {
		only := names[f.Sources[0]]
		if f.Targets = slices.Delete(f.Targets, at, at+1); len(f.Targets) == 0 {
			return f, mistake.Errorf("%s is the only regulator and the only target, so there is no pair to score", only)
		}
		l.Note(only+" has no regulator but itself, and is skipped as a target.", []string{only})
	}
	return f, nil
}

// listed returns the features that the lists name, or all if there is no list.
func listed(l *input.Loader, read func(*input.Loader, ...string) ([]string, error), flag string, paths, names []string) ([]int, error) {
	if len(paths) == 0 {
		return seq.Places(len(names)), nil
	}
	list, err := read(l, paths...)
	if err != nil {
		return nil, err
	}
	matches, err := l.Match(flag+" "+strings.Join(paths, ", "), list, "the matrix", names)
	if err != nil {
		return nil, err
	}
	return union(matches...), nil
}

func union(lists ...[]int) []int { return seq.Distinct(slices.Concat(lists...)) }

func (f features) shape(all []float64) shape {
	both := len(f.Sources) + len(f.Targets) - len(union(f.Sources, f.Targets))
	filled := floats.Count(func(value float64) bool { return value != 0 }, all)
	return shape{len(f.Names), len(all) / len(f.Names), len(f.Sources), len(f.Targets), both, filled < len(all)/25}
}

// recordsTable keeps a study table's rows for signature and influence.
func recordsTable(records []input.StudyRecord) []byte {
	table := report.NewTable(network.RecordsFile, "", "study", "pmid", "disease", "mirna", "value", "class")
	for _, record := range records {
		var pmid any
		if record.PMID != 0 {
			pmid = record.PMID
		}
		table.Add(record.Study, pmid, record.Disease, record.MiRNA, record.Log2FC, record.Class)
	}
	return table.TSV()
}
