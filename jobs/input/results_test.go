package input_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"mirgrid/jobs/input"
)

// folder writes files, given as name and content, whose | stands for a tab.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(tabs(files[i+1])), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestChangesOfEveryProducer(t *testing.T) {
	// The deviates are R's qnorm(p / 2).
	for name, c := range map[string]struct{ text, want string }{
		"DESeq2": {",baseMean,log2FoldChange,lfcSE,stat,pvalue,padj\nTP53,7,-1,0.2,-5,1e-6,1e-5\nMYC,15,0.1,0.2,0.5,0.6,NA\nA2M,0,NA,NA,NA,NA,NA\n",
			"[MYC TP53] [0.5 -5] [0.1 -1] [NaN 1e-05] [4 3]"},
		"DESeq2's likelihood ratio": {"gene,log2FoldChange,stat,pvalue\nTP53,-1,3.84,0.05\nMYC,0.1,0,1\n", "[MYC TP53] [0 -1.96] [0.1 -1] [NaN NaN] [NaN NaN]"},
		"edgeR by write.table":      {"logFC|logCPM|F|PValue|FDR\n7157|-1|3|9|0|0\n4609|0.5|4|4|0.05|0.1\n", "[4609 7157] [1.96 -37.07] [0.5 -1] [0.1 0] [4 3]"},
		"limma with row numbers": {";Symbol;logFC;AveExpr;t;P.Value;adj.P.Val;B\n1;TP53;-1,5;3;-4;0,001;0,01;2\n2;TP53;1;2;9;0,001;0,01;2\n",
			"[TP53] [-4] [-1.5] [0.01] [3]"},
		"fold changes alone": {"hsa-miR-1|2\nhsa-miR-21|-1\n", "[hsa-miR-1 hsa-miR-21] [2 -1] [2 -1] [NaN NaN] [NaN NaN]"},
	} {
		t.Run(name, func(t *testing.T) {
			got := must(input.ReadChanges(new(input.Loader), input.Genes, write(t, "de.txt", tabs(c.text))))
			wantEqual(t, fmt.Sprintf("%v %.4g %v %v %v", got.Names, got.Statistic, got.LogFC, got.FDR, got.Mean), c.want)
		})
	}
}

const (
	changedGenes  = "id|logfc|t|p|fdr|mean\nPTEN|-2|-6|1e-5|0.001|5\nMYC|0.1|0.3|0.8|0.9|6\n"
	changedMiRNAs = "id|logfc|t|p|fdr|mean\nhsa-miR-21-5p|2|6|1e-5|0.001|5\nhsa-miR-1|0.1|0.3|0.8|0.9|6\n"
)

func TestResultsGiveTheirSignificantRows(t *testing.T) {
	differential := folder(t, "mrna.tsv", changedGenes, "mirna.tsv", changedMiRNAs)
	targets := folder(t, "regulators.tsv", "mirna|targets|z|p|q\nhsa-miR-1|30|4|1e-4|0.01\nhsa-miR-9|20|1|0.2|0.4\n", "mirna.tsv", changedMiRNAs,
		"pairs.tsv", "mirna|gene|score|rho|q\nhsa-miR-1|MET|3|-0.5|0.01\nhsa-miR-9|CDH1|1|-0.1|0.6\n")
	enrich := folder(t, "enrichment.tsv", "signature|rank|mirna|q|supported|targets|genes\ndown|1|hsa-miR-1/hsa-miR-206|0.01|TRUE|9|MET;G6PD\ndown|2|hsa-miR-9|0.01|false|9|CDH1\n")
	influence := folder(t, "influence.tsv", "node|coverage|se|percent|rank\nhsa-miR-1|9|1|3|1\nhsa-miR-9|2|1|1|11\n")
	for _, c := range []struct {
		path string
		want input.Molecules
		list string
	}{
		{differential, input.Genes, "[PTEN]"}, {differential, input.MiRNAs, "[hsa-miR-21-5p]"}, {differential, input.GenesOrMiRNAs, "[PTEN hsa-miR-21-5p]"},
		{filepath.Join(differential, "mrna.tsv"), input.GenesOrMiRNAs, "[PTEN]"},
		{targets, input.MiRNAs, "[hsa-miR-1]"}, {targets, input.Genes, "[MET]"}, {targets, input.GenesOrMiRNAs, "[hsa-miR-1]"},
		{filepath.Join(targets, "pairs.tsv"), input.MiRNAs, "[hsa-miR-1]"},
		{enrich, input.MiRNAs, "[hsa-miR-1 hsa-miR-206]"}, {influence, input.MiRNAs, "[hsa-miR-1]"},
	} {
		l := new(input.Loader)
		wantEqual(t, must(input.ReadListOf(l, c.want, c.path)), c.list)
		wantNoted(t, l, "took the 1 of 2 rows")
	}
	l := new(input.Loader)
	wantEqual(t, must(input.ReadMeasured(l, differential)), "[MYC PTEN]")
	wantEqual(t, must(input.ReadChanges(l, input.MiRNAs, differential)).LogFC, "[0.1 2]")
	wantEqual(t, []bool{input.HoldsChanges(l, input.Genes, differential), input.HoldsChanges(l, input.Genes, enrich), input.HoldsChanges(l, input.Genes, write(t, "list", "TP53\nMYC\n"))},
		"[true false false]")
}

func TestResultsWithNothingToFollowUp(t *testing.T) {
	for want, path := range map[string]string{
		"not a result of mirgrid that lists genes": t.TempDir(),
		"no significant genes":                     folder(t, "mrna.tsv", "id|logfc|fdr\nMYC|0.1|0.9\n"),
		"--column fdr=HEADER":                      write(t, "de.tsv", tabs("gene|logFC|PValue\nMYC|0.1|0.9\nTP53|3|1e-9\n")),
	} {
		_, err := input.ReadListOf(new(input.Loader), input.Genes, path)
		wantMistake(t, err, want)
	}
	wantEqual(t, must(input.ReadList(new(input.Loader), write(t, "cut.tsv", tabs("gene|logFC\nMYC|-1.2\nTP53|3\n")))), "[MYC TP53]")
}
