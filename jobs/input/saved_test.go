package input_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
)

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return b.String()
}

// zipped and tarred take each member's name and then its content.
func zipped(members ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for m := range slices.Chunk(members, 2) {
		must(must(w.Create(m[0])).Write([]byte(m[1])))
	}
	must(0, w.Close())
	return b.String()
}

func tarred(members ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for m := range slices.Chunk(members, 2) {
		must(0, w.WriteHeader(&tar.Header{Name: m[0], Size: int64(len(m[1]))}))
		must(w.Write([]byte(m[1])))
	}
	must(0, w.Close())
	return b.String()
}

// workbook puts a table on a second sheet, at a given corner, with its numbers shown rounded.
func workbook(c cells, column, row int) string {
	book := excelize.NewFile()
	must(book.NewSheet("Data"))
	must(0, book.SetCellValue("Sheet1", "A1", "About this file"))
	rounded := must(book.NewStyle(&excelize.Style{NumFmt: 1}))
	for i := range c {
		for j, cell := range c[i] {
			at := must(excelize.CoordinatesToCellName(column+j, row+i))
			if v, err := strconv.ParseFloat(cell, 64); err == nil {
				must(0, errors.Join(book.SetCellValue("Data", at, v), book.SetCellStyle("Data", at, at, rounded)))
			} else if cell != "" {
				must(0, book.SetCellValue("Data", at, cell))
			}
		}
	}
	return must(book.WriteToBuffer()).String()
}

func utf16(text string, order unicode.Endianness) string {
	return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))
}

func quote(_, _ int, cell string) string { return `"` + cell + `"` }

// waysToSave are those that any table may come in.
func waysToSave(c cells) map[string]string {
	commas := c.each(func(_, _ int, cell string) string {
		if _, err := strconv.ParseFloat(cell, 64); err == nil {
			return strings.Replace(cell, ".", ",", 1)
		}
		return cell
	})
	blank := strings.Repeat("|", len(c[0])-1)
	return map[string]string{
		"commas":                     c.text(",", "\n"),
		"comma and space":            c.text(", ", "\n"),
		"semicolons":                 c.text(";", "\r\n"),
		"decimal commas":             commas.text(";", "\r\n"),
		"decimal commas and tabs":    commas.tsv(),
		"quoted decimal commas":      commas.each(quote).text(",", "\n"),
		"quoted":                     c.each(quote).text(",", "\n"),
		"CR":                         c.text("\t", "\r"),
		"CR CR LF":                   c.text("\t", "\r\r\n"),
		"no last line end":           strings.TrimSpace(c.tsv()),
		"separator ends each line":   c.text(";", ";\n"),
		"padded cells":               c.each(func(_, _ int, cell string) string { return " " + cell + "\u00a0" }).tsv(),
		"UTF-8 mark":                 "\ufeff" + c.text(",", "\r\n"),
		"UTF-16LE":                   utf16(c.text("\t", "\r\n"), unicode.LittleEndian),
		"UTF-16BE":                   utf16(c.text(";", "\n"), unicode.BigEndian),
		"Excel's sep line":           "sep=;\n" + commas.text(";", "\r\n"),
		"title":                      "Table S1. Results, by sample\n\n" + c.text(",", "\n"),
		"titles over decimal commas": "Table S1, final\nMeasured 2020, Bonn\n" + commas.text(";", "\n"),
		"padded title":               c.row(0, "Table S1"+blank).row(1, blank).text(",", "\n"),
		"comments":                   "# made by a script\n#\n" + c.row(3, "# checked").tsv(),
		"empty rows":                 "\n" + c.row(2, blank).row(4, "").row(5, "  ").tsv() + "\n\n",
		"footnote":                   c.tsv() + "\nValues are from one run\n",
		"header twice":               c.row(3, strings.Join(c[0], "|")).tsv(),
		"R's row numbers":            c.column(0, "", "%d").each(quote).text(",", "\n"),
		"column of remarks":          c.column(len(c[0]), "Remark", "\"said \"\"no\"\",\nthen yes\"").text(",", "\n"),
		"stray quote":                c.column(len(c[0]), "Remark", `"3' end`).tsv(),
		"gzip":                       gzipped(c.tsv()),
		"zip":                        zipped("__MACOSX/._a.tsv", "x", "README.txt", "about", "a.tsv", c.tsv()),
		"tar.gz":                     gzipped(tarred("d/MANIFEST.txt", "x", "d/data.txt", c.tsv())),
		"xlsx":                       workbook(c, 1, 1),
		"xlsx away from the corner":  workbook(c, 3, 4),
	}
}

