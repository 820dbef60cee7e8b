package input

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/mistake"
)

// PublicKind is a kind of public table.
type PublicKind struct {
	// Flag takes such a table, and Title says what it holds.
	Flag, Title string
	// Example names the usual download.
	Example string
	// single is set where the flag takes one file.
	single bool
}

// The kinds of table that a reference folder may hold.
var (
	PredictedTargets = PublicKind{"targets", "predicted targets", "TargetScan", false}
	ValidatedTargets = PublicKind{"targets", "validated targets", "miRTarBase", false}
	TFGeneLinks      = PublicKind{"tf-gene", "TF–gene links", "TRRUST or CollecTRI", false}
	TFMiRNALinks     = PublicKind{"tf-mirna", "TF–miRNA links", "TransmiR", false}
	GeneSetFiles     = PublicKind{"gene-sets", "gene sets", "a GMT of MSigDB", false}
	PathwayEdges     = PublicKind{"pathway-edges", "pathway edges", "KEGG's", false}
	Interactions     = PublicKind{"ppi", "protein interactions", "Reactome FI or BioGRID", false}
	DiseaseLinks     = PublicKind{"diseases", "miRNA–disease links", "HMDD", false}
	ChemicalLinks    = PublicKind{"chemicals", "miRNA–chemical links", "SM2miR", false}
	FamilyNames      = PublicKind{"families", "miRNA families", "TargetScan's miR_Family_Info", true}
	MiRNANames       = PublicKind{"aliases", "miRNA names", "miRBase's aliases.txt, miRNA.dat or mature.fa", true}
	Precursors       = PublicKind{"mirbase", "miRNA precursors", "miRBase's hsa.gff3", true}
	GeneNames        = PublicKind{"gene-names", "gene names", "HGNC's complete set or NCBI's gene_info", true}

	PublicKinds = []PublicKind{PredictedTargets, ValidatedTargets, TFGeneLinks, TFMiRNALinks, GeneSetFiles, PathwayEdges,
		Interactions, DiseaseLinks, ChemicalLinks, FamilyNames, MiRNANames, Precursors, GeneNames}
)

// Shelf is what a reference folder holds, in the order of the paths.
type Shelf []PublicFile

// PublicFile is one file of a reference folder.
type PublicFile struct {
	Path string
	Kind PublicKind // the zero value for a file of no such kind
	// Unused says why no job takes the file, or is "".
	Unused string
	// choice is 0 for the best of its kind; a file is taken only where there is no better.
	choice int
	// species is the one that the file alone is of, if its genes' names show that.
	species  string
	isMatrix bool
}

// Paths returns the files of a kind that jobs take.
func (s Shelf) Paths(kind PublicKind) (paths []string) {
	for _, f := range s {
		if f.Kind == kind && f.Unused == "" {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// HoldsOnlyMatrices reports whether the folder has some expression values, and no public table.
func (s Shelf) HoldsOnlyMatrices() bool {
	return slices.ContainsFunc(s, func(f PublicFile) bool { return f.isMatrix }) && !slices.ContainsFunc(s, func(f PublicFile) bool { return f.Kind != PublicKind{} })
}

// ReadShelf tells the kind of each file in a folder and its subfolders. Unless --species
// has, the study's own files and names choose the species whose tables are taken.
func ReadShelf(l *Loader, dir string, study []string) (Shelf, error) {
	const deepest = 3
	paths, err := filesIn(dir, deepest)
	if err != nil {
		return nil, mistake.Errorf("--reference must be a folder of public tables: %w", err)
	}
	shelf := make(Shelf, len(paths))
	sideBySide := func(look func(i int)) {
		var group errgroup.Group
		group.SetLimit(l.Cores())
		for i := range shelf {
			group.Go(func() error { look(i); return nil })
		}
		_ = group.Wait()
	}
	guess, sure := studySpecies(l, study)
	follow := func() {
		if l.Species == "" && guess != "" && guess != human {
			l.Species = guess
			l.Notef("the names in the study's files are those of the %s (--species)", l.species())
		}
	}
	if sure {
		follow()
	}
	look := func(i int) { shelf[i] = readPublicFile(l, paths[i]) }
	sideBySide(look)
	// People also write human genes as Pten, so the case counts only where the folder has tables to suit it.
	if l.Species == "" && guess == mouse && slices.ContainsFunc(shelf, func(f PublicFile) bool { return f.species == mouse }) {
		follow()
		sideBySide(look)
	}
	shelf.keepTheBest()
	return shelf, nil
}

// filesIn lists a folder's files, through links, but for the hidden ones and those of results.
func filesIn(dir string, depth int) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case err != nil || !info.IsDir():
			paths = append(paths, path)
		case depth > 1:
			if _, err := os.Stat(filepath.Join(path, "run.json")); err != nil {
				below, _ := filesIn(path, depth-1)
				paths = append(paths, below...)
			}
		}
	}
	return paths, err
}

