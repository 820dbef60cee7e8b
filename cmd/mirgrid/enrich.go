package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/enrich"
	"mirgrid/jobs/input"
)

func enrichCommand() *cobra.Command {
	o := enrich.Defaults()
	cmd := &cobra.Command{
		Use:   "enrich LIST_OR_GMT... --targets FILE -o DIR",
		Short: "Find the miRNAs whose targets explain a list of genes",
		Long: `Regresses each list of genes on the miRNAs' targets by the elastic net, and names
the miRNAs that both the regression and a test of overlap support. With --ppi, a
gene also counts for the miRNAs that target its protein partners.`,
		Example: `  mirgrid enrich down.txt --targets targetscan.tsv -o enriched
  mirgrid enrich down.txt --targets targetscan.tsv --background measured.txt -o enriched
  mirgrid enrich reactome.gmt --targets families.gmt --ppi reactome_fi.tsv -o pathways`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Targets, "targets", nil, "a `table` or GMT of miRNAs' targets")
	flags.StringArrayVar(&o.PPI, "ppi", nil, "a `table` of protein interactions")
	flags.StringArrayVar(&o.Background, "background", nil, "a `list` of all the genes that could have been chosen (default those of --targets)")
	lambda := flags.Float64("lambda", 0, "the `penalty`, on glmnet's scale (default by 10-fold cross-validation)")

	return jobCommand(cmd, enrich.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		o.Signatures, o.Lambda = args, ifGiven(cmd, "lambda", lambda)
		return enrich.Prepare(d, l, o)
	})
}
