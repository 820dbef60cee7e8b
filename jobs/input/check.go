package input

import (
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// CheckOptions says how Check reads a file.
type CheckOptions struct {
	As     string // one of Kinds, or "" to tell from the content
	Matrix MatrixOptions
	// Prepare makes of a file's values what an analysis would.
	Prepare func([]*RawMatrix) (*Matrix, error)

	oneSample *bool
}

// Finding is how a file is read.
type Finding struct {
	Path    string
	Kind    string // one of Kinds, or "" if the file cannot be opened
	Summary string // "" if the file cannot be used
	Notes   []record.Note
	// OneSample says that the file is one sample's part of a matrix.
	OneSample bool
}

// Text writes the finding for a terminal, with every item of its notes if all is set.
func (c Finding) Text(all bool) string {
	var b strings.Builder
	summary := c.Summary
	if summary == "" {
		summary = "cannot be used"
	}
	if k := slices.IndexFunc(kinds, func(k kind) bool { return k.name == c.Kind }); k >= 0 {
		summary = kinds[k].title + ", " + summary
	}
	fmt.Fprintf(&b, "%s: %s\n", c.Path, summary)
	for _, note := range c.Notes {
		if text := strings.TrimPrefix(note.Text, record.Label(c.Path)+": "); text != c.Summary {
			fmt.Fprintf(&b, "  %s\n", text)
		}
		if all {
			for _, item := range note.Items {
				fmt.Fprintf(&b, "    %s\n", record.Brief(item))
			}
		}
	}
	return b.String()
}

// Check reads a file as the analyses would, and says what it holds.
func Check(l *Loader, path string, o CheckOptions) (Finding, error) {
	c := Finding{Path: path}
	if o.As != "" && !slices.Contains(Kinds(), o.As) {
		return c, mistake.Errorf("--as is %q; it must be one of %s", o.As, strings.Join(Kinds(), ", "))
	}
	if err := o.Matrix.check(); err != nil {
		return c, err
	}
	before := len(l.Notes)
	o.oneSample = &c.OneSample
	summary, err := readOne(l, path, func(f *file) (string, error) {
		if c.Kind = o.As; o.As == "" {
			c.Kind = kindOf(f)
		}
		if f.producer.kind == c.Kind {
			f.notef("it has the layout of %s", f.producer.name)
		}
		return kinds[slices.Index(Kinds(), c.Kind)].read(f, o)
	})
	if c.Notes = l.Notes[before:]; err == nil {
		c.Summary = summary
	}
	return c, err
}

// kind is a kind of file, and how to read one and sum it up.
type kind struct {
	name, title string
	read        func(*file, CheckOptions) (string, error)
}

// Kinds returns the kinds of file that Check knows.
func Kinds() []string {
	var all []string
	for _, k := range kinds {
		all = append(all, k.name)
	}
	return all
}

var kinds = []kind{
	{"matrix", "matrix", checkMatrix},
	{"study", "study table", checkMatrix},
	{"samples", "sample sheet", func(f *file, _ CheckOptions) (string, error) {
		t, err := readSheet(f)
		if err != nil {
			return "", err
		}
		return record.Count(len(t.Rows), "sample") + "; columns " + record.FirstOf(t.Header, 30), nil
	}},
	{"changes", "table of changes", func(f *file, _ CheckOptions) (string, error) {
		rows, err := readChangeRows(f, GenesOrMiRNAs)
		significant := seq.CountFunc(rows, func(c change) bool { return c.fdr <= 0.05 })
		return fmt.Sprintf("%s, %d with an adjusted p of 0.05 or less", record.Count(len(rows), "row"), significant), err
	}},
	{"list", "list", func(f *file, _ CheckOptions) (string, error) {
		list, err := readList(f)
		return record.Count(len(list), "name") + ": " + record.Examples(list), err
	}},
	{"gene-sets", "gene sets (GMT)", func(f *file, _ CheckOptions) (string, error) {
		sets, err := readGMT(f)
		var genes []string
		for _, s := range sets {
			genes = append(genes, s.Genes...)
		}
		return record.Count(len(sets), "set") + " of " + record.Count(len(seq.Distinct(genes)), "gene"), err
	}},
	{"edges", "edge list", checkEdges},
	{"targets", "miRNA targets", func(f *file, _ CheckOptions) (string, error) {
		t, err := readTargets(f, true)
		if err != nil {
			return "", err
		}
		return summarise(mergeLinks([]*linkRows{t}, false), "miRNA", "gene"), nil
	}},
	{"tf-gene", "TF–gene links", checkLinks(tfGeneTable, "TF", "gene")},
	{"tf-mirna", "TF–miRNA links", checkLinks(tfMiRNATable, "TF", "miRNA")},
	{"diseases", "miRNA–disease links", checkLinks(diseaseTable, "miRNA", "disease")},
	{"chemicals", "miRNA–chemical links", checkLinks(chemicalTable, "miRNA", "chemical")},
	{"ppi", "protein interactions", func(f *file, _ CheckOptions) (string, error) {
		t, err := readLinkTable(f, ppiTable)
		if err != nil {
			return "", err
		}
		s := mergeLinks([]*linkRows{t}, true)
		return record.Count(len(s.Links), "pair") + " of " + record.Count(len(s.Sources), "protein"), nil
	}},
	{"pathway-edges", "pathway edges", func(f *file, _ CheckOptions) (string, error) {
		t, err := readTable(f, pathwayColumns)
		if err != nil {
			return "", err
		}
		pathways, edges := pathwaysOf(t), 0
		for _, p := range pathways {
			edges += len(p.Edges)
		}
		return record.Count(edges, "edge") + " in " + record.Count(len(pathways), "pathway"), nil
	}},
	{"snps", "SNP table", func(f *file, _ CheckOptions) (string, error) {
		snps, err := readSNPs(f)
		return record.Count(len(snps), "row"), err
	}},
	{"families", "TargetScan's families (--families)", func(f *file, _ CheckOptions) (string, error) {
		info, err := readFamilies(f)
		if err != nil {
			return "", err
		}
		var all []string
		for _, family := range info.of {
			all = append(all, family)
		}
		return record.Count(len(seq.Distinct(all)), "family"), nil
	}},
	{"aliases", "miRBase's names (--aliases)", func(f *file, _ CheckOptions) (string, error) {
		n, err := readAliases(f, &names.Registry{})
		return record.Count(n, "accession"), err
	}},
	{"mirbase", "miRBase's GFF3 (--mirbase)", func(f *file, _ CheckOptions) (string, error) {
		n, err := readGFF(f, &names.Registry{})
		return record.Count(n, "mature form"), err
	}},
	{"gene-names", "gene names (--gene-names)", func(f *file, _ CheckOptions) (string, error) {
		genes, err := readGeneNames(f)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%d symbols and ids", genes.Len()), nil
	}},
	{"table", "table of no kind that mirgrid knows (see --as)", func(f *file, _ CheckOptions) (string, error) {
		rows := 0
		err := newLayout(f, nil, firstFullRow(f.Head), false).each(f, func(table.Row) error { rows++; return nil })
		return record.Count(rows, "row") + ", the first being " + record.FirstOf(f.Head[firstFullRow(f.Head)].Cells, 6), err
	}},
}

func checkMatrix(f *file, o CheckOptions) (string, error) {
	g, err := readGrid(f, o.Matrix)
	if err != nil {
		return "", err
	}
	if len(g.Samples) == 1 {
		*o.oneSample = true
		f.Notef("sample %s; an analysis takes it with the other samples' files, or their folder", record.Brief(g.Samples[0]))
		return g.Shape(), nil
	}
	raw, err := assemble(f.Loader, []*RawMatrix{g}, o.Matrix)
	if err != nil {
		return "", err
	}
	m, err := o.Prepare(raw)
	if err != nil {
		return "", err
	}
	f.Notef("features %s; samples %s", record.Examples(m.Features), record.Examples(m.Samples))
	return m.Shape(), nil
}

func checkEdges(f *file, _ CheckOptions) (string, error) {
	e, err := readEdges(f)
	if err != nil {
		return "", err
	}
	summary := record.Count(len(e.Source), "edge") + " between " + record.Count(len(e.Nodes), "node")
	if len(e.Columns) > 0 {
		summary += "; numbers in column " + record.FirstOf(e.Columns, 12)
	}
	return summary, nil
}

func checkLinks(kind linkKind, source, target string) func(*file, CheckOptions) (string, error) {
	return func(f *file, _ CheckOptions) (string, error) {
		t, err := readLinkTable(f, kind)
		if err != nil {
			return "", err
		}
		return summarise(mergeLinks([]*linkRows{t}, false), source, target), nil
	}
}

func summarise(s *Links, source, target string) string {
	var signs [BothSigns + 1]int
	validated, cited, scored := 0, 0, false
	for _, link := range s.Links {
		if signs[link.Sign()]++; link.Mark&Validated != 0 {
			validated++
		}
		cited, scored = cited+min(len(link.PMIDs), 1), scored || link.Score > 0
	}
	text := fmt.Sprintf("%s of %s and %s", record.Count(len(s.Links), "pair"), record.Count(len(s.Sources), source), record.Count(len(s.Targets), target))
	if signs[Unsigned] < len(s.Links) {
		text += fmt.Sprintf("; %d up, %d down, %d both, %d unsigned", signs[Activates], signs[Represses], signs[BothSigns], signs[Unsigned])
	}
	if validated > 0 {
		text += "; validated"
	}
	if scored {
		text += "; with site scores"
	}
	if cited > 0 {
		text += "; with PMIDs"
	}
	return text
}
