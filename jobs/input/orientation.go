package input

import (
	"regexp"
	"strings"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
)

// featuresAreColumns reports whether the names show the samples to be in rows.
func featuresAreColumns(y *matrixLayout, across []string) bool {
	if y.label < 0 {
		return names.Share(across, names.IsSample) < 0.5
	}
	down, corner := columnValues(y.rows, y.label), HeaderKey(y.header.Cell(y.label))
	featuresAcross, featuresDown := names.Share(across, names.IsFeature), names.Share(down, names.IsFeature)
	samplesAcross, samplesDown := names.Share(across, names.IsSample), names.Share(down, names.IsSample)
	switch {
	case len(across) == 1 && across[0] == "":
		return false
	case sampleHeader.MatchString(corner) && featuresDown == 0 && samplesAcross < 0.5:
		return corner != "sample" || featuresAcross > 0 || !isLikeXena(down, across)
	case featuresAcross > 0 && featuresDown == 0 && samplesAcross < 0.5:
		return featuresAcross > 0.05 || samplesDown > 0.5 || names.Share(across, names.MayBeSymbol) > 0.8 && len(across) > 100
	case featuresDown > 0 || samplesAcross >= 0.2 || featureHeader.MatchString(corner):
		return false
	}
	return samplesDown >= 0.5
}

var featureHeader = regexp.MustCompile(`gene|mir|probe|protein|feature|symbol|transcript`)

var sampleHeader = regexp.MustCompile(`^((sample|patient|subject)s?(id|name|barcode)?|barcode|filename|geoaccession|run|array)$`)

// numberedID is an id of any species' genes, such as AT1G01010, FBgn0000003 or YAL001C.
var numberedID = regexp.MustCompile(`^[A-Za-z]([\w.-]*[A-Za-z])?\d{3,}\w?([.-]\w+)?$`)

// isLikeXena reports whether the rows are genes although their column is headed "sample", as
// UCSC Xena heads it. They must be many symbols, or a few in capitals in a table that is not wide.
func isLikeXena(down, across []string) bool {
	const many = 24
	inCapitals := names.Share(down, func(name string) bool { return name == strings.ToUpper(name) }) > 0.8
	return areSymbols(down) && names.Share(across, numberedID.MatchString) <= 0.8 && (len(down) >= many || inCapitals && 2*len(down) >= len(across))
}

// areSymbols tells genes from samples such as WT1, WT2, KO1 and KO2, which share their letters.
func areSymbols(list []string) bool {
	stems := make([]string, len(list))
	for i, name := range list {
		stems[i] = strings.TrimRight(name, "0123456789")
	}
	return names.Share(list, names.MayBeSymbol) > 0.5 && 2*len(seq.Distinct(stems)) > len(list)
}
