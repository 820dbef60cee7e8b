package panel

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

const (
	// eventsPerTerm is the fewest for the model of all miRNAs. With fewer, its test finds what is not there.
	eventsPerTerm = 5
	mostTerms     = 200
)

// panelModels are the Cox models of the whole panel. Each holds the covariates too.
type panelModels struct {
	// Clusters sets cluster 2 against cluster 1.
	Clusters hazard
	// Joint has the covariates' terms and then every miRNA, and Base the covariates' alone.
	// Both are empty where the events are too few.
	Joint, Base coxModel
}

func (f followed) cox(ctx context.Context, terms ...[]float64) coxModel {
	return fitCox(ctx, f.Times, f.Events, slices.Concat(f.Cohort.Terms, terms)...)
}

// coxCost is that of so many models, each with so many terms beside the covariates.
func (p *prognosis) coxCost(models, terms int) jobs.Cost {
	size := float64(p.Terms + terms)
	return jobs.Cost{Seconds: float64(models) * float64(p.Patients) * (1e-6 + 3e-7*size + 1e-8*size*size), Memory: memory(p.MiRNAs+p.Terms, p.Patients)}
}

func (p *prognosis) planCox(clusters jobs.Output[clustering]) (each jobs.Output[[]hazard], whole jobs.Output[panelModels]) {
	cost := p.coxCost(p.MiRNAs, 1)
	shards := jobs.ShardsFor(p.MiRNAs, cost.Seconds)
	each = jobs.Define(jobs.Stage{Name: "cox", Shards: shards, Needs: jobs.Needs(p.FollowUp), Params: 0, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, shard int) (hazards []hazard, err error) {
			f, err := p.FollowUp.Read(ctx, r)
			span := jobs.Split(p.MiRNAs, shards, shard)
			for i := span.Start; i < span.End && err == nil; i, err = i+1, ctx.Err() {
				hazards = append(hazards, f.cox(ctx, f.Cohort.Values[i]).Terms[p.Terms])
			}
			return hazards, err
		})
	joint := p.MiRNAs+p.Terms <= min(mostTerms, p.Events/eventsPerTerm)
	if cost = p.coxCost(1, 1); joint {
		cost = p.coxCost(1, p.MiRNAs+2)
	}
	whole = jobs.Define(jobs.Stage{Name: "cox_panel", Shards: 1, Needs: jobs.Needs(p.FollowUp, clusters), Params: 0, Cost: cost},
		func(ctx context.Context, r *jobs.Reader, _ int) (m panelModels, err error) {
			f, err := p.FollowUp.Read(ctx, r)
			if err != nil {
				return m, err
			}
			c, err := clusters.Read(ctx, r, 0)
			if err != nil {
				return m, err
			}
			if m.Clusters = f.cox(ctx, seq.Convert[float64](c.clusterOf())).Terms[p.Terms]; joint {
				m.Joint, m.Base = f.cox(ctx, f.Cohort.Values...), f.cox(ctx)
			}
			return m, nil
		})
	return each, whole
}

func newHazardTable(name, caption string, more ...string) *report.Table {
	return report.NewTable(name, caption, append([]string{"term", "hr", "low", "high", "p"}, more...)...).Explain(
		"hr", "The hazard ratio; above 1 means earlier events. A miRNA's is for each doubling of its level. NA means that the events are too few to estimate it.",
		"low", "The lower end of the 95% confidence interval.", "high", "The upper end of the 95% confidence interval.", "p", "Wald's test.",
		"q", "The false discovery rate among the panel's miRNAs.", "hr_per_sd", "The hazard ratio for one standard deviation, which compares across miRNAs.")
}

