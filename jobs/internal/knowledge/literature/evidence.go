package literature

import (
	"strconv"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
)

// Evidence is the papers behind a claim, and the directions that they report.
type Evidence struct {
	// PMIDs are distinct and ascending. Their number is the claim's weight.
	PMIDs []int
	Sign  input.Sign
}

// Papers returns the PMIDs as text.
func (e Evidence) Papers() []string {
	papers := make([]string, len(e.PMIDs))
	for i, pmid := range e.PMIDs {
		papers[i] = strconv.Itoa(pmid)
	}
	return papers
}

// Direction is "up", "down", "both" or "unknown".
func (e Evidence) Direction() string {
	return [...]string{input.Unsigned: "unknown", input.Activates: "up", input.Represses: "down", input.BothSigns: "both"}[e.Sign]
}

// pooled returns the evidence of several associations together.
func pooled(associations []Association) (e Evidence) {
	for _, a := range associations {
		e.PMIDs, e.Sign = append(e.PMIDs, a.PMIDs...), e.Sign|a.Sign
	}
	e.PMIDs = seq.Distinct(e.PMIDs)
	return e
}
