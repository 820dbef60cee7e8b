package input_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
)

func describe(s *input.Links) string {
	var all []string
	for source := range s.Sources {
		for _, k := range s.From(source) {
			text := s.Sources[k.Source] + []string{" ? ", " + ", " - ", " ± "}[k.Sign()] + s.Targets[k.Target]
			if k.Mark&input.Validated != 0 {
				text += " v"
			}
			if k.Mark&input.Predicted != 0 {
				text += " p"
			}
			if k.PMIDs != nil {
				text += fmt.Sprint(" ", k.PMIDs)
			}
			all = append(all, text)
		}
	}
	return strings.Join(all, "; ")
}

const (
	miRTarBase = `miRTarBase ID|miRNA|Species (miRNA)|Target Gene|Species (Target Gene)|Support Type|References (PMID)
M1|hsa-miR-21-5p|Homo sapiens|PTEN|Homo sapiens|Functional MTI|17681183
M1|hsa-miR-21-5p|Homo sapiens|PTEN|Homo sapiens|Functional MTI (Weak)|16762633.0
M1|hsa-miR-21-5p|Homo sapiens|PTEN|Homo sapiens|Functional MTI|17,681,183
M2|hsa-miR-21-5p|Homo sapiens|MYC|Homo sapiens|Non-Functional MTI|18270520
M3|mmu-miR-1a-3p|Mus musculus|Met|Mus musculus|Functional MTI|18593897
M4|gga-miR-489-3p|Homo sapiens|DEK|Homo sapiens|Functional MTI|18593898
`
	familyTable = `miR family|Seed+m8|Species ID|MiRBase ID|Mature sequence|Family Conservation?|MiRBase Accession
miR-21-5p/590-5p|AGCUUAU|9606|hsa-miR-21-5p|U|2|MIMAT0000076
miR-21-5p/590-5p|AGCUUAU|9606|hsa-miR-590-5p|G|2|MIMAT0003258
miR-21-5p/590-5p|AGCUUAU|10090|mmu-miR-21a-5p|U|2|MIMAT0000530
miR-29-3p|AGCACCA|9606|hsa-miR-29a-3p.1|U|2|MIMAT0000086
`
	predictedTargets = `miR Family|Gene ID|Gene Symbol|Transcript ID|Species ID|UTR start|UTR end|MSA start|MSA end|Seed match|PCT
miR-21-5p/590-5p|ENSG1|PTEN|ENST1|9606|1|8|1|8|8mer|0.5
miR-21-5p/590-5p|ENSG2|SKI|ENST2|10090|1|8|1|8|8mer|NULL
`
)

