package folder

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"mirgrid/jobs"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/storage"
)

// stagingName is the folder in which files wait until all are whole.
const stagingName = ".mirgrid-download"

// Write downloads a finished job into dir, in place of an earlier result. It
// fails with a jobs.LostError when a part is missing or damaged.
func Write(ctx context.Context, dir string, store storage.Store, m *scheduler.Manifest, outcome scheduler.Outcome) (report.Page, error) {
	result, err := jobs.LoadResult(ctx, store, m.Steps)
	if err != nil {
		return report.Page{}, err
	}
	addNames(&result, m.Run)
	if err := addReport(ctx, store, &result, m.Run); err != nil {
		return report.Page{}, err
	}
	staging, release, err := openStaging(dir)
	if err != nil {
		return report.Page{}, err
	}
	defer release()

	var files []record.File
	for _, file := range result.Files {
		written, err := download(ctx, staging, store, file)
		if err != nil {
			return report.Page{}, fmt.Errorf("writing %s: %w", filepath.Join(dir, file.Name), err)
		}
		files = append(files, written)
	}
	return result.Page, publish(staging, dir, newRecord(m, outcome, files))
}

func addNames(result *jobs.Result, run report.Run) {
	if len(run.Inputs.Names) > 0 {
		names := report.NewTable(namesName, "", "name", "match", "rule")
		for _, name := range run.Inputs.Names {
			names.Add(name.Name, name.Match, name.Rule)
		}
		result.AddFile(namesName, names.TSV())
	}
}

func addReport(ctx context.Context, store storage.Store, result *jobs.Result, run report.Run) error {
	var page bytes.Buffer
	err := result.Render(ctx, store, &page, run)
	result.AddFile(ReportName, page.Bytes())
	return err
}

// openStaging locks dir against another download, and clears what an
// interrupted one left.
func openStaging(dir string) (staging string, release func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return "", nil, err
	}
	_ = unix.Flock(int(lock.Fd()), unix.LOCK_EX) // some shared disks have no locks
	staging = filepath.Join(dir, stagingName)
	release = func() {
		_ = os.RemoveAll(staging)
		_ = lock.Close()
	}
	if err := errors.Join(os.RemoveAll(staging), os.Mkdir(staging, 0o777)); err != nil {
		release()
		return "", nil, err
	}
	return staging, release, nil
}

func download(ctx context.Context, staging string, store storage.Store, file jobs.File) (record.File, error) {
	if !plainName(file.Name) {
		return record.File{}, errors.New("not a plain file name")
	}
	out, err := os.OpenFile(filepath.Join(staging, file.Name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return record.File{}, err
	}
	hasher := record.NewHasher()
	buffered := bufio.NewWriterSize(io.MultiWriter(out, hasher), 256<<10)
	if err = file.Download(ctx, store, buffered); err == nil {
		err = buffered.Flush()
	}
	return hasher.File(file.Name), errors.Join(err, out.Close())
}

// publish removes the earlier result, then moves in run.json, then the files.
// Wherever that is cut short, run.json lists every file of ours in the folder,
// and the folder never mixes two runs.
func publish(staging, dir string, r runRecord) error {
	text, err := r.encode()
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(staging, recordName), text, 0o666); err != nil {
		return err
	}
	names := []string{recordName}
	for _, file := range r.Files {
		names = append(names, file.Path)
	}
	earlier, err := replaceable(dir, names[1:], r.Inputs)
	if err != nil {
		return fmt.Errorf("%w. The work is stored, and will not be repeated", err)
	}
	for _, name := range earlier {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(staging, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
