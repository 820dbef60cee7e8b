package influence

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/stat/diffusion"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
)

// named is how many nodes a finding names.
const named = 5

var citations = []string{
	network.Dissertation + " Chapters 6 and 7.",
	"Kempe D, Kleinberg J, Tardos É (2003). Maximizing the spread of influence through a social network. Proceedings of KDD 2003, 137–146.",
}

func (o outcome) findings() []string {
	if o.Emptied != "" {
		return []string{"The network is empty. " + o.Emptied}
	}
	findings := []string{
		fmt.Sprintf("Simulated %s of the %s on %s and %s%s.", report.Count(o.Runs, "run"), o.modelName(),
			report.Count(len(o.linked), "node"), report.Count(o.Size.Edges, "edge"), o.scope()),
	}
	findings = append(findings, o.leaders()...)
	if o.Flows != "" {
		slack := 0.0
		for _, s := range o.solutions {
			slack += s.Slack
		}
		findings = append(findings, fmt.Sprintf("The optimised weights leave a total slack of %.6f.", slack))
	}
	if k := len(o.seeds); k > 0 {
		findings = append(findings, fmt.Sprintf("Best %s, with a coverage of %.4g other nodes: %s.",
			report.Count(k, "seed"), o.seeds[k-1].Coverage, o.list(nodesOf(o.seeds))))
	}
	if o.SNPs {
		findings = append(findings, o.snpFinding())
	}
	return findings
}

// leaders names the most influential nodes, or says why the order means little.
func (o outcome) leaders() []string {
	first, median := o.linked[0], o.linked[len(o.linked)/2]
	if first.coverage == 0 {
		return []string{"No node activated another in any run: the weights are too small to rank the nodes."}
	}
	var nodes []int32
	for _, s := range o.linked[:min(named, len(o.linked))] {
		if s.coverage > 0 {
			nodes = append(nodes, s.node)
		}
	}
	coverage := fmt.Sprintf("%.4g", first.coverage)
	if !math.IsNaN(first.se) { // one run has none
		coverage += fmt.Sprintf(" ± %.2g", first.se)
	}
	findings := []string{fmt.Sprintf("Most influential: %s. The first activates %s other nodes (%.3g%% of its network), and the median node %.4g.",
		o.list(nodes), coverage, first.percent, median.coverage)}
	cloud := o.degrees()
	if r := stat.Correlation(cloud.X, cloud.Y, nil); r > 0.9 {
		findings = append(findings, fmt.Sprintf("Coverage follows the number of a node's edges (r = %.2f), so these are the best-connected nodes, and the simulation adds little to that.", r))
	} else if !math.IsNaN(r) {
		findings = append(findings, fmt.Sprintf("Coverage differs from the number of a node's edges (r = %.2f), so its place in the network counts too.", r))
	}
	if median.percent > 95 {
		findings = append(findings, "Most nodes activate nearly everything, so their order says little. Smaller --weights would tell them apart.")
	}
	return findings
}

func (o outcome) snpFinding() string {
	added := 0
	for _, n := range o.study.Networks {
		added += len(n.Graph.Weight) - n.Own
	}
	finding := fmt.Sprintf("%s brought %s.", report.Count(len(o.study.SNPs), "SNP-related miRNA"), report.Count(added, "new edge"))
	if i := slices.IndexFunc(o.linked, func(s standing) bool { return o.study.SNPs[s.node] != nil && s.coverage > 0 }); i >= 0 {
		finding += fmt.Sprintf(" The most influential of them is %s, at rank %d.", o.study.Names[o.linked[i].node], o.linked[i].rank)
	}
	return finding
}

func (o outcome) list(nodes []int32) string {
	var labels []string
	for _, node := range nodes {
		labels = append(labels, o.label(node))
	}
	return record.AndMore(labels, named, ", ")
}

func (o outcome) modelName() string {
	if o.Model == diffusion.Threshold {
		return "linear threshold model"
	}
	return "independent cascade model"
}

func (o outcome) scope() string {
	switch len(o.Diseases) {
	case 0:
		return ""
	case 1:
		return " of " + o.Diseases[0]
	}
	return fmt.Sprintf(", the %s of %s", o.Combine, strings.Join(o.Diseases, "; "))
}

func (o outcome) methods() string {
	text := fmt.Sprintf("Influence was estimated following Nalluri (2017), from %s of the %s (Kempe et al. 2003). "+
		"A node's coverage is the mean number of other nodes that it activates. ", report.Count(o.Runs, "Monte Carlo run"), o.modelName())
	switch o.Weights {
	case given:
		text += "Edge weights were taken from the input."
	case optimised:
		text += "Edge weights were chosen so that each node's inflow matches its absolute mean log2 fold change with the least total slack " +
			"in the outflows; of all such weights, those with the least sum of squares were used."
	default:
		text += "Every edge had the weight " + o.Weights + "."
	}
	switch o.Combine {
	case union:
		text += " Each disease was simulated alone, and each miRNA's coverage percentage was averaged over its diseases."
	case intersection:
		text += " Only the edges found in every disease were kept, each with the product of its weights."
	}
	if o.Best > 0 {
		text += " Seeds were picked greedily by their marginal gain on the same runs."
	}
	if o.SNPs {
		text += " A SNP-related miRNA was linked to each member that a transcription factor among its targets regulates, and both ways " +
			"to each member that targets the gene holding the SNP. These edges had the mean weight of the others."
	}
	return text
}
