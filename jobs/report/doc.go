// Package report turns a job's results into TSV tables, GraphML networks and
// one HTML page that opens offline.
//
// A job's last shard describes the page, and adds its tables and networks to a jobs.Result:
//
//	pairs := report.NewTable("pairs.tsv", "Pairs, best first.", "mirna", "gene", "score").
//		Explain("score", "The share of methods that find the pair.")
//	pairs.Add("hsa-miR-21-5p", "PTEN", 0.98)
//
//	network := report.Network{Name: "pairs.graphml", Title: "The pairs", ScoreLabel: "Score"}
//	network.Edges = append(network.Edges, report.Edge{
//		Source: "hsa-miR-21-5p", Target: "PTEN", Score: 0.98, Sign: -1, Directed: true,
//	})
//
//	roc := report.Lines("ROC", "False positive rate", "True positive rate",
//		report.Series{Name: "genie3", X: fpr, Y: tpr},
//		report.Series{Name: "chance", X: []float64{0, 1}, Y: []float64{0, 1}, Muted: true})
//	roc.Caption, roc.Lead = "Only the gold standard's pairs count.", true
//
//	result.Page = report.Page{
//		Title:    "Pairs",
//		Findings: []string{report.Count(pairs.Total, "pair") + " scored 0.9 or more."},
//		Figures:  []report.Figure{roc},
//	}
//	result.AddTable(pairs)
//	result.AddNetwork(&network)
//
// A job hands over all its rows and edges; the page limits only what it draws.
// A Page is plain data, so it can be stored and rendered later by [Render],
// which reads the rows of its tables from their files.
// Every string in it is shown as text, never as markup, and any number may be
// NaN or infinite.
package report
