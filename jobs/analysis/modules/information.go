package modules

import "mirgrid/jobs/internal/seq"

// information measures every gene g against one miRNA M. Its sums are in bits,
// times the number of samples, in fixed point.
type information struct {
	genes     *packedLevels
	entropies *entropies
	samples   []int
	mirna     [levelCount][]int // samples at each level of M
	totals    []totals          // by block
	split     [levelCount]tally // scratch space
}

// totals are what does not depend on the chosen genes.
type totals struct {
	all     tally
	byMiRNA [levelCount]tally
	entropy sums
}

func newInformation(genes *packedLevels, mirna []uint8) *information {
	in := &information{
		genes: genes, entropies: sharedEntropies(), samples: seq.Places(len(mirna)), mirna: byLevel(mirna), totals: make([]totals, len(genes.blocks)),
	}
	for b, block := range genes.blocks {
		t := &in.totals[b]
		t.all.count(block, in.samples)
		in.entropies.add(&t.entropy, &t.all)
		for m, samples := range in.mirna {
			t.byMiRNA[m].count(block, samples)
		}
	}
	return in
}

// newSums returns a zero for each gene, and for the padding after the last.
func (in *information) newSums() []int64 { return make([]int64, len(in.totals)*genesPerBlock) }

// bits converts a sum to bits.
func (in *information) bits(sum int64) float64 {
	return float64(sum) / bit / float64(in.genes.samples)
}

// addDifference adds plus − minus to the genes of a block.
func addDifference(all []int64, block int, plus, minus *sums) {
	for w := range plus {
		genes := (*[genesPerWord]int64)(all[block*genesPerBlock+w*genesPerWord:])
		genes[0] += plus[w][0] - minus[w][0]
		genes[1] += plus[w][1] - minus[w][1]
		genes[2] += plus[w][2] - minus[w][2]
		genes[3] += plus[w][3] - minus[w][3]
	}
}

// addSplit adds a block's entropies within the three levels of another feature, among the samples of whole.
// Only those in which that is low or high are visited, about a third; the middle ones are what they leave.
func (in *information) addSplit(to *sums, block int, whole *tally, outer *parts) {
	in.split[low].count(in.genes.blocks[block], outer[lowFlag])
	in.split[high].count(in.genes.blocks[block], outer[highFlag])
	in.split[middle].setRest(whole, &in.split[low], &in.split[high])
	for level := range in.split {
		in.entropies.add(to, &in.split[level])
	}
}

// relevance returns I(g;M) = H(g) − H(g|M).
func (in *information) relevance() []int64 {
	relevance := in.newSums()
	for b := range in.totals {
		var givenMiRNA sums
		for m := range levelCount {
			in.entropies.add(&givenMiRNA, &in.totals[b].byMiRNA[m])
		}
		addDifference(relevance, b, &in.totals[b].entropy, &givenMiRNA)
	}
	return relevance
}

// addSignificance adds I(g,s;M) − I(s;M) = H(g|s) − H(g|s,M) for the chosen gene s.
func (in *information) addSignificance(terms []int64, chosen int) {
	var byMiRNA [levelCount]parts
	for m, samples := range in.mirna {
		byMiRNA[m] = in.genes.outer(chosen, samples)
	}
	outer := in.genes.outer(chosen, in.samples)
	for b := range in.totals {
		var givenChosen, givenBoth sums
		in.addSplit(&givenChosen, b, &in.totals[b].all, &outer)
		for m := range levelCount {
			in.addSplit(&givenBoth, b, &in.totals[b].byMiRNA[m], &byMiRNA[m])
		}
		addDifference(terms, b, &givenChosen, &givenBoth)
	}
}

// subtractRedundancy subtracts I(g;s) = H(g) − H(g|s) for the chosen gene s.
func (in *information) subtractRedundancy(terms []int64, chosen int) {
	outer := in.genes.outer(chosen, in.samples)
	for b := range in.totals {
		var givenChosen sums
		in.addSplit(&givenChosen, b, &in.totals[b].all, &outer)
		addDifference(terms, b, &givenChosen, &in.totals[b].entropy)
	}
}
