package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

func init() { benchmarks["differential"] = benchDifferential }

// kidneyContrast returns the flags that compare the kidney's tumours with its normal tissue, by their genes and KEGG's sets.
func kidneyContrast() (folder string, flags []string) {
	folder = shared("data/expression/tcga_kich")
	return folder, []string{
		"--mrna", filepath.Join(folder, "kich-rsem-count-tcga-t.txt.gz"), "--mrna", filepath.Join(folder, "kich-rsem-count-tcga.txt.gz"),
		"--samples", filepath.Join(folder, "samples.tsv"), "--contrast", "group:tumour:normal", "--gene-sets", shared(keggSets),
	}
}

const keggSets = "data/pathways/c2.cp.kegg.v2022.1.Hs.symbols.gmt"

// benchDifferential sets the whole job, from the raw counts to the report, against
// the same in R. It then shows what ten times the samples cost.
func benchDifferential(b *bench) error {
	kidney, flags := kidneyContrast()
	for _, c := range []struct{ name, patient string }{{"kidney, paired", "patient"}, {"kidney, unpaired", "none"}} {
		ours, err := b.mirgrid(slices.Concat([]string{"differential", "-o", filepath.Join(b.scratch, c.patient), "--patient", c.patient}, flags)...)
		if err != nil {
			return err
		}
		theirs, err := b.peer("differential.R", kidney, shared(keggSets), c.patient)
		if err != nil {
			return err
		}
		compare(c.name, ours.cpu, "limma and edgeR", theirs["seconds"], 5)
	}
	for _, samples := range []int{100, 1000} {
		counts, sheet := filepath.Join(b.scratch, "counts.tsv"), filepath.Join(b.scratch, "samples.tsv")
		if err := writePairs(counts, sheet, 20_000, samples); err != nil {
			return err
		}
		ours, err := b.mirgrid("differential", "--mrna", counts, "--samples", sheet, "--contrast", "group:1:0", "-o", filepath.Join(b.scratch, fmt.Sprint(samples)))
		if err != nil {
			return err
		}
		fmt.Printf("20,000 genes in %d paired samples: %s\n", samples, ours)
	}
	return nil
}

// writePairs simulates the counts of paired samples, with enough hidden variables to take the most surrogates.
func writePairs(counts, sheet string, genes, samples int) error {
	const hiddenVariables = 25
	random, hidden := rand.New(rand.NewPCG(1, 1)), make([]float64, hiddenVariables*samples)
	for i := range hidden {
		hidden[i] = random.NormFloat64()
	}
	header, rows := "gene", "sample\tgroup\tpatient\n"
	for s := range samples {
		header, rows = fmt.Sprintf("%s\ts%d", header, s), fmt.Sprintf("%ss%d\t%d\tp%d\n", rows, s, s%2, s/2)
	}
	text := []byte(header)
	for gene := range genes {
		text = fmt.Appendf(text, "\nG%d", gene)
		level := 4 + 8*random.Float64()
		for _, value := range hidden[gene%hiddenVariables*samples:][:samples] {
			text = fmt.Appendf(text, "\t%d", int(math.Exp2(level+(value+random.NormFloat64())/2)))
		}
	}
	return errors.Join(os.WriteFile(counts, text, 0o600), os.WriteFile(sheet, []byte(rows), 0o600))
}
