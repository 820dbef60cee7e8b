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
		Use:   "panel LIST_OR_RESULT_DIR... --mirna FILE --samples FILE [--group COLUMN] [--survival TIME[,TIME]:EVENT] -o DIR",
		Short: "Test whether a set of miRNAs tells groups apart or goes with survival",
		Long: `Follows up a list of miRNAs in a cohort. With --group, cross-validates a linear
support vector machine, beside shuffled groups and random panels. With --survival,
splits the patients in two by clustering, compares them by Kaplan–Meier curves,
and gives each miRNA's hazard ratio by Cox regression.`,
		Example: `  mirgrid panel mirnas.txt --mirna mirna.tsv --samples samples.tsv --group group -o diagnosis
  mirgrid panel enriched --mirna mirna.tsv --samples samples.tsv --survival os_days:os_event --covariates age,stage -o prognosis
  mirgrid panel mirnas.txt --mirna mirna.tsv --samples clinical.tsv \
    --survival days_to_death,days_to_last_follow_up:vital_status -o gdc`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringVar(&o.Group, "group", "", "the sheet's `column` of groups to tell apart")
	flags.StringVar(&o.Survival, "survival", "", "the sheet's columns of follow-up time and event, as `TIME[,TIME]:EVENT`; EVENT=VALUE names the value that marks an event")
	permutations := flags.Int("permutations", 0, "the `number` of shuffles of the groups, and of random panels (default 199, and down to 39 in a large cohort)")
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, panel.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		o.Lists, o.Permutations = args, ifGiven(cmd, "permutations", permutations)
		return panel.Prepare(d, l, o)
	})
}
