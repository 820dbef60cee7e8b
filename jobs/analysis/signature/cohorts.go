package signature

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// cohortJob compares the networks of several cohorts or groups.
type cohortJob struct {
	Names []string `json:"names"`
	// Data holds the features that all the networks have.
	Data jobs.Input[cohorts] `json:"data"`
	// Listed is the number of pairs that are an edge somewhere, and Pairs that of all that every network ranked.
	Listed int `json:"listed"`
	Pairs  int `json:"pairs"`
	// Values is the number of ranks in all the networks.
	Values int `json:"values"`
	// Directed is set where the sources and the targets are not the same features.
	Directed bool `json:"directed"`
}

// mostCohorts is how many networks a mask of 64 bits can tell apart.
const mostCohorts = 64

// cohorts is the networks, on the features that they share.
type cohorts struct {
	Features []string
	Ranks    [][]storage.Array[float64] // by network and feature
	Tests    []measure.SpearmanTest
	// Source and Target are the pairs that are an edge somewhere. Bit k of In is set if network k has it.
	Source, Target storage.Array[int32]
	In             storage.Array[uint64]
}

func prepareCohorts(d *jobs.Draft, l *input.Loader, o Options) (*cohortJob, error) {
	if len(o.Diseases)+len(o.Classes) > 0 || len(o.Folders) > mostCohorts {
		return nil, mistake.Errorf("give one result of a study table with --disease or --classes, or 2 to %d results of expression with neither", mostCohorts)
	}
	folders, rows := make([]*network.Folder, len(o.Folders)), make([][][]float64, len(o.Folders))
	for k, dir := range o.Folders {
		var err error
		if folders[k], err = network.Open(dir); err != nil {
			return nil, err
		}
		if rows[k], err = folders[k].RankRows(l); err != nil {
			return nil, err
		}
	}
	places, err := sharedFeatures(l, o.Folders, folders)
	if err != nil {
		return nil, err
	}
	j, c := &cohortJob{Names: cohortNames(o.Folders)}, cohorts{Features: seq.Pick(folders[0].Features, places[0])}
	if len(seq.Distinct(j.Names)) < len(j.Names) {
		return nil, mistake.Errorf("a folder is given twice among %s", strings.Join(o.Folders, ", "))
	}
	isRanked := j.measure(folders, places)
	listed := map[[2]int32]uint64{}
	for k, folder := range folders {
		c.Tests, c.Ranks = append(c.Tests, folder.Test.SpearmanTest), append(c.Ranks, nil)
		number := slices.Repeat([]int32{-1}, len(folder.Features))
		for i, place := range places[k] {
			number[place], c.Ranks[k] = int32(i), append(c.Ranks[k], rows[k][place])
		}
		j.Values += len(places[k]) * folder.Test.Samples
		edges, err := folder.Edges(l, o.MinScore)
		if err != nil {
			return nil, err
		}
		for _, e := range edges {
			if a, b := number[e.Source], number[e.Target]; a >= 0 && b >= 0 && isRanked(a, b) {
				// ρ has no direction, so a pair that was ranked both ways is one edge.
				if b < a && isRanked(b, a) {
					a, b = b, a
				}
				listed[[2]int32{a, b}] |= 1 << k
			}
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(listed), func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }) {
		c.Source, c.Target, c.In = append(c.Source, pair[0]), append(c.Target, pair[1]), append(c.In, listed[pair])
	}
	j.Data, j.Listed = jobs.Attach(d, c), len(listed)
	l.Notef("the networks share %s, with %s that all of them ranked", report.Count(len(c.Features), "feature"), report.Count(j.Pairs, "pair"))
	return j, nil
}

// sharedFeatures returns, for each folder, the places of the features that all
// have. A name that stands for several in another folder, as a precursor does for its arms, is left out.
func sharedFeatures(l *input.Loader, dirs []string, folders []*network.Folder) ([][]int, error) {
	first := folders[0].Features
	places, shared := [][]int{seq.Places(len(first))}, seq.Places(len(first))
	for k, folder := range folders[1:] {
		matches, err := l.Match(dirs[0], first, dirs[k+1], folder.Features)
		if err != nil {
			return nil, err
		}
		own, claims := make([]int, len(first)), make([]int, len(folder.Features))
		for i, found := range matches {
			if len(found) == 1 {
				own[i] = found[0]
				claims[found[0]]++
			}
		}
		shared = slices.DeleteFunc(shared, func(i int) bool {
			return len(matches[i]) != 1 || claims[own[i]] > 1 && first[i] != folder.Features[own[i]]
		})
		places = append(places, own)
	}
	for k := range places {
		places[k] = seq.Pick(places[k], shared)
	}
	return places, nil
}

// measure counts the pairs that every network ranked, and returns the test of one.
func (j *cohortJob) measure(folders []*network.Folder, places [][]int) (isRanked func(source, target int32) bool) {
	inAll := func(side func(*network.Folder) []int) []bool {
		is := slices.Repeat([]bool{true}, len(places[0]))
		for k, folder := range folders {
			for i, place := range places[k] {
				_, found := slices.BinarySearch(side(folder), place)
				is[i] = is[i] && found
			}
		}
		return is
	}
	isSource, isTarget := inAll(func(f *network.Folder) []int { return f.Sources }), inAll(func(f *network.Folder) []int { return f.Targets })
	both := len(seq.Where(len(isSource), func(i int) bool { return isSource[i] && isTarget[i] }))
	j.Pairs, j.Directed = seq.Count(isSource, true)*seq.Count(isTarget, true)-both*(both+1)/2, !slices.Equal(isSource, isTarget)
	return func(source, target int32) bool { return isSource[source] && isTarget[target] }
}

// cohortNames names the networks after their folders, in full where the last parts are alike.
func cohortNames(dirs []string) (names []string) {
	for _, dir := range dirs {
		names = append(names, filepath.Base(dir))
	}
	if len(seq.Distinct(names)) < len(names) {
		for k, dir := range dirs {
			names[k] = filepath.Clean(dir)
		}
	}
	return names
}
