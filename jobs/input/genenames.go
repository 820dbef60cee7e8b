package input

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// The columns of HGNC's complete set and custom downloads, NCBI's gene_info and gene2refseq, and BioMart.
var geneNameColumns = []Column{
	{Role: "symbol", looks: isSymbol, Headers: []string{
		"symbol", "approved symbol", "gene symbol", "hgnc symbol", "mgi symbol", "marker symbol", "external gene name", "gene name"}},
	{Role: "former", Optional: true, Headers: []string{"prev symbol", "previous symbols", "previous symbol", "former symbol"}},
	{Role: "alias", Optional: true, Headers: []string{"alias symbol", "alias symbols", "synonyms", "aliases", "gene synonym", "external synonym"}},
	{Role: "id", Optional: true, Headers: []string{
		"entrez id", "entrez", "entrez gene id", "entrezgene id", "ncbi gene id", "ncbi gene formerly entrezgene id", "gene id", "probe id", "probe"}},
	speciesColumn,
}

func isSymbol(cell string) bool { return names.MayBeSymbol(cell) && !names.IsID(cell) }

// geneID finds the ids in a cell such as MIM:138670|HGNC:HGNC:5|Ensembl:ENSG00000121410. Numbers are ids only by their header.
var geneID = regexp.MustCompile(`(^|[|:,; ])(ENS[A-Z]*[GTP]\d{6}|[NX][MRP]_\d|(HGNC|MGI):\d|ILMN_\d|A_\d+_P\d|\w+_[as]t$)`)

// idColumns returns the places of the columns of ids.
func idColumns(y *layout) (at []int) {
	width := max(usualWidth(y.rows), len(y.header.Cells))
	for i := range width {
		if i == y.find("id") || !slices.Contains(y.at, i) && (width == 2 || y.share(i, geneID.MatchString) > 0.5) {
			at = append(at, i)
		}
	}
	return at
}

// readGeneNames reads a table with a column of present symbols, and any of ids, former symbols and aliases.
func readGeneNames(f *file) (*names.Genes, error) {
	y, err := findLayout(f, geneNameColumns)
	if err != nil {
		return nil, err
	}
	ids, former, alias := idColumns(y), y.find("former"), y.find("alias")
	if ids == nil && former < 0 && alias < 0 {
		return nil, errors.New("--gene-names needs HGNC's complete set, NCBI's gene_info, or a table of ids and symbols")
	}
	genes, species := &names.Genes{}, newSpeciesFilter(f.Loader, y)
	err = y.each(f, func(row table.Row) error {
		if cell := row.Cell(y.at[0]); table.IsMissing(cell) || !species.keeps(row) {
			return nil
		}
		symbol := names.Fold(row.Cell(y.at[0]))
		add := func(column int, standing names.Standing) {
			for name := range strings.FieldsFuncSeq(row.Cell(column), func(r rune) bool { return r == '|' || r == ',' || r == ';' }) {
				// NCBI puts the database before each id, even one that has it already.
				name = strings.Replace(strings.TrimPrefix(strings.TrimSpace(name), "Ensembl:"), "HGNC:HGNC:", "HGNC:", 1)
				if !table.IsMissing(name) && !strings.HasPrefix(name, "MIM:") {
					genes.Add(symbol, name, standing)
				}
			}
		}
		genes.Add(symbol, symbol, names.Present)
		for _, column := range ids {
			add(column, names.Present)
		}
		add(former, names.Former)
		add(alias, names.Synonym)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return genes, species.report(f, genes.Len())
}

// isGeneNames reports whether a table gives other names for gene symbols, and nothing that was measured or links them.
func isGeneNames(f *file) bool {
	y, named := namedLayout(f, geneNameColumns)
	if !named {
		y = newLayout(f, geneNameColumns, firstFullRow(f.Head), false)
		return usualWidth(y.rows) == 2 && max(min(y.share(0, geneID.MatchString), y.share(1, isSymbol)), min(y.share(1, geneID.MatchString), y.share(0, isSymbol))) > 0.5
	}
	if max(y.find("former"), y.find("alias")) >= 0 && y.find("id") >= 0 {
		return true
	}
	ids := slices.DeleteFunc(idColumns(y), func(i int) bool { return i != y.find("id") && y.share(i, geneID.MatchString) <= 0.5 })
	for i := range usualWidth(y.rows) {
		if !slices.Contains(y.at, i) && (y.share(i, table.IsNumber) > 0.5 || y.share(i, isMiRNAOrSeed) > 0.5) {
			return false
		}
	}
	return len(ids) > 0
}
