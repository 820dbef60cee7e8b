package predict

import (
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/simd"
)

// knownPairs says what the tables of targets hold for a band of genes. It is nil without tables.
type knownPairs struct {
	first int
	marks [][]input.Mark // by gene and miRNA
}

func newKnownPairs(edges []knowledge.Edges, genes jobs.Span) *knownPairs {
	if edges == nil {
		return nil
	}
	k := &knownPairs{genes.Start, simd.Rows[input.Mark](genes.Len(), len(edges))}
	for miRNA, e := range edges {
		for i, _ := slices.BinarySearch(e.To, int32(genes.Start)); i < len(e.To) && int(e.To[i]) < genes.End; i++ {
			k.marks[int(e.To[i])-k.first][miRNA] = e.Marks[i]
		}
	}
	return k
}

func (k *knownPairs) mark(miRNA, gene int) input.Mark {
	if k == nil {
		return 0
	}
	return k.marks[gene-k.first][miRNA]
}

func (k *knownPairs) predicted(miRNA, gene int) bool { return k.mark(miRNA, gene)&input.Predicted != 0 }

// pairCounts counts the miRNA–gene pairs that a method names, by what the tables say of them.
type pairCounts struct{ All, Validated, Predicted, Both int }

func (c *pairCounts) count(mark input.Mark) {
	c.All++
	if mark&input.Validated != 0 {
		c.Validated++
	}
	if mark&input.Predicted != 0 {
		c.Predicted++
	}
	if mark&input.Validated != 0 && mark&input.Predicted != 0 {
		c.Both++
	}
}

func (c *pairCounts) add(other pairCounts) {
	*c = pairCounts{c.All + other.All, c.Validated + other.Validated, c.Predicted + other.Predicted, c.Both + other.Both}
}

// countAllPairs counts every pair of the miRNAs with so many genes.
func countAllPairs(edges []knowledge.Edges, miRNAs, genes int) (c pairCounts) {
	for _, e := range edges {
		for _, mark := range e.Marks {
			c.count(mark)
		}
	}
	c.All = miRNAs * genes
	return c
}