func TestLinkTables(t *testing.T) {
	families := write(t, "families.txt", tabs(familyTable))
	targets, byFamily := input.ReadTargets, input.ReadFamilyTargets
	for name, test := range map[string]struct {
		read   func(*input.Loader, []string) (*input.Links, error)
		loader input.Loader
		files  []string
		want   string
	}{
		"miRTarBase":         {targets, input.Loader{}, []string{miRTarBase}, "hsa-miR-21-5p ? PTEN v [16762633 17681183]"},
		"miRTarBase, mouse":  {targets, input.Loader{Species: "mmu"}, []string{miRTarBase}, "mmu-miR-1a-3p ? Met v [18593897]"},
		"TargetScan":         {targets, input.Loader{}, []string{predictedTargets}, "miR-21-5p/590-5p ? PTEN p"},
		"both, with members": {targets, input.Loader{Families: families}, []string{predictedTargets, miRTarBase}, "hsa-miR-21-5p ? PTEN v p [16762633 17681183]; hsa-miR-590-5p ? PTEN p"},
		"context scores":     {targets, input.Loader{}, []string{"Gene ID|Gene Symbol|Transcript ID|Gene Tax ID|miRNA|Site Type\nE|AAK1|T|9606|hsa-miR-124-3p.2|3\n"}, "hsa-miR-124-3p ? AAK1 p"},
		"summary counts":     {targets, input.Loader{}, []string{"Transcript ID|Gene Symbol|miRNA family|Species ID|Representative miRNA\nT|SKI|AGCUUAU|9606|hsa-miR-21-5p\n"}, "hsa-miR-21-5p ? SKI p"},
		"seeds to members":   {targets, input.Loader{Families: families}, []string{"set|feature|sites\nAGCACCA|COL1A1|3\n"}, "hsa-miR-29a-3p ? COL1A1 p"},
		"seeds to families":  {byFamily, input.Loader{Families: families}, []string{"set|feature|sites\nAGCACCA|COL1A1|3\n"}, "miR-29-3p ? COL1A1 p"},
		"GMT":                {targets, input.Loader{Families: families}, []string{"miR-29|AGCACCA|ELN|COL1A1\n"}, "hsa-miR-29a-3p ? COL1A1 p; hsa-miR-29a-3p ? ELN p"},
		"gene first":         {targets, input.Loader{}, []string{"PTEN|hsa-miR-21-5p\nMET|hsa-miR-1-3p\n"}, "hsa-miR-1-3p ? MET p; hsa-miR-21-5p ? PTEN p"},
		"named columns":      {targets, input.Loader{Columns: []string{"gene=Hit", "t0:mirna=3"}}, []string{"Tool|Hit|Small\nx|PTEN|hsa-miR-21-5p\n"}, "hsa-miR-21-5p ? PTEN p"},
		"TRRUST": {input.ReadTFGenes, input.Loader{}, []string{"SP1|TF|Activation|1234567;2345678\nSP1|TF|Unknown|3456789\nE2F1|MYC|Repression|4567890\nE2F1|MYC|Activation|4567890\nE2F1|RB1|Unknown|5678901\n"},
			"E2F1 ± MYC [4567890]; E2F1 ? RB1 [5678901]; SP1 + TF [1234567 2345678 3456789]"},
		"gene and target": {input.ReadTFGenes, input.Loader{}, []string{"gene|target|mor\nSP1|MYC|-1\n"}, "SP1 - MYC"},
		"TransmiR 1": {input.ReadTFMiRNAs, input.Loader{}, []string{"gene|entrezid|mir|active|pmid|organism\nMYC|1|mir-17|\"Activation, negative regulatory loop\"|1234567|Human\nMYC|1|mir-26a|negative regulation|1234567|human\nMYC|1|mir-9|A negative regulatory loop|1234567|human\nMyc|1|mir-1|induction|1234567|murine\n"},
			"MYC + hsa-mir-17 [1234567]; MYC - hsa-mir-26a [1234567]; MYC ? hsa-mir-9 [1234567]"},
		"TransmiR 2": {input.ReadTFMiRNAs, input.Loader{}, []string{"AHR|hsa-mir-124|n/a|n/a|Activation|25617893|literature|n/a|H.sapiens\nAHR|mmu-mir-1|n/a|n/a|Repression|25617894|literature|n/a|M.musculus\n"}, "AHR + hsa-mir-124 [25617893]"},
		"HMDD 2": {input.ReadDiseases, input.Loader{}, []string{"1|hsa-mir-21|Lung Neoplasms|17965831|\"high\" in it\n2|hsa-mir-21|lung neoplasms |17606841|upregulated\n3|hsa-mir-21|Lung Neoplasms|17606841|seen twice\n"},
			"hsa-mir-21 ? Lung Neoplasms [17606841 17965831]"},
		"HMDD 3": {input.ReadDiseases, input.Loader{}, []string{"category|mir|disease|pmid|description\ngenetics|hsa-mir-1|Asthma|17965831|x\n"}, "hsa-mir-1 ? Asthma [17965831]"},
		"SM2miR": {input.ReadChemicals, input.Loader{}, []string{"miRNA|small melocule|Species|PMID|Expression pattern of miRNA|\nlet-7|Aspirin |Homo sapiens |21563499|up-regualted|\nmiR-1|Aspirin|Danio rerio|21563499|down-regulated|\n"}, "hsa-let-7 + Aspirin [21563499]"},
		"PPI":    {input.ReadPPI, input.Loader{}, []string{"B|A\nA|B\nA|A\nTF|A\n", "Gene1|Gene2|Score\nB|C|1\n"}, "A ? B; A ? TF; B ? C"},
	} {
		t.Run(name, func(t *testing.T) {
			var paths []string
			for i, content := range test.files {
				paths = append(paths, write(t, fmt.Sprint("t", i), tabs(content)))
			}
			s, err := test.read(&test.loader, paths)
			if err != nil {
				t.Fatal(err)
			}
			wantEqual(t, describe(s), test.want)
		})
	}
}

