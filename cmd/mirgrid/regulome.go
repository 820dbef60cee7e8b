package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis/regulome"
	"mirgrid/jobs/input"
)

const (
	diseasesUsage   = "a `table` of miRNAs' diseases, such as HMDD or miR2Disease"
	randomSetsUsage = "judge enrichment by this many random sets of miRNAs"
)

func regulomeCommand() *cobra.Command {
	o := regulome.Defaults()
	cmd := &cobra.Command{
		Use:   "regulome --diseases FILE [TABLES] --mirna|--gene|--tf|--chemical|--disease NAME… -o DIR",
		Short: "Look up a miRNA, gene, chemical or disease in the literature's tables",
		Long: `Ranks what the literature ties to some miRNAs: diseases, chemicals, transcription
factors, targets and pathways. A gene, a TF or a chemical leads by way of its
miRNAs to diseases, and a disease to chemicals (miRegulome). Every count comes
with its PMIDs. Every flag that takes a table or a name can be repeated, and
--mirna, --gene and --tf also take a list's file or a result folder.`,
		Example: `  mirgrid regulome --diseases hmdd.txt --chemicals sm2mir.txt --targets mirtarbase.tsv \
    --tf-mirna transmir.tsv --gene-sets kegg.gmt --mirna hsa-mir-21 -o mir-21
  mirgrid regulome --diseases hmdd.txt --targets mirtarbase.tsv --gene PTEN PDCD4 -o genes
  mirgrid regulome --diseases hmdd.txt --chemicals sm2mir.txt --chemical Curcumin -o curcumin
  mirgrid regulome --diseases hmdd.txt --chemicals sm2mir.txt --disease "Breast Neoplasms" -o breast`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Diseases, "diseases", nil, diseasesUsage)
	flags.StringArrayVar(&o.Chemicals, "chemicals", nil, "a `table` of chemicals that change miRNAs, such as SM2miR")
	flags.StringArrayVar(&o.Targets, "targets", nil, "a `table` of miRNAs' targets, such as miRTarBase")
	flags.StringArrayVar(&o.TFMiRNA, "tf-mirna", nil, "a `table` of TFs that regulate miRNAs, such as TransmiR")
	flags.StringArrayVar(&o.TFGene, "tf-gene", nil, "a `table` of TFs that regulate genes, such as TRRUST")
	flags.StringArrayVar(&o.GeneSets, "gene-sets", nil, "test the miRNAs' targets for the pathways of this `GMT` file")
	flags.StringArrayVar(&o.MiRNA, "mirna", nil, "profile the miRNA of this `name`, or those of a list or a result")
	flags.StringArrayVar(&o.Gene, "gene", nil, "rank the diseases of the miRNAs that target the gene of this `name`")
	flags.StringArrayVar(&o.TF, "tf", nil, "rank the diseases of the miRNAs that the TF of this `name` regulates")
	flags.StringArrayVar(&o.Chemical, "chemical", nil, "rank the diseases of the miRNAs that the chemical of this `name` changes")
	flags.StringArrayVar(&o.Disease, "disease", nil, "rank the miRNAs of the disease of this `name`, and their chemicals")
	flags.IntVar(&o.Random, "random", o.Random, randomSetsUsage)

	return jobCommand(cmd, regulome.Analysis, func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error) {
		if err := moreNames(args, &o.MiRNA, &o.Gene, &o.TF, &o.Chemical, &o.Disease); err != nil {
			return nil, err
		}
		return regulome.Prepare(d, l, o)
	})
}