func TestMatrixIsTheSameHoweverItIsSaved(t *testing.T) {
	c := clean()
	want, _ := matrixOf(t, cohort.Defaults(), c.tsv())
	wantEqual(t, want.Shape(), "8 features × 6 samples")
	short := slices.Concat(cells{c[0][1:]}, c[1:])
	reversed := c.eachRow(func(_ int, row []string) []string { slices.Reverse(row[1:]); return row })
	slices.Reverse(reversed[1:])
	described := c.column(1, "Description", "gene %d").with(0, 0, "Name")
	files := map[string]string{
		"bars":                  c.text("|", "\n"),
		"spaces":                c.text("  ", "\n"),
		"write.table":           short.each(quote).text(" ", "\n"),
		"short header":          short.tsv(),
		"short padded header":   short.text("\t", "\t\n"),
		"empty corner":          c.with(0, 0, "").text(",", "\n"),
		"header as a comment":   c.with(0, 0, "#id").tsv(),
		"reordered":             reversed.tsv(),
		"samples in rows":       c.transposed().tsv(),
		"rows with a group":     c.transposed().column(1, "group", "tumour").column(2, "age", "4%d").text(",", "\n"),
		"annotation columns":    c.column(1, "Entrez_Gene_Id", "  40%d").column(2, "Description", "a, b").column(9, "Chromosome", "%d").tsv(),
		"featureCounts columns": "# Program:featureCounts\n" + c.column(1, "Chr", "chr1").column(2, "Start", "%d00").column(3, "Strand", "+").column(4, "Length", "%d7").tsv(),
		"detection p-values":    c.column(2, "GSM1.Detection Pval", "0.0%d").column(4, "Detection Pval", "0.1%d").column(6, "Detection Pval", "0.2%d").tsv(),
		"limma's statistics":    c.column(1, "logFC", "0.%d").column(2, "t", "1.%d").column(3, "P.Value", "0.0%d").column(4, "B", "-2.%d").tsv(),
		"DESeq2's statistics":   c.column(1, "log2FoldChange", "0.%d").column(2, "stat", "1.%d").tsv(),
		"summary column":        c.column(7, "Mean", "7.%d").tsv(),
		"ids before symbols":    c.with(0, 0, "gene_name").column(0, "gene_id", "ENSG0000000000%d.5").tsv(),
		"row of groups below":   c.row(1, "group|a|a|a|b|b|b").tsv(),
		"row of groups above":   c.row(0, "|tumour|tumour|tumour|normal|normal|normal").tsv(),
		"row of units":          c.row(1, "|-|-|-|-|-|-").tsv(),
		"row of totals":         c.row(9, "Total|900|901|902|903|904|905").tsv(),
		"HTSeq's counters":      c.row(9, "__no_feature|900|901|902|903|904|905").tsv(),
		"GCT":                   "#1.2\n8\t6\n" + described.tsv(),
		"GCT without a version": described.tsv(),
		"GCT 1.3":               "#1.3\n8\t6\t1\t2\n" + c.column(1, "pr_id", "%d").row(1, "cell|na|a|a|a|b|b|b").row(2, "dose|na|1|2|3|1|2|3").tsv(),
		"GEO": "!Series_title\t\"A, B\"\n\n!Sample_title\ta\tb\tc\td\te\tf\n!series_matrix_table_begin\n" +
			c.with(0, 0, "ID_REF").each(quote).tsv() + "!series_matrix_table_end\n",
		"Firehose": c.eachRow(func(i int, row []string) (wide []string) {
			for _, cell := range row[1:] {
				if wide = append(wide, cell, "0.5", "N"); i == 0 {
					copy(wide[len(wide)-3:], []string{cell, cell, cell})
				}
			}
			return append(row[:1], wide...)
		}).row(1, "miRNA_ID"+strings.Repeat("|read_count|reads_per_million|cross-mapped", 6)).tsv(),
		"repeated feature":  c.row(2, "PTEN|1|1|2|1|1|1").tsv(),
		"constant features": c.row(2, "OR4F5|0|0|0|0|0|0").row(5, "OR4F6|0.1|0.1|NA|0.1|0.1|0.1").row(6, "BIG|500|500|500|500|500|500").tsv(),
		"empty feature":     c.row(1, "OR4F5|NA|NA|NA|NA|NA|NA").tsv(),
		"nameless features": c.row(2, "|1|2|3|4|5|6").row(2, "NA|1|2|3|4|5|6").tsv(),
		"empty sample":      c.column(3, "GSM9", "").tsv(),
	}
	for name, content := range waysToSave(c) {
		files[name] = content
	}
	for name, content := range files {
		t.Run(name, func(t *testing.T) {
			got, _ := matrixOf(t, cohort.Defaults(), content)
			wantSame(t, got, want)
		})
	}
}

