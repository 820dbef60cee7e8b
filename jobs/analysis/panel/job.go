// Package panel follows up a set of miRNAs in a cohort, as Alshalalfa and Alhajj
// (2013) do: how well it tells groups apart, and whether it goes with survival.
package panel

import (
	"context"
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
)

// Analysis is panel.
var Analysis = jobs.Analysis{Name: "panel", Version: 2, New: func() jobs.Job { return new(Job) }}

// Job has groups to classify, follow-up times, or both.
type Job struct {
	Diagnosis *diagnosis `json:"diagnosis,omitempty"`
	Prognosis *prognosis `json:"prognosis,omitempty"`
	MiRNAs    int        `json:"mirnas"`
	Samples   int        `json:"samples"`
}

// section is the part of a result that one test gives.
type section struct {
	needs []jobs.Source
	add   func(ctx context.Context, r *jobs.Reader, o *outcome) error
}

// outcome collects what the two tests have to say.
type outcome struct {
	jobs.Result
	measures *report.Table
}

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	var sections []section
	if j.Diagnosis != nil {
		sections = append(sections, j.Diagnosis.plan())
	}
	if j.Prognosis != nil {
		sections = append(sections, j.Prognosis.plan())
	}
	size := 100*int64(j.Samples) + 20*int64(min(heatMiRNAs, j.MiRNAs)*min(heatSamples, j.Samples))
	stage := jobs.Stage{Name: "report", Shards: 1, Cost: jobs.Cost{Seconds: 0.01, Memory: memory(j.MiRNAs, j.Samples), Stored: size, Output: size}}
	for _, s := range sections {
		stage.Needs = append(stage.Needs, s.needs...)
	}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
		o := j.newOutcome()
		for _, s := range sections {
			if err := s.add(ctx, r, o); err != nil {
				return o.Result, err
			}
		}
		o.AddFile(o.measures.Name, o.measures.TSV())
		o.Page.Tables = slices.Insert(o.Page.Tables, 0, o.measures.Preview())
		return o.Result, nil
	})
}

func (j *Job) newOutcome() *outcome {
	o := &outcome{measures: report.NewTable("panel.tsv", "What the panel achieves.", "measure", "value")}
	o.Page = report.Page{
		Title:   "miRNA panel",
		Methods: fmt.Sprintf("A panel of %s was followed up as by Alshalalfa and Alhajj (2013).", report.Count(j.MiRNAs, "miRNA")),
		Citations: []string{"Alshalalfa M, Alhajj R (2013). Using context-specific effect of miRNAs to identify functional associations between " +
			"miRNAs and gene signatures. BMC Bioinformatics 14(Suppl 12):S1."},
	}
	o.measures.Add("mirnas", j.MiRNAs)
	return o
}

func memory(miRNAs, samples int) int64 { return 32<<20 + 100*int64(miRNAs)*int64(samples) }
