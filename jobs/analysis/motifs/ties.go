package motifs

import (
	"cmp"
	"slices"

	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// ties is a bipartite graph, as the neighbours of each node of one side. It is
// sparse, so whatever is done with it takes time by its edges and not its pairs.
type ties struct {
	Rows []storage.Array[int32]
	// Columns is the number of nodes on the other side.
	Columns int
}

// diseaseTies has a row of diseases for each miRNA.
func diseaseTies(t *literature.Table) ties {
	g := ties{make([]storage.Array[int32], len(t.MiRNAs)), len(t.Partners)}
	for _, a := range t.Associations {
		g.Rows[a.MiRNA] = append(g.Rows[a.MiRNA], int32(a.Partner))
	}
	return g
}

// degrees returns those of the columns.
func (g ties) degrees() []int {
	degrees := make([]int, g.Columns)
	for _, row := range g.Rows {
		for _, column := range row {
			degrees[column]++
		}
	}
	return degrees
}

// transposed swaps the sides. Its rows are ascending, and share no memory with g.
func (g ties) transposed() ties {
	degrees, total := g.degrees(), 0
	for _, degree := range degrees {
		total += degree
	}
	swapped, all := ties{make([]storage.Array[int32], g.Columns), len(g.Rows)}, make([]int32, total)
	for column, degree := range degrees {
		swapped.Rows[column], all = all[:0:degree], all[degree:]
	}
	for i, row := range g.Rows {
		for _, column := range row {
			swapped.Rows[column] = append(swapped.Rows[column], int32(i))
		}
	}
	return swapped
}

// eachColumn shows visit, for each column, the earlier ones with which it shares a
// row, and how many rows it shares with each. The slices are valid during the call.
func (g ties) eachColumn(visit func(column int, earlier, shared []int32)) {
	byColumn := g.transposed()
	byRow := byColumn.transposed()
	shared, earlier := make([]int32, g.Columns), make([]int32, 0, g.Columns)
	// The rows are ascending, so the columns that were visited come first in each.
	visited := make([]int, len(g.Rows))
	for column, rows := range byColumn.Rows {
		earlier = earlier[:0]
		for _, row := range rows {
			for _, other := range byRow.Rows[row][:visited[row]] {
				if shared[other] == 0 {
					earlier = append(earlier, other)
				}
				shared[other]++
			}
			visited[row]++
		}
		visit(column, earlier, shared)
		for _, other := range earlier {
			shared[other] = 0
		}
	}
}

// shapesAt counts the induced subgraphs that hold each column. Without triangles,
// all but the squares follow from the degrees, and each square holds four paths.
func (g ties) shapesAt() []counts {
	at, degrees := make([]counts, g.Columns), g.degrees()
	g.eachColumn(func(column int, earlier, shared []int32) {
		for _, other := range earlier {
			squares := choose2(int64(shared[other]))
			at[column][square] += squares
			at[other][square] += squares
		}
	})
	for _, row := range g.Rows {
		others, onward := int64(len(row)-1), int64(0)
		for _, column := range row {
			onward += int64(degrees[column] - 1)
		}
		for _, column := range row {
			own := int64(degrees[column] - 1)
			at[column][path3] += others
			at[column][star] += choose2(others)
			at[column][path4] += own*others + onward - own // within the path, or at its end
		}
	}
	for column, degree := range degrees {
		at[column][path3] += choose2(int64(degree))
		at[column][star] += choose3(int64(degree))
		at[column][path4] -= 4 * at[column][square]
	}
	return at
}

// census counts the graph's motifs, given those at each column. A path4 and a square hold two columns.
func (g ties) census(at []counts) (c counts) {
	for _, degree := range g.degrees() {
		c[path3], c[star] = c[path3]+choose2(int64(degree)), c[star]+choose3(int64(degree))
	}
	onRows := g.centredOnRows()
	c[path3], c[star] = c[path3]+onRows[path3], c[star]+onRows[star]
	for _, here := range at {
		c[path4], c[square] = c[path4]+here[path4], c[square]+here[square]
	}
	c[path4], c[square] = c[path4]/2, c[square]/2
	return c
}

// centredOnRows counts the path3s and stars that have a row at their centre.
func (g ties) centredOnRows() (c counts) {
	for _, row := range g.Rows {
		c[path3], c[star] = c[path3]+choose2(int64(len(row))), c[star]+choose3(int64(len(row)))
	}
	return c
}

// projection joins two columns when they share a row. number gives each column's node.
func (g ties) projection(number []int) *graph {
	projected := newGraph(g.Columns)
	members := make(set, projected.words())
	for _, row := range g.Rows {
		clear(members)
		for _, column := range row {
			members.add(number[column])
		}
		for _, column := range row {
			projected.neighbours(number[column]).unite(members)
		}
	}
	for node := range projected.Nodes {
		projected.neighbours(node).remove(node)
	}
	return projected
}

// hubsFirst numbers the columns by their falling reach, which bounds their degree in the
// projection. Most bits then lie in the first words of each row, and a census is several times quicker.
func (g ties) hubsFirst() (number []int) {
	reach := make([]int, g.Columns)
	for _, row := range g.Rows {
		for _, column := range row {
			reach[column] += len(row) - 1
		}
	}
	order := seq.Places(g.Columns)
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(reach[b]-reach[a], a-b) })
	number = make([]int, g.Columns)
	for place, column := range order {
		number[column] = place
	}
	return number
}
