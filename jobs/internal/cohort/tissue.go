package cohort

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/linear"
)

// The tissues that differ in most features, and so make unrelated ones correlate when they are pooled.
const tumour, normal = "tumour", "normal"

var (
	normalWord = regexp.MustCompile(`(?i)normal|adjacent|healthy|benign|non.?(tumou?r|cancer|malignant)|^(n|nt|nat|control|ctrl)$`)
	tumourWord = regexp.MustCompile(`(?i)tumou?r|cancer|carcinoma|sarcoma|melanoma|malignant|metasta|^(t|tp|primary)$`)
)

// tissuesOf returns whether each sample is a tumour, a normal or "" for neither,
// and what says so. It returns nil unless there are both.
func tissuesOf(samples []string, sheet *input.Table) (tissues []string, from string) {
	if tissues = classify(samples, barcodeTissue); tissues != nil || sheet == nil {
		return tissues, "their barcodes"
	}
	for _, header := range sheet.Header {
		cells, _ := sheet.Column(header) // a header that is repeated says nothing
		// PAM50 has a normal-like subtype of tumours.
		if tissues = classify(cells, wordTissue); tissues != nil && !slices.ContainsFunc(cells, func(cell string) bool { return strings.HasSuffix(strings.ToLower(cell), "like") }) {
			return tissues, fmt.Sprintf("column %q", header)
		}
	}
	return nil, ""
}

func classify(cells []string, tissueOf func(string) string) []string {
	tissues := make([]string, len(cells))
	for i, cell := range cells {
		tissues[i] = tissueOf(cell)
	}
	if !slices.Contains(tissues, tumour) || !slices.Contains(tissues, normal) {
		return nil
	}
	return tissues
}

// barcodeTissue goes by TCGA's sample types: 01 to 09 are tumours, and 10 to 19 normals.
func barcodeTissue(sample string) string {
	switch kind := names.SampleType(sample); {
	case strings.HasPrefix(kind, "0"):
		return tumour
	case strings.HasPrefix(kind, "1"):
		return normal
	}
	return ""
}

func wordTissue(cell string) string {
	switch {
	case normalWord.MatchString(cell):
		return normal
	case tumourWord.MatchString(cell):
		return tumour
	}
	return ""
}

// adjustPooled makes a covariate of the tissue, unless the design tells the tissues apart already.
func (d *designer) adjustPooled(o Options) error {
	if !o.AdjustPooled || slices.ContainsFunc(o.Covariates, isNone) {
		return nil
	}
	tissues, from := tissuesOf(d.samples, d.Sheet)
	if tissues == nil {
		return nil
	}
	v, known := Covariate{Column: "tissue", Values: tissues}, linear.Intercept(len(tissues)).With(d.Terms()...)
	if d.Group != nil {
		known = known.With(d.Group)
	}
	if len(known.With(v.Terms()...)) > len(known) {
		d.Covariates = append(d.Covariates, v)
		d.Notef("%s: by %s, %d tumours and %d normals are pooled, so the difference between them is removed first; --covariates none keeps it",
			d.name, from, seq.Count(tissues, tumour), seq.Count(tissues, normal))
	}
	return nil
}
