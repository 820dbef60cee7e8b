package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// need is a flag that a command fills from the reference folder.
type need struct {
	kinds []input.PublicKind
	// firstOnly takes the first of the kinds that the folder has, and not all of them.
	firstOnly bool
	// The flag has a point only with one of each list of flags in with, and not beside the flag without.
	with    [][]string
	without string
}

func (n need) hasPoint(flags *pflag.FlagSet) bool {
	return !flags.Changed(n.without) && !slices.ContainsFunc(n.with, func(oneOf []string) bool { return !slices.ContainsFunc(oneOf, flags.Changed) })
}

func takes(kinds ...input.PublicKind) need { return need{kinds: kinds} }

func prefers(kinds ...input.PublicKind) need { return need{kinds: kinds, firstOnly: true} }

func (n need) onlyWith(flags ...string) need {
	n.with = append(slices.Clone(n.with), flags)
	return n
}

func (n need) notWith(flag string) need {
	n.without = flag
	return n
}

var (
	allTargets = takes(input.PredictedTargets, input.ValidatedTargets)
	// nameTables are taken by every job. Each is read only if a name needs it.
	nameTables = []need{takes(input.FamilyNames), takes(input.MiRNANames), takes(input.Precursors), takes(input.GeneNames)}
)

// needs lists what else each command takes, in order: a flag that is filled counts as given for those after it.
// A table that would change the method, as --ppi does in enrich, is not here.
var needs = map[string][]need{
	"differential": {takes(input.GeneSetFiles).onlyWith("mrna")},
	"targets":      {allTargets, takes(input.GeneSetFiles)},
	"infer":        {allTargets.onlyWith("mirna")},
	"influence":    {allTargets.onlyWith("snps"), takes(input.TFMiRNALinks).onlyWith("snps")},
	// Its test allows for each gene's sites, which a table of experiments does not give.
	"enrich":  {prefers(input.PredictedTargets, input.ValidatedTargets)},
	"predict": {allTargets.notWith("from"), takes(input.GeneSetFiles).onlyWith("contrast")},
	"modules": {takes(input.Interactions), takes(input.GeneSetFiles)},
	"loops":   {allTargets, takes(input.TFGeneLinks), takes(input.TFMiRNALinks), takes(input.GeneSetFiles), takes(input.PathwayEdges)},
	"regulome": {
		takes(input.DiseaseLinks), takes(input.ChemicalLinks).onlyWith("mirna", "chemical", "disease"), takes(input.TFMiRNALinks).onlyWith("mirna", "tf"),
		// It counts papers, of which predictions have none.
		prefers(input.ValidatedTargets, input.PredictedTargets).onlyWith("mirna", "gene", "gene-sets"),
		takes(input.GeneSetFiles).onlyWith("targets"), takes(input.TFGeneLinks).onlyWith("targets").onlyWith("mirna"),
	},
	"match":  {takes(input.DiseaseLinks)},
	"motifs": {takes(input.DiseaseLinks)},
}

// referenceFlags adds the flags of a job that matches names or reads public tables.
func referenceFlags(cmd *cobra.Command, l *input.Loader, dir *string) {
	defer groupFlags(cmd, tableGroup)()
	cmd.Flags().StringVar(dir, "reference", "", "take the public tables that no flag gives from this `folder` (default $MIRGRID_REFERENCE)")
	cmd.Flags().StringVar(&l.GeneNames, "gene-names", "", "HGNC's or NCBI's `file` of genes, or any of ids and symbols, to match ids and former symbols")
}

// referenceFolder is what a job took from the folder of public tables.
type referenceFolder struct {
	dir string
	// taken holds the files by flag, and lacking the flags for which the folder had none.
	taken   map[string][]string
	lacking []string
}

