package predict

import (
	"mirgrid/jobs"
)

// Seconds for one multiply-add in a matrix product, and for one miRNA in one
// pass of forward selection.
const (
	productSeconds = 5e-11
	passSeconds    = 6e-10
)

// layout chooses the number of bands of genes, and of groups of folds. Each
// shard of validation sets up its folds anew, so a band is never so narrow that
// setting up outweighs it.
func (j *Job) layout() (bands, groups int) {
	writing := j.cellCost(4e-8, 0).Seconds + j.listCost(0).Seconds
	switch {
	case j.Saved != "":
		return jobs.ShardsFor(j.Genes, writing+j.applyCost().Seconds), 1
	case j.oneByOne():
		return jobs.ShardsFor(j.Genes, writing+j.validateCost(1).Seconds), 1
	}
	bands = jobs.ShardsFor(j.Genes, (writing+j.fitSeconds())/max(1, j.setUpSeconds()))
	return bands, jobs.ShardsFor(j.Folds, j.validateCost(bands).Seconds/float64(bands))
}

// terms guesses how many miRNAs a gene's formula holds.
func (j *Job) terms() float64 {
	if j.Model == ridgeModel {
		return float64(j.MiRNAs)
	}
	return min(float64(j.MiRNAs), 1+float64(j.Samples)/100+min(2.5*j.PEnter*float64(j.MiRNAs), float64(j.Samples)))
}

// setUpSeconds is the time to make a learner.
func (j *Job) setUpSeconds() float64 {
	miRNAs, samples := float64(j.MiRNAs), float64(j.Samples)
	if rank := min(miRNAs, samples); j.Model == ridgeModel {
		return 3e-9*rank*rank*rank + 3*productSeconds*miRNAs*samples*rank
	}
	return miRNAs * miRNAs * (productSeconds*samples + 2e-9)
}

// selectSeconds is the time of one forward selection for every gene.
func (j *Job) selectSeconds() float64 {
	return passSeconds * float64(j.Genes) * float64(j.MiRNAs) * (1 + j.terms()) * (1 + j.terms()/16)
}

// fitSeconds is the time for a learner to fit every gene.
func (j *Job) fitSeconds() float64 {
	miRNAs, samples, genes := float64(j.MiRNAs), float64(j.Samples), float64(j.Genes)
	if j.Model == ridgeModel {
		return genes * (2e-8*samples + productSeconds*min(miRNAs, samples)*((penalties+1)*samples+miRNAs))
	}
	return genes*samples*(1e-8+productSeconds*miRNAs) + j.selectSeconds()
}

func (j *Job) learnerBytes() int64 {
	miRNAs, samples := int64(j.MiRNAs), int64(j.Samples)
	return j.cellCost(0, 0).Memory + 12*miRNAs*(miRNAs+4*samples)
}

func (j *Job) fitCost(bands int) jobs.Cost {
	cost := j.termCost(0, 8)
	cost.Seconds, cost.Memory = float64(bands)*j.setUpSeconds()+j.fitSeconds(), j.learnerBytes()
	return cost
}

func (j *Job) validateCost(bands int) jobs.Cost {
	cost := j.fitCost(bands)
	if j.oneByOne() {
		cost.Seconds += float64(j.Folds) * j.selectSeconds()
	} else {
		cost.Seconds *= float64(j.Folds)
	}
	cost.Stored, cost.Output = 4*int64(j.Genes)*int64(j.Samples), 0
	return cost
}

// rivalCost returns that of the baselines, with their number of bands of genes.
func (j *Job) rivalCost() (bands int, cost jobs.Cost) {
	stepwise := *j
	stepwise.Model = stepwiseModel
	miRNAs, samples, fits := float64(j.MiRNAs), float64(j.Samples), float64(1+min(j.Folds, rivalFolds))
	work, setUp, rules := float64(j.Genes)*samples*1e-8, 2e-8*miRNAs*samples, len(j.rivals())
	if j.Model != stepwiseModel {
		work, setUp, rules = stepwise.fitSeconds(), setUp+stepwise.setUpSeconds(), rules-1
	}
	work += float64(rules) * float64(j.Genes) * miRNAs * (8e-9 + 2.5*productSeconds*samples)
	bands = jobs.ShardsFor(j.Genes, fits*work/max(1, fits*setUp/4))
	cost = jobs.Cost{Seconds: fits * (work + float64(bands)*setUp), Memory: j.learnerBytes() + j.cellCost(0, 16*int64(len(j.rivals()))).Stored/int64(bands)}
	if j.Comparison != nil {
		cost.Stored = j.cellCost(0, 4*int64(len(j.rivals()))).Stored
	}
	return bands, cost
}

// testCost is that of one test of every gene's predictions.
func (j *Job) testCost() jobs.Cost {
	cost := j.cellCost(8e-9, 0)
	cost.Seconds, cost.Stored = cost.Seconds+1.5e-6*float64(j.Genes), 32*int64(j.Genes)
	cost.Memory += j.cellCost(0, 12).Stored
	return cost
}

// shuffleCost is that of the same test with shuffled groups, which needs no p-values.
func (j *Job) shuffleCost() jobs.Cost {
	cost := j.testCost()
	cost.Seconds = j.cellCost(1.5e-9, 0).Seconds + 5e-7*float64(j.Genes)
	return cost
}

// listCost is that of ordering each gene's coefficients, and of storing so many bytes for each that is listed.
func (j *Job) listCost(bytes int64) jobs.Cost {
	cost, listed := j.termCost(6e-8, 0), int64(j.Genes)*int64(j.listed(int(j.terms())))
	cost.Seconds, cost.Stored, cost.Output = cost.Seconds+2e-7*float64(listed), bytes*listed, bytes*listed
	return cost
}

func (j *Job) applyCost() jobs.Cost {
	cost := j.cellCost(5e-9+1e-10*j.terms(), 4)
	cost.Memory, cost.Output = cost.Memory+j.termCost(0, 8).Stored, 0
	return cost
}

// cellCost is that of a stage with so many seconds and bytes for each gene in each sample.
func (j *Job) cellCost(seconds float64, bytes int64) jobs.Cost {
	cells := int64(j.Genes) * int64(j.Samples)
	return jobs.Cost{Seconds: seconds * float64(cells), Memory: 32<<20 + 8*cells + 32*min(cells, 30e6), Stored: bytes * cells, Output: bytes * cells}
}

// termCost is that of a stage with so many seconds and bytes for each coefficient.
func (j *Job) termCost(seconds float64, bytes int64) jobs.Cost {
	terms := int64(j.terms() * float64(j.Genes))
	memory := j.cellCost(0, 0).Memory + 100*min(terms, 10e6)
	return jobs.Cost{Seconds: seconds * float64(terms), Memory: memory, Stored: bytes * terms, Output: bytes * terms}
}

func (j *Job) reportCost() jobs.Cost {
	cost := j.cellCost(5e-9, 0)
	cost.Stored = 500 * int64(j.Genes)
	cost.Seconds, cost.Output = cost.Seconds+1e-5*float64(j.Genes), cost.Stored
	return cost
}
