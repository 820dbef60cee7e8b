package main

import (
	"fmt"
	"path/filepath"

	"mirgrid/cmd/internal/demo"
)

func init() {
	benchmarks["infer"] = benchInfer
	benchmarks["wide"] = benchWide
}

const (
	breastMatrix   = "data/prepared/breast-4343.tsv.gz"
	breastFeatures = 4343
)

func (b *bench) inferArgs(more ...string) []string {
	return append([]string{"infer", "--covariates", "none", "-o", filepath.Join(b.scratch, "network")}, more...)
}

// benchInfer times the main job and its parts, each as a whole command, and then the job on a cluster.
func benchInfer(b *bench) error {
	matrix, peers, absent := shared(breastMatrix), 0.0, false
	for _, part := range []struct {
		methods, peer, script string
		goal                  float64
	}{
		{"pearson,spearman,dcor,clr", "numpy, scipy", "measures.py", 2},
		{"mrnetb", "minet", "mrnetb.R", 30},
	} {
		args := b.inferArgs(matrix, "--methods", part.methods)
		if part.peer == "minet" { // which lists no edges
			args = append(args, "--top", "1")
		}
		ours, err := b.mirgrid(args...)
		if err != nil {
			return err
		}
		theirs, err := b.peer(part.script, matrix, b.scratch)
		if err != nil {
			return err
		}
		compare(part.methods, ours.cpu, part.peer, theirs["seconds"], part.goal)
		peers, absent = peers+theirs["seconds"], absent || theirs["seconds"] == 0
	}

	rows, err := sharedRows(breastMatrix)
	if err != nil {
		return err
	}
	perTarget, err := b.rangerSeconds(shape{rows: rows, sampled: forestTargets}, forestTrees)
	if err != nil {
		return err
	}
	peers += perTarget * breastFeatures
	if absent {
		fmt.Println("the absent peers count as no time in the next line")
	}
	job := b.inferArgs(matrix, "--threads", "2")
	whole, err := b.mirgrid(job...)
	if err != nil {
		return err
	}
	compare("all six methods", whole.cpu, "the peers together", peers, 80)
	return b.clusterCost(whole, job)
}

// benchWide times the quick methods from 10,000 to 400 million pairs.
func benchWide(b *bench) error {
	for _, c := range []struct {
		features, samples int
		methods           string
	}{{100, 100, "pearson"}, {breastFeatures, 200, "pearson,spearman,clr"}, {20_000, 200, "pearson,spearman,clr"}} {
		dir, mirnas := filepath.Join(b.scratch, fmt.Sprint(c.features)), 30
		// Ten TFs come on top of the genes.
		if err := demo.NewStudy(demo.Size{MiRNAs: mirnas, Genes: c.features - mirnas/3, Samples: c.samples, Diseases: 3}).Write(dir); err != nil {
			return err
		}
		args := b.inferArgs(filepath.Join(dir, "mrna.tsv"), "--methods", c.methods)
		embedded, cluster, err := b.bothWays(args...)
		if err != nil {
			return err
		}
		fmt.Printf("%d × %d, %s: %.0f ns a pair\n  embedded: %v\n  cluster:  %v\n", c.features, c.samples, c.methods,
			1e9*embedded.cpu/float64(c.features*(c.features-1)), embedded, cluster)
	}
	return nil
}
