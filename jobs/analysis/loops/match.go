package loops

import (
	"fmt"
	"maps"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// matcher ties the tables' names to the rows of the two matrices.
type matcher struct {
	*input.Loader
	*files
}

const miRNAMatrix = "the miRNA matrix"

// regulation keeps what the tables say of measured molecules.
func (f *files) regulation(l *input.Loader) (reg regulation, err error) {
	m := matcher{l, f}
	reg.Genes, reg.MiRNAs = f.mrna.Features, f.mirna.Features
	if reg.Targets, err = m.targetLinks(); err != nil {
		return reg, err
	}
	if reg.TFGenes, err = m.tfLinks("--tf-gene", f.tfGene, reg.Genes, m.genes); err != nil {
		return reg, err
	}
	if f.tfMiRNA == nil {
		l.Notef("without --tf-mirna there are no type II loops and no feedback pairs")
		reg.TFMiRNAs = make([]links, len(reg.Genes))
	} else if reg.TFMiRNAs, err = m.tfLinks("--tf-mirna", f.tfMiRNA, reg.MiRNAs, m.mirnas); err != nil {
		return reg, err
	}
	if reg.Pathways, err = m.measuredPathways(); err != nil {
		return reg, err
	}
	reg.Rescuable, err = m.rescuable()
	return reg, err
}

// genes finds each gene's rows. Most of a table's genes may be unmeasured, so only none is worth a word.
func (m matcher) genes(from string, list []string) ([][]int, error) {
	rows, err := m.Find(list, m.mrna.Features)
	if err != nil || slices.ContainsFunc(rows, func(found []int) bool { return len(found) > 0 }) {
		return rows, err
	}
	return m.Match(from, list, "the mRNA matrix", m.mrna.Features)
}

func (m matcher) mirnas(from string, list []string) ([][]int, error) {
	return m.Match(from, list, miRNAMatrix, m.mirna.Features)
}

// addClaims gives each of a table's links to every pair of rows that its ends
// stand for, and returns how many found a pair.
func addClaims(claims [][]claim, table *input.Links, sources, targets [][]int) (measured int) {
	for _, link := range table.Links {
		m := mark(link.Sign)
		if link.Predicted {
			m |= predicted
		}
		if link.Validated {
			m |= validated
		}
		for _, from := range sources[link.Source] {
			for _, to := range targets[link.Target] {
				claims[from] = append(claims[from], claim{int32(to), m, link.PMIDs})
			}
		}
		measured += min(1, len(sources[link.Source])*len(targets[link.Target]))
	}
	return measured
}

func (m matcher) targetLinks() ([]links, error) {
	claims := make([][]claim, len(m.mirna.Features))
	for _, table := range m.targets {
		flag := "--targets " + table.path
		// The matrix's names are looked up, so that the log lists the measured miRNAs that have no targets.
		sources, err := m.Match(miRNAMatrix, m.mirna.Features, flag, table.Sources)
		if err != nil {
			return nil, err
		}
		mirnas := make([][]int, len(table.Sources))
		for row, found := range sources {
			for _, source := range found {
				mirnas[source] = append(mirnas[source], row)
			}
		}
		genes, err := m.genes(flag, table.Targets)
		if err != nil {
			return nil, err
		}
		measured := addClaims(claims, table.Links, mirnas, genes)
		m.Notef("%s: %s of %s are between measured molecules", flag, report.Comma(measured), report.Count(len(table.Links.Links), "edge"))
	}
	return merge(claims), nil
}

func (m matcher) tfLinks(flag string, table *input.Links, ends []string, match func(string, []string) ([][]int, error)) ([]links, error) {
	tfs, err := m.genes(flag, table.Sources)
	if err != nil {
		return nil, err
	}
	targets, err := match(flag, table.Targets)
	if err != nil {
		return nil, err
	}
	claims := make([][]claim, len(m.mrna.Features))
	measured := addClaims(claims, table, tfs, targets)
	m.Notef("%s: %s of %s are between measured molecules", flag, report.Comma(measured), report.Count(len(table.Links), "edge"))

	merged := merge(claims)
	var unsigned, both []string
	for tf, l := range merged {
		for i, to := range l.To {
			switch edge := m.mrna.Features[tf] + " → " + ends[to]; l.Marks[i] & (activates | represses) {
			case 0:
				unsigned = append(unsigned, edge+" (no sign)")
			case activates | represses:
				both = append(both, edge+" (both signs)")
			}
		}
	}
	if len(unsigned)+len(both) > 0 {
		m.Note(fmt.Sprintf("%s: left out of the loops %s with no sign and %s with both signs",
			flag, report.Count(len(unsigned), "edge"), report.Comma(len(both))), slices.Concat(both, unsigned))
	}
	return merged, nil
}

// measuredPathways returns the gene sets and then the pathways with edges, each cut down to the measured genes.
func (m matcher) measuredPathways() ([]pathway, error) {
	inSets, onEdges := map[string][]int{}, map[string][]int{}
	for _, set := range m.sets {
		for _, gene := range set.Genes {
			inSets[gene] = nil
		}
	}
	for _, p := range m.pathways {
		for _, ends := range p.Edges {
			onEdges[ends[0]], onEdges[ends[1]] = nil, nil
		}
	}
	if err := m.fillRows("--gene-sets", inSets); err != nil {
		return nil, err
	}
	if err := m.fillRows("--pathway-edges", onEdges); err != nil {
		return nil, err
	}

	var pathways []pathway
	for _, set := range m.sets {
		pathways = append(pathways, pathway{ID: set.Name, Name: set.Name, Genes: rowsOf(set.Genes, inSets)})
	}
	for _, p := range m.pathways {
		var genes []string
		var edges [][2]int32
		for _, ends := range p.Edges {
			genes = append(genes, ends[:]...)
			for _, from := range onEdges[ends[0]] {
				for _, to := range onEdges[ends[1]] {
					if from != to {
						edges = append(edges, [2]int32{int32(from), int32(to)})
					}
				}
			}
		}
		pathways = append(pathways, pathway{ID: p.ID, Name: p.Name, Genes: rowsOf(genes, onEdges), Mapped: true, Edges: edges})
	}
	return pathways, nil
}

// fillRows sets each gene's rows in the mRNA matrix.
func (m matcher) fillRows(flag string, rows map[string][]int) error {
	if len(rows) == 0 {
		return nil
	}
	list := slices.Sorted(maps.Keys(rows))
	found, err := m.genes(flag, list)
	for i := range found {
		rows[list[i]] = found[i]
	}
	return err
}

func rowsOf(genes []string, rows map[string][]int) []int32 {
	var all []int32
	for _, gene := range genes {
		for _, row := range rows[gene] {
			all = append(all, int32(row))
		}
	}
	return seq.Distinct(all)
}

func (m matcher) rescuable() ([]bool, error) {
	allowed := slices.Repeat([]bool{m.rescue == nil}, len(m.mirna.Features))
	if m.rescue == nil {
		return allowed, nil
	}
	found, err := m.mirnas("--rescue", m.rescue)
	for _, row := range slices.Concat(found...) {
		allowed[row] = true
	}
	return allowed, err
}
