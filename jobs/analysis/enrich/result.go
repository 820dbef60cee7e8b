package enrich

import (
	"cmp"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

func (f fit) supported() []term {
	return slices.DeleteFunc(slices.Clone(f.Terms), func(t term) bool { return !t.Supported })
}

// direction says which way the targets moved. A list does not show that.
func (t term) direction() any {
	switch {
	case t.Z < 0:
		return "down"
	case t.Z > 0:
		return "up"
	}
	return nil
}

// outcome is a finished job, with a fit for each signature.
type outcome struct {
	job *Job
	universe
	signatures []signature
	fits       []fit
}

// label is a name for a term's family that fits a sentence or an axis.
func (o outcome) label(t term) string {
	mirnas := o.Families[t.Family].MiRNAs
	if len(mirnas) > 2 {
		return record.AndMore(mirnas, 1, "/")
	}
	return strings.Join(mirnas, "/")
}

func (o outcome) result() (result jobs.Result) {
	explained := o.explained()
	result.Page = report.Page{Title: "miRNA enrichment", Findings: o.findings(explained), Figures: o.figures(explained)}
	result.Page.Methods, result.Page.Citations = o.methods()
	result.AddTable(o.enrichmentTable())
	result.AddTable(o.signatureTable())
	result.AddFile("mirnas.txt", o.miRNAList())
	if network := o.network(explained); len(network.Edges) > 0 {
		result.AddNetwork(&network)
	}
	return result
}

// explained lists the signatures that have a supported miRNA, by the rising
// p-value of the first.
func (o outcome) explained() (signatures []int) {
	p := make([]float64, len(o.fits))
	for i, f := range o.fits {
		if supported := f.supported(); len(supported) > 0 {
			signatures, p[i] = append(signatures, i), supported[0].P
		}
	}
	slices.SortStableFunc(signatures, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	return signatures
}

// The meanings of enrichment.tsv's columns.
var (
	listColumns = []string{
		"coefficient", "How much being a target raises a gene's chance of being in the signature.",
		"standardised", "The coefficient in standard deviations, by which the miRNAs are ranked.",
		"p", "The chance of so large an overlap among genes that as many miRNAs target.",
		"q", "The false discovery rate among the signature's miRNAs.",
		"supported", "The coefficient is positive and q is at most 0.05.",
		"overlap", "The targets in the signature.",
		"direction", "Only a whole table of changes has one.", "z", "Only a whole table of changes has one.",
	}
	tableColumns = []string{
		"coefficient", "The shift of a target with an average site, in standard deviations of the changes.",
		"standardised", "The correlation of the sites with the changes, given the supported miRNAs above it.",
		"p", "The chance of so large a z, either way.",
		"q", "p times the number of miRNAs (Bonferroni).",
		"supported", "q is at most 0.05.",
		"overlap", "The targets among the tenth of the genes that moved furthest in their direction.",
		"direction", "Whether the targets go down, as when the miRNA is added, or up, as when it is lost.",
		"z", "The targets' shift beside that of other miRNAs' targets; negative where they fall.",
	}
)

func (o outcome) enrichmentTable() *report.Table {
	table := report.NewTable("enrichment.tsv", "The miRNAs of each signature, the strongest first. Trust those that are supported.",
		"signature", "rank", "mirna", "coefficient", "standardised", "p", "q", "supported", "overlap", "targets", "genes", "expected", "direction", "z")
	meanings := listColumns
	if o.job.Ranked {
		meanings = tableColumns
	}
	table.Explain(meanings...).Explain("mirna", "miRNAs with exactly the same targets share a row.",
		"targets", "Its targets among the genes that were tested.", "genes", "The targets that overlap counts.", "expected", "The overlap that chance would give.")
	for i, f := range o.fits {
		for rank, t := range f.Terms {
			table.Add(o.signatures[i].Name, rank+1, strings.Join(o.Families[t.Family].MiRNAs, "/"), t.Coefficient, t.Standardised, t.P, t.Q,
				t.Supported, len(t.Genes), t.Targets, seq.Pick(o.Genes, t.Genes), t.Expected, t.direction(), t.Z)
		}
	}
	return table
}

func (o outcome) signatureTable() *report.Table {
	table := report.NewTable("signatures.tsv", "Each signature, with its counts of genes and of miRNAs.",
		"signature", "listed", "used", "lambda", "explained", "families", "supported", "description").Explain(
		"listed", "Its genes.", "used", "Those that are in the background.", "lambda", "The penalty of a list's regression.",
		"explained", "The share of a list's variance that is explained in held-out genes.",
		"families", "Its rows in enrichment.tsv.", "supported", "Those that are supported.")
	for i, f := range o.fits {
		s := o.signatures[i]
		table.Add(s.Name, s.Listed, len(s.Genes), f.Lambda, f.Explained, len(f.Terms), len(f.supported()), s.Description)
	}
	return table
}

// miRNAList has the supported miRNAs of all signatures, one a line.
func (o outcome) miRNAList() (list []byte) {
	var families []int
	for _, f := range o.fits {
		for _, t := range f.supported() {
			families = append(families, t.Family)
		}
	}
	for _, family := range seq.Distinct(families) {
		for _, name := range o.Families[family].MiRNAs {
			list = append(append(list, report.Cell(name)...), '\n')
		}
	}
	return list
}
