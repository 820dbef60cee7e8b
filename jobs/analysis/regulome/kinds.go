package regulome

import (
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge/literature"
)

// kind is what a table ties miRNAs to.
type kind int

// TFs come before targets, so that a gene that is both is drawn as a TF.
const (
	diseases kind = iota
	chemicals
	tfs
	targets
	kindCount
)

var kinds = [kindCount]struct {
	// flag gives the table, and query names some of its partners.
	flag, query string
	// noun is a partner in a sentence, and node its kind in a network.
	noun, node string
	file       string
	read       func(*input.Loader, []string) (*input.Links, error)
	// leadsTo is what a query about these partners ranks.
	leadsTo kind
}{
	diseases:  {"--diseases", "disease", "disease", "disease", "diseases.tsv", input.ReadDiseases, chemicals},
	chemicals: {"--chemicals", "chemical", "chemical", "chemical", "chemicals.tsv", input.ReadChemicals, diseases},
	tfs:       {"--tf-mirna", "tf", "transcription factor", "TF", "tfs.tsv", input.ReadTFMiRNAs, diseases},
	targets:   {"--targets", "gene", "target", "gene", "targets.tsv", input.ReadTargets, diseases},
}

// library is every table that was given. The others are nil.
type library struct {
	tables [kindCount]*literature.Table
	// byFile holds, for each table, the places of each of its files' miRNAs.
	byFile [kindCount][][]int
	// partnersByFile holds those of their partners.
	partnersByFile [kindCount][][]int
	tfGenes        *input.Links
	sets           []string // the paths of --gene-sets
}

// readLibrary reads the files side by side.
func readLibrary(l *input.Loader, paths [kindCount][]string, tfGenes, geneSets []string) (*library, error) {
	lib := &library{sets: geneSets}
	var reads []func(*input.Loader) error
	add := func(paths []string, read func(*input.Loader) error) {
		if len(paths) > 0 {
			reads = append(reads, read)
		}
	}
	for k := range kindCount {
		add(paths[k], func(l *input.Loader) error {
			links, err := kinds[k].read(l, paths[k])
			if err != nil {
				return err
			}
			lib.tables[k], lib.byFile[k], lib.partnersByFile[k] = literature.NewTable(links), links.SourcesByTable, links.TargetsByTable
			if k == tfs {
				lib.tables[k], lib.byFile[k], lib.partnersByFile[k] = lib.tables[k].Transposed(), links.TargetsByTable, links.SourcesByTable
			}
			return nil
		})
	}
	add(tfGenes, func(l *input.Loader) (err error) { lib.tfGenes, err = input.ReadTFGenes(l, tfGenes); return err })
	return lib, l.Together(reads...)
}
