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
		Use:   "enrich LIST_GMT_TABLE_OR_RESULT_DIR... --targets FILE -o DIR",
		Short: "Find the miRNAs whose targets explain a list of genes or a table of changes",
		Long: `Given a whole table of changes (DESeq2, edgeR, limma, or differential's folder),
finds the miRNAs whose targets fall or rise in it, with no threshold.

Given lists of genes, regresses each on the miRNAs' targets by the elastic net, and
names the miRNAs that both the regression and a test of overlap support. With --ppi,
a gene also counts for the miRNAs that target its protein partners.`,
		Example: `  mirgrid enrich deseq2.csv --targets targetscan.tsv --families miR_Family_Info.txt -o enriched
  mirgrid enrich down.txt --targets targetscan.tsv --background measured.txt -o enriched
  mirgrid enrich reactome.gmt --targets families.gmt --ppi reactome_fi.tsv -o pathways`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Targets, "targets", nil, "a `table` or GMT of miRNAs' targets")
	flags.StringArrayVar(&o.PPI, "ppi", nil, "a `table` of protein interactions")
	flags.StringArrayVar(&o.Background, "background", nil, "a `list` of all the genes that could have been chosen (default those of --targets)")
	flags.Float64Var(&o.Alpha, "alpha", o.Alpha, "the lasso's `share` of the penalty, for lists; lower keeps more of the miRNAs with like targets")
	lambda := flags.Float64("lambda", 0, "the `penalty`, on glmnet's scale (default by 10-fold cross-validation)")

	return jobCommand(cmd, enrich.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		o.Signatures, o.Lambda = args, ifGiven(cmd, "lambda", lambda)
		return enrich.Prepare(d, l, o)
	})
}
