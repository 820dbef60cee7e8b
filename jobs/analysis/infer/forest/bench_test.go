package forest

import "testing"

func BenchmarkGenie3(b *testing.B) { benchmarkShapes(b, genie3(1000)) }
func BenchmarkBoost(b *testing.B)  { benchmarkShapes(b, boost) }

func benchmarkShapes(b *testing.B, fit method) {
	run := func(name string, data func() [][]float64) {
		b.Run(name, func(b *testing.B) {
			rows := data()
			r, target := ranked(b, rows), 0
			for b.Loop() {
				target = (target + 997) % len(rows)
				if _, err := fit(b.Context(), r, rows[target], target); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("breast", func() [][]float64 { return sharedMatrix(b, "data/prepared/breast-4343.tsv.gz", 1) })
	run("few", func() [][]float64 { return correlated(kinds["continuous"], 2000, 50, 1) })
	run("many", func() [][]float64 { return correlated(kinds["continuous"], 500, 2000, 1) })
	run("narrow", func() [][]float64 { return correlated(kinds["continuous"], 100, 100, 1) })
	for _, name := range []string{"tied", "mostly 0", "99% zeros"} {
		run(name, func() [][]float64 { return correlated(kinds[name], 4343, 267, 1) })
	}
}
