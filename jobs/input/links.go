package input

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"mirgrid/jobs/input/names"
)

// Sign is the direction of an effect, or of a change in expression.
type Sign uint8

// A pair that one row lists as activated and another as repressed has BothSigns.
const (
	Unsigned  Sign = 0
	Activates Sign = 1 // or is up-regulated
	Represses Sign = 2 // or is down-regulated
	BothSigns Sign = Activates | Represses
)

// Direction is +1 or −1, or 0 for a pair with no sign or with both.
func (s Sign) Direction() int {
	switch s {
	case Activates:
		return 1
	case Represses:
		return -1
	}
	return 0
}

// Mark holds all that some rows say of one pair: its Sign, and how it is known.
type Mark uint8

// The ways in which a miRNA's target is known.
const (
	Predicted Mark = 4 // a table of predictions lists it
	Validated Mark = 8 // a table of experiments, such as miRTarBase, lists it
)

// Sign returns the direction that the rows give.
func (m Mark) Sign() Sign { return Sign(m) & BothSigns }

// Evidence says how a miRNA's target is known, or nothing where it is no target.
func (m Mark) Evidence() string {
	switch m & (Predicted | Validated) {
	case Predicted:
		return "predicted"
	case Validated:
		return "validated"
	case Predicted | Validated:
		return "both"
	}
	return ""
}

// Link is what one or more rows say about a pair.
type Link struct {
	Source, Target int32 // in Links.Sources and Links.Targets
	Mark
	Score float32 // the strength of a target's site, higher for stronger; 0 if the table gives none
	PMIDs []int   // distinct and ascending once merged; none if the table gives none
}

// Links is the union of some tables of pairs. Names that differ only in case or
// spaces are one name, under its commonest spelling.
type Links struct {
	Sources, Targets []string // sorted
	Links            []Link   // one a pair, sorted by source and then target
	// SourcesByTable and TargetsByTable hold the places of each table's names, for Match.
	SourcesByTable, TargetsByTable [][]int
}

// From returns the links of a source.
func (s *Links) From(source int) []Link {
	start := func(source int) int {
		return sort.Search(len(s.Links), func(i int) bool { return int(s.Links[i].Source) >= source })
	}
	return s.Links[start(source):start(source+1)]
}

// linkRows holds a table's rows until they are merged.
type linkRows struct {
	sources, targets numbering
	rows             []Link
	from             *file // which tells how many rows are to come
}

func (t *linkRows) add(source, target string, row Link) {
	row.Source, row.Target = t.sources.id(source), t.targets.id(target)
	t.rows = appendAhead(t.rows, t.from, row)
}

// mergeLinks makes one link of each pair's rows. With oneSide, sources and
// targets are the same kind of thing, a pair is the same either way round,
// and nothing pairs with itself.
func mergeLinks(tables []*linkRows, oneSide bool) *Links {
	var sources, targets []*numbering
	for _, t := range tables {
		sources, targets = append(sources, &t.sources), append(targets, &t.targets)
	}
	s := &Links{}
	var toSource, toTarget [][]int32
	if oneSide {
		s.Sources, toSource = unify(names.Fold, slices.Concat(sources, targets)...)
		s.Targets, toTarget = s.Sources, toSource[len(tables):]
	} else {
		s.Sources, toSource = unify(names.Fold, sources...)
		s.Targets, toTarget = unify(targetKey(tables), targets...)
	}
	s.SourcesByTable, s.TargetsByTable = byTable(toSource[:len(tables)]), byTable(toTarget)
	var rows []Link
	for k, t := range tables {
		if k == 0 {
			rows = t.rows[:0] // no row is written before it is read
		}
		for _, row := range t.rows {
			row.Source, row.Target = toSource[k][row.Source], toTarget[k][row.Target]
			if oneSide {
				row.Source, row.Target = min(row.Source, row.Target), max(row.Source, row.Target)
			}
			if !oneSide || row.Source != row.Target {
				rows = append(rows, row)
			}
		}
	}
	s.Links = Merge(rows)
	return s
}

// Merge sorts rows by source and then target, and makes one link of each pair's, with
// the score of its strongest site.
func Merge(rows []Link) []Link {
	rows = sortedLinks(rows)
	links := rows[:0]
	for len(rows) > 0 {
		link := Link{Source: rows[0].Source, Target: rows[0].Target}
		for ; len(rows) > 0 && rows[0].Source == link.Source && rows[0].Target == link.Target; rows = rows[1:] {
			link.Mark, link.Score = link.Mark|rows[0].Mark, max(link.Score, rows[0].Score)
			link.PMIDs = append(link.PMIDs, rows[0].PMIDs...)
		}
		slices.Sort(link.PMIDs)
		link.PMIDs = slices.Compact(link.PMIDs)
		links = append(links, link)
	}
	return links
}

// sortedLinks deals the rows out by source. Each source's are then few, and often in order already.
func sortedLinks(rows []Link) []Link {
	var ends []int
	for _, row := range rows {
		for int(row.Source)+1 >= len(ends) {
			ends = append(ends, 0)
		}
		ends[row.Source+1]++
	}
	for source := 1; source < len(ends); source++ {
		ends[source] += ends[source-1]
	}
	sorted, start := make([]Link, len(rows)), 0
	for _, row := range rows {
		sorted[ends[row.Source]] = row
		ends[row.Source]++
	}
	for _, end := range ends {
		slices.SortFunc(sorted[start:end], func(a, b Link) int { return cmp.Compare(a.Target, b.Target) })
		start = end
	}
	return sorted
}

// byTable sorts each table's places, and the tables, so that no order in the input shows.
func byTable(moved [][]int32) [][]int {
	tables := make([][]int, len(moved))
	for k, places := range moved {
		for _, place := range places {
			tables[k] = append(tables[k], int(place))
		}
		slices.Sort(tables[k])
		tables[k] = slices.Compact(tables[k])
	}
	slices.SortFunc(tables, slices.Compare)
	return tables
}

// targetKey returns what makes two targets one: their folded name, except that
// TargetScan lists open reading frames such as C2orf15 and C2ORF15 as two genes.
func targetKey(tables []*linkRows) func(string) string {
	apart := map[string]bool{}
	for _, t := range tables {
		if len(t.rows) == 0 || t.rows[0].Mark&Predicted == 0 {
			continue
		}
		for _, name := range t.targets.names {
			if _, twin := t.targets.ids[names.Fold(name)]; twin && strings.Contains(name, "orf") {
				apart[name] = true
			}
		}
	}
	return func(name string) string {
		if apart[name] {
			return name
		}
		return names.Fold(name)
	}
}
