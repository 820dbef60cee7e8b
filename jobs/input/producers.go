package input

import (
	"regexp"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
)

// producer is a program or a database whose files need more than their headers' usual meanings.
type producer struct {
	name string
	// headers all stand in one row of its files. Case and punctuation do not count.
	headers []string
	// miRNAs is the header over them, where that alone tells two kinds apart.
	miRNAs string
	// kind is one of Kinds, or "" where the headers alone do not tell.
	kind string
	// columns gives roles their header or number, as --column does.
	columns map[string]string
	// rows holds, by header, what a row's cell must match for the row to count.
	rows map[string]*regexp.Regexp
	// noise is removed from the names of features and genes.
	noise *regexp.Regexp

	// notSamples matches the columns of numbers that describe a feature.
	notSamples *regexp.Regexp
	// counts says that the values are reads, and strands that they come once for each way of stranding.
	counts, strands bool
	// copies says that a repeated row repeats the same reads.
	copies bool

	// validated says that experiments stand behind its targets.
	validated bool
	// mixedScores says that its scores come from several programs, each with a scale of its own.
	mixedScores bool
}

// producers is tried in order. The layouts of TCGAbiolinks, salmon, kallisto,
// RSEM and Firehose need no entry, as they differ only in their measures.
var producers = []producer{
	{name: "the GDC's isoforms", headers: []string{"isoform_coords", "read_count", "miRNA_region"}, kind: "matrix",
		columns: map[string]string{"feature": "miRNA_region"}, rows: map[string]*regexp.Regexp{"miRNA_region": accessionPrefix}, noise: accessionPrefix},
	{name: "the GDC's gene counts", headers: []string{"gene_id", "gene_name", "unstranded"}, kind: "matrix"},
	{name: "STAR", headers: []string{"N_unmapped"}, kind: "matrix", counts: true, strands: true},
	{name: "featureCounts", headers: []string{"Geneid", "Chr", "Strand", "Length"}, kind: "matrix", counts: true},
	{name: "miRDeep2", headers: []string{"#miRNA", "precursor", "total"}, kind: "matrix", counts: true, copies: true},
	{name: "mirtop", headers: []string{"UID", "miRNA", "Variant"}, kind: "matrix", counts: true,
		columns: map[string]string{"feature": "miRNA"}, notSamples: regexp.MustCompile(`^iso_`)},
	{name: "NanoString", headers: []string{"Code Class", "Name", "Accession"}, kind: "matrix",
		columns: map[string]string{"feature": "Name"}, rows: map[string]*regexp.Regexp{"Code Class": regexp.MustCompile(`^(Endogenous|Housekeeping)`)}},
	{name: "RTCGA", headers: []string{"machine", "miRNA_ID"}, kind: "matrix", counts: true,
		rows: map[string]*regexp.Regexp{"miRNA_ID": regexp.MustCompile(`^read_count$`)}},

	{name: "PhenomiR", headers: []string{"phenomicid", "pmid", "disease", "class"}, kind: "study", columns: map[string]string{"fold": "9", "fold-max": "10"}},

	{name: "miRTarBase", headers: []string{"miRTarBase ID"}, kind: "targets", validated: true},
	{name: "TarBase 8", headers: []string{"geneName", "mirna", "positive_negative"}, kind: "targets", validated: true,
		columns: map[string]string{"support": "positive_negative"}, noise: regexp.MustCompile(`\([a-z]{3}\)$`)},
	{name: "TarBase 9", headers: []string{"mirna_name", "gene_name", "experimental_method", "article_pubmed_id"}, kind: "targets", validated: true,
		columns: map[string]string{"pmid": "article_pubmed_id"}},
	{name: "multiMiR", headers: []string{"database", "mature_mirna_id", "target_symbol", "type"}, kind: "targets", mixedScores: true,
		columns: map[string]string{"evidence": "type"}},

	{name: "OmniPath's miRNA targets", headers: omniPathHeaders, miRNAs: "source_genesymbol", kind: "targets", validated: true,
		columns: map[string]string{"mirna": "source_genesymbol", "gene": "target_genesymbol", "source": "source_genesymbol", "target": "target_genesymbol"}},
	{name: "OmniPath's TF–miRNA links", headers: omniPathHeaders, miRNAs: "target_genesymbol", kind: "tf-mirna", columns: omniPathColumns},
	{name: "OmniPath", headers: omniPathHeaders, kind: "tf-gene", columns: omniPathColumns},
	{name: "CollecTRI", headers: []string{"source", "target", "weight", "resources"}, kind: "tf-gene", columns: map[string]string{"sign": "weight"}},
	{name: "CollecTRI", headers: []string{"source", "target", "weight", "PMID"}, kind: "tf-gene", columns: map[string]string{"sign": "weight"}},
	{name: "decoupleR", headers: []string{"source", "target", "mor"}, kind: "tf-gene"},
	{name: "weighted edges", headers: []string{"source", "target", "weight"}, columns: map[string]string{"sign": "weight"}},

	bioGRID("Organism ID Interactor A", "Organism ID Interactor B"),
	bioGRID("Organism Interactor A", "Organism Interactor B"), // its format TAB 2.0
	{name: "Reactome FI", headers: []string{"Gene1", "Gene2", "Annotation"}, kind: "ppi"},
}

