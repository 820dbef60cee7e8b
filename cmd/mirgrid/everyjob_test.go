package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"mirgrid/cmd/internal/demo"
	"mirgrid/jobs"
	"mirgrid/jobs/analysis"
)

// doomed, in a worker's environment, has it killed once it holds a shard.
const doomed = "MIRGRID_DOOMED"

// This runs before the init functions, one of which turns the test binary into mirgrid.
var _ = func() bool {
	for i := 0; os.Getenv(doomed) != "" && i < len(analysis.All); i++ {
		analysis.All[i].New = func() jobs.Job {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		}
	}
	return true
}()

// Each job runs embedded on one thread. It must then give the same bytes on two
// threads from shuffled files, and on three workers after a fourth was killed.
func TestEveryJobGivesTheSameBytes(t *testing.T) {
	inputs, shuffled, results := t.TempDir(), t.TempDir(), t.TempDir()
	calm := newRig(t, nil, nil)
	calm.embed()
	calm.check(demo.NewStudy(demo.Size{MiRNAs: 20, Genes: 100, Samples: 40, Diseases: 5}).Write(inputs))
	shuffleFiles(calm, inputs, shuffled)

	cases, untested := map[string]func(*rig){}, slices.Clone(analysis.All)
	for i, example := range demo.Examples(inputs, results) {
		untested = slices.DeleteFunc(untested, func(a jobs.Analysis) bool { return a.Name == example.Args[0] })
		want := filepath.Join(results, example.Name)
		calm.run(0, append(example.Args, "--threads", "1", "-o", want)...)

		cases[example.Name] = func(r *rig) {
			r.Env = append(r.Env, doomed+"=1")
			victim := r.worker()
			r.Env = r.Env[:len(r.Env)-1]
			client := r.spawn(append(example.Args, "-o", r.out)...)
			r.until("the worker's death", victim.Exited)
			for range 3 {
				r.worker()
			}
			r.exits(client, 0)
			r.wantSameFolder(want)

			r.embed()
			r.run(0, append(demo.Examples(shuffled, results)[i].Args, "--threads", "2", "-o", r.out)...)
			r.wantSameFolder(want)
		}
	}
	if len(untested) > 0 {
		t.Errorf("the demo has no example of %s", untested[0].Name)
	}
	runRigs(t, cases)
}

// shuffleFiles copies files with their lines, and a matrix's columns, in another order.
func shuffleFiles(r *rig, from, to string) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, content := range r.folder(from) {
		lines := strings.Split(strings.TrimSpace(string(content)), "\n")
		body := lines
		if filepath.Ext(name) == ".tsv" {
			body = lines[1:]
		}
		random.Shuffle(len(body), func(i, j int) { body[i], body[j] = body[j], body[i] })
		for i := 0; strings.HasPrefix(string(content), "id\t") && i < len(lines); i++ {
			cells := strings.Split(lines[i], "\t")
			slices.Reverse(cells[1:])
			lines[i] = strings.Join(cells, "\t")
		}
		r.check(os.WriteFile(filepath.Join(to, name), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	}
}

// folder reads all of a folder but the files that describe one run.
func (r *rig) folder(dir string) map[string][]byte {
	r.t.Helper()
	entries, err := fs.Glob(os.DirFS(dir), "[^.]*")
	r.check(err)
	files := map[string][]byte{}
	for _, name := range entries {
		if name != "run.json" && name != "report.html" {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
			r.check(err)
		}
	}
	return files
}

func (r *rig) wantSameFolder(dir string) {
	r.t.Helper()
	got, want := r.folder(r.out), r.folder(dir)
	if len(got) != len(want) || len(want) == 0 {
		r.t.Errorf("the files are %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for name, content := range want {
		if !bytes.Equal(got[name], content) {
			r.t.Errorf("%s differs", name)
		}
	}
}

func TestTheDemoRecoversItsNetwork(t *testing.T) {
	r := newRig(t, nil, nil)
	r.embed()
	var recovered, planted int
	_, verdict, _ := strings.Cut(r.run(0, "demo", "-o", r.out).Printed(), "infer recovered")
	if _, err := fmt.Sscanf(verdict, " %d of the %d", &recovered, &planted); err != nil || 5*recovered < 4*planted {
		t.Errorf("infer recovered%s", verdict)
	}
	edited := filepath.Join(r.out, "inputs", "mrna.tsv")
	r.check(os.WriteFile(edited, []byte("my own"), 0o600))
	r.exits(r.spawn("demo", "-o", r.out), 2, edited)
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(cmd.Example, "mirgrid "+cmd.Name()) {
			t.Errorf("%s --help has no example", cmd.Name())
		}
	}
}
