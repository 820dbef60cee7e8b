package input_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/check"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"

	"pgregory.net/rapid"
)

func TestBadMatricesAreRefusedWithTheCause(t *testing.T) {
	c := clean()
	text := c.tsv()
	for name, test := range map[string]struct {
		content string
		says    []string
	}{
		"text in a cell":          {c.with(3, 2, "7.1o2").tsv(), []string{"line 4", "feature PTEN", "sample GSM2", `"7.1o2"`}},
		"text in the first cell":  {c.with(1, 1, "<LOD").tsv(), []string{"line 2", `"<LOD"`}},
		"text, samples in rows":   {c.with(3, 2, "x").transposed().tsv(), []string{"line 3", "feature PTEN", "sample GSM2"}},
		"a sample of text":        {c.column(3, "GSM9", "failed").tsv(), []string{"sample GSM9", "failed"}},
		"cut short":               {text[:len(text)-16], []string{"line 9", "of 6 values"}},
		"cut after the name":      {text + "MYC", []string{"line 10", "0 of 6 values"}},
		"short row":               {c.row(3, "MYC|1|2").tsv(), []string{"line 4", "2 of 6 values"}},
		"long row":                {c.row(3, "MYC|1|2|3|4|5|6|7").tsv(), []string{"line 4", "8 cells"}},
		"repeated sample":         {c.with(0, 5, "GSM2").tsv(), []string{"GSM2", "column 3", "column 6"}},
		"repeated sample in rows": {c.with(0, 5, "GSM2").transposed().tsv(), []string{"GSM2", "line 3", "line 6"}},
		"nameless sample":         {c.with(0, 3, "").tsv(), []string{"column 4", "no name"}},
		"two samples":             {c.eachRow(func(_ int, row []string) []string { return row[:3] }).tsv(), []string{"too few samples", "at least 3"}},
		"all constant":            {tabs("id|a|b|c\nx|1|1|1\ny|2|2|2\n"), []string{"no feature is left", "constant"}},
		"thousands or decimals":   {tabs("id|a|b|c\nx|523|1.204|17.002\ny|310|2.118|96\n"), []string{"line 2", "1.204", "--decimal"}},
		"header alone":            {c[:1].tsv(), []string{"no rows of numbers"}},
		"long table":              {tabs("gene|sample|value\nTP53|a|1\nMYC|a|2\nTP53|b|3\nMYC|b|4\n"), []string{"long table", "column sample"}},
		"a list":                  {"TP53\nMYC\n", []string{"not a matrix"}},
		"empty":                   {" \n\n", []string{"empty"}},
		"gzip cut short":          {gzipped(text)[:100], []string{"cut short"}},
		"old workbook":            {"\xd0\xcf\x11\xe0\xa1\xb1", []string{".xlsx"}},
		"web page":                {"<!DOCTYPE html><p>404", []string{"web page"}},
		"binary":                  {"\x7fELF\x02\x00\x00", []string{"not text"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := readMatrix(t, cohort.Defaults(), test.content)
			wantMistake(t, err, append(test.says, "m0.txt")...)
		})
	}
	_, err := prepared(new(input.Loader), []string{"absent.tsv"}, cohort.Defaults())
	wantMistake(t, err, "absent.tsv", "no such file")
	_, err = prepared(new(input.Loader), []string{t.TempDir()}, cohort.Defaults())
	wantMistake(t, err, "folder")
}

func TestFlagsOutOfRange(t *testing.T) {
	for flag, o := range map[string]cohort.Options{
		"--features":    with(func(o *cohort.Options) { o.Features = "up" }),
		"--transform":   with(func(o *cohort.Options) { o.Transform = "ln" }),
		"--scoring":     with(func(o *cohort.Options) { o.Scoring = "x" }),
		"--values":      with(func(o *cohort.Options) { o.Values = "x" }),
		"--max-missing": with(func(o *cohort.Options) { o.MaxMissing = 20 }),
		"--min-count":   with(func(o *cohort.Options) { o.MinCount = math.NaN() }),
	} {
		_, _, err := readMatrix(t, o, clean().tsv())
		wantMistake(t, err, flag, "must be")
	}
	_, err := input.ReadList((&input.Loader{Decimal: "dot"}), "x")
	wantMistake(t, err, "--decimal")
	_, err = input.ReadList((&input.Loader{Columns: []string{"gene"}}), "x")
	wantMistake(t, err, "--column", "ROLE=")
}

