package input

import (
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/input/table"
	"mirgrid/jobs/internal/seq"
)

// kindOf tells a file's kind from its first rows. Only Check and a reference folder need it: an analysis knows what it asked for.
func kindOf(f *file) string {
	switch {
	case strings.HasPrefix(f.Head[0].Cells[0], "##gff"):
		return "mirbase"
	case mirbaseFileOf(f) >= 0:
		return "aliases"
	case f.producer.kind != "":
		return f.producer.kind
	case isGMT(f):
		return "gene-sets"
	case isGeneNames(f):
		return "gene-names"
	}
	switch kind := kindByHeader(f); {
	case kind != "study" && isSheet(f):
		return "samples"
	case kind == "" && isChanges(f):
		return "changes"
	case kind != "":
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
		{"pathway-edges", pathwayColumns},
		{"edges", []Column{{Role: "source"}, {Role: "target"}}}, {"tf-mirna", tfMiRNATable}, {"targets", targetTable}, {"tf-gene", tfGeneTable},
	} {
		y, ok := namedLayout(f, k.columns)
		switch {
		case !ok:
		case k.name == "tf-mirna" && (y.share(y.at[1], names.IsMiRNA) < 0.5 || y.find("sign") < 0 && HeaderKey(y.header.Cell(y.at[0])) == "gene"):
		case k.name == "targets" && y.share(y.at[0], isMiRNAOrSeed) < 0.5:
		default:
			return k.name
		}
	}
	return ""
}

// sheetHeader is a header over what is known of a sample, without case and punctuation.
var sheetHeader = regexp.MustCompile(`^(group|condition|patient(id)?|subject|donor|subtype|treatment|tissue|genotype|disease|diagnosis|sex|gender|age|batch|` +
	`class|(sample)?type|code|(cell)?line|strain|diet|dose|cohort|(characteristics|factorvalue).+|stage|grade|rep(licate)?|litter|time(point)?|event|(os|dfs|pfs|pfi|dss)(time|days|months|event)?|.*status|daysto.*)$`)

// isSheet reports whether the rows are samples and the columns describe them.
func isSheet(f *file) bool {
	y := newLayout(f, nil, firstFullRow(f.Head), true)
	header, first := y.header.Cells, 0
	if len(header) > 2 && countsRows(y.values(0)) {
		first = 1
	}
	if len(header) < 2 || names.Share(header, names.IsFeature) >= 0.2 || names.Share(header, isSampleName) > 0.3 || y.share(first, names.IsFeature) > 0 {
		return len(header) == 2 && isSampleName(header[0]) && y.share(0, names.IsSample) > 0.5 && y.share(1, table.IsNumber) < 1 // with no header
	}
	describing := seq.Where(len(header), func(i int) bool { return i > first && sheetHeader.MatchString(HeaderKey(header[i])) })
	measured := seq.Where(len(header), func(i int) bool { return !slices.Contains(describing, i) && y.share(i, table.IsNumber) > 0.5 })
	ids := y.values(first)
	switch {
	case len(measured) > 10 && 3*len(measured) > 2*len(header), featureHeader.MatchString(HeaderKey(header[first])):
		return false
	case sampleHeader.MatchString(HeaderKey(header[first])) || y.share(first, names.IsSample) >= 0.5:
		return len(describing) > 0 || 2*len(measured) < len(header)-1
	}
	return len(describing) > 0 && len(seq.Distinct(ids)) == len(ids) && len(measured) <= len(describing)+first+1
}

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
	case width < 12 && anyColumn(isPMID) && anyColumn(isSignWord):
		if anyColumn(names.IsMiRNA) {
			return "tf-mirna"
		}
		return "tf-gene"
	case width < 12 && anyColumn(isPMID) && anyColumn(names.IsMiRNA) && anyColumn(func(cell string) bool { return strings.Contains(cell, " ") }):
		return "diseases"
	case mostly(0, isMiRNAOrSeed) && repeats(0) && mostly(1, mayBeName) && !mostly(1, names.IsMiRNA):
		return "targets"
	case !edgeHeader && width == 3 && mostly(0, geneID.MatchString) && !repeats(0) && mostly(1, isSymbol) && mostly(2, isInteger):
		return "matrix" // one sample's reads, by id and symbol
	case edgeHeader, width <= 3 && holdsNodes(0) && holdsNodes(1) && (repeats(0) || repeats(1) || !mostly(1, table.IsNumber) && mostly(1, names.MayBeSymbol)):
		return "edges"
	case width > 2 && slices.ContainsFunc(y.rows, isNumericRow), slices.ContainsFunc(first[1:], isSampleName),
		width == 2 && mostly(1, table.IsNumber) && !mostly(0, table.IsNumber):
		return "matrix"
	}
	return "table"
}
