package demo

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/kballard/go-shellquote"

	"mirgrid/jobs/input"
)

// Run writes the small study into dir, and gives mirgrid the main job's command
// line, or every job's. It tells out of each, and of how much was recovered.
func Run(dir string, all bool, out io.Writer, mirgrid func(args []string) error) error {
	study, inputs := NewStudy(Small), filepath.Join(dir, "inputs")
	if err := study.Write(inputs); err != nil {
		return err
	}
	examples, folder := Examples(inputs, dir), func(e Example) string { return filepath.Join(dir, e.Name) }
	if !all {
		examples, folder = examples[:1], func(Example) string { return dir }
	}
	for _, example := range examples {
		args := append(example.Args, "-o", folder(example))
		if _, err := fmt.Fprintf(out, "$ mirgrid %s\n", shellquote.Join(args...)); err != nil {
			return err
		}
		if err := mirgrid(args); err != nil {
			return err
		}
		_, _ = fmt.Fprintln(out)
	}
	recovered, early, err := study.recovery(filepath.Join(folder(examples[0]), "edges.tsv"))
	if err != nil {
		return err
	}
	planted := len(study.links)
	_, err = fmt.Fprintf(out, "infer recovered %d of the %d planted links (%.0f%%), and %d are among its best %[2]d pairs.\n",
		recovered, planted, 100*float64(recovered)/float64(planted), early)
	return err
}

// recovery counts the planted links that an edge table has in either direction:
// in all, and among as many of its first pairs as were planted.
func (s *Study) recovery(path string) (recovered, early int, err error) {
	edges, err := input.ReadEdges(new(input.Loader), path)
	if err != nil {
		return 0, 0, err
	}
	pair := func(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }
	places := map[[2]string]int{}
	for i, source := range edges.Source {
		if p := pair(edges.Nodes[source], edges.Nodes[edges.Target[i]]); places[p] == 0 {
			places[p] = len(places) + 1
		}
	}
	for _, l := range s.links {
		place := places[pair(l.source, l.target)]
		if place > 0 {
			recovered++
		}
		if place > 0 && place <= len(s.links) {
			early++
		}
	}
	return recovered, early, nil
}
