package input

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// numbering numbers names as they come, and counts their uses.
type numbering struct {
	names []string
	uses  []int
	ids   map[string]int32
}

func (t *numbering) id(name string) int32 { return t.add(name, 1) }

func (t *numbering) add(name string, uses int) int32 {
	id, seen := t.ids[name]
	if !seen {
		if t.ids == nil {
			t.ids = map[string]int32{}
		}
		id, name = int32(len(t.names)), strings.Clone(name) // or it would keep its block of the file in memory
		t.ids[name], t.names, t.uses = id, append(t.names, name), append(t.uses, 0)
	}
	t.uses[id] += uses
	return id
}

// unify merges the names by key, each under its commonest spelling. It returns
// them sorted, and where each numbering's numbers now point.
func unify(key func(string) string, all ...*numbering) (sorted []string, moved [][]int32) {
	uses, best := map[string]int{}, map[string]string{}
	for _, t := range all {
		for i, name := range t.names {
			uses[name] += t.uses[i]
		}
	}
	for name := range uses {
		if rival, found := best[key(name)]; !found || cmp.Or(uses[rival]-uses[name], strings.Compare(name, rival)) < 0 {
			best[key(name)] = name
		}
	}
	sorted = slices.Sorted(maps.Values(best))
	for _, t := range all {
		to := make([]int32, len(t.names))
		for i, name := range t.names {
			place, _ := slices.BinarySearch(sorted, best[key(name)])
			to[i] = int32(place)
		}
		moved = append(moved, to)
	}
	return sorted, moved
}
