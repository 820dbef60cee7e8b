package input

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/record"
)

// readGrid reads one file as features × samples, sorted by name, with NaN for
// what is missing. A study table gives only its records.
func readGrid(f *file, o MatrixOptions) (*RawMatrix, error) {
	g := &RawMatrix{paths: []string{f.path}}
	var err error
	if y, ok := studyLayout(f); ok {
		g.Study = true
		g.Records, err = readStudy(f, y)
		return g, err
	}
	y, err := findMatrixLayout(f)
	if err != nil {
		return nil, err
	}
	across := seq.Pick(append(y.header.Cells, make([]string, y.width)...), y.numeric)
	for k, i := range y.numeric {
		if sample, measured := y.samples[i]; measured {
			across[k] = sample
		}
	}
	if y.counts || f.producer.counts {
		g.named = Counts
	} else if namesCycles(f, y) {
		g.named = Ct
	}
	y.mayBeCycles = o.Transform == "ct" || o.Transform == "auto" && g.named == Ct
	transposed := o.Features == "columns" || o.Features == "auto" && featuresAreColumns(y, across)
	nouns := [2]string{"feature", "sample"}
	if transposed {
		nouns = [2]string{"sample", "feature"}
		f.notef("read the columns as features and the rows as samples (--features)")
	}
	raw, err := readNumbers(f, y, nouns)
	if err != nil {
		return nil, err
	}
	f.noteItems("skipped", "line", "of comment or prose", numbered("line", slices.Sorted(slices.Values(raw.skipped))))

	rows, columns := axis{raw.labels, raw.lines, "line"}, axis{across, slices.Clone(y.numeric), "column"}
	for k := range columns.places {
		columns.places[k]++
	}
	for i, name := range rows.names {
		rows.names[i] = f.producer.clean(name)
	}
	if y.label < 0 {
		nameByPlace(f, rows, nouns[0])
	}
	if len(across) == 1 && !transposed && across[0] == "" {
		across[0] = sampleOfFile(f.path) // one sample's counts, to be joined with others
	} else if y.header.Cells == nil {
		nameByPlace(f, columns, nouns[1])
	}
	g.Features, g.Samples, g.Values = rows.names, columns.names, raw.values
	if raw.unavailable != nil {
		g.markUnavailable(raw.unavailable, o.Transform == "ct", transposed)
	}
	if transposed {
		if err := f.CheckMemory(len(g.Values), bytesToCopy); err != nil {
			return nil, err
		}
		g.transpose()
		rows, columns = columns, rows
	}
	if err := sortSamples(f.Loader, g, columns); err != nil {
		return nil, err
	}
	if isXenaMiRNA(y, g) {
		zeroMissing(f.Loader, g)
	}
	if sortFeatures(f.Loader, g, rows, g.holdsReads(o.Transform) && !f.producer.copies); len(g.Features) == 0 {
		return nil, errors.New("no feature has a name; if the names are in another column, give --column feature=NUMBER")
	}
	return g, nil
}

// axis is the names along one side of a file, and where each stands.
type axis struct {
	names  []string
	places []int
	unit   string // line or column
}

func numbered(unit string, places []int) []string {
	var items []string
	for _, place := range places {
		items = append(items, unit+" "+strconv.Itoa(place))
	}
	return items
}

// nameByPlace makes up names that sort in the file's order.
func nameByPlace(f *file, a axis, noun string) {
	sorted := slices.Sorted(slices.Values(a.places))
	for i, place := range a.places {
		rank, _ := slices.BinarySearch(sorted, place)
		a.names[i] = fmt.Sprintf("%s%0*d", noun, len(strconv.Itoa(len(sorted))), rank+1)
	}
	f.notef("the %ss have no names, so they are numbered in the file's order", noun)
}

func (m *Matrix) transpose() {
	const tile = 32 // rows at a time, so that the columns being written stay in the cache
	rows, columns := len(m.Features), len(m.Samples)
	turned := make([]float64, len(m.Values))
	for start := 0; start < rows; start += tile {
		for j := range columns {
			for i := start; i < min(start+tile, rows); i++ {
				turned[j*rows+i] = m.Values[i*columns+j]
			}
		}
	}
	m.Features, m.Samples, m.Values = m.Samples, m.Features, turned
}

// sorted returns the axis's indexes by name, and by place among equal names.
func (a axis) sorted() []int {
	order := seq.Places(len(a.names))
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(a.names[i], a.names[j]), a.places[i]-a.places[j]) })
	return order
}

// summaryNames are those of a row that sums up the others, or of the reads that no feature has.
var summaryNames = strings.Fields(`Sum Mean Average sum mean average SUM N_unmapped N_multimapping N_noFeature N_ambiguous
	no_feature ambiguous too_low_aQual not_aligned alignment_not_unique miRNAtotal`)

var totalName, htseqName = regexp.MustCompile(`^(?i:(grand )?totals?:?)$`), regexp.MustCompile(`^__[A-Za-z_]+$`)

