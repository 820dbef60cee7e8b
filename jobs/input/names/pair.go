package names

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Pair joins two lists' names for one sample.
type Pair struct {
	A, B      int
	Name      string // what the two names have in common
	ByPatient bool   // one barcode ends at the patient
}

var barcodePattern = regexp.MustCompile(`^TCGA-[0-9A-Z]{2}-[0-9A-Z]{4}(-\d\d([A-Z](-[0-9A-Z-]+)?)?)?$`)

// Where a TCGA barcode's fields end: centre, plate, analyte, portion, vial and sample type.
var barcodeLevels = []int{28, 25, 20, 19, 16, 15}

const patientLength = len("TCGA-AB-1234")

var barcodeDashes = strings.NewReplacer(".", "-", "_", "-")

// barcode returns a TCGA barcode in capitals and with dashes, or "" for another name.
func barcode(name string) string {
	if len(name) < patientLength || !strings.EqualFold(name[:4], "TCGA") {
		return ""
	}
	if name = barcodeDashes.Replace(strings.ToUpper(name)); barcodePattern.MatchString(name) {
		return name
	}
	return ""
}

// loose returns a name without what R and spreadsheets change: case, the kind
// of punctuation, and the X before a leading digit or the zeros that lead a number.
func loose(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return '.'
	}, name)
	if len(name) > 1 && name[0] == 'X' && unicode.IsDigit(rune(name[1])) {
		name = name[1:]
	}
	if strings.Trim(name, "0123456789") == "" {
		name = strings.TrimLeft(name, "0")
	}
	return name
}

// PairSamples pairs the names of two lists, each at most once, and returns the
// pairs sorted by name. For TCGA barcodes the longest common prefix wins, down
// to the sample type, or the patient where a barcode ends there. Among equally
// good barcodes the first by name is taken, so a tumour before a normal.
func PairSamples(a, b []string) []Pair { return Pairer{}.Pair(a, b) }

// Pairer remembers each name's stem, which is slow to find, over many pairings.
type Pairer map[string]string

// Pair is PairSamples.
func (stemOf Pairer) Pair(a, b []string) []Pair {
	sides := [2]*side{newSide(a, stemOf), newSide(b, stemOf)}
	var pairs []Pair
	// pass pairs the free names that have the same key.
	pass := func(keyA, keyB func(*side, int) string, name func(i, j int, key string) string) {
		waiting := map[string][]int{}
		for _, j := range sides[1].free {
			if key := keyB(sides[1], j); key != "" {
				waiting[key] = append(waiting[key], j)
			}
		}
		for _, i := range sides[0].free {
			if key := keyA(sides[0], i); len(waiting[key]) > 0 {
				j := waiting[key][0]
				waiting[key] = waiting[key][1:]
				pairs = append(pairs, Pair{i, j, name(i, j, key), len(sides[0].barcodes[i]) == patientLength || len(sides[1].barcodes[j]) == patientLength})
				sides[0].paired[i], sides[1].paired[j] = true, true
			}
		}
		for _, s := range sides {
			s.free = slices.DeleteFunc(s.free, func(i int) bool { return s.paired[i] })
		}
	}
	byKey := func(_, _ int, key string) string { return key }
	exact := func(s *side, i int) string { return s.names[i] }
	pass(exact, exact, byKey)
	for _, length := range barcodeLevels {
		pass(prefix(length), prefix(length), byKey)
	}
	pass((*side).patientOnly, prefix(patientLength), byKey)
	pass(prefix(patientLength), (*side).patientOnly, byKey)
	pass((*side).looseKey, (*side).looseKey, func(i, j int, _ string) string { return min(a[i], b[j]) })
	pass((*side).stemKey, (*side).stemKey, func(i, j int, _ string) string { return min(a[i], b[j]) })
	slices.SortFunc(pairs, func(p, q Pair) int { return cmp.Or(cmp.Compare(p.Name, q.Name), cmp.Compare(a[p.A], a[q.A])) })
	return pairs
}

type side struct {
	names, barcodes []string
	loose, stems    map[string]int // how many names have each loose form, and each stem
	free            []int          // not yet paired, by name
	paired          []bool
	stemOf          Pairer
}

func newSide(names []string, stemOf Pairer) *side {
	s := &side{names: names, loose: map[string]int{}, stems: map[string]int{}, paired: make([]bool, len(names)), stemOf: stemOf}
	for i, name := range names {
		s.barcodes, s.free = append(s.barcodes, barcode(name)), append(s.free, i)
		s.loose[loose(name)]++
		if _, known := stemOf[name]; !known {
			stemOf[name] = sampleStem(name)
		}
		s.stems[stemOf[name]]++
	}
	slices.SortStableFunc(s.free, func(i, j int) int { return cmp.Compare(names[i], names[j]) })
	return s
}

func prefix(length int) func(*side, int) string {
	return func(s *side, i int) string {
		if len(s.barcodes[i]) < length {
			return ""
		}
		return s.barcodes[i][:length]
	}
}

func (s *side) patientOnly(i int) string {
	if len(s.barcodes[i]) != patientLength {
		return ""
	}
	return s.barcodes[i]
}

func (s *side) looseKey(i int) string {
	if key := loose(s.names[i]); s.loose[key] == 1 {
		return key
	}
	return ""
}

func (s *side) stemKey(i int) string {
	if key := s.stemOf[s.names[i]]; s.stems[key] == 1 {
		return key
	}
	return ""
}

// ProducerSuffix is what the programs that count reads put after a sample's name, in the name of its file.
var ProducerSuffix = regexp.MustCompile(`(?i)[._-]?(rna_seq\.augmented_star_gene_counts\.tsv|(mirbase21\.)?(mirnas|isoforms)\.quantification\.txt|` +
	`ReadsPerGene\.out\.tab|quant\.sf|abundance\.tsv|genes\.results|htseq[._]counts?(\.txt|\.tsv)?)(\.gz)?$`)

// measureWords say what a column holds of its sample.
const measureWords = `(read.?|raw.?)?counts?|[trc]pm|[rf]pkm`

// wrapping is the folder, the suffixes and the measure around a sample's name.
var wrapping = regexp.MustCompile(`(?i)^.*[/\\]|^(` + measureWords + `)[._ -]|([._-]?(aligned|sortedbycoord)|` +
	`[._ -](sorted|sort|out|markdup|dedup|trimmed|bam|sam|cram|fastq|fq|cel|txt|tsv|gz|(avg.)?signal|c[tq]|mean|` + measureWords + `))+$`)

func sampleStem(name string) string {
	return loose(wrapping.ReplaceAllString(ProducerSuffix.ReplaceAllString(name, ""), ""))
}

// IsBarcode reports whether name is a TCGA barcode.
func IsBarcode(name string) bool { return barcode(name) != "" }

// Patient returns the patient of a TCGA barcode, or "" for another name.
func Patient(name string) string {
	code := barcode(name)
	return code[:min(len(code), patientLength)]
}

// SampleType returns the two digits that tell a TCGA barcode's tissue, or "".
func SampleType(name string) string {
	if code := barcode(name); len(code) > patientLength {
		return code[patientLength+1:][:2]
	}
	return ""
}
