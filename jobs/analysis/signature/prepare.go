package signature

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// Options are the command's argument and flags.
type Options struct {
	// Folders are results of infer: one on a study table, or several on expression.
	Folders  []string
	Diseases []string // one class
	Classes  []string // files of class and disease
	// MinScore is nil for the edges that infer listed, or 0.9 in a study table.
	MinScore *float64
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{} }

// Prepare reads the networks.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (_ jobs.Job, err error) {
	j := &job{}
	if len(o.Folders) > 1 {
		j.Cohorts, err = prepareCohorts(d, l, o)
	} else {
		j.Classes, err = prepareClasses(d, l, o)
	}
	return j, err
}

func prepareClasses(d *jobs.Draft, l *input.Loader, o Options) (*classJob, error) {
	folder, err := network.Open(o.Folders[0])
	if err != nil {
		return nil, err
	}
	if folder.Test != nil {
		return nil, mistake.Errorf("%s is a network of expression, and has no diseases; give two or more such folders to compare, or run infer on a study table", o.Folders[0])
	}
	minScore := *cmp.Or(o.MinScore, new(network.DefaultMinScore))
	if err := network.CheckMinScore(minScore); err != nil {
		return nil, err
	}
	known, err := folder.DiseaseNames()
	if err != nil {
		return nil, err
	}
	classes, err := readClasses(l, o, known)
	if err != nil {
		return nil, err
	}
	j := &classJob{MinScore: minScore, Seed: d.Seed}
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		members := seq.Distinct(classes[name])
		j.Classes, j.Names = append(j.Classes, class{name, members}), append(j.Names, members...)
	}
	j.Names = seq.Distinct(j.Names)
	diseases, err := folder.Diseases(l, j.Names)
	if err != nil {
		return nil, err
	}
	for _, disease := range diseases {
		j.Pairs += len(disease.Scores)
	}
	_, papers, err := folder.Records(l)
	j.Diseases, j.Reports = jobs.Attach(d, diseases), jobs.Attach(d, reports(folder, papers))
	return j, err
}

// readClasses returns each class's diseases, as the result spells them.
func readClasses(l *input.Loader, o Options, known []string) (map[string][]string, error) {
	classes := map[string][]string{}
	for _, path := range o.Classes {
		table, err := input.ReadTable(l, path,
			input.Column{Role: "class", Headers: []string{"disease class", "category", "group"}},
			input.Column{Role: "disease", Headers: []string{"diseases", "disease name"}})
		if err != nil {
			return nil, err
		}
		for r, row := range table.Rows {
			found, err := network.Resolve(l, fmt.Sprintf("%s, line %d: the disease", path, table.Lines[r]), splitDiseases(row[1], known), known)
			if err != nil {
				return nil, err
			}
			classes[row[0]] = append(classes[row[0]], found...)
		}
	}
	classes = mergeSpellings(classes)
	if len(o.Diseases) > 0 {
		found, err := network.Resolve(l, "--disease", o.Diseases, known)
		if err != nil {
			return nil, err
		}
		classes[strings.Join(found, " + ")] = found
	}
	if len(classes) == 0 {
		return nil, mistake.Errorf("name the diseases of a class with --disease, once for each, or give --classes; %s has %q", o.Folders[0], known)
	}
	return classes, nil
}

// splitDiseases takes apart a cell that lists diseases with semicolons. Commas are part of many names.
func splitDiseases(cell string, known []string) []string {
	if slices.ContainsFunc(known, func(name string) bool { return names.Fold(name) == names.Fold(cell) }) || strings.Trim(cell, "; ") == "" {
		return []string{cell}
	}
	return slices.DeleteFunc(strings.Split(cell, ";"), func(name string) bool { return strings.TrimSpace(name) == "" })
}

// mergeSpellings joins the classes whose names differ only in case or spaces, under the first by name.
func mergeSpellings(classes map[string][]string) map[string][]string {
	merged, spelling := map[string][]string{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		key := names.Fold(name)
		if spelling[key] == "" {
			spelling[key] = name
		}
		merged[spelling[key]] = append(merged[spelling[key]], classes[name]...)
	}
	return merged
}