func readPublicFile(l *Loader, path string) PublicFile {
	p := PublicFile{Path: path}
	err := peek(l, path, func(f *file) {
		p.Kind, p.choice = publicKindOf(f)
		switch {
		case p.Kind == PublicKind{}:
			p.Unused, p.isMatrix = "it is of no kind that a job takes from the folder", kindOf(f) == "matrix"
		case p.Kind != MiRNANames:
			var has bool
			if has, p.species = hasSpecies(f, f.species()); !has {
				p.Unused = "it has nothing on the " + f.species().String() + " (--species)"
			}
		}
	})
	if err != nil {
		p.Unused = err.Error()
	}
	return p
}

// keepTheBest sets aside the files for which there is a better. Of equals for a
// flag that takes one, it keeps the last by name, which is mostly the latest release.
func (s Shelf) keepTheBest() {
	best := map[PublicKind]PublicFile{}
	for _, f := range s {
		if rival, found := best[f.Kind]; f.Unused == "" && (!found || f.choice <= rival.choice) {
			best[f.Kind] = f
		}
	}
	for i, f := range s {
		if b := best[f.Kind]; f.choice > b.choice || f.Kind.single && f.Path != b.Path {
			s[i].Unused = cmp.Or(f.Unused, filepath.Base(b.Path)+" serves in its place")
		}
	}
}

// publicKindOf returns a file's kind, if it is a public table, and its choice among those of the kind.
func publicKindOf(f *file) (kind PublicKind, choice int) {
	switch name := kindOf(f); name {
	case "aliases":
		return MiRNANames, mirbaseFileOf(f)
	case "gene-sets":
		return gmtKindOf(f)
	case "gene-names":
		// HGNC alone tells former symbols from aliases, and a plain table has neither.
		if y, err := findLayout(f, geneNameColumns); err == nil {
			return GeneNames, slices.Index([]bool{y.find("former") >= 0, y.find("alias") >= 0, true}, true)
		}
	case "targets":
		return targetKindOf(f)
	case "edges":
		// A table of interactions that has no header shows itself by listing each pair in the order of the alphabet.
		if !slices.ContainsFunc(f.Head, func(r table.Row) bool { return len(r.Cells) != 2 || r.Cells[0] > r.Cells[1] }) && names.Share(columnValues(f.Head, 1), isSymbol) > 0.5 {
			return Interactions, 1
		}
	case "study":
		if _, named := namedLayout(f, diseaseTable); named {
			return DiseaseLinks, 0
		}
	default:
		if i := slices.IndexFunc(PublicKinds, func(k PublicKind) bool { return k.Flag == name }); i >= 0 {
			return PublicKinds[i], 0
		}
	}
	return kind, 0
}

// targetKindOf puts the predictions with site scores before those without.
func targetKindOf(f *file) (kind PublicKind, choice int) {
	y, err := findLayout(f, targetTable)
	switch {
	case err != nil:
		return kind, 0
	case isValidated(f, y):
		return ValidatedTargets, 0
	case y.find(scoreColumn.Role) >= 0:
		return PredictedTargets, 0
	}
	return PredictedTargets, 1
}

// bindingSet matches MSigDB's names for the genes that a transcription factor may bind.
var bindingSet = regexp.MustCompile(`^V\$|^[ACGTRYKMSWN]{5,}_|_(UNKNOWN|TARGET_GENES|Q\d|0\d)$`)

// gmtKindOf tells a GMT by the names of its sets. One of miRNAs' targets has no site
// scores. Sets of a motif in promoters are no pathways.
func gmtKindOf(f *file) (kind PublicKind, choice int) {
	sets := columnValues(slices.DeleteFunc(slices.Clone(f.Head), table.Row.IsComment), 0)
	switch {
	case names.Share(sets, isMiRNAOrSeed) > 0.5:
		return PredictedTargets, 1
	case names.Share(sets, bindingSet.MatchString) > 0.5:
		return kind, 0
	}
	return GeneSetFiles, 0
}
