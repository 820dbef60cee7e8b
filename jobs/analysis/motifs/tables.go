package motifs

import (
	"cmp"
	"context"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/report"
)

// outcome is all that the tables and the page show.
type outcome struct {
	table      *literature.Table
	ties       ties
	projection *graph
	random     randomCounts
	// shapes holds the motifs at each disease.
	shapes []counts
	// networks are the miRNA–disease graph and its projection.
	networks [2]network
	squares  literature.Ranking
	// apart counts the pairs of diseases by the number of miRNAs on their shortest path.
	apart       []int
	unconnected int
}

func (j *job) result(ctx context.Context, table *literature.Table, random randomCounts) (result jobs.Result) {
	g, roads := diseaseTies(table), newRoads(table)
	o := outcome{table: table, ties: g, projection: g.projection(seq.Places(g.Columns)), random: random, shapes: g.shapesAt()}
	o.networks = [2]network{
		score("mirna-disease", true, g.census(o.shapes), random.Graphs),
		score("disease-disease", false, census(ctx, g.projection(g.hubsFirst())), random.Projections),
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
	result.AddNetwork(o.associations())
	result.AddNetwork(o.sharedMiRNAs())
	return result
}

func (o *outcome) motifTable() *report.Table {
	table := report.NewTable("motifs.tsv", "Induced subgraphs of three and four nodes, beside their mean and sd in the random graphs.",
		"network", "motif", "count", "mean", "sd", "z", "on_mirnas", "note", "random").Explain(
		"z", "(count − mean) / sd. With ten motifs scored, take one beyond ±3 as unlike chance.",
		"on_mirnas", "How many have a miRNA at their centre, and not a disease.",
		"note", "Why there is no Z-score.", "random", "The number of random graphs that were counted.")
	centred := o.ties.centredOnRows()
	for _, n := range o.networks {
		for _, m := range n.motifs {
			var mean, onMiRNAs any = m.mean, nil
			if m.sd == 0 {
				mean = int64(m.mean) // in full, to be seen to equal the count
			}
			if m.note == fixedByDegrees {
				onMiRNAs = centred[m.shape]
			}
			table.Add(n.name, shapeNames[m.shape], m.count, mean, m.sd, m.z, onMiRNAs, m.note, len(m.random))
		}
	}
	return table
}

// diseaseTable also fills the ranking by squares.
func (o *outcome) diseaseTable() *report.Table {
	order, degrees := seq.Places(len(o.shapes)), o.ties.degrees()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(o.shapes[b][square], o.shapes[a][square]) })
	table := report.NewTable("diseases.tsv", "The motifs of the miRNA–disease graph that hold each disease, and its place in the projection.",
		"disease", "squares", "mirnas", "neighbours", "expected_squares", "path3", "star", "path4", "motifs", "triangles").Explain(
		"squares", "Its pairs of miRNAs that it shares with another disease.", "neighbours", "The diseases with which it shares a miRNA.",
		"expected_squares", "Its mean number of squares in the random graphs.",
		"path3", "The chains of three nodes that hold it.", "star", "The stars of four nodes that hold it.", "path4", "The chains of four nodes that hold it.",
		"motifs", "The sum of squares, path3, star and path4.", "triangles", "The triangles of the projection that hold it.")
	for _, d := range order {
		at := o.shapes[d]
		table.Add(o.table.Partners[d], at[square], degrees[d], o.projection.neighbours(d).size(), float64(o.random.Squares[d])/float64(len(o.random.Graphs)),
			at[path3], at[star], at[path4], at[square]+at[path3]+at[star]+at[path4], o.projection.trianglesAt(d))
		if at[square] > 0 {
			o.squares.Add(o.table.Partners[d], int(at[square]))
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
		to = seq.Places(len(o.table.Partners))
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
