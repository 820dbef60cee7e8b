package input

import (
	"errors"
	"net/url"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// mirbaseFile is one of miRBase's downloads that give accessions.
type mirbaseFile struct {
	// starts reports whether the first line is such a file's, given its words.
	starts func(words []string) bool
	// lines returns what reads each line's words into the registry, and reports whether they held an accession.
	lines func(*names.Registry) func(words []string) bool
}

// mirbaseFiles serve as --aliases, best first: aliases.txt, which alone has the former names; miRNA.dat; mature.fa; hairpin.fa.
var mirbaseFiles = []mirbaseFile{
	{func(w []string) bool { return len(w) == 2 && names.IsAccession(w[0]) && strings.HasSuffix(w[1], ";") }, aliasLines},
	{func(w []string) bool { return len(w) > 3 && w[0] == "ID" && w[3] == "RNA;" }, emblLines},
	{func(w []string) bool { return isFastaHeader(w) && strings.HasPrefix(w[1], "MIMAT") }, fastaLines},
	{isFastaHeader, fastaLines},
}

func wordsOf(row table.Row) []string { return strings.Fields(strings.Join(row.Cells, " ")) }

// mirbaseFileOf returns a file's place among mirbaseFiles, or -1.
func mirbaseFileOf(f *file) int {
	for i, m := range mirbaseFiles {
		if m.starts(wordsOf(f.Head[0])) {
			return i
		}
	}
	return -1
}

// readAliases reads aliases.txt, miRNA.dat, mature.fa or hairpin.fa.
func readAliases(f *file, r *names.Registry) (accessions int, err error) {
	which := mirbaseFileOf(f)
	if which > 0 {
		f.SetSeparator('\t') // they are lines of text, and no tables
	}
	read := mirbaseFiles[max(which, 0)].lines(r)
	err = f.Each(0, func(row table.Row) error {
		if read(wordsOf(row)) {
			accessions++
		}
		return nil
	})
	if err == nil && accessions == 0 {
		err = errors.New("--aliases needs miRBase's aliases.txt, whose lines start with an accession, or its miRNA.dat or mature.fa")
	}
	return accessions, err
}

// aliasLines reads lines such as "MIMAT0000076	hsa-miR-21;hsa-miR-21-5p;", whose last name is the current one.
func aliasLines(r *names.Registry) func([]string) bool {
	return func(words []string) bool {
		if len(words) < 2 || !names.IsAccession(words[0]) {
			return false
		}
		all := strings.FieldsFunc(strings.Join(words[1:], ";"), func(r rune) bool { return r == ';' })
		for i, name := range all {
			r.AddName(words[0], name, i == len(all)-1)
		}
		return true
	}
}

func isFastaHeader(words []string) bool {
	return len(words) > 1 && strings.HasPrefix(words[0], ">") && names.IsAccession(words[1])
}

// fastaLines reads lines such as ">hsa-miR-21-5p MIMAT0000076 Homo sapiens miR-21-5p".
func fastaLines(r *names.Registry) func([]string) bool {
	return func(words []string) bool {
		if !isFastaHeader(words) {
			return false
		}
		r.AddName(words[1], words[0][1:], true)
		return true
	}
}

// emblLines reads miRNA.dat, where a precursor's ID and AC are followed by the /accession and /product of each mature form.
func emblLines(r *names.Registry) func([]string) bool {
	var name, precursor, mature string
	return func(words []string) bool {
		if len(words) < 2 {
			return false
		}
		qualifier, value, _ := strings.Cut(words[1], "=")
		switch {
		case words[0] == "ID":
			name = words[1]
		case words[0] == "AC":
			precursor = strings.Clone(strings.TrimSuffix(words[1], ";"))
			r.AddName(precursor, strings.Clone(name), true)
			return true
		case words[0] == "FT" && qualifier == "/accession":
			mature = strings.Clone(strings.Trim(value, `"`))
		case words[0] == "FT" && qualifier == "/product":
			r.AddName(mature, strings.Clone(strings.Trim(value, `"`)), true)
			r.AddProduct(precursor, mature)
			return true
		}
		return false
	}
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
