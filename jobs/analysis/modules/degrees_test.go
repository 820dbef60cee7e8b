package modules

import (
	"math"
	"testing"

	"mirgrid/jobs/internal/knowledge"
)

func TestInnerEdgesAgainstDegrees(t *testing.T) {
	// A triangle 0, 1, 2 and an edge 3–4.
	net := interactome{Partners: []knowledge.Edges{{To: []int32{1, 2}}, {To: []int32{0, 2}}, {To: []int32{0, 1}}, {To: []int32{4}}, {To: []int32{3}}}, Edges: 4}
	// Each pair of the triangle expects 2·2/8 edges; P(Poisson(1.5) ≥ 3) by its series.
	got, p := net.test([]int{2, 0, 1}), 1-math.Exp(-1.5)*(1+1.5+1.5*1.5/2)
	if got.Edges != 3 || got.Expected != 1.5 || math.Abs(got.P-p) > 1e-12 {
		t.Errorf("triangle: %+v, want 3 edges, 1.5 expected and p = %g", got, p)
	}
	if got := net.test([]int{0, 3}); got.Edges != 0 || got.Expected != 0.25 || got.P != 1 {
		t.Errorf("unlinked pair: %+v", got)
	}
}
