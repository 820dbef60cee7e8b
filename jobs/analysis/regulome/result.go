package regulome

import (
	"fmt"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

const methods = "Each association was weighted by its number of distinct PubMed records. A name's count is the sum of its weights over " +
	"the miRNAs of the query, and its Z-score is (count − mean) / sd, with the mean and sd of the weights in the whole table (Nalluri 2017). " +
	"Counts measure how much has been published, and a tie by way of a miRNA is no evidence of a direct effect."

func (j *job) result(a answer) (result jobs.Result) {
	result.Page = report.Page{Title: j.title(), Methods: methods, Citations: []string{literature.Dissertation}}
	if s := a.Start; s != nil {
		rank(&result, section{Table: s.Table.Transposed(), Scale: s.Scale}, "mirnas.tsv", "miRNA", kinds[s.Kind].query+"s")
		if to := kinds[kinds[s.Kind].leadsTo]; len(a.Sections) == 0 {
			result.Page.Findings = append(result.Page.Findings, fmt.Sprintf("Give %s to rank their %ss.", to.flag, to.noun))
		}
	}
	for _, s := range a.Sections {
		rank(&result, s, kinds[s.Kind].file, kinds[s.Kind].noun, "mirnas")
	}
	add := func(table *report.Table, finding string) {
		result.AddTable(table)
		result.Page.Findings = append(result.Page.Findings, finding)
	}
	if a.Pathways != nil {
		add(a.Pathways.report())
		result.Page.Methods += fmt.Sprintf(" The miRNAs' targets were tested for gene sets by the hypergeometric distribution, "+
			"against the %s of the target tables, with Benjamini–Hochberg correction.", report.Count(a.Pathways.Background, "gene"))
	}
	if a.Circuits != nil {
		add(a.Circuits.report())
	}
	result.AddTable(a.evidence())
	network := a.network(j.Names)
	result.AddFile(network.Name, network.GraphML())
	result.Page.Networks = []report.Network{network.Strongest()}
	return result
}

func (j *job) title() string {
	subject := record.AndMore(j.Names, 3, "; ")
	if j.Query == profile {
		return "The regulome of " + subject
	}
	return subject + ", by way of miRNAs"
}

// rank adds the table, finding and figure of a section's partners. via heads
// the column of what they are tied to.
func rank(result *jobs.Result, s section, file, noun, via string) {
	table := report.NewTable(file, fmt.Sprintf("The %ss by count: their papers, each counted once for every name that led here.", noun),
		"name", "count", "z", "papers", "direction", via, "pmids")
	var cited literature.Ranking
	for _, total := range s.Table.Totals(s.Same) {
		name := s.Table.Partners[total.Partner]
		table.Add(name, total.Count, s.Scale.Z(total.Count), len(total.PMIDs), total.Direction(), total.MiRNAs, total.Papers())
		if total.Count > 0 {
			cited.Add(name, total.Count)
		}
	}
	result.AddTable(table)
	finding := "Found " + report.Count(table.Total, noun)
	if table.Total == 0 {
		finding += ", as no miRNA's name matched " + kinds[s.Kind].flag + "; the notes say why"
	}
	if leaders := cited.Leaders(); leaders != "" {
		finding += "; the most papers are on " + leaders
		result.Page.Figures = append(result.Page.Figures, cited.Bars("The "+noun+"s with most papers", "Count of papers"))
	}
	result.Page.Findings = append(result.Page.Findings, finding+".")
}

func (a answer) evidence() *report.Table {
	table := report.NewTable("associations.tsv", "The associations behind every count, under the names that their tables use.",
		"kind", "mirna", "name", "count", "z", "direction", "pmids")
	for _, s := range a.all() {
		for _, a := range s.Table.Associations {
			table.Add(kinds[s.Kind].query, s.Table.MiRNAs[a.MiRNA], s.Table.Partners[a.Partner],
				len(a.PMIDs), s.Scale.Z(len(a.PMIDs)), a.Direction(), a.Papers())
		}
	}
	return table
}

// network draws each miRNA under the name that led to it, so that the tables'
// different spellings meet in one node.
func (a answer) network(asked []string) *report.Network {
	network := literature.NewNetwork("regulome.graphml", "The regulome", "A sign is the direction on which the papers agree.")
	if a.Start != nil {
		a.Start.Table.Draw(network, kinds[a.Start.Kind].node)
		asked = a.Start.Table.MiRNAs
	}
	for _, s := range a.Sections {
		s.Table.Merged(asked, s.Same).Draw(network, kinds[s.Kind].node)
	}
	return network
}
