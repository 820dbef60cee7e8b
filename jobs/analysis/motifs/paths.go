package motifs

import (
	"slices"

	"mirgrid/jobs/internal/knowledge/literature"
)

// unreached is the distance to a node in another component.
const unreached = -1

// roads lists each node's edges. Diseases are numbered first, then miRNAs.
type roads [][]road

type road struct {
	to int
	literature.Evidence
}

func newRoads(t *literature.Table) roads {
	all := make(roads, len(t.Partners)+len(t.MiRNAs))
	for _, a := range t.Associations {
		mirna := len(t.Partners) + a.MiRNA
		all[mirna] = append(all[mirna], road{a.Partner, a.Evidence})
		all[a.Partner] = append(all[a.Partner], road{mirna, a.Evidence})
	}
	return all
}

// arrival is the end of the best path to a node.
type arrival struct {
	steps, papers int
	from          int
	by            *road
}

// search finds a shortest path from the source to each node, breadth first. Of
// equally short ones it takes that with the most papers along it.
func (all roads) search(source int) []arrival {
	arrivals := slices.Repeat([]arrival{{steps: unreached}}, len(all))
	arrivals[source].steps = 0
	for queue := append(make([]int, 0, len(all)), source); len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		steps, papers := arrivals[node].steps+1, arrivals[node].papers
		for i := range all[node] {
			by := &all[node][i]
			known := &arrivals[by.to]
			if known.steps == unreached {
				queue = append(queue, by.to)
			} else if known.steps != steps || known.papers >= papers+len(by.PMIDs) {
				continue
			}
			*known = arrival{steps, papers + len(by.PMIDs), node, by}
		}
	}
	return arrivals
}

// route returns the roads from a search's source to the node.
func route(arrivals []arrival, node int) (path []road) {
	for ; arrivals[node].steps > 0; node = arrivals[node].from {
		path = append(path, *arrivals[node].by)
	}
	slices.Reverse(path)
	return path
}
