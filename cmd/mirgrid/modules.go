package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/modules"
	"mirgrid/jobs/input"
)

func modulesCommand() *cobra.Command {
	o := modules.Defaults()
	cmd := &cobra.Command{
		Use:   "modules --mirna FILE --mrna FILE -o DIR",
		Short: "Find, for each miRNA, a small set of genes that tells its level",
		Long: `Selects genes for each miRNA by mutual information (MIMRMS), and keeps the first
few that best tell whether the miRNA is low, middling or high. Each module is
then judged on held-out patients. The two matrices must share their samples.
Every flag that takes a file can be repeated.`,
		Example: `  mirgrid modules --mirna mirna.tsv --mrna mrna.tsv -o modules
  mirgrid modules --mirna mirna.tsv --mrna mrna.tsv --ppi reactome_fi.tsv --gene-sets kegg.gmt -o modules
  mirgrid modules --mirna mirna.tsv --mrna mrna.tsv --size 20 --compare -o methods`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringArrayVar(&o.MRNA, "mrna", nil, "the mRNA matrix's `file`")
	flags.StringVar(&o.Method, "method", o.Method, "`how` to select genes: mimrms, mrmr or linear")
	flags.IntVar(&o.Size, "size", o.Size, "select this many genes for each miRNA")
	flags.StringArrayVar(&o.PPI, "ppi", nil, "test each module for the protein interactions in this `table`")
	flags.StringArrayVar(&o.GeneSets, "gene-sets", nil, "test each module for the sets of this `GMT` file")
	compare := flags.Bool("compare", false, "run all three methods and set them side by side (default true with --ppi or --gene-sets)")
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, modules.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args); err != nil {
			return nil, err
		}
		o.Compare = ifGiven(cmd, "compare", compare)
		return modules.Prepare(d, l, o)
	})
}
