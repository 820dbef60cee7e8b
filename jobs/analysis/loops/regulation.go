package loops

import (
	"fmt"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// regulation is what the databases say of the measured molecules, each of which
// is known by its row in its matrix.
type regulation struct {
	Genes, MiRNAs []string
	Targets       []knowledge.Edges // for each miRNA, to genes
	TFGenes       []knowledge.Edges // for each gene, to genes
	TFMiRNAs      []knowledge.Edges // for each gene, to miRNAs
	Pathways      []contrast.Pathway
	Named         []int  // the pathways of --pathway
	Rescuable     []bool // for each miRNA
}

func readRegulation(l *input.Loader, o Options, mirnas, genes knowledge.Features) (regulation, error) {
	reg := regulation{Genes: genes.Names, MiRNAs: mirnas.Names}
	err := l.Together(
		func(l *input.Loader) (err error) {
			reg.Targets, err = readTargets(l, o, mirnas, genes)
			return err
		},
		func(l *input.Loader) error { return reg.readTFs(l, o, mirnas, genes) },
		func(l *input.Loader) error { return reg.readPathways(l, o, genes) },
		func(l *input.Loader) error { return reg.readRescuable(l, o.Rescue, mirnas) })
	return reg, err
}

// readTargets keeps the pairs on which enough of the tables agree.
func readTargets(l *input.Loader, o Options, mirnas, genes knowledge.Features) ([]knowledge.Edges, error) {
	if o.Agree == 1 {
		return knowledge.Targets.Edges(l, o.Targets, mirnas, genes)
	}
	var links []input.Link
	tables := map[[2]int32]int{}
	for _, path := range o.Targets {
		table, err := knowledge.Targets.Edges(l, []string{path}, mirnas, genes)
		if err != nil {
			return nil, err
		}
		for m, edges := range table {
			for i, gene := range edges.To {
				links = append(links, input.Link{Source: int32(m), Target: gene, Mark: edges.Marks[i], PMIDs: seq.Convert[int](edges.Papers(gene))})
				tables[[2]int32{int32(m), gene}]++
			}
		}
	}
	agreed := knowledge.Collect(len(mirnas.Names), slices.DeleteFunc(links, func(link input.Link) bool {
		return tables[[2]int32{link.Source, link.Target}] < o.Agree
	})...)
	l.Notef("--agree: kept the %s of %s that are in %d or more tables", report.Comma(knowledge.Count(agreed)), report.Count(len(tables), "pair"), o.Agree)
	return agreed, nil
}

func (r *regulation) readTFs(l *input.Loader, o Options, mirnas, genes knowledge.Features) (err error) {
	if r.TFGenes, err = knowledge.TFGenes.Edges(l, o.TFGene, genes, genes); err != nil {
		return err
	}
	r.noteUnsigned(l, "--tf-gene", r.TFGenes, r.Genes)
	if len(o.TFMiRNA) == 0 {
		l.Notef("without --tf-mirna there are no type II loops and no feedback pairs")
	}
	r.TFMiRNAs, err = knowledge.TFMiRNAs.Edges(l, o.TFMiRNA, genes, mirnas)
	r.noteUnsigned(l, "--tf-mirna", r.TFMiRNAs, r.MiRNAs)
	return err
}

func (r *regulation) noteUnsigned(l *input.Loader, flag string, tfs []knowledge.Edges, ends []string) {
	var unsigned, both []string
	for tf, edges := range tfs {
		for i, to := range edges.To {
			switch edge := r.Genes[tf] + " → " + ends[to]; edges.Marks[i].Sign() {
			case input.Unsigned:
				unsigned = append(unsigned, edge+" (no sign)")
			case input.BothSigns:
				both = append(both, edge+" (both signs)")
			}
		}
	}
	if len(unsigned)+len(both) > 0 {
		l.Note(fmt.Sprintf("%s: left out of the loops %s with no sign and %s with both signs",
			flag, report.Count(len(unsigned), "edge"), report.Comma(len(both))), slices.Concat(both, unsigned))
	}
}

// readPathways reads the pathways, and finds those of --pathway by their ids or names.
func (r *regulation) readPathways(l *input.Loader, o Options, genes knowledge.Features) (err error) {
	if r.Pathways, err = contrast.ReadPathways(l, o.GeneSets, o.PathwayEdges, genes); err != nil {
		return err
	}
	var known []string
	for _, p := range r.Pathways {
		known = append(known, p.ID, p.Name)
	}
	for _, typed := range o.Pathways {
		found := seq.Where(len(r.Pathways), func(i int) bool {
			return strings.EqualFold(typed, r.Pathways[i].ID) || strings.EqualFold(typed, r.Pathways[i].Name)
		})
		if len(found) == 0 {
			hint := ""
			if near := names.Nearest(typed, seq.Distinct(known), 3); len(near) > 0 {
				hint = "; the nearest are " + record.Examples(near)
			}
			return mistake.Errorf("--pathway %q is the id or name of no pathway in --pathway-edges or --gene-sets%s", typed, hint)
		}
		r.Named = seq.Distinct(append(r.Named, found...))
	}
	return nil
}

func (r *regulation) readRescuable(l *input.Loader, paths []string, mirnas knowledge.Features) error {
	if r.Rescuable = slices.Repeat([]bool{len(paths) == 0}, len(r.MiRNAs)); len(paths) == 0 {
		return nil
	}
	rows, err := knowledge.Listed(l, "--rescue", paths, mirnas)
	for _, row := range rows {
		r.Rescuable[row] = true
	}
	return err
}

// size counts the regulators' edges and the pathways' edges.
func (r *regulation) size() (regulators, pathways int) {
	for _, p := range r.Pathways {
		pathways += len(p.Edges)
	}
	return knowledge.Count(slices.Concat(r.Targets, r.TFGenes, r.TFMiRNAs)), pathways
}