func TestLimits(t *testing.T) {
	if err := input.CheckSize(120_000, 30_000); err != nil {
		t.Error(err)
	}
	wantParts(t, input.CheckSize(100_000, 100_000).Error(), []string{"4000000000 values", "limit"})
	_, _, err := readMatrix(t, cohort.Defaults(), gzipped("id\ta\tb\tc\n"+strings.Repeat("x\t1\t2\t3\n", input.MaxFeatures+1)))
	wantMistake(t, err, "2000000 rows", "limit")
	_, err = check.File(new(input.Loader), write(t, "wide", strings.Repeat("1\t", input.MaxSamples+1)+"1\n"), check.Defaults())
	wantMistake(t, err, "2000000 rows or columns", "limit")
}

func TestNamesAndLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		content string
		options cohort.Options
		want    string
	}{
		"numbered samples":      {"gene|1|2|3\nA|5|7|6\nB|1|3|2\n", cohort.Defaults(), "[A B] [1 2 3]"},
		"Entrez ids":            {"Entrez|a|b|c\n7157|5|7|6\n4609|1|3|2\n", cohort.Defaults(), "[4609 7157] [a b c]"},
		"no header":             {"TP53|5|7|6\nMYC|1|3|2\n", cohort.Defaults(), "[MYC TP53] [sample1 sample2 sample3]"},
		"no row names":          {"G1|G2\n0.5|0.1\n0.2|0.4\n0.3|0.9\n", cohort.Defaults(), "[G1 G2] [sample1 sample2 sample3]"},
		"no row names, counts":  {"G1|G2\n5|1\n2|4\n3|9\n", cohort.Defaults(), "[G1 G2] [sample1 sample2 sample3]"},
		"Xena's corner":         {"sample|HELA|MCF7|A549\nAAK1|5|7|6\nABL2|1|3|2\n", cohort.Defaults(), "[AAK1 ABL2] [A549 HELA MCF7]"},
		"patients in rows":      {"id|AAK1|ABL2\npatient 1|5|1\npatient 2|7|3\npatient 3|6|2\n", cohort.Defaults(), "[AAK1 ABL2] [patient 1 patient 2 patient 3]"},
		"samples named by gene": {"id|TP53|MYC|ctrl\nAAK1|5|7|6\nPTEN|1|3|2\n", cohort.Defaults(), "[AAK1 PTEN] [MYC TP53 ctrl]"},
		"corner names the rows": {"gene|a|b|c\nP1|5|7|6\nP2|1|3|2\n", cohort.Defaults(), "[P1 P2] [a b c]"},
		"told columns":          {"id|x|y\na|5|1\nb|7|3\nc|6|2\n", with(func(o *cohort.Options) { o.Features = "columns" }), "[x y] [a b c]"},
		"told rows":             {"id|TP53|MYC|PTEN\nGSM1|5|1|2\n", with(func(o *cohort.Options) { o.Features = "rows" }), "[GSM1] [MYC PTEN TP53]"},
		"dates stay apart":      {"id|a|b|c\n1-Mar|5|7|6\n1-Mar|1|3|2\n2-Sep|1|2|4\n", cohort.Defaults(), "[1-Mar 1-Mar (2) 2-Sep] [a b c]"},
		"hostile names":         {"id|a|b|c\n=1+2|5|7|6\n'@x|1|3|2\n../up|1|2|4\n<b x=\"y\">|3|2|1\n", cohort.Defaults(), `[../up <b x="y"> =1+2 @x] [a b c]`},
		"bad bytes":             {"id|a|b|c\nNF\xeaB|5|7|6\n", cohort.Defaults(), "[NF\ufffdB] [a b c]"},
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := matrixOf(t, test.options, tabs(test.content))
			wantEqual(t, fmt.Sprint(m.Features, m.Samples), test.want)
		})
	}
	dated, l := matrixOf(t, cohort.Defaults(), workbook(clean().with(1, 0, "44256").row(2, "44256|1|2|3|4|5|6").row(3, "MYC|1|2|3|4|5|7").row(3, "RB1|1|2|3|4|5|8"), 1, 1))
	wantEqual(t, dated.Features[:2], "[44256 44256 (2)]")
	wantNoted(t, l, "dates")
	m, _ := matrixOf(t, cohort.Defaults(), "gene,a,b,c\nTP53|7157,5,7,6\n?|100,1,3,2\n")
	wantEqual(t, m.Features, "[?|100 TP53|7157]")
}

