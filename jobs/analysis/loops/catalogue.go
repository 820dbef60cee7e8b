package loops

import (
	"slices"

	"mirgrid/storage"
)

// catalogue is what the search finds for some miRNAs.
type catalogue struct {
	// Loops are the best of the Selected ones, best first.
	Loops    []loop
	Selected int
	// The rest covers all loops, selected or not.
	Consistent, Inconsistent [len(subtypes)]int
	Reaches                  []reach
	Partners                 []partners
	Feedback                 []feedback
}

// reach is the part of the transcriptome's change that a miRNA's feed-forward loops cover.
type reach struct {
	MiRNA int32
	Loops int
	// Against and With are the changed genes that it targets in them, by their direction, and Unchanged the rest.
	Against, With, Unchanged storage.Array[int32]
}

// partners are a miRNA and a TF that share targets, and are joined by one edge.
type partners struct {
	_         struct{} `cbor:",toarray"`
	MiRNA, TF int32
	// Edge is the tfMiRNA of their loops' subtypes.
	Edge                        int
	Loops, Coherent, Consistent int
}

// feedback is a miRNA and a TF that regulate each other.
type feedback struct{ MiRNA, TF int32 }

// partnersIn counts one miRNA's feed-forward loops by their TF and its edge.
func partnersIn(loops []loop) (all []partners) {
	places := map[partners]int{}
	for _, l := range loops {
		key := partners{MiRNA: l.MiRNA, TF: l.TF, Edge: subtypes[l.Subtype].tfMiRNA}
		if _, known := places[key]; !known {
			places[key], all = len(all), append(all, key)
		}
		p := &all[places[key]]
		if p.Loops++; subtypes[l.Subtype].coherent {
			p.Coherent++
		}
		if l.Consistent {
			p.Consistent++
		}
	}
	return all
}

func (c *catalogue) add(l loop, selected bool) {
	if l.Consistent {
		c.Consistent[l.Subtype]++
	} else {
		c.Inconsistent[l.Subtype]++
	}
	if selected {
		c.Loops = append(c.Loops, l)
		c.Selected++
	}
}

func (c *catalogue) keepBest(top int) {
	slices.SortFunc(c.Loops, compareLoops)
	c.Loops = c.Loops[:min(top, len(c.Loops))]
}

// join adds another span's catalogue, which it leaves as it is.
func (c *catalogue) join(other catalogue) {
	c.Loops = append(c.Loops, other.Loops...)
	c.Selected += other.Selected
	for i := range subtypes {
		c.Consistent[i] += other.Consistent[i]
		c.Inconsistent[i] += other.Inconsistent[i]
	}
	c.Reaches = append(c.Reaches, other.Reaches...)
	c.Partners = append(c.Partners, other.Partners...)
	c.Feedback = append(c.Feedback, other.Feedback...)
}

// forward counts the feed-forward loops.
func (c *catalogue) forward() int { return sum(c.Consistent[:typeIII]) + sum(c.Inconsistent[:typeIII]) }

func (c *catalogue) total() int { return sum(c.Consistent[:]) + sum(c.Inconsistent[:]) }

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
