package enrich

import (
	"context"
	"math"

	"mirgrid/jobs/internal/simd"
)

// design is all of the regression that does not depend on the signature.
type design struct {
	matrix *contextMatrix
	alpha  float64
	foldOf []int // by gene; nil without cross-validation
	whole  *columns
	folds  []*columns // each without one fold's genes
}

// columns describes the matrix over some of the genes. It starts as sums, and
// standardise turns those into what the fields are named for.
type columns struct {
	genes       float64
	mean        []float64
	sd          []float64 // divided by the number of genes, as in glmnet; 0 if constant
	correlation [][]float64
}

// newDesign takes each fold's sums once; a training set's are the total less those.
func newDesign(ctx context.Context, matrix *contextMatrix, alpha float64, foldOf []int, folds int) (*design, error) {
	d := &design{matrix: matrix, alpha: alpha, foldOf: foldOf, whole: newColumns(matrix.families)}
	members := make([][]int, folds)
	for gene, fold := range foldOf {
		members[fold] = append(members[fold], gene)
	}
	for _, genes := range members {
		sums := newColumns(matrix.families)
		if err := sums.addGenes(ctx, matrix, genes); err != nil {
			return nil, err
		}
		d.whole.add(1, sums)
		if folds > 1 {
			d.folds = append(d.folds, sums)
		}
	}
	for _, sums := range d.folds {
		sums.add(-2, sums) // negates them in place
		sums.add(1, d.whole)
		sums.standardise()
	}
	d.whole.standardise()
	return d, nil
}

func newColumns(families int) *columns {
	return &columns{mean: make([]float64, families), sd: make([]float64, families), correlation: simd.Rows[float64](families, families)}
}

func (c *columns) add(factor float64, other *columns) {
	c.genes += factor * other.genes
	simd.AddScaled(c.mean, factor, other.mean)
	for i, row := range c.correlation {
		simd.AddScaled(row[:i+1], factor, other.correlation[i][:i+1])
	}
}

// addGenes adds the genes' cells and, below the diagonal, their products.
func (c *columns) addGenes(ctx context.Context, matrix *contextMatrix, genes []int) error {
	c.genes += float64(len(genes))
	var dense []int
	for _, gene := range genes {
		direct := matrix.direct[gene]
		if len(matrix.partners[gene]) > 0 || 10*len(direct) > matrix.families {
			dense = append(dense, gene)
			continue
		}
		for k, i := range direct {
			c.mean[i]++
			for _, j := range direct[:k+1] {
				c.correlation[i][j]++
			}
		}
	}
	return c.addDense(ctx, matrix, dense)
}

func (c *columns) addDense(ctx context.Context, matrix *contextMatrix, genes []int) error {
	const block, band = 1024, 128
	cells := make([]float64, matrix.families)
	byFamily := simd.Rows[float64](matrix.families, min(block, len(genes)))
	for ; len(genes) > 0 && ctx.Err() == nil; genes = genes[min(block, len(genes)):] {
		count := min(block, len(genes))
		for k, gene := range genes[:count] {
			matrix.row(cells, gene)
			simd.AddScaled(c.mean, 1, cells)
			for family, cell := range cells {
				byFamily[family][k] = cell
			}
		}
		for family := range byFamily {
			byFamily[family] = byFamily[family][:count]
		}
		for first := 0; first < len(byFamily); first += band {
			width := min(band, len(byFamily)-first)
			products := simd.Product(byFamily[first:], byFamily[first:first+width])
			for i, row := range c.correlation[first:] {
				simd.AddScaled(row[first:], 1, products[i*width:][:width])
			}
		}
	}
	return ctx.Err()
}

func (c *columns) standardise() {
	const constant = 1e-13 // a variance that is only rounding
	inverse := make([]float64, len(c.mean))
	for i, row := range c.correlation {
		c.mean[i] /= c.genes
		if variance := row[i]/c.genes - c.mean[i]*c.mean[i]; variance > constant {
			c.sd[i] = math.Sqrt(variance)
			inverse[i] = 1 / c.sd[i]
		}
		for j := range i + 1 {
			row[j] = (row[j]/c.genes - c.mean[i]*c.mean[j]) * inverse[i] * inverse[j]
			c.correlation[j][i] = row[j]
		}
	}
}
