package names

import (
	"slices"
	"strings"
)

// Registry is what miRBase and TargetScan say about miRNA names. The zero value knows nothing.
type Registry struct {
	Families map[string][]string // members, by a family's folded name or seed

	names   map[string][]naming // by name in lower case
	related map[string][]string // a precursor's mature forms and the reverse, by accession
}

type naming struct {
	accession string
	current   bool
}

// AddName records a current or former name of an accession.
func (r *Registry) AddName(accession, name string, current bool) {
	if r.names == nil {
		r.names = map[string][]naming{}
	}
	name = strings.ToLower(name)
	r.names[name] = append(r.names[name], naming{accession, current})
}

// AddProduct records that a precursor yields a mature form. Both are accessions.
func (r *Registry) AddProduct(precursor, mature string) {
	if r.related == nil {
		r.related = map[string][]string{}
	}
	if slices.Contains(r.related[precursor], mature) {
		return
	}
	r.related[precursor] = append(r.related[precursor], mature)
	r.related[mature] = append(r.related[mature], precursor)
}

// accessions returns what a name stands for today, or failing that what it once stood for.
func (r *Registry) accessions(m mirna, species string) []string {
	if len(r.names) == 0 {
		return nil
	}
	if m.species != "" {
		species = m.species
	}
	name := species + "-" + m.String()
	var current, former []string
	for _, n := range slices.Concat(r.names[name], r.names[strings.Replace(name, "-mir-", "-mir", 1)]) { // plants have no dash
		switch {
		case strings.HasPrefix(n.accession, "MIMAT") != (m.form == mature):
		case n.current:
			current = append(current, n.accession)
		default:
			former = append(former, n.accession)
		}
	}
	if current == nil {
		current = former
	}
	slices.Sort(current)
	return slices.Compact(current)
}
