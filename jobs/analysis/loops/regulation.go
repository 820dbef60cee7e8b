package loops

import (
	"fmt"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// regulation is what the databases say of the measured molecules, each of which
// is known by its row in its matrix.
type regulation struct {
	Genes, MiRNAs []string
	Targets       []knowledge.Edges // for each miRNA, to genes
	TFGenes       []knowledge.Edges // for each gene, to genes
	TFMiRNAs      []knowledge.Edges // for each gene, to miRNAs
	Pathways      []pathway
	Rescuable     []bool // for each miRNA
}

// pathway is a gene set, or a pathway that has edges.
type pathway struct {
	knowledge.Pathway
	// Mapped is set for a pathway of --pathway-edges.
	Mapped bool
}

func readRegulation(l *input.Loader, o Options, mirnas, genes knowledge.Features) (regulation, error) {
	reg := regulation{Genes: genes.Names, MiRNAs: mirnas.Names}
	err := l.Together(
		func(l *input.Loader) (err error) {
			reg.Targets, err = knowledge.Targets.Edges(l, o.Targets, mirnas, genes)
			return err
		},
		func(l *input.Loader) error { return reg.readTFs(l, o, mirnas, genes) },
		func(l *input.Loader) error { return reg.readPathways(l, o, genes) },
		func(l *input.Loader) error { return reg.readRescuable(l, o.Rescue, mirnas) })
	return reg, err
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

// readPathways reads the gene sets, and then the pathways with edges.
func (r *regulation) readPathways(l *input.Loader, o Options, genes knowledge.Features) error {
	sets, err := knowledge.GeneSets(l, o.GeneSets, genes)
	if err != nil {
		return err
	}
	for i, name := range sets.Names {
		r.Pathways = append(r.Pathways, pathway{Pathway: knowledge.Pathway{ID: name, Name: name, Genes: seq.Convert[int32](sets.Members[i])}})
	}
	mapped, err := knowledge.Pathways(l, o.PathwayEdges, genes)
	for _, p := range mapped {
		r.Pathways = append(r.Pathways, pathway{p, true})
	}
	return err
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
