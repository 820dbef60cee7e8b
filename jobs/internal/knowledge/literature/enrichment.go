package literature

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// Enrichment is how a set of miRNAs scores beside the random sets. The slices are by term.
type Enrichment struct {
	MiRNAs, Random int
	// Counts are the set's, out of Total. Share is the part of its own total that a random set gives the term.
	Counts      []int32
	Total       int
	Share, P, Q []float64

	excess         []float64
	leaders        []int
	leaderExcesses []float64
}

// Expected is the count of a term that chance would give the set.
func (e *Enrichment) Expected(term int) float64 { return float64(e.Total) * e.Share[term] }

// Order returns the terms that the set has any count for, the most enriched first.
func (e *Enrichment) Order() []int {
	terms := seq.Where(len(e.Counts), func(term int) bool { return e.Counts[term] > 0 })
	slices.SortStableFunc(terms, func(a, b int) int {
		return cmp.Or(cmp.Compare(e.excess[b], e.excess[a]), cmp.Compare(e.Counts[b], e.Counts[a]))
	})
	return terms
}

// Leading judges the term with the greatest count. It returns the share of random sets
// that it leads too, and of those whose own leader is as far above its usual share.
func (e *Enrichment) Leading(term int) (leads, p float64) {
	return float64(seq.Count(e.leaders, term)) / float64(e.Random), stat.PermutationP(e.excess[term], e.leaderExcesses)
}

// Finding names the enriched terms. what is their noun, and of says what a count is of.
func (e *Enrichment) Finding(terms []string, what, of string) string {
	var enriched []string
	for _, term := range e.Order() {
		if e.Q[term] <= stat.Significant {
			enriched = append(enriched, fmt.Sprintf("%s (%s, where chance gives %.1f)", terms[term], report.Count(int(e.Counts[term]), of), e.Expected(term)))
		}
	}
	if enriched == nil {
		return fmt.Sprintf("Beside random miRNAs that are as much studied, these are enriched for no %s (q ≤ %g).", what, stat.Significant)
	}
	return fmt.Sprintf("Beside random miRNAs that are as much studied, these are enriched for %s (q ≤ %g): %s.",
		report.Count(len(enriched), what), stat.Significant, record.AndMore(enriched, 3, "; "))
}

// Bars draws the most enriched terms beside chance.
func (e *Enrichment) Bars(terms []string, title, label string) report.Figure {
	order := e.Order()
	order = order[:min(len(order), charted)]
	observed, expected := report.Series{Name: "These miRNAs"}, report.Series{Name: "Random miRNAs", Muted: true}
	significant := 0
	for _, term := range order {
		observed.Y, expected.Y = append(observed.Y, float64(e.Counts[term])), append(expected.Y, e.Expected(term))
		if e.Q[term] <= stat.Significant {
			significant++
		}
	}
	figure := report.Bars(title, label, seq.Pick(terms, order), observed, expected)
	figure.Caption = fmt.Sprintf("The most enriched come first, and %d of these %d have q ≤ %g.", significant, len(order), stat.Significant)
	figure.Lead = significant > 0
	return figure
}

// Methods describes the null.
func (e *Enrichment) Methods() string {
	return fmt.Sprintf(" Enrichment was judged against %s of miRNAs, matched to the given ones by how much the table says of each (after Bleazard et al. 2015). "+
		"Each count became a binomial deviate from its share in such sets. Its p-value came from the random sets' "+
		"deviates for all terms, with Benjamini–Hochberg correction.", report.Count(e.Random, "random set"))
}

// ExplainChance explains the columns that a table has from an Enrichment.
func ExplainChance(table *report.Table) *report.Table {
	return table.Explain("expected", "The count that random miRNAs would give, if they were as much studied.",
		"p", "How often a random set of miRNAs lies as far above what is expected.",
		"q", "The false discovery rate. Trust the rows with q ≤ 0.05.")
}

// DiseaseTable lists the diseases by their enrichment.
func (e *Enrichment) DiseaseTable(diseases []string) *report.Table {
	table := ExplainChance(report.NewTable("enriched.tsv", "The diseases that are tied to more of the miRNAs than their fame explains, best first.",
		"disease", "count", "expected", "p", "q")).Explain("count", "How many of the miRNAs are tied to the disease. A miRNA's loci count as one.")
	for _, d := range e.Order() {
		table.Add(diseases[d], int(e.Counts[d]), e.Expected(d), e.P[d], e.Q[d])
	}
	return table
}
