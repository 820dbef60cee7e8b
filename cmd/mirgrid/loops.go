package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/loops"
	"mirgrid/jobs/input"
)

func loopsCommand() *cobra.Command {
	o := loops.Defaults()
	cmd := &cobra.Command{
		Use:   "loops --mirna FILE --mrna FILE --samples FILE --contrast COLUMN:CASE:CONTROL --targets FILE --tf-gene FILE --tf-mirna FILE -o DIR",
		Short: "Find the miRNA and transcription-factor loops that differ between two groups",
		Long: `Tests both matrices for change between two groups of samples, adds the regulators
whose targets changed, and lists the feed-forward, pathway and feedback loops
that they form (IntegraMiR). The matrices need not share samples. Every flag
that takes a matrix, a table or a name can be repeated.`,
		Example: `  mirgrid loops --mirna mirna.tsv --mrna mrna.tsv --samples samples.tsv --contrast group:tumour:normal \
    --targets targetscan.tsv --targets mirtarbase.tsv --tf-gene trrust.tsv --tf-mirna transmir.tsv -o loops

  # Add these for pathways with their type III loops, and to draw one circuit:
    --gene-sets kegg.gmt --pathway-edges kegg_edges.tsv
    --involving hsa-miR-125b-5p,TP53,BBC3 --exclusive`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringArrayVar(&o.MRNA, "mrna", nil, "the mRNA matrix's `file`")
	flags.StringVar(&o.Cohort.Contrast, "contrast", "", "the groups to compare, as `COLUMN:CASE:CONTROL`")
	flags.StringArrayVar(&o.Targets, "targets", nil, "a `table` of miRNAs' targets; miRTarBase's count as validated")
	flags.IntVar(&o.Agree, "agree", o.Agree, "keep the targets that are in this `number` of the --targets tables, or more")
	flags.StringArrayVar(&o.TFGene, "tf-gene", nil, "a `table` of signed edges from TFs to genes, such as TRRUST")
	flags.StringArrayVar(&o.TFMiRNA, "tf-mirna", nil, "a `table` of signed edges from TFs to miRNAs, such as TransmiR")
	flags.StringArrayVar(&o.GeneSets, "gene-sets", nil, "test the pathways of this `GMT` file")
	flags.StringArrayVar(&o.PathwayEdges, "pathway-edges", nil, "a `table` of pathway, gene and gene, for type III loops")
	flags.StringArrayVar(&o.Pathways, "pathway", nil, "list the type III loops and targets of the pathway with this id or `name`, deregulated or not")
	flags.StringArrayVar(&o.Rescue, "rescue", nil, "only the miRNAs in this `list` may be added for their targets' change")
	flags.IntVar(&o.Permutations, "permutations", o.Permutations, "set the consistent share of the loops against this many shuffles")
	flags.StringSliceVar(&o.Involving, "involving", nil, "list only the loops that hold one of these `names`")
	flags.BoolVar(&o.Exclusive, "exclusive", false, "with --involving, all three of a loop's molecules must be named")
	flags.IntVar(&o.Top, "top", o.Top, "list at most this many loops; 0 for all")
	testFlags(cmd, &o.Test)
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, loops.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args, &o.Involving); err != nil {
			return nil, err
		}
		return loops.Prepare(d, l, o)
	})
}
