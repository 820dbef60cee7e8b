package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func init() {
	benchmarks["boost"] = benchBoost
	benchmarks["dream4"] = benchDREAM4
}

// benchBoost times the whole command against GRNBoost2's learner, in seconds a target.
func benchBoost(b *bench) error {
	rows, err := sharedRows(breastMatrix)
	if err != nil {
		return err
	}
	cells := cellShapes(4)
	return errors.Join(b.compareBoosts(shape{"breast", rows, 16}, 60), b.compareBoosts(cells[0], 50), b.compareBoosts(cells[1], 50))
}

func (b *bench) compareBoosts(s shape, goal float64) error {
	job, err := b.forMirgrid(s, "boost")
	if err != nil {
		return err
	}
	ours, err := b.mirgrid(job...)
	if err != nil {
		return err
	}
	theirs, err := b.peerSeconds("boost.py", s, os.DevNull)
	if err == nil {
		compare("boost, "+s.String(), ours.cpu/float64(len(s.rows)), "GRNBoost2's learner", theirs, goal)
	}
	return err
}

// benchDREAM4 gives the row of GRNBoost2's learner in docs/accuracy.md.
func benchDREAM4(b *bench) error {
	for network := 1; network <= 3; network++ {
		rows, err := dreamRows(network)
		if err != nil {
			return err
		}
		edges, scores := filepath.Join(b.scratch, "edges.tsv"), filepath.Join(b.scratch, "scores")
		if seconds, err := b.peerSeconds("boost.py", shape{rows: rows, sampled: len(rows)}, edges); err != nil || seconds == 0 {
			fmt.Println("scikit-learn did not run")
			return err
		}
		truth := shared(fmt.Sprintf("data/dream4/DREAM4_GoldStandard_InSilico_Size100_multifactorial_%d.tsv", network))
		if _, err := b.runOnce([]string{"evaluate", edges, "--truth", truth, "-o", scores}); err != nil {
			return err
		}
		metrics, err := os.ReadFile(filepath.Join(scores, "metrics.tsv"))
		if err != nil {
			return err
		}
		fmt.Printf("GRNBoost2's learner on network %d\n%s", network, metrics)
	}
	return nil
}

// dreamRows returns the genes in the order of their numbers, by which the truth names them.
func dreamRows(network int) ([][]float64, error) {
	const genes = 100
	text, err := os.ReadFile(shared(fmt.Sprintf("data/dream4/insilico_size100_%d_multifactorial.tsv", network)))
	if err != nil {
		return nil, err
	}
	rows := make([][]float64, genes)
	for i, cell := range strings.Fields(string(text))[genes:] {
		value, err := strconv.ParseFloat(cell, 64)
		if err != nil {
			return nil, err
		}
		rows[i%genes] = append(rows[i%genes], value)
	}
	return rows, nil
}
