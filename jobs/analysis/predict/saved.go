package predict

import (
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// savedModel is the part of a model that a new cohort can use.
type savedModel struct {
	Header modelHeader
	Genes  []geneModel // those of the study
	// Lacking counts the miRNAs that the cohort lacks, Lost the genes left out
	// for that reason, and Termless those that never had a miRNA.
	Lacking, Lost, Termless int
}

// prepareApplication lays a new cohort out by a saved model's miRNAs and genes.
func (j *Job) prepareApplication(d *jobs.Draft, l *input.Loader, from string, miRNA, mRNA *cohort.Cohort) (s study, err error) {
	header, genes, err := readModel(l, from)
	if err != nil {
		return s, err
	}
	rows, err := matchRows(l, "the model", header.MiRNAs, "--mirna", miRNA)
	if err != nil {
		return s, err
	}
	saved := savedModel{Header: header}
	s = newStudy(miRNA)
	s.MiRNAs = header.MiRNAs
	for _, row := range rows {
		if row < 0 {
			saved.Lacking++
			s.MiRNA = append(s.MiRNA, make([]float32, len(s.Samples))...)
		} else {
			s.MiRNA = append(s.MiRNA, s.packed(miRNA.Row(int(row)))...)
		}
	}
	var lost []string
	for _, g := range genes {
		switch f := g.formula(); {
		case len(f.coefficients) == 0:
			saved.Termless++
		case !f.survives(rows):
			lost = append(lost, g.Gene)
		default:
			saved.Genes, s.Genes = append(saved.Genes, g), append(s.Genes, g.Gene)
		}
	}
	if saved.Lost = len(lost); saved.Lost > 0 {
		l.Note("left out "+report.Count(len(lost), "gene")+" for lack of their miRNAs: "+record.Examples(lost), lost)
	}
	j.Model, j.Saved = header.Model, jobs.Attach(d, saved)
	if s.Row = slices.Repeat([]int32{-1}, len(s.Genes)); mRNA != nil && len(s.Genes) > 0 {
		s.MRNA = s.packed(mRNA.Rows()...)
		s.Row, err = matchRows(l, "the model", s.Genes, "--mrna", mRNA)
	}
	return s, err
}

func readModel(l *input.Loader, path string) (header modelHeader, genes []geneModel, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, modelFile)
	}
	encoded, err := input.ReadBytes(l, path)
	if err != nil {
		return header, nil, mistake.Errorf("--from: %w; give the result folder of a run that trained a model", err)
	}
	if header, genes, err = decodeModel(encoded); err != nil {
		return header, nil, mistake.Errorf("--from %s: %w", path, err)
	}
	return header, genes, nil
}

// matchRows returns each name's row of the matrix, or -1. Of several, such as a
// precursor's two arms, it takes that of the same name, or else of the highest mean.
func matchRows(l *input.Loader, from string, list []string, in string, m *cohort.Cohort) ([]int32, error) {
	matches, err := l.Match(from, list, in, m.Features)
	rows := slices.Repeat([]int32{-1}, len(list))
	for i, candidates := range matches {
		for _, row := range candidates {
			if m.Features[row] == list[i] {
				rows[i] = int32(row)
				break
			}
			if rows[i] < 0 || floats.Sum(m.Row(row)) > floats.Sum(m.Row(int(rows[i]))) {
				rows[i] = int32(row)
			}
		}
	}
	return rows, err
}

// survives says whether the formula can do without the miRNAs whose row is -1.
// A stepwise formula needs all of its few. Ridge spreads its weight over all
// miRNAs, and stays of use while those present hold half its squared coefficients.
func (f formula) survives(rows []int32) bool {
	if f.miRNAs != nil {
		return !slices.ContainsFunc(f.miRNAs, func(miRNA int32) bool { return rows[miRNA] < 0 })
	}
	var present float64
	for miRNA, value := range f.coefficients {
		if rows[miRNA] >= 0 {
			present += value * value
		}
	}
	return 2*present >= floats.Dot(f.coefficients, f.coefficients)
}
