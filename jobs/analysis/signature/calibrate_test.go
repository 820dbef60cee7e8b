//go:build calibrate

package signature

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mirgrid/jobs/analysis/infer"
	"mirgrid/jobs/input"
	"mirgrid/jobs/testkit"
	"mirgrid/jobs/testkit/networktest"
)

var digestive = []string{"hepatocellular carcinoma (HCC)", "colorectal cancer", "pancreatic cancer"}

func TestCalibrateDiseaseSignatures(t *testing.T) {
	path := testkit.Shared(t, "data/disease/mir2dis.txt")
	read, err := input.ReadMatrices(new(input.Loader), []string{path}, input.MatrixDefaults())
	if err != nil {
		t.Fatal(err)
	}
	class := func(path string) testkit.Row {
		return run(t, Options{Folders: []string{networktest.Infer(t, path, "pearson")}, Diseases: digestive}).Table("classes.tsv")[0]
	}
	records := read[0].Records
	testkit.Nulls(t, "signature", "miR2Disease with its miRNAs shuffled", 0.1, func(run int) bool {
		lines := []string{"study\tdisease\tmirna\tlog2fc"}
		for i, other := range rand.New(rand.NewPCG(uint64(run), 1)).Perm(len(records)) {
			r := records[i]
			lines = append(lines, fmt.Sprint(r.Study, "\t", r.Disease, "\t", records[other].MiRNA, "\t", r.Log2FC))
		}
		return class(testkit.WriteFile(t, "shuffled.tsv", strings.Join(lines, "\n"))).Float("p") <= 0.05
	})
	found := class(path)
	testkit.Figure(t, "signature", "The real miR2Disease", fmt.Sprintf("%s miRNAs, shuffled %.1f, p = %s", found["mirnas"], found.Float("shuffled_mirnas"), found["p"]))
}

func TestCalibrateParticularEdges(t *testing.T) {
	read := func(cancer string) *input.RawMatrix {
		m, err := input.ReadMatrices(new(input.Loader), []string{testkit.Shared(t, "data/prepared/"+cancer+"-mirna.tsv.gz")}, input.MatrixDefaults())
		if err != nil {
			t.Fatal(err)
		}
		return m[0]
	}
	network := func(m *input.Matrix) string {
		o := infer.Defaults()
		o.Matrices, o.Methods = []string{testkit.WriteMatrix(t, "m.tsv", m.Features, m.Samples, m.Rows())}, []string{"spearman"}
		return networktest.Run(t, o)
	}
	breast := read("breast")
	testkit.Nulls(t, "signature", "Particular edges between random halves of the breast miRNAs", 0.1, func(turn int) bool {
		order := rand.New(rand.NewPCG(uint64(turn), 1)).Perm(len(breast.Samples))
		halves := []string{network(breast.SelectSamples(order[:len(order)/2])), network(breast.SelectSamples(order[len(order)/2:]))}
		return len(run(t, Options{Folders: halves}).Table("specific.tsv")) > 0
	})
	out := run(t, Options{Folders: []string{network(&breast.Matrix), network(&read("prostate").Matrix)}})
	testkit.Figure(t, "signature", "Breast against prostate", fmt.Sprintf("%d shared and %d particular edges", len(out.Table("edges.tsv")), len(out.Table("specific.tsv"))))
}