func TestPMIDs(t *testing.T) {
	for cell, want := range map[string]string{
		"17965831": "[17965831]", "17965831.0": "[17965831]", "１７９６５８３１": "[17965831]", "17 965 831": "[17965831]",
		"1.7965831E+07": "[17965831]", "17965831;1234567": "[17965831 1234567]", "17965831, 1234567": "[17965831 1234567]",
		"PMID17965831": "[17965831]", "Mayr 2007 (PMID: 17965831)": "[17965831]", "https://pubmed.ncbi.nlm.nih.gov/17965831/": "[17965831]",
		"1.79658E+07": "[]", "PMC2345678": "[]", "10.1126/science.1137999": "[]", "Mayr 2007": "[]",
	} {
		if got := fmt.Sprint(input.AppendPMIDs(nil, cell)); got != want {
			t.Errorf("%s gave %s, want %s", cell, got, want)
		}
	}
	l := new(input.Loader)
	links := must(input.ReadDiseases(l, []string{write(t, "t", tabs("mirna|disease|pmid\nhsa-mir-1|Asthma|１７９６５８３１\nhsa-mir-1|Ａｓｔｈｍａ|PMC2345678\nhsa-mir-1|Asthma|NA\n"))}))
	wantEqual(t, describe(links), "hsa-mir-1 ? Asthma [17965831]")
	wantNoted(t, l, "no whole PMID in 1 cell", "PMC2345678 (line 3)")
}

func TestBadLinkTables(t *testing.T) {
	_, err := input.ReadTargets((&input.Loader{Species: "rat"}), []string{write(t, "t", tabs(miRTarBase))})
	wantMistake(t, err, "no rows for rat", "Homo sapiens", "--species")
	_, err = input.ReadTargets(new(input.Loader), []string{write(t, "t", tabs("Tool|Hit|Small\nx|PTEN|hsa-miR-21-5p\n"))})
	wantMistake(t, err, "no gene column", "Tool, Hit, Small", "--column gene=")
	_, err = input.ReadDiseases(new(input.Loader), []string{write(t, "t", "mirna,disease,pmid\nhsa-mir-1,Asthma,1234567\nhsa-mir-1,Carcinoma, Renal,1234567\n")})
	wantMistake(t, err, "line 3", "quotes")
	_, err = input.ReadDiseases(new(input.Loader), []string{write(t, "t", "n,mirna,pmid\n1,hsa-mir-1,1234567\n2,hsa-mir-2,1234567\n")})
	wantMistake(t, err, "no disease column")
	_, err = input.ReadTargets((&input.Loader{Families: write(t, "f", "a\tb\n")}), []string{write(t, "t", tabs(miRTarBase))})
	wantMistake(t, err, "--families")
}

func TestTogetherLogsInOrder(t *testing.T) {
	paths := []string{write(t, "a", tabs(miRTarBase)), write(t, "b", tabs(predictedTargets))}
	families := write(t, "f", tabs(familyTable))
	read := func(path string) func(*input.Loader) error {
		return func(l *input.Loader) error { _, err := input.ReadTargets(l, []string{path}); return err }
	}
	inTurn, together := &input.Loader{Families: families}, &input.Loader{Families: families, Threads: 4}
	must(0, read(paths[0])(inTurn))
	must(0, read(paths[1])(inTurn))
	must(0, together.Together(read(paths[0]), read(paths[1])))
	wantEqual(t, together.Log, fmt.Sprint(inTurn.Log))
	wantMistake(t, together.Together(read("first"), read("second")), "first")
}

func TestLists(t *testing.T) {
	for _, content := range []string{
		"TP53\nMYC\nTF\n", "TF\nTP53\nMYC", "gene\nTP53\nMYC\nTF\nMYC\n", "# mine\nTP53 \n\nMYC # oncogene\nTF\n", "TP53, MYC, TF\n", "TP53 MYC\nTF\n",
		"TP53;MYC;TF", "TP53,\nMYC,\nTF\n", "\"\",\"x\"\n\"1\",\"TP53\"\n\"2\",\"MYC\"\n\"3\",\"TF\"\n", "TP53\t1.5\nMYC\t2\nTF\t3\n",
		"TP53\tup\nMYC\tdown\nTF\tup\n", "1. TP53\n2. MYC\n3. TF\n", "My genes\nSymbol\nTP53\nMYC\nTF\n", "set\tna\tTP53\tMYC\tTF\n",
		"['TP53', 'MYC', 'TF']\n", `c("TP53", "MYC", "TF")`, `[1] "TP53" "MYC" "TF"`, "TP53，MYC、TF\n",
		"rank\tp\tGene Symbol\n1\t0.1\tTP53\n2\t0.2\tMYC\n3\t0.3\tTF\n",
	} {
		got, err := input.ReadList(new(input.Loader), write(t, "list.txt", content))
		if fmt.Sprint(got) != "[MYC TF TP53]" {
			t.Errorf("%q gave %q, %v", content, got, err)
		}
	}
	wantEqual(t, len(must(input.ReadList(new(input.Loader), write(t, "nodes", "Lung cancer:hsa-mir-1\nCarcinoma, renal:hsa-mir-21\n")))), "2")
	wantEqual(t, must(input.ReadList(new(input.Loader), write(t, "ids", "7157\n4609\n"))), "[4609 7157]")
	_, err := input.ReadList(new(input.Loader), write(t, "list.txt", "gene\n"))
	wantMistake(t, err, "no names")
}

