package motifs

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/report"
)

// outcome is all that the tables and the page show.
type outcome struct {
	table    *literature.Table
	random   int
	networks [2]network
	squares  literature.Ranking
	// apart counts the pairs of diseases by the number of miRNAs on their shortest path.
	apart       []int
	unconnected int
}

func (j *job) result(ctx context.Context, table *literature.Table, random [2][]counts) (result jobs.Result) {
	o, g, roads := outcome{table: table, random: len(random[0])}, diseaseGraph(table), newRoads(table)
	for i, g := range []*graph{g, g.projection()} {
		o.networks[i] = score(ctx, j.Networks[i].Network, g, random[i])
	}
	diseases, distances := o.diseaseTable(), o.distanceTable(ctx, roads)
	if ctx.Err() != nil {
		return result
	}
	result.Page = o.page()
	result.AddTable(o.motifTable())
	result.AddTable(diseases)
	result.AddTable(distances)
	if len(j.From) > 0 {
		paths, finding := o.pathTable(ctx, roads, j.From, j.To)
		result.AddTable(paths)
		result.Page.Findings = append(result.Page.Findings, finding)
	}
	result.AddTable(table.DiseaseEvidence())
	for _, network := range []*report.Network{o.associations(), o.sharedMiRNAs()} {
		result.AddFile(network.Name, network.GraphML())
		result.Page.Networks = append(result.Page.Networks, network.Strongest())
	}
	return result
}

func (o *outcome) motifTable() *report.Table {
	table := report.NewTable("motifs.tsv", "Induced subgraphs of three and four nodes, beside their mean and sd in the random graphs.",
		"network", "motif", "count", "mean", "sd", "z", "on_mirnas", "note")
	for _, n := range o.networks {
		for _, m := range n.motifs {
			var mean any = m.mean
			if m.sd == 0 {
				mean = int64(m.mean) // in full, to be seen to equal the count
			}
			table.Add(n.name, shapeNames[m.shape], m.count, mean, m.sd, m.z, n.onMiRNAs(m), m.note)
		}
	}
	return table
}

// diseaseTable also fills the ranking by squares.
func (o *outcome) diseaseTable() *report.Table {
	g, projection := o.networks[0].graph, o.networks[1].graph
	squares, order := squaresAt(g), slices.Clone(g.Sides[0])
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(squares[b], squares[a]) })
	table := report.NewTable("diseases.tsv",
		"The squares (two miRNAs that share two diseases) at each disease, its miRNAs, and the diseases with which it shares one.",
		"disease", "squares", "mirnas", "neighbours")
	for _, d := range order {
		table.Add(o.table.Partners[d], squares[d], g.neighbours(d).size(), projection.neighbours(d).size())
		if squares[d] > 0 {
			o.squares.Add(o.table.Partners[d], int(squares[d]))
		}
	}
	return table
}

// distanceTable also fills apart and unconnected.
func (o *outcome) distanceTable(ctx context.Context, all roads) *report.Table {
	o.apart = []int{0}
	for d := 0; d < len(o.table.Partners) && ctx.Err() == nil; d++ {
		for _, a := range all.search(d)[:d] {
			if a.steps == unreached {
				o.unconnected++
				continue
			}
			for len(o.apart) <= a.steps/2 {
				o.apart = append(o.apart, 0)
			}
			o.apart[a.steps/2]++
		}
	}
	table := report.NewTable("distances.tsv",
		"Pairs of diseases by their distance: the number of miRNAs on a shortest path between them. NA means no path.", "distance", "pairs")
	for i, pairs := range o.apart[1:] {
		table.Add(i+1, pairs)
	}
	if o.unconnected > 0 {
		table.Add(nil, o.unconnected)
	}
	return table
}

// pathTable lists a shortest path for each pair of ends, and describes the first.
func (o *outcome) pathTable(ctx context.Context, all roads, from, to []int) (table *report.Table, finding string) {
	table = report.NewTable("paths.tsv", "Shortest paths, one edge a row. Of equally short paths, that with the most papers.",
		"from", "to", "steps", "step", "source", "target", "weight", "pmids")
	names := slices.Concat(o.table.Partners, o.table.MiRNAs)
	if len(to) == 0 {
		to = o.networks[0].graph.Sides[0]
	}
	finding = "The ends of the path are the same."
	for _, start := range from {
		if ctx.Err() != nil {
			break
		}
		arrivals := all.search(start)
		for _, end := range to {
			if start == end {
				continue
			}
			first, path, stops := table.Total == 0, route(arrivals, end), []string{names[start]}
			for step, r := range path {
				table.Add(names[start], names[end], len(path), step+1, stops[step], names[r.to], len(r.PMIDs), r.Papers())
				stops = append(stops, names[r.to])
			}
			if len(path) == 0 {
				table.Add(names[start], names[end], nil, nil, "", "", nil, "")
			}
			if first {
				finding = describePath(stops, names[end])
			}
		}
	}
	return table, finding
}
