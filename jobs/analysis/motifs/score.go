package motifs

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

var shapeNames = [shapeCount]string{
	path3: "path3", triangle: "triangle", star: "star", path4: "path4",
	tailedTriangle: "tailed-triangle", square: "square", diamond: "diamond", clique: "clique",
}

// network is one graph with its motifs scored.
type network struct {
	name      string
	bipartite bool
	motifs    []motif
}

// motif is one shape's count beside its counts in the random graphs.
type motif struct {
	shape       int
	count       int64
	random      []float64
	mean, sd, z float64
	// note says why there is no Z-score.
	note string
}

const fixedByDegrees = "fixed by the degrees"

// score compares the shapes that a kind of graph can hold with those of the random graphs.
func score(name string, bipartite bool, observed counts, random []counts) network {
	n := network{name: name, bipartite: bipartite}
	for shape, count := range observed {
		// Without triangles, any two or three neighbours of a node make a path3 or a star.
		fixed := bipartite && (shape == path3 || shape == star)
		if bipartite && !fixed && shape != path4 && shape != square {
			continue
		}
		m := motif{shape: shape, count: count, mean: math.NaN(), sd: math.NaN(), z: math.NaN()}
		varies := false
		for _, c := range random {
			m.random, varies = append(m.random, float64(c[shape])), varies || c[shape] != random[0][shape]
		}
		switch {
		case fixed:
			m.mean, m.sd, m.note = float64(count), 0, fixedByDegrees
		case len(random) == 0:
			m.note = "no random graphs"
		case !varies:
			m.mean, m.sd, m.note = m.random[0], 0, "the same in every random graph"
		default:
			m.mean, m.sd = stat.MeanStdDev(m.random, nil)
			m.z = (float64(count) - m.mean) / m.sd
		}
		n.motifs = append(n.motifs, m)
	}
	return n
}
