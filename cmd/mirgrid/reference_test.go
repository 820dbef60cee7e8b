package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// publicTables is a reference folder whose files' names say nothing.
var publicTables = map[string]string{
	"a":       "mirna|gene|score\nhsa-miR-21-5p|SEPT7|-0.4\nhsa-miR-21-5p|PDCD4|-0.2\nhsa-miR-1-3p|MET|-0.3\n",
	"b":       "miRTarBase ID|miRNA|Target Gene|Support Type|References (PMID)\nMIRT1|hsa-miR-21-5p|PTEN|Functional MTI|17681183\nMIRT2|hsa-miR-1-3p|SEPT7|Functional MTI|17681184\n",
	"mouse/c": "mirna|gene|score\nmmu-miR-21a-5p|Pdcd4|-0.4\nmmu-miR-1a-3p|Met|-0.3\n",
	"d":       "APOPTOSIS|http://example.org/1|PTEN|PDCD4\nGROWTH|http://example.org/2|MET|SEPT7\n",
	"e":       "miR-21-5p|AGCUUAU|PDCD4|PTEN\nmiR-1-3p/206|GGAAUGU|MET|G6PD\n",
	"f":       "mirna|disease|pmid\nhsa-mir-21|Glioma|16024602\nhsa-mir-1|Heart Failure|17606841\n",
	"g":       "hgnc_id|symbol|prev_symbol|entrez_id\nHGNC:1717|SEPTIN7|SEPT7|989\n",
	"h":       "Gene1|Gene2|Annotation\nMET|PTEN|complex\n",
	"i":       "These tables were downloaded in May.\n",
}

// inReference runs a command beside that folder, and returns its exit code and all that it printed.
func inReference(t *testing.T, line string) (int, string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("MIRGRID_REFERENCE", "ref")
	for name, content := range publicTables {
		path := filepath.Join("ref", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "|", "\t")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var output bytes.Buffer
	root := rootCommand()
	root.SetArgs(strings.Fields(line))
	root.SetOut(&output)
	root.SetErr(&output)
	return execute(root), output.String()
}

func TestJobsTakeWhatTheyNeedFromTheReferenceFolder(t *testing.T) {
	for line, want := range map[string]struct {
		code int
		says string
	}{
		"regulome --gene SEPTIN7 -o out":               {0, "--reference ref: took --targets b; --gene-sets d; --diseases f; --gene-names g"},
		"regulome --gene PDCD4 --targets ref/a -o out": {0, "took --gene-sets d; --diseases f"},
		"regulome --mirna mmu-miR-21a-5p -o out":       {0, "took --targets c;"},
		"regulome --disease Glioma -o out":             {0, "took --diseases f; found none for --chemicals"},
		"regulome --chemical Curcumin -o out":          {exitBadInput, "The reference folder has no table for --chemicals"},
		"match -o out --reference=":                    {exitBadInput, "--diseases is needed"},
		"match -o out --reference nowhere":             {exitBadInput, "--reference must be a folder"},
		"check ref":                                    {0, "holds predicted targets (--targets): a\n  holds validated targets (--targets): b\n  holds gene sets (--gene-sets): d\n"},
		"check ref --species mouse":                    {0, "holds predicted targets (--targets): mouse/c\n"},
		"check ref/":                                   {0, "not used: e, as a serves in its place"},
		"check ./ref":                                  {0, "lacks TF–gene links (--tf-gene)"},
	} {
		t.Run(line, func(t *testing.T) {
			if code, output := inReference(t, line); code != want.code || !strings.Contains(output, want.says) {
				t.Errorf("exit code %d, want %d and %q:\n%s", code, want.code, want.says, output)
			}
		})
	}
}

func TestTheReferenceFolderFillsFlagsThatExist(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		for _, n := range needs[cmd.Name()] {
			for _, flags := range append(n.with, []string{n.kinds[0].Flag}, strings.Fields(n.without)) {
				for _, flag := range flags {
					if cmd.Flags().Lookup(flag) == nil {
						t.Errorf("%s has no --%s", cmd.Name(), flag)
					}
				}
			}
		}
	}
}

func TestCheckJoinsTheFilesOfSamples(t *testing.T) {
	dir := t.TempDir()
	var files []string
	for i, name := range []string{"S1.txt", "S2.txt", "S3.txt"} {
		files = append(files, filepath.Join(dir, name))
		if err := os.WriteFile(files[i], fmt.Appendf(nil, "TP53\t%d\nMYC\t%d\n__no_feature\t9\n", 500+100*i, 900-200*i), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, paths := range []string{dir, strings.Join(files, " ")} {
		if code, output := inReference(t, "check --transform log2 "+paths); code != 0 || !strings.Contains(output, "matrix, 2 features × 3 samples") {
			t.Errorf("exit code %d:\n%s", code, output)
		}
	}
}
