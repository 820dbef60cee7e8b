package loops

import (
	"cmp"
	"math"
)

// subtype is a loop's wiring. The miRNA always represses the gene.
type subtype struct {
	name     string
	coherent bool
	// tfGene and tfMiRNA are the signs of the TF's edges. Where tfMiRNA is 0,
	// the miRNA represses the TF instead.
	tfGene, tfMiRNA int
}

// subtypes are those of Afshar et al. (2014), Figure 1.
var subtypes = [...]subtype{
	{"I", true, +1, 0},
	{"I", false, -1, 0},
	{"II-A", true, +1, -1},
	{"II-A", false, +1, +1},
	{"II-B", true, -1, +1},
	{"II-B", false, -1, -1},
	typeIII: {name: "III"},
}

// typeIII has a second gene in the place of the TF, and no sign between the two.
const typeIII = 6

func (s subtype) String() string {
	switch {
	case s.tfGene == 0:
		return s.name
	case s.coherent:
		return s.name + " coherent"
	}
	return s.name + " incoherent"
}

// consistent reports whether the three directions of change fit the wiring. The
// two paths of an incoherent loop pull the gene opposite ways, so only the edge
// between its regulators is judged.
func (s subtype) consistent(mirna, tf, gene float64) bool {
	regulators := s.regulatorsAgree(mirna, tf)
	if s.tfGene != 0 && !s.coherent {
		return regulators
	}
	// In a coherent loop the third edge follows from these two.
	return regulators && agrees(mirna, -1, gene)
}

// regulatorsAgree reports whether two changes fit the edge between the miRNA and the TF.
func (s subtype) regulatorsAgree(mirna, tf float64) bool {
	return agrees(mirna, cmp.Or(s.tfMiRNA, -1), tf)
}

// agrees reports whether two changes fit an edge of the given sign between them.
func agrees(a float64, sign int, b float64) bool { return a*float64(sign)*b > 0 }

// loop is three molecules, by their rows, in one subtype's wiring.
type loop struct {
	_               struct{} `cbor:",toarray"`
	Subtype         uint8
	Consistent      bool
	MiRNA, TF, Gene int32
	// Fisher is −2 Σ ln p over the three.
	Fisher float64
}

func fisherTerm(p float64) float64 { return -2 * math.Log(max(p, 1e-300)) }

// score is the tail of χ² on six degrees of freedom at the Fisher statistic
// (Fisher's method). Type III has none.
func (l loop) score() float64 {
	if l.Subtype == typeIII {
		return math.NaN()
	}
	half := l.Fisher / 2
	return math.Exp(math.Log1p(half+half*half/2) - half)
}

// compareLoops puts type III last, and otherwise the consistent loops first, each lot by its evidence.
func compareLoops(a, b loop) int {
	switch {
	case (a.Subtype == typeIII) != (b.Subtype == typeIII):
		return cmp.Compare(a.Subtype, b.Subtype)
	case a.Consistent && !b.Consistent:
		return -1
	case b.Consistent && !a.Consistent:
		return 1
	case a.Fisher != b.Fisher:
		return cmp.Compare(b.Fisher, a.Fisher)
	}
	return cmp.Or(cmp.Compare(a.MiRNA, b.MiRNA), cmp.Compare(a.TF, b.TF), cmp.Compare(a.Gene, b.Gene), cmp.Compare(a.Subtype, b.Subtype))
}
