package diffusion

import "math"

// condensation is a graph with each strongly connected component drawn
// together into one node. Edges only lead to components with lower numbers.
type condensation struct {
	component []int32   // of each node
	size      []int32   // of each component
	next      adjacency // the components that each leads to, without repeats
	parents   []int32   // how many components lead to each

	graph  *adjacency
	low    []int32 // 0 until visited, then Tarjan's low link, then closed
	open   []int32 // visited nodes that have no component yet
	listed []int32 // the last component to list each in next
	clock  int32
}

const closed = math.MaxInt32

// build finds the components by Tarjan's depth-first search.
func (c *condensation) build(graph *adjacency) {
	nodes := len(graph.start) - 1
	c.graph, c.clock = graph, 0
	c.component, c.low = sized(c.component, nodes), zeroed(c.low, nodes)
	c.parents, c.listed = zeroed(c.parents, nodes), sized(c.listed, nodes)
	c.size = c.size[:0]
	c.next.reset()
	for node := range int32(nodes) {
		if c.low[node] == 0 {
			c.visit(node)
		}
	}
}

func (c *condensation) visit(node int32) {
	c.clock++
	index, first, lows := c.clock, len(c.open), c.low
	low := index
	lows[node] = index
	c.open = append(c.open, node)
	for _, target := range c.graph.of(node) {
		if lows[target] == 0 {
			c.visit(target)
		}
		low = min(low, lows[target])
	}
	lows[node] = low
	if low == index {
		c.add(c.open[first:])
		c.open = c.open[:first]
	}
}

// add makes a component of members, all of whose other targets have one.
func (c *condensation) add(members []int32) {
	id := int32(len(c.size))
	c.size = append(c.size, int32(len(members)))
	component, listed := c.component, c.listed
	for _, node := range members {
		component[node], c.low[node] = id, closed
	}
	listed[id] = id
	// The first component can lead to no other; in a dense graph it is the only one.
	if id > 0 {
		for _, node := range members {
			for _, target := range c.graph.of(node) {
				if other := component[target]; listed[other] != id {
					listed[other] = id
					c.parents[other]++
					c.next.items = append(c.next.items, other)
				}
			}
		}
	}
	c.next.close()
}
