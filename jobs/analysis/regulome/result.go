package regulome

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

const methods = "Each association was weighted by its number of distinct PubMed records. A name's count is the sum of its weights over " +
	"the miRNAs of the query, and its Z-score is (count − mean) / sd, with the mean and sd of the weights in the whole table (Nalluri 2017). " +
	"Counts measure how much has been published, and a tie by way of a miRNA is no evidence of a direct effect."

func (j *job) result(a answer, byDisease, byPathway *literature.Enrichment) (result jobs.Result) {
	page := &result.Page
	*page = report.Page{Title: j.title(), Methods: methods, Citations: []string{literature.Dissertation}}
	if s := a.Start; s != nil {
		measured := s.experimentsBy(func(a literature.Association) string { return s.Table.MiRNAs[a.MiRNA] })
		rank(&result, &section{Table: s.Table.Transposed(), Scale: s.Scale}, measured, "mirnas.tsv", "miRNA", kinds[s.Kind].query+"s")
		if to := kinds[kinds[s.Kind].leadsTo]; len(a.Sections) == 0 {
			page.Findings = append(page.Findings, fmt.Sprintf("Give %s to rank their %ss.", to.flag, to.noun))
		}
	}
	for _, s := range a.Sections {
		measured := s.experimentsBy(func(a literature.Association) string { return s.Table.Partners[a.Partner] })
		rank(&result, s, measured, kinds[s.Kind].file, kinds[s.Kind].noun, "mirnas")
	}
	if byDisease != nil {
		result.AddTable(byDisease.DiseaseTable(a.Diseases))
		page.Findings = append(page.Findings, byDisease.Finding(a.Diseases, "disease", "miRNA"))
		page.Figures = append(page.Figures, byDisease.Bars(a.Diseases, "The most enriched diseases", "miRNAs"))
	}
	if a.Pathways != nil {
		a.Pathways.report(&result, byPathway)
	}
	if e := cmp.Or(byDisease, byPathway); e != nil {
		page.Methods += e.Methods()
	}
	// Where both tests have a finding, the diseases lead.
	for i := range page.Figures {
		page.Figures[i].Lead = page.Figures[i].Lead && !slices.ContainsFunc(page.Figures[:i], func(f report.Figure) bool { return f.Lead })
	}
	if a.Circuits != nil {
		table, finding := a.Circuits.report()
		result.AddTable(table.Explain(countColumns...))
		page.Findings = append(page.Findings, finding)
	}
	result.AddTable(a.evidence())
	result.AddNetwork(a.network(j.Names))
	return result
}

var countColumns = []string{
	"count", "The papers. One that reports several of the miRNAs counts for each, and a predicted target counts 0.",
	"z", "How far the count lies from the table's mean, in standard deviations. It orders the rows, and is no test.",
	"papers", "The distinct papers.",
	"direction", "The miRNA's change in the disease, or under the chemical or the transcription factor.",
	"conditions", "The cells or tissues in which the chemical's effect was seen.",
	"techniques", "How the miRNA was measured.",
}

func (j *job) title() string {
	subject := record.AndMore(j.Names, 3, "; ")
	if j.Query == profile {
		return "The regulome of " + subject
	}
	return subject + ", by way of miRNAs"
}

// rank adds the table, finding and figure of a section's partners. via heads
// the column of what they are tied to, and measured holds their experiments, if any.
func rank(result *jobs.Result, s *section, measured map[string]experiments, file, noun, via string) {
	columns := []string{"name", "count", "z", "papers", "direction", via, "pmids"}
	if len(measured) > 0 {
		columns = append(columns, "conditions", "techniques")
	}
	table := report.NewTable(file, fmt.Sprintf("The %ss by count: their papers, each counted once for every name that led here.", noun),
		columns...).Explain(countColumns...)
	var cited literature.Ranking
	for _, total := range s.Table.Totals(s.Same) {
		name := s.Table.Partners[total.Partner]
		row := []any{name, total.Count, s.Scale.Z(total.Count), len(total.PMIDs), total.Direction(), total.MiRNAs, total.Papers(),
			measured[name].Conditions, measured[name].Techniques}
		table.Add(row[:len(columns)]...)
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
		"kind", "mirna", "name", "count", "z", "direction", "pmids", "conditions", "techniques").Explain(countColumns...)
	for _, s := range a.all() {
		for i, a := range s.Table.Associations {
			var measured experiments
			if s.Experiments != nil {
				measured = s.Experiments[i]
			}
			table.Add(kinds[s.Kind].query, s.Table.MiRNAs[a.MiRNA], s.Table.Partners[a.Partner],
				len(a.PMIDs), s.Scale.Z(len(a.PMIDs)), a.Direction(), a.Papers(), measured.Conditions, measured.Techniques)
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
		asked, network.Leaders = a.Start.Table.MiRNAs, a.Start.Table.Partners[:min(len(a.Start.Table.Partners), 10)]
	}
	for _, s := range a.Sections {
		s.Table.Merged(asked, s.Same).Draw(network, kinds[s.Kind].node)
	}
	return network
}
