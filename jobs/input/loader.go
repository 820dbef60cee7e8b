package input

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// Loader reads users' files and keeps the Log. Its zero value is ready to use.
// It is not safe for concurrent use; Together reads several files at once.
type Loader struct {
	record.Log

	Threads int       // most threads to read with; 0 means all cores
	Memory  int64     // most bytes that a matrix may take; 0 means no limit
	Stdin   io.Reader // what the path "-" reads; nil means standard input

	Species   string   // whose rows to keep in tables of several species; "" means human
	Aliases   string   // path of miRBase's aliases.txt, miRNA.dat or mature.fa
	MiRBase   string   // path of miRBase's GFF3, which ties precursors to mature forms
	Families  string   // path of TargetScan's miR_Family_Info
	GeneNames string   // path of HGNC's complete set, NCBI's gene_info, or a table of ids and symbols
	Columns   []string // ROLE=COLUMN or FILE:ROLE=COLUMN, where COLUMN is a header or a number from 1
	Decimal   string   // "point" or "comma", for numbers such as 1,234; "" lets the file show it

	reference *reference
}

// Together runs the reads side by side, each on a Loader of its own. The log
// and the error are those of running them in order.
func (l *Loader) Together(reads ...func(*Loader) error) error {
	l.shareReference()
	loaders := make([]Loader, len(reads))
	errs := make([]error, len(reads))
	var group errgroup.Group
	group.SetLimit(l.Cores())
	for i, read := range reads {
		loaders[i] = *l
		loaders[i].Log = record.Log{}
		group.Go(func() error {
			errs[i] = read(&loaders[i])
			return nil
		})
	}
	_ = group.Wait()
	for _, child := range loaders {
		l.Add(child.Log)
	}
	return cmp.Or(errs...)
}

// readAll reads the files side by side.
func readAll[T any](l *Loader, paths []string, read func(*file) (T, error)) ([]T, error) {
	if len(paths) == 0 {
		return nil, mistake.Errorf("no input file was given")
	}
	results := make([]T, len(paths))
	var reads []func(*Loader) error
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, mistake.Errorf("%s is given twice", record.Label(path))
		}
		reads = append(reads, func(l *Loader) (err error) {
			results[i], err = readOne(l, path, read)
			return err
		})
	}
	return results, l.Together(reads...)
}

// file is an open input.
type file struct {
	*table.Reader
	*Loader
	path     string
	producer producer
}

// notef adds a sentence about the file to the log.
func (f *file) notef(format string, args ...any) {
	f.Notef("%s: %s", record.Label(f.path), fmt.Sprintf(format, args...))
}

func (f *file) noteItems(verb, noun, reason string, items []string) {
	f.NoteItems(record.Label(f.path), verb, noun, reason, items)
}

// readOne opens a file for read and logs it. Whatever goes wrong is the user's
// to put right, and is reported under the file's name.
func readOne[T any](l *Loader, path string, read func(*file) (T, error)) (result T, err error) {
	if err := l.validate(); err != nil {
		return result, err
	}
	name := record.Label(path)
	if path != "-" {
		name = path // in full, until it is known to exist
	}
	defer func() {
		if err != nil && !mistake.Is(err) {
			err = mistake.Errorf("%s: %w", name, err)
		}
	}()
	r, err := table.Open(path, cmp.Or[io.Reader](l.Stdin, os.Stdin))
	if err != nil {
		return result, err
	}
	defer r.Close()
	name = record.Label(path)
	// Telling the layout of so wide a table would itself take long.
	if err := checkSize(1, usualWidth(r.Head)-1); err != nil {
		return result, err
	}
	for _, note := range r.Notes() {
		l.Notef("%s: %s", record.Label(path), note)
	}
	if result, err = read(&file{r, l, path, findProducer(r.Head)}); err != nil {
		return result, err
	}
	identity, err := r.Identify(path)
	l.AddFiles(identity)
	return result, err
}

func (l *Loader) validate() error {
	if !slices.Contains([]string{"", "point", "comma"}, l.Decimal) {
		return mistake.Errorf("--decimal is %q; it must be point or comma", l.Decimal)
	}
	for _, c := range l.Columns {
		if role, column, _ := strings.Cut(c, "="); role == "" || column == "" {
			return mistake.Errorf("--column is %q; write ROLE=HEADER or ROLE=NUMBER, such as gene=Symbol", c)
		}
	}
	return nil
}

// Cores returns the most threads to work on.
func (l *Loader) Cores() int {
	if l.Threads > 0 {
		return l.Threads
	}
	return runtime.GOMAXPROCS(0)
}

func (l *Loader) species() names.Species { return names.FindSpecies(cmp.Or(l.Species, "human")) }

// numbers returns how to read numbers that are written like the given cells.
func (l *Loader) numbers(d table.Dialect, cells []string) table.Numbers {
	switch l.Decimal {
	case "point":
		return table.DecimalPoint
	case "comma":
		return table.DecimalComma
	}
	return d.NumbersOf(cells)
}
