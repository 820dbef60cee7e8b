// Package infer scores every ordered pair of features with several methods, and
// merges their rankings into a consensus network (miRsig).
//
// Each method scores the pairs in patches and rounds them to a grid. Histograms
// of the rounded scores give the ranks, with no sort. The ranks are merged a
// tile at a time, and the best pairs whose ρ is significant are then sorted into
// the edge table. If every voter is symmetric, half the tiles stand for the rest.
package infer

import (
	"mirgrid/jobs"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/storage"
)

// Analysis describes infer to the cluster.
var Analysis = jobs.Analysis{Name: "infer", Version: 3, New: func() jobs.Job { return new(Job) }}

// Job is one network inference.
type Job struct {
	// Values are adjusted for the covariates. Measured are not, and are NaN where they were imputed.
	Values   jobs.Input[values]         `json:"values"`
	Measured jobs.Input[values]         `json:"measured"`
	Features jobs.Input[features]       `json:"features"`
	Design   jobs.Input[measure.Design] `json:"design"`
	// Evidence is absent without --targets.
	Evidence jobs.Input[evidence] `json:"evidence,omitempty"`
	// Records is the study table behind the matrix, as TSV; absent for expression data.
	Records jobs.Input[[]byte] `json:"records,omitempty"`
	Shape   shape              `json:"shape"`

	Test             measure.SpearmanTest `json:"test"`
	AdjustedFor      []string             `json:"adjusted_for,omitempty"`
	RepeatedPatients bool                 `json:"repeated_patients,omitempty"`
	Imputed          bool                 `json:"imputed,omitempty"`

	Reading   cohort.Options `json:"reading"`
	Methods   []voter        `json:"methods"`
	Includes  []include      `json:"includes,omitempty"`
	Trees     int            `json:"trees"`
	Seed      uint64         `json:"seed"`
	Consensus string         `json:"consensus"`
	MinScore  float64        `json:"min_score"`
	MaxQ      float64        `json:"max_q"`
	Sign      int            `json:"sign"` // of the edges that are wanted; 0 for either
	Top       int            `json:"top"`
	Bootstrap int            `json:"bootstrap"`
	Matrices  bool           `json:"matrices"`

	// ranks is set by Plan.
	ranks jobs.Output[[]byte]
}

// values holds a row of samples for each feature.
type values = storage.Array[float64]

// shape is what a plan needs to know of the inputs.
type shape struct {
	Features int `json:"features"`
	Samples  int `json:"samples"`
	Sources  int `json:"sources"`
	Targets  int `json:"targets"`
	// Both counts the features that are a source and a target.
	Both int `json:"both"`
	// Background counts the features that CLR sets a pair against.
	Background int `json:"background"`
	// Sparse says that the values are nearly all 0, as in a study table.
	Sparse bool `json:"sparse"`
}

// pairs is the number of ranked pairs: a feature is not paired with itself.
func (s shape) pairs() int { return s.Sources*s.Targets - s.Both }

func (s shape) involved() int { return s.Sources + s.Targets - s.Both }

// square says that the sources are the targets, so a symmetric method needs only half the pairs.
func (s shape) square() bool { return s.Both == max(s.Sources, s.Targets) }

func (s shape) matrixBytes() int64 { return 8 * int64(s.Features) * int64(s.Samples) }

// voter is a ranking with its weight in the consensus.
type voter struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
}

// isStudyTable says whether the features are a study table's disease:miRNA nodes, and the columns its studies.
func (j *Job) isStudyTable() bool { return j.Records != "" }

// hasQ says whether the test of ρ holds. It needs independent samples, which a study table lacks.
func (j *Job) hasQ() bool { return !j.isStudyTable() }

// Plan implements jobs.Job.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	j.ranks = j.ranksStage()
	e := j.newEnsemble(0)
	consensus := e.consensusStage()
	return j.resultStage(e, consensus, j.newEdgeList(e, consensus))
}
