// Package analysis lists the analyses, for the command to hand to the scheduler
// and the worker.
package analysis

import (
	"mirgrid/jobs"
	"mirgrid/jobs/analysis/differential"
	"mirgrid/jobs/analysis/enrich"
	"mirgrid/jobs/analysis/evaluate"
	"mirgrid/jobs/analysis/infer"
	"mirgrid/jobs/analysis/influence"
	"mirgrid/jobs/analysis/loops"
	"mirgrid/jobs/analysis/match"
	"mirgrid/jobs/analysis/modules"
	"mirgrid/jobs/analysis/motifs"
	"mirgrid/jobs/analysis/panel"
	"mirgrid/jobs/analysis/predict"
	"mirgrid/jobs/analysis/regulome"
	"mirgrid/jobs/analysis/signature"
	"mirgrid/jobs/analysis/targets"
	"mirgrid/jobs/internal/cohort"
)

// All is every analysis of this build.
var All = []jobs.Analysis{
	differential.Analysis,
	targets.Analysis,
	infer.Analysis,
	evaluate.Analysis,
	signature.Analysis,
	influence.Analysis,
	enrich.Analysis,
	panel.Analysis,
	predict.Analysis,
	modules.Analysis,
	loops.Analysis,
	regulome.Analysis,
	match.Analysis,
	motifs.Analysis,
}

// CohortOptions lets the commands share the flags of the analyses that read a matrix.
type CohortOptions = cohort.Options
