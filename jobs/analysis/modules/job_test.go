package modules

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
	"mirgrid/jobs/testkit"
)

func run(t testing.TB, o Options) testkit.Outcome {
	t.Helper()
	var draft jobs.Draft
	job, err := Prepare(&draft, new(input.Loader), o)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Run(t, Analysis, &draft, job)
}

func ovarian(t testing.TB) Options {
	o := Defaults()
	o.MiRNA = []string{testkit.Shared(t, "data/prepared/ovarian-mirna.tsv.gz")}
	o.MRNA = []string{testkit.Shared(t, "data/prepared/ovarian-mrna.tsv.gz")}
	return o
}

func TestOvarianMatchesEntropiesCountedInR(t *testing.T) {
	o := ovarian(t)
	o.Size = 10
	found := map[string]testkit.Row{}
	for _, row := range run(t, o).Table("modules.tsv") {
		found[row["mirna"]+" "+row["rank"]] = row
	}
	for _, want := range testkit.ReadTable(t, testkit.Shared(t, "reference/modules/ovarian-first10.tsv")) {
		got := found[want["mirna"]+" "+want["rank"]]
		if got["gene"] != want["gene"] || math.Abs(got.Float("relevance")-want.Float("relevance")) > 1e-7 ||
			math.Abs(got.Float("score")-want.Float("score")) > 1e-7 {
			t.Errorf("%v, want %v", got, want)
		}
	}
}

func BenchmarkOvarian(b *testing.B) {
	for b.Loop() {
		run(b, ovarian(b))
	}
}

// planted makes a study in which miR-1 represses G00 to G03 and miR-2 does
// nothing. order shuffles its rows and columns, and changes no value.
func planted(t *testing.T, order uint64) Options {
	const samples = 150
	random, shuffle := rand.New(rand.NewPCG(7, 3)), rand.New(rand.NewPCG(order, 0))
	mirnas := map[string][]float64{"hsa-miR-1": normal(random, samples), "hsa-miR-2": normal(random, samples)}
	genes, ppi := map[string][]float64{}, "gene1\tgene2\nG00\tG01\nG00\tG02\nG00\tG03\nG01\tG02\nG01\tG03\nG02\tG03\n"
	for g := range 60 {
		values := normal(random, samples)
		if g < 4 {
			for i, v := range mirnas["hsa-miR-1"] {
				values[i] = 0.5*values[i] - v
			}
		} else if g < 58 {
			ppi += fmt.Sprintf("G%02d\tG%02d\nG%02[1]d\tG%02[3]d\n", g, g+1, g+2)
		}
		genes[fmt.Sprintf("G%02d", g)] = values
	}
	write := func(name string, rows map[string][]float64) []string {
		columns, text := shuffle.Perm(samples), []byte("id")
		for _, sample := range columns {
			text = fmt.Appendf(text, "\tS%03d", sample)
		}
		for feature, values := range rows {
			text = append(append(text, '\n'), feature...)
			for _, sample := range columns {
				text = fmt.Appendf(text, "\t%.4f", values[sample])
			}
		}
		return []string{testkit.WriteFile(t, name, string(text)+"\n")}
	}
	o := Defaults()
	o.Size, o.MiRNA, o.MRNA = 4, write("mirna.tsv", mirnas), write("mrna.tsv", genes)
	o.PPI = []string{testkit.WriteFile(t, "ppi.tsv", ppi)}
	o.GeneSets = []string{testkit.WriteFile(t, "sets.gmt", "planted\t-\tG00\tg01\tG02\tG03\tUNMEASURED\nother\t-\tG20\tG21\tG22\n")}
	return o
}

