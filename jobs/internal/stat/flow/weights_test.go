package flow

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

type network struct {
	source, target []int32
	change         []float64
}

// randomNetwork draws sources with a skew, which makes hubs and so slack, and
// changes of the given kind.
func randomNetwork(seed uint64, nodes, edges int, skew float64, kind string) network {
	random := rand.New(rand.NewPCG(seed, 0))
	var n network
	for range nodes {
		n.change = append(n.change, map[string]float64{
			"normal": random.NormFloat64(),
			"wide":   math.Exp(2 * random.NormFloat64()),
			"tied":   float64(random.IntN(4)) / 2,
			"equal":  1,
		}[kind])
	}
	seen := map[edge]bool{}
	for len(seen) < edges {
		e := edge{int32(float64(nodes) * math.Pow(random.Float64(), skew)), int32(random.IntN(nodes))}
		if e.source != e.target && !seen[e] {
			seen[e] = true
			n.source, n.target = append(n.source, e.source), append(n.target, e.target)
		}
	}
	return n
}

var kinds = []string{"normal", "wide", "tied", "equal"}

func (n network) solve(t testing.TB) ([]float64, float64) {
	t.Helper()
	weights, slack, err := Weights(t.Context(), n.source, n.target, n.change)
	if err != nil {
		t.Fatal(err)
	}
	return weights, slack
}

// inflow is what each node receives under the given weights, and what it should.
func (n network) inflow(weights []float64) (got, want []float64) {
	got, want = make([]float64, len(n.change)), make([]float64, len(n.change))
	for k, j := range n.target {
		e := math.Abs(n.change[n.source[k]])
		got[j] += e * weights[k]
		want[j] = min(want[j]+e, math.Abs(n.change[j]))
	}
	return got, want
}

func TestWeightsWorkedByHand(t *testing.T) {
	for name, c := range map[string]struct {
		network
		weights []float64
		slack   float64
	}{
		"a cycle passes everything on":  {network{[]int32{0, 1}, []int32{1, 0}, []float64{2, -2}}, []float64{1, 1}, 0},
		"a weak source gives its all":   {network{[]int32{0}, []int32{1}, []float64{1, 3}}, []float64{1}, 3},
		"shares follow the sources":     {network{[]int32{0, 1}, []int32{2, 2}, []float64{1, 2, 1}}, []float64{0.2, 0.4}, 3},
		"a lone source is overdrawn":    {network{[]int32{0, 0}, []int32{1, 2}, []float64{1, 1, 1}}, []float64{1, 1}, 3},
		"a needed source is left alone": {network{[]int32{0, 0, 1}, []int32{2, 3, 3}, []float64{1, 1, 1, 1}}, []float64{1, 0, 1}, 2},
		"no change, no weight":          {network{[]int32{0, 1}, []int32{1, 0}, []float64{0, 1}}, []float64{0, 0}, 1},
		"nothing":                       {},
	} {
		if weights, slack := c.solve(t); !floats.EqualApprox(weights, c.weights, 1e-8) || math.Abs(slack-c.slack) > 1e-8 {
			t.Errorf("%s: weights %v and slack %v, want %v and %v", name, weights, slack, c.weights, c.slack)
		}
	}
}

func TestEveryDemandIsMet(t *testing.T) {
	for seed := range 400 {
		nodes := 5 + seed%60
		n := randomNetwork(uint64(seed), nodes, nodes*(1+seed%7)/2, float64(1+seed%3), kinds[seed/7%4])
		weights, _ := n.solve(t)
		if got, want := n.inflow(weights); !floats.EqualApprox(got, want, 1e-6*floats.Norm(n.change, math.Inf(1))) {
			t.Fatalf("seed %d: inflow %v, want %v", seed, got, want)
		}
		if floats.Min(weights) < 0 || floats.Max(weights) > 1 {
			t.Fatalf("seed %d: weights beyond 0 to 1: %v", seed, weights)
		}
	}
}

func TestSlackIsGlpsolsAndNoOptimumIsShorter(t *testing.T) {
	if _, err := exec.LookPath("glpsol"); err != nil {
		t.Skip("needs glpsol")
	}
	withSlack := 0
	for seed := range 32 {
		n := randomNetwork(uint64(seed), 40, []int{60, 120, 300, 700}[seed%4], float64(1+seed/16*2), kinds[seed/4%4])
		weights, slack := n.solve(t)
		least := n.glpsol(t, nil, 0)
		if math.Abs(slack-least) > 1e-6*(1+least) {
			t.Errorf("seed %d: slack %v, but glpsol reaches %v", seed, slack, least)
		}
		// X is the shortest of a convex set exactly when no member Y has X·Y < X·X.
		if own, other := floats.Dot(weights, weights), n.glpsol(t, weights, least+1e-7); other < own-1e-3 {
			t.Errorf("seed %d: X·X = %v, but an optimum Y has X·Y = %v", seed, own, other)
		}
		if least > 1e-6 {
			withSlack++
		}
	}
	if withSlack < 4 || withSlack > 30 {
		t.Errorf("%d of 32 networks have slack, but both kinds are needed", withSlack)
	}
}

// glpsol returns the least slack or, given costs, the least cost within a slack.
func (n network) glpsol(t *testing.T, costs []float64, slack float64) float64 {
	var totalSlack, cost, rows, bounds strings.Builder
	_, demand := n.inflow(make([]float64, len(n.source)))
	for i, change := range n.change {
		in, out := " 0 unused", ""
		for k, source := range n.source {
			term := fmt.Sprintf("\n + %.17g x%d", math.Abs(n.change[source]), k)
			if int(n.target[k]) == i {
				in += term
			} else if int(source) == i {
				out += term
			}
		}
		fmt.Fprintf(&rows, "%s = %.17g\n%s + under%d - over%[4]d = %.17g\n", in, demand[i], out, i, math.Abs(change))
		fmt.Fprintf(&totalSlack, " + under%d + over%[1]d\n", i)
	}
	for k := range n.source {
		fmt.Fprintf(&bounds, "0 <= x%d <= 1\n", k)
	}
	objective := totalSlack.String()
	if costs != nil {
		for k, c := range costs {
			fmt.Fprintf(&cost, " + %.17g x%d\n", c, k)
		}
		fmt.Fprintf(&rows, "%s <= %.17g\n", strings.TrimSpace(objective), slack)
		objective = cost.String()
	}
	path := filepath.Join(t.TempDir(), "flow.lp")
	if err := os.WriteFile(path, fmt.Appendf(nil, "Minimize\n%sSubject To\n%sBounds\n%sEnd\n", objective, &rows, &bounds), 0o600); err != nil {
		t.Fatal(err)
	}
	log, err := exec.Command("glpsol", "--lp", path, "-o", "/dev/stdout").Output()
	found := regexp.MustCompile(`Status: +OPTIMAL\nObjective: +\S+ = (\S+)`).FindSubmatch(log)
	if err != nil || found == nil {
		t.Fatalf("glpsol: %v\n%.1000s", err, log)
	}
	value, err := strconv.ParseFloat(string(found[1]), 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func BenchmarkWeights(b *testing.B) {
	for _, size := range [][2]int{{500, 25_000}, {500, 1500}} {
		for _, skew := range []float64{1, 4} {
			for _, kind := range kinds {
				n := randomNetwork(1, size[0], size[1], skew, kind)
				b.Run(fmt.Sprintf("%d×%d/skew %g/%s", size[0], size[1], skew, kind), func(b *testing.B) {
					for b.Loop() {
						n.solve(b)
					}
				})
			}
		}
	}
}
