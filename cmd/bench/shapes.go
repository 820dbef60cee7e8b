package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mirgrid/jobs/input"
	"mirgrid/storage"
)

// A shape is a matrix that mirgrid and a peer both read. Its features are called G1, G2…
type shape struct {
	name string
	rows [][]float64
	// sampled is the number of targets that a peer is timed on.
	sampled int
}

func (s shape) String() string {
	return fmt.Sprintf("%s (%d × %d)", s.name, len(s.rows), len(s.rows[0]))
}

// targets spreads the sampled targets evenly over the rows, counted from 1.
func (s shape) targets() (numbers []string) {
	for i := range s.sampled {
		numbers = append(numbers, strconv.Itoa(1+(2*i+1)*len(s.rows)/(2*s.sampled)))
	}
	return numbers
}

// forMirgrid writes the matrix, and returns the command that infers from it as it stands.
func (b *bench) forMirgrid(s shape, method string) ([]string, error) {
	text := []byte("id")
	for sample := range s.rows[0] {
		text = fmt.Append(text, "\tS", sample+1)
	}
	for i, row := range s.rows {
		text = fmt.Append(text, "\nG", i+1)
		for _, value := range row {
			text = strconv.AppendFloat(append(text, '\t'), value, 'g', -1, 32)
		}
	}
	path := filepath.Join(b.scratch, "matrix.tsv")
	return b.inferArgs(path, "--features", "rows", "--transform", "none", "--methods", method, "--threads", "1"), os.WriteFile(path, append(text, '\n'), 0o600)
}

// peerSeconds runs a script that takes the matrix, its number of samples, a
// setting and the targets, and returns its seconds a target.
func (b *bench) peerSeconds(script string, s shape, setting string) (float64, error) {
	path := filepath.Join(b.scratch, "matrix")
	if err := os.WriteFile(path, storage.Array[float64](slices.Concat(s.rows...)).Bytes(), 0o600); err != nil {
		return 0, err
	}
	figures, err := b.peer(script, append([]string{path, strconv.Itoa(len(s.rows[0])), setting}, s.targets()...)...)
	return figures["seconds"], err
}

func sharedRows(name string) ([][]float64, error) {
	matrices, err := input.ReadMatrices(new(input.Loader), []string{shared(name)}, input.MatrixDefaults())
	if err != nil {
		return nil, err
	}
	return matrices[0].Rows(), nil
}

// normalRows draws independent normal values.
func normalRows(random *rand.Rand, rows, samples int) [][]float64 {
	values := make([]float64, rows*samples)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return slices.Collect(slices.Chunk(values, samples))
}

// factorRows simulates genes that each follow one of 100 hidden factors.
func factorRows(genes, samples int) [][]float64 {
	random := rand.New(rand.NewPCG(1, 1))
	factors, rows := normalRows(random, 100, samples), normalRows(random, genes, samples)
	for gene, row := range rows {
		floats.Add(row, factors[gene%len(factors)])
	}
	return rows
}

// cellShapes are like single cells: 1,500 genes × 10,000 samples, about 80% of them
// zeros. Each gene follows one of ten hidden factors.
func cellShapes(sampled int) []shape {
	random := rand.New(rand.NewPCG(1, 1))
	factors := normalRows(random, 10, 10_000)
	levels, counts := normalRows(random, 1500, 10_000), make([][]float64, 1500)
	for gene, row := range levels {
		mean := 1.1*random.NormFloat64() - 2.1
		for i, factor := range factors[gene%len(factors)] {
			row[i] = max(0, 0.6*factor+0.8*row[i]-0.8416) // the normal quantile of 80%
			count := distuv.Poisson{Lambda: math.Exp(mean + 0.8*factor), Src: random}.Rand()
			counts[gene] = append(counts[gene], math.Log2(1+count))
		}
	}
	return []shape{{"80% zeros", levels, sampled}, {"low counts", counts, sampled}}
}

func eachRow(rows [][]float64, change func([]float64) []float64) [][]float64 {
	changed := make([][]float64, len(rows))
	for i, row := range rows {
		changed[i] = change(row)
	}
	return changed
}

// joinRows lays rows end to end, to make fewer and longer ones.
func joinRows(rows [][]float64, length int) [][]float64 {
	values := slices.Concat(rows...)
	return slices.Collect(slices.Chunk(values[:len(values)/length*length], length))
}

// fiveLevels rounds a row to five values across its range.
func fiveLevels(row []float64) []float64 {
	low, high := slices.Min(row), slices.Max(row)
	levels := make([]float64, len(row))
	for i, v := range row {
		levels[i] = math.Round(4 * (v - low) / (high - low))
	}
	return levels
}

// mostlyZeros keeps the highest hundredth of a row.
func mostlyZeros(row []float64) []float64 {
	floor := slices.Sorted(slices.Values(row))[len(row)*99/100]
	kept := make([]float64, len(row))
	for i, v := range row {
		kept[i] = max(0, v-floor)
	}
	return kept
}
