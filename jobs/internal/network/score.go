package network

import (
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
)

// scoreHeaders are the usual names of a score whose best values are the highest, likeliest first.
var scoreHeaders = []string{"score", "consensus", "weight", "importance", "confidence", "probability"}

var (
	punctuation    = strings.NewReplacer(".", "", "_", "", "-", "", " ", "")
	lowFirstHeader = regexp.MustCompile(`^(rank(ing)?|fdr|(adj(usted)?|fdr)?[pq](val(ues?)?)?(adj(ust(ed)?)?)?)$`)
)

// Score is a column of numbers by which an edge list can be ranked.
type Score struct {
	Name     string
	Values   []float64 // by edge; NaN where missing
	LowFirst bool      // the column holds ranks or p-values, whose best are the lowest
}

// Merit turns a value of the column into one that is higher for a better edge.
func (s Score) Merit(value float64) float64 {
	if s.LowFirst {
		return -value
	}
	return value
}

// Scores returns an edge list's columns of numbers, with the one that ranks it first. That is
// the one with a preferred name, else with a score's usual name, else the ranks, else the
// first of p-values. Without any of those, the columns keep their order and named is false.
func Scores(list *input.EdgeList, preferred ...string) (scores []Score, named bool) {
	for c, name := range list.Columns {
		scores = append(scores, Score{name, list.Values[c], lowFirstHeader.MatchString(punctuation.Replace(strings.ToLower(name)))})
	}
	best := slices.IndexFunc(scores, func(s Score) bool { return s.LowFirst })
	for _, header := range slices.Concat(preferred, scoreHeaders, []string{"rank"}) {
		if c := slices.IndexFunc(scores, func(s Score) bool { return strings.EqualFold(s.Name, header) }); c >= 0 {
			best = c
			break
		}
	}
	if best < 0 {
		return scores, false
	}
	return slices.Concat(scores[best:best+1], scores[:best], scores[best+1:]), true
}

// FindScore returns the first of Scores, and refuses to guess among several columns.
// flag says what needs it.
func FindScore(list *input.EdgeList, flag string, preferred ...string) (Score, error) {
	scores, named := Scores(list, preferred...)
	wanted := slices.Concat(preferred, scoreHeaders)[0]
	switch {
	case named, len(scores) == 1:
		return scores[0], nil
	case len(list.Source) == 0:
		return Score{}, nil
	case len(scores) == 0:
		return Score{}, mistake.Errorf("%s needs a column named %s, but %s has no column of numbers", flag, wanted, list.Path)
	}
	return Score{}, mistake.Errorf("%s needs a column named %s, but %s has the numeric columns %s; rename the one to use (as rank, if lower is better)",
		flag, wanted, list.Path, strings.Join(list.Columns, ", "))
}
