// Package folder writes a finished job to its result folder, and never harms
// a file that it did not write there.
package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"

	"golang.org/x/sys/unix"
)

const (
	// ReportName is the page in every result folder.
	ReportName = "report.html"
	recordName = "run.json"
	namesName  = "names.tsv"
)

// Check refuses, before the work, a folder that the result could not be
// written to. inputs are the files that the job read.
func Check(dir string, inputs []record.File) error {
	if err := checkWritable(dir); err != nil {
		return err
	}
	_, err := replaceable(dir, []string{ReportName}, inputs)
	return err
}

func checkWritable(dir string) error {
	nearest := filepath.Clean(dir)
	info, err := os.Stat(nearest)
	for errors.Is(err, fs.ErrNotExist) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
		info, err = os.Stat(nearest)
	}
	if err == nil && !info.IsDir() {
		return mistake.Errorf("-o %s: that is a file; name a folder", dir)
	}
	if err == nil {
		err = unix.Access(nearest, unix.W_OK|unix.X_OK)
	}
	if err != nil {
		return mistake.Errorf("-o %s: cannot write there: %w", dir, err)
	}
	return nil
}

// replaceable returns the files of the earlier result in dir, less run.json.
// It fails if one of them must be kept, or if another file has one of the
// wanted names.
func replaceable(dir string, wanted []string, inputs []record.File) ([]string, error) {
	earlier, err := earlierFiles(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range wanted {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil && !slices.Contains(earlier, name) {
			return nil, inTheWay(path, "was not written by mirgrid")
		}
	}
	for _, name := range earlier {
		path := filepath.Join(dir, name)
		if slices.ContainsFunc(inputs, func(in record.File) bool { return sameFile(in.Path, path) }) {
			return nil, mistake.Errorf("%s is an input of this run, and the result would replace it: choose another folder with -o", path)
		}
	}
	return earlier, nil
}

// earlierFiles lists what is left of the files that run.json names.
func earlierFiles(dir string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(dir, recordName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	listed, intact := listedFiles(text)
	if err != nil || !intact {
		return nil, inTheWay(filepath.Join(dir, recordName), "was edited, or not written by mirgrid")
	}
	var names []string
	for _, file := range listed {
		path := filepath.Join(dir, file.Path)
		found, err := record.HashFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist) || !plainName(file.Path):
		case err != nil:
			return nil, err
		case found.SHA256 != file.SHA256:
			return nil, inTheWay(path, "has changed since mirgrid wrote it")
		default:
			names = append(names, file.Path)
		}
	}
	return names, nil
}

func inTheWay(path, reason string) error {
	return mistake.Errorf("%s %s, so it will not be replaced: move it, or choose another folder with -o", path, reason)
}

// plainName reports whether a name stays inside its folder.
func plainName(name string) bool { return filepath.IsLocal(name) && filepath.Base(name) == name }

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