func (s survival) addHazards(o *outcome) {
	table := newHazardTable("cox.tsv", fmt.Sprintf("One Cox model a row%s. The row panel sets cluster 2 against cluster 1.", s.Cohort.adjustment()), "q", "hr_per_sd")
	hr, low, high := s.panel.Clusters.ratio()
	table.Add("panel", hr, low, high, s.panel.Clusters.p(), s.panel.Clusters.p(), math.Exp(s.panel.Clusters.Log*s.panel.Clusters.SD))
	tested := seq.Where(len(s.miRNAs), func(i int) bool { return !math.IsNaN(s.miRNAs[i].Log) })
	p := make([]float64, len(tested))
	for k, i := range tested {
		p[k] = s.miRNAs[i].p()
	}
	q := stat.BenjaminiHochberg(p)
	var found, labels []string
	var bars report.Series
	for rank, k := range stat.Order(p) {
		h, name := s.miRNAs[tested[k]], s.Cohort.MiRNAs[tested[k]]
		hr, low, high := h.ratio()
		if table.Add(name, hr, low, high, p[k], q[k], math.Exp(h.Log*h.SD)); q[k] <= stat.Significant {
			found = append(found, fmt.Sprintf("%s (hazard ratio %.3g for each doubling, q = %.2g)", name, hr, q[k]))
		}
		if rank < 30 {
			labels, bars.Y, bars.Err = append(labels, name), append(bars.Y, h.Log*h.SD/math.Ln2), append(bars.Err, z95*h.Error*h.SD/math.Ln2)
		}
	}
	for _, name := range seq.Without(s.Cohort.MiRNAs, tested) {
		table.Add(name, nil, nil, nil, nil, nil, nil)
	}
	o.AddTable(table)

	finding := fmt.Sprintf("In Cox regression%s, no single miRNA goes with survival at q ≤ 0.05.", s.Cohort.adjustment())
	if found != nil {
		finding = fmt.Sprintf("In Cox regression%s, survival goes with %d of the %s at q ≤ 0.05: %s.", s.Cohort.adjustment(),
			len(found), report.Count(len(s.miRNAs), "miRNA"), strings.Join(found[:min(3, len(found))], ", "))
	}
	o.Page.Findings = append(o.Page.Findings, finding+" "+s.addJointModel(o))
	o.Page.Methods += fmt.Sprintf(" Hazard ratios of the clusters and of each miRNA were estimated by Cox regression%s, with Efron's method for ties. "+
		"Wald's p-values of the miRNAs were corrected by the method of Benjamini and Hochberg.", s.Cohort.adjustment())
	if labels != nil {
		figure := report.Bars("Each miRNA's hazard", "log₂ hazard ratio for one standard deviation", labels, bars)
		figure.Caption = fmt.Sprintf("Cox regression%s, with 95%% intervals. Above 0, a higher level goes with earlier events.", s.Cohort.adjustment())
		o.Page.Figures = append(o.Page.Figures, figure)
	}
}

// addJointModel adds the likelihood-ratio test of all miRNAs together, and returns its sentence.
func (s survival) addJointModel(o *outcome) string {
	joint, base := s.panel.Joint, s.panel.Base
	chiSquare, p, sentence := math.NaN(), math.NaN(), fmt.Sprintf(
		"There is no model of all miRNAs together, which needs %d events for each of at most %d terms.", eventsPerTerm, mostTerms)
	if joint.Rank > base.Rank {
		chiSquare = max(0, 2*(joint.LogLikelihood-base.LogLikelihood))
		p = distuv.ChiSquared{K: float64(joint.Rank - base.Rank)}.Survival(chiSquare)
		if sentence = "Together they do not predict it significantly"; p <= stat.Significant {
			sentence = "Together they predict it"
		}
		sentence += fmt.Sprintf(" (likelihood-ratio p = %.2g).", p)
		table := newHazardTable("cox-joint.tsv", "One Cox model of all the miRNAs and covariates, so that each is adjusted for the rest.")
		for k, name := range slices.Concat(s.Cohort.TermNames, s.Cohort.MiRNAs) {
			hr, low, high := joint.Terms[k].ratio()
			table.Add(name, hr, low, high, joint.Terms[k].p())
		}
		o.AddTable(table)
		o.Page.Methods += " One Cox model of all the miRNAs was tested against the model without them by the ratio of likelihoods."
	}
	o.measures.Add("cox_joint_chisq", chiSquare)
	o.measures.Add("cox_joint_p", p)
	return sentence
}
