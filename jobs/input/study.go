package input

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// StudyRecord is one row of a study table: how a miRNA changed in one study of a disease.
type StudyRecord struct {
	Study, Disease, MiRNA string
	PMID                  int     // 0 where the table gives none
	Class                 string  // the disease's class, where the table gives one
	Log2FC                float64 // signed, from the mean of the row's fold changes; ±1 in a table of directions alone; NaN for a row with no value

	sign     Sign
	min, max float64 // as printed, or NaN
	logged   bool    // min is a log2 fold change already
}

// Node returns the record's feature in the matrix.
func (r StudyRecord) Node() string { return r.Disease + ":" + r.MiRNA }

// SplitNode takes a study matrix's feature apart. A name without a colon is all miRNA.
func SplitNode(node string) (disease, mirna string) {
	i := strings.LastIndexByte(node, ':')
	return node[:max(i, 0)], node[i+1:]
}

var studyColumns = []Column{
	mirnaColumn, diseaseColumn, signColumn.or("up down", "change", "profile", "status"), pmidColumn, speciesColumn,
	{Role: "study", Optional: true, Headers: []string{"phenomicid", "study", "study id", "experiment", "experiment id", "dataset", "gse", "source data id"}},
	{Role: "class", Optional: true, Headers: []string{"class", "disease class"}},
	{Role: "log2fc", Optional: true, Headers: []string{"log2fc", "logfc", "log2 fold change", "log fold change", "log2 ratio", "lfc"}},
	{Role: "fold", Optional: true, Headers: []string{"fold change min", "min fold change", "fc min", "fold change", "fc", "ratio"}},
	{Role: "fold-max", Optional: true, Headers: []string{"fold change max", "max fold change", "fc max"}},
}

// studyLayout recognises a long table of miRNAs and diseases.
func studyLayout(f *file) (*layout, bool) {
	y, ok := namedLayout(f, studyColumns)
	return y, ok && y.share(y.find("disease"), table.IsNumber) < 0.5
}

func readStudy(f *file, y *layout) ([]StudyRecord, error) {
	study, pmid, sign, class := y.find("study"), y.find("pmid"), y.find("sign"), y.find("class")
	folds, logged := []int{y.find("fold"), y.find("fold-max")}, y.find("log2fc") >= 0
	if logged {
		folds = []int{y.find("log2fc"), -1}
	} else if folds[0] < 0 && y.share(sign, table.IsNumber) > 0.5 && y.share(sign, isSignWord) < 1 {
		return nil, fmt.Errorf("column %s holds numbers; say what they are with --column fold=%[1]s or --column log2fc=%[1]s", y.header.Cell(sign))
	}
	if study < 0 && pmid < 0 {
		return nil, errors.New("this table of miRNAs and diseases has no study or PMID column; name it with --column study=HEADER")
	}
	if sign < 0 && folds[0] < 0 {
		return nil, errors.New("this table of miRNAs and diseases has no fold changes or directions; name their column with --column fold=HEADER, log2fc=HEADER or sign=HEADER")
	}
	format := f.numbers(f.Dialect, slices.Concat(y.values(folds[0]), y.values(folds[1])))
	species, pmids := newSpeciesFilter(f.Loader, y), pmidReader{column: pmid}
	var records []StudyRecord
	var lines []int
	err := eachWhole(f, y, func(row table.Row) (err error) {
		if !species.keeps(row) {
			return nil
		}
		r := StudyRecord{MiRNA: row.Cell(y.at[0]), Disease: row.Cell(y.at[1]), Class: row.Cell(class), sign: signOf(row.Cell(sign)), logged: logged}
		if ids := pmids.read(row); len(ids) > 0 {
			r.PMID = ids[0]
		}
		if r.Study = strings.TrimSuffix(row.Cell(study), ".0"); study < 0 && r.PMID > 0 {
			r.Study = fmt.Sprint(r.PMID)
		}
		for k, value := range []*float64{&r.min, &r.max} {
			if *value, err = format.Parse(row.Cell(folds[k])); err != nil {
				return fmt.Errorf("line %d, column %s: %q %w", row.Line, y.header.Cell(folds[k]), record.Brief(row.Cell(folds[k])), err)
			}
			if *value == 0 && !logged { // no ratio is 0, so it stands for none
				*value = math.NaN()
			}
		}
		records, lines = append(records, r), append(lines, row.Line)
		return nil
	})
	if err != nil {
		return nil, err
	}
	pmids.report(f)
	scoreRecords(f, records, lines)
	return records, species.report(f, len(records))
}

// scoreRecords sets each record's Log2FC, and notes those that have none.
func scoreRecords(f *file, records []StudyRecord, lines []int) {
	directionsAlone := !slices.ContainsFunc(records, func(r StudyRecord) bool { return !math.IsNaN(r.fold()) })
	var empty []int
	for i := range records {
		r := &records[i]
		if directionsAlone && r.sign.Direction() != 0 {
			r.min, r.logged = float64(r.sign.Direction()), true
		}
		if r.Study == "" {
			r.min, r.max = math.NaN(), math.NaN()
		}
		if r.Log2FC = r.log2(r.fold()); math.IsNaN(r.Log2FC) {
			empty = append(empty, lines[i])
		}
	}
	if directionsAlone {
		f.notef("it gives directions and no fold changes, so up is 1 and down is -1")
	}
	f.noteItems("dropped", "row", "with no value or no study", numbered("line", empty))
}

// fold returns the mean of the fold changes that the record has.
func (r StudyRecord) fold() float64 { return seq.Mean([]float64{r.min, r.max}) }

// log2 returns a fold change as a signed logarithm. Tables write a fall to a
// half as 0.5, as -2, or as 2 with "down"; the direction decides where there is one.
func (r StudyRecord) log2(fold float64) float64 {
	v := fold
	if !r.logged {
		if v = math.Log2(math.Abs(fold)); fold < 0 {
			v = -math.Abs(v)
		}
	}
	switch {
	case math.IsInf(v, 0):
		return math.NaN()
	case r.sign == Activates:
		return math.Abs(v)
	case r.sign == Represses:
		return 0 - math.Abs(v)
	}
	return v
}

// mergeRecords gives each disease and miRNA its commonest spelling, and sorts the records.
func mergeRecords(records []StudyRecord) []StudyRecord {
	for _, field := range []func(*StudyRecord) *string{
		func(r *StudyRecord) *string { return &r.Disease },
		func(r *StudyRecord) *string { return &r.MiRNA },
	} {
		var seen numbering
		ids := make([]int32, len(records))
		for i := range records {
			ids[i] = seen.id(*field(&records[i]))
		}
		spellings, moved := unify(names.Fold, &seen)
		for i, id := range ids {
			*field(&records[i]) = spellings[moved[0][id]]
		}
	}
	slices.SortFunc(records, func(a, b StudyRecord) int {
		return cmp.Or(cmp.Compare(a.Disease, b.Disease), cmp.Compare(a.MiRNA, b.MiRNA), cmp.Compare(a.Study, b.Study),
			cmp.Compare(a.Log2FC, b.Log2FC), cmp.Compare(a.min, b.min), cmp.Compare(a.max, b.max), a.PMID-b.PMID, cmp.Compare(a.Class, b.Class))
	})
	return records
}
