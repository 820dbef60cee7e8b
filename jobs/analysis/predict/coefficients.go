package predict

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/report"
)

// ridgeEdges is how many of a gene's ridge coefficients the GraphML file holds.
const ridgeEdges = 3

// coefficient is one line of coefficients.tsv.
type coefficient struct {
	_           struct{} `cbor:",toarray"`
	Gene, MiRNA int
	// Step is the order of entry or, for ridge, the rank by size.
	Step  int
	Value float64
	Known input.Mark
}

// coefficientSummary is what the report needs of a band's coefficients.
type coefficientSummary struct {
	// Leading has them all for stepwise, and each gene's largest for ridge.
	Leading []coefficient
	// Listed counts the rows of the table, and Negative its negative ones.
	Listed   int
	Negative pairCounts
	Termless int // genes with none
}

// eachGene visits the listed coefficients of a band's genes, in order of step.
func (s *stages) eachGene(ctx context.Context, r *jobs.Reader, band int, visit func([]coefficient)) error {
	known, err := s.Known.Read(ctx, r)
	if err != nil {
		return err
	}
	encoded, err := s.model.Read(ctx, r, band)
	if err != nil {
		return err
	}
	genes, err := decodeGenes(encoded)
	var terms []coefficient
	for i := 0; i < len(genes) && ctx.Err() == nil; i++ {
		gene, f := s.span(band).Start+i, genes[i].formula()
		terms = terms[:0]
		for step, term := range f.steps()[:s.listed(len(f.coefficients))] {
			c := coefficient{Gene: gene, MiRNA: f.miRNA(term), Step: step + 1, Value: f.coefficients[term]}
			if known != nil {
				c.Known = known[c.MiRNA].Mark(int32(gene))
			}
			terms = append(terms, c)
		}
		visit(terms)
	}
	return err
}

// listed is how many of a gene's terms the table lists.
func (j *Job) listed(terms int) int {
	if j.Model == ridgeModel && j.Top > 0 {
		return min(j.Top, terms)
	}
	return terms
}

// steps orders the terms as they entered or, if all did at once, by falling size.
func (f formula) steps() []int {
	if f.miRNAs != nil {
		return seq.Places(len(f.coefficients))
	}
	keys := make([]float64, len(f.coefficients))
	for term, value := range f.coefficients {
		keys[term] = -math.Abs(value)
	}
	return stat.Order(keys)
}

// newCoefficientTable has no rows yet.
func (s *stages) newCoefficientTable() *report.Table {
	columns := []string{"gene", "step", "mirna", "coefficient"}
	if s.Known != "" {
		columns = append(columns, "known")
	}
	caption := "Standardised coefficients, in the order that the miRNAs entered."
	if s.Model == ridgeModel {
		caption = fmt.Sprintf("Each gene's %d largest standardised coefficients; the saved model has all.", s.listed(s.MiRNAs))
	}
	return report.NewTable("coefficients.tsv", caption+" A negative one marks a candidate target.", columns...).Explain(
		"step", "The order of entry or, for ridge, the rank by size.", "known", "Whether --targets lists the pair.",
		"coefficient", "The gene's change for one standard deviation of the miRNA, in its own standard deviations.")
}

func (s *stages) coefficientLines(ctx context.Context, r *jobs.Reader, cohort study, band int) (lines []byte, err error) {
	miRNAs := make([]string, len(cohort.MiRNAs))
	for i, name := range cohort.MiRNAs {
		miRNAs[i] = "\t" + report.Cell(name) + "\t"
	}
	lines = make([]byte, 0, s.listCost(45).Stored/int64(s.bands))
	err = s.eachGene(ctx, r, band, func(terms []coefficient) {
		var gene string
		for _, c := range terms {
			if gene == "" {
				gene = report.Cell(cohort.Genes[c.Gene]) + "\t"
			}
			lines = strconv.AppendInt(append(lines, gene...), int64(c.Step), 10)
			lines = report.AppendFloat(append(lines, miRNAs[c.MiRNA]...), c.Value)
			if s.Known != "" {
				lines = append(append(lines, '\t'), report.Logical(c.Known != 0)...)
			}
			lines = append(lines, '\n')
		}
	})
	return lines, err
}

func (s *stages) summarise(ctx context.Context, r *jobs.Reader, _ study, band int) (sum coefficientSummary, err error) {
	err = s.eachGene(ctx, r, band, func(terms []coefficient) {
		if sum.Listed += len(terms); len(terms) == 0 {
			sum.Termless++
		}
		for _, c := range terms {
			if s.Model == stepwiseModel || c.Step <= ridgeEdges {
				sum.Leading = append(sum.Leading, c)
			}
			if c.Value < 0 {
				sum.Negative.count(c.Known)
			}
		}
	})
	return sum, err
}

func (sum *coefficientSummary) add(band coefficientSummary) {
	sum.Leading = append(sum.Leading, band.Leading...)
	sum.Listed += band.Listed
	sum.Negative.add(band.Negative)
	sum.Termless += band.Termless
}