// fillFromReference gives each flag that the command needs, and was not given, its files from the folder.
func fillFromReference(cmd *cobra.Command, l *input.Loader, dir string, args []string) (*referenceFolder, error) {
	flags := cmd.Flags()
	// The demo's names are made up, and no real table knows them.
	if !flags.Changed("reference") && cmd.Context().Value(commandLine{}) == nil {
		dir = os.Getenv("MIRGRID_REFERENCE")
	}
	r := &referenceFolder{dir: dir, taken: map[string][]string{}}
	if dir == "" {
		return r, nil
	}
	shelf, err := input.ReadShelf(l, dir, slices.Concat(valuesOf(flags, "mirna"), args, valuesOf(flags, "mrna")))
	if err != nil {
		return r, err
	}
	for _, n := range slices.Concat(needs[cmd.Name()], nameTables) {
		flag := n.kinds[0].Flag
		if flags.Lookup(flag) == nil || flags.Changed(flag) || !n.hasPoint(flags) {
			continue
		}
		for _, kind := range n.kinds {
			if !n.firstOnly || r.taken[flag] == nil {
				r.taken[flag] = append(r.taken[flag], shelf.Paths(kind)...)
			}
		}
		if r.taken[flag] == nil {
			r.lacking = append(r.lacking, flag)
		}
		for _, path := range r.taken[flag] {
			if err := flags.Set(flag, path); err != nil {
				return r, err
			}
		}
	}
	return r, nil
}

func valuesOf(flags *pflag.FlagSet, name string) []string {
	if flag := flags.Lookup(name); flag != nil {
		if values, repeatable := flag.Value.(pflag.SliceValue); repeatable {
			return values.GetSlice()
		}
	}
	return nil
}

// note says, before the other notes, which of the folder's files the job read.
func (r *referenceFolder) note(log *record.Log) {
	if r.dir == "" {
		return
	}
	var parts, paths []string
	for _, flag := range publicFlags() {
		var read []string
		for _, path := range r.taken[flag] {
			if slices.ContainsFunc(log.Files, func(f record.File) bool { return f.Path == path }) {
				read, paths = append(read, filepath.Base(path)), append(paths, path)
			}
		}
		if read != nil {
			parts = append(parts, "--"+flag+" "+strings.Join(read, ", "))
		}
	}
	text := "took " + strings.Join(parts, "; ")
	if parts == nil {
		text = "took no file"
	}
	if r.lacking != nil {
		text += "; found none for --" + strings.Join(r.lacking, ", --")
	}
	log.Notes = slices.Insert(log.Notes, 0, record.Note{Text: "--reference " + r.dir + ": " + text, Items: paths})
}

// explain adds the folder's part to a mistake about a flag that the user never typed.
func (r *referenceFolder) explain(err error) error {
	if !mistake.Is(err) {
		return err
	}
	for _, flag := range publicFlags() {
		paths, named := r.taken[flag], strings.Contains(err.Error(), "--"+flag)
		switch {
		case named && slices.Contains(r.lacking, flag):
			return fmt.Errorf("%w\nThe reference folder has no table for --%s; mirgrid check %s says what it holds", err, flag, r.dir)
		case paths != nil && (strings.HasPrefix(err.Error(), "--"+flag) || slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(err.Error(), filepath.Base(path)) })):
			return fmt.Errorf("%w\nThe reference folder %s gave --%s; give that flag another file, or run without the folder by --reference ''", err, r.dir, flag)
		}
	}
	return err
}

func publicFlags() (flags []string) {
	for _, kind := range input.PublicKinds {
		flags = append(flags, kind.Flag)
	}
	return slices.Compact(flags)
}

// shelfText lists what a reference folder holds and lacks.
func shelfText(dir string, shelf input.Shelf) string {
	var holds, lacks, unused strings.Builder
	within := func(path string) string {
		relative, _ := filepath.Rel(dir, path)
		return record.Brief(relative)
	}
	for _, kind := range input.PublicKinds {
		paths := shelf.Paths(kind)
		for i, path := range paths {
			paths[i] = within(path)
		}
		if paths != nil {
			fmt.Fprintf(&holds, "  holds %s (--%s): %s\n", kind.Title, kind.Flag, strings.Join(paths, ", "))
		} else {
			fmt.Fprintf(&lacks, "  lacks %s (--%s), such as %s\n", kind.Title, kind.Flag, kind.Example)
		}
	}
	for _, f := range shelf {
		if f.Unused != "" {
			fmt.Fprintf(&unused, "  not used: %s, as %s\n", within(f.Path), f.Unused)
		}
	}
	return dir + ": reference folder\n" + holds.String() + lacks.String() + unused.String()
}
