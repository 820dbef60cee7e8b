package input_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/check"
	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
)

// cellOf writes a cell from one feature's reads in the samples A1, A2, B1 and B2.
type cellOf func(reads []float64, sample int) any

var (
	whole   cellOf = func(r []float64, j int) any { return r[j] }
	scaled  cellOf = func(r []float64, j int) any { return r[j] * 0.3713 }
	rounded cellOf = func(r []float64, j int) any { return math.Round(r[j] * 1.7) }
	logged  cellOf = func(r []float64, j int) any { return math.Log2(r[j] + 0.5) }
	cycles  cellOf = func(r []float64, j int) any { return 38 - math.Log2(r[j]+0.5) }
	small   cellOf = func(r []float64, j int) any { return math.Mod(r[j]*0.137, 1) + 0.001 }
	another cellOf = func(r []float64, j int) any { return r[(j+1)%4] }
)

type measure struct {
	header string // for each sample if it holds %s, or else once
	cell   cellOf
}

// measuredTable returns 30 genes with the given columns.
func measuredTable(corner string, measures ...measure) cells {
	random := rand.New(rand.NewPCG(5, 6))
	c := cells{{corner}}
	for i := range 30 {
		row, level := []string{fmt.Sprint("ENSG000000", 10+i)}, 5+3*random.Float64()
		var reads []float64
		for range 4 {
			reads = append(reads, math.Round(math.Exp(level+0.3*random.NormFloat64())))
		}
		for _, m := range measures {
			for j, sample := range []string{"A1", "A2", "B1", "B2"} {
				if j > 0 && !strings.Contains(m.header, "%s") {
					break
				}
				if row = append(row, fmt.Sprint(m.cell(reads, j))); i == 0 {
					c[0] = append(c[0], strings.ReplaceAll(m.header, "%s", sample))
				}
			}
		}
		c = append(c, row)
	}
	return c
}

