// Package network is the layout of infer's result folder, for the jobs that
// start from one.
package network

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/mistake"
)

// The files of a result.
const (
	EdgesFile = "edges.tsv"
	// FeaturesFile names every source and target, and the rows of the Ranks.
	FeaturesFile = "features.txt"
	// SourcesFile and TargetsFile name the rows and the columns of the matrices of scores.
	SourcesFile = "sources.txt"
	TargetsFile = "targets.txt"
	AboutFile   = "network.json"
	// RecordsFile exists for a study table: study, pmid, disease, mirna, value, class.
	RecordsFile = "records.tsv"
	// Consensus names the matrix that every result has.
	Consensus = "consensus"
	// Ranks names the matrix from which any pair's ρ follows: a measure.Ranker's row for each feature.
	Ranks = "ranks"
)

// Version is that of the folder's layout. A folder of version 1 has no
// AboutFile and no Ranks, and its matrices are features × features.
const Version = 2

// About says which pairs are the network's edges.
type About struct {
	Version  int     `json:"version"`
	MinScore float64 `json:"min_score"`
	// Top is the most edges, or 0 for all.
	Top int `json:"top"`
	// Sign is −1 or +1 if only the edges whose ρ has that sign are wanted.
	Sign int `json:"sign"`
	// Test is absent where edges have no q.
	Test *Test `json:"test,omitempty"`
}

// Test is how a network's pairs were tested.
type Test struct {
	measure.SpearmanTest
	MaxQ float64 `json:"max_q"`
	// LeastLevel is the level from which a pair's q is within MaxQ.
	LeastLevel int `json:"least_level"`
}

// Folder is a result of infer.
type Folder struct {
	About
	// Features is sorted. Sources and Targets are places in it, ascending.
	Features         []string
	Sources, Targets []int

	dir string
}

// DefaultMinScore is the consensus score from which a pair is an edge.
const DefaultMinScore = 0.9

// Open reads the names in the result at dir.
func Open(dir string) (f *Folder, err error) {
	f = &Folder{About: About{Version: 1, MinScore: DefaultMinScore}, dir: dir}
	if f.Features, err = f.names(FeaturesFile); err != nil {
		return nil, err
	}
	about, err := os.ReadFile(f.Path(AboutFile))
	if errors.Is(err, fs.ErrNotExist) {
		f.Sources, f.Targets = seq.Places(len(f.Features)), seq.Places(len(f.Features))
		return f, nil
	}
	if err == nil {
		err = json.Unmarshal(about, &f.About)
	}
	if err != nil {
		return nil, mistake.Errorf("%s: %w", f.Path(AboutFile), err)
	}
	if f.Version > Version {
		return nil, mistake.Errorf("%s was written by a later mirgrid, in layout %d; this one reads up to %d", dir, f.Version, Version)
	}
	if f.Sources, err = f.places(SourcesFile); err != nil {
		return nil, err
	}
	f.Targets, err = f.places(TargetsFile)
	return f, err
}

func (f *Folder) names(file string) (names []string, err error) {
	text, err := os.ReadFile(f.Path(file))
	if err != nil {
		return nil, mistake.Errorf("%s is not a result of mirgrid infer: %w", f.dir, err)
	}
	for line := range strings.Lines(string(text)) {
		if name, _, _ := (table.Dialect{Sep: '\t'}).Cut(strings.TrimRight(line, "\r\n")); name != "" {
			names = append(names, name)
		}
	}
	return names, nil
}

func (f *Folder) places(file string) (places []int, err error) {
	names, err := f.names(file)
	for _, name := range names {
		place, found := slices.BinarySearch(f.Features, name)
		if !found {
			return nil, mistake.Errorf("%s has %q, which %s lacks; were they changed by hand?", f.Path(file), name, FeaturesFile)
		}
		places = append(places, place)
	}
	return places, err
}

// Path is where one of the result's files is.
func (f *Folder) Path(file string) string { return filepath.Join(f.dir, file) }
