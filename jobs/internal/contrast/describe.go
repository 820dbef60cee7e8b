package contrast

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// FDRCitation is the source of the false discovery rate.
const FDRCitation = "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57: 289–300."

// Citations are those of Methods.
var Citations = []string{
	"Law CW, Chen Y, Shi W, Smyth GK (2014). voom: precision weights unlock linear model analysis tools for RNA-seq read counts. Genome Biology 15: R29.",
	"Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Statistical Applications in Genetics and Molecular Biology 3: Article 3.",
	"Leek JT, Storey JD (2007). Capturing heterogeneity in gene expression studies by surrogate variable analysis. PLoS Genetics 3: e161. doi:10.1371/journal.pgen.0030161",
	FDRCitation,
}

// Groups names what a job compares, and what it adjusts for.
type Groups struct {
	Case       string   `json:"case"`
	Control    string   `json:"control"`
	Covariates []string `json:"covariates,omitempty"`
}

// GroupsOf returns the names in a design.
func GroupsOf(d cohort.Design) Groups {
	return Groups{d.Contrast.Case, d.Contrast.Control, d.CovariateNames()}
}

// Methods describes a comparison in one sentence, for a report.
func (g Groups) Methods(c Comparison, r Result) string {
	test := "with a trend in the variance (limma-trend; Smyth 2004, Law et al. 2014)"
	if c.Voom {
		test = "with precision weights for the counts (voom; Smyth 2004, Law et al. 2014)"
	}
	var adjusted []string
	if c.Blocked {
		adjusted = append(adjusted, "the patients as blocks")
	}
	if adjusted = append(adjusted, g.Covariates...); len(r.Surrogates) > 0 {
		adjusted = append(adjusted, report.Count(len(r.Surrogates), "surrogate variable")+" (Leek and Storey 2007)")
	}
	if len(adjusted) > 0 {
		test += ", adjusted for " + english.WordSeries(adjusted, "and")
	}
	return fmt.Sprintf("In the %s matrix, %d %s and %d %s samples were compared by the moderated t-test %s, and the p-values were corrected for the false discovery rate (Benjamini and Hochberg 1995).",
		c.Matrix, c.Cases, g.Case, c.Controls, g.Control, test)
}

// Tally counts the features that pass, and names the most significant each way: "12 of 300
// genes changed at FDR 0.05: 5 up, led by A, B and C; 7 down, led by D, E and F".
func (th Thresholds) Tally(r Result, did string) string {
	const named = 3
	var up, down []string
	for _, i := range stat.Order(r.P) {
		switch {
		case r.FDR[i] > th.FDR:
		case r.T[i] > 0:
			up = append(up, r.Features[i])
		default:
			down = append(down, r.Features[i])
		}
	}
	text := fmt.Sprintf("%s of %s %s at FDR %g", report.Comma(len(up)+len(down)), report.Count(len(r.Features), r.Noun()), did, th.FDR)
	if len(up)+len(down) == 0 {
		return text
	}
	return fmt.Sprintf("%s: %s up%s; %s down%s", text,
		report.Comma(len(up)), ledBy(up[:min(named, len(up))]), report.Comma(len(down)), ledBy(down[:min(named, len(down))]))
}

func ledBy(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return ", led by " + english.WordSeries(names, "and")
}
