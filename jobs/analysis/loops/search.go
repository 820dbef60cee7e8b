package loops

import (
	"context"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/seq"
)

// evidence is all that is known before the search.
type evidence struct {
	*regulation
	genes, mirnas contrast.Result
	calls         calls
}

// Selection says which loops are listed.
type Selection struct {
	// Involving holds the measured molecules of --involving. Empty means all.
	Involving []string `json:"involving,omitempty"`
	// Exclusive asks for all three of a loop's molecules to be among them.
	Exclusive bool `json:"exclusive,omitempty"`
	// Top is the most loops to list.
	Top int `json:"top"`
}

// search finds the loops of the deregulated miRNAs in the span.
func (e *evidence) search(ctx context.Context, span jobs.Span, selection Selection) (catalogue, error) {
	var found catalogue
	tfs, selected := e.deregulatedTFs(), e.selector(selection)
	for m := int32(span.Start); m < int32(span.End); m++ {
		if err := ctx.Err(); err != nil {
			return found, err
		}
		if e.calls.MiRNAs[m] == unchanged {
			continue
		}
		targeted := e.targeted(m)
		loops := e.feedForward(m, targeted, tfs)
		found.Reaches = append(found.Reaches, e.reach(m, loops))
		found.Partners = append(found.Partners, partnersIn(loops)...)
		for _, l := range append(loops, e.pathwayLoops(m, targeted)...) {
			found.add(l, selected(l))
		}
		if len(found.Loops) > 2*selection.Top {
			found.keepBest(selection.Top)
		}
		for _, tf := range tfs {
			if targeted[tf] && e.TFMiRNAs[tf].Direction(m) != 0 {
				found.Feedback = append(found.Feedback, feedback{m, tf})
			}
		}
	}
	found.keepBest(selection.Top)
	return found, nil
}

// targeted says of each gene whether the miRNA targets it.
func (e *evidence) targeted(m int32) []bool {
	targeted := make([]bool, len(e.Genes))
	for _, gene := range e.Targets[m].To {
		targeted[gene] = true
	}
	return targeted
}

func (e *evidence) isTF(gene int32) bool {
	return len(e.TFGenes[gene].To) > 0 || len(e.TFMiRNAs[gene].To) > 0
}

func (e *evidence) deregulatedTFs() []int32 {
	var tfs []int32
	for gene := range int32(len(e.Genes)) {
		if e.calls.Genes[gene] != unchanged && e.isTF(gene) {
			tfs = append(tfs, gene)
		}
	}
	return tfs
}

// feedForward returns a miRNA's loops of types I and II. Where the miRNA and
// the TF regulate each other, three molecules make one loop of each type.
func (e *evidence) feedForward(m int32, targeted []bool, tfs []int32) []loop {
	var loops []loop
	for _, tf := range tfs {
		tfMiRNA, regulated := e.TFMiRNAs[tf].Direction(m), e.TFGenes[tf]
		for i, s := range subtypes[:typeIII] {
			linked := s.tfMiRNA == tfMiRNA
			if s.tfMiRNA == 0 {
				linked = targeted[tf]
			}
			if !linked {
				continue
			}
			for k, gene := range regulated.To {
				if targeted[gene] && gene != tf && regulated.Marks[k].Sign().Direction() == s.tfGene {
					loops = append(loops, e.newLoop(i, m, tf, gene))
				}
			}
		}
	}
	return loops
}

// pathwayLoops returns a miRNA's loops of type III.
func (e *evidence) pathwayLoops(m int32, targeted []bool) []loop {
	var loops []loop
	for _, p := range e.calls.Pairs {
		if targeted[p.Ends[0]] && targeted[p.Ends[1]] {
			loops = append(loops, e.newLoop(typeIII, m, p.Ends[0], p.Ends[1]))
		}
	}
	return loops
}

func (e *evidence) newLoop(subtype int, m, tf, gene int32) loop {
	return loop{
		Subtype: uint8(subtype), MiRNA: m, TF: tf, Gene: gene,
		Consistent: subtypes[subtype].consistent(e.mirnas.T[m], e.genes.T[tf], e.genes.T[gene]),
		Fisher:     fisherTerm(e.mirnas.P[m]) + (fisherTerm(e.genes.P[tf]) + fisherTerm(e.genes.P[gene])),
	}
}

func (e *evidence) reach(m int32, loops []loop) reach {
	var targets []int32
	for _, l := range loops {
		targets = append(targets, l.Gene)
		if subtypes[l.Subtype].tfMiRNA == 0 {
			targets = append(targets, l.TF)
		}
	}
	r := reach{MiRNA: m, Loops: len(loops)}
	for _, gene := range seq.Distinct(targets) {
		switch {
		case e.calls.Genes[gene] != byExpression:
			r.Unchanged = append(r.Unchanged, gene)
		case agrees(e.mirnas.T[m], -1, e.genes.T[gene]):
			r.Against = append(r.Against, gene)
		default:
			r.With = append(r.With, gene)
		}
	}
	return r
}

// selector returns the test of whether a loop is to be listed.
func (e *evidence) selector(s Selection) func(loop) bool {
	named := map[string]bool{}
	for _, name := range s.Involving {
		named[name] = true
	}
	return func(l loop) bool {
		if len(named) == 0 {
			return true
		}
		mirna, tf, gene := named[e.MiRNAs[l.MiRNA]], named[e.Genes[l.TF]], named[e.Genes[l.Gene]]
		if s.Exclusive {
			return mirna && tf && gene
		}
		return mirna || tf || gene
	}
}