var (
	omniPathHeaders = []string{"source_genesymbol", "target_genesymbol", "is_stimulation", "is_inhibition"}
	omniPathColumns = map[string]string{
		"tf": "source_genesymbol", "gene": "target_genesymbol", "mirna": "target_genesymbol", "source": "source_genesymbol", "target": "target_genesymbol",
		"protein1": "source_genesymbol", "protein2": "target_genesymbol",
	}
)

func bioGRID(speciesA, speciesB string) producer {
	return producer{name: "BioGRID", headers: []string{"Experimental System Type", speciesA, speciesB}, kind: "ppi",
		columns: map[string]string{"species": speciesA, "target-species": speciesB},
		rows:    map[string]*regexp.Regexp{"Experimental System Type": regexp.MustCompile(`^physical$`)}}
}

var accessionPrefix = regexp.MustCompile(`^(mature|star),`)

// findProducer knows a file by a row among its first. Most files have none, and get the zero producer.
func findProducer(head []table.Row) producer {
	const widest = 64 // the headers that count come before the samples
	for i, row := range head[:min(len(head), maxPreamble)] {
		var keys []string
		for _, cell := range row.Cells[:min(len(row.Cells), widest)] {
			keys = append(keys, HeaderKey(cell))
		}
		for _, p := range producers {
			if !slices.ContainsFunc(p.headers, func(header string) bool { return !slices.Contains(keys, HeaderKey(header)) }) &&
				(p.miRNAs == "" || names.Share(columnValues(head[i+1:], slices.Index(keys, HeaderKey(p.miRNAs))), names.IsMiRNA) > 0.5) {
				return p
			}
		}
		if isNumericRow(row) {
			break
		}
	}
	return producer{}
}

// rowTest returns which rows count, under the given header, or nil if all do.
func (p producer) rowTest(header []string) func(table.Row) bool {
	if p.rows == nil {
		return nil
	}
	patterns := map[int]*regexp.Regexp{}
	for name, pattern := range p.rows {
		patterns[slices.IndexFunc(header, func(cell string) bool { return HeaderKey(cell) == HeaderKey(name) })] = pattern
	}
	return func(row table.Row) bool {
		for column, pattern := range patterns {
			if !pattern.MatchString(row.Cell(column)) {
				return false
			}
		}
		return true
	}
}

// clean returns a name without the producer's noise.
func (p producer) clean(name string) string {
	if p.noise == nil {
		return name
	}
	return p.noise.ReplaceAllString(name, "")
}
