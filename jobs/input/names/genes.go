package names

import (
	"slices"
	"strings"
)

// Standing is how firmly a name belongs to a gene. Of two genes that claim a name, the firmer claim has it.
type Standing uint8

// The standings, firmest first.
const (
	Present Standing = iota // the gene's symbol, or an id in a database
	Former                  // a symbol that it once had
	Synonym                 // a name by which it also goes
)

// Genes is what HGNC or NCBI says about the names of genes. The zero value knows nothing.
type Genes struct {
	claims map[string]claim // by geneKey
}

type claim struct {
	// symbol is the gene's present one, folded. It is "" where several genes have an equal claim.
	symbol   string
	standing Standing
}

// Add records that name stands for the gene with a present symbol.
func (g *Genes) Add(symbol, name string, standing Standing) {
	if g.claims == nil {
		const inHGNC = 250_000 // growing a map to this size would take as long as reading the file
		g.claims = make(map[string]claim, inHGNC)
	}
	key := geneKey(name)
	switch earlier, claimed := g.claims[key]; {
	case !claimed || standing < earlier.standing:
		g.claims[key] = claim{symbol, standing}
	case standing == earlier.standing && earlier.symbol != symbol:
		g.claims[key] = claim{"", standing}
	}
}

// Len is the number of names that are known.
func (g *Genes) Len() int { return len(g.claims) }

// geneKey is a name without case, and an Ensembl or RefSeq id without its version.
func geneKey(name string) string {
	key := Fold(name)
	if id, _, versioned := strings.Cut(key, "."); versioned && (strings.HasPrefix(id, "ENS") || strings.Index(id, "_") == 2) {
		return id
	}
	return key
}

func isDigits(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }

// claimsOf returns each name's claim to a gene, with no symbol where it has none.
func (g *Genes) claimsOf(list []string) []claim {
	entrez := g.areEntrezIDs(list)
	claims := make([]claim, len(list))
	for i, name := range list {
		// Of SYMBOL|entrez, the id outlasts the symbol.
		for _, part := range slices.Backward(strings.Split(name, "|")) {
			if isDigits(name) && !entrez {
				break
			}
			if claims[i] = g.claims[geneKey(part)]; claims[i].symbol != "" {
				break
			}
		}
	}
	return claims
}

// areEntrezIDs reports whether the numbers among the names are genes'. Those of
// probes are mostly unknown, and those of rows run 1, 2, 3, 4, 5, as no genes' do.
func (g *Genes) areEntrezIDs(list []string) bool {
	numbers := slices.DeleteFunc(slices.Clone(list), func(name string) bool { return !isDigits(name) })
	countsRows := !slices.ContainsFunc([]string{"1", "2", "3", "4", "5"}, func(n string) bool { return !slices.Contains(numbers, n) })
	return !countsRows && Share(numbers, func(id string) bool { return g.claims[id].symbol != "" }) >= 0.5
}

// Complete matches each name that has no match yet to the known names of the same
// gene. Where the known names have a gene under several, it takes the firmest.
func (g *Genes) Complete(matches []Match, list, known []string) {
	claims, bySymbol := g.claimsOf(known), map[string][]int{}
	for k, c := range claims {
		switch others := bySymbol[c.symbol]; {
		case c.symbol == "":
		case others == nil || c.standing < claims[others[0]].standing:
			bySymbol[c.symbol] = []int{k}
		case c.standing == claims[others[0]].standing:
			bySymbol[c.symbol] = append(others, k)
		}
	}
	for i, c := range g.claimsOf(list) {
		if found := bySymbol[c.symbol]; found != nil && matches[i].Rule == Unmatched {
			matches[i] = Match{found, SameGene}
		}
	}
}
