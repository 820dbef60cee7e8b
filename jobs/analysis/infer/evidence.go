package infer

import (
	"slices"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// evidence holds the pairs that the tables of --targets list, and how each is known.
type evidence struct {
	Pairs storage.Array[pair] // ascending
	Marks storage.Array[input.Mark]
}

func readEvidence(l *input.Loader, paths []string, f features) (known evidence, err error) {
	bySource, err := knowledge.Targets.Edges(l, paths,
		knowledge.Features{In: "the sources", Names: seq.Pick(f.Names, f.Sources)},
		knowledge.Features{In: "the targets", Names: seq.Pick(f.Names, f.Targets)})
	for i, edges := range bySource {
		for _, to := range edges.To {
			known.Pairs = append(known.Pairs, newPair(f.Sources[i], f.Targets[to]))
		}
		known.Marks = append(known.Marks, edges.Marks...)
	}
	return known, err
}

// of returns "predicted", "validated" or "both", or nothing for a pair that no table lists.
func (e evidence) of(p pair) string {
	if i, found := slices.BinarySearch(e.Pairs, p); found {
		return e.Marks[i].Evidence()
	}
	return ""
}
