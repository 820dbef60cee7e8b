package input

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

// reference holds the files of --families, --aliases and --mirbase. Each is
// read once, when it is first needed, for a Loader and all that it starts.
type reference struct {
	families func() (loaded[*familyInfo], error)
	registry func() (loaded[*names.Registry], error)
}

type loaded[T any] struct {
	value T
	files []record.File
}

func loadOnce[T any](options Loader, load func(*Loader) (T, error)) func() (loaded[T], error) {
	return sync.OnceValues(func() (loaded[T], error) {
		value, err := load(&options)
		return loaded[T]{value, options.Log.Files}, err
	})
}

func (l *Loader) shareReference() {
	if l.reference != nil {
		return
	}
	l.reference = &reference{}
	options := *l
	options.Log, options.Columns = record.Log{}, nil
	l.reference.families = loadOnce(options, loadFamilies)
	l.reference.registry = loadOnce(options, loadRegistry)
}

func (l *Loader) families() (*familyInfo, error) {
	l.shareReference()
	f, err := l.reference.families()
	l.AddFiles(f.files...)
	return f.value, err
}

func (l *Loader) registry() (*names.Registry, error) {
	l.shareReference()
	r, err := l.reference.registry()
	l.AddFiles(r.files...)
	return r.value, err
}

// familyInfo is one species' part of miR_Family_Info. Its keys are folded.
type familyInfo struct {
	members    map[string][]string // by a family's name or seed
	of         map[string]string   // the family's name, by its name or its seed
	accessions [][2]string         // accession and name
}

var familyColumns = []Column{
	{Role: "family", Headers: []string{"mir family"}}, {Role: "seed", Headers: []string{"seed m8"}},
	{Role: "mirna", Headers: []string{"mirbase id"}}, {Role: "accession", Headers: []string{"mirbase accession"}, Optional: true}, speciesColumn,
}

func loadFamilies(l *Loader) (*familyInfo, error) {
	if l.Families == "" {
		return &familyInfo{}, nil
	}
	return readOne(l, l.Families, readFamilies)
}

func readFamilies(f *file) (*familyInfo, error) {
	y, ok := namedLayout(f, familyColumns)
	if !ok {
		return nil, errors.New("--families needs TargetScan's miR_Family_Info, with the columns miR family, Seed+m8 and MiRBase ID")
	}
	info := &familyInfo{members: map[string][]string{}, of: map[string]string{}}
	species := newSpeciesFilter(f.Loader, y)
	err := eachWhole(f, y, func(row table.Row) error {
		if !species.keeps(row) {
			return nil
		}
		family, member := row.Cell(y.at[0]), withoutIsoform(row.Cell(y.at[2]))
		for _, key := range []string{names.Fold(family), names.Fold(row.Cell(y.at[1]))} {
			if info.of[key] = family; !slices.Contains(info.members[key], member) {
				info.members[key] = append(info.members[key], member)
			}
		}
		if accession := row.Cell(y.at[3]); accession != "" {
			info.accessions = append(info.accessions, [2]string{accession, member})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return info, species.report(f, len(info.of))
}

func loadRegistry(l *Loader) (*names.Registry, error) {
	families, err := l.families()
	if err != nil {
		return nil, err
	}
	r := &names.Registry{Families: families.members}
	for _, source := range []struct {
		path string
		read func(*file, *names.Registry) (int, error)
	}{{l.Aliases, readAliases}, {l.MiRBase, readGFF}} {
		if source.path == "" {
			continue
		}
		if _, err := readOne(l, source.path, func(f *file) (int, error) { return source.read(f, r) }); err != nil {
			return nil, err
		}
	}
	for _, a := range families.accessions {
		r.AddName(a[0], a[1], l.Aliases == "" && l.MiRBase == "")
	}
	return r, nil
}

// readAliases reads lines such as "MIMAT0000076	hsa-miR-21;hsa-miR-21-5p;", whose last name is the current one.
func readAliases(f *file, r *names.Registry) (accessions int, err error) {
	err = f.Each(0, func(row table.Row) error {
		if !names.IsAccession(row.Cells[0]) {
			return nil
		}
		all := strings.Split(strings.Trim(strings.Join(row.Cells[1:], ";"), "; "), ";")
		for i, name := range all {
			r.AddName(row.Cells[0], name, i == len(all)-1)
		}
		accessions++
		return nil
	})
	if err == nil && accessions == 0 {
		err = errors.New("--aliases needs miRBase's aliases.txt, whose lines start with an accession")
	}
	return accessions, err
}

// readGFF reads the names of precursors and mature forms, and which derives from which.
func readGFF(f *file, r *names.Registry) (products int, err error) {
	const attributesColumn = 8
	accessionOf := func(id string) string {
		accession, _, _ := strings.Cut(id, "_") // a second locus is MIMAT0000062_1
		return accession
	}
	err = f.Each(0, func(row table.Row) error {
		attributes, _ := url.ParseQuery(strings.ReplaceAll(row.Cell(attributesColumn), ";", "&"))
		accession := accessionOf(attributes.Get("ID"))
		if !names.IsAccession(accession) {
			return nil
		}
		r.AddName(accession, attributes.Get("Name"), true)
		if precursor := accessionOf(attributes.Get("Derives_from")); precursor != "" {
			r.AddProduct(precursor, accession)
			products++
		}
		return nil
	})
	if err == nil && products == 0 {
		err = errors.New("--mirbase needs miRBase's GFF3 file, such as hsa.gff3")
	}
	return products, err
}