func isSummaryName(name string) bool {
	return slices.Contains(summaryNames, name) || totalName.MatchString(name) || htseqName.MatchString(name)
}

func sortSamples(l *Loader, g *RawMatrix, a axis) error {
	var order []int
	var summaries []string
	for _, i := range a.sorted() {
		switch name := a.names[i]; {
		case name == "":
			return fmt.Errorf("the sample on %s %d has no name", a.unit, a.places[i])
		case isSummaryName(name) && (!isTotal(name) || !g.holdsSample(i)):
			summaries = append(summaries, name)
		case len(order) > 0 && a.names[order[len(order)-1]] == name:
			return fmt.Errorf("sample %s is in both %s %d and %[2]s %[4]d; rename or remove one", record.Brief(name), a.unit, a.places[order[len(order)-1]], a.places[i])
		default:
			if order = append(order, i); isTotal(name) {
				l.Notef("%s: kept %s as a sample, since its values lie among the others'; remove it if it is none", g.Name(), name)
			}
		}
	}
	l.NoteItems(g.Name(), "dropped", "summary "+a.unit, "", summaries)
	g.KeepSamples(order)
	return nil
}

// sortFeatures sorts the features, drops those with no name, and of those with
// one name keeps the sum or, without addUp, the one with the highest mean. Names that have become dates
// may have been different genes, so they stay apart.
func sortFeatures(l *Loader, g *RawMatrix, a axis, addUp bool) {
	var order, nameless []int
	var summaries, summed, repeated, dates []string
	amongSymbols := names.Share(a.names, isInteger) < 0.2
	isDate := func(name string) bool { // a workbook stores a date as its day's number
		return names.IsDate(name) || amongSymbols && len(name) == 5 && isInteger(name) && name > "36500" && name < "55000"
	}
	sorted := a.sorted()
	for start, end := 0, 0; start < len(sorted); start = end {
		name := a.names[sorted[start]]
		for end < len(sorted) && a.names[sorted[end]] == name {
			end++
		}
		same := sorted[start:end]
		if len(same) > 1 {
			places := seq.Pick(a.places, same)
			slices.SortStableFunc(same, func(i, j int) int {
				return cmp.Or(cmp.Compare(seq.Mean(g.Row(j)), seq.Mean(g.Row(i))), slices.Compare(g.Row(j), g.Row(i)))
			})
			switch where := strings.Join(numbered(a.unit, places), ", "); {
			case table.IsMissing(name) || isDate(name):
			case addUp:
				for _, i := range same[1:] {
					floats.Add(g.Row(same[0]), g.Row(i))
				}
				summed = append(summed, fmt.Sprintf("%s (%s)", name, where))
			default:
				repeated = append(repeated, fmt.Sprintf("%s (%s; kept %d)", name, where, a.places[same[0]]))
			}
		}
		switch {
		case table.IsMissing(name):
			nameless = append(nameless, seq.Pick(a.places, same)...)
		case isSummaryName(name):
			summaries = append(summaries, name)
		case isDate(name):
			for k, i := range same {
				if dates = append(dates, fmt.Sprintf("%s (%s %d)", name, a.unit, a.places[i])); k > 0 {
					g.Features[i] = fmt.Sprintf("%s (%d)", name, k+1)
				}
			}
			order = append(order, same...)
		default:
			order = append(order, same[0])
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(g.Features[i], g.Features[j]) })
	g.KeepFeatures(order)
	slices.Sort(nameless)
	l.NoteItems(g.Name(), "dropped", "feature", "with no name", numbered(a.unit, nameless))
	l.NoteItems(g.Name(), "dropped", "summary "+a.unit, "", summaries)
	l.NoteItems(g.Name(), "added up the reads of", "repeated feature", "", summed)
	l.NoteItems(g.Name(), "kept the highest mean of", "repeated feature", "", repeated)
	noteDates(l, g.Name(), dates)
}

// isXenaMiRNA reports whether a matrix is one of UCSC Xena's of mature miRNAs, where NA means no reads.
func isXenaMiRNA(y *matrixLayout, g *RawMatrix) bool {
	return names.Share(g.Features, names.IsAccession) > 0.9 && !slices.ContainsFunc(g.Values, func(v float64) bool { return v < 0 }) &&
		(strings.EqualFold(y.header.Cell(0), "sample") || names.Share(g.Samples, func(s string) bool { return strings.HasPrefix(s, "TCGA") }) > 0.9)
}

func zeroMissing(l *Loader, g *RawMatrix) {
	n := 0
	for i, v := range g.Values {
		if math.IsNaN(v) {
			g.Values[i] = 0
			n++
		}
	}
	if n > 0 {
		l.Notef("%s: read %s as 0, since in a Xena miRNA matrix NA means no reads", g.Name(), record.Count(n, "missing cell"))
	}
}
