package regulome

import (
	"cmp"
	"slices"
	"strings"

	"mirgrid/jobs"
	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/knowledge/literature"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
)

// Options are the flags of the command.
type Options struct {
	// The paths of the tables.
	Diseases, Chemicals, Targets, TFMiRNA, TFGene, GeneSets []string
	// The query: names of one of these kinds.
	MiRNA, Gene, TF, Chemical, Disease []string
	// Random is the number of random sets of miRNAs.
	Random int
}

// Defaults returns the options of a command line with no flags.
func Defaults() Options { return Options{Random: literature.DefaultRandom} }

// profile is the query about miRNAs. The others are named in kinds.
const profile = "mirna"

// Prepare reads the tables and finds the rows that answer the query.
func Prepare(d *jobs.Draft, l *input.Loader, o Options) (jobs.Job, error) {
	if err := literature.CheckRandom(o.Random); err != nil {
		return nil, err
	}
	j, from, err := o.question(l)
	if err != nil {
		return nil, err
	}
	paths, err := o.tablesFor(l, j.Query, from)
	if err != nil {
		return nil, err
	}
	cohort.FollowSpecies(l, j.Names)
	lib, err := readLibrary(l, paths, o.TFGene, o.GeneSets)
	if err != nil {
		return nil, err
	}
	var a answer
	if j.Query == profile {
		a, err = lib.profile(l, j.Names)
	} else {
		a, err = lib.indirect(l, from, j.Names)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range a.all() {
		j.Associations += len(s.Table.Associations)
		if s.Kind == chemicals {
			s.Experiments = experimentsOf(l, paths[chemicals], s.Table)
		}
	}
	// One miRNA is tied to a disease or is not, which is too little to test.
	if s := a.section(diseases); s != nil {
		if pool := lib.tables[diseases].TiesPool(s.Table.MiRNAs); len(pool.Asked) > 1 {
			j.Diseases, a.Diseases = literature.NewChance(d, "diseases", pool, o.Random), lib.tables[diseases].Partners
		}
	}
	if a.Pathways != nil {
		j.Pathways = literature.NewChance(d, "pathways", a.Pathways.pool, o.Random)
	}
	j.Answer = jobs.Attach(d, a)
	return j, nil
}

// question returns a job with its query and names, and the table in which to
// look them up unless they are miRNAs.
func (o *Options) question(l *input.Loader) (j *job, from kind, err error) {
	var errs [3]error
	o.MiRNA, errs[0] = literature.Named(l, input.MiRNAs, o.MiRNA)
	o.TF, errs[1] = literature.Named(l, input.Genes, o.TF)
	o.Gene, errs[2] = literature.Named(l, input.Genes, o.Gene)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, 0, err
	}
	j = &job{Query: profile, Names: o.MiRNA}
	var asked []string
	if len(o.MiRNA) > 0 {
		asked = append(asked, "--mirna")
	}
	for k, names := range [kindCount][]string{
		diseases: o.Disease, chemicals: o.Chemical, tfs: o.TF, targets: o.Gene,
	} {
		if len(names) > 0 {
			from, j.Query, j.Names = kind(k), kinds[k].query, seq.Distinct(names)
			asked = append(asked, "--"+j.Query)
		}
	}
	switch len(asked) {
	case 0:
		return nil, 0, mistake.Errorf("say what to look up, with one of --mirna, --gene, --tf, --chemical and --disease")
	case 1:
		return j, from, nil
	}
	return nil, 0, mistake.Errorf("%s are different questions; give one of them a run", strings.Join(asked, " and "))
}

// tablesFor checks that the query's tables were given, and sets aside those that it does not use.
func (o *Options) tablesFor(l *input.Loader, query string, from kind) (paths [kindCount][]string, err error) {
	paths = [kindCount][]string{diseases: o.Diseases, chemicals: o.Chemicals, tfs: o.TFMiRNA, targets: o.Targets}
	switch {
	case len(o.Targets) == 0 && len(o.GeneSets) > 0:
		return paths, mistake.Errorf("--gene-sets needs --targets, whose genes it tests")
	case len(o.Targets) == 0 && len(o.TFGene) > 0:
		return paths, mistake.Errorf("--tf-gene needs --targets, whose regulators it lists")
	case query == profile && len(slices.Concat(paths[:]...)) == 0:
		return paths, mistake.Errorf("--mirna needs a table to look in: --diseases, --chemicals, --targets or --tf-mirna")
	case query == profile:
		return paths, nil
	case len(paths[from]) == 0:
		return paths, mistake.Errorf("--%s needs %s, the table that ties %ss to miRNAs", query, kinds[from].flag, kinds[from].noun)
	}
	var unused []string
	for k := range kindCount {
		if needed := k == from || k == kinds[from].leadsTo || k == targets && len(o.GeneSets) > 0; !needed && len(paths[k]) > 0 {
			unused, paths[k] = append(unused, kinds[k].flag), nil
		}
	}
	if len(o.TFGene) > 0 {
		unused, o.TFGene = append(unused, "--tf-gene"), nil
	}
	if len(unused) > 0 {
		l.Notef("--%s does not use %s", query, strings.Join(unused, ", "))
	}
	return paths, nil
}
