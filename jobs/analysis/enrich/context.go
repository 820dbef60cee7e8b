package enrich

import "mirgrid/jobs/internal/knowledge"

// partnerWeight is the cell of a gene that is no target though all its partners are.
const partnerWeight = 0.5

// contextMatrix is the genes × families matrix of the regression. A cell is 1
// for a direct target, and otherwise half the share of the gene's protein
// partners that are targets. Rows are worked out on demand.
type contextMatrix struct {
	families int
	direct   [][]int32 // by gene, the families that target it
	partners [][]int32 // by gene
}

// newContextMatrix takes each family's targets, and each gene's interactions.
func newContextMatrix(genes int, targets [][]int, interactions []knowledge.Edges) *contextMatrix {
	m := &contextMatrix{len(targets), make([][]int32, genes), make([][]int32, genes)}
	for family, genes := range targets {
		for _, gene := range genes {
			m.direct[gene] = append(m.direct[gene], int32(family))
		}
	}
	for gene, edges := range interactions {
		m.partners[gene] = edges.To
	}
	return m
}

// row writes a gene's cells into cells.
func (m *contextMatrix) row(cells []float64, gene int) {
	clear(cells)
	share := partnerWeight / float64(len(m.partners[gene]))
	for _, partner := range m.partners[gene] {
		for _, family := range m.direct[partner] {
			cells[family] += share
		}
	}
	for _, family := range m.direct[gene] {
		cells[family] = 1
	}
}
