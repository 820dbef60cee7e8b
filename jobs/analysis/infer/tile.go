package infer

import (
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/simd"
)

// tile is a block of the sources × targets matrix: the unit in which scores are
// ranked, merged and written. Values of its pairs come as a row for each
// source, with a column for each target.
type tile struct {
	features
	sources, targets []int
	// mirrored says that it stands for its transpose below the diagonal too.
	mirrored bool
}

// tiles returns how many tiles there are down and across the matrix. Those of a
// narrow matrix are long, so that each has about maxSide² pairs.
func (s shape) tiles() (down, across int) {
	side := maxSide * maxSide / min(s.Sources, s.Targets, maxSide)
	return ceilDiv(s.Sources, side), ceilDiv(s.Targets, side)
}

// position is a tile's row and column among the tiles.
type position struct{ down, across int }

// positions lists the tiles that are computed, in the order of their shards. An
// undirected network needs none below the diagonal.
func (e *ensemble) positions() (computed []position) {
	down, across := e.Shape.tiles()
	for i := range down {
		for j := range across {
			if i <= j || e.directed() {
				computed = append(computed, position{i, j})
			}
		}
	}
	return computed
}

// tiledPairs is about how many pairs the computed tiles hold.
func (e *ensemble) tiledPairs() int64 {
	down, across := e.Shape.tiles()
	return int64(e.Shape.Sources) * int64(e.Shape.Targets) * int64(len(e.positions())) / int64(down*across)
}

// defineTiles is a stage with a shard for each tile. It costs a number of passes
// over the pairs, and the memory of a tile, beside the given cost.
func defineTiles[T any](e *ensemble, name string, params any, passes float64, cost jobs.Cost, needs []jobs.Source,
	run func(ctx context.Context, r *jobs.Reader, t tile, shard int) (T, error),
) jobs.Output[T] {
	s, positions := e.Shape, e.positions()
	down, across := s.tiles()
	cost.Seconds = passes * passSeconds * float64(e.tiledPairs())
	cost.Memory += int64(ceilDiv(s.Sources, down)) * int64(ceilDiv(s.Targets, across)) * int64(28+4*len(e.scores))
	return jobs.Define(e.stage(name, len(positions), params, cost, needs...), func(ctx context.Context, r *jobs.Reader, shard int) (value T, err error) {
		f, err := e.Features.Read(ctx, r)
		if err != nil {
			return value, err
		}
		at := positions[shard]
		sources, targets := jobs.Split(s.Sources, down, at.down), jobs.Split(s.Targets, across, at.across)
		return run(ctx, r, tile{f, cut(f.Sources, sources), cut(f.Targets, targets), at.down != at.across && !e.directed()}, shard)
	})
}

func (t tile) size() int { return len(t.sources) * len(t.targets) }

// place is where a pair of this tile is among its values.
func (t tile) place(p pair) int {
	row, _ := slices.BinarySearch(t.sources, p.source())
	column, _ := slices.BinarySearch(t.targets, p.target())
	return row*len(t.targets) + column
}

// after returns the first column whose target comes after a source.
func (t tile) after(source int) int {
	column, _ := slices.BinarySearch(t.targets, source+1)
	return column
}

// diagonal lists the places that pair a feature with itself, and are not ranked.
func (t tile) diagonal() (places []int) {
	for row, source := range t.sources {
		if column, found := slices.BinarySearch(t.targets, source); found {
			places = append(places, row*len(t.targets)+column)
		}
	}
	return places
}

// gather returns a method's codes for the tile's pairs, with 0 on the diagonal.
func (t tile) gather(ctx context.Context, r *jobs.Reader, p patches) (codes, error) {
	gathered := codes(simd.Large[uint16](t.size()))
	down, across := axis{t.sources, len(t.targets)}, axis{t.targets, 1}
	apply := func(ofSources, ofTargets axis, put func(tile, patch codes, width int, rows, columns []offset)) error {
		for shard, b := range p.blocks {
			sources, targets := ofSources.offsets(cut(t.Sources, b.sources)), ofTargets.offsets(cut(t.Targets, b.targets))
			if len(sources) == 0 || len(targets) == 0 {
				continue
			}
			patch, err := p.stored.Read(ctx, r, shard)
			if err != nil {
				return err
			}
			put(gathered, patch, b.sources.Len(), targets, sources)
		}
		return ctx.Err()
	}
	err := apply(down, across, t.transpose)
	if err == nil && p.method.symmetric {
		err = apply(across, down, raise)
	}
	for _, i := range t.diagonal() {
		gathered[i] = 0
	}
	return gathered, err
}

// axis is one side of a tile: its features, and how far apart their values lie.
type axis struct {
	features []int
	stride   int
}

// offset ties a place along a patch to an offset in a tile.
type offset struct{ patch, tile int32 }

// offsets finds the features along one side of a patch on the axis.
func (a axis) offsets(side []int) (offsets []offset) {
	first, _ := slices.BinarySearch(side, a.features[0])
	for i, at := first, 0; i < len(side) && at < len(a.features); i++ {
		for at < len(a.features) && a.features[at] < side[i] {
			at++
		}
		if at < len(a.features) && a.features[at] == side[i] {
			offsets = append(offsets, offset{int32(i), int32(at * a.stride)})
		}
	}
	return offsets
}

// transpose copies part of a patch to the same pairs of the tile. Both list
// their sources and targets alike, so the part is a rectangle in each.
func (t tile) transpose(tile, patch codes, width int, rows, columns []offset) {
	part := make([][]uint16, len(rows))
	for i, row := range rows {
		part[i] = patch[int(row.patch)*width+int(columns[0].patch):][:len(columns)]
	}
	simd.Transpose(tile[rows[0].tile+columns[0].tile:], len(t.targets), part)
}

// raise lifts the tile's codes to those of the mirrored pairs in a patch.
func raise(tile, patch codes, width int, rows, columns []offset) {
	for _, row := range rows {
		from, to := patch[int(row.patch)*width:], tile[row.tile:]
		for _, column := range columns {
			to[column.tile] = uint16(max(uint32(to[column.tile]), uint32(from[column.patch]))) // widened, it takes no branch
		}
	}
}

// gatherAll returns the codes of several methods.
func (t tile) gatherAll(ctx context.Context, r *jobs.Reader, scores []patches) (all []codes, err error) {
	all = make([]codes, len(scores))
	for i, p := range scores {
		if all[i], err = t.gather(ctx, r, p); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// withScores adds every method's patches to a list of needs.
func (e *ensemble) withScores(needs ...jobs.Source) []jobs.Source {
	for _, p := range e.scores {
		needs = append(needs, p.stored)
	}
	return needs
}
