package diffusion

import (
	"context"
	"math/bits"
	"slices"
)

// reachCounter counts the nodes that each component of a condensation reaches,
// its own included. Successors may share descendants, so their counts do not
// add up and the general case needs a search. Three facts make that rare or short:
//
//   - A tree that hangs from one parent is only reached through it, and can
//     count as part of it.
//   - A component with one successor reaches itself and what that reaches.
//   - What the largest component, the hub, reaches is counted once, and skipped
//     by all that reach the hub.
type reachCounter struct {
	count []int32
	steps int // of searches and bit sets, in all runs so far

	own      []int32   // a component's size, with the trees that hang from it
	rest     adjacency // its other successors
	aboveHub []bool    // whether it reaches the hub
	belowHub []bool    // whether the hub reaches it
	seen     []int32   // the last component whose search met it
	queue    []int32
	sets     []nodeSet
}

// nodeSet has a bit for each of setNodes nodes.
type nodeSet [setNodes / 64]uint64

const (
	setNodes = 512
	// mostSteps keeps the searches of one run well under a second.
	mostSteps = 50_000_000
)

// countAll fills count, unless ctx is cancelled.
func (r *reachCounter) countAll(ctx context.Context, c *condensation) {
	n := len(c.size)
	r.count, r.own, r.seen = sized(r.count, n), sized(r.own, n), zeroed(r.seen, n)
	r.aboveHub, r.belowHub = sized(r.aboveHub, n), zeroed(r.belowHub, n)
	r.rest.reset()
	hub := int32(slices.Index(c.size, slices.Max(c.size)))
	// Searches are quadratic in a deep acyclic graph, so they may only cost what bit sets would.
	limit := r.steps + min(mostSteps, (n+len(c.next.items))*(len(c.component)/setNodes+2))
	for id := range int32(n) {
		switch rest := r.fold(c, id); {
		case id == hub:
			r.search(id, 0)
			r.aboveHub[id] = true
			for _, below := range r.queue {
				r.belowHub[below] = true
			}
		case len(rest) == 0:
			r.count[id] = r.own[id]
		case len(rest) == 1:
			r.count[id] = r.own[id] + r.count[rest[0]]
		default:
			if r.search(id, hub); r.steps > limit {
				r.countBySets(ctx, c)
				return
			}
		}
	}
}

// fold takes a component's hanging trees into it, and returns its other successors.
func (r *reachCounter) fold(c *condensation, id int32) []int32 {
	own, aboveHub := c.size[id], false
	for _, next := range c.next.of(id) {
		if c.parents[next] == 1 && r.count[next] == r.own[next] {
			own += r.own[next]
		} else {
			r.rest.items = append(r.rest.items, next)
			aboveHub = aboveHub || r.aboveHub[next]
		}
	}
	r.rest.close()
	r.own[id], r.aboveHub[id] = own, aboveHub
	return r.rest.of(id)
}

// search counts what id reaches, breadth first.
func (r *reachCounter) search(id, hub int32) {
	count, viaHub := int32(0), r.aboveHub[id]
	if viaHub {
		count = r.count[hub]
	}
	r.queue = append(r.queue[:0], id)
	queue := r.queue
	for head := 0; head < len(queue); head++ {
		count += r.own[queue[head]]
		rest := r.rest.of(queue[head])
		r.steps += len(rest)
		for _, next := range rest {
			if r.seen[next] != id && (!viaHub || !r.belowHub[next]) {
				r.seen[next] = id
				queue = append(queue, next)
			}
		}
	}
	r.count[id], r.queue = count, queue
}

// countBySets numbers the nodes by component, and finds for setNodes of them
// at a time which ones each component reaches.
func (r *reachCounter) countBySets(ctx context.Context, c *condensation) {
	clear(r.count)
	r.sets = sized(r.sets, len(c.size))
	first, done := int32(0), int32(0) // the first component with nodes left, and how many of its nodes are done
	for int(first) < len(c.size) && ctx.Err() == nil {
		from, bit := first, 0
		for id := from; int(id) < len(c.size); id++ {
			var set nodeSet
			for ; id == first && bit < setNodes; bit++ {
				set[bit/64] |= 1 << (bit % 64)
				if done++; done == c.size[id] {
					first, done = first+1, 0
				}
			}
			for _, next := range c.next.of(id) {
				if next >= from {
					set.join(&r.sets[next])
				}
			}
			r.sets[id] = set
			r.steps += 1 + len(c.next.of(id))
			for _, word := range &set {
				r.count[id] += int32(bits.OnesCount64(word))
			}
		}
	}
}

func (s *nodeSet) join(t *nodeSet) {
	s[0], s[1], s[2], s[3] = s[0]|t[0], s[1]|t[1], s[2]|t[2], s[3]|t[3]
	s[4], s[5], s[6], s[7] = s[4]|t[4], s[5]|t[5], s[6]|t[6], s[7]|t[7]
}