func TestOtherTablesAreTheSameHoweverTheyAreSaved(t *testing.T) {
	parse := func(text string) (c cells) {
		for line := range strings.SplitSeq(text, "\n") {
			c = append(c, strings.Split(line, "|"))
		}
		return c
	}
	for name, kind := range map[string]struct {
		table cells
		read  func(l *input.Loader, path string) (any, error)
	}{
		"targets": {parse("miRNA|Target Gene|Support Type|References (PMID)\nhsa-miR-21-5p|PTEN|Functional MTI|17681183\nhsa-miR-21-5p|TF|Functional MTI|18270520\nhsa-miR-1-3p|MET|Functional MTI|18593897\nhsa-miR-1-3p|HDAC4|Functional MTI|18593898"),
			func(l *input.Loader, path string) (any, error) { return input.ReadTargets(l, []string{path}) }},
		"edges": {parse("source|target|weight\na|b|0.25\nb|c|1.5\nc|a|0.125\na|c|2.125"), func(l *input.Loader, path string) (any, error) {
			e, err := input.ReadEdges(l, path)
			if err != nil {
				return nil, err
			}
			return []any{e.Nodes, e.Source, e.Target, e.Column("weight")}, nil
		}},
		"sheet": {parse("sample|group|age\nS1|tumour|41.5\nS2|None|50\nS3|normal|NA\nS4|normal|62.25"), func(l *input.Loader, path string) (any, error) {
			s, err := input.ReadSheet(l, path)
			if err != nil {
				return nil, err
			}
			_, s, err = input.PairSheet(l, "m", []string{"S1", "S2", "S3", "S4"}, s)
			if err != nil {
				return nil, err
			}
			return []any{must(s.Column("Group")), must(s.Numbers("age"))}, nil
		}},
		"list": {parse("gene|logFC\nTP53|1.5\nMYC|-0.25\nTF|2.5\nSOX2|0.5"), func(l *input.Loader, path string) (any, error) { return input.ReadList(l, path) }},
		"study": {parse("study|disease|miRNA|fold change\nA|lung cancer|hsa-mir-21|2.5\nB|lung cancer|hsa-mir-21|0.25\nC|asthma|hsa-mir-1|4\nC|asthma|hsa-mir-21|1.5"),
			func(l *input.Loader, path string) (any, error) { return prepared(l, []string{path}, cohort.Defaults()) }},
	} {
		want := fmt.Sprint(must(kind.read(&input.Loader{}, write(t, "clean.tsv", kind.table.tsv()))))
		for way, content := range waysToSave(kind.table) {
			t.Run(name+"/"+way, func(t *testing.T) {
				got, err := kind.read(&input.Loader{}, write(t, "saved.csv", content))
				if err != nil {
					t.Fatal(err)
				}
				wantEqual(t, got, want)
			})
		}
	}
}

func TestFilesAreLoggedAsStored(t *testing.T) {
	packed := gzipped(clean().tsv())
	l := &input.Loader{Stdin: strings.NewReader(packed)}
	must(prepared(l, []string{"-"}, cohort.Defaults()))
	wantEqual(t, l.Files, fmt.Sprintf("[{- %x %d}]", sha256.Sum256([]byte(packed)), len(packed)))
	wantNoted(t, l, "standard input: 8 features × 6 samples")
}

func TestSheetsAndMembersCanBeNamed(t *testing.T) {
	c := clean()
	archive := write(t, "a.zip", zipped("x.tsv", c[:4].tsv(), "y.tsv", c.tsv()))
	_, err := prepared(new(input.Loader), []string{archive}, cohort.Defaults())
	wantMistake(t, err, "several files", "#x.tsv")
	wantEqual(t, len(must(prepared(new(input.Loader), []string{archive + "#x.tsv"}, cohort.Defaults())).Features), "3")

	book := write(t, "b.xlsx", workbook(c, 1, 1))
	_, err = prepared(new(input.Loader), []string{book + "#Counts"}, cohort.Defaults())
	wantMistake(t, err, `no sheet "Counts"`, "Sheet1, Data")
	_, l := matrixOf(t, cohort.Defaults(), workbook(c, 1, 1))
	wantNoted(t, l, `read sheet "Data"`)
}
