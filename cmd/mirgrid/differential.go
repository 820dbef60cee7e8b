package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/differential"
	"mirgrid/jobs/input"
)

func differentialCommand() *cobra.Command {
	o := differential.Defaults()
	cmd := &cobra.Command{
		Use:   "differential [--mirna FILE] [--mrna FILE] --samples FILE --contrast COLUMN:CASE:CONTROL -o DIR",
		Short: "Find the miRNAs, genes and pathways that differ between two groups",
		Long: `Tests either matrix, or both, for change between two groups of samples: by voom
for counts and limma-trend otherwise, within patients where the samples are
paired. It also writes the matrices as they were prepared. Other jobs take its
result folder as a list, or as a table of changes.`,
		Example: `  mirgrid differential --mirna mirna.tsv --mrna counts.tsv --samples samples.tsv --contrast group:tumour:normal \
    --gene-sets kegg.gmt -o changes

  # Do the groups follow different trends over the first ten days?
  mirgrid differential --mirna mirna.tsv --samples samples.tsv --contrast group:treated:control \
    --along day --where 'day<=10' -o early`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringArrayVar(&o.MRNA, "mrna", nil, "the mRNA matrix's `file`")
	flags.StringVar(&o.Cohort.Contrast, "contrast", "", "the groups to compare, as `COLUMN:CASE:CONTROL`")
	flags.StringArrayVar(&o.GeneSets, "gene-sets", nil, "test the pathways of this `GMT` file")
	flags.StringVar(&o.Along, "along", "", "compare the groups' trends along this `column` of numbers, such as a time")
	testFlags(cmd, &o.Test)
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, differential.Analysis, func(d *jobs.Draft, l *input.Loader, _ []string) (jobs.Job, error) {
		return differential.Prepare(d, l, o)
	})
}

// testFlags adds the flags of the test of two groups.
func testFlags(cmd *cobra.Command, o *differential.TestOptions) {
	flags := cmd.Flags()
	flags.StringVar(&o.Surrogates, "surrogates", o.Surrogates, "the `number` of hidden variables to adjust for; auto finds them in a large cohort, and 0 turns them off")
	flags.Float64Var(&o.FDR, "fdr", o.FDR, "false discovery `rate` at which a molecule or a set of genes has changed")
	flags.Float64Var(&o.SetFDR, "set-fdr", o.SetFDR, "false discovery `rate` at which a changed set stands out from the other genes")
	flags.IntVar(&o.MinSetSize, "min-set-size", o.MinSetSize, "test only sets with this many measured genes")
}
