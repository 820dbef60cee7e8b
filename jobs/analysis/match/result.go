package match

import (
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

const methods = "Each miRNA–disease association was weighted by its number of distinct PubMed records. " +
	"A matching of the greatest total weight, in which no miRNA and no disease occurs twice, was found by the Hungarian method. " +
	"The prioritised diseases are the matched ones, and every other whose weight, summed over the miRNAs, " +
	"exceeds that of the weakest matched disease (Nalluri et al. 2015)."

// chance is what random sets of miRNAs give. The tests are nil where the set is the whole table.
type chance struct {
	diseases     []string
	papers, ties *literature.Enrichment
}

// judgeLeader says whether the disease with the greatest weight has more than it would have for any miRNAs.
func (c chance) judgeLeader(disease string) string {
	if c.papers == nil {
		return "These are the most studied diseases of the table; name some miRNAs with --mirna to learn what is particular to them."
	}
	term, _ := slices.BinarySearch(c.diseases, disease)
	leads, p := c.papers.Leading(term)
	verdict := "leads by more than chance"
	if p > stat.Significant {
		verdict = "leads by no more than chance"
	}
	return fmt.Sprintf("%s %s (p = %.2g): it has %.1f%% of these miRNAs' papers, against %.1f%% for random miRNAs that are as much studied, and leads in %.0f%% of such sets.",
		disease, verdict, p, 100*float64(c.papers.Counts[term])/float64(c.papers.Total), 100*c.papers.Share[term], 100*leads)
}

func (p priorities) result(c chance) (result jobs.Result) {
	t := p.table
	matching := report.NewTable("matching.tsv", "The heaviest set of pairs in which no miRNA and no disease occurs twice.",
		"mirna", "disease", "weight", "direction", "pmids").Explain(literature.WeightColumns...)
	weight := 0
	for _, a := range p.matching {
		matching.Add(t.MiRNAs[a.MiRNA], t.Partners[a.Partner], len(a.PMIDs), a.Direction(), a.Papers())
		weight += len(a.PMIDs)
	}
	diseases := report.NewTable("diseases.tsv", "The matched diseases, and those that outweigh the weakest of them.",
		"disease", "weight", "matched", "mirnas", "pmids").Explain(
		"weight", "The papers, summed over the miRNAs. Much studied diseases weigh most for any set.", "matched", "Whether the matching pairs it with a miRNA.")
	var ranking literature.Ranking
	for _, d := range p.diseases {
		diseases.Add(t.Partners[d.Partner], d.Count, p.partner[d.Partner] != "", d.MiRNAs, d.Papers())
		ranking.Add(t.Partners[d.Partner], d.Count)
	}
	result.Page = report.Page{
		Title: "Diseases matched to miRNAs",
		Findings: []string{
			fmt.Sprintf("The literature ties %s to %s by %s.", report.Count(len(t.MiRNAs), "miRNA"),
				report.Count(len(t.Partners), "disease"), report.Count(len(t.Associations), "association")),
			fmt.Sprintf("The best matching has %s and weighs %d.", report.Count(len(p.matching), "pair"), weight),
			fmt.Sprintf("Added %s whose summed weight exceeds %d, that of the weakest matched one.",
				report.Count(len(p.diseases)-len(p.matching), "disease"), p.weakest),
			"The greatest summed weights: " + ranking.Leaders() + ".",
			c.judgeLeader(t.Partners[p.diseases[0].Partner]),
		},
		Methods:   methods,
		Citations: []string{literature.Dismira, literature.Dissertation},
		Figures:   []report.Figure{ranking.Bars("Prioritised diseases", "Papers, summed over the miRNAs")},
	}
	result.Page.Figures[0].Lead = true
	if c.ties != nil {
		bars := c.ties.Bars(c.diseases, "The most enriched diseases", "miRNAs")
		result.Page.Figures[0].Lead = !bars.Lead
		result.Page.Figures = append(result.Page.Figures, bars)
		result.Page.Findings = append(result.Page.Findings, c.ties.Finding(c.diseases, "disease", "miRNA"))
		result.Page.Methods += c.ties.Methods() + " The leading disease's share of the papers was compared with that of each random set's own leader."
		result.AddTable(c.ties.DiseaseTable(c.diseases))
	}
	result.AddTable(matching)
	result.AddTable(diseases)
	result.AddTable(t.DiseaseEvidence())
	result.AddNetwork(p.network())
	return result
}

func (p priorities) network() *report.Network {
	network := literature.NewNetwork("matching.graphml", "miRNAs and their diseases",
		"Every association of the miRNAs. The sign is the miRNA's direction in the disease, where the papers agree on one.")
	for _, a := range p.matching[:min(len(p.matching), 5)] {
		network.Leaders = append(network.Leaders, p.table.MiRNAs[a.MiRNA], p.table.Partners[a.Partner])
	}
	kinds := map[string]string{}
	for _, d := range p.diseases {
		kinds[p.table.Partners[d.Partner]] = "prioritised disease"
	}
	p.table.Draw(network, "disease")
	for i, node := range network.Nodes {
		if kind, found := kinds[node.Name]; found {
			network.Nodes[i].Kind = kind
		}
	}
	for i, edge := range network.Edges {
		if p.partner[p.table.Associations[i].Partner] == edge.Source {
			network.Edges[i].Groups = append(edge.Groups, "(the matching)")
		}
	}
	return network
}
