package main

import (
	"fmt"
	"path/filepath"
	"slices"
)

func init() {
	benchmarks["motifs"] = benchMotifs
	benchmarks["regulome"] = benchRegulome
}

// benchMotifs sets the whole job against igraph's time for one random graph and
// its projection, scaled to as many.
func benchMotifs(b *bench) error {
	const random = 1000
	hmdd := shared("data/disease/hmdd_v2.txt.gz")
	ours, err := b.mirgrid("motifs", "--diseases", hmdd, "--random", fmt.Sprint(random), "-o", filepath.Join(b.scratch, "motifs"))
	if err != nil {
		return err
	}
	fmt.Println("whole job:", ours)
	theirs, err := b.peer("motifs.R", hmdd)
	if err != nil {
		return err
	}
	compare("HMDD, 1,000 random graphs and their projections", ours.cpu, "igraph", random*(theirs["bipartite"]+theirs["projection"]), 20)
	return nil
}

// benchRegulome times each query with all the public tables given. The target
// is a second on the clock, loading included.
func benchRegulome(b *bench) error {
	tables := []string{
		"regulome", "--diseases", shared("data/disease/hmdd_v2.txt.gz"), "--diseases", shared("data/disease/mir2dis.txt"),
		"--chemicals", shared("data/chemical/SM2miR3_2015.txt.gz"),
		"--targets", shared("data/targets/mirtarbase_6_hsa.tsv.gz"), "--targets", shared("data/targets/mirtarbase_2021_strong.tsv.gz"),
		"--targets", shared("data/targets/targetscan_conserved_human.tsv.gz"), "--families", shared("data/targets/miR_Family_Info.txt"),
		"--tf-mirna", shared("data/tf/transmir_v1.2_tab.txt"), "--tf-gene", shared("data/tf/trrust_rawdata.human.tsv"),
		"--gene-sets", shared("data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt"),
	}
	for i, query := range [][]string{
		{"--mirna", "hsa-mir-21"}, {"--mirna", "hsa-mir-125a,hsa-mir-34a,hsa-mir-21"},
		{"--chemical", "Curcumin"}, {"--gene", "PTEN,PDCD4"}, {"--disease", "Breast Neoplasms"},
	} {
		used, err := b.mirgrid(slices.Concat(tables, query, []string{"-o", filepath.Join(b.scratch, fmt.Sprint("query", i))})...)
		if err != nil {
			return err
		}
		fmt.Printf("%-48s %v\n", query[0]+" "+query[1], used)
	}
	return nil
}
