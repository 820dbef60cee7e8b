package loops

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// matrixFile writes twelve samples, the last six of them tumours, in which each feature moves by its change.
func matrixFile(t *testing.T, prefix, filler string, changes map[string]float64) string {
	for i := range 60 {
		changes[fmt.Sprint(filler, 1000+i)] = 0
	}
	var text strings.Builder
	text.WriteString("id")
	for s := range 12 {
		fmt.Fprintf(&text, "\t%s%02d", prefix, s)
	}
	for name, change := range changes {
		text.WriteString("\n" + name)
		random := stat.Stream(1, name)
		for s := range 12 {
			fmt.Fprintf(&text, "\t%.3f", 8+0.2*random.NormFloat64()+change*float64(s/6))
		}
	}
	return testkit.WriteFile(t, "matrix.tsv", text.String()+"\n")
}

// example is a small study whose matrices share no sample, and whose rows come in map order.
func example(t *testing.T) Options {
	sheet := "sample\tgroup\tbatch\tward\tage\tgrade\tleft\tright\n"
	for _, prefix := range []string{"gene_", "mir_"} {
		for s := range 12 {
			sheet += fmt.Sprintf("%s%02d\t%s\t%d\t%s\t%d\t%s\t%d\t%d\n", prefix, s, []string{"normal", "Tumour"}[s/6], s%3,
				[]string{"north", "south", "east", "west"}[s/3], 40+s*7%13, []string{"NA", "high"}[s/6], s%5, s%5+s/6)
		}
	}
	o := Defaults()
	o.Cohort.Samples, o.Cohort.Contrast = testkit.WriteFile(t, "samples.tsv", sheet), "group:tumour:normal"
	o.MRNA = []string{matrixFile(t, "gene_", "ZNF", map[string]float64{"TP53": -2, "MYC": 3, "BBC3": -1, "PTEN": -2, "BAX": 1, "CDK2": 0})}
	o.MiRNA = []string{matrixFile(t, "mir_", "hsa-miR-", map[string]float64{"hsa-miR-125b-5p": 2, "hsa-miR-17-5p": 1, "hsa-miR-21-5p": 0})}
	o.Targets = []string{
		testkit.WriteFile(t, "predicted.tsv", "mirna\tgene\nhsa-miR-125b-5p\tTP53\nhsa-miR-125b-5p\tBBC3\nhsa-miR-125b-5p\tBAX\n"+
			"hsa-miR-17-5p\tCDK2\nhsa-miR-21-5p\tTP53\nhsa-miR-21-5p\tBBC3\n"),
		testkit.WriteFile(t, "validated.tsv", "miRTarBase ID\tmiRNA\tSpecies (miRNA)\tTarget Gene\tSupport Type\tReferences (PMID)\n"+
			"MIRT1\thsa-miR-125b-5p\tHomo sapiens\tTP53\tFunctional MTI\t11111111\nMIRT2\thsa-miR-17-5p\tHomo sapiens\tPTEN\tFunctional MTI\t22222222\n"),
	}
	o.TFGene = []string{testkit.WriteFile(t, "trrust.tsv", "TP53\tBBC3\tActivation\t33333333\nTP53\tBBC3\tUnknown\t44444444\nMYC\tPTEN\tRepression\t55555555\n"+
		"TP53\tBAX\tActivation\t66666666\nTP53\tBAX\tRepression\t77777777\nMYC\tCDK2\tUnknown\t88888888\n")}
	o.TFMiRNA = []string{testkit.WriteFile(t, "transmir.tsv", "gene\tmir\tactive\tpmid\torganism\n"+
		"TP53\tmir-125b\tRepression\t12121212\thuman\nMYC\tmir-17\tActivation\t13131313\thuman\nMYC\tmir-125b\tRegulation\t14141414\thuman\n")}
	return o
}

func run(t *testing.T, o Options) (testkit.Outcome, string) {
	t.Helper()
	d := &jobs.Draft{Seed: 1}
	l := new(input.Loader)
	job, err := Prepare(d, l, o)
	must(t, err)
	var notes string
	for _, note := range l.Notes {
		notes += note.Text + "\n"
	}
	return testkit.Run(t, Analysis, d, job), notes
}

