package targets

import (
	"math"
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/sites"
	"mirgrid/jobs/report"
)

// pair is a miRNA and one of its targets.
type pair struct {
	mirna, gene int
	place       int // among the miRNA's targets
	score       float64
	rho, q      float64
	site        float64
	mark        input.Mark
}

// rankPairs returns all pairs, the best first. The site says whether a pair is real,
// and the cohort whether it shows here, so the score adds them on one scale:
//
//	the site's weight − standardised ρ + half the miRNA's z + 1 if validated.
func (o *outcome) rankPairs(targets []sites.Set) []pair {
	count := o.job.Size.Pairs
	pairs, rho, p := make([]pair, 0, count), make([]float64, 0, count), make([]float64, 0, count)
	for mirna, own := range o.Own {
		found, siteScores := o.correlations[mirna], own.SiteScores()
		rho, p = append(rho, found.Rho...), append(p, found.P...)
		for i, gene := range own.To {
			score := targets[mirna].Weights[i] + o.regulators[mirna].Z/2
			if own.Marks[i]&input.Validated != 0 {
				score++
			}
			pairs = append(pairs, pair{mirna: mirna, gene: int(gene), place: i, score: score, rho: found.Rho[i], site: siteScores[i], mark: own.Marks[i]})
		}
	}
	standardised := stat.Standardised(rho)
	for i, q := range stat.BenjaminiHochberg(p) {
		pairs[i].score, pairs[i].q = pairs[i].score-standardised[i], q
	}
	if o.changes != nil {
		o.changes.putOpposedFirst(pairs)
	}
	negated := make([]float64, len(pairs))
	for i := range pairs {
		negated[i] = -pairs[i].score
		pairs[i].score = math.Round(1000*pairs[i].score) / 1000 // further digits would only lengthen the files
	}
	return seq.Pick(pairs, stat.Order(negated))
}

// isSupported reports whether the cohort bears a pair out.
func (o *outcome) isSupported(p pair) bool {
	return p.q <= stat.Significant || o.changes != nil && o.changes.opposed(p.mirna, p.gene)
}

func (o *outcome) pairTable() *report.Table {
	columns := []string{"mirna", "gene", "score", "rho", "q", "supported", "site_score", "evidence", "pmids"}
	if o.changes != nil {
		columns = append(columns, "mirna_logfc", "gene_logfc", "opposed", "rho_case", "rho_control")
	}
	table := report.NewTable("pairs.tsv", "Every measured pair of the target tables, the best first.", columns...).Explain(
		"score", "The site, the correlation and the miRNA's z, added up; opposed pairs come first. It ranks the pairs, and is no test.",
		"rho", "Spearman's ρ, less the covariates. Repression makes it negative.",
		"q", "The false discovery rate of a negative ρ, among all pairs.",
		"supported", "q is at most 0.05 or, with a contrast, the pair is opposed.",
		"site_score", "The strength of the predicted sites. Higher is stronger, so TargetScan's score has its sign reversed.",
		"evidence", "Whether the tables list the pair as predicted, as validated, or both.",
		"mirna_logfc", "The miRNA's log₂ fold change.", "gene_logfc", "The gene's log₂ fold change.",
		"opposed", "Both changed at a false discovery rate of 0.05, in opposite directions.",
		"rho_case", "Spearman's ρ among the cases alone.", "rho_control", "Spearman's ρ among the controls alone.")
	cells := make([]any, 0, len(columns))
	for _, p := range o.pairs {
		cells = append(cells[:0], o.MiRNAs.Features[p.mirna], o.Genes.Features[p.gene], p.score, p.rho, p.q, o.isSupported(p),
			p.site, p.mark.Evidence(), knowledge.Cite(o.Own[p.mirna].Papers(int32(p.gene))))
		if c, within := o.changes, o.correlations[p.mirna].Within; c != nil {
			cells = append(cells, c.mirna.LogFC[p.mirna], c.mrna.LogFC[p.gene], c.opposed(p.mirna, p.gene), within[0][p.place], within[1][p.place])
		}
		table.Add(cells...)
	}
	return table
}

// leadingPairs returns up to so many of the best pairs that pass a test, with no gene twice.
func (o *outcome) leadingPairs(most int, test func(pair) bool) (leading []pair) {
	for _, p := range o.pairs {
		if len(leading) == most {
			break
		}
		if test(p) && !slices.ContainsFunc(leading, func(other pair) bool { return other.gene == p.gene }) {
			leading = append(leading, p)
		}
	}
	return leading
}
