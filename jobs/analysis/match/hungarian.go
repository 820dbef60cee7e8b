package match

import (
	"container/heap"
	"context"
	"slices"
)

// offer is an edge from a row to a column.
type offer struct {
	column int
	weight int64
}

// none marks a row or a column that has no partner.
const none = -1

// maxWeightMatching returns the column of each row, or none, in a matching of
// the greatest weight. It is the Hungarian method by shortest augmenting paths
// (Jonker and Volgenant 1987), on sparse rows: O(rows · edges · log edges).
func maxWeightMatching(ctx context.Context, rows [][]offer, columns int) []int {
	// A spare column of weight 0 for each row stands for leaving it out.
	all := columns + len(rows)
	a := auction{
		rows: make([][]offer, len(rows)), held: make([]offer, len(rows)),
		owner: slices.Repeat([]int{none}, all), price: make([]int64, all), best: make([]*route, all),
	}
	for row, offers := range rows {
		a.rows[row] = append(slices.Clip(offers), offer{column: columns + row})
	}
	for row := range rows {
		if ctx.Err() == nil {
			a.augment(row)
		}
	}
	matched := slices.Repeat([]int{none}, len(rows))
	for column, row := range a.owner[:columns] {
		if row != none {
			matched[row] = column
		}
	}
	return matched
}

// auction is a matching with prices under which every row holds the column that
// is worth most to it, as weight − price. That proves the matching the best.
type auction struct {
	rows  [][]offer
	held  []offer  // by row
	owner []int    // by column
	price []int64  // by column
	best  []*route // by column, during one search
}

// route is an alternating path that ends with a row taking an offer.
type route struct {
	offer
	row    int
	loss   int64
	before *route
}

// augment adds a row along the path that loses the least, found by Dijkstra's method.
func (a *auction) augment(row int) {
	clear(a.best)
	var frontier routes
	var passed []*route
	a.extend(&frontier, row, 0, nil)
	for {
		r := heap.Pop(&frontier).(*route)
		if a.best[r.column] != r {
			continue
		}
		if owner := a.owner[r.column]; owner != none {
			passed = append(passed, r)
			a.extend(&frontier, owner, r.loss+a.held[owner].weight-a.price[r.column], r)
			continue
		}
		for _, p := range passed {
			a.price[p.column] += r.loss - p.loss
		}
		for ; r != nil; r = r.before {
			a.owner[r.column], a.held[r.row] = r.row, r.offer
		}
		return
	}
}

// extend tries each offer of a row that has given up its column at the given loss.
func (a *auction) extend(frontier *routes, row int, loss int64, before *route) {
	for _, o := range a.rows[row] {
		total := loss - o.weight + a.price[o.column]
		if known := a.best[o.column]; known == nil || total < known.loss {
			a.best[o.column] = &route{o, row, total, before}
			heap.Push(frontier, a.best[o.column])
		}
	}
}

// routes is a heap, least loss first, and then the earlier column.
type routes []*route

func (h routes) Len() int      { return len(h) }
func (h routes) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *routes) Push(r any)   { *h = append(*h, r.(*route)) }

func (h routes) Less(i, j int) bool {
	return h[i].loss < h[j].loss || h[i].loss == h[j].loss && h[i].column < h[j].column
}

func (h *routes) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
