package folder

import (
	"context"
	"errors"
	"io"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/record"
	"mirgrid/scheduler"
	"mirgrid/storage"
)

// ErrNoSuchFile is returned for a name that the result folder would not hold.
var ErrNoSuchFile = errors.New("the job has no such file")

// Names lists the files of a result folder, less the report.
func Names(result jobs.Result, m *scheduler.Manifest) (names []string) {
	addNames(&result, m.Run)
	for _, file := range result.Files {
		names = append(names, file.Name)
	}
	return append(names, recordName)
}

// Stream writes one file of a finished job, as Write would. It fails with a
// jobs.LostError when a part is missing or damaged.
func Stream(ctx context.Context, w io.Writer, name string, store storage.Store, m *scheduler.Manifest, outcome scheduler.Outcome) error {
	result, err := jobs.LoadResult(ctx, store, m.Steps)
	if err != nil {
		return err
	}
	if addNames(&result, m.Run); name == ReportName || name == recordName {
		if err := addReport(ctx, store, &result, m.Run); err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(result.Files, func(file jobs.File) bool { return file.Name == name }); i >= 0 {
		return result.Files[i].Download(ctx, store, w)
	}
	if name != recordName {
		return ErrNoSuchFile
	}
	var files []record.File
	for _, file := range result.Files {
		hasher := record.NewHasher()
		if err := file.Download(ctx, store, hasher); err != nil {
			return err
		}
		files = append(files, hasher.File(file.Name))
	}
	text, err := newRecord(m, outcome, files).encode()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
