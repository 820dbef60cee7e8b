package infer

import (
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat/measure"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Prepare reads and checks the user's files, and returns the job.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (*Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	chosen, included, err := o.voters()
	if err != nil {
		return nil, err
	}
	slices.SortFunc(chosen, func(a, b voter) int { return methodIndex(a.Name) - methodIndex(b.Name) })

	o.Cohort.MinSamples, o.Cohort.AdjustPooled = minSamples, true
	c, f, err := readFeatures(l, o)
	if err != nil {
		return nil, err
	}
	j := &Job{
		Features: jobs.Attach(d, f), Shape: f.shape(c.Values),
		Reading: o.Cohort, Methods: chosen, Trees: o.Trees, Seed: d.Seed, Consensus: o.Consensus,
		MinScore: o.MinScore, MaxQ: o.MaxQ, Sign: signs[o.Sign], Top: o.Top, Bootstrap: o.Bootstrap, Matrices: o.MethodMatrices,
	}
	if o.Consensus == rankProduct && !o.MinScoreGiven {
		j.MinScore = rankProductCut(o.MinScore, j.Shape.pairs())
	}
	if c.Study {
		if o.MaxQGiven && o.MaxQ < 1 || j.Sign != 0 {
			return nil, mistake.Errorf("--max-q and --sign do not apply to a study table, whose correlations cannot be tested; use --min-score")
		}
		j.Records, j.MaxQ = jobs.Attach(d, recordsTable(c.Records)), 1
	}
	if err := j.attachValues(d, c); err != nil {
		return nil, err
	}
	for i, path := range o.Includes {
		ranking, err := readRanking(l, path, f)
		if err != nil {
			return nil, err
		}
		j.Includes = append(j.Includes, include{included[i], jobs.Attach(d, ranking)})
	}
	if len(o.Targets) > 0 {
		known, err := readEvidence(l, o.Targets, f)
		if err != nil {
			return nil, err
		}
		j.Evidence = jobs.Attach(d, known)
	}
	return j, nil
}

// attachValues stores the values as they were measured, for the test of ρ, and adjusted, for the other methods.
func (j *Job) attachValues(d *jobs.Draft, c *cohort.Cohort) error {
	design := c.RankDesign()
	j.Design, j.Test = jobs.Attach(d, design), measure.NewRanker(design).Test
	if left := j.Test.Samples - j.Test.Lost; left < minSamples {
		return mistake.Errorf("%s: the covariates leave %d of its %d samples to correlate, and at least %d are needed; give fewer, or --covariates none",
			c.Name, left, j.Test.Samples, minSamples)
	}
	j.AdjustedFor = c.CovariateNames()
	j.RepeatedPatients, j.Imputed = c.Patients != nil, c.Imputed != nil

	j.Measured = jobs.Attach(d, values(c.Measured()))
	if j.Test.Lost > 0 && !j.Imputed {
		c.Values = slices.Clone(c.Values) // what is attached must not change
	}
	if j.Values = j.Measured; j.Test.Lost > 0 || j.Imputed {
		c.Adjust()
		j.Values = jobs.Attach(d, c.Values)
	}
	return nil
}

// recordsTable keeps a study table's rows for signature and influence.
func recordsTable(records []input.StudyRecord) []byte {
	table := report.NewTable(network.RecordsFile, "", "study", "pmid", "disease", "mirna", "value", "class")
	for _, record := range records {
		var pmid any
		if record.PMID != 0 {
			pmid = record.PMID
		}
		table.Add(record.Study, pmid, record.Disease, record.MiRNA, record.Log2FC, record.Class)
	}
	return table.TSV()
}
