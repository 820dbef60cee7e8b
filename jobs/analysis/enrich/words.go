package enrich

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

func (o outcome) findings(explained []int) []string {
	const shown = 5
	rule := "a positive coefficient and q ≤ 0.05"
	if o.job.Ranked {
		rule = "targets that move with q ≤ 0.05"
	}
	if len(o.fits) == 1 && len(explained) == 0 {
		return []string{fmt.Sprintf("No miRNA explains %s (%s): of %s, none has %s.", o.signatures[0].Name,
			report.Count(len(o.signatures[0].Genes), "gene"), report.Count(len(o.Families), "family"), rule)}
	}
	var findings []string
	if len(o.fits) > 1 {
		findings = append(findings, fmt.Sprintf("Of %s, %d can be explained, where chance would give up to %.0f: a miRNA has %s.",
			report.Count(len(o.fits), "signature"), len(explained), stat.Significant*float64(len(o.fits)), rule))
	}
	for _, i := range explained[:min(shown, len(explained))] {
		findings = append(findings, o.describe(i))
	}
	if len(o.fits) > 1 && len(explained) < len(o.fits) {
		var others []string
		for i, f := range o.fits {
			if len(others) < 3 && len(f.supported()) == 0 {
				others = append(others, o.signatures[i].Name)
			}
		}
		findings = append(findings, "No miRNA explains "+series(others, len(o.fits)-len(explained))+".")
	}
	return findings
}

func (o outcome) describe(signature int) string {
	terms, s := o.fits[signature].supported(), o.signatures[signature]
	first := terms[0]
	sentence := fmt.Sprintf("%s is best explained by %s, which targets %d of its %s, where chance would give %.0f (q = %.2g).", s.Name,
		o.label(first), len(first.Genes), report.Count(len(s.Genes), "gene"), first.Expected, first.Q)
	if o.job.Ranked {
		sentence = fmt.Sprintf("%s is best explained by %s, whose %s go %s (z = %.1f, q = %.2g).", s.Name,
			o.label(first), report.Count(first.Targets, "target"), first.direction(), first.Z, first.Q)
	}
	var others []string
	for _, t := range terms[1:min(len(terms), 4)] {
		name := o.label(t)
		if o.job.Ranked {
			name += fmt.Sprintf(" (targets %s)", t.direction())
		}
		others = append(others, name)
	}
	if len(others) > 0 {
		sentence += " Also supported: " + series(others, len(terms)-1) + "."
	}
	return sentence
}

// series writes "a, b and 7 others" for the first names of total.
func series(names []string, total int) string {
	if total > len(names) {
		names = append(names, report.Count(total-len(names), "other"))
	}
	return english.WordSeries(names, "and")
}

func (o outcome) methods() (text string, citations []string) {
	genes, families := report.Count(len(o.Genes), "gene"), report.Count(len(o.Families), "family")
	if o.job.Ranked {
		return fmt.Sprintf("The normal scores of the signed test statistics of %s were regressed on the targets of each of %s of miRNAs, weighted by the rank of "+
			"their site scores where there were any. Both were adjusted for the number of families that target a gene, and for its mean expression where that was given. "+
			"Each family's score was scaled by the spread of the others, and referred to Student's t with %d degrees of freedom. The strongest family was named "+
			"if its Bonferroni-corrected p-value was at most 0.05; its part was then removed, and the step repeated with a null that was widened in proportion to the first family's effect.", genes, families, tailDF), nil
	}
	cells := "A cell was 1 for a direct target and 0 otherwise."
	if o.job.Size.Interactions > 0 {
		cells = "A cell was 1 for a direct target, and otherwise half the share of the gene's protein partners that are targets (" +
			report.Count(o.job.Size.Interactions, "interaction") + ")."
	}
	lambda := "λ was the one of least error in 10-fold cross-validation over a path of up to 100 values"
	if o.job.Lambda > 0 {
		lambda = fmt.Sprintf("λ was %g", o.job.Lambda)
	}
	return fmt.Sprintf("Membership of each signature was regressed on a matrix of %s by %s of miRNAs with identical targets, "+
		"after Alshalalfa and Alhajj (2013). %s The model was a Gaussian elastic net with α = %g and standardised columns, as in glmnet; %s. "+
		"Families were ranked by standardised coefficient. The overlap of each family's direct targets with the signature was compared with that expected "+
		"within strata of the number of families that target a gene, by the hypergeometric distribution with Benjamini–Hochberg correction over the families; "+
		"a family was named only with a positive coefficient and q ≤ 0.05.", genes, families, cells, o.job.Alpha, lambda), listCitations
}

var listCitations = []string{
	"Alshalalfa M, Alhajj R (2013). Using context-specific effect of miRNAs to identify functional associations between " +
		"miRNAs and gene signatures. BMC Bioinformatics 14(Suppl 12):S1.",
	"Friedman J, Hastie T, Tibshirani R (2010). Regularization paths for generalized linear models via coordinate descent. " +
		"Journal of Statistical Software 33(1):1–22. doi:10.18637/jss.v033.i01",
}
