package input

import (
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/record"
)

// The columns of the public tables, under the headers that their releases use.
var (
	mirnaColumn = Column{Role: "mirna", looks: names.IsMiRNA, Headers: []string{
		"mirna", "mir", "microrna", "mirna name", "mature mirna", "mature mirna id", "mirna id", "mirbase id"}}
	geneColumn = Column{Role: "gene", Headers: []string{
		"target gene", "gene symbol", "target symbol", "symbol", "gene name", "hugo symbol", "hgnc symbol", "gene", "target", "mrna", "feature", "genes"}}
	tfColumn       = Column{Role: "tf", Headers: []string{"tf", "tf symbol", "tf name", "transcription factor", "regulator", "source", "source genesymbol"}}
	diseaseColumn  = Column{Role: "disease", words: true, Headers: []string{"disease", "disease name", "cancer", "phenotype", "cancer type"}}
	chemicalColumn = Column{Role: "chemical", words: true, Headers: []string{"small molecule", "small melocule", "chemical", "chemical name", "drug", "drug name", "compound"}}
	pmidColumn     = Column{Role: "pmid", Optional: true, looks: isPMID, Headers: []string{
		"pmid", "pmids", "references pmid", "pubmed", "pubmed id", "pubmed ids"}}
	signColumn = Column{Role: "sign", Optional: true, looks: isSignWord, Headers: []string{
		"sign", "mode", "mor", "mode of regulation", "action type", "action", "active", "effect", "regulation", "direction", "expression", "expression pattern of mirna", "expression pattern"}}
	speciesColumn = Column{Role: "species", Optional: true, looks: names.IsSpecies, Headers: []string{
		"species", "species mirna", "organism", "species id", "gene tax id", "taxon", "tax id"}}
	targetSpeciesColumn = Column{Role: "target-species", Optional: true, Headers: []string{"species target gene"}}
	supportColumn       = Column{Role: "support", Optional: true, Headers: []string{"support type"}}
	evidenceColumn      = Column{Role: "evidence", Optional: true}
	stimulationColumn   = Column{Role: "activates", Optional: true, Headers: []string{"consensus stimulation", "is stimulation"}}
	inhibitionColumn    = Column{Role: "represses", Optional: true, Headers: []string{"consensus inhibition", "is inhibition"}}
)

// or returns the column with further headers.
func (c Column) or(headers ...string) Column {
	c.Headers = slices.Concat(c.Headers, headers)
	return c
}

// linkKind is a kind of link table, by its columns: the source, the target, then any others.
type linkKind []Column

var (
	tfGeneTable = linkKind{tfColumn, {Role: "gene", Headers: slices.Concat([]string{"target gene", "target genesymbol", "target symbol", "target"}, geneColumn.Headers)},
		signColumn, stimulationColumn, inhibitionColumn, pmidColumn, speciesColumn}
	tfMiRNATable  = linkKind{tfColumn.or("gene"), mirnaColumn.or("target"), signColumn, stimulationColumn, inhibitionColumn, pmidColumn, speciesColumn}
	diseaseTable  = linkKind{mirnaColumn, diseaseColumn, signColumn, pmidColumn, speciesColumn}
	chemicalTable = linkKind{mirnaColumn, chemicalColumn, signColumn, pmidColumn, speciesColumn}
	ppiTable      = linkKind{
		{Role: "protein1", Headers: []string{"gene1", "official symbol interactor a", "symbol1", "symbol a", "gene a", "protein a", "interactor a", "node1", "source", "from"}},
		{Role: "protein2", Headers: []string{"gene2", "official symbol interactor b", "symbol2", "symbol b", "gene b", "protein b", "interactor b", "node2", "target", "to"}},
		{Role: "species", Optional: true}, targetSpeciesColumn,
	}
)

// ReadTFGenes reads links from transcription factors to genes: TRRUST, or any table like it.
func ReadTFGenes(l *Loader, paths []string) (*Links, error) {
	return readLinkFiles(l, paths, tfGeneTable, false)
}

// ReadTFMiRNAs reads links from transcription factors to miRNAs: TransmiR, or any table like it.
func ReadTFMiRNAs(l *Loader, paths []string) (*Links, error) {
	return readLinkFiles(l, paths, tfMiRNATable, false)
}

// ReadDiseases reads links from miRNAs to diseases: HMDD, miR2Disease, PhenomiR, or any table like them.
func ReadDiseases(l *Loader, paths []string) (*Links, error) {
	return readLinkFiles(l, paths, diseaseTable, false)
}

// ReadChemicals reads links from miRNAs to chemicals: SM2miR, or any table like it.
func ReadChemicals(l *Loader, paths []string) (*Links, error) {
	return readLinkFiles(l, paths, chemicalTable, false)
}

// ReadPPI reads protein interactions. Sources and Targets are the same list, and
// each pair comes once, with Source < Target: no protein is its own partner.
func ReadPPI(l *Loader, paths []string) (*Links, error) {
	return readLinkFiles(l, paths, ppiTable, true)
}

func readLinkFiles(l *Loader, paths []string, kind linkKind, oneSide bool) (*Links, error) {
	tables, err := readAll(l, paths, func(f *file) (*linkRows, error) { return readLinkTable(f, kind) })
	if err != nil {
		return nil, err
	}
	return mergeLinks(tables, oneSide), nil
}

func readLinkTable(f *file, kind linkKind) (*linkRows, error) {
	if isGMT(f) {
		return readSetLinks(f, 0, func(s GeneSet) string { return s.Name })
	}
	y, err := findLayout(f, kind)
	if err != nil {
		return nil, err
	}
	return readLinks(f, y, 0)
}

// readLinks reads the rows of the chosen species, without those whose experiment found no effect.
func readLinks(f *file, y *layout, mark Mark) (*linkRows, error) {
	t := &linkRows{from: f}
	pmids, support, marks := pmidReader{column: y.find("pmid")}, y.find("support"), newMarkReader(y, mark)
	species, scores := newSpeciesFilter(f.Loader, y), newScoreReader(f, y)
	refuted := 0
	err := eachWhole(f, y, func(row table.Row) error {
		switch kind := strings.ToLower(row.Cell(support)); {
		case !species.keeps(row):
		case strings.HasPrefix(kind, "non") && kind != "none" || kind == "negative":
			refuted++
		default:
			t.add(row.Cells[y.at[0]], f.producer.clean(row.Cells[y.at[1]]), Link{Mark: marks.read(row), Score: scores.read(row), PMIDs: pmids.read(row)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	pmids.report(f)
	if refuted > 0 {
		f.notef("dropped %s", record.Count(refuted, "non-functional or negative row"))
	}
	for c, side := range []*numbering{&t.sources, &t.targets} {
		if y.columns[c].Role == "mirna" && len(species.columns) > 0 && mark == 0 {
			for i, name := range side.names {
				side.names[i] = names.WithSpecies(name, species.Prefix)
			}
		}
	}
	noteDates(f.Loader, f.path, slices.DeleteFunc(slices.Concat(t.sources.names, t.targets.names), isNoDate))
	return t, species.report(f, len(t.rows))
}
