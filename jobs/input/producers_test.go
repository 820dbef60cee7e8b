package input_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/check"
	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
)

// The right results are those of inputs/README.md in the shared folder.
func TestCheckKnowsTheProducers(t *testing.T) {
	for name, want := range map[string]string{
		"layouts/biogrid.tab3.txt":                                   "ppi 2 pairs",
		"layouts/cbioportal_data_clinical_patient.txt":               "samples 59 samples",
		"layouts/collectri.csv":                                      "tf-gene 28 pairs of 3 TFs and 28 genes; 19 up, 9 down",
		"layouts/collectri_omnipath.tsv":                             "tf-gene 28 pairs of 3 TFs and 28 genes; 19 up, 9 down",
		"layouts/hmdd4_alldata_v4.txt":                               "diseases 23 pairs",
		"layouts/htseq/S01.txt":                                      "matrix 30 features × 1 sample",
		"layouts/mirdb6.txt":                                         "targets",
		"layouts/mirtarbase10_hsa_MTI.csv":                           "targets 30 pairs of 3 miRNAs and 30 genes; validated; with PMIDs",
		"layouts/tarbase8.txt":                                       "targets 30 pairs of 3 miRNAs and 30 genes; validated",
		"layouts/tarbase9.tsv":                                       "targets 30 pairs of 3 miRNAs and 30 genes; validated; with PMIDs",
		"layouts/targetscan_Context_Scores.txt":                      "targets 30 pairs of 30 miRNAs and 9 genes; with site scores",
		"layouts/targetscan_Predicted_Targets_Info.txt":              "targets 18 pairs",
		"layouts/targetscan_Summary_Counts.txt":                      "targets 18 pairs of 18 miRNAs and 9 genes; with site scores",
		"layouts/transmir3_db_literaturev3.txt":                      "tf-mirna 8 pairs",
		"layouts/xena_survival_with_normals.tsv":                     "samples 83 samples",
		"reported/negative-rows/multimir.csv":                        "targets 160 pairs",
		"reported/row-numbers/s_ID.csv":                              "samples 18 samples",
		"reported/several-columns/S01.ReadsPerGene.out.tab":          "matrix 220 features × 1 sample",
		"reported/two-time-columns/clinical-gdc.tsv":                 "samples 120 samples",
		"reported/two-time-columns/right.tsv":                        "samples 120 samples",
		"reported/whole-table/deseq2.csv":                            "changes",
		"../data/expression/thyroid_paired/samples.csv":              "samples 16 samples",
		"../data/transfection/mcgeary2019_samples.tsv":               "samples 58 samples",
		"../data/transfection/amin2015_mir218_knockout_edger.tsv.gz": "changes",
	} {
		c, err := check.File(new(input.Loader), testkit.Shared(t, "inputs/"+name), check.Defaults())
		if got := c.Kind + " " + c.Summary; err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, want)
		}
	}
	tarBase := must(input.ReadTargets(new(input.Loader), []string{testkit.Shared(t, "inputs/layouts/tarbase8.txt")}))
	factors := must(input.ReadTFGenes(new(input.Loader), []string{testkit.Shared(t, "inputs/layouts/collectri_omnipath.tsv")}))
	if !slices.Contains(tarBase.Targets, "DERL1") || factors.Sources[0] != "AHR" {
		t.Errorf("TarBase's genes are %v, and CollecTRI's factors %v", tarBase.Targets, factors.Sources)
	}
}

// The first values were looked up in the files.
func TestProducersGiveOneColumnOfReadsASample(t *testing.T) {
	for name, want := range map[string]struct {
		shape, feature, sample string
		reads                  float64
	}{
		"layouts/gdc_star":                        {"30 features × 6 samples", "CCNB1IP1", "S01", 4967},
		"layouts/gdc_isoforms":                    {"6 samples", "MIMAT0000062", "S01", 70393},
		"layouts/htseq":                           {"30 features × 6 samples", "ENSG00000000003.1", "S01", 4967},
		"layouts/salmon":                          {"30 features × 6 samples", "ENST00000000003.1", "S01", 4967},
		"layouts/featurecounts.txt":               {"30 features × 12 samples", "ENSG00000000003.1", "bam/S01.bam", 4967},
		"layouts/gtex.gct":                        {"30 features × 12 samples", "CCNB1IP1", "GTEX-111AU-1826-SM-5GZYN", 4967},
		"layouts/rtcga.csv":                       {"samples", "hsa-let-7a-1", "TCGA-A3-3307-01A-01T-0860-13", 5056},
		"reported/several-columns/gdcprepare.tsv": {"40 features × 8 samples", "hsa-let-7a-0", "TCGA-ZZ-1000-01A-11R-A000-13", 65},
		"reported/several-columns/miRNAs_expressed_all_samples.csv": {"40 features × 8 samples", "hsa-let-7a-5p", "S01", 300},
		"reported/several-columns/noread.csv":                       {"40 features × 8 samples", "hsa-let-7a-5p", "S01", 300},
	} {
		t.Run(name, func(t *testing.T) {
			m := must(input.ReadMatrices(new(input.Loader), []string{testkit.Shared(t, "inputs/"+name)}, input.MatrixDefaults()))[0]
			i, j := slices.Index(m.Features, want.feature), slices.Index(m.Samples, want.sample)
			if !strings.HasSuffix(m.Shape(), want.shape) || m.Units != input.Counts || i < 0 || j < 0 {
				t.Fatalf("got %s in units %d: %v × %v", m.Shape(), m.Units, m.Features[:3], m.Samples)
			}
			wantEqual(t, m.Row(i)[j], fmt.Sprint(want.reads))
		})
	}
}

