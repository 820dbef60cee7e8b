package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/predict"
	"mirgrid/jobs/input"
)

func predictCommand() *cobra.Command {
	o := predict.Defaults()
	cmd := &cobra.Command{
		Use:   "predict --mirna FILE (--mrna FILE | --from MODEL_DIR) -o DIR",
		Short: "Predict each gene's expression from the miRNAs",
		Long: `Trains a linear model for each gene, cross-validates it, and saves it in the result
folder. With --from, applies a saved model to the miRNAs of another cohort; add
--mrna to see how well it does there.`,
		Example: `  mirgrid predict --mirna mirna.tsv --mrna mrna.tsv -o model
  mirgrid predict --mirna mirna.tsv --mrna mrna.tsv --targets targetscan.tsv --targets mirtarbase.tsv \
    --samples samples.tsv --contrast er_status:positive:negative --gene-sets hallmark.gmt -o model
  mirgrid predict --from model --mirna cohort2.tsv -o predicted`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "the miRNA matrix's `file`")
	flags.StringArrayVar(&o.MRNA, "mrna", nil, "the mRNA matrix's `file`")
	flags.StringVar(&o.From, "from", "", "apply the model in this result `folder`")
	flags.StringVar(&o.Model, "model", o.Model, "the `kind` of model: ridge or stepwise")
	flags.IntVar(&o.Top, "top", o.Top, "list this `number` of each gene's ridge coefficients; 0 lists all")
	flags.StringVar(&o.Folds, "folds", "", "the `number` of folds, or loo to leave one patient out at a time (default 10)")
	pEnter := flags.Float64("p-enter", 0, "the `p-value` below which a miRNA enters; it chooses --model stepwise (default 0.05 / number of miRNAs)")
	flags.StringArrayVar(&o.Targets, "targets", nil, "judge the pairs by this `table` of miRNAs' targets, and add its predicted ones as a baseline")
	flags.StringVar(&o.Cohort.Contrast, "contrast", "", "compare two groups in real and predicted values, as `COLUMN:CASE:CONTROL`")
	flags.IntVar(&o.TopGenes, "top-genes", o.TopGenes, "compare this `number` of the most differential genes")
	flags.IntVar(&o.Permutations, "permutations", o.Permutations, "judge the comparison by this `number` of shuffles of the groups")
	flags.StringArrayVar(&o.GeneSets, "gene-sets", nil, "compare the enriched sets of this `GMT` file too")
	matrixFlags(cmd, &o.Cohort)

	return jobCommand(cmd, predict.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args); err != nil {
			return nil, err
		}
		if o.PEnter = ifGiven(cmd, "p-enter", pEnter); o.PEnter != nil && !flags.Changed("model") {
			o.Model = "stepwise"
		}
		o.TopGiven, o.PermutationsGiven = flags.Changed("top"), flags.Changed("permutations")
		return predict.Prepare(d, l, o)
	})
}
