package infer

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// archivedFeatures is the largest network whose methods' matrices are kept
// without --matrices, so that evaluate can score each.
const archivedFeatures = 2000

// resultStage lists the files of the result, and fills the report.
func (j *Job) resultStage(e *ensemble, consensus jobs.Output[[]byte], edges *edgeList) jobs.Output[jobs.Result] {
	table := edges.tableStage()
	names, matrices := []string{network.Consensus}, []jobs.Output[[]byte]{consensus}
	if j.Matrices || j.Shape.Features <= archivedFeatures {
		for _, p := range e.scores[:len(j.Methods)] {
			names, matrices = append(names, p.method.name), append(matrices, e.methodMatrixStage(p))
		}
	}
	needs := edges.withRows(j.Features, j.Records, table)
	for _, matrix := range matrices {
		needs = append(needs, matrix)
	}
	cost := jobs.Cost{Seconds: 0.02 + float64(j.Shape.matrixBytes())*1e-8, Memory: 3*j.Shape.matrixBytes() + 64<<20}
	stage := jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(needs...), Cost: cost}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (result jobs.Result, err error) {
		header := report.NewTable(network.EdgesFile, "", j.columns()...).TSV()
		result.Files = append(result.Files, jobs.Joined(network.EdgesFile, header, table))
		if err := j.addInputs(ctx, r, &result); err != nil {
			return result, err
		}
		if err := j.addMatrices(ctx, r, &result, names, matrices); err != nil {
			return result, err
		}
		err = edges.describe(ctx, r, &result)
		return result, err
	})
}

// methodMatrixStage stores a method's scores as they were ranked.
func (e *ensemble) methodMatrixStage(p patches) jobs.Output[[]byte] {
	return e.matrixStage(p.method.name+".matrix", nil, 1, []jobs.Source{p.stored}, func(ctx context.Context, r *jobs.Reader, t tile) ([]float32, error) {
		gathered, err := t.gather(ctx, r, p)
		scores := make(storage.Array[float32], len(gathered))
		for i, code := range gathered {
			scores[i] = float32(p.method.grid.value(code))
		}
		return scores, err
	})
}

func (j *Job) addInputs(ctx context.Context, r *jobs.Reader, result *jobs.Result) error {
	f, err := j.Features.Read(ctx, r)
	if err != nil {
		return err
	}
	var lines []byte
	for _, name := range f.Names {
		lines = append(append(lines, report.Cell(name)...), '\n')
	}
	result.AddFile(network.FeaturesFile, lines)
	records, err := j.Records.Read(ctx, r)
	if records != nil {
		result.AddFile(network.RecordsFile, records)
	}
	return err
}

// addMatrices adds the consensus, which is first, and the methods' matrices: as
// files of their own with --matrices, and otherwise in one archive.
func (j *Job) addMatrices(ctx context.Context, r *jobs.Reader, result *jobs.Result, names []string, matrices []jobs.Output[[]byte]) (err error) {
	n, across := j.Shape.Features, j.Shape.tilesAcross()
	var archived [][]byte
	for i, matrix := range matrices {
		if i > 0 && !j.Matrices {
			whole, err := matrix.Read(ctx, r, 0) // an archived network fits one tile
			if err != nil {
				return err
			}
			archived = append(archived, whole)
			continue
		}
		file := jobs.File{Name: network.MatrixFile(names[i]), Parts: []jobs.Part{{Bytes: network.MatrixHeader(n)}}}
		for band := range across {
			part := jobs.Part{Rows: jobs.Split(n, across, band).Len()}
			for column := range across {
				part.Keys = append(part.Keys, matrix.Key(band*across+column))
			}
			file.Parts = append(file.Parts, part)
		}
		result.Files = append(result.Files, file)
	}
	if archived == nil {
		return nil
	}
	archive, err := network.Archive(n, names[1:], archived)
	result.AddFile(network.ArchiveFile, archive)
	return err
}
