// Package names matches the names of miRNAs, genes and samples across the ways
// in which they are written.
package names

import (
	"regexp"
	"slices"
	"strings"
)

// form is what a miRNA name stands for.
type form int8

const (
	untold    form = iota // let-7b, or a name in capitals: the case does not tell
	precursor             // hsa-mir-21
	mature                // hsa-miR-21
)

// mirna is a miRNA name taken apart.
type mirna struct {
	species string // hsa, or empty
	stem    string // mir-19b, let-7a
	locus   string // the 1 of miR-19b-1-5p
	arm     string // 5p, 3p, * or empty
	form    form
}

// String returns the name in lower case, without its species.
func (m mirna) String() string {
	name := m.stem
	for _, part := range []string{m.locus, m.arm} {
		if part != "" && part != "*" {
			name += "-"
		}
		name += part
	}
	return name
}

var (
	mirnaPattern = regexp.MustCompile(`(?i)^(?:([a-z]{3,4}\d{0,2})-)?(microrna|mirna|mir|let|lin|lsy)-?` +
		`(\d+[a-z]{0,3}?|(?:bart|bhrf|k|ul|us|h|m|b|iab-)\d+[a-z]?)(?:-(\d{1,2}))?(?:-?([35]p))?(\*|-star)?(?:\.\d)?$`)
	accessionPattern = regexp.MustCompile(`(?i)^MI(MAT)?\d{7}$`)
	symbolPattern    = regexp.MustCompile(`^(MIR|LIN|LET)\d[0-9A-Z-]*$`)
	dashes           = strings.NewReplacer("_", "-", "‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", " *", "*", " -", "-", "- ", "-", " ", "-", "\u00a0", "-")
)

// mayBeMiRNA is a quick test that spares most gene names the pattern.
func mayBeMiRNA(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"mir", "microrna", "let", "lin", "lsy"}, func(kind string) bool { return strings.Contains(name, kind) })
}

func parseMiRNA(name string) (mirna, bool) {
	if !mayBeMiRNA(name) || symbolPattern.MatchString(name) { // MIR21 and LIN28A are genes
		return mirna{}, false
	}
	name = dashes.Replace(name)
	if !strings.Contains(name, "-") { // R's hsa.miR.21.5p, where a final dot was a star
		if name = strings.ReplaceAll(name, ".", "-"); strings.HasSuffix(name, "-") {
			name = name[:len(name)-1] + "*"
		}
	}
	p := mirnaPattern.FindStringSubmatch(name)
	if p == nil {
		return mirna{}, false
	}
	species, written, number, locus, arm, star := p[1], p[2], p[3], p[4], p[5], p[6]
	kind := strings.ToLower(written)
	spelledOut := kind == "microrna" || kind == "mirna"
	if spelledOut {
		kind = "mir"
	}
	m := mirna{species: strings.ToLower(species), stem: kind + "-" + strings.ToLower(number), locus: locus, arm: strings.ToLower(arm)}
	if star != "" && m.arm == "" {
		m.arm = "*"
	}
	switch {
	case m.arm != "", strings.HasSuffix(written, "iR"), spelledOut:
		m.form = mature
	case written == "mir", m.locus != "":
		m.form = precursor
	}
	return m, true
}

var (
	// TargetScan's miR-200bc stands for miR-200b and miR-200c.
	lettersPattern = regexp.MustCompile(`^(mir-\d+|let-\d+)([a-z]{2,})$`)
	let7Pattern    = regexp.MustCompile(`^7(\D|$)`)
	// MSigDB writes GCACTTT_MIR175P_MIR20A, or MIR17_5P.
	msigdbPattern = regexp.MustCompile(`(?:^|_)(MIR|LET)_?(\d+?[A-Z]?(?:_\d)??)_?([35]P)?\b`)
	motifPattern  = regexp.MustCompile(`^[ACGT]{7}_(MIR|LET)\d|^(MIR|LET_?)\d[0-9A-Z_]*_[35]P`)
)

