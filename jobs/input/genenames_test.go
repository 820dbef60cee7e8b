package input_test

import (
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/testkit"
)

// found writes what each name of a list matches.
func found(l *input.Loader, list, known string) string {
	var all []string
	for _, places := range must(l.Find(strings.Fields(list), strings.Fields(known))) {
		all = append(all, strings.Join(seq.Pick(strings.Fields(known), places), "+"))
	}
	return strings.Join(all, ",")
}

const hgnc = `hgnc_id	symbol	alias_symbol	prev_symbol	entrez_id	ensembl_gene_id	refseq_accession	omim_id	mane_select
HGNC:1	SEPTIN7	CDC3	"CDC10|SEPT7"	989	ENSG00000122545	NM_001788	603151	"ENST00000350320.10|NM_001788.6"
HGNC:2	TAFAZZIN	BTHS	TAZ	6901	ENSG00000102125	NM_000116	300394	
HGNC:3	WWTR1	"TAZ|SHARED"		25937	ENSG00000018408	NM_015472	607392	
HGNC:4	KMT2D	SHARED	"MLL2|TWICE"	8085	ENSG00000167548	NM_003482	602113	
HGNC:5	KMT2B		"WWTR1|TWICE"	9757	ENSG00000272333	NM_014727	606834	
`

func TestGeneNames(t *testing.T) {
	l := &input.Loader{GeneNames: write(t, "hgnc.txt", hgnc)}
	for name, c := range map[string][3]string{
		"ids and former symbols":        {"ENSG00000122545.18 989 NM_001788.5 ENST00000350320 sept7 CDC3 HGNC:1 OLD|989", "SEPTIN7", strings.Repeat("SEPTIN7,", 7) + "SEPTIN7"},
		"the other way round":           {"SEPTIN7 KMT2D", "ENSG00000122545.3 MLL2", "ENSG00000122545.3,MLL2"},
		"two kinds of id":               {"NM_000116", "6901 25937", "6901"},
		"a present symbol is no former": {"WWTR1", "KMT2B", ""},
		"a former symbol beats aliases": {"TAZ", "TAFAZZIN WWTR1", "TAFAZZIN"},
		"ambiguous names":               {"TWICE SHARED", "KMT2D WWTR1", ","},
		"the firmest of the known":      {"989", "SEPT7 SEPTIN7", "SEPTIN7"},
		"other numbers":                 {"603151", "SEPTIN7", ""},
		"row numbers":                   {"1 2 3 4 5 989 6901 8085 9757 25937", "SEPTIN7", ",,,,,,,,,"},
	} {
		if got := found(l, c[0], c[1]); got != c[2] {
			t.Errorf("%s: %q, want %q", name, got, c[2])
		}
	}
}

func TestOtherTablesOfGeneNames(t *testing.T) {
	for name, text := range map[string]string{
		"gene_info": "#tax_id\tGeneID\tSymbol\tSynonyms\tdbXrefs\n10090\t7\tOther\tNM_1\t-\n9606\t7157\tTP53\tP53|LFS1\tMIM:191170|HGNC:HGNC:11998|Ensembl:ENSG00000141510\n",
		"BioMart":   "Gene stable ID,Gene name,Gene start (bp)\nENSG00000141510,TP53,7661779\nENSG00000000001,,5\n",
		"no header": "ENSG00000141510.16\tTP53\nENSG00000136997.17\tMYC\n",
	} {
		if got := found(&input.Loader{GeneNames: write(t, "genes", text)}, "ENSG00000141510 7661779", "TP53"); got != "TP53," {
			t.Errorf("%s: %q", name, got)
		}
	}
	_, err := (&input.Loader{GeneNames: write(t, "genes", "TP53\nMYC\n")}).Find([]string{"A"}, []string{"B"})
	wantMistake(t, err, "--gene-names needs")
}

func TestPublicGeneNames(t *testing.T) {
	for _, file := range []string{"hgnc_complete_set.txt.gz", "Homo_sapiens.gene_info.gz"} {
		l := &input.Loader{GeneNames: testkit.Shared(t, "data/genes/"+file)}
		wantEqual(t, found(l, "ENSG00000141510.16 5728 KIAA2022 IL8", "CXCL8 NEXMIF PTEN TP53"), "TP53,PTEN,NEXMIF,CXCL8")
	}
}

func TestOtherFilesOfMiRBase(t *testing.T) {
	fasta := ">hsa-miR-21-5p MIMAT0000076 Homo sapiens miR-21-5p\nUAGCUUAUCAGACUGAUGUUGA\n>hsa-miR-1-3p MIMAT0000416 Homo sapiens miR-1-3p\nUGGAAUGUAAAGAAGUAUGUAU\n"
	wantEqual(t, found(&input.Loader{Aliases: write(t, "mature.fa", fasta)}, "MIMAT0000076", "hsa-miR-1-3p hsa-miR-21-5p"), "hsa-miR-21-5p")
	embl := `ID   hsa-mir-103a-1    standard; RNA; HSA; 78 BP.
XX
AC   MI0000109;
RT   "miRNPs: a novel class of ribonucleoproteins containing numerous
RT   microRNAs";
FT   miRNA           48..70
FT                   /accession="MIMAT0000101"
FT                   /product="hsa-miR-103a-3p"
FT                   /evidence=experimental
//
`
	wantEqual(t, found(&input.Loader{Aliases: write(t, "miRNA.dat", embl)}, "MIMAT0000101 MI0000109", "hsa-miR-103a-3p"), "hsa-miR-103a-3p,hsa-miR-103a-3p")
}

func TestMembersOfLet7(t *testing.T) {
	wantEqual(t, found(new(input.Loader), "hsa-let-7c-5p hsa-miR-98-5p hsa-miR-7-5p", "hsa-let-7a-5p/7c-5p let-7-5p/98-5p"), "hsa-let-7a-5p/7c-5p,let-7-5p/98-5p,")
}

func TestTruthMayBeAGMT(t *testing.T) {
	truth := must(input.ReadGold(new(input.Loader), write(t, "t.gmt", tabs("hsa-miR-1|GGAAUGU|MET|G6PD\nhsa-miR-21|AGCUUAU|PTEN\n"))))
	wantEqual(t, []any{seq.Pick(truth.Nodes, seq.Convert[int](truth.Source)), seq.Pick(truth.Nodes, seq.Convert[int](truth.Target)), truth.Values}, "[[hsa-miR-1 hsa-miR-1 hsa-miR-21] [G6PD MET PTEN] [[1 1 1]]]")
}

func BenchmarkGeneNames(b *testing.B) {
	for _, file := range []string{"hgnc_complete_set.txt.gz", "Homo_sapiens.gene_info.gz"} {
		b.Run(file, func(b *testing.B) {
			for b.Loop() {
				found(&input.Loader{GeneNames: testkit.Shared(b, "data/genes/"+file)}, "IL8", "CXCL8")
			}
		})
	}
}
