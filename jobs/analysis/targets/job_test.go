package targets

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/testkit"
)

func run(t *testing.T, l input.Loader, o Options) testkit.Outcome {
	t.Helper()
	d := &jobs.Draft{}
	job, err := Prepare(d, &l, o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, d, job)
}

// called returns the miRNAs of a table's rows with q ≤ 0.05.
func called(out testkit.Outcome, table string) (mirnas []string) {
	for _, row := range out.Table(table) {
		if row.Float("q") <= stat.Significant {
			mirnas = append(mirnas, row["mirna"])
		}
	}
	return mirnas
}

const mirnaCount, geneCount = 30, 600

// simulation is a cohort whose miRNAs and genes share hidden factors, with a table
// that favours the later genes. Those also fall with every miRNA's common level.
type simulation struct {
	mirnas, genes [][]float64
	targets       [][]int
	lines         []string // of the table
}

var mirnaNames, geneNames = testkit.Numbered("hsa-miR-1%02d-5p", mirnaCount), testkit.Numbered("GENE%03d", geneCount)

func simulate(seed uint64, samples int) *simulation {
	random, rows := rand.New(rand.NewPCG(seed, 0)), testkit.Correlated(seed, mirnaCount+geneCount, samples)
	s := &simulation{mirnas: rows[:mirnaCount], genes: rows[mirnaCount:]}
	for _, name := range mirnaNames {
		targets := seq.Where(geneCount, func(gene int) bool { return random.Float64() < 0.2*float64(gene)/geneCount })
		for _, gene := range targets {
			s.lines = append(s.lines, fmt.Sprintf("%s\t%s\t%.3f", name, geneNames[gene], -0.01-0.2*random.ExpFloat64()))
		}
		s.targets = append(s.targets, targets)
	}
	for sample := range samples {
		level := 0.4 * random.NormFloat64()
		for _, row := range s.mirnas {
			row[sample] += level
		}
		for gene, row := range s.genes {
			row[sample] -= level * float64(gene) / geneCount
		}
	}
	return s
}

func (s *simulation) repress(mirna int, genes []int, strength float64) {
	for _, gene := range genes {
		floats.AddScaled(s.genes[gene], -strength, stat.Standardised(s.mirnas[mirna]))
	}
}

func (s *simulation) options(t *testing.T) Options {
	o, samples := Defaults(), testkit.Numbered("S%02d", len(s.genes[0]))
	o.MiRNA = []string{testkit.WriteMatrix(t, "mirna.tsv", mirnaNames, samples, s.mirnas)}
	o.MRNA = []string{testkit.WriteMatrix(t, "mrna.tsv", geneNames, samples, s.genes)}
	o.Targets = []string{testkit.WriteFile(t, "targets.tsv", "mirna\tgene\tscore\n"+strings.Join(s.lines, "\n")+"\n")}
	return o
}

// sheet makes the even samples tumours.
func sheet(t *testing.T, samples int) string {
	text := "sample\tgroup\n"
	for i, name := range testkit.Numbered("S%02d", samples) {
		text += name + "\t" + []string{"tumour", "normal"}[i%2] + "\n"
	}
	return testkit.WriteFile(t, "samples.tsv", text)
}

func TestFindsThePlantedRegulatorInAnyOrderOfLines(t *testing.T) {
	s := simulate(1, 60)
	s.repress(3, s.targets[3], 0.25)
	s.repress(5, s.targets[5], -0.25)
	out := run(t, input.Loader{}, s.options(t))
	if got := called(out, "regulators.tsv"); !slices.Equal(got, mirnaNames[3:4]) || !strings.Contains(out.Page.Findings[0], mirnaNames[3]) {
		t.Errorf("called %v in %q", got, out.Page.Findings)
	}
	pairs := out.Table("pairs.tsv")
	if own := seq.CountFunc(pairs[:20], func(p testkit.Row) bool { return p["mirna"] == mirnaNames[3] && p.Float("rho") < 0 }); own < 12 || len(pairs) != len(s.lines) {
		t.Errorf("%d of the best 20 pairs are the regulator's, among %d", own, len(pairs))
	}
	for _, p := range pairs[:50] {
		x, y := s.mirnas[slices.Index(mirnaNames, p["mirna"])], s.genes[slices.Index(geneNames, p["gene"])]
		line := fmt.Sprintf("%s\t%s\t%.3f", p["mirna"], p["gene"], -p.Float("site_score"))
		if rho := gonum.Correlation(stat.Ranks(x), stat.Ranks(y), nil); math.Abs(rho-p.Float("rho")) > 1e-4 || !slices.Contains(s.lines, line) || p["evidence"] != "predicted" {
			t.Errorf("pair %v has ρ = %g", p, rho)
		}
	}
	slices.Reverse(s.lines)
	if !reflect.DeepEqual(run(t, input.Loader{}, s.options(t)).Files, out.Files) {
		t.Error("the order of lines changed the result")
	}
}

