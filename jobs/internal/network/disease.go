package network

import (
	"maps"
	"math"
	"os"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/storage"
)

// Disease is one disease's part of a result from a study table.
type Disease struct {
	Name   string
	MiRNAs []string // sorted
	// Scores is the consensus among them, by source and then target.
	Scores storage.Array[float32]
	// Change is each miRNA's mean log2 fold change.
	Change storage.Array[float64]
	// Papers lists the PMIDs that report each miRNA, sorted. Where a record has
	// none, its study stands in, after StudyPrefix.
	Papers [][]string
}

// StudyPrefix starts an entry of Papers that is no PMID.
const StudyPrefix = "study "

// Edge is an edge of a disease's network.
type Edge struct {
	Source, Target string
	Score          float32
}

// CheckMinScore checks the range of --min-score.
func CheckMinScore(minScore float64) error {
	if minScore >= 0 && minScore <= 1 {
		return nil
	}
	return mistake.Errorf("--min-score is %v; it must be from 0 to 1", minScore)
}

// Passes reports whether a consensus score makes an edge. 0 is an unranked pair.
func Passes(score float32, minScore float64) bool { return score > 0 && score >= float32(minScore) }

// HasRecords reports whether the result is that of a study table.
func (f *Folder) HasRecords() bool {
	_, err := os.Stat(f.Path(RecordsFile))
	return err == nil
}

// DiseaseNames lists the diseases of a result from a study table, sorted.
func (f *Folder) DiseaseNames() ([]string, error) {
	if !f.HasRecords() {
		return nil, mistake.Errorf("%s has no diseases, as it lacks %s; run infer on a study table, such as PhenomiR or miR2Disease", f.dir, RecordsFile)
	}
	seen := map[string]bool{}
	for _, feature := range f.Features {
		disease, _ := input.SplitNode(feature)
		seen[disease] = true
	}
	return slices.Sorted(maps.Keys(seen)), nil
}

// Resolve returns the known diseases that were typed, sorted and distinct. An
// unknown one is an error that starts with from and offers the nearest.
func Resolve(l *input.Loader, from string, typed, known []string) ([]string, error) {
	places, err := l.Resolve(from, typed, known)
	return seq.Pick(known, places), err
}

// Diseases reads the diseases with the given names, as DiseaseNames spells them.
func (f *Folder) Diseases(l *input.Loader, names []string) ([]Disease, error) {
	change, papers, err := f.Records(l)
	if err != nil {
		return nil, err
	}
	features := map[string][]int{}
	for i, feature := range f.Features {
		disease, _ := input.SplitNode(feature)
		features[disease] = append(features[disease], i)
	}
	diseases := make([]Disease, len(names))
	for i, name := range names {
		d, own := &diseases[i], features[name]
		d.Name = name
		for _, feature := range own {
			_, mirna := input.SplitNode(f.Features[feature])
			d.MiRNAs, d.Change, d.Papers = append(d.MiRNAs, mirna), append(d.Change, change[feature]), append(d.Papers, papers[feature])
		}
		err := f.Rows(Consensus, own, func(_ int, row []float32) {
			for _, target := range own {
				d.Scores = append(d.Scores, row[target])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return diseases, f.Log(l, Consensus)
}

// Records returns each feature's mean log2 fold change and its papers.
func (f *Folder) Records(l *input.Loader) (change []float64, papers [][]string, err error) {
	table, err := ReadTable(l, f.Path(RecordsFile), input.Column{Role: "disease"}, input.Column{Role: "mirna"},
		input.Column{Role: "pmid", Optional: true}, input.Column{Role: "study", Optional: true}, input.Column{Role: "value", Optional: true})
	if err != nil {
		return nil, nil, err
	}
	values, err := table.Numbers("value")
	if err != nil {
		return nil, nil, err
	}
	change, papers = make([]float64, len(f.Features)), make([][]string, len(f.Features))
	counts := make([]float64, len(f.Features))
	for r, row := range table.Rows {
		feature, found := slices.BinarySearch(f.Features, input.StudyRecord{Disease: row[0], MiRNA: row[1]}.Node())
		if !found {
			continue
		}
		if pmid, study := row[2], row[3]; pmid != "" && pmid != "0" {
			papers[feature] = append(papers[feature], pmid)
		} else if study != "" {
			papers[feature] = append(papers[feature], StudyPrefix+study)
		}
		if !math.IsNaN(values[r]) {
			change[feature] += values[r]
			counts[feature]++
		}
	}
	for feature := range change {
		change[feature] /= max(counts[feature], 1)
		slices.Sort(papers[feature])
		papers[feature] = slices.Compact(papers[feature])
	}
	return change, papers, nil
}

// Edges returns the disease's network at minScore, in order of source and target.
func (d *Disease) Edges(minScore float64) []Edge {
	var edges []Edge
	n := len(d.MiRNAs)
	for k, score := range d.Scores {
		if Passes(score, minScore) {
			edges = append(edges, Edge{d.MiRNAs[k/n], d.MiRNAs[k%n], score})
		}
	}
	return edges
}

// Score returns the consensus from one miRNA to another, or 0 if the disease lacks either.
func (d *Disease) Score(source, target string) float32 {
	i, hasSource := slices.BinarySearch(d.MiRNAs, source)
	j, hasTarget := slices.BinarySearch(d.MiRNAs, target)
	if !hasSource || !hasTarget {
		return 0
	}
	return d.Scores[i*len(d.MiRNAs)+j]
}