// members returns the miRNAs that a name stands for: itself, or those of a
// name such as hsa-miR-192-5p/215-5p. It returns none for other names.
func members(name string) []mirna {
	if motifPattern.MatchString(name) {
		return msigdbMembers(name)
	}
	if !mayBeMiRNA(name) {
		return nil
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '+' })
	first, ok := parseMiRNA(strings.TrimSpace(parts[0]))
	if !ok {
		return nil
	}
	all := []mirna{first}
	for _, part := range parts[1:] {
		part = strings.TrimSpace(part)
		m, ok := parseMiRNA(part)
		if !ok {
			m, ok = parseMiRNA(kindOfPart(first, part) + part)
			if first.form == precursor && m.arm == "" {
				m.form = precursor
			}
		}
		if m.species == "" {
			m.species = first.species
		}
		if ok {
			all = append(all, m)
		}
	}
	for _, m := range all {
		if p := lettersPattern.FindStringSubmatch(m.stem); p != nil && m.species == "" && p[1] != "mir-548" { // miR-548 has used up the alphabet, so miR-548ab is one miRNA
			for _, letter := range p[2] {
				m.stem = p[1] + string(letter)
				all = append(all, m)
			}
		}
	}
	return all
}

// kindOfPart returns what a later part of a name leaves out. In let-7a-5p/7c-5p/98-5p, 7c is a let and 98 a miR.
func kindOfPart(first mirna, part string) string {
	if strings.HasPrefix(first.stem, "let-") && let7Pattern.MatchString(part) {
		return "let-"
	}
	return "miR-"
}

func msigdbMembers(name string) []mirna {
	var all []mirna
	for _, p := range msigdbPattern.FindAllStringSubmatch(strings.NewReplacer("_MIR", " _MIR", "_LET", " _LET").Replace(name), -1) {
		if m, ok := parseMiRNA(strings.TrimSuffix(p[1]+"-"+p[2]+"-"+p[3], "-")); ok {
			m.form = mature
			all = append(all, m)
		}
	}
	return all
}

// IsMiRNA reports whether name is that of a miRNA or a miRNA family, or a miRBase accession.
func IsMiRNA(name string) bool {
	return IsAccession(name) || len(members(name)) > 0
}

// IsAccession reports whether name is a miRBase accession.
func IsAccession(name string) bool {
	return len(name) >= len("MI0000001") && strings.EqualFold(name[:2], "MI") && accessionPattern.MatchString(name)
}

// IsFamily reports whether name is one of TargetScan's for several miRNAs.
func IsFamily(name string) bool {
	return strings.Contains(name, "/") && IsMiRNA(name) && SpeciesPrefix(name) == ""
}

// IsSeed reports whether name is a seed sequence, as TargetScan names a family.
func IsSeed(name string) bool {
	return len(name) == 7 && strings.Trim(name, "ACGU") == ""
}

// WithSpecies gives a miRNA name the species prefix, unless it has one.
func WithSpecies(name, prefix string) string {
	if m, ok := parseMiRNA(name); ok && m.species == "" && prefix != "" {
		return prefix + "-" + name
	}
	return name
}

// WithoutLocus returns one key for all the loci of a miRNA, however they are spelled. Other names are their own key.
func WithoutLocus(name string) string {
	m, ok := parseMiRNA(name)
	if !ok {
		return name
	}
	m.locus = ""
	return m.species + " " + m.String()
}

// SpeciesPrefix returns the species prefix of a miRNA name, or "".
func SpeciesPrefix(name string) string {
	if all := members(name); len(all) > 0 {
		return all[0].species
	}
	return ""
}

// usualForm returns the form that the armless names of a list mostly have. It
// settles what the list means by hsa-let-7b.
func usualForm(list [][]mirna) form {
	count := map[form]int{}
	for _, all := range list {
		for _, m := range all {
			count[m.form]++
		}
	}
	if count[mature] > count[precursor] {
		return mature
	}
	return precursor
}
