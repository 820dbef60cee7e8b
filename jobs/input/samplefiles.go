package input

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/mistake"
)

// sampleOfFile names the sample of a file that holds one: after the file, or
// after its folder where the file has only its producer's name, as salmon's quant.sf does.
func sampleOfFile(path string) string {
	if !names.ProducerSuffix.MatchString(path) {
		return Title(path)
	}
	return cmp.Or(names.ProducerSuffix.ReplaceAllString(filepath.Base(path), ""), folderOf(path))
}

func folderOf(path string) string {
	whole, _ := filepath.Abs(path) // without a working folder, the name is only poorer
	return filepath.Base(filepath.Dir(whole))
}

// nameByFolders tells apart files of one sample that all have the same name.
func nameByFolders(files []*RawMatrix) {
	if len(files) > 1 && !slices.ContainsFunc(files, func(g *RawMatrix) bool { return len(g.Samples) != 1 || g.Samples[0] != files[0].Samples[0] }) {
		for _, g := range files {
			g.Samples[0] = folderOf(g.paths[0])
		}
	}
}

// expandFolders puts in each folder's place the files of samples that are
// anywhere below it or, if no producer named any, all its own files.
func expandFolders(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		var produced, own []string
		err := filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, entry.IsDir(), strings.HasPrefix(entry.Name(), "."), strings.HasSuffix(file, ".summary"): // featureCounts writes one beside each table
			case names.ProducerSuffix.MatchString(file):
				produced = append(produced, file)
			case filepath.Dir(file) == filepath.Clean(path):
				own = append(own, file)
			}
			return err
		})
		if produced == nil {
			produced = own
		}
		if err != nil || produced == nil {
			return nil, mistake.Errorf("%s: %w", path, cmp.Or(err, errors.New("it is a folder with no files of samples")))
		}
		files = append(files, produced...)
	}
	return files, nil
}
