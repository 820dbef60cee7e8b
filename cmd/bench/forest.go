package main

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func init() {
	benchmarks["forest"] = benchForest
	benchmarks["cells"] = benchCells
	benchmarks["transcriptome"] = benchTranscriptome
}

// forestTrees is the number of trees that times are scaled to.
const forestTrees = 1000

// forestTargets are sampled on both sides: enough to fill the vectors, as in a whole network.
const forestTargets = 16

// benchForest times genie3 against ranger, in seconds a target, on the breast
// matrix and on four other shapes made from it.
func benchForest(b *bench) error {
	rows, err := sharedRows(breastMatrix)
	if err != nil {
		return err
	}
	return errors.Join(
		b.compareForests(shape{"breast", rows, forestTargets}, 4000, 300, 80),
		b.compareForests(shape{"50 samples", eachRow(rows, func(row []float64) []float64 { return row[:50] }), forestTargets}, 20_000, 1000, 20),
		b.compareForests(shape{"2,000 samples", joinRows(rows, 2000), forestTargets}, 400, 40, 20),
		b.compareForests(shape{"heavy ties", eachRow(rows, fiveLevels), forestTargets}, 4000, 300, 10),
		b.compareForests(shape{"99% zeros", eachRow(rows, mostlyZeros), forestTargets}, 20_000, 1000, 20),
	)
}

// benchCells is benchForest on sparse matrices of many samples, whose trees are deep and lopsided.
func benchCells(b *bench) (err error) {
	for _, s := range cellShapes(forestTargets) {
		err = errors.Join(err, b.compareForests(s, 80, 3, 40))
	}
	return err
}

// benchTranscriptome samples the forest of 20,000 genes × 1,000 samples, which is nearly all of the default methods' work.
func benchTranscriptome(b *bench) error {
	return b.compareForests(shape{"transcriptome", factorRows(20_000, 1000), forestTargets}, 500, 20, 40)
}

// compareForests grows so many trees for each sampled target. On both sides it
// takes off a run with one tree, and so the work that all targets share.
func (b *bench) compareForests(s shape, ourTrees, rangerTrees int, goal float64) error {
	job, err := b.forMirgrid(s, "genie3")
	if err != nil {
		return err
	}
	list := filepath.Join(b.scratch, "targets.txt")
	if err := os.WriteFile(list, []byte("G"+strings.Join(s.targets(), "\nG")+"\n"), 0o600); err != nil {
		return err
	}
	var cpu []float64
	for _, trees := range []int{1, 1 + ourTrees} {
		used, err := b.runOnce(append(job, "--target-list", list, "--trees", strconv.Itoa(trees)))
		if err != nil {
			return err
		}
		cpu = append(cpu, used.cpu)
	}
	ranger, err := b.rangerSeconds(s, rangerTrees)
	if err == nil {
		compare("genie3, "+s.String(), (cpu[1]-cpu[0])*forestTrees/float64(ourTrees*s.sampled), "ranger", ranger, goal)
	}
	return err
}

func (b *bench) rangerSeconds(s shape, trees int) (float64, error) {
	seconds, err := b.peerSeconds("forest.R", s, strconv.Itoa(trees))
	return seconds * forestTrees / float64(trees), err
}
