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
		Use:   "signature (INFER_DIR INFER_DIR… | INFER_DIR --disease NAME…) -o DIR",
		Short: "Find the edges that several cohorts or diseases share, and those particular to one",
		Example: `  mirgrid signature tumours normals -o compared
  mirgrid infer mir2dis.txt -o network
  mirgrid signature network --disease "colorectal cancer" --disease "pancreatic cancer" -o signature
  mirgrid signature network --classes classes.tsv --min-score 0.95 -o signatures`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Diseases, "disease", nil, "`name` of one disease of the class (repeatable)")
	flags.StringArrayVar(&o.Classes, "classes", nil, "`file` of class and disease, for several classes (repeatable)")
	minScore := flags.Float64("min-score", 0, "least consensus `score` of an edge (default: the edges that infer listed, or 0.9 for diseases)")
	return jobCommand(cmd, signature.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if o.Folders, o.MinScore = args, ifGiven(cmd, "min-score", minScore); len(o.Diseases) > 0 {
			o.Folders, o.Diseases = args[:1], append(o.Diseases, args[1:]...)
		}
		return signature.Prepare(d, l, o)
	})
}
