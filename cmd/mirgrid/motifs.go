package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/motifs"
	"mirgrid/jobs/input"
)

func motifsCommand() *cobra.Command {
	o := motifs.Defaults()
	cmd := &cobra.Command{
		Use:   "motifs --diseases FILE -o DIR",
		Short: "Count the motifs of the miRNA–disease network against random graphs",
		Long: `Counts the patterns of three and four nodes in the miRNA–disease graph and in its
projection on diseases, and compares them with random graphs of the same degrees.
Also ranks the diseases by their squares, and finds shortest paths (DISMIRA).`,
		Example: `  mirgrid motifs --diseases hmdd.txt -o motifs
  mirgrid motifs --diseases hmdd.txt --mirna hsa-mir-184 hsa-mir-200a hsa-mir-200b hsa-mir-200c -o few
  mirgrid motifs --diseases hmdd.txt --random 0 --from Melanoma --to Cholangiocarcinoma -o path`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Diseases, "diseases", nil, diseasesUsage)
	flags.StringArrayVar(&o.MiRNAs, "mirna", nil, "keep only the miRNA of this `name`, or those of a list or a result (default all)")
	flags.IntVar(&o.Random, "random", o.Random, "compare with this many random graphs, and their projections")
	flags.StringArrayVar(&o.From, "from", nil, "list shortest paths from the disease or miRNA of this `name`")
	flags.StringArrayVar(&o.To, "to", nil, "end the paths at the disease or miRNA of this `name` (default every disease)")

	return jobCommand(cmd, motifs.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args, &o.MiRNAs); err != nil {
			return nil, err
		}
		return motifs.Prepare(d, l, o)
	})
}
