package input

import (
	"errors"
	"slices"
	"sync"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

// reference holds the tables of names: --families, --aliases, --mirbase and --gene-names.
// Each is read once, when it is first needed, for a Loader and all that it starts.
type reference struct {
	// loads holds a func() loaded for each kind of table and species, as a matrix may settle the species late.
	loads sync.Map
}

type loaded struct {
	value any
	files []record.File
	err   error
}

func (l *Loader) shareReference() {
	if l.reference == nil {
		l.reference = &reference{}
	}
}

// loadOnce returns what load gives, and logs the files that it read.
func loadOnce[T any](l *Loader, kind string, load func(*Loader) (T, error)) (T, error) {
	l.shareReference()
	own := *l
	own.Log, own.Columns = record.Log{}, nil
	once, _ := l.reference.loads.LoadOrStore([2]string{kind, l.Species}, sync.OnceValue(func() loaded {
		value, err := load(&own)
		return loaded{value, own.Files, err}
	}))
	result := once.(func() loaded)()
	l.AddFiles(result.files...)
	return result.value.(T), result.err
}

func (l *Loader) families() (*familyInfo, error) { return loadOnce(l, "families", loadFamilies) }

func (l *Loader) registry() (*names.Registry, error) { return loadOnce(l, "miRNAs", loadRegistry) }

func (l *Loader) genes() (*names.Genes, error) {
	return loadOnce(l, "genes", func(l *Loader) (*names.Genes, error) { return readOne(l, l.GeneNames, readGeneNames) })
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
