package infer

import (
	"context"
	"encoding/json"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// archivedScores is the size of the largest matrices of the methods that are
// kept without --matrices, so that evaluate can score each. They fit one tile.
const archivedScores = 2000 * 2000

// resultStage lists the files of the result, and fills the report.
func (j *Job) resultStage(e *ensemble, consensus jobs.Output[[]byte], edges *edgeList) jobs.Output[jobs.Result] {
	table := edges.tableStage()
	names, matrices := []string{network.Consensus}, []jobs.Output[[]byte]{consensus}
	if j.Matrices || j.Shape.Sources*j.Shape.Targets <= archivedScores {
		for _, p := range e.scores[:len(j.Methods)] {
			names, matrices = append(names, p.method.name), append(matrices, e.methodMatrixStage(p))
		}
	}
	needs := edges.withRows(j.Features, j.Records, e.rankings, table)
	for _, matrix := range matrices {
		needs = append(needs, matrix)
	}
	cost := jobs.Cost{Seconds: 0.02 + float64(j.Shape.matrixBytes())*1e-8, Memory: j.Shape.ranksBytes() + 64<<20}
	stage := jobs.Stage{Name: "report", Shards: 1, Needs: jobs.Needs(needs...), Cost: cost}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, _ int) (result jobs.Result, err error) {
		if err := edges.describe(ctx, r, &result, table); err != nil {
			return result, err
		}
		if err := edges.addFolder(ctx, r, &result); err != nil {
			return result, err
		}
		err = e.addMatrices(ctx, r, &result, names, matrices)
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

// addFolder adds what later jobs read beside the matrices.
func (l *edgeList) addFolder(ctx context.Context, r *jobs.Reader, result *jobs.Result) error {
	f, err := l.Features.Read(ctx, r)
	if err != nil {
		return err
	}
	result.AddFile(network.FeaturesFile, f.lines(f.involved()))
	result.AddFile(network.SourcesFile, f.lines(f.Sources))
	result.AddFile(network.TargetsFile, f.lines(f.Targets))
	about := network.About{Version: network.Version, MinScore: l.MinScore, Top: l.Top, Sign: l.Sign}
	if l.isStudyTable() {
		records, err := l.Records.Read(ctx, r)
		if err != nil {
			return err
		}
		result.AddFile(network.RecordsFile, records)
	} else {
		q, err := l.q.Read(ctx, r, 0)
		if err != nil {
			return err
		}
		about.Test = &network.Test{SpearmanTest: l.Test, MaxQ: l.MaxQ, LeastLevel: leastLevel(q, l.MaxQ)}
		header := network.MatrixHeader[float64](l.Shape.involved(), l.Shape.Samples)
		result.Files = append(result.Files, jobs.Joined(network.MatrixFile(network.Ranks), header, l.ranks))
	}
	text, err := json.MarshalIndent(about, "", "  ")
	result.AddFile(network.AboutFile, append(text, '\n'))
	return err
}

// lines returns the names of some features, one a line.
func (f features) lines(some []int) (lines []byte) {
	for _, feature := range some {
		lines = append(append(lines, report.Cell(f.Names[feature])...), '\n')
	}
	return lines
}

// addMatrices adds the consensus, which is first, and the methods' matrices: as
// files of their own with --matrices, and otherwise in one archive.
func (e *ensemble) addMatrices(ctx context.Context, r *jobs.Reader, result *jobs.Result, names []string, matrices []jobs.Output[[]byte]) (err error) {
	var archived [][]byte
	for i, matrix := range matrices {
		if i > 0 && !e.Matrices {
			whole, err := matrix.Read(ctx, r, 0)
			if err != nil {
				return err
			}
			archived = append(archived, whole)
			continue
		}
		result.Files = append(result.Files, e.matrixFile(names[i], matrix))
	}
	if archived == nil {
		return nil
	}
	archive, err := network.Archive(e.Shape.Sources, e.Shape.Targets, names[1:], archived)
	result.AddFile(network.ArchiveFile, archive)
	return err
}

// matrixFile joins a matrix from its tiles, a row of them in each part.
func (e *ensemble) matrixFile(name string, matrix jobs.Output[[]byte]) jobs.File {
	s, positions := e.Shape, e.positions()
	down, across := s.tiles()
	file := jobs.File{Name: network.MatrixFile(name), Parts: []jobs.Part{{Bytes: network.MatrixHeader[float32](s.Sources, s.Targets)}}}
	for i := range down {
		part := jobs.Part{Rows: jobs.Split(s.Sources, down, i).Len()}
		for j := range across {
			shard := slices.Index(positions, position{i, j})
			if shard < 0 {
				shard = slices.Index(positions, position{j, i})
				part.Transposed++
			}
			part.Keys = append(part.Keys, matrix.Key(shard))
		}
		file.Parts = append(file.Parts, part)
	}
	return file
}
