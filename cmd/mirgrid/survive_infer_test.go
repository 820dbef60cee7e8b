package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"mirgrid/jobs/testkit"
)

// surviveInfer runs the main job on a cluster that has lost its Redis, and embedded.
func (r *rig) surviveInfer() {
	random, matrix := rand.New(rand.NewPCG(1, 2)), new(strings.Builder)
	matrix.WriteString("id\ta\tb\tc\td\te\tf\tg\th\ti\tj\tk\tl")
	for feature := range 40 {
		fmt.Fprintf(matrix, "\ngene%d", feature)
		for range 12 {
			fmt.Fprintf(matrix, "\t%.3f", 8+random.NormFloat64())
		}
	}
	job := []string{"infer", testkit.WriteFile(r.t, "matrix.tsv", matrix.String()), "--trees", "50", "-o", r.out}
	id := strings.TrimSpace(r.run(0, append(job, "--detach")...).Printed())
	r.wipe()
	for range 3 {
		r.worker()
	}
	r.run(0, "fetch", id, "-o", r.out)
	onCluster := r.read("edges.tsv") + r.read("consensus.npy")
	r.embed()
	r.run(0, job...)
	if r.read("edges.tsv")+r.read("consensus.npy") != onCluster {
		r.t.Error("the embedded result differs from the cluster's")
	}

	r.run(0, append(job, "--min-score", "0.5")...)
	var record struct {
		Stages []struct {
			Name           string
			Shards, Reused int
		}
	}
	r.check(json.Unmarshal([]byte(r.read("run.json")), &record))
	reused := map[string]bool{}
	for _, stage := range record.Stages {
		reused[stage.Name] = stage.Reused == stage.Shards
	}
	for _, method := range []string{"pearson", "spearman", "dcor", "clr", "mrnetb", "genie3"} {
		if !reused[method] {
			r.t.Errorf("another --min-score repeated %s", method)
		}
	}
}
