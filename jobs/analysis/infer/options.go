package infer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/mistake"
)

// The rules of consensus.
const (
	borda       = "borda"
	rankProduct = "rank-product"
)

// signs are the values of --sign.
var signs = map[string]int{"any": 0, "negative": -1, "positive": 1}

// Limits, each well above what a study brings.
const (
	maxFeatures  = 1 << featureBits
	maxTrees     = 1_000_000
	maxBootstrap = 1000
	// With fewer samples than this, one pair in three correlates perfectly by rank.
	minSamples = 4
)

// Options are the user's choices; start from Defaults.
type Options struct {
	// Matrices make one set of features. MiRNA and MRNA take their place, as sources and targets.
	Matrices, MiRNA, MRNA []string
	// Targets are tables of known pairs.
	Targets                []string
	Cohort                 cohort.Options
	Regulators, TargetList []string
	Methods                []string
	// Weights are NAME=WEIGHT, or one bare number for each method and included ranking.
	Weights   []string
	Includes  []string
	Trees     int
	Consensus string
	MinScore  float64
	MaxQ      float64
	// These say that the user chose the value. Otherwise MinScore follows the rule
	// of consensus, and MaxQ is dropped for a study table.
	MinScoreGiven, MaxQGiven bool
	Sign                     string
	// Top is the most edges to list; 0 lists all.
	Top            int
	Bootstrap      int
	MethodMatrices bool
}

// Defaults are the paper's six methods, merged by Borda count.
func Defaults() Options {
	return Options{Cohort: cohort.Defaults(),
		Methods: []string{"pearson", "spearman", "dcor", "clr", "mrnetb", "genie3"},
		Trees:   1000, Consensus: borda, MinScore: network.DefaultMinScore, MaxQ: stat.Significant, Sign: "any", Top: 5_000_000,
	}
}

func (o Options) check() error {
	switch {
	case len(o.Matrices) > 0 && len(o.MiRNA)+len(o.MRNA) > 0:
		return mistake.Errorf("%s is given beside --mirna or --mrna; put each file after one of those flags, or use neither", o.Matrices[0])
	case len(o.Matrices) == 0 && (len(o.MiRNA) == 0 || len(o.MRNA) == 0):
		return mistake.Errorf("infer needs a matrix, or both --mirna and --mrna")
	case o.Trees < 1 || o.Trees > maxTrees:
		return mistake.Errorf("--trees must be from 1 to %d, not %d", maxTrees, o.Trees)
	case o.Consensus != borda && o.Consensus != rankProduct:
		return mistake.Errorf("--consensus must be %s or %s, not %q", borda, rankProduct, o.Consensus)
	case !(o.MaxQ >= 0 && o.MaxQ <= 1):
		return mistake.Errorf("--max-q must be from 0 to 1, not %g", o.MaxQ)
	case o.Top < 0:
		return mistake.Errorf("--top must be a number of edges, or 0 for all, not %d", o.Top)
	case o.Bootstrap < 0 || o.Bootstrap > maxBootstrap:
		return mistake.Errorf("--bootstrap must be from 0 to %d, not %d", maxBootstrap, o.Bootstrap)
	}
	return cmp.Or(network.CheckMinScore(o.MinScore), mistake.OneOf("--sign", o.Sign, "any", "negative", "positive"))
}

// voters returns the methods as typed, then the included rankings, with their weights.
func (o Options) voters() (chosen, included []voter, err error) {
	var all []voter
	for _, typed := range o.Methods {
		name := strings.ToLower(strings.TrimSpace(typed))
		if methodIndex(name) < 0 {
			return nil, nil, mistake.Errorf("--methods: there is no method %q; choose from %s", typed, strings.Join(MethodNames(), ", "))
		}
		if !slices.Contains(all, voter{name, 1}) {
			all = append(all, voter{name, 1})
		}
	}
	count := len(all)
	if count == 0 {
		return nil, nil, mistake.Errorf("--methods is empty; choose from %s", strings.Join(MethodNames(), ", "))
	}
	for _, path := range o.Includes {
		all = append(all, voter{includeName(path, all), 1})
	}
	return all[:count], all[count:], applyWeights(all, o.Weights)
}

func applyWeights(voters []voter, weights []string) error {
	names, given := voterNames(voters), make([]bool, len(voters))
	// Bare numbers never mix with names: "clr=0,5" is a decimal comma.
	inOrder := len(weights) == len(voters) && !strings.Contains(strings.Join(weights, ","), "=")
	for i, item := range weights {
		name, number, _ := strings.Cut(item, "=")
		if inOrder {
			name, number = names[i], item
		}
		at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(name)) })
		if at < 0 {
			return mistake.Errorf("--method-weights: %q is not NAME=WEIGHT, such as %s=0.5, with one of %s", item, names[0], strings.Join(names, ", "))
		}
		if given[at] {
			return mistake.Errorf("--method-weights gives %s two weights", names[at])
		}
		weight, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(weight >= 0 && weight <= math.MaxFloat32) {
			return mistake.Errorf("--method-weights: the weight in %q must be a number, 0 or more", item)
		}
		voters[at].Weight, given[at] = weight, true
	}
	if !slices.ContainsFunc(voters, func(v voter) bool { return v.Weight > 0 }) {
		return mistake.Errorf("--method-weights: at least one weight must be above 0")
	}
	return nil
}

func voterNames(voters []voter) []string {
	names := make([]string, len(voters))
	for i, v := range voters {
		names[i] = v.Name
	}
	return names
}
