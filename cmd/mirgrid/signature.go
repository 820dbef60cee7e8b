package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/signature"
	"mirgrid/jobs/input"
)

func signatureCommand() *cobra.Command {
	o := signature.Defaults()
	cmd := &cobra.Command{
		Use:   "signature INFER_DIR --disease NAME…",
		Short: "Find the miRNA interactions that a class of diseases shares",
		Example: `  mirgrid infer mir2dis.txt -o network
  mirgrid signature network --disease "colorectal cancer" --disease "pancreatic cancer" -o signature
  mirgrid signature network --classes classes.tsv --min-score 0.95 -o signatures`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Diseases, "disease", nil, "`name` of one disease of the class (repeatable)")
	flags.StringArrayVar(&o.Classes, "classes", nil, "`file` of class and disease, for several classes (repeatable)")
	flags.Float64Var(&o.MinScore, "min-score", o.MinScore, "least consensus `score` of an edge")
	return jobCommand(cmd, signature.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args[1:], &o.Diseases); err != nil {
			return nil, err
		}
		o.Folder = args[0]
		return signature.Prepare(d, l, o)
	})
}
