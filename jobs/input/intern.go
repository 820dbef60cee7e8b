package input

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"mirgrid/jobs/internal/seq"
)

// interner numbers names as they come.
type interner struct {
	names []string
	uses  []int
	slots []slot // a hash table, a third full at most
}

// slot holds enough of a name to know a short one without following a pointer.
type slot struct {
	hash uint64
	id   int32 // from 1
}

// hashOf returns a name of up to seven bytes as it is, with its length, and a hash of any other.
func hashOf(name string) (hash uint64, whole bool) {
	if len(name) > 7 {
		return maphash.String(hashSeed, name) | 1<<63, false
	}
	for i := range len(name) {
		hash = hash<<8 | uint64(name[i])
	}
	return hash | uint64(len(name))<<56, true
}

var hashSeed = maphash.MakeSeed()

// find returns the slot that holds a name, or the empty one where it belongs.
func (t *interner) find(name string) *slot {
	hash, whole := hashOf(name)
	for i := hash * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		s := &t.slots[i&uint64(len(t.slots)-1)]
		if s.id == 0 {
			s.hash = hash
			return s
		}
		if s.hash == hash && (whole || t.names[s.id-1] == name) {
			return s
		}
	}
}

func (t *interner) id(name string) int32 {
	if 3*len(t.names) >= len(t.slots) {
		t.slots = make([]slot, max(64, 2*len(t.slots)))
		for i, name := range t.names {
			t.find(name).id = int32(i + 1)
		}
	}
	s := t.find(name)
	if s.id == 0 {
		t.names, t.uses = append(t.names, strings.Clone(name)), append(t.uses, 0)
		s.id = int32(len(t.names))
	}
	t.uses[s.id-1]++
	return s.id - 1
}

// unify merges the interners' names by key, each under its commonest spelling.
// It returns them sorted, and where each interner's numbers now point.
func unify(key func(string) string, all ...*interner) (sorted []string, moved [][]int32) {
	var spellings, keys interner
	for _, t := range all {
		to := make([]int32, len(t.names))
		for i, name := range t.names {
			to[i] = spellings.id(name)
			spellings.uses[to[i]] += t.uses[i] - 1
		}
		moved = append(moved, to)
	}
	keyOf := make([]int32, len(spellings.names))
	var best []int // each key's spelling
	for i, name := range spellings.names {
		k := keys.id(key(name))
		if keyOf[i] = k; int(k) == len(best) {
			best = append(best, i)
		} else if cmp.Or(spellings.uses[best[k]]-spellings.uses[i], strings.Compare(name, spellings.names[best[k]])) < 0 {
			best[k] = i
		}
	}
	slices.SortFunc(best, func(a, b int) int { return strings.Compare(spellings.names[a], spellings.names[b]) })
	place := make([]int32, len(best))
	for p, i := range best {
		place[keyOf[i]] = int32(p)
	}
	for _, to := range moved {
		for i, spelling := range to {
			to[i] = place[keyOf[spelling]]
		}
	}
	return seq.Pick(spellings.names, best), moved
}
