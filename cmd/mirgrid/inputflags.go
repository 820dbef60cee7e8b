package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs/analysis"
	"mirgrid/jobs/input"
)

// matrixFlags adds the flags of a command that reads a matrix.
func matrixFlags(cmd *cobra.Command, o *analysis.CohortOptions) {
	defer groupFlags(cmd, matrixGroup)()
	flags := cmd.Flags()
	flags.StringVar(&o.Features, "features", o.Features, "`where` a matrix has its features: auto, rows or columns")
	flags.StringVar(&o.Transform, "transform", o.Transform, "`what` the values are: auto, counts, ct, log2 (take the log) or none (leave them)")
	flags.Float64Var(&o.MaxMissing, "max-missing", o.MaxMissing, "drop a feature that is missing in over this `share` of the samples")
	flags.Float64Var(&o.MinCount, "min-count", o.MinCount, "the `reads` that make a feature expressed in a sample; 0 keeps every feature")
	flags.BoolVar(&o.Quantile, "quantile", false, "add quantile normalisation")
	flags.StringVar(&o.Samples, "samples", "", "the sample sheet's `file`")
	flags.StringArrayVar(&o.Where, "where", nil, "keep the samples with `COLUMN=VALUE`; also !=, <, <=, > and >= (repeatable)")
	flags.StringSliceVar(&o.Covariates, "covariates", nil, "adjust for these `columns` of the sheet, or none; add :category or :number to say which one is")
	flags.StringVar(&o.Patient, "patient", "", "the `column` of who each sample came from, or none (default by TCGA barcodes or a header such as patient)")
}

// studyFlags adds the flags of a command that takes a study table for a matrix.
func studyFlags(cmd *cobra.Command, o *analysis.CohortOptions) {
	defer groupFlags(cmd, matrixGroup)()
	flags := cmd.Flags()
	flags.StringVar(&o.Scoring, "scoring", o.Scoring, "`rule` for a study table's ranges of fold change: average, max-min or missing-max")
	flags.StringVar(&o.Values, "values", o.Values, "`scale` of a study table's fold changes: log2 or raw")
}

// tableFlags adds the flags that say how to read any table and match its names.
func tableFlags(cmd *cobra.Command, l *input.Loader) {
	defer groupFlags(cmd, tableGroup)()
	flags := cmd.Flags()
	flags.StringVar(&l.Species, "species", "", "keep this `species` in tables that have several (default that of --mirna, else human)")
	flags.StringVar(&l.Aliases, "aliases", "", "miRBase's aliases.txt, miRNA.dat or mature.fa `file`, to match accessions and former names")
	flags.StringVar(&l.MiRBase, "mirbase", "", "miRBase's GFF3 `file`, to match precursors to their mature forms")
	flags.StringVar(&l.Families, "families", "", "TargetScan's miR_Family_Info `file`, to match families to their members")
	flags.StringArrayVar(&l.Columns, "column", nil, "name a column that is not found, as `[FILE:]ROLE=HEADER` or ROLE=NUMBER (repeatable)")
	flags.StringVar(&l.Decimal, "decimal", "", "the decimal `mark`, point or comma, where numbers such as 1,234 do not show it")
}
