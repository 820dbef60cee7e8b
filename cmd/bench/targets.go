package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func init() { benchmarks["targets"] = benchTargets }

// benchTargets sets the whole job, from the raw counts to the report, against the
// same tables from numpy. It then shows what a cohort of 1,000 samples costs.
func benchTargets(b *bench) error {
	kidney := func(name string) string { return shared("data/expression/tcga_kich/" + name) }
	sites, families := shared("data/targets/targetscan_conserved_human.tsv.gz"), shared("data/targets/miR_Family_Info.txt")
	mirna, tumours, normals := kidney("mirna_precursor_counts.tsv"), kidney("kich-rsem-count-tcga-t.txt.gz"), kidney("kich-rsem-count-tcga.txt.gz")
	ours, err := b.mirgrid("targets", "--mirna", mirna, "--mrna", tumours, "--mrna", normals, "--targets", sites, "--families", families,
		"-o", filepath.Join(b.scratch, "kidney"))
	if err != nil {
		return err
	}
	theirs, err := b.peer("targets.py", b.scratch, sites, families, mirna, tumours, normals)
	if err != nil {
		return err
	}
	compare("kidney", ours.cpu, "numpy", theirs["seconds"], 2)

	in := func(name string) string { return filepath.Join(b.scratch, name) }
	if err := writeLargeCohort(in("mirna.tsv"), in("mrna.tsv"), in("targets.tsv"), in("samples.tsv")); err != nil {
		return err
	}
	for i, more := range [][]string{nil, {"--samples", in("samples.tsv"), "--contrast", "group:1:0"}} {
		ours, err := b.mirgrid(append([]string{"targets", "--mirna", in("mirna.tsv"), "--mrna", in("mrna.tsv"), "--targets", in("targets.tsv"), "-o", in(fmt.Sprint(i))}, more...)...)
		if err != nil {
			return err
		}
		fmt.Printf("1,000 miRNAs × 20,000 genes × 1,000 samples%s: %s\n", []string{"", ", with a contrast"}[i], ours)
	}
	return nil
}

// writeLargeCohort gives each miRNA 500 targets of its own, as many as TargetScan's conserved sites do.
func writeLargeCohort(mirna, mrna, targets, sheet string) error {
	const mirnas, genes, samples = 1000, 20_000, 1000
	if err := errors.Join(writePairs(mirna, sheet, mirnas, samples), writePairs(mrna, sheet, genes, samples)); err != nil {
		return err
	}
	counts, err := os.ReadFile(mirna)
	if err != nil {
		return err
	}
	random, table := rand.New(rand.NewPCG(1, 1)), []byte("mirna\tgene\tscore\n")
	for i := range mirnas {
		for _, gene := range random.Perm(genes)[:500] {
			table = fmt.Appendf(table, "hsa-miR-9%d\tG%d\t%.3f\n", i, gene, -0.2*random.ExpFloat64())
		}
	}
	return errors.Join(os.WriteFile(mirna, bytes.ReplaceAll(counts, []byte("\nG"), []byte("\nhsa-miR-9")), 0o600), os.WriteFile(targets, table, 0o600))
}
