package loops

import (
	"cmp"
	"fmt"
	"slices"

	"mirgrid/jobs/internal/contrast"
	"mirgrid/jobs/internal/knowledge"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// outcome is all that the job found.
type outcome struct {
	*evidence
	catalogue
}

var logFCMeanings = []string{
	"logfc", "The log₂ fold change, case minus control.",
	"mirna_logfc", "The miRNA's log₂ fold change, case minus control.",
	"tf_logfc", "The TF's log₂ fold change.",
	"gene_logfc", "The gene's log₂ fold change.",
}

func (e *evidence) loopTable(loops []loop) *report.Table {
	table := report.NewTable("loops.tsv",
		"Loops, the consistent ones first and then by score. Type III comes last, with its first gene under tf.",
		"type", "coherent", "consistent", "mirna", "tf", "gene", "score", "fisher",
		"mirna_logfc", "tf_logfc", "gene_logfc", "gene_evidence", "tf_evidence", "pathways").Explain(
		"type", "The miRNA always represses the gene. I: it represses the TF too. II-A: the TF regulates the miRNA and activates the gene. "+
			"II-B: the same, but it represses the gene. III: the miRNA targets two genes that interact in a pathway.",
		"coherent", "Whether the loop's two paths push the gene the same way.",
		"consistent", "Whether the directions of change fit the loop's wiring.",
		"tf", "The transcription factor, or the first gene of a type III loop.",
		"score", "The three molecules' p-values, combined by Fisher's method. Lower is better; it ranks, and is no p-value.",
		"fisher", "−2 Σ ln p over the three molecules. Higher is better.",
		"gene_evidence", "Whether the miRNA's edge to the gene is predicted, validated or both.",
		"tf_evidence", "The same for its edge to the TF, where it has one.",
		"pathways", "The pathways in which a type III loop's genes interact.").Explain(logFCMeanings...)
	for _, l := range loops {
		s := subtypes[l.Subtype]
		var coherent, fisher, tfEvidence, pathways any
		if l.Subtype == typeIII {
			pathways = e.pathwaysOf(l)
		} else {
			coherent, fisher = s.coherent, l.Fisher
		}
		if s.tfMiRNA == 0 {
			tfEvidence = e.Targets[l.MiRNA].Mark(l.TF).Evidence()
		}
		table.Add(s.name, coherent, l.Consistent, e.MiRNAs[l.MiRNA], e.Genes[l.TF], e.Genes[l.Gene], l.score(), fisher,
			e.mirnas.LogFC[l.MiRNA], e.genes.LogFC[l.TF], e.genes.LogFC[l.Gene],
			e.Targets[l.MiRNA].Mark(l.Gene).Evidence(), tfEvidence, pathways)
	}
	return table
}

// pathwaysOf names the chosen pathways in which a type III loop's genes interact.
func (e *evidence) pathwaysOf(l loop) []string {
	at, _ := slices.BinarySearchFunc(e.calls.Pairs, [2]int32{l.TF, l.Gene}, pair.compare)
	var ids []string
	for _, i := range e.calls.Pairs[at].Pathways {
		ids = append(ids, e.Pathways[i].ID)
	}
	return ids
}

func changeTable(r contrast.Result, reasons []reason) *report.Table {
	return r.Table(contrast.Column{
		Name: "deregulated", Meaning: "Why it counts as deregulated: its own expression, that of its targets, or no reason.",
		Cell: func(i int) any { return reasons[i].String() },
	})
}

func (o *outcome) rescueTable() *report.Table {
	table := report.NewTable("rescue.tsv", "Tests of the targets of TFs and miRNAs whose own change is not significant.",
		"id", "kind", "logfc", "genes", "direction", "rotation_p", "rotation_fdr", "competitive_p", "p", "fdr", "rescued").
		Explain(contrast.SetMeanings...).Explain(logFCMeanings...).Explain(
		"p", "The larger of the two p-values, or 1 where the tests point opposite ways or a miRNA's targets move with it.",
		"rescued", "Whether it counts as deregulated for its targets' change.")
	add := func(kind string, regulators contrast.Result, tests []contrast.SetCall) {
		for _, c := range tests {
			table.Add(regulators.Features[c.Of], kind, regulators.LogFC[c.Of], c.Genes, c.Direction(), c.Test.Rotation.P, c.RotationFDR, c.Test.Competitive.P, c.P, c.FDR, c.Passed)
		}
	}
	add("TF", o.genes, o.calls.TFTests)
	add("miRNA", o.mirnas, o.calls.MiRNATests)
	return table
}

func (o *outcome) partnerTable() *report.Table {
	table := report.NewTable("mirna-tf.tsv", "The miRNA–TF pairs of the feed-forward loops, those with the most consistent loops first.",
		"mirna", "tf", "interaction", "consistent", "mirna_logfc", "tf_logfc", "loops", "coherent_loops", "consistent_loops").Explain(logFCMeanings...).Explain(
		"consistent", "Whether the two changes fit the interaction.",
		"loops", "The targets that the two share.")
	interactions := map[int]string{0: "miRNA represses TF", 1: "TF activates miRNA", -1: "TF represses miRNA"}
	for _, p := range slices.SortedStableFunc(slices.Values(o.Partners), func(a, b partners) int { return cmp.Or(b.Consistent-a.Consistent, b.Loops-a.Loops) }) {
		table.Add(o.MiRNAs[p.MiRNA], o.Genes[p.TF], interactions[p.Edge], subtype{tfMiRNA: p.Edge}.regulatorsAgree(o.mirnas.T[p.MiRNA], o.genes.T[p.TF]),
			o.mirnas.LogFC[p.MiRNA], o.genes.LogFC[p.TF], p.Loops, p.Coherent, p.Consistent)
	}
	return table
}

// leadingPathways is how many deregulated pathways have their targets listed, where none is named.
const leadingPathways = 10

func (o *outcome) pathwayTargetTable() *report.Table {
	pathways, which := o.calls.Chosen, "the pathways of --pathway"
	if len(o.Named) == 0 {
		pathways, which = pathways[:min(leadingPathways, len(pathways))], fmt.Sprintf("the first %d deregulated pathways; --pathway names others", leadingPathways)
	}
	table := report.NewTable("pathway-targets.tsv", "The targets of deregulated miRNAs within "+which+".",
		"pathway", "mirna", "gene", "consistent", "mirna_logfc", "gene_logfc", "gene_fdr", "evidence").Explain(logFCMeanings...).Explain(
		"consistent", "Whether the gene moves against the miRNA.",
		"gene_fdr", "The false discovery rate of the gene's own change.")
	for _, p := range seq.Pick(o.Pathways, pathways) {
		for _, r := range o.Reaches {
			m := r.MiRNA
			for _, gene := range seq.Common(p.Genes, o.Targets[m].To) {
				table.Add(p.ID, o.MiRNAs[m], o.Genes[gene], agrees(o.mirnas.T[m], -1, o.genes.T[gene]),
					o.mirnas.LogFC[m], o.genes.LogFC[gene], o.genes.FDR[gene], o.Targets[m].Mark(gene).Evidence())
			}
		}
	}
	return table
}

func (o *outcome) feedbackTable() *report.Table {
	table := report.NewTable("feedback.tsv",
		"Deregulated miRNAs and TFs that regulate each other. The TF activates the miRNA in a negative pair, and represses it in a double-negative one.",
		"mirna", "tf", "type", "mirna_logfc", "tf_logfc", "evidence", "pmids").Explain(logFCMeanings...).Explain(
		"evidence", "Whether the miRNA's edge to the TF is predicted, validated or both.")
	for _, f := range o.Feedback {
		kind := "negative"
		if o.TFMiRNAs[f.TF].Direction(f.MiRNA) < 0 {
			kind = "double-negative"
		}
		table.Add(o.MiRNAs[f.MiRNA], o.Genes[f.TF], kind, o.mirnas.LogFC[f.MiRNA], o.genes.LogFC[f.TF],
			o.Targets[f.MiRNA].Mark(f.TF).Evidence(), knowledge.Cite(o.TFMiRNAs[f.TF].Papers(f.MiRNA), o.Targets[f.MiRNA].Papers(f.TF)))
	}
	return table
}