func TestMeasuresAndOrientation(t *testing.T) {
	for name, test := range map[string]struct{ content, want string }{
		"measures after the names": {"gene|a_TPM|a_count|b_TPM|b_count\nTP53|1.5|15|2.5|30\n", "[TP53] [a b] [15 30]"},
		"normal is no measure":     {"gene|p1|p1_norm\nTP53|1.5|2.5\n", "[TP53] [p1 p1_norm] [1.5 2.5]"},
		"RSEM":                     {"gene_id|transcript_id(s)|length|effective_length|expected_count|TPM|FPKM\nTP53|T1|900|700|12.5|3|2\n", "[TP53] [m0] [12.5]"},
		"mirtop": {"UID|Read|miRNA|Variant|iso_5p|iso_3p|iso_add3p|iso_snp|a|b\niso-1|ACGT|hsa-miR-1-3p|NA|0|0|0|0|10|20\niso-2|ACG|hsa-miR-1-3p|iso_3p:-1|0|-1|0|0|1|2\n",
			"[hsa-miR-1-3p] [a b] [11 22]"},
		"STAR, reverse": {"N_unmapped|9|9|9\nTP53|100|3|97\nMYC|50|1|49\n", "[MYC TP53] [m0] [49 97]"},
		"initials":      {"gene|AB|SD|GC\nTP53|8.1|8.4|7.9\nMYC|5.2|5.5|4.9\n", "[MYC TP53] [AB GC SD] [5.2 4.9 5.5 8.1 7.9 8.4]"},
		"summaries":     {"gene|a|b|SD|GC\nTP53|100|300|141.4|0.41\nMYC|10|90|56.57|0.55\n", "[MYC TP53] [a b] [10 90 100 300]"},
		"plant genes":   {"sample|AT1G01010|AT1G01020\nCol0|1.5|2.5\nAgo1|3.5|4.5\n", "[AT1G01010 AT1G01020] [Ago1 Col0] [3.5 1.5 4.5 2.5]"},
		"fly genes":     {"sample_id|dpp|wg\nA|1.5|2.5\nB|3.5|4.5\n", "[dpp wg] [A B] [1.5 3.5 2.5 4.5]"},
	} {
		t.Run(name, func(t *testing.T) {
			m := must(input.ReadMatrices(new(input.Loader), []string{write(t, "m0.txt", tabs(test.content))}, input.MatrixDefaults()))[0]
			wantEqual(t, fmt.Sprint(m.Features, m.Samples, m.Values), test.want)
		})
	}
}

func TestTheColumnThatPairsIsNamedAndNeverGuessed(t *testing.T) {
	pair := func(samples, sheet string) (string, *input.Loader, error) {
		l := new(input.Loader)
		_, rows, err := input.PairSheet(l, "the matrix", strings.Fields(samples), must(input.ReadSheet(l, write(t, "s", tabs(sheet)))))
		if err != nil {
			return "", l, err
		}
		return fmt.Sprint(must(rows.Column("group"))), l, nil
	}
	groups, l, err := pair("1 2 3", "|ID|group\n1|3|c\n2|1|a\n3|2|b\n")
	wantEqual(t, must(groups, err), "[a b c]")
	wantNoted(t, l, "column ID")
	groups, _, err = pair("bam/S1.sorted.bam bam/S2.sorted.bam", "sample|group\nS2|b\nS1|a\n")
	wantEqual(t, must(groups, err), "[a b]")
	_, _, err = pair("1 2 3", "order|ID|group\n1|3|c\n2|1|a\n3|2|b\n")
	wantMistake(t, err, `"order"`, `"ID"`, "--column sample=")
}

func TestOtherDownloadsOfTheSameDatabases(t *testing.T) {
	const omniPath = "source|target|source_genesymbol|target_genesymbol|is_stimulation|is_inhibition\n"
	const repressed = omniPath + "MIMAT0000076|P60484|hsa-miR-21-5p|PTEN|0|1\n"
	for text, want := range map[string]string{
		repressed: "targets 1 pair",
		omniPath + "P01106|MIMAT0000076|MYC|hsa-miR-21-5p|True|False\n": "tf-mirna 1 pair of 1 TF and 1 miRNA; 1 up",
		"source,target,weight,PMID\nMYC,CDKN1A,-1,10022129\n":           "tf-gene 1 pair of 1 TF and 1 gene; 0 up, 1 down",
		"#BioGRID Interaction ID|Official Symbol Interactor A|Official Symbol Interactor B|Experimental System Type|Organism Interactor A|Organism Interactor B\n" +
			"1|MAP2K4|FLNC|physical|9606|9606\n2|CDC28|CLN2|physical|559292|559292\n3|TP53|MYC|genetic|9606|9606\n": "ppi 1 pair",
	} {
		c, err := check.File(new(input.Loader), write(t, "t", tabs(text)), check.Defaults())
		if got := c.Kind + " " + c.Summary; err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
	links := must(input.ReadTargets(new(input.Loader), []string{write(t, "t", tabs(repressed))}))
	wantEqual(t, fmt.Sprint(links.Sources, links.Targets), "[hsa-miR-21-5p] [PTEN]")
}
