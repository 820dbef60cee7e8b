package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/targets"
	"mirgrid/jobs/input"
)

func targetsCommand() *cobra.Command {
	o := targets.Defaults()
	cmd := &cobra.Command{
		Use:   "targets --mirna FILE --mrna FILE --targets FILE -o DIR",
		Short: "Find the miRNAs that repress their targets in a cohort, and rank the pairs",
		Long: `Tests whether each miRNA goes against its own targets more than against other
miRNAs' targets, and ranks the pairs by their sites and their correlation. With
--contrast, it also joins the miRNAs that changed to the targets that changed the
other way. The two matrices must share their samples. Every flag that takes a
table or a matrix can be repeated.`,
		Example: `  mirgrid targets --mirna mirna.tsv --mrna mrna.tsv --targets targetscan.tsv \
    --families miR_Family_Info.txt -o targets
  mirgrid targets --mirna mirna.tsv --mrna mrna.tsv --reference public-tables \
    --samples samples.tsv --contrast group:tumour:normal -o targets`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringArrayVar(&o.MRNA, "mrna", nil, "the mRNA matrix's `file`")
	flags.StringArrayVar(&o.Targets, "targets", nil, "a `table` or GMT of miRNAs' targets, best with site scores")
	flags.StringVar(&o.Cohort.Contrast, "contrast", "", "also compare two groups, as `COLUMN:CASE:CONTROL`")
	flags.StringArrayVar(&o.GeneSets, "gene-sets", nil, "find each regulator's pathways among the sets of this `GMT` file")
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, targets.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args); err != nil {
			return nil, err
		}
		return targets.Prepare(d, l, o)
	})
}