func TestRegulatorsAreTheSourcesOfLinks(t *testing.T) {
	for _, content := range []string{"source|target\nMYC|TP53\nSOX2|PTEN\n", "gene|TF|score\nTP53|MYC|1\nPTEN|SOX2|2\n", "gene\nSOX2\nMYC\n"} {
		wantEqual(t, must(input.ReadRegulators(new(input.Loader), write(t, "list", tabs(content)))), "[MYC SOX2]")
	}
}

func TestGeneSets(t *testing.T) {
	gmt := write(t, "sets.gmt", tabs("B|AGCUUAU|MYC|AAK1|MYC||\nEMPTY|na\nA||TF|NA\n"))
	wantEqual(t, must(input.ReadGeneSets(new(input.Loader), gmt, write(t, "down.txt", "TP53\n"))), "[{A  [TF]} {B AGCUUAU [AAK1 MYC]} {down  [TP53]}]")
	_, err := input.ReadGeneSets(new(input.Loader), gmt, write(t, "A.txt", "TP53\n"))
	wantMistake(t, err, `named "A"`)
}

func TestEdges(t *testing.T) {
	for content, want := range map[string]string{
		"22 3 0.5\r\n3 100 0.25\r\n": "[100 22 3] [1 2] [2 0] [1 2] false [3] [[0.5 0.25]]",
		"B pp A\nA pd C\n":           "[A B C] [1 0] [0 2] [1 2] false [] []",
		"b,a\na,c\n":                 "[a b c] [1 0] [0 2] [1 2] false [] []",
		"source\ttarget\tscore\tsign\tq\n'=a\tb\t1\t'-\tNA\n\nb\t'=a\t0.5\t+\tNA\n": "[=a b] [0 1] [1 0] [2 4] true [score q] [[1 0.5] [NaN NaN]]",
		"w\tto\tfrom\n1\ta\tb\n":   "[a b] [1] [0] [2] true [w] [[1]]",
		"one\ttwo\tp\na\tb\t0.5\n": "[a b] [0] [1] [2] true [p] [[0.5]]",
		"source\ttarget\tscore\n":  "[] [] [] [] true [score] [[]]",
	} {
		e := must(input.ReadEdges(new(input.Loader), write(t, "e", content)))
		wantEqual(t, fmt.Sprint(e.Nodes, e.Source, e.Target, e.Lines, e.Header, e.Columns, e.Values), want)
	}
	for content, says := range map[string]string{
		"a b 0.5\nb c 0.1\nc d x\n": `line 3, column 3: "x"`, "a b high\nb c 0.1\nc d 1\n": `line 1, column 3: "high"`,
		"a,b,1\nb,c,1\nc,d\n": "line 3 has no value", "a,b\nb,c\nc\n": "line 3 lacks", "a,0.5\nb,0.2\n": "no target column",
	} {
		_, err := input.ReadEdges(new(input.Loader), write(t, "e", content))
		wantMistake(t, err, says)
	}
}

