package predict

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/mistake"
)

// comparison sets two groups against each other in real and in predicted values.
type comparison struct {
	contrast.Groups
	Design jobs.Input[design] `json:"design"`
	// MRNA tests the real values of the compared genes. It is nil if none was measured.
	MRNA *contrast.Comparison `json:"mrna,omitempty"`
	// MiRNA serves the baselines. It is nil with a saved model.
	MiRNA *contrast.Comparison `json:"mirna,omitempty"`

	TopGenes     int `json:"top_genes"`
	Permutations int `json:"permutations"`
	SetCount     int `json:"sets,omitempty"`
}

// design has a column for each patient in each group.
type design struct {
	// Columns lists the samples whose mean each column is.
	Columns  [][]int
	Model    linear.Design
	Patients []int
	// Sets numbers its genes among the compared ones.
	Sets knowledge.Sets
}

func newDesign(d cohort.Design) (own design) {
	type key struct {
		patient int
		group   float64
	}
	places, first := map[key]int{}, []int{}
	for sample, group := range d.Group {
		k := key{sample, group}
		if d.Patients != nil {
			k.patient = d.Patients[sample]
		}
		if place, seen := places[k]; seen {
			own.Columns[place] = append(own.Columns[place], sample)
		} else if group != cohort.Neither {
			places[k], first, own.Columns = len(first), append(first, sample), append(own.Columns, []int{sample})
		}
	}
	if d.Patients != nil {
		own.Patients = seq.Pick(d.Patients, first)
	}
	own.Model = contrast.Model(cohort.Design{Group: seq.Pick(d.Group, first), Patients: own.Patients, Blocked: d.Blocked})
	for _, term := range covariateTerms(d) {
		own.Model = own.Model.With(seq.Pick(term, first))
	}
	return own
}

// covariateTerms leaves out the patients, whose differences are what the miRNAs should predict.
func covariateTerms(d cohort.Design) [][]float64 {
	return cohort.Design{Covariates: d.Covariates}.Terms()
}

// columns turns a value for each sample into one for each column.
func (d design) columns(values []float64) []float64 {
	means := make([]float64, len(d.Columns))
	for i, samples := range d.Columns {
		for _, sample := range samples {
			means[i] += values[sample] / float64(len(samples))
		}
	}
	return means
}

// attach prepares the test of some rows of a cohort. It takes no surrogate variables,
// so that real values, predictions and shuffled groups all have the same model.
func (d design) attach(draft *jobs.Draft, l *input.Loader, matrix string, c *cohort.Cohort, rows []int) (*contrast.Comparison, error) {
	part := &cohort.Cohort{Design: cohort.Design{Group: d.Model.Tested}}
	part.Features = seq.Pick(c.Features, rows)
	for _, samples := range d.Columns {
		part.Samples = append(part.Samples, c.Samples[samples[0]])
	}
	for _, row := range rows {
		part.Values = append(part.Values, d.columns(c.Row(row))...)
	}
	if c.SizeFactors != nil {
		part.SizeFactors = d.columns(c.SizeFactors)
	}
	test, err := contrast.New(draft, l, matrix, part, d.Model, "0")
	return &test, err
}

func newComparison(draft *jobs.Draft, l *input.Loader, o Options, s study, miRNA, mRNA *cohort.Cohort) (c *comparison, err error) {
	d, genes := newDesign(miRNA.Design), s.compared()
	if !d.Model.Estimable() || d.Model.DF() < 1 {
		return nil, mistake.Errorf("--contrast: the groups have too few patients to be compared; give --patient none to compare the samples themselves")
	}
	if d.Sets, err = knowledge.GeneSets(l, o.GeneSets, knowledge.Features{In: "the predicted genes", Names: seq.Pick(s.Genes, genes)}); err != nil {
		return nil, err
	}
	// Two lists that hold most of the genes would overlap whatever the model.
	c = &comparison{
		Groups: contrast.GroupsOf(miRNA.Design), Design: jobs.Attach(draft, d),
		TopGenes: min(o.TopGenes, max(1, len(genes)/2)), Permutations: o.Permutations, SetCount: len(d.Sets.Names),
	}
	if measured := s.measured(); measured != nil {
		c.MRNA, err = d.attach(draft, l, contrast.MRNA, mRNA, seq.Convert[int](seq.Pick(s.Row, measured)))
	}
	if o.From == "" && err == nil {
		c.MiRNA, err = d.attach(draft, l, contrast.MiRNA, miRNA, seq.Places(len(miRNA.Features)))
	}
	return c, err
}

// predictedColumns returns the predictions of the compared genes, in the design's columns.
func (s *stages) predictedColumns(ctx context.Context, r *jobs.Reader, cohort study, d design) (rows [][]float64, err error) {
	compared := cohort.compared()
	for band := range s.bands {
		predictions, err := s.predictions(ctx, r, band)
		if err != nil {
			return nil, err
		}
		for i, values := range predictions {
			if _, found := slices.BinarySearch(compared, s.span(band).Start+i); found {
				rows = append(rows, d.columns(seq.Convert[float64](values)))
			}
		}
	}
	return rows, nil
}

// planComparison tests the real and the predicted values, with the groups as they are and shuffled.
func (s *stages) planComparison() {
	c := s.Comparison
	s.predictedTest = jobs.Define(jobs.Stage{Name: "test_predicted", Shards: 1, Needs: jobs.Needs(s.Study, c.Design, s.tiles), Params: 0, Cost: s.testCost()},
		func(ctx context.Context, r *jobs.Reader, _ int) (linear.Changes, error) {
			in, err := s.readTestInput(ctx, r)
			if err != nil {
				return linear.Changes{}, err
			}
			fit, err := linear.Trend(ctx, in.predicted, in.Model)
			return fit.Changes, err
		})
	if c.MRNA != nil {
		s.realTest = c.MRNA.Stage()
	}
	if c.MRNA != nil || c.SetCount > 0 {
		s.planShuffles()
	}
}

// testInput is what a test of the predicted values needs.
type testInput struct {
	design
	predicted [][]float64
}

func (s *stages) readTestInput(ctx context.Context, r *jobs.Reader) (in testInput, err error) {
	cohort, err := s.Study.Read(ctx, r)
	if err != nil {
		return in, err
	}
	if in.design, err = s.Comparison.Design.Read(ctx, r); err == nil {
		in.predicted, err = s.predictedColumns(ctx, r, cohort, in.design)
	}
	return in, err
}
