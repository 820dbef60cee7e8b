package main

import (
	"fmt"
	"path/filepath"
)

func init() { benchmarks["predict"] = benchPredict }

func benchPredict(b *bench) error {
	miRNA, mRNA := shared("data/prepared/breast-mirna.tsv.gz"), shared("data/prepared/breast-mrna.tsv.gz")
	ours, err := b.mirgrid("predict", "--mirna", miRNA, "--mrna", mRNA, "--model", "stepwise", "--folds", "loo", "-o", filepath.Join(b.scratch, "predict"))
	if err != nil {
		return err
	}
	peer, err := b.peer("predict.py", miRNA, mRNA, "30")
	if err != nil {
		return err
	}
	compare("predict, stepwise leave-one-out", ours.cpu, "numpy", peer["seconds"], 1)
	fmt.Println(ours)
	return nil
}
