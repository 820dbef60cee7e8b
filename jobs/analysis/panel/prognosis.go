package panel

import (
	"context"
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// prognosis splits the patients by the panel, and fits Cox models.
type prognosis struct {
	FollowUp jobs.Input[followed] `json:"follow_up"`
	MiRNAs   int                  `json:"mirnas"`
	Patients int                  `json:"patients"`
	Terms    int                  `json:"terms"` // of the covariates
	Events   int                  `json:"events"`
}

// clustering is the samples in the dendrogram's order, cut in two at Split.
type clustering struct {
	Order []int
	Split int
}

// clusterOf returns each sample's cluster, 0 or 1.
func (c clustering) clusterOf() []int {
	clusters := make([]int, len(c.Order))
	for _, sample := range c.Order[c.Split:] {
		clusters[sample] = 1
	}
	return clusters
}

func (p *prognosis) plan() section {
	cost := jobs.Cost{Seconds: math.Pow(float64(p.Patients), 2) * (5e-9 + 5e-10*float64(p.MiRNAs)), Memory: memory(p.MiRNAs+p.Terms, p.Patients)}
	clusters := jobs.Define(jobs.Stage{Name: "cluster", Shards: 1, Needs: jobs.Needs(p.FollowUp), Params: 0, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (clustering, error) {
			f, err := p.FollowUp.Read(ctx, r)
			if err != nil {
				return clustering{}, err
			}
			order, split := stat.Ward(ctx, simd.Transposed(f.Cohort.adjusted()))
			return clustering{order, split}, nil
		})
	each, whole := p.planCox(clusters)
	return section{jobs.Needs(p.FollowUp, clusters, each, whole), func(ctx context.Context, r *jobs.Reader, o *outcome) (err error) {
		s := survival{}
		if s.followed, err = p.FollowUp.Read(ctx, r); err != nil {
			return err
		}
		if s.clustering, err = clusters.Read(ctx, r, 0); err != nil {
			return err
		}
		if s.miRNAs, err = jobs.Concat(ctx, r, each); err != nil {
			return err
		}
		if s.panel, err = whole.Read(ctx, r, 0); err == nil {
			s.addTo(o)
		}
		return err
	}}
}

// survival is a finished prognosis.
type survival struct {
	followed
	clustering
	miRNAs []hazard
	panel  panelModels
}

func (s survival) addTo(o *outcome) {
	clusterOf := s.clusterOf()
	life := newLifeTable(s.Times, s.Events, clusterOf)
	test, sizes := life.logRank(), []int{s.Split, len(s.Order) - s.Split}
	o.measures.Add("survival_samples", len(clusterOf))
	o.measures.Add("logrank_chisq", test.chiSquare)
	o.measures.Add("logrank_p", test.p)
	for cluster, size := range sizes {
		prefix := fmt.Sprintf("cluster%d_", cluster+1)
		o.measures.Add(prefix+"samples", size)
		o.measures.Add(prefix+"events", test.observed[cluster])
		o.measures.Add(prefix+"expected_events", test.expected[cluster])
		o.measures.Add(prefix+"median_time", medianSurvival(life.risks(cluster)))
	}
	o.Page.Findings = append(o.Page.Findings, fmt.Sprintf("The panel splits %s into clusters of %d and %d, with %.0f and %.0f events. %s",
		report.Count(len(clusterOf), "patient"), sizes[0], sizes[1], test.observed[0], test.observed[1], s.verdict(test)))
	o.Page.Methods += fmt.Sprintf(" %s with %s, one sample each, were split in two by Ward's hierarchical clustering of the standardised miRNAs%s "+
		"(Euclidean distance), and the clusters were compared by Kaplan–Meier curves and the log-rank test.",
		report.Count(len(clusterOf), "patient"), report.Count(seq.Count(s.Events, true), "event"), s.Cohort.adjustment())
	s.addCurves(o, life, test)
	s.addHazards(o)

	patients := report.NewTable("clusters.tsv", "The cluster of each patient's sample, with its follow-up.", "sample", "cluster", "time", "event").
		Explain("event", "1 for an event, and 0 for a censored time.")
	for i, name := range s.Cohort.Samples {
		events := 0
		if s.Events[i] {
			events = 1
		}
		patients.Add(name, clusterOf[i]+1, s.Times[i], events)
	}
	o.AddTable(patients)
	o.Page.Figures = append(o.Page.Figures,
		s.Cohort.heatMap("The panel by cluster", s.Order, report.Track{Name: "cluster", Labels: seq.Pick(clusterNames, clusterOf)}))
}

var clusterNames = []string{"Cluster 1", "Cluster 2"}

// verdict goes by the log-rank test or, with covariates, by the Cox model that holds them.
func (s survival) verdict(test logRankTest) string {
	if math.IsNaN(test.p) {
		return "There is no log-rank test, since no event tells the clusters apart while both are followed."
	}
	p, secondIsWorse, evidence := test.p, test.observed[1] > test.expected[1], fmt.Sprintf("log-rank p = %.2g", test.p)
	if h := s.panel.Clusters; !math.IsNaN(h.Log) {
		hr, low, high := h.ratio()
		ratio := fmt.Sprintf("hazard ratio of cluster 2 = %.3g, 95%% interval %.3g to %.3g", hr, low, high)
		if evidence += "; " + ratio; s.Cohort.Covariates != nil {
			p, secondIsWorse, evidence = h.p(), h.Log > 0, fmt.Sprintf("%s, p = %.2g; unadjusted log-rank p = %.2g", ratio, h.p(), test.p)
		}
	} else if s.Cohort.Covariates != nil {
		return fmt.Sprintf("There are too few events to compare them%s (unadjusted %s).", s.Cohort.adjustment(), evidence)
	}
	verdict := "Their survival does not differ significantly"
	if p <= stat.Significant {
		if verdict = "Cluster 1 fares worse"; secondIsWorse {
			verdict = "Cluster 2 fares worse"
		}
	}
	return fmt.Sprintf("%s%s (%s).", verdict, s.Cohort.adjustment(), evidence)
}

func (s survival) addCurves(o *outcome, life lifeTable, test logRankTest) {
	table := report.NewTable("survival.tsv", "Kaplan–Meier estimates.", "cluster", "time", "at_risk", "events", "censored", "survival").
		Explain("at_risk", "Patients who were followed until this time.", "censored", "Patients last seen at this time, without an event.",
			"survival", "The estimated share that has had no event.")
	curves := make([]report.Cohort, len(clusterNames))
	for cluster, name := range clusterNames {
		risks := life.risks(cluster)
		curves[cluster] = report.Cohort{Name: name, Risks: risks}
		for i, step := range report.KaplanMeier(risks) {
			table.Add(cluster+1, risks[i].Time, step.AtRisk, risks[i].Events, step.Censored, float64(step.Survival))
		}
	}
	o.AddTable(table)
	note := ""
	if !math.IsNaN(test.p) {
		note = fmt.Sprintf("Log-rank p = %.2g", test.p)
	}
	figure := report.Survival("Kaplan–Meier curves", s.Column, note, curves...)
	figure.Caption, figure.Lead = s.verdict(test)+" Bands are 95% intervals, and marks are censored times.", true
	for i := range o.Page.Figures {
		o.Page.Figures[i].Lead = false
	}
	o.Page.Figures = slices.Insert(o.Page.Figures, 0, figure)
}
