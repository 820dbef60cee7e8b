package main

import (
	"strings"

	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/infer"
	"mirgrid/jobs/input"
)

func inferCommand() *cobra.Command {
	o := infer.Defaults()
	cmd := &cobra.Command{
		Use:   "infer (MATRIX… | --mirna FILE --mrna FILE) -o DIR",
		Short: "Infer a consensus network from an expression matrix or a study table",
		Example: `  mirgrid infer expression.tsv -o network
  mirgrid infer --mirna mirna.tsv --mrna mrna.tsv --sign negative --targets targetscan.tsv -o network
  mirgrid infer expression.tsv --methods boost -o directed`,
		Args: cobra.ArbitraryArgs,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "a `file` of miRNA expression, whose miRNAs are the sources")
	flags.StringArrayVar(&o.MRNA, "mrna", nil, "a `file` of gene expression, whose genes are the targets")
	flags.StringArrayVar(&o.Targets, "targets", nil, "a `file` of miRNAs' known targets, for the column evidence")
	flags.StringSliceVar(&o.Methods, "methods", o.Methods, "`methods` to merge, from "+strings.Join(infer.MethodNames(), ", "))
	flags.StringSliceVar(&o.Weights, "method-weights", nil, "`weights` in the consensus, such as genie3=2,pearson=0.5 (default 1 each)")
	flags.StringArrayVar(&o.Includes, "include", nil, "let the ranked edges in this `file` vote too")
	flags.IntVar(&o.Trees, "trees", o.Trees, "trees for each target, in genie3")
	flags.StringArrayVar(&o.Regulators, "regulators", nil, "only the features in this `file` are sources")
	flags.StringArrayVar(&o.TargetList, "target-list", nil, "only the features in this `file` are targets")
	flags.StringVar(&o.Consensus, "consensus", o.Consensus, "`rule` that merges the ranks: borda or rank-product")
	flags.Float64Var(&o.MinScore, "min-score", o.MinScore, "list edges with at least this consensus score; left alone, about the best tenth by either rule")
	flags.Float64Var(&o.MaxQ, "max-q", o.MaxQ, "list edges with at most this q; 1 for all")
	flags.StringVar(&o.Sign, "sign", o.Sign, "list edges whose correlation has this `sign`: negative, positive or any")
	flags.IntVar(&o.Top, "top", o.Top, "list at most this many edges; 0 for all")
	flags.IntVar(&o.Bootstrap, "bootstrap", 0, "give each edge's support in this many resamples")
	flags.BoolVar(&o.MethodMatrices, "matrices", false, "write each method's scores as METHOD.npy")
	matrixFlags(cmd, &o.Cohort)
	studyFlags(cmd, &o.Cohort)
	return jobCommand(cmd, infer.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		o.Matrices, o.MinScoreGiven, o.MaxQGiven = args, flags.Changed("min-score"), flags.Changed("max-q")
		return infer.Prepare(d, l, o)
	})
}
