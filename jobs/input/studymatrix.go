package input

import (
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// studyCell is a value for one node in one study.
type studyCell struct {
	node, study string
	value       float64
}

// studyGrid builds the matrix of disease:miRNA nodes × studies, with 0 where a study is silent.
func studyGrid(l *Loader, files []*RawMatrix, o MatrixOptions) (*RawMatrix, error) {
	g := &RawMatrix{Matrix: Matrix{Study: true}}
	for _, f := range files {
		if !f.Study {
			other := files[slices.IndexFunc(files, func(g *RawMatrix) bool { return g.Study })]
			return nil, mistake.Errorf("%s is a study table and %s is a matrix; they cannot be joined", other.Name(), f.Name())
		}
		g.paths, g.Records = append(g.paths, f.paths...), append(g.Records, f.Records...)
	}
	g.Records = mergeRecords(g.Records)
	cells := scoreCells(g.Records, o)
	if len(cells) == 0 {
		return nil, g.Errorf("no row has a study and a fold change or a direction")
	}
	for _, c := range cells {
		g.Features, g.Samples = append(g.Features, c.node), append(g.Samples, c.study)
	}
	g.Features, g.Samples = seq.Distinct(g.Features), seq.Distinct(g.Samples)
	if err := checkSize(len(g.Features), len(g.Samples)); err != nil {
		return nil, g.Errorf("%w", err)
	}
	g.Values = make([]float64, len(g.Features)*len(g.Samples))
	reports := map[int]float64{}
	var repeated []string
	for _, c := range cells {
		i, _ := slices.BinarySearch(g.Features, c.node)
		j, _ := slices.BinarySearch(g.Samples, c.study)
		at := i*len(g.Samples) + j
		g.Values[at] += c.value
		if reports[at]++; reports[at] == 2 {
			repeated = append(repeated, c.node+" in "+c.study)
		}
	}
	for at, n := range reports {
		g.Values[at] /= n
	}
	l.NoteItems(g.Name(), "averaged", "cell", "that a study reports more than once", repeated)
	l.Notef("%s: a study table of %s; its features are disease:miRNA nodes and its samples are studies", g.Name(), record.Count(len(g.Records), "record"))
	return g, nil
}

// scoreCells applies a scoring rule of Nalluri (2017), section 5.1.1.
//
//	average      the mean of a record's least and greatest fold change
//	max-min      a study with greatest fold changes counts twice: once with the least, once with the greatest
//	missing-max  as average, once a missing greatest is set to the node's mean greatest in other studies
func scoreCells(records []StudyRecord, o MatrixOptions) []studyCell {
	maxima, hasMaxima := map[string][]float64{}, map[string]bool{}
	for _, r := range records {
		if !math.IsNaN(r.max) {
			maxima[r.Node()], hasMaxima[r.Study] = append(maxima[r.Node()], r.max), true
		}
	}
	var cells []studyCell
	for _, r := range records {
		add := func(study string, fold float64) {
			if o.Values != "raw" {
				fold = r.log2(fold)
			}
			if !math.IsNaN(fold) {
				cells = append(cells, studyCell{r.Node(), study, fold})
			}
		}
		switch {
		case math.IsNaN(r.Log2FC):
		case o.Scoring == "max-min" && hasMaxima[r.Study]:
			add(r.Study+" min", firstNumber(r.min, r.max))
			add(r.Study+" max", firstNumber(r.max, r.min))
		case o.Scoring == "missing-max":
			r.max = firstNumber(r.max, seq.Mean(maxima[r.Node()]))
			fallthrough
		default:
			add(r.Study, r.fold())
		}
	}
	return cells
}

func firstNumber(a, b float64) float64 {
	if math.IsNaN(a) {
		return b
	}
	return a
}
