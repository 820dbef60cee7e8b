package input

import (
	"cmp"
	"math"
	"slices"

	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// joinSharingFeatures joins side by side the grids that have most of their features in common.
func joinSharingFeatures(l *Loader, grids []*RawMatrix) ([]*RawMatrix, error) {
	slices.SortFunc(grids, func(a, b *RawMatrix) int {
		return slices.Compare(slices.Concat(a.Features[:min(1, len(a.Features))], a.Samples), slices.Concat(b.Features[:min(1, len(b.Features))], b.Samples))
	})
	var groups [][]*RawMatrix
	for _, g := range grids {
		k := slices.IndexFunc(groups, func(group []*RawMatrix) bool {
			return 2*len(seq.Common(group[0].Features, g.Features)) > min(len(group[0].Features), len(g.Features))
		})
		if k < 0 {
			k, groups = len(groups), append(groups, nil)
		}
		groups[k] = append(groups[k], g)
	}
	joined := make([]*RawMatrix, len(groups))
	for k, group := range groups {
		var err error
		if joined[k], err = join(l, group); err != nil {
			return nil, err
		}
	}
	return joined, nil
}

// join sets grids side by side. A feature that a file lacks is missing in its samples, or has no reads.
func join(l *Loader, parts []*RawMatrix) (*RawMatrix, error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	g := &RawMatrix{named: parts[0].named}
	origin := map[string]*RawMatrix{}
	for _, part := range parts {
		for _, sample := range part.Samples {
			if other := origin[sample]; other != nil {
				return nil, mistake.Errorf("%s and %s have both features and sample %s in common; rename or remove the repeated samples", other.Name(), part.Name(), record.Brief(sample))
			}
			origin[sample] = part
		}
		g.paths, g.Features, g.Samples = append(g.paths, part.paths...), append(g.Features, part.Features...), append(g.Samples, part.Samples...)
	}
	if err := checkSameScale(parts); err != nil {
		return nil, err
	}
	g.Features = seq.Distinct(g.Features)
	if err := cmp.Or(checkSize(len(g.Features), len(g.Samples)), l.CheckMemory(len(g.Features)*len(g.Samples), bytesToCopy)); err != nil {
		return nil, g.Errorf("%w", err)
	}
	// A tool that counts one sample a file leaves out the features that have no reads.
	if g.Values = make([]float64, len(g.Features)*len(g.Samples)); g.named != Counts || len(parts) < len(g.Samples) {
		for i := range g.Values {
			g.Values[i] = math.NaN()
		}
	}
	start := 0
	for _, part := range parts {
		for i, name := range part.Features {
			k, _ := slices.BinarySearch(g.Features, name)
			copy(g.Row(k)[start:], part.Row(i))
		}
		start, part.Values = start+len(part.Samples), nil
	}
	g.KeepSamples(seq.Order(g.Samples))
	l.Notef("%s: joined side by side, as the files share their features", g.Name())
	return g, nil
}

// checkSameScale refuses to join logged values with counts.
func checkSameScale(parts []*RawMatrix) error {
	var logged, counts *RawMatrix
	for _, part := range parts {
		switch span := seq.SpanOf(part.Values); {
		case span.Max > 100*loggedAtMost:
			counts = part
		case span.Max < loggedAtMost/4 && slices.ContainsFunc(part.Values, func(v float64) bool { return v > math.Floor(v) }):
			logged = part
		}
	}
	if logged != nil && counts != nil {
		return mistake.Errorf("%s looks logged and %s does not; bring them to one scale before joining them", logged.Name(), counts.Name())
	}
	return nil
}
