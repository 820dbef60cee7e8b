// Package differential tests every miRNA, gene and pathway for change between
// two groups of samples.
package differential

import (
	"context"
	"errors"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/report"
)

// Analysis describes the job to the cluster.
var Analysis = jobs.Analysis{Name: "differential", Version: 1, New: func() jobs.Job { return new(Job) }}

// Job is the test of one or two matrices.
type Job struct {
	// Matrices has the miRNAs before the genes.
	Matrices []Matrix                       `json:"matrices"`
	Pathways jobs.Input[[]contrast.Pathway] `json:"pathways,omitempty"`
	// Members counts the genes of all pathways, for the cost.
	Members int    `json:"members,omitempty"`
	Along   string `json:"along,omitempty"`
	contrast.Groups
	contrast.Thresholds
}

// Matrix is one matrix's part of the job.
type Matrix struct {
	contrast.Comparison
	About jobs.Input[samples] `json:"about"`
}

// samples is what the figures need to know of a matrix's samples.
type samples struct {
	Group  []float64
	Tracks []report.Track
	// Patients is nil unless some have samples in both groups.
	Patients []int
	Along    []float64 // nil without --along
}

// matrixStages are the stages of one matrix.
type matrixStages struct {
	tested   jobs.Output[contrast.Result]
	figures  jobs.Output[[]report.Figure]
	prepared jobs.Output[[]byte]
}

// CPU seconds for one item of each kind of work.
const (
	writeSeconds  = 1.2e-7 // one value of a prepared matrix
	drawSeconds   = 2e-8   // to read one value and find its row's variance
	memberSeconds = 1.5e-9 // one sample of one gene of a pathway
	rowSeconds    = 3e-6   // one row of a table of changes
)

// Bytes for one value of a prepared matrix, and one row of a table of changes.
const valueBytes, rowBytes = 9, 70

// Plan tests, draws and writes each matrix side by side.
func (j *Job) Plan() jobs.Output[jobs.Result] {
	stages, last := make([]matrixStages, len(j.Matrices)), jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(j.Pathways)}
	for i, m := range j.Matrices {
		s := &stages[i]
		s.tested, s.prepared = m.Stage(), m.preparedStage()
		s.figures = j.figureStage(m, s.tested)
		last.Needs = append(last.Needs, jobs.Needs(s.tested, s.figures, s.prepared)...)
		last.Cost.Seconds += rowSeconds*float64(m.Features) + memberSeconds*float64(j.Members*m.Samples())
		last.Cost.Output += rowBytes * int64(m.Features)
		last.Cost.Memory += 2*m.ResultBytes() + 8*rowBytes*int64(m.Features)
	}
	last.Cost.Stored = last.Cost.Output
	return jobs.Define(last, func(ctx context.Context, r *jobs.Reader, _ int) (jobs.Result, error) { return j.result(ctx, r, stages) })
}

// view is a matrix with all that is known of it.
type view struct {
	study  contrast.Study
	about  samples
	tested contrast.Result
}

func (j *Job) figureStage(m Matrix, tested jobs.Output[contrast.Result]) jobs.Output[[]report.Figure] {
	cost := jobs.Cost{Seconds: drawSeconds * float64(m.Features*m.Samples()), Memory: 2 * (m.StudyBytes() + m.ResultBytes())}
	return jobs.Define(jobs.Stage{Name: m.StageName("draw"), Shards: 1, Needs: jobs.Needs(m.Study, m.About, tested), Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) ([]report.Figure, error) {
			study, studyErr := m.Study.Read(ctx, r)
			about, aboutErr := m.About.Read(ctx, r)
			result, err := tested.Read(ctx, r, 0)
			if err := errors.Join(studyErr, aboutErr, err); err != nil {
				return nil, err
			}
			return j.figures(ctx, view{study, about, result})
		})
}

// preparedStage writes the prepared matrix in bands of features, the first with the header.
func (m Matrix) preparedStage() jobs.Output[[]byte] {
	values := int64(m.Features * m.Samples())
	cost := jobs.Cost{Seconds: writeSeconds * float64(values), Stored: valueBytes * values, Output: valueBytes * values}
	// A band is far quicker to write than a shard's usual time, which keeps it small.
	bands := jobs.ShardsFor(m.Features, 4*cost.Seconds)
	cost.Memory = 2*m.StudyBytes() + 3*cost.Output/int64(bands)
	return jobs.Define(jobs.Stage{Name: m.StageName("write"), Shards: bands, Needs: jobs.Needs(m.Study), Params: m.Matrix, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, band int) ([]byte, error) {
			study, err := m.Study.Read(ctx, r)
			if err != nil {
				return nil, err
			}
			span, rows := jobs.Split(m.Features, bands, band), study.Rows()
			text := make([]byte, 0, (valueBytes+1)*span.Len()*m.Samples())
			if band == 0 {
				text = append(text, report.NewTable("", "", append([]string{"id"}, study.Samples...)...).TSV()...)
			}
			for i := span.Start; i < span.End; i++ {
				text = append(text, report.Cell(study.Features[i])...)
				for _, value := range rows[i] {
					text = report.AppendFloat(append(text, '\t'), value)
				}
				text = append(text, '\n')
			}
			return text, nil
		})
}