func TestTestsATableOfOneMiRNA(t *testing.T) {
	s := simulate(2, 60)
	s.repress(0, s.targets[0], 0.3)
	s.lines = s.lines[:len(s.targets[0])]
	if got := called(run(t, input.Loader{}, s.options(t)), "regulators.tsv"); !slices.Equal(got, mirnaNames[:1]) {
		t.Errorf("called %v", got)
	}
}

func TestFindsNothingInSharedFactorsAndSiteLoad(t *testing.T) {
	const runs = 30
	fired := seq.Where(runs, func(seed int) bool {
		return len(called(run(t, input.Loader{}, simulate(uint64(seed), 12+2*seed).options(t)), "regulators.tsv")) > 0
	})
	if len(fired) > runs/10 {
		t.Errorf("runs %v of %d found a regulator", fired, runs)
	}
}

func TestAContrastPutsOpposedPairsFirst(t *testing.T) {
	const samples = 20
	s := simulate(3, samples)
	for sample := 0; sample < samples; sample += 2 {
		s.mirnas[4][sample] += 4
		for _, gene := range s.targets[4][:12] {
			s.genes[gene][sample] -= 4
		}
	}
	o := s.options(t)
	o.Cohort.Samples, o.Cohort.Contrast = sheet(t, samples), "group:tumour:normal"
	out := run(t, input.Loader{}, o)
	pairs, changed := out.Table("pairs.tsv"), out.Table("changed.tsv")[0]
	for _, p := range pairs[:12] {
		if p["mirna"] != mirnaNames[4] || p["opposed"] != "TRUE" || p.Float("mirna_logfc") < 3 || p.Float("gene_logfc") > -2.5 {
			t.Errorf("a leading pair is %v", p)
		}
	}
	if changed["mirna"] != mirnaNames[4] || changed["opposed"] != "12" || changed.Float("overlap_q") > 1e-6 {
		t.Errorf("the first changed miRNA is %v", changed)
	}
	if !slices.IsSortedFunc(pairs, func(a, b testkit.Row) int { return int(1000 * (b.Float("score") - a.Float("score"))) }) {
		t.Error("the scores do not fall")
	}
	tumours := seq.Where(samples, func(sample int) bool { return sample%2 == 0 })
	x, y := seq.Pick(s.mirnas[4], tumours), seq.Pick(s.genes[slices.Index(geneNames, pairs[0]["gene"])], tumours)
	if rho := gonum.Correlation(stat.Ranks(x), stat.Ranks(y), nil); math.Abs(rho-pairs[0].Float("rho_case")) > 1e-6 {
		t.Errorf("pair %v has ρ = %g in the tumours", pairs[0], rho)
	}

	// The groups' difference is no correlation, with or without the contrast, unless it is asked for.
	meanRho := func() (mean float64) {
		for _, p := range run(t, input.Loader{}, o).Table("pairs.tsv") {
			if p["mirna"] == mirnaNames[4] && slices.Index(geneNames, p["gene"]) <= s.targets[4][11] {
				mean += p.Float("rho") / 12
			}
		}
		return mean
	}
	for _, o.Cohort.Contrast = range []string{"group:tumour:normal", ""} {
		o.Cohort.Covariates = nil
		adjusted := meanRho()
		if o.Cohort.Covariates = []string{"none"}; adjusted < -0.3 || meanRho() > -0.6 {
			t.Errorf("contrast %q: the mean ρ is %.2f adjusted and %.2f pooled", o.Cohort.Contrast, adjusted, meanRho())
		}
	}
}

