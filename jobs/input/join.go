package input

import (
	"fmt"
	"math"
	"slices"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/normalise"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// joinSharingFeatures joins side by side the grids that have most of their features in common.
func joinSharingFeatures(l *Loader, grids []*grid) ([]*grid, error) {
	slices.SortFunc(grids, func(a, b *grid) int {
		return slices.Compare(slices.Concat(a.Features[:min(1, len(a.Features))], a.Samples), slices.Concat(b.Features[:min(1, len(b.Features))], b.Samples))
	})
	var groups [][]*grid
	for _, g := range grids {
		k := slices.IndexFunc(groups, func(group []*grid) bool {
			return 2*len(seq.Common(group[0].Features, g.Features)) > min(len(group[0].Features), len(g.Features))
		})
		if k < 0 {
			k, groups = len(groups), append(groups, nil)
		}
		groups[k] = append(groups[k], g)
	}
	joined := make([]*grid, len(groups))
	for k, group := range groups {
		var err error
		if joined[k], err = join(l, group); err != nil {
			return nil, err
		}
	}
	return joined, nil
}

// join sets grids side by side. A feature that a file lacks is missing in its samples.
func join(l *Loader, parts []*grid) (*grid, error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	g := &grid{xena: parts[0].xena}
	origin := map[string]*grid{}
	for _, part := range parts {
		for _, sample := range part.Samples {
			if other := origin[sample]; other != nil {
				return nil, mistake.Errorf("%s and %s have both features and sample %s in common; rename or remove the repeated samples", other.name(), part.name(), record.Brief(sample))
			}
			origin[sample] = part
		}
		g.paths, g.Features, g.Samples = append(g.paths, part.paths...), append(g.Features, part.Features...), append(g.Samples, part.Samples...)
	}
	if err := checkSameScale(parts); err != nil {
		return nil, err
	}
	g.Features = seq.Distinct(g.Features)
	if err := checkSize(len(g.Features), len(g.Samples)); err != nil {
		return nil, g.errorf("%w", err)
	}
	g.Values = slices.Repeat([]float64{math.NaN()}, len(g.Features)*len(g.Samples))
	start := 0
	for _, part := range parts {
		for i, name := range part.Features {
			k, _ := slices.BinarySearch(g.Features, name)
			copy(g.Row(k)[start:], part.Row(i))
		}
		start, part.Values = start+len(part.Samples), nil
	}
	g.keepSamples(byName(g.Samples))
	l.Notef("%s: joined side by side, as the files share their features", g.name())
	return g, nil
}

// checkSameScale refuses to join logged values with counts.
func checkSameScale(parts []*grid) error {
	var logged, counts *grid
	for _, part := range parts {
		switch span := normalise.SpanOf(part.Values); {
		case span.Max > 100*loggedAtMost:
			counts = part
		case span.Max < loggedAtMost/4 && slices.ContainsFunc(part.Values, func(v float64) bool { return v > math.Floor(v) }):
			logged = part
		}
	}
	if logged != nil && counts != nil {
		return mistake.Errorf("%s looks logged and %s does not; bring them to one scale before joining them", logged.name(), counts.name())
	}
	return nil
}

// stack sets one grid below another, on the samples that pair.
func stack(l *Loader, a, b *grid) (*grid, error) {
	if err := pairGrids(l, a, b); err != nil {
		return nil, fmt.Errorf("%w. Files of one matrix must share their samples or their features", err)
	}
	g := &grid{paths: slices.Concat(a.paths, b.paths)}
	g.Features, g.Samples, g.Values = slices.Concat(a.Features, b.Features), a.Samples, slices.Concat(a.Values, b.Values)
	if err := checkSize(len(g.Features), len(g.Samples)); err != nil {
		return nil, g.errorf("%w", err)
	}
	sortFeatures(l, g, axis{g.Features, slices.Concat(slices.Repeat([]int{1}, len(a.Features)), slices.Repeat([]int{2}, len(b.Features))), "file"})
	return g, nil
}

// pairGrids leaves in both grids the samples that pair, under the same names.
func pairGrids(l *Loader, a, b *grid) error {
	pairs := names.PairSamples(a.Samples, b.Samples)
	inA, inB, err := notePairs(l, pairs, a.name(), a.Samples, b.name(), b.Samples)
	if err != nil {
		return err
	}
	shared := make([]string, len(pairs))
	for k, p := range pairs {
		// Two pairs of aliquots may have the same prefix in common.
		if shared[k] = p.Name; k > 0 && p.Name == pairs[k-1].Name {
			shared[k] = a.Samples[p.A]
		}
	}
	order := byName(shared)
	a.keepSamples(seq.Pick(inA, order))
	b.keepSamples(seq.Pick(inB, order))
	a.Samples, b.Samples = seq.Pick(shared, order), seq.Pick(shared, order)
	return nil
}

// notePairs notes how many samples paired and which did not, and returns each side's places.
func notePairs(l *Loader, pairs []names.Pair, nameA string, a []string, nameB string, b []string) (inA, inB []int, err error) {
	if len(pairs) == 0 {
		return nil, nil, mistake.Errorf("no sample pairs up: %s has %s; %s has %s", nameA, record.Examples(a), nameB, record.Examples(b))
	}
	var items []string
	for _, p := range pairs {
		if inA, inB = append(inA, p.A), append(inB, p.B); a[p.A] != b[p.B] {
			items = append(items, a[p.A]+" = "+b[p.B])
		}
	}
	l.Note(fmt.Sprintf("paired %s of %s (%d) and %s (%d)", record.Count(len(pairs), "sample"), nameA, len(a), nameB, len(b)), items)
	l.NoteItems(nameA, "left out", "sample", "with no partner", without(a, inA))
	l.NoteItems(nameB, "left out", "sample", "with no partner", without(b, inB))
	return inA, inB, nil
}

// without returns the names that are not at the given places.
func without(list []string, places []int) []string {
	rest := slices.Clone(list)
	for _, i := range places {
		rest[i] = ""
	}
	return slices.DeleteFunc(rest, func(name string) bool { return name == "" })
}
