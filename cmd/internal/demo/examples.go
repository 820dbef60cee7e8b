package demo

import (
	"path/filepath"
	"slices"
)

// Example is one command on a study's files.
type Example struct {
	// Name is also that of its result folder.
	Name string
	// Args is the command line after "mirgrid", without -o.
	Args []string
}

// Examples returns a command for every analysis, the main job first. They read
// the study from inputs, and earlier examples' results from below results.
func Examples(inputs, results string) []Example {
	in := func(name string) string { return filepath.Join(inputs, name) }
	out := func(name string) string { return filepath.Join(results, name) }
	matrices := []string{"--mirna", in("mirna.tsv"), "--mrna", in("mrna.tsv")}
	class := []string{"--disease", disease(0), "--disease", disease(1), "--disease", disease(2)}
	example := func(name string, more []string, args ...string) Example {
		return Example{name, slices.Concat(args, more)}
	}
	return []Example{
		example("infer", nil, "infer", in("mirna.tsv"), in("mrna.tsv"), "--min-score", "0.97"),
		example("evaluate", nil, "evaluate", out("infer"), "--truth", in("truth.tsv")),
		example("influence", nil, "influence", out("infer"), "--min-score", "0.97", "--weights", "0.1", "--best", "3"),
		example("studies", nil, "infer", in("studies.tsv")),
		example("signature", class, "signature", out("studies")),
		example("enrich", nil, "enrich", in("genes.txt"), "--targets", in("targets.tsv"), "--ppi", in("ppi.tsv")),
		example("panel", nil, "panel", in("mirnas.txt"), "--mirna", in("mirna.tsv"), "--samples", in("samples.tsv"),
			"--group", "group", "--survival", "days:event"),
		example("predict", matrices, "predict", "--samples", in("samples.tsv"), "--contrast", "group:tumour:normal", "--top-genes", "30"),
		example("modules", matrices, "modules", "--ppi", in("ppi.tsv"), "--gene-sets", in("pathways.gmt")),
		example("differential", matrices, "differential", "--samples", in("samples.tsv"), "--contrast", "group:tumour:normal", "--gene-sets", in("pathways.gmt")),
		example("targets", matrices, "targets", "--targets", in("targets.tsv"), "--samples", in("samples.tsv"), "--contrast", "group:tumour:normal",
			"--gene-sets", in("pathways.gmt")),
		example("loops", matrices, "loops", "--samples", in("samples.tsv"), "--contrast", "group:tumour:normal", "--targets", in("targets.tsv"),
			"--tf-gene", in("tf-gene.tsv"), "--tf-mirna", in("tf-mirna.tsv"), "--gene-sets", in("pathways.gmt")),
		example("regulome", nil, "regulome", "--diseases", in("diseases.tsv"), "--chemicals", in("chemicals.tsv"), "--targets", in("targets.tsv"),
			"--tf-mirna", in("tf-mirna.tsv"), "--gene-sets", in("pathways.gmt"), "--mirna", miRNA(0)),
		example("match", nil, "match", "--diseases", in("diseases.tsv")),
		example("motifs", nil, "motifs", "--diseases", in("diseases.tsv")),
	}
}
