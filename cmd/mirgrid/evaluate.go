package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/evaluate"
	"mirgrid/jobs/input"
)

func evaluateCommand() *cobra.Command {
	o := evaluate.Defaults()
	cmd := &cobra.Command{
		Use:   "evaluate EDGES_OR_RESULT_DIR --truth FILE",
		Short: "Score a result of infer, targets or enrich, or any edge list, against a gold standard",
		Example: `  mirgrid evaluate network --truth gold.tsv -o accuracy
  mirgrid evaluate targets --truth mirtarbase.tsv -o accuracy
  mirgrid evaluate other-tool.tsv --score importance --truth gold.tsv -o accuracy`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&o.Truth, "truth", "", "the gold standard: a `file` of source, target and 1 or 0, or of true pairs alone, such as miRTarBase or HMDD")
	cmd.Flags().StringVar(&o.Score, "score", "", "rank an edge list by this `column` (default: score or the like, else ranks or p-values, else the first with numbers)")
	return jobCommand(cmd, evaluate.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		o.Ranking = args[0]
		return evaluate.Prepare(d, l, o)
	})
}
