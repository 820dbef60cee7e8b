package regulome

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

// tables is a small literature. The weights of its diseases are 3, 1, 2, 1, 1
// and 1: their mean is 1.5, and their sample variance 3.5/5.
func tables(t *testing.T, arrange func([]string)) Options {
	file := func(header string, rows ...string) []string {
		arrange(rows)
		return []string{testkit.WriteFile(t, "table.tsv", strings.ReplaceAll(header+"\n"+strings.Join(rows, "\n")+"\n", "|", "\t"))}
	}
	return Options{
		Random: Defaults().Random,
		Diseases: file("mirna|disease|pmid",
			"hsa-mir-21|Glioma|1000001", "hsa-mir-21|Glioma|1000001", "hsa-mir-21|glioma |1000002", "HSA-MIR-21|Glioma|999999",
			"hsa-mir-21|Asthma|1000003", "hsa-mir-155|Glioma|1000001", "hsa-mir-155|Glioma|1000004", "hsa-mir-155|Lupus, Systemic|1000005",
			"hsa-let-7a-1|Asthma|1000006", "hsa-let-7a-2|Asthma|1000006"),
		Chemicals: file("mirna|chemical|direction|pmid",
			"hsa-miR-21|Curcumin|down-regulated|2000001", "hsa-miR-155|Curcumin|up-regulated|2000002",
			"hsa-miR-155|Ethanol|up-regulated|2000003", "hsa-let-7a|Nicotine|down-regulated|2000004"),
		Targets: file("mirna|gene|pmid",
			"hsa-miR-21-5p|PTEN|3000001", "hsa-miR-21-3p|PTEN|3000001", "hsa-miR-21-5p|PTEN|3000002", "hsa-miR-21-5p|PDCD4|3000003",
			"hsa-miR-155-5p|SOCS1|3000004", "hsa-let-7a-5p|KRAS|3000005", "hsa-miR-9-5p|CDH1|3000006"),
		TFMiRNA:  file("tf|mirna|sign|pmid", "STAT3|hsa-mir-21|Activation|4000001", "MYC|hsa-mir-155|Repression|4000002"),
		TFGene:   file("tf|gene|sign|pmid", "STAT3|PTEN|Repression|5000001", "STAT3|KRAS|Activation|5000002", "MYC|PTEN|Activation|5000003"),
		GeneSets: file("first|-|PTEN|PDCD4|ELSEWHERE", "second|-|KRAS|CDH1"),
	}
}

func asGiven([]string) {}

func run(t *testing.T, o Options) testkit.Outcome {
	t.Helper()
	var draft jobs.Draft
	o.Random = Defaults().Random
	job, err := Prepare(&draft, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &draft, job)
}

