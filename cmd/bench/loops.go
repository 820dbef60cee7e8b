package main

import (
	"fmt"
	"path/filepath"
	"slices"
)

func init() { benchmarks["loops"] = benchLoops }

// benchLoops sets the whole job, from the raw kidney counts to the report,
// against the statistics alone in R.
func benchLoops(b *bench) error {
	kidney, flags := kidneyContrast()
	ours, err := b.mirgrid(slices.Concat([]string{"loops", "-o", filepath.Join(b.scratch, "kidney"),
		"--mirna", filepath.Join(kidney, "mirna_precursor_counts.tsv"),
		"--targets", shared("data/prepared/targetscan-mirnas.tsv.gz"),
		"--targets", shared("data/targets/mirtarbase_6_hsa.tsv.gz"),
		"--tf-gene", shared("data/tf/trrust_rawdata.human.tsv"),
		"--tf-mirna", shared("data/tf/transmir_v1.2_tab.txt"),
		"--pathway-edges", shared("data/pathways/kegg_edges.tsv.gz")}, flags)...)
	if err != nil {
		return err
	}
	fmt.Println("whole job:", ours)
	theirs, err := b.peer("loops.R", kidney)
	if err != nil {
		return err
	}
	compare("kidney: whole job, R's statistics alone", ours.cpu, "sva and limma", theirs["seconds"], 2)
	return nil
}
