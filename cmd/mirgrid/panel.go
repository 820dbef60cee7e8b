package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/panel"
	"mirgrid/jobs/input"
)

func panelCommand() *cobra.Command {
	o := panel.Defaults()
	cmd := &cobra.Command{
		Use:   "panel LIST_OR_ENRICH_DIR... --mirna FILE --samples FILE [--group COLUMN] [--survival TIME:EVENT] -o DIR",
		Short: "Test whether a set of miRNAs tells groups apart or splits survival",
		Long: `Follows up a list of miRNAs in a cohort. With --group, cross-validates a linear
support vector machine. With --survival, splits the samples in two by clustering,
and compares them by Kaplan–Meier curves and the log-rank test.`,
		Example: `  mirgrid panel mirnas.txt --mirna mirna.tsv --samples samples.tsv --group group -o diagnosis
  mirgrid panel enriched --mirna mirna.tsv --samples samples.tsv --survival os_days:os_event -o prognosis`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringVar(&o.Group, "group", "", "the sheet's `column` of groups to tell apart")
	flags.StringVar(&o.Survival, "survival", "", "the sheet's columns of follow-up time and event (1 or 0), as `TIME:EVENT`")
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, panel.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		o.Lists = args
		return panel.Prepare(d, l, o)
	})
}
