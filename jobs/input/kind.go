package input

import (
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
)

// kindOf tells a file's kind from its first rows. Only Check needs it: an analysis knows what it asked for.
func kindOf(f *file) string {
	first := f.Head[firstFullRow(f.Head)]
	switch {
	case strings.HasPrefix(f.Head[0].Cells[0], "##gff"):
		return "mirbase"
	case names.IsAccession(first.Cells[0]) && len(first.Cells) == 2 && strings.HasSuffix(first.Cells[1], ";"):
		return "aliases"
	case isGMT(f):
		return "gene-sets"
	}
	if kind := kindByHeader(f); kind != "" {
		return kind
	}
	return kindByContent(f)
}

func kindByHeader(f *file) string {
	if y, ok := studyLayout(f); ok && max(y.find("study"), y.find("pmid")) >= 0 && max(y.find("sign"), y.find("fold"), y.find("log2fc")) >= 0 {
		return "study"
	}
	for _, k := range []struct {
		name    string
		columns []Column
	}{
		{"families", familyColumns}, {"snps", snpColumns}, {"chemicals", chemicalTable}, {"diseases", diseaseTable},
		{"pathway-edges", pathwayColumns}, {"ppi", []Column{{Role: "gene1"}, {Role: "gene2"}, {Role: "annotation"}}},
		{"edges", []Column{{Role: "source"}, {Role: "target"}}}, {"tf-mirna", tfMiRNATable}, {"targets", targetTable}, {"tf-gene", tfGeneTable},
	} {
		y, ok := namedLayout(f, k.columns)
		switch {
		case !ok:
		case k.name == "tf-mirna" && (y.share(y.at[1], names.IsMiRNA) < 0.5 || y.find("sign") < 0 && headerKey(y.header.Cell(y.at[0])) == "gene"):
		case k.name == "targets" && y.share(y.at[0], isMiRNAOrSeed) < 0.5:
		default:
			return k.name
		}
	}
	return ""
}

var sheetHeader = regexp.MustCompile(`^(group|condition|patient|subtype|treatment|tissue|sex|gender|age|batch|status|class|type|cellline|stage|osdays)$`)

func kindByContent(f *file) string {
	start := firstFullRow(f.Head)
	y := newLayout(f, nil, start, false)
	first, width := f.Head[start].Cells, usualWidth(y.rows)
	mostly := func(column int, test func(string) bool) bool { return y.share(column, test) >= 0.5 }
	anyColumn := func(test func(string) bool) bool {
		return slices.ContainsFunc(seq.Places(len(first)), func(i int) bool { return mostly(i, test) })
	}
	repeats := func(column int) bool { return 10*len(seq.Distinct(y.values(column))) < 9*len(y.rows) }
	holdsNodes := func(column int) bool { return !mostly(column, table.IsNumber) || mostly(column, isInteger) }
	_, edgeHeader := namedLayout(f, edgeColumns)
	switch {
	case width == 1 || len(y.rows) == 1 && !slices.ContainsFunc(first, table.IsNumber):
		return "list"
	case names.Share(first, names.IsFeature) < 0.2 && !mostly(0, names.IsFeature) && (width == 2 && mostly(0, names.IsSample) ||
		slices.ContainsFunc(first, func(h string) bool { return sheetHeader.MatchString(headerKey(h)) }) && (mostly(0, names.IsSample) || sampleHeader.MatchString(headerKey(first[0])))):
		return "samples"
	case width < 12 && anyColumn(isPMID) && anyColumn(isSignWord):
		if anyColumn(names.IsMiRNA) {
			return "tf-mirna"
		}
		return "tf-gene"
	case width < 12 && anyColumn(isPMID) && anyColumn(names.IsMiRNA) && anyColumn(func(cell string) bool { return strings.Contains(cell, " ") }):
		return "diseases"
	case mostly(0, isMiRNAOrSeed) && repeats(0) && mostly(1, names.MayBeSymbol) && !mostly(1, names.IsMiRNA):
		return "targets"
	case edgeHeader, width <= 3 && holdsNodes(0) && holdsNodes(1) && (repeats(0) || repeats(1) || !mostly(1, table.IsNumber) && mostly(1, names.MayBeSymbol)):
		return "edges"
	case width > 2 && slices.ContainsFunc(y.rows, isNumericRow), slices.ContainsFunc(first[1:], isSampleName):
		return "matrix"
	}
	return "table"
}
