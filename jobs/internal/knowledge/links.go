package knowledge

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Features are the names that a table is matched to.
type Features struct {
	// In is what messages call them, such as "the mRNA matrix".
	In    string
	Names []string
}

// Tables are the files of one flag. They stay apart until they are matched,
// since each names its miRNAs by its own release of miRBase.
type Tables struct {
	kind
	paths []string
	links []*input.Links
}

// kind says how to read and match the tables of a flag.
type kind struct {
	flag                     string
	reader                   func(*input.Loader, []string) (*input.Links, error)
	findSources, findTargets finder
}

// The kinds of table of regulators and what they regulate.
var (
	// Targets lead from miRNAs to genes.
	Targets = kind{"--targets", input.ReadTargets, findMeasured, findGenes}
	// TFGenes lead from genes to genes.
	TFGenes = kind{"--tf-gene", input.ReadTFGenes, findGenes, findGenes}
	// TFMiRNAs lead from genes to miRNAs.
	TFMiRNAs = kind{"--tf-mirna", input.ReadTFMiRNAs, findGenes, findListed}
)

// Edges reads tables, and returns each source's edges to the targets.
func (k kind) Edges(l *input.Loader, paths []string, sources, targets Features) ([]Edges, error) {
	tables, err := k.Read(l, paths)
	if err != nil {
		return nil, err
	}
	return tables.Match(l, sources, targets)
}

// Read reads tables side by side.
func (k kind) Read(l *input.Loader, paths []string) (Tables, error) {
	t := Tables{k, paths, make([]*input.Links, len(paths))}
	var reads []func(*input.Loader) error
	for i, path := range paths {
		reads = append(reads, func(l *input.Loader) (err error) {
			t.links[i], err = k.reader(l, []string{path})
			return err
		})
	}
	return t, l.Together(reads...)
}

// Names returns all the tables' sources and targets, sorted.
func (t Tables) Names() (sources, targets []string) {
	for _, links := range t.links {
		sources, targets = append(sources, links.Sources...), append(targets, links.Targets...)
	}
	return seq.Distinct(sources), seq.Distinct(targets)
}

// Match returns each source's edges to the targets.
func (t Tables) Match(l *input.Loader, sources, targets Features) ([]Edges, error) {
	var rows []input.Link
	for i, links := range t.links {
		table := t.flag + " " + record.Label(t.paths[i])
		from, err := t.findSources(l, table, links.Sources, sources)
		if err != nil {
			return nil, err
		}
		to, err := t.findTargets(l, table, links.Targets, targets)
		if err != nil {
			return nil, err
		}
		rows = place(rows, l, table, links, from, to)
	}
	return Collect(len(sources.Names), rows...), nil
}

// Interactions reads tables of protein interactions, and returns each gene's edges to its partners.
func Interactions(l *input.Loader, paths []string, genes Features) ([]Edges, error) {
	links, err := input.ReadPPI(l, paths)
	if err != nil {
		return nil, err
	}
	places, err := findGenes(l, "--ppi", links.Sources, genes)
	if err != nil {
		return nil, err
	}
	var rows []input.Link
	for _, row := range place(nil, l, "--ppi", links, places, places) {
		if row.Source != row.Target {
			rows = append(rows, row, input.Link{Source: row.Target, Target: row.Source})
		}
	}
	if rows == nil {
		return nil, mistake.Errorf("--ppi: none of its %s joins two genes of %s", record.Count(len(links.Links), "interaction"), genes.In)
	}
	return Collect(len(genes.Names), rows...), nil
}

// finder returns the features that each of a table's names stands for.
type finder func(l *input.Loader, table string, list []string, features Features) ([][]int, error)

func findListed(l *input.Loader, table string, list []string, features Features) ([][]int, error) {
	return l.Match(table, list, features.In, features.Names)
}

// findGenes says nothing unless no gene is found, since most of a table's genes may be unmeasured.
func findGenes(l *input.Loader, table string, list []string, genes Features) ([][]int, error) {
	rows, err := l.Find(list, genes.Names)
	if err != nil || slices.ContainsFunc(rows, func(found []int) bool { return len(found) > 0 }) {
		return rows, err
	}
	return findListed(l, table, list, genes)
}

// findMeasured looks up the features, so that the log lists those of which the table says nothing.
func findMeasured(l *input.Loader, table string, list []string, mirnas Features) ([][]int, error) {
	listed, err := l.Match(mirnas.In, mirnas.Names, table, list)
	rows := make([][]int, len(list))
	for row, found := range listed {
		for _, name := range found {
			rows[name] = append(rows[name], row)
		}
	}
	return rows, err
}

// place appends each link, once for every pair of features that its ends stand for.
func place(rows []input.Link, l *input.Loader, table string, links *input.Links, sources, targets [][]int) []input.Link {
	measured, placed := 0, 0
	for _, link := range links.Links {
		pairs := len(sources[link.Source]) * len(targets[link.Target])
		measured, placed = measured+min(pairs, 1), placed+pairs
	}
	rows = slices.Grow(rows, placed)
	for _, link := range links.Links {
		row := link
		for _, from := range sources[link.Source] {
			for _, to := range targets[link.Target] {
				row.Source, row.Target = int32(from), int32(to)
				rows = append(rows, row)
			}
		}
	}
	l.Notef("%s: %d of %s are between measured molecules", table, measured, record.Count(len(links.Links), "edge"))
	return rows
}