func TestEveryMethodFindsAPlantedModule(t *testing.T) {
	for _, method := range []string{mimrms, mrmr, linear} {
		o := planted(t, 1)
		o.Method = method
		outcome := run(t, o)
		best, rows := outcome.Table("mirnas.tsv")[0], outcome.Table("modules.tsv")[:4]
		size := int(best.Float("size"))
		if best["mirna"] != "hsa-miR-1" || best.Float("gain") < 0.1 || size < 2 {
			t.Fatalf("%s: the best module is %v", method, best)
		}
		for rank, row := range rows {
			kept, accuracy := rank < size, row.Float("accuracy")
			if row["kept"] != report.Logical(kept) || kept && (row["gene"] > "G03" || row.Float("correlation") > -0.8) ||
				accuracy > best.Float("accuracy") || rank+1 < size && accuracy == best.Float("accuracy") {
				t.Errorf("%s: %v in a module of %d genes", method, row, size)
			}
		}
		if int(best.Float("edges")) != size*(size-1)/2 || best.Float("q") > stat.Significant && size > 2 {
			t.Errorf("%s: the module is a clique, but %v", method, best)
		}
		if noise := outcome.Table("mirnas.tsv")[1]; best.Float("held_out_q") > 1e-6 || best.Float("held_out_gain") < 0.1 || noise.Float("held_out_q") <= stat.Significant {
			t.Errorf("%s: in held-out samples, %v and %v", method, best, noise)
		}
		if rows := outcome.Table("methods.tsv"); len(rows) != 3 || rows[0]["method"] != method || rows[2]["supported"] != "1" {
			t.Errorf("%s: side by side, %v", method, rows)
		}
		inModule := func(e report.Edge) bool { return slices.Contains(e.Groups, "hsa-miR-1") }
		if edges := seq.CountFunc(outcome.Page.Networks[1].Edges, inModule); edges != int(best.Float("edges")) {
			t.Errorf("%s: the protein network has %d edges in the module %v", method, edges, best)
		}
		if set := outcome.Table("gene-sets.tsv")[0]; set["set"] != "planted" || set["size"] != "4" || set.Float("q") > stat.Significant {
			t.Errorf("%s: the best gene set is %v", method, set)
		}
	}
}

func TestOrderOfRowsAndColumnsChangesNoByte(t *testing.T) {
	first, second := run(t, planted(t, 1)), run(t, planted(t, 2))
	for name, content := range first.Files {
		if !bytes.Equal(content, second.Files[name]) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestTestsReuseTheModules(t *testing.T) {
	o := planted(t, 1)
	with := run(t, o)
	o.PPI, o.GeneSets = nil, nil
	if without := run(t, o); with.Steps[1].Key != without.Steps[1].Key {
		t.Error("adding --ppi and --gene-sets repeats the selection")
	}
}

func TestSizeAboveTheGenesRanksThemAll(t *testing.T) {
	o := planted(t, 1)
	o.Size = 500
	if rows := run(t, o).Table("modules.tsv"); len(rows) != 2*60 {
		t.Errorf("%d rows for 2 miRNAs and 60 genes", len(rows))
	}
}

func TestBadInputIsRefused(t *testing.T) {
	matrix := func(prefix, values string) []string {
		header := "id"
		for i := range strings.Fields(values) {
			header += fmt.Sprint("\t", prefix, i)
		}
		return []string{testkit.WriteFile(t, "m.tsv", header+"\nhsa-miR-9\t"+strings.ReplaceAll(values, " ", "\t")+"\n")}
	}
	for want, change := range map[string]func(*Options){
		"--size 0":           func(o *Options) { o.Size = 0 },
		"--method \"jmi\"":   func(o *Options) { o.Method = "jmi" },
		"--mrna are both":    func(o *Options) { o.MRNA = nil },
		"swapped":            func(o *Options) { o.MiRNA, o.MRNA = o.MRNA, o.MiRNA },
		"other0":             func(o *Options) { o.MiRNA = matrix("other", "1 2 3 4 5 6 7 8 9 10") },
		"no levels":          func(o *Options) { o.MiRNA = matrix("S10", "1 2 1 2 1 2 1 2 1 2") },
		"0 of 2":             func(o *Options) { o.PPI = []string{testkit.WriteFile(t, "p.tsv", "gene1\tgene2\nA\tB\n")} },
		"joins two genes":    func(o *Options) { o.PPI = []string{testkit.WriteFile(t, "p.tsv", "gene1\tgene2\nG01\tB\n")} },
		"--gene-sets: 0 of ": func(o *Options) { o.GeneSets = []string{testkit.WriteFile(t, "s.gmt", "s\t-\tA\tB\n")} },
	} {
		o := planted(t, 1)
		change(&o)
		if _, err := Prepare(new(jobs.Draft), new(input.Loader), o); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want a user's error with %q", err, want)
		}
	}
}

func TestCancelStopsTheKernels(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	values := normal(rand.New(rand.NewPCG(7, 4)), 30)
	levels := discretise(values)
	in := newInformation(pack([][]uint8{levels}), levels)
	if len(selectGreedily(ctx, in, 1, in.addSignificance)) > 0 || slices.Max(leaveOneOut(ctx, [][]float64{values}, levels, nil)) > 0 {
		t.Error("work went on after the cancel")
	}
}
