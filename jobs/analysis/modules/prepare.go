package modules

import (
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

const (
	// With fewer samples, a level holds one or two, and the vote means nothing.
	minSamples = 10
	// maxSamples is what a tally's 16 bits can count.
	maxSamples = 65_535
	maxSize    = 1000
)

// Options are the flags of the command.
type Options struct {
	MiRNA, MRNA   []string // paths of the matrices
	Matrix        input.MatrixOptions
	Method        string
	Size          int
	PPI, GeneSets []string // paths, for the tests
}

// Defaults returns the paper's settings.
func Defaults() Options { return Options{Method: mimrms, Size: 50} }

func (o Options) check() error {
	switch {
	case len(o.MiRNA) == 0 || len(o.MRNA) == 0:
		return mistake.Errorf("--mirna and --mrna are both needed: the two expression matrices of the same samples")
	case !slices.Contains([]string{mimrms, mrmr, linear}, o.Method):
		return mistake.Errorf("--method %q: choose %s, %s or %s", o.Method, mimrms, mrmr, linear)
	case o.Size < 1 || o.Size > maxSize:
		return mistake.Errorf("--size %d: give from 1 to %d genes; the usual is 50", o.Size, maxSize)
	}
	return nil
}

// Prepare reads and pairs the matrices, and reads what the modules are tested against.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	o.Matrix.MinSamples = minSamples
	mirna, mrna, err := cohort.Paired(l, o.MiRNA, o.MRNA, o.Matrix)
	if err != nil {
		return nil, err
	}
	if len(mrna.Samples) > maxSamples {
		return nil, mistake.Errorf("%d paired samples are over the limit of %d for modules; give fewer", len(mrna.Samples), maxSamples)
	}
	mirnas, err := withLevels(l, mirna)
	if err != nil {
		return nil, err
	}
	genes := profiles{Names: mrna.Features}
	for _, row := range mrna.Rows() {
		genes.Rows = append(genes.Rows, row)
	}
	if o.Size > len(genes.Names) {
		o.Size = len(genes.Names)
		l.Notef("--size: the mRNA matrix has only %s, so all are ranked", report.Count(o.Size, "gene"))
	}
	j := &job{Search: search{
		Method: o.Method, Size: o.Size, MiRNAs: jobs.Attach(d, mirnas), Genes: jobs.Attach(d, genes),
		MiRNACount: len(mirnas.Names), GeneCount: len(genes.Names), Samples: len(mrna.Samples),
	}}
	if len(o.PPI) > 0 {
		if j.PPI, err = attachInteractome(d, l, o.PPI, genes.Names); err != nil {
			return nil, err
		}
	}
	if len(o.GeneSets) > 0 {
		j.Sets, err = attachSets(d, l, o.GeneSets, genes.Names)
	}
	return j, err
}

// withLevels drops the miRNAs that have the same level in every sample, about
// which no gene can tell anything.
func withLevels(l *input.Loader, m *input.Matrix) (kept profiles, err error) {
	var flat []string
	for i, row := range m.Rows() {
		if majorityShare(discretise(row)) == 1 {
			flat = append(flat, m.Features[i])
		} else {
			kept.Names, kept.Rows = append(kept.Names, m.Features[i]), append(kept.Rows, row)
		}
	}
	if len(kept.Names) == 0 {
		return kept, mistake.Errorf("--mirna: no miRNA has a value beyond its mean ± sd, so there are no levels to tell apart")
	}
	if flat != nil {
		l.Note(fmt.Sprintf("--mirna: dropped %s with no value beyond its mean ± sd", report.Count(len(flat), "miRNA")), flat)
	}
	return kept, nil
}

// attachInteractome keeps the interactions among the measured genes.
func attachInteractome(d *jobs.Draft, l *input.Loader, paths, genes []string) (jobs.Input[interactome], error) {
	links, err := input.ReadPPI(l, paths)
	if err != nil {
		return "", err
	}
	proteins, err := l.Match("the mRNA matrix", genes, "--ppi", links.Sources)
	if err != nil {
		return "", err
	}
	// Where several rows measure one protein, the first stands for it.
	geneOf := slices.Repeat([]int32{-1}, len(links.Sources))
	for gene, found := range slices.Backward(proteins) {
		if len(found) > 0 {
			geneOf[found[0]] = int32(gene)
		}
	}
	net := interactome{Partners: make([][]int32, len(genes))}
	for _, link := range links.Links {
		if a, b := geneOf[link.Source], geneOf[link.Target]; a >= 0 && b >= 0 {
			net.Partners[a], net.Partners[b] = append(net.Partners[a], b), append(net.Partners[b], a)
			net.Edges++
		}
	}
	if net.Edges == 0 {
		return "", mistake.Errorf("--ppi: none of its %s joins two genes of the mRNA matrix", report.Count(len(links.Links), "interaction"))
	}
	for _, partners := range net.Partners {
		slices.Sort(partners)
	}
	l.Notef("--ppi: %s among the measured genes", report.Count(net.Edges, "interaction"))
	return jobs.Attach(d, net), nil
}

func attachSets(d *jobs.Draft, l *input.Loader, paths, genes []string) (jobs.Input[geneSets], error) {
	read, err := input.ReadGeneSets(l, paths...)
	if err != nil {
		return "", err
	}
	var sets geneSets
	if sets.Members, err = l.SetMembers(read, "the mRNA matrix", genes); err != nil {
		return "", err
	}
	for _, set := range read {
		sets.Names = append(sets.Names, set.Name)
	}
	return jobs.Attach(d, sets), nil
}