func TestNamesOnlyThePathwayThatHoldsTheTargets(t *testing.T) {
	s := simulate(4, 80)
	s.repress(3, s.targets[3], 0.4)
	followers := seq.Without(seq.Places(geneCount), s.targets[3])[:40]
	s.repress(3, followers, 0.4)
	set := func(name string, genes []int) string {
		return name + "\tna\t" + strings.Join(seq.Pick(geneNames, genes), "\t") + "\n"
	}
	o := s.options(t)
	o.GeneSets = []string{testkit.WriteFile(t, "sets.gmt", set("TARGETS", s.targets[3][:25])+set("FOLLOWERS", followers)+set("LOADED", seq.Places(geneCount)[500:]))}
	var found []string
	for _, row := range run(t, input.Loader{}, o).Table("pathways.tsv") {
		if row.Float("q") <= stat.Significant {
			found = append(found, row["mirna"]+" "+row["id"])
		}
	}
	if !slices.Equal(found, []string{mirnaNames[3] + " TARGETS"}) {
		t.Errorf("found %v", found)
	}
}

func TestJoinsTablesAndBearsMissingValues(t *testing.T) {
	s := simulate(5, 30)
	gene := s.targets[0][0]
	s.genes[gene][3], s.mirnas[0][7] = math.NaN(), math.NaN()
	o := s.options(t)
	o.Targets = append(o.Targets, testkit.WriteFile(t, "mirtarbase.tsv", "miRNA\tTarget Gene\tSupport Type\tReferences (PMID)\n"+
		mirnaNames[0]+"\t"+geneNames[gene]+"\tFunctional MTI\t18392778\n"+mirnaNames[0]+"\tGENE000\tFunctional MTI\t18392779\n"))
	var got []string
	for _, p := range run(t, input.Loader{}, o).Table("pairs.tsv") {
		if p["pmids"] != "" {
			got = append(got, fmt.Sprint(p["evidence"], " ", p["pmids"], " ", p["site_score"] == "NA", " ", math.IsNaN(p.Float("score"))))
		}
	}
	if slices.Sort(got); !slices.Equal(got, []string{"both 18392778 false false", "validated 18392779 true false"}) {
		t.Errorf("the cited pairs are %q", got)
	}
}

func TestRefusesBadInput(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"--mirna and --mrna are needed": func(o *Options) { o.MiRNA = nil },
		"--targets is needed":           func(o *Options) { o.Targets = nil },
		"it has 4 samples":              func(o *Options) { *o = simulate(1, 4).options(t) },
		"none of its pairs": func(o *Options) {
			o.Targets = []string{testkit.WriteFile(t, "t.tsv", "mirna\tgene\nhsa-miR-100-5p\tTP53\nhsa-miR-21-5p\tGENE001\n")}
		},
	} {
		o := simulate(1, 10).options(t)
		change(&o)
		if _, err := Prepare(&jobs.Draft{}, new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLeadsFromThyroidPairsToTheKnownMiRNAs(t *testing.T) {
	o, folder := Defaults(), testkit.Shared(t, "data/expression/thyroid_paired")
	o.MiRNA, o.MRNA = []string{folder + "/mirna.csv.gz"}, []string{folder + "/genes.csv.gz"}
	o.Cohort.Samples, o.Cohort.Contrast = folder+"/samples.csv", "disease:PTC:NTH"
	o.Targets = []string{testkit.Shared(t, "data/prepared/targetscan-families.gmt"), testkit.Shared(t, "data/targets/mirtarbase_2021_strong.tsv.gz")}
	out := run(t, input.Loader{Families: testkit.Shared(t, "data/targets/miR_Family_Info.txt")}, o)
	best := out.Table("pairs.tsv")[:50]
	for _, mirna := range []string{"hsa-miR-146b-5p", "hsa-miR-221-3p", "hsa-miR-222-3p"} {
		leads := slices.ContainsFunc(best, func(p testkit.Row) bool { return p["mirna"] == mirna && p.Float("gene_logfc") < 0 })
		if !leads || !strings.Contains(strings.Join(out.Page.Findings, " "), mirna+" rose") {
			t.Errorf("%s is not both among the best 50 pairs and in %q", mirna, out.Page.Findings)
		}
	}
}
