package influence

import (
	"math"
	"strconv"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat/diffusion"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/report"
)

// Options are the command's argument and flags.
type Options struct {
	Network    string // an edge list, or a result folder of infer
	Diseases   []string
	Combine    string
	MinScore   *float64 // nil keeps all of an edge list, and the edges that infer listed
	Weights    string   // given, optimised or a constant; "" lets the network decide
	Nodes      []string // lists of the nodes to keep
	Expression []string
	Model      string
	Runs, Best int

	SNPs, Targets, TFMiRNAs []string
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options {
	return Options{Combine: union, Model: string(diffusion.Cascade), Runs: 10_000}
}

// The values of --weights and --combine.
const (
	given         = "given"
	optimised     = "optimised"
	defaultWeight = "0.01"

	union        = "union"
	intersection = "intersection"
)

// Limits. The first two keep a tally's sum of squares within 64 bits.
const (
	maxNodes = 1_000_000
	maxRuns  = 10_000_000
	maxEdges = 20_000_000
	maxSeeds = 500
)

// Prepare reads the networks and settles their weights, unless those are to be optimised.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	read := readList
	if network.IsFolder(o.Network) {
		read = readFolder
	}
	b, err := read(l, o)
	if err != nil {
		return nil, err
	}
	if len(o.Nodes) > 0 && b.emptied == "" {
		if err := b.keepNodes(l, o.Nodes); err != nil {
			return nil, err
		}
	}
	if b.weights == optimised {
		if err := b.readExpression(l, o); err != nil {
			return nil, err
		}
	}
	if len(o.SNPs) > 0 && b.emptied == "" {
		if err := b.addSNPs(l, o); err != nil {
			return nil, err
		}
	}
	s, flows := b.build()
	j := &job{
		Weights: b.weights, Model: diffusion.Model(o.Model), Runs: o.Runs, Seed: d.Seed, Best: o.Best,
		Diseases: b.diseases, SNPs: len(o.SNPs) > 0, Emptied: b.emptied,
	}
	if len(b.diseases) > 1 {
		j.Combine = o.Combine
	}
	if err := j.measure(s, flows); err != nil {
		return nil, err
	}
	j.Study = jobs.Attach(d, s)
	if flows != nil {
		j.Flows = jobs.Attach(d, flows)
	}
	return j, nil
}

// check refuses flags that are out of range or would have no effect, and spells --weights one way.
func (o *Options) check() error {
	o.Weights = strings.Replace(strings.ToLower(o.Weights), "optimized", optimised, 1)
	if o.Weights != "" && o.Weights != given && o.Weights != optimised {
		w, err := strconv.ParseFloat(o.Weights, 64)
		if err != nil || !isProbability(w) {
			return mistake.Errorf("--weights is %q; it must be given, optimised or a number from 0 to 1, such as 0.01", o.Weights)
		}
		o.Weights = strconv.FormatFloat(w, 'g', -1, 64)
	}
	switch model := diffusion.Model(o.Model); {
	case model != diffusion.Cascade && model != diffusion.Threshold:
		return mistake.Errorf("--model is %q; it must be cascade or threshold", o.Model)
	case o.Combine != union && o.Combine != intersection:
		return mistake.Errorf("--combine is %q; it must be union or intersection", o.Combine)
	case o.Runs < 1 || o.Runs > maxRuns:
		return mistake.Errorf("--runs is %d; it must be from 1 to %s", o.Runs, report.Comma(maxRuns))
	case o.Best < 0 || o.Best > maxSeeds:
		return mistake.Errorf("--best is %d; it must be from 0 to %d", o.Best, maxSeeds)
	case o.MinScore != nil && math.IsNaN(*o.MinScore):
		return mistake.Errorf("--min-score must be a number")
	case len(o.Expression) > 0 && o.Weights != optimised:
		return mistake.Errorf("--expression is only used by --weights optimised; add that, or leave it out")
	case len(o.SNPs) > 0 && len(o.Targets) == 0:
		return mistake.Errorf("--snps needs --targets, and --tf-mirna for the links through transcription factors")
	case len(o.SNPs) == 0 && len(o.Targets)+len(o.TFMiRNAs) > 0:
		return mistake.Errorf("--targets and --tf-mirna are only used with --snps; add that, or leave them out")
	}
	return nil
}

func isProbability(w float64) bool { return w >= 0 && w <= 1 }

// measure sets the job's Size, and refuses a study that is past a limit.
func (j *job) measure(s study, flows []flowProblem) error {
	j.Size.Nodes = len(s.Names)
	for _, n := range s.Networks {
		j.Size.Edges += len(n.Graph.Source)
	}
	for _, f := range flows {
		j.Size.FlowEdges += len(f.Graph.Source)
	}
	if j.Size.Nodes > maxNodes || max(j.Size.Edges, j.Size.FlowEdges) > maxEdges {
		return errTooLarge
	}
	seconds, candidates := 0.0, make([]bool, len(s.Names))
	for _, n := range s.Networks {
		sampler := diffusion.NewSampler(n.Graph, j.Model)
		seconds += sampler.Seconds()
		j.Size.Batches = max(j.Size.Batches, sampler.Batches(j.Runs))
		members, _ := n.members(withSNPs)
		for node, member := range members {
			candidates[node] = candidates[node] || member
		}
	}
	j.Size.Microseconds = int(math.Ceil(1e6 * seconds))
	nodes := seq.Count(candidates, true)
	if j.Emptied != "" {
		j.Best = 0
	} else if j.Best > nodes {
		return mistake.Errorf("--best is %d, but the network has only %d nodes", j.Best, nodes)
	}
	return nil
}

var errTooLarge = mistake.Errorf("the network has over %s nodes or %s edges, which is the limit; raise --min-score, or choose diseases with --disease",
	report.Comma(maxNodes), report.Comma(maxEdges))
