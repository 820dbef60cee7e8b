package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/influence"
	"mirgrid/jobs/input"
)

func influenceCommand() *cobra.Command {
	o := influence.Defaults()
	cmd := &cobra.Command{
		Use:   "influence EDGES_OR_INFER_DIR",
		Short: "Rank nodes by how far activation spreads from them",
		Example: `  mirgrid influence edges.tsv --weights 0.01 --best 5 -o influence
  mirgrid influence edges.tsv --weights optimised --expression log2fc.tsv -o influence
  mirgrid influence network --disease "colorectal cancer" --disease "pancreatic cancer" -o influence
  mirgrid influence edges.tsv --snps snps.tsv --targets mirtarbase.tsv --tf-mirna transmir.tsv -o influence`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Diseases, "disease", nil, "use the network of the disease with this `name` (repeatable)")
	flags.StringArrayVar(&o.Nodes, "nodes", nil, "keep only the nodes in this `file`, such as a disease's miRNAs (repeatable)")
	flags.StringVar(&o.Combine, "combine", o.Combine, "`how` to join several diseases: union or intersection")
	minScore := flags.Float64("min-score", 0, "least `score` of an edge, or greatest p-value (default: all of a list, and the edges that infer listed)")
	flags.StringVar(&o.Weights, "weights", "", "given, optimised or a `constant` (default: given for a column named weight or probability, else 0.01)")
	flags.StringArrayVar(&o.Expression, "expression", nil, "`table` of log2 fold changes, or a result of differential, for optimised weights (repeatable; default: a study table's own)")
	flags.StringVar(&o.Model, "model", o.Model, "`model` of diffusion: cascade or threshold")
	flags.IntVar(&o.Runs, "runs", o.Runs, "`number` of Monte Carlo runs")
	flags.IntVar(&o.Best, "best", o.Best, "pick the best `K` seeds greedily")
	flags.StringArrayVar(&o.SNPs, "snps", nil, "add the miRNAs of this `file` of SNP, miRNA and, optionally, gene and disease (repeatable)")
	flags.StringArrayVar(&o.Targets, "targets", nil, "`file` of miRNA targets, for --snps (repeatable)")
	flags.StringArrayVar(&o.TFMiRNAs, "tf-mirna", nil, "`file` of TF–miRNA links, for --snps (repeatable)")
	return jobCommand(cmd, influence.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args[1:], &o.Diseases); err != nil {
			return nil, err
		}
		o.Network, o.MinScore = args[0], ifGiven(cmd, "min-score", minScore)
		return influence.Prepare(d, l, o)
	})
}