func TestWhatIsDroppedIsListed(t *testing.T) {
	c := clean().row(2, "PTEN|1|1|2|1|1|1").row(3, "FLAT|2|2|2|2|2|2").row(4, "GAPS|1|NA|3||5|6").row(5, "1-Mar|1|2|3|4|5|6")
	m, l := matrixOf(t, cohort.Defaults(), c.with(1, 2, "NaN").with(6, 3, "-Inf").with(8, 6, "null").tsv())
	wantNoted(t, l, "PTEN (line 3, line 8; kept 8)", "constant values: FLAT", "20% of the samples (--max-missing): GAPS",
		"imputed 3 missing cells", "dates", "1-Mar (line 6)", "9 features × 6 samples")
	if slices.ContainsFunc(m.Values, math.IsNaN) {
		t.Error("a NaN is left")
	}
	m, _ = matrixOf(t, with(func(o *cohort.Options) { o.MaxMissing = 0.0 }), clean().with(1, 2, "NA").tsv())
	wantEqual(t, len(m.Features), "7")
}

// counts returns features whose counts are exactly in proportion to the depths, and a rare one.
func counts(features int, depths ...int) cells {
	c := cells{{"id"}, {"RARE"}}
	for j := range depths {
		c[0], c[1] = append(c[0], fmt.Sprint("S", j)), append(c[1], fmt.Sprint(j))
	}
	for i := range features {
		row := []string{fmt.Sprintf("G%03d", i)}
		for j, depth := range depths {
			if i%len(depths) == j && i < 2*len(depths) {
				depth *= 3
			}
			row = append(row, fmt.Sprint((100+i)*depth))
		}
		c = append(c, row)
	}
	return c
}

func TestThousandsSeparators(t *testing.T) {
	for _, content := range []string{
		"id,a,b,c\nx,523,\"1,204\",\"17,002\"\n", "id;a;b;c\nx;523;1 204;17'002\n", "id;a;b;c\nx;523,0;1.204,0;17.002\n",
	} {
		m, _ := matrixOf(t, with(func(o *cohort.Options) { o.Transform = "none" }), content)
		wantEqual(t, m.Values, "[523 1204 17002]")
	}
	l := &input.Loader{Decimal: "comma"}
	wantEqual(t, must(prepared(l, []string{write(t, "m", "id;a;b;c\nx;523;1.204;17.002\n")}, with(func(o *cohort.Options) { o.Transform = "none" }))).Values, "[523 1204 17002]")
}

func TestXenaMissingMeansNoReads(t *testing.T) {
	m, l := matrixOf(t, cohort.Defaults(), tabs("sample|a|b|c|d|e\nMIMAT0000076|NA|NA|1|2|3\nMIMAT0000077|NA|NA|NA|NA|3\n"))
	wantEqual(t, fmt.Sprint(m.Features, m.Values), "[MIMAT0000076] [0 0 1 2 3]")
	wantNoted(t, l, "6 missing cells as 0", "lowest value in over 60%")
}

