package network

import (
	"strings"
	"testing"

	"mirgrid/jobs/input"
)

func TestWhichColumnRanksAnEdgeList(t *testing.T) {
	for header, want := range map[string]string{
		"rho":                "rho",
		"q Importance Score": "Score",
		"rho P.Value fdr":    "lowest P.Value",
		"pvalue rank":        "lowest rank",
		"rho tau":            "",
		"":                   "",
	} {
		columns := strings.Fields(header)
		score, err := FindScore(&input.EdgeList{Source: []int32{0}, Columns: columns, Values: make([][]float64, len(columns))}, "--flag")
		if score.Merit(1) < score.Merit(0) {
			score.Name = "lowest " + score.Name
		}
		if score.Name != want || (err != nil) != (want == "") {
			t.Errorf("%q is ranked by %q (%v), want %q", header, score.Name, err, want)
		}
	}
}