func readRaw(t *testing.T, c cells, columns ...string) (*input.RawMatrix, error) {
	all, err := input.ReadMatrices(&input.Loader{Columns: columns}, []string{write(t, "m.tsv", c.tsv())}, input.MatrixDefaults())
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

func TestOnlyOneMeasureOfASampleIsRead(t *testing.T) {
	for name, measures := range map[string][]measure{
		"raw and normalised": {{"%s_raw", whole}, {"%s_norm", scaled}},
		"rounded":            {{"%s(raw)", whole}, {"%s(norm)", rounded}},
		"R's miRDeep2":       {{"%s", whole}, {"%s.norm.", scaled}},
		"brackets":           {{"%s (Read count)", whole}, {"%s (TPM)", scaled}},
		"dashes":             {{"%s-count", whole}, {"%s-FPKM", scaled}},
		"logarithms":         {{"%s_count", whole}, {"%s_log2cpm", logged}},
		"tximport":           {{"counts.%s", whole}, {"abundance.%s", scaled}, {"length.%s", another}},
		"Ballgown":           {{"FPKM.%s", scaled}, {"cov.%s", logged}},
		"QIAseq":             {{"%s-UMIs", whole}, {"%s-READs", another}},
		"Illumina":           {{"%s.AVG_Signal", scaled}, {"%s.BEAD_STDERR", logged}, {"%s.Avg_NBEADS", another}},
		"qPCR":               {{"%s Ct", cycles}, {"%s SD", small}},
		"groups' means":      {{"%s", whole}, {"A_mean", scaled}, {"A_sd", small}, {"log2FC(B/A)", small}, {"p-value (B vs A)", small}, {"FDR_B_vs_A", small}},
		"annotations":        {{"%s", whole}, {"gene_chr", another}, {"seqnames", another}, {"exon_length", another}, {"percentage_gene_gc_content", scaled}},
		"extremes": {{"%s", whole}, {"Min", func(r []float64, _ int) any { return min(r[0], r[1], r[2], r[3]) }},
			{"Max", func(r []float64, _ int) any { return max(r[0], r[1], r[2], r[3]) }}, {"SD", scaled}},
	} {
		t.Run(name, func(t *testing.T) {
			o := input.MatrixDefaults()
			o.Transform = "none"
			want := must(input.ReadMatrices(new(input.Loader), []string{write(t, "m", measuredTable("gene", measure{"%s", measures[0].cell}).tsv())}, o))[0]
			wantSame(t, &must(readRaw(t, measuredTable("gene", measures...))).Matrix, &want.Matrix)
		})
	}
}

func TestUnknownMeasuresAreAskedFor(t *testing.T) {
	c := measuredTable("gene", measure{"Intensity %s", whole}, measure{"iBAQ %s", scaled})
	_, err := readRaw(t, c)
	wantMistake(t, err, "Intensity, iBAQ", "--column measure=")
	wantSame(t, &must(readRaw(t, c, "measure=ibaq")).Matrix, &must(readRaw(t, measuredTable("gene", measure{"%s", scaled}))).Matrix)
	known := measuredTable("gene", measure{"read_count_%s", whole}, measure{"reads_per_million_miRNA_mapped_%s", scaled})
	wantSame(t, &must(readRaw(t, known, "measure=reads_per_million")).Matrix, &must(readRaw(t, c, "measure=iBAQ")).Matrix)
	wantEqual(t, len(must(readRaw(t, c, "measure=all")).Samples), "8")
}

func TestSamplesThatSoundLikeMeasuresStay(t *testing.T) {
	deeper := func(r []float64, _ int) any { return 6*r[0] + r[1] }
	for want, measures := range map[int][][]measure{
		8: {{{"%s_tumor", whole}, {"%s_norm", another}}, {{"%s_SD", logged}, {"%s_HFD", logged}}, {{"%s_raw", whole}, {"%s_cooked", another}}, {{"%s", whole}, {"%s_CoV", another}}},
		6: {{{"%s", whole}, {"RPM", another}, {"TPM", whole}}},
		5: {{{"%s", whole}, {"SD", deeper}}},
	} {
		for _, m := range measures {
			if got := must(readRaw(t, measuredTable("gene", m...))).Samples; len(got) != want {
				t.Errorf("got %v, want %d samples", got, want)
			}
		}
	}
}

func TestASampleNamedLikeASummaryIsKeptOrNamed(t *testing.T) {
	var (
		sample cellOf = func(r []float64, _ int) any { return math.Round(r[0] * r[1] / r[2]) }
		sum    cellOf = func(r []float64, _ int) any { return r[0] + r[1] + r[2] + r[3] }
		ofTwo  cellOf = func(r []float64, _ int) any { return r[0] + r[1] }
		ofMore cellOf = func(r []float64, _ int) any { return 5*r[0] + 9*r[3] }
	)
	with := func(header string, cell cellOf) cells {
		return measuredTable("gene", measure{"%s", whole}, measure{header, cell})
	}
	for i, c := range []struct {
		cells
		samples int
		note    string
		columns []string
	}{
		{with("Total", sample), 5, "kept Total as a sample", nil},
		{with("Total", sample).transposed().with(0, 0, "sample"), 5, "kept Total as a sample", nil},
		{with("Total", sum), 4, ": Total", nil},
		{with("Total", sum).transposed().with(0, 0, "sample"), 4, ": Total", nil},
		{with("Total", ofTwo), 4, ": Total", nil},
		{with("Total", ofMore), 4, ": Total", nil},
		{with("Normalized", sample), 4, "measure=all takes each for a sample): Normalized", nil},
		{with("Normalized", sample), 5, "", []string{"measure=all"}},
		{measuredTable("gene", measure{"Tumour", whole}, measure{"Normalized", sample}), 1, ": Tumour", nil},
	} {
		l := &input.Loader{Columns: c.columns}
		got := must(input.ReadMatrices(l, []string{write(t, "m.tsv", c.tsv())}, input.MatrixDefaults()))[0].Samples
		if len(got) != c.samples || !strings.Contains(fmt.Sprint(l.Notes), c.note) {
			t.Errorf("case %d: got %v with %v, want %d samples and %q", i, got, l.Notes, c.samples, c.note)
		}
	}
}

func TestCyclesAreNeverTakenForLogarithms(t *testing.T) {
	for _, nothing := range []string{"0", "999"} {
		c := measuredTable("Cq", measure{"%s", cycles}).with(1, 1, nothing)
		m := must(readRaw(t, c))
		wantEqual(t, fmt.Sprint(m.Units == input.Ct, m.Values[0] == input.Undetected), "true true")
		_, err := readRaw(t, c.with(0, 0, "gene"))
		wantMistake(t, err, "--transform ct")
	}
	for _, c := range []cells{
		measuredTable("dCt", measure{"%s", logged}),
		measuredTable("gene", measure{"%s", logged}).row(0, "Delta Ct values against U6"),
		measuredTable("gene", measure{"%s", cycles}).with(0, 1, "Ct_1").with(0, 2, "Ct2"), // controls
	} {
		_, err := readRaw(t, c)
		wantMistake(t, err, "--transform ct")
	}
}

func TestAHeaderThatSaysSampleSettlesTheOrientation(t *testing.T) {
	for text, want := range map[string]string{
		"sample|unc-1|unc-2|unc-3|unc-4|unc-5\nN2|1.5|2|3|4|5\nJU258|2.5|3|4|5|6\n": "[JU258 N2]",
		"sample|dpp|wg\nHead|1.5|2\nGut|2.5|3\n":                                    "[Gut Head]",
		"sample|7157|4609\nLeaf|1.5|2\nRoot|2.5|3\n":                                "[Leaf Root]",
		"sample|TP53|AAK1\nAB|1.5|2\nCD|2.5|3\n":                                    "[AB CD]",
		"sample|MB-0001|MB-0002\nAAK1|1.5|2\nABL2|2.5|3\n":                          "[MB-0001 MB-0002]", // Xena
	} {
		wantEqual(t, must(input.ReadMatrices(new(input.Loader), []string{write(t, "m", tabs(text))}, input.MatrixDefaults()))[0].Samples, want)
	}
}

func TestGenesAcrossAreNoMeasures(t *testing.T) {
	c := measuredTable("sample", measure{"%s.1", scaled}, measure{"%s.2", small}).each(func(_, _ int, cell string) string { return strings.Replace(cell, "ENSG", "line", 1) })
	wantEqual(t, must(readRaw(t, c)).Shape(), "8 features × 30 samples")
}

func TestClassesAndCountersAreNoFeatures(t *testing.T) {
	c := measuredTable("Name", measure{"%s", whole})
	want := must(readRaw(t, c))
	for _, other := range []cells{
		c.column(0, "biotype", "protein_coding"),
		c.column(0, "Code Class", "Endogenous1").column(2, "Accession", "NM_%d").row(3, "Positive|POS_A|ERCC_1|9|8|7|6"),
		c.row(1, "miRNAtotal|9|8|7|6").row(5, "alignment_not_unique|9|8|7|6"),
	} {
		wantSame(t, &must(readRaw(t, other)).Matrix, &want.Matrix)
	}
}

func TestFeatureCountsSummariesAreNoSamples(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.txt": "TP53|50\n", "b.txt": "TP53|70\n", "a.txt.summary": "Status|a.bam\nAssigned|50\n"} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(tabs(text)), 0o600))
	}
	wantEqual(t, len(must(input.ReadMatrices(new(input.Loader), []string{folder}, input.MatrixDefaults()))), "1")
}

