package match

import (
	"fmt"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/report"
)

const methods = "Each miRNA–disease association was weighted by its number of distinct PubMed records. " +
	"A matching of the greatest total weight, in which no miRNA and no disease occurs twice, was found by the Hungarian method. " +
	"The prioritised diseases are the matched ones, and every other whose weight, summed over the miRNAs, " +
	"exceeds that of the weakest matched disease (Nalluri et al. 2015)."

func (p priorities) result() (result jobs.Result) {
	t := p.table
	matching := report.NewTable("matching.tsv", "The heaviest set of pairs in which no miRNA and no disease occurs twice.",
		"mirna", "disease", "weight", "direction", "pmids")
	weight := 0
	for _, a := range p.matching {
		matching.Add(t.MiRNAs[a.MiRNA], t.Partners[a.Partner], len(a.PMIDs), a.Direction(), a.Papers())
		weight += len(a.PMIDs)
	}
	diseases := report.NewTable("diseases.tsv", "The matched diseases, and those that outweigh the weakest of them.",
		"disease", "weight", "matched", "mirnas", "pmids")
	var ranking literature.Ranking
	for _, d := range p.diseases {
		diseases.Add(t.Partners[d.Partner], d.Count, p.partner[d.Partner] != "", d.MiRNAs, d.Papers())
		ranking.Add(t.Partners[d.Partner], d.Count)
	}
	network := p.network()
	result.Page = report.Page{
		Title: "Diseases matched to miRNAs",
		Findings: []string{
			fmt.Sprintf("The literature ties %s to %s by %s.", report.Count(len(t.MiRNAs), "miRNA"),
				report.Count(len(t.Partners), "disease"), report.Count(len(t.Associations), "association")),
			fmt.Sprintf("The best matching has %s and weighs %d.", report.Count(len(p.matching), "pair"), weight),
			fmt.Sprintf("Added %s whose summed weight exceeds %d, that of the weakest matched one.",
				report.Count(len(p.diseases)-len(p.matching), "disease"), p.weakest),
			"The greatest summed weights: " + ranking.Leaders() + ".",
		},
		Methods:   methods,
		Citations: []string{literature.Dismira, literature.Dissertation},
		Figures:   []report.Figure{ranking.Bars("Prioritised diseases", "Papers, summed over the miRNAs")},
		Networks:  []report.Network{network.Strongest()},
	}
	result.AddTable(matching)
	result.AddTable(diseases)
	result.AddTable(t.DiseaseEvidence())
	result.AddFile(network.Name, network.GraphML())
	return result
}

func (p priorities) network() *report.Network {
	network := literature.NewNetwork("matching.graphml", "miRNAs and their diseases",
		"Every association of the miRNAs. The sign is the miRNA's direction in the disease, where the papers agree on one.")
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