func TestSmallTables(t *testing.T) {
	columns := []input.Column{{Role: "node"}, {Role: "value", Headers: []string{"log2fc"}, Numeric: true}}
	for _, content := range []string{"log2FC;Node\n-1,5;a\n2;b\n", "a -1.5\nb 2\n", "miRNA\tchange\na\t-1.5\nb\t2\n"} {
		table := must(input.ReadTable(new(input.Loader), write(t, "t", content), columns...))
		wantEqual(t, fmt.Sprint(must(table.Column("node")), must(table.Numbers("value"))), "[a b] [-1.5 2]")
	}
	pathways := must(input.ReadPathways(new(input.Loader), []string{write(t, "p", tabs("pathway|name|from_entrez|to_entrez|from_symbol|to_symbol\nh1|Cycle|1|2|B|A\nh1|Cycle|1|2|B|A\nh1|Cycle|3|2|NA|A\n"))}))
	wantEqual(t, pathways, "[{h1 Cycle [[B A]]}]")
	snps := must(input.ReadSNPs(new(input.Loader), []string{
		write(t, "a", tabs("snp_id|premir|miRNA\nrs1|hsa-mir-1|NULL\nrs2|hsa-mir-2|hsa-miR-2-5p\n")), write(t, "b", tabs("rs3|hsa-miR-3|TP53|Lung cancer\n")),
	}))
	wantEqual(t, snps, "[{rs1 hsa-mir-1  } {rs2 hsa-miR-2-5p  } {rs3 hsa-miR-3 TP53 Lung cancer}]")
}

func TestSheets(t *testing.T) {
	samples := []string{"TCGA.AA.0001.01A", "TCGA.AA.0001.11A", "TCGA.AA.0002.11A"}
	pair := func(content string) ([]int, *input.Table, error) {
		l := &input.Loader{}
		return input.PairSheet(l, "the matrix", samples, must(input.ReadSheet(l, write(t, "s", tabs(content)))))
	}
	// The patient column would pair more, by giving patient 2's normal the row of the tumour.
	got, sheet, err := pair("patient|barcode|group\nTCGA-AA-0002|TCGA-AA-0002-01|tumour\nTCGA-AA-0001|TCGA-AA-0001-11|normal\n")
	must(0, err)
	wantEqual(t, fmt.Sprint(got, must(sheet.Column("group")), sheet.Lines), "[1] [normal] [3]")
	_, err = sheet.Column("batch")
	wantMistake(t, err, `no column "batch"`, "patient, barcode, group")
	_, err = sheet.Numbers("group")
	wantMistake(t, err, "line 3", `"normal"`)
	_, _, err = pair("sample|group\nS1|a\nS2|b\n")
	wantMistake(t, err, "no sample pairs up", "TCGA.AA.0001.01A", "S1")
	_, _, err = pair("sample|group\nTCGA-AA-0001-01|a\nTCGA-AA-0001-01|b\n")
	wantMistake(t, err, "line 2", "line 3")

	geo := must(input.ReadSheet(new(input.Loader), write(t, "g", tabs("!Sample_geo_accession|GSM1|GSM2\n!Sample_characteristics_ch1|tissue: lung|age: 50\n!Sample_characteristics_ch1|age: 61|\nID_REF|GSM1|GSM2\n"))))
	wantEqual(t, fmt.Sprint(geo.Header, geo.Rows), "[sample tissue age] [[GSM1 lung 61] [GSM2  50]]")
}

const phenomiR = `phenomicid|pmid|disease|diseasesub_id|class|miRNA|accession|expression|a|b|id|name|method
1|1000001|D||Cancer|hsa-mir-1||miRNA overexpressed|2|6|1|patient|array
1|1000001|D||Cancer|hsa-mir-2||miRNA downregulated|0.25||2|patient
,, study|array
2|1000002|D||Cancer|hsa-mir-1||miRNA overexpressed|2||3|patient|array
3|1000003|d||Cancer|hsa-mir-2||miRNA downregulated|8||4|patient|array
3|1000003|D||Cancer|hsa-mir-3||miRNA overexpressed|||5|patient|array
`

// The expected cells are worked by hand from the three rules.
func TestStudyScoring(t *testing.T) {
	for rule, want := range map[[2]string]string{
		{"average", "log2"}:     "[1 2 3] [2 1 0 -2 0 -3]",
		{"average", "raw"}:      "[1 2 3] [4 2 0 0.25 0 8]",
		{"missing-max", "log2"}: "[1 2 3] [2 2 0 -2 0 -3]",
		{"max-min", "raw"}:      "[1 max 1 min 2 3] [6 2 2 0 0.25 0.25 0 8]",
	} {
		m, l := matrixOf(t, with(func(o *cohort.Options) { o.Scoring, o.Values = rule[0], rule[1] }), tabs(phenomiR))
		wantEqual(t, fmt.Sprint(m.Study, m.Features, m.Samples, m.Values), "true [D:hsa-mir-1 D:hsa-mir-2] "+want)
		wantNoted(t, l, "joined 1 record", "dropped 1 row with no value")
	}
	m, _ := matrixOf(t, cohort.Defaults(), tabs(phenomiR))
	records := m.Records
	if r := records[0]; len(records) != 5 || r.PMID != 1000001 || r.Log2FC != 2 || r.Class != "Cancer" || !math.IsNaN(records[4].Log2FC) {
		t.Errorf("got %v", records)
	}
}