// lines joins some columns of each row of a table, sorted.
func lines(out testkit.Outcome, table string, columns ...string) []string {
	return slices.Sorted(slices.Values(testkit.Lines(out.Table(table), columns...)))
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestWorkedExample(t *testing.T) {
	out, notes := run(t, example(t))
	wantLines(t, lines(out, "loops.tsv", "type", "coherent", "consistent", "mirna", "tf", "gene", "gene_evidence", "tf_evidence"),
		"I TRUE TRUE hsa-miR-125b-5p TP53 BBC3 predicted both",
		"II-A TRUE TRUE hsa-miR-125b-5p TP53 BBC3 predicted NA",
		"II-B TRUE TRUE hsa-miR-17-5p MYC PTEN validated NA")
	wantLines(t, lines(out, "feedback.tsv", "mirna", "tf", "type", "pmids"), "hsa-miR-125b-5p TP53 double-negative 11111111;12121212")
	wantText(t, notes, "--tf-gene: left out of the loops 1 edge with no sign and 1 with both",
		"--tf-mirna: left out of the loops 1 edge with no sign and 0 with both")
	wantLines(t, lines(out, "mirna-tf.tsv", "mirna", "tf", "interaction", "consistent", "loops"), "hsa-miR-125b-5p TP53 TF represses miRNA TRUE 1",
		"hsa-miR-125b-5p TP53 miRNA represses TF TRUE 1", "hsa-miR-17-5p MYC TF activates miRNA TRUE 1")
	wantText(t, strings.Join(out.Page.Findings, "\n"), "hsa-miR-125b-5p ⊣ TP53 → BBC3 and hsa-miR-125b-5p ⊣ BBC3 (type I coherent)",
		"TP53 ⊣ hsa-miR-125b-5p ⊣ BBC3 and TP53 → BBC3", "MYC → hsa-miR-17-5p ⊣ PTEN and MYC ⊣ PTEN", "100.0% of the feed-forward loops", "no more than chance")

	p := map[string]float64{}
	for _, row := range slices.Concat(out.Table("mrna.tsv"), out.Table("mirna.tsv")) {
		p[row["id"]] = row.Float("p")
	}
	for _, row := range out.Table("loops.tsv") {
		want := -2 * math.Log(p[row["mirna"]]*p[row["tf"]]*p[row["gene"]])
		if math.Abs(row.Float("fisher")-want) > 1e-3 {
			t.Errorf("%v: want a Fisher statistic of %v", row, want)
		}
	}
	if edges := out.Page.Networks[0].Edges; len(edges) != 7 || len(out.Page.Figures) != 6 {
		t.Errorf("%d figures, and the edges %+v", len(out.Page.Figures), edges)
	}
}

func TestTheTableIsTheSameInParts(t *testing.T) {
	d := &jobs.Draft{Seed: 1}
	job, err := Prepare(d, new(input.Loader), example(t))
	must(t, err)
	whole := testkit.Run(t, Analysis, d, job)
	job.(*Job).Possible.FeedForward = 4 * partLoops
	parted := testkit.Run(t, Analysis, d, job)
	if rows := parted.Steps[len(parted.Steps)-2]; rows.Shards != 5 || !bytes.Equal(parted.Files["loops.tsv"], whole.Files["loops.tsv"]) {
		t.Errorf("%d shards of %s wrote\n%s", rows.Shards, rows.Name, parted.Files["loops.tsv"])
	}
}

func TestTypeIIINeedsADeregulatedOrNamedPathway(t *testing.T) {
	o := example(t)
	o.Test.MinSetSize = 3
	o.PathwayEdges = []string{testkit.WriteFile(t, "edges.tsv", "pathway\tfrom_symbol\tto_symbol\n"+
		"death\tTP53\tBBC3\ndeath\tBBC3\tTP53\ndeath\tBBC3\tBBC3\ndeath\tTP53\tPTEN\ntiny\tTP53\tBAX\n")}
	out, _ := run(t, o)
	wantLines(t, lines(out, "loops.tsv", "type", "consistent", "tf", "gene", "pathways")[3:], "III TRUE BBC3 TP53 death")
	wantLines(t, lines(out, "pathways.tsv", "id", "genes", "direction", "deregulated"), "death 3 down TRUE")
	wantLines(t, lines(out, "pathway-targets.tsv", "mirna", "gene"), "hsa-miR-125b-5p BBC3", "hsa-miR-125b-5p TP53", "hsa-miR-17-5p PTEN")

	o.Pathways = []string{"Tiny"}
	out, _ = run(t, o)
	wantLines(t, lines(out, "loops.tsv", "type", "consistent", "tf", "gene", "pathways")[3:], "III FALSE TP53 BAX tiny")
	wantLines(t, lines(out, "pathway-targets.tsv", "pathway", "gene", "consistent"), "tiny BAX FALSE", "tiny TP53 TRUE")
}

func TestTablesThatAgreeAndSharedTargets(t *testing.T) {
	o := example(t)
	o.Targets = append(o.Targets, testkit.WriteFile(t, "more.tsv", "mirna\tgene\nhsa-miR-17-5p\tPTEN\nhsa-miR-17-5p\tTP53\nhsa-miR-17-5p\tBBC3\n"))
	out, _ := run(t, o)
	wantLines(t, lines(out, "shared-targets.tsv", "gene", "count"), "BBC3 2", "TP53 2")

	o.Agree = 2
	out, notes := run(t, o)
	wantText(t, notes, "kept the 2 of 9 pairs")
	wantLines(t, lines(out, "loops.tsv", "mirna", "tf", "gene", "gene_evidence"), "hsa-miR-17-5p MYC PTEN both")
}

func TestInvolving(t *testing.T) {
	for _, c := range []struct {
		names     []string
		exclusive bool
		want      []string
	}{
		{[]string{"pten"}, false, []string{"II-B"}},
		{[]string{"hsa-mir-125b", "PTEN"}, false, []string{"I", "II-A", "II-B"}},
		{[]string{"hsa-mir-125b", "PTEN", "TP53", "BBC3"}, true, []string{"I", "II-A"}},
		{[]string{"CDK2"}, false, nil},
	} {
		o := example(t)
		o.Involving, o.Exclusive = c.names, c.exclusive
		out, _ := run(t, o)
		wantLines(t, lines(out, "loops.tsv", "type"), c.want...)
		wantText(t, strings.Join(out.Page.Findings, "\n"), fmt.Sprintf("leaves out %d.", 3-len(c.want)))
	}
}

func TestNoLoopIsAResult(t *testing.T) {
	o := example(t)
	o.Test.FDR = 1e-200
	out, _ := run(t, o)
	wantLines(t, lines(out, "loops.tsv", "type"))
	wantText(t, strings.Join(out.Page.Findings, "\n"), "removed 3 of the 3 miRNAs and 2 of the 2 TFs")
}

func TestCovariatesSayHowTheyWereRead(t *testing.T) {
	o := example(t)
	o.Cohort.Covariates = []string{"batch", "age", "left:category"}
	_, notes := run(t, o)
	wantText(t, notes, `"batch" as 3 categories`, `"age" as a number`, `"left" as 5 categories`)
}

func TestOrderOfLinesChangesNoByte(t *testing.T) {
	first, _ := run(t, example(t))
	o := example(t)
	slices.Reverse(o.Targets)
	for _, path := range []string{o.Cohort.Samples, o.Targets[0], o.Targets[1], o.TFMiRNA[0]} {
		content, err := os.ReadFile(path)
		must(t, err)
		rows := slices.Collect(bytes.Lines(content))
		slices.Reverse(rows[1:])
		must(t, os.WriteFile(path, bytes.Join(rows, nil), 0o600))
	}
	second, _ := run(t, o)
	for name, content := range first.Files {
		if !bytes.Equal(content, second.Files[name]) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestBadInput(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Options)
		want   []string
	}{
		"missing group":       {func(o *Options) { o.Cohort.Contrast = "group:tumor:normal" }, []string{`"group"`, `"tumor" in 0`, `"Tumour" (6)`, `"normal" (6)`}},
		"missing column":      {func(o *Options) { o.Cohort.Contrast = "grop:tumour:normal" }, []string{"grop", "group"}},
		"short contrast":      {func(o *Options) { o.Cohort.Contrast = "group" }, []string{"COLUMN:CASE:CONTROL"}},
		"one group":           {func(o *Options) { o.Cohort.Contrast = "group:normal:Normal" }, []string{"with itself"}},
		"confounded":          {func(o *Options) { o.Cohort.Covariates = []string{"age", "ward"} }, []string{`"ward" is confounded with "group"`, `"east" (3), "west" (3) in tumour`}},
		"jointly confounded":  {func(o *Options) { o.Cohort.Covariates = []string{"left", "right"} }, []string{`"right", together with left,`}},
		"known in one group":  {func(o *Options) { o.Cohort.Covariates = []string{"grade"} }, []string{`"grade"`, `missing (6) in normal`}},
		"text as a number":    {func(o *Options) { o.Cohort.Covariates = []string{"ward:number"} }, []string{"column ward", "not a number"}},
		"too many surrogates": {func(o *Options) { o.Test.Surrogates = "10" }, []string{"--surrogates", "at most 9"}},
		"bad surrogates":      {func(o *Options) { o.Test.Surrogates = "-1" }, []string{"--surrogates"}},
		"bad rate":            {func(o *Options) { o.Test.FDR = math.NaN() }, []string{"--fdr"}},
		"unknown molecule":    {func(o *Options) { o.Involving = []string{"PTNE"} }, []string{"PTNE", "PTEN"}},
		"unknown pathway":     {func(o *Options) { o.Pathways = []string{"death"} }, []string{`--pathway "death"`}},
		"too few tables":      {func(o *Options) { o.Agree = 3 }, []string{"--agree", "which is 2"}},
		"exclusive alone":     {func(o *Options) { o.Exclusive = true }, []string{"--involving"}},
		"no targets":          {func(o *Options) { o.Targets = nil }, []string{"--targets"}},
		"swapped matrices":    {func(o *Options) { o.MRNA, o.MiRNA = o.MiRNA, o.MRNA }, []string{"miRNAs"}},
		"swapped TF tables":   {func(o *Options) { o.TFGene, o.TFMiRNA = o.TFMiRNA, o.TFGene }, []string{"--tf-gene transmir.tsv", "they look like miRNAs"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := example(t)
			c.change(&o)
			_, err := Prepare(&jobs.Draft{}, new(input.Loader), o)
			if !mistake.Is(err) {
				t.Fatalf("got %v, want an input error", err)
			}
			wantText(t, err.Error(), c.want...)
		})
	}
}
