package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/modules"
	"mirgrid/jobs/input"
	"mirgrid/storage"
)

func init() { benchmarks["modules"] = benchModules }

// benchModules sets both the selection and the whole job against praznik's
// selection, and then times a study of the paper's size.
func benchModules(b *bench) error {
	mirna, mrna := shared("data/prepared/ovarian-mirna.tsv.gz"), shared("data/prepared/ovarian-mrna.tsv.gz")
	selection, err := b.moduleSelection(mirna, mrna)
	if err != nil {
		return err
	}
	whole, err := b.mirgrid("modules", "--mirna", mirna, "--mrna", mrna, "-o", filepath.Join(b.scratch, "ovarian"))
	if err != nil {
		return err
	}
	theirs, err := b.peer("praznik.R", mirna, mrna, "50")
	if err != nil {
		return err
	}
	compare("ovarian: selection", selection, "praznik JMI", theirs["seconds"], 20)
	compare("ovarian: whole job, JMI's selection alone", whole.cpu, "praznik JMI", theirs["seconds"], 2)

	mirna, mrna = filepath.Join(b.scratch, "mirna.tsv"), filepath.Join(b.scratch, "mrna.tsv")
	if err := errors.Join(writeCoexpressed(mirna, "hsa-miR-", 175), writeCoexpressed(mrna, "GENE", 13_946)); err != nil {
		return err
	}
	large, err := b.mirgrid("modules", "--mirna", mirna, "--mrna", mrna, "--threads", "2", "-o", filepath.Join(b.scratch, "large"))
	if err != nil {
		return err
	}
	fmt.Println("175 miRNAs × 13,946 genes × 415 samples, simulated (target 60 s on the clock):", large)
	return nil
}

// moduleSelection times the job's first stage, with the reading of its stored inputs.
func (b *bench) moduleSelection(mirna, mrna string) (float64, error) {
	var draft jobs.Draft
	options := modules.Defaults()
	options.MiRNA, options.MRNA = []string{mirna}, []string{mrna}
	job, err := modules.Prepare(&draft, new(input.Loader), options)
	if err != nil {
		return 0, err
	}
	params, err := json.Marshal(job)
	if err != nil {
		return 0, err
	}
	plan, err := modules.Analysis.Plan(params)
	if err != nil {
		return 0, err
	}
	store, err := storage.Open(b.scratch)
	if err != nil {
		return 0, err
	}
	if err := draft.Upload(b.ctx, store); err != nil {
		return 0, err
	}
	return cpuSeconds(func() (err error) {
		cache := jobs.NewCache(256 << 20)
		for shard := 0; shard < plan.Steps[0].Shards && err == nil; shard++ {
			_, err = plan.Compute(b.ctx, store, cache, 0, shard)
		}
		return err
	})
}

// writeCoexpressed writes a matrix of 415 samples whose rows each follow one of
// 40 programmes, which are the same in every file.
func writeCoexpressed(path, prefix string, features int) error {
	const samples, programmes = 415, 40
	noise, text := rand.New(rand.NewPCG(uint64(features), 0)), []byte("id")
	for sample := range samples {
		text = fmt.Appendf(text, "\tS%d", sample)
	}
	for feature := range features {
		programme := rand.New(rand.NewPCG(uint64(feature%programmes), 1))
		text = fmt.Appendf(text, "\n%s%d", prefix, feature+1)
		for range samples {
			text = fmt.Appendf(text, "\t%.3f", 8+0.6*programme.NormFloat64()+noise.NormFloat64())
		}
	}
	return os.WriteFile(path, append(text, '\n'), 0o600)
}