func TestQueriesCountPapers(t *testing.T) {
	bothMiRNAs := []string{"Glioma 5 999999;1000001;1000002;1000004", "Asthma 1 1000003", "Lupus, Systemic 1 1000005"}
	for name, test := range map[string]struct {
		ask  func(*Options)
		want map[string][]string // read off the tables above
	}{
		"profile": {func(o *Options) { o.MiRNA = []string{" HSA-MIR-21"} }, map[string][]string{
			"diseases.tsv": {"Glioma 3 999999;1000001;1000002", "Asthma 1 1000003"}, "chemicals.tsv": {"Curcumin 1 2000001"},
			"tfs.tsv": {"STAT3 1 4000001"}}},
		"a paper on both arms counts once": {func(o *Options) { o.MiRNA = []string{"hsa-mir-21"} }, map[string][]string{
			"targets.tsv": {"PTEN 2 3000001;3000002", "PDCD4 1 3000003"}}},
		"an old name in one file does not hide the arms in another": {func(o *Options) {
			o.MiRNA = []string{"hsa-mir-21"}
			o.Targets = append(o.Targets, testkit.WriteFile(t, "old.tsv", "mirna\tgene\tpmid\nhsa-miR-21\tTPM1\t3000007\n"))
		}, map[string][]string{"targets.tsv": {"PTEN 2 3000001;3000002", "PDCD4 1 3000003", "TPM1 1 3000007"}}},
		"a stray row without a locus does not hide the loci": {func(o *Options) {
			o.Chemical = []string{"Nicotine"}
			o.Diseases = []string{testkit.WriteFile(t, "hmdd.tsv", "mirna\tdisease\tpmid\nhsa-let-7a\tGlioma\t1000001\nhsa-let-7a-2\tAsthma\t1000006\n")}
		}, map[string][]string{"diseases.tsv": {"Asthma 1 1000006", "Glioma 1 1000001"}}},
		"a miRNA in one table only": {func(o *Options) { o.MiRNA = []string{"hsa-mir-9"} }, map[string][]string{
			"diseases.tsv": nil, "targets.tsv": {"CDH1 1 3000006"}}},
		"miRNAs": {func(o *Options) { o.MiRNA = []string{"hsa-mir-21,hsa-mir-155", "hsa-miR-21"} }, map[string][]string{"diseases.tsv": bothMiRNAs}},
		"chemical": {func(o *Options) { o.Chemical = []string{"curcumin"} }, map[string][]string{
			"mirnas.tsv": {"hsa-miR-155 1 2000002", "hsa-miR-21 1 2000001"}, "diseases.tsv": bothMiRNAs}},
		"a paper on two loci counts once": {func(o *Options) { o.Chemical = []string{"Nicotine"} }, map[string][]string{
			"diseases.tsv": {"Asthma 1 1000006"}}},
		"genes, one reached by both arms": {func(o *Options) { o.Gene = []string{"pten", "SOCS1"} }, map[string][]string{"diseases.tsv": bothMiRNAs}},
		"TF": {func(o *Options) { o.TF = []string{"MYC"} }, map[string][]string{
			"diseases.tsv": {"Glioma 2 1000001;1000004", "Lupus, Systemic 1 1000005"}}},
		"disease": {func(o *Options) { o.Disease = []string{"lupus, systemic", "Asthma"} }, map[string][]string{
			"chemicals.tsv": {"Curcumin 2 2000001;2000002", "Ethanol 1 2000003", "Nicotine 1 2000004"}}},
	} {
		o := tables(t, asGiven)
		test.ask(&o)
		outcome := run(t, o)
		for file, want := range test.want {
			if got := testkit.Lines(outcome.Table(file), "name", "count", "pmids"); !slices.Equal(got, want) {
				t.Errorf("%s: %s is %q, want %q", name, file, got, want)
			}
		}
	}
}

func TestProfileScoresPathwaysAndCircuits(t *testing.T) {
	o := tables(t, asGiven)
	o.MiRNA = []string{"hsa-mir-21"}
	outcome := run(t, o)
	if z, want := outcome.Table("diseases.tsv")[0].Float("z"), (3-1.5)/math.Sqrt(0.7); math.Abs(z-want) > 1e-6 {
		t.Errorf("Z = %g, want %g", z, want)
	}
	for file, want := range map[string][2][]string{
		// All chemicals weigh 1, so their sd is 0.
		"chemicals.tsv": {{"z", "direction"}, {"NA down"}},
		"pathways.tsv":  {{"name", "count", "size", "genes"}, {"first 2 2 PDCD4;PTEN"}},
		"circuits.tsv":  {{"tf", "gene", "role", "direction", "pmids"}, {"STAT3 PTEN regulator down 5000001"}},
	} {
		if got := testkit.Lines(outcome.Table(file), want[0]...); !slices.Equal(got, want[1]) {
			t.Errorf("%s is %q, want %q", file, got, want[1])
		}
	}
	for _, edge := range outcome.Page.Networks[0].Edges {
		if edge.Source != "hsa-mir-21" && edge.Target != "hsa-mir-21" || len(edge.PMIDs) != int(edge.Score) {
			t.Errorf("edge %+v should join the miRNA as it was typed, and list its papers", edge)
		}
	}
}

