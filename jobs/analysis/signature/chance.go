package signature

import (
	"context"
	"math/rand/v2"
	"slices"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/network"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/stat"
	"mirgrid/storage"
)

// shuffles grows with the classes, so that the least p-value stays at half of their level or below.
func (j *classJob) shuffles() int { return max(1000, 40*len(j.Classes)) - 1 }

// extent is the size of a signature.
type extent struct {
	_             struct{} `cbor:",toarray"`
	MiRNAs, Edges int
}

// shuffleStage stores, for each class, its signature's extent in some of the shuffles.
func (j *classJob) shuffleStage() jobs.Output[[][]extent] {
	shuffles := j.shuffles()
	// A class has no more pairs in common than its smallest disease has, which is at most their mean.
	seconds := float64(shuffles) * (3e-9*float64(len(j.Classes)*j.Pairs/len(j.Names)) + 1e-4*float64(len(j.Names)))
	shards := jobs.ShardsFor(shuffles, seconds)
	stage := jobs.Stage{Name: "shuffle", Shards: shards, Needs: jobs.Needs(j.Diseases, j.Reports), Cost: jobs.Cost{Seconds: seconds, Memory: 16 * int64(j.Pairs)}}
	return jobs.Define(stage, func(ctx context.Context, r *jobs.Reader, shard int) ([][]extent, error) {
		diseases, err := j.Diseases.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		reports, err := j.Reports.Read(ctx, r)
		if err != nil {
			return nil, err
		}
		span, extents := jobs.Split(shuffles, shards, shard), make([][]extent, len(j.Classes))
		for k, c := range j.Classes {
			members := c.members(diseases)
			for turn := span.Start; turn < span.End && ctx.Err() == nil; turn++ {
				extents[k] = append(extents[k], shuffledExtent(members, reports, stat.Stream(j.Seed, "shuffle", c.Name, turn), j.MinScore))
			}
		}
		return extents, nil
	})
}

// reports lists a number for each miRNA of the table, once for each paper and disease that report it.
func reports(folder *network.Folder, papers [][]string) (all storage.Array[int32]) {
	numbers := map[string]int32{}
	for i, feature := range folder.Features {
		_, mirna := input.SplitNode(feature)
		if _, seen := numbers[mirna]; !seen {
			numbers[mirna] = int32(len(numbers))
		}
		all = append(all, slices.Repeat([]int32{numbers[mirna]}, max(1, len(papers[i])))...)
	}
	return all
}

// rename deals the table's reports out to a disease until each of its nodes has
// a miRNA, and returns each miRNA's node. The one drawn most takes the node with
// the most papers, so famous miRNAs are common and central, as in the real table.
func rename(d network.Disease, reports []int32, random *rand.Rand) map[int32]int {
	var drawn []int32
	times := map[int32]int{}
	for len(drawn) < len(d.MiRNAs) {
		mirna := reports[random.IntN(len(reports))]
		if times[mirna]++; times[mirna] == 1 {
			drawn = append(drawn, mirna)
		}
	}
	slices.SortStableFunc(drawn, func(a, b int32) int { return times[b] - times[a] })
	nodes := random.Perm(len(drawn))
	slices.SortStableFunc(nodes, func(a, b int) int { return len(d.Papers[b]) - len(d.Papers[a]) })
	nodeOf := map[int32]int{}
	for rank, mirna := range drawn {
		nodeOf[mirna] = nodes[rank]
	}
	return nodeOf
}

// shuffledExtent is that of the signature when each disease keeps the shape of its network, and gets new names.
func shuffledExtent(class []network.Disease, reports []int32, random *rand.Rand, minScore float64) (e extent) {
	var nodeOf []map[int32]int
	for _, d := range class {
		nodeOf = append(nodeOf, rename(d, reports, random))
	}
	places := make([][]int, len(class)) // by disease, the nodes of the miRNAs that all have
	for mirna := range nodeOf[0] {
		if !slices.ContainsFunc(nodeOf, func(own map[int32]int) bool { _, has := own[mirna]; return !has }) {
			for k := range class {
				places[k] = append(places[k], nodeOf[k][mirna])
			}
		}
	}
	isShared := func(a, b int) bool {
		for k, d := range class {
			if !network.Passes(d.Scores[places[k][a]*len(d.MiRNAs)+places[k][b]], minScore) {
				return false
			}
		}
		return true
	}
	linked := make([]bool, len(places[0]))
	for a := range linked {
		for b := range linked {
			if isShared(a, b) {
				e.Edges, linked[a], linked[b] = e.Edges+1, true, true
			}
		}
	}
	e.MiRNAs = seq.Count(linked, true)
	return e
}

// chance returns the mean extent of the shuffled signatures, and the share of
// them, the real one included, that have as many miRNAs as it.
func (s signature) chance() (mirnas, edges, p float64) {
	sizes, counts := make([]int, len(s.shuffled)), make([]int, len(s.shuffled))
	for i, e := range s.shuffled {
		sizes[i], counts[i] = e.MiRNAs, e.Edges
	}
	return seq.Mean(seq.Convert[float64](sizes)), seq.Mean(seq.Convert[float64](counts)), stat.PermutationP(s.size(), sizes)
}