func TestOtherStudyTables(t *testing.T) {
	for content, want := range map[string]string{
		"miRNA|Disease|Expression|Description|Years|PMID\nhsa-miR-1|D|up-regulated|a text that||\nruns on|||||\nand ends.|2007|1000001|0||\n" +
			"hsa-miR-1|D|down-regulated|x|2007|1000002\nhsa-miR-2|D|normal|x|2007|1000002\nhsa-miR-2|D|up-regulated|x|2007|1000003\n": "[1 -1 0 0 0 1]",
		"Study|Cancer|microRNA|logFC\nA|D|miR-1|-1.5\nB|D|miR-1|1\nB|D|miR-1|2\nC|D|miR-1|0.5\n": "[-1.5 1.5 0.5]",
		"study|disease|mirna|FC\nA|D|miR-1|-4\nB|D|miR-1|0.5\nC|D|miR-1|2\n":                     "[-2 -1 1]",
	} {
		m, _ := matrixOf(t, cohort.Defaults(), tabs(content))
		wantEqual(t, m.Values, want)
	}
	_, _, err := readMatrix(t, cohort.Defaults(), tabs("mirna|disease|pmid\nhsa-mir-1|D|1000001\n"))
	wantMistake(t, err, "no fold changes or directions", "--column")
	_, _, err = readMatrix(t, cohort.Defaults(), tabs(phenomiR), clean().tsv())
	wantMistake(t, err, "cannot be joined")
}

func TestMatchSaysHow(t *testing.T) {
	l := &input.Loader{}
	wantEqual(t, must(l.Match("--regulators", []string{"Sox2", "MYC", "ABSENT"}, "the matrix", []string{"MYC", "SOX2"})), "[[1] [0] []]")
	wantNoted(t, l, "2 of 3 names matched", "case", "ABSENT")
	wantEqual(t, l.Names, "[{Sox2 SOX2 case, spaces or species prefix}]")
	for says, list := range map[string][]string{"look like miRNAs": {"hsa-miR-1", "let-7a"}, "Ensembl": {"ENSG00000181449", "ENSG00000136997"}} {
		_, err := l.Match("the list", list, "the matrix", []string{"MYC", "SOX2"})
		wantMistake(t, err, "0 of 2", says, list[0], "SOX2")
	}
	diseases := []string{"Asthma", "Breast Neoplasms", "Carcinoma, Hepatocellular", "Lung Neoplasms"}
	wantEqual(t, must(l.Resolve("--disease", []string{" lung  neoplasms", "Asthma"}, diseases)), "[0 3]")
	_, err := l.Resolve("--disease", []string{"hepatocellular carcinoma"}, diseases)
	wantMistake(t, err, `nearest names are "Carcinoma, Hepatocellular"`)
	_, err = l.Resolve("--mirna", []string{"miR-21"}, []string{"hsa-miR-21-3p", "hsa-miR-21-5p"})
	wantMistake(t, err, "--aliases", "hsa-miR-21-5p")
}

func TestAColumnOfNumbersIsNotGuessedAmongSeveral(t *testing.T) {
	columns := []input.Column{{Role: "node"}, {Role: "log2fc", Numeric: true}}
	_, err := input.ReadTable(new(input.Loader), write(t, "changes", tabs("gene|baseMean|change\nA|100|1.5\nB|250|-2\n")), columns...)
	wantMistake(t, err, "found no log2fc column", "--column log2fc=")
}

func TestATableFarPastTheLimitIsRefusedEarly(t *testing.T) {
	path := write(t, "edges", "source\ttarget\n"+strings.Repeat("A\tB\n", 3<<20))
	if err := os.Truncate(path, 8<<30); err != nil { // the rest is a hole, which takes no room
		t.Fatal(err)
	}
	_, err := input.ReadEdges(new(input.Loader), path)
	wantMistake(t, err, "100000000 rows", "limit")
}