func TestSeveralFiles(t *testing.T) {
	part := func(c cells, from, to int) cells {
		return c.eachRow(func(_ int, row []string) []string { return append(row[:1], row[from:to]...) })
	}
	t.Run("joined, then transformed", func(t *testing.T) {
		c := counts(220, 1, 2, 4, 3, 5)
		want, _ := matrixOf(t, cohort.Defaults(), c.tsv())
		got, _ := matrixOf(t, cohort.Defaults(), part(c, 4, 6).text(",", "\n"), part(c, 1, 4).tsv())
		wantSame(t, got, want)
	})
	t.Run("a file for each sample", func(t *testing.T) {
		got, _ := matrixOf(t, cohort.Defaults(), tabs("TP53|1\nMYC|2\n"), tabs("TP53|3\nMYC|5\n"), tabs("id|read_count|reads_per_million|cross-mapped\nTP53|4|0.5|N\nMYC|9|0.7|N\n"))
		wantEqual(t, fmt.Sprint(got.Samples, got.Values), "[m0 m1 m2] [2 5 9 1 3 4]")
	})
	t.Run("transformed, then stacked", func(t *testing.T) {
		mirna := tabs("id|TCGA.AA.0001.01A.11R.1.13|TCGA.AA.0002.01A.11R.1.13|TCGA.AA.0003.01A.11R.1.13|TCGA.AA.0004.01A.11R.1.13\nhsa-mir-21|255.01|127.01|63.01|31.01\n")
		mrna := tabs("id|TCGA-AA-0003-01|TCGA-AA-0001-01|TCGA-AA-0002-01|TCGA-AA-0004-11\nPTEN|3|1|2|4\n")
		for _, files := range [][]string{{mirna, mrna}, {mrna, mirna}} {
			got, l := matrixOf(t, cohort.Defaults(), files...)
			wantEqual(t, fmt.Sprintf("%v %.0f", got.Features, got.Values), "[PTEN hsa-mir-21] [1 2 3 8 7 6]")
			wantNoted(t, l, "paired 3 samples", "TCGA-AA-0004-11")
		}
	})
	t.Run("refused", func(t *testing.T) {
		_, _, err := readMatrix(t, cohort.Defaults(), clean().tsv(), tabs("id|a|b|c\nx|1|2|3\n"))
		wantMistake(t, err, "no sample pairs up", "GSM1", "a, b, c")
		_, _, err = readMatrix(t, cohort.Defaults(), clean().tsv(), clean().tsv())
		wantMistake(t, err, "GSM1", "in common")
		_, _, err = readMatrix(t, cohort.Defaults(), tabs("id|a|b|c\nx|1.5|2|3\n"), tabs("id|d|e|f\nx|50000|2|3\n"))
		wantMistake(t, err, "looks logged")
	})
}

func TestLargeMatrixIsTheSameOnAnyThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	c := cells{{"id"}}
	for j := range 40 {
		c[0] = append(c[0], fmt.Sprint("S", j))
	}
	for i := range 3000 {
		row := []string{fmt.Sprint("\"G\n", i%2900, `"`)}
		for range 40 {
			row = append(row, fmt.Sprint(random.NormFloat64()))
		}
		c = append(c, row)
	}
	read := func(threads int, c cells) (*input.Matrix, error) {
		return prepared((&input.Loader{Threads: threads}), []string{write(t, "m", c.tsv())}, cohort.Defaults())
	}
	want := must(read(1, c))
	wantEqual(t, want.Shape(), "2900 features × 40 samples")
	_, err := read(4, c.with(2500, 3, "late").with(700, 3, "early"))
	wantMistake(t, err, "line 1400", "early")
	random.Shuffle(3000, func(i, j int) { c[i+1], c[j+1] = c[j+1], c[i+1] })
	wantSame(t, must(read(4, c)), want)
}

func TestKeepingInPlaceEqualsCopying(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &input.Matrix{Features: make([]string, rapid.IntRange(1, 12).Draw(t, "rows")), Samples: make([]string, 3)}
		for i := range 3 * len(m.Features) {
			m.Values = append(m.Values, float64(i))
		}
		some := func(n int) []int {
			return rapid.Permutation(seq.Places(n)).Draw(t, "order")[:rapid.IntRange(0, n).Draw(t, "kept")]
		}
		features, samples := some(len(m.Features)), some(3)
		want := m.SelectFeatures(features).SelectSamples(samples)
		m.KeepFeatures(features)
		if m.KeepSamples(samples); !slices.Equal(m.Values, want.Values) {
			t.Fatalf("got %v, want %v", m.Values, want.Values)
		}
	})
}

func TestAMatrixPastTheMemoryIsRefusedWithItsSize(t *testing.T) {
	row := "\t" + strings.Repeat("1.5\t", 999) + "2.5\n"
	path := write(t, "large", strings.Repeat("TP53"+row, 4000))
	_, err := prepared(&input.Loader{Memory: 10e6}, []string{path}, cohort.Defaults())
	wantMistake(t, err, "needs about", "MB of memory", "10 MB is allowed", "--memory")
}
