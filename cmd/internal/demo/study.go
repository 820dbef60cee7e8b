// Package demo simulates a study with a known answer, as the files that each
// analysis reads. All its names and PMIDs are made up.
package demo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"mirgrid/jobs/mistake"

	"github.com/google/renameio/v2"
)

// Size is the size of a study.
type Size struct{ MiRNAs, Genes, Samples, Diseases int }

// Small runs in seconds.
var Small = Size{MiRNAs: 20, Genes: 160, Samples: 100, Diseases: 8}

// Study is a simulated cohort, with the tables that public databases would give for it.
type Study struct {
	size   Size
	random *rand.Rand
	files  map[string]*bytes.Buffer
	// links are the planted regulations.
	links []link
}

type link struct {
	source, target string
	effect         float64
}

// NewStudy simulates a study. A size always gives the same one.
func NewStudy(size Size) *Study {
	s := &Study{size: size, random: rand.New(rand.NewPCG(1, 2)), files: map[string]*bytes.Buffer{}}
	s.plantNetwork()
	s.writeCohort()
	s.writeGeneTables()
	s.writeLiterature()
	s.writeStudyTable()
	return s
}

func miRNA(i int) string   { return fmt.Sprintf("hsa-miR-%d-5p", 90001+i) }
func factor(i int) string  { return fmt.Sprint("TF", 1+i) }
func gene(i int) string    { return fmt.Sprint("GENE", 1+i) }
func disease(i int) string { return fmt.Sprint("disease ", 1+i) }
func sample(i int) string  { return fmt.Sprintf("sample%04d", 1+i) }

// pmid lies far beyond those that exist.
func pmid(i int) int { return 900_000_000 + i }

func (s *Study) factors() int { return s.size.MiRNAs / 3 }

// row adds a line to a tab-separated file.
func (s *Study) row(file string, cells ...any) {
	if s.files[file] == nil {
		s.files[file] = new(bytes.Buffer)
	}
	for i, cell := range cells {
		if i > 0 {
			s.files[file].WriteByte('\t')
		}
		fmt.Fprint(s.files[file], cell)
	}
	s.files[file].WriteByte('\n')
}

// Write saves the study's files in dir, and replaces none that differs.
func (s *Study) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return mistake.Errorf("%w", err)
	}
	for name, content := range s.files {
		path := filepath.Join(dir, name)
		existing, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = renameio.WriteFile(path, content.Bytes(), 0o666)
		case err == nil && !bytes.Equal(existing, content.Bytes()):
			err = mistake.Errorf("%s is not the demo's own file, and stays as it is; choose another folder with -o", path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
