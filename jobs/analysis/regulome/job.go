// Package regulome answers questions from the literature on miRNAs (miRegulome):
// a miRNA's chemicals, TFs, targets, pathways and diseases, and what a chemical,
// a gene or a disease is tied to by way of its miRNAs.
package regulome

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
)

// Analysis is the regulome job.
var Analysis = jobs.Analysis{Name: "regulome", Version: 3, New: func() jobs.Job { return new(job) }}

// job holds only the rows that answer the query, as finding them takes less
// time than storing the tables would.
type job struct {
	// Query is "mirna", "chemical", "gene", "tf" or "disease".
	Query        string             `json:"query"`
	Names        []string           `json:"names"`
	Answer       jobs.Input[answer] `json:"answer"`
	Associations int                `json:"associations"`
	// Diseases and Pathways test the miRNAs against random ones.
	Diseases literature.Chance `json:"diseases,omitzero"`
	Pathways literature.Chance `json:"pathways,omitzero"`
}

type answer struct {
	// Start leads from the names asked about to miRNAs. It is nil if they are miRNAs.
	Start *section
	// Sections lead on from the miRNAs.
	Sections []*section
	// Diseases names all those of the tables, if they are tested.
	Diseases []string
	// Pathways and Circuits are nil unless their files were given.
	Pathways *pathways
	Circuits *circuits
}

// section is the part of one table that bears on the query.
type section struct {
	Kind  kind
	Table *literature.Table
	// Same numbers the table's miRNAs by the name that led to them.
	Same []int
	// Scale is that of the whole table.
	Scale literature.Scale
	// Experiments holds those of each association, if a table of chemicals gives them.
	Experiments []experiments
}

// all returns the sections, the start first.
func (a answer) all() []*section {
	if a.Start == nil {
		return a.Sections
	}
	return append([]*section{a.Start}, a.Sections...)
}

// Plan draws the random sets in shards, and then ranks and reports.
func (j *job) Plan() jobs.Output[jobs.Result] {
	diseases, pathways, n := j.Diseases.Define(), j.Pathways.Define(), int64(j.Associations)
	cost := jobs.Cost{Seconds: 6e-6 * float64(n), Memory: 32<<20 + 2000*n + 8*j.Pathways.Size, Stored: 500 * n, Output: 500 * n}
	return jobs.Define(jobs.Stage{Name: "report", Shards: 1, Needs: slices.Concat(jobs.Needs(j.Answer), diseases.Needs(), pathways.Needs()), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) {
			a, err := j.Answer.Read(ctx, r)
			byDisease, diseaseErr := diseases.Read(ctx, r)
			byPathway, pathwayErr := pathways.Read(ctx, r)
			if err := cmp.Or(err, diseaseErr, pathwayErr); err != nil {
				return jobs.Result{}, err
			}
			return j.result(a, byDisease, byPathway), nil
		})
}