func TestSamplesPairWithoutTheirMeasureOrProducer(t *testing.T) {
	pairs := names.PairSamples([]string{"FPKM.a", "b_TPM", "c", "d Ct Mean"}, []string{"a", "b", "c.mirbase21.mirnas.quantification.txt", "d"})
	for _, p := range pairs {
		wantEqual(t, p.A, fmt.Sprint(p.B))
	}
	wantEqual(t, len(pairs), "4")
}

func TestCheckKnowsOtherSheetsAndTables(t *testing.T) {
	const contrast = "gene|log2FC_KO_vs_WT|pvalue_KO_vs_WT|padj_KO_vs_WT\nTP53|1.5|0.001|0.01\nMYC|0.1|0.7|0.9\n"
	for text, want := range map[string]string{
		"File ID|Case ID|Sample Type\nu1|c1|Primary Tumor\nu2|c2|Primary Tumor\n": "samples",
		"FileName|Target\nWT1.CEL|WT\nKO1.CEL|KO\n":                               "samples",
		"Source Name|Factor Value[genotype]\nWT1|WT\nKO1|KO\n":                    "samples",
		"ID|Diet|Weight\nWT1|HFD|20\nKO1|HFD|21\n":                                "samples",
		"ENSG00000141510|TP53|50\nENSG00000136997|MYC|70\n":                       "matrix",
		contrast: "changes",
	} {
		if c, _ := check.File(new(input.Loader), write(t, "t", tabs(text)), check.Defaults()); c.Kind != want {
			t.Errorf("got %s, want %s, for\n%s", c.Kind, want, text)
		}
	}
	wantEqual(t, must(input.ReadList(new(input.Loader), write(t, "t", tabs(contrast)))), "[TP53]")
}

func TestOneOfSeveralTestsMustBeChosen(t *testing.T) {
	path := write(t, "t", tabs("gene|log2FC_A|padj_A|log2FC_B|padj_B\nTP53|1.5|0.01|0.1|0.8\nMYC|0.1|0.9|2.5|0.02\n"))
	_, err := input.ReadList(new(input.Loader), path)
	wantMistake(t, err, "padj_A, padj_B", "--column fdr=")
	wantEqual(t, must(input.ReadList(&input.Loader{Columns: []string{"fdr=padj_B"}}, path)), "[MYC]")
}

func TestScoresOfSeveralProgramsAreNotCompared(t *testing.T) {
	path := []string{write(t, "t", "database,mature_mirna_id,target_symbol,score,type\nmirdb,hsa-miR-21-5p,MYC,95,predicted\ntargetscan,hsa-miR-21-5p,PTEN,-0.5,predicted\n")}
	wantEqual(t, must(input.ReadTargets(new(input.Loader), path)).Links[0].Score, "0")
	wantEqual(t, must(input.ReadTargets(&input.Loader{Columns: []string{"score=score"}}, path)).Links[0].Score, "0.95")
}