func TestAMouseMiRNAGetsTheMouseRows(t *testing.T) {
	table := testkit.WriteFile(t, "sm2mir.tsv", "mirna\tchemical\tspecies\tpmid\n"+
		"miR-21\tCurcumin\tHomo sapiens\t2000001\nmiR-21\tEthanol\tMus musculus\t2000002\n")
	out := run(t, Options{Chemicals: []string{table}, MiRNA: []string{"mmu-miR-21"}})
	if got := testkit.Lines(out.Table("chemicals.tsv"), "name"); !slices.Equal(got, []string{"Ethanol"}) {
		t.Errorf("got %q", got)
	}
}

func TestOrderOfRowsAndNamesChangesNoByte(t *testing.T) {
	forwards, backwards := tables(t, asGiven), tables(t, slices.Reverse)
	forwards.MiRNA, backwards.MiRNA = []string{"hsa-mir-21", "hsa-let-7a"}, []string{"hsa-let-7a", "hsa-mir-21"}
	first, second := run(t, forwards), run(t, backwards)
	for name, content := range first.Files {
		if !bytes.Equal(content, second.Files[name]) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestBadQueriesAreRefused(t *testing.T) {
	for want, ask := range map[string]func(*Options){
		`nearest names are "Glioma"`:     func(o *Options) { o.Disease = []string{"Glyoma"} },
		`nearest names are "Curcumin"`:   func(o *Options) { o.Chemical = []string{"curcumine"} },
		`nearest names are "PTEN"`:       func(o *Options) { o.Gene = []string{"PTEN1"} },
		`"hsa-mir-211" is not known`:     func(o *Options) { o.MiRNA = []string{"hsa-mir-211"} },
		`--mirna "" is not known`:        func(o *Options) { o.MiRNA = []string{""} },
		"say what to look up":            func(*Options) {},
		"--mirna and --gene":             func(o *Options) { o.MiRNA, o.Gene = []string{"hsa-mir-21"}, []string{"PTEN"} },
		"--chemical needs --chemicals":   func(o *Options) { o.Chemical, o.Chemicals = []string{"Curcumin"}, nil },
		"--gene-sets needs --targets":    func(o *Options) { o.MiRNA, o.Targets = []string{"hsa-mir-21"}, nil },
		"--mirna needs a table to look ": func(o *Options) { *o = Options{Random: 100, MiRNA: []string{"hsa-mir-21"}} },
	} {
		o := tables(t, asGiven)
		ask(&o)
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want a user's error with %q", err, want)
		}
	}
}

func TestProfileOfMir21InThePublicTables(t *testing.T) {
	path := func(name string) []string { return []string{testkit.Shared(t, "data/"+name)} }
	outcome := run(t, Options{
		Diseases: path("disease/hmdd_v2.txt.gz"), Chemicals: path("chemical/SM2miR3_2015.txt.gz"),
		Targets: path("targets/mirtarbase_2021_strong.tsv.gz"), TFMiRNA: path("tf/transmir_v1.2_tab.txt"), MiRNA: []string{"hsa-mir-21"},
	})
	// The leaders by `cut | sort -u | uniq -c` on each file.
	for file, leader := range map[string]string{"diseases.tsv": "Breast Neoplasms", "targets.tsv": "PTEN", "tfs.tsv": "STAT3", "chemicals.tsv": "17beta-estradiol (E2)"} {
		rows := outcome.Table(file)
		if rows[0]["name"] != leader {
			t.Errorf("%s starts with %v, want %s", file, rows[0], leader)
		}
		for _, row := range rows {
			if listed := strings.Count(row["pmids"], ";") + 1; row["pmids"] != "" && listed != int(row.Float("count")) {
				t.Errorf("%s: %d PMIDs for %v", file, listed, row)
			}
		}
	}
}
