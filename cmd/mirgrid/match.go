package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/match"
	"mirgrid/jobs/input"
)

func matchCommand() *cobra.Command {
	o := match.Defaults()
	cmd := &cobra.Command{
		Use:   "match --diseases FILE [--mirna NAME…] -o DIR",
		Short: "Prioritise the diseases of a set of miRNAs by maximum-weight matching",
		Long: `Pairs each miRNA with a different disease so that the pairs have the most papers,
and adds the diseases with more papers than the weakest of those (DISMIRA).
Random sets of miRNAs that are as much studied show which diseases are particular
to these.`,
		Example: "  mirgrid match --diseases hmdd.txt --mirna hsa-mir-125a hsa-mir-34a hsa-mir-21 -o matched\n" +
			"  mirgrid match --reference tables --mirna differential -o matched",
	}
	cmd.Flags().StringArrayVar(&o.Diseases, "diseases", nil, diseasesUsage)
	cmd.Flags().StringArrayVar(&o.MiRNAs, "mirna", nil, "match the miRNA of this `name`, or those of a list or a result (default all)")
	cmd.Flags().IntVar(&o.Random, "random", o.Random, randomSetsUsage)

	return jobCommand(cmd, match.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args, &o.MiRNAs); err != nil {
			return nil, err
		}
		return match.Prepare(d, l, o)
	})
}
