package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"mirgrid/jobs/analysis/infer/forest"
	"mirgrid/jobs/input"
	"mirgrid/storage"
)

func init() { benchmarks["forest"] = benchForest }

const forestTrees = 1000

// A forestShape is a matrix, and how much of it is timed.
type forestShape struct {
	name        string
	rows        [][]float64
	targets     int
	rangerTrees int // ranger's time is scaled up to forestTrees
	goal        float64
}

// target spreads the timed targets evenly over the rows.
func (s forestShape) target(i int) int { return (2*i + 1) * len(s.rows) / (2 * s.targets) }

// benchForest times genie3 against ranger, in seconds a target, on the breast
// matrix and on four other shapes made from it.
func benchForest(b *bench) error {
	rows, err := breastRows()
	if err != nil {
		return err
	}
	for i, shape := range []forestShape{
		{"breast-4343", rows, 4, 1000, 20},
		{"50 samples", eachRow(rows, func(row []float64) []float64 { return row[:50] }), 4, 1000, 8},
		{"2,000 samples", joinRows(rows, 2000), 2, 150, 8},
		{"heavy ties", eachRow(rows, fiveLevels), 3, 500, 8},
		{"99% zeros", eachRow(rows, mostlyZeros), 6, 1000, 8},
	} {
		genie3, err := shape.timeFit(b.ctx, func(r *forest.Regulators, target int) ([]float64, error) {
			return r.Genie3(b.ctx, shape.rows[target], target, forestTrees, 1)
		})
		if err != nil {
			return err
		}
		ranger, err := b.timeRanger(shape)
		if err != nil {
			return err
		}
		compare(fmt.Sprintf("genie3, %s (%d × %d)", shape.name, len(shape.rows), len(shape.rows[0])), genie3, "ranger", ranger, shape.goal)
		if i > 0 {
			continue
		}
		boost, err := shape.timeFit(b.ctx, func(r *forest.Regulators, target int) ([]float64, error) {
			return r.Boost(b.ctx, rows[target], target)
		})
		if err != nil {
			return err
		}
		compare("boost, "+shape.name, boost, "our genie3", genie3, 1)
	}
	return nil
}

func breastRows() ([][]float64, error) {
	breast, err := input.ReadMatrices(new(input.Loader), []string{shared(breastMatrix)}, input.MatrixDefaults())
	if err != nil {
		return nil, err
	}
	return breast[0].Rows(), nil
}

// timeFit leaves out the ranking of the regulators, which thousands of targets share.
func (s forestShape) timeFit(ctx context.Context, fit func(r *forest.Regulators, target int) ([]float64, error)) (float64, error) {
	regulators, err := forest.New(ctx, s.rows)
	if err != nil {
		return 0, err
	}
	seconds, err := cpuSeconds(func() error {
		for i := range s.targets {
			if _, err := fit(regulators, s.target(i)); err != nil {
				return err
			}
		}
		return nil
	})
	return seconds / float64(s.targets), err
}

func (b *bench) timeRanger(s forestShape) (float64, error) {
	path := filepath.Join(b.scratch, "matrix")
	if err := os.WriteFile(path, storage.Array[float64](slices.Concat(s.rows...)).Bytes(), 0o600); err != nil {
		return 0, err
	}
	args := []string{path, strconv.Itoa(len(s.rows[0])), strconv.Itoa(s.rangerTrees)}
	for i := range s.targets {
		args = append(args, strconv.Itoa(s.target(i)+1))
	}
	figures, err := b.peer("forest.R", args...)
	return figures["seconds"] * forestTrees / float64(s.rangerTrees), err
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
