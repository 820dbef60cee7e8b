package infer

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
)

// sorted returns a stretch of the edge table. The tally tells which levels of
// score it spans, so only those edges are sorted.
func (l *edgeList) sorted(ctx context.Context, r *jobs.Reader, places jobs.Span) ([]edge, error) {
	total, err := l.tally.Read(ctx, r, 0)
	if err != nil {
		return nil, err
	}
	places.End = min(places.End, l.limit(), total.passing())
	if places.Len() <= 0 {
		return nil, nil
	}
	highest, before := total.locate(places.Start)
	lowest, _ := total.locate(places.End - 1)
	keep, width, directed := places.End-before, len(l.scores), l.directed()

	var found candidates
	for shard := range l.selected.Shards() {
		selected, err := l.selected.Read(ctx, r, shard)
		if err != nil {
			return nil, err
		}
		support := make([]uint16, len(selected.Keys))
		if l.Bootstrap > 0 {
			if support, err = l.support.Read(ctx, r, shard); err != nil {
				return nil, err
			}
		}
		for i, key := range selected.Keys {
			if level := scoreLevel(key.score()); level >= lowest && level <= highest {
				found.add(key, selected.Codes[i*width:][:width], support[i])
				if !directed {
					found.add(key.reversed(), selected.Codes[i*width:][:width], support[i])
				}
			}
		}
		// A level can hold millions of ties, of which few are wanted.
		if len(found.keys) > 2*keep {
			found = found.best(keep, width)
		}
	}
	found = found.best(keep, width)
	edges := make([]edge, 0, places.Len())
	for i := places.Start - before; i < keep; i++ {
		row := found.rows[i*(width+1):][:width+1]
		edges = append(edges, edge{found.keys[i], row[:width], int(row[width])})
	}
	return edges, ctx.Err()
}

// candidates are edges, each with a row of its codes and then its support.
type candidates struct {
	keys []edgeKey
	rows []uint16
}

func (c *candidates) add(key edgeKey, codes []uint16, support uint16) {
	c.keys, c.rows = append(c.keys, key), append(append(c.rows, codes...), support)
}

// best returns the first n candidates in the table's order.
func (c *candidates) best(n, width int) (best candidates) {
	type placed struct {
		key   edgeKey
		place int
	}
	order := make([]placed, len(c.keys))
	for i, key := range c.keys {
		order[i] = placed{key, i}
	}
	slices.SortFunc(order, func(a, b placed) int { return cmp.Compare(a.key, b.key) })
	best = candidates{make([]edgeKey, 0, n), make([]uint16, 0, n*(width+1))}
	for _, p := range order[:n] {
		row := c.rows[p.place*(width+1):]
		best.add(p.key, row[:width], row[width])
	}
	return best
}
