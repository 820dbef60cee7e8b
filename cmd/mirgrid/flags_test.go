package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestNoFlagOfFilesOrNamesKeepsOnlyTheLast(t *testing.T) {
	numbersAndSwitches := []string{"bool", "int", "int64", "uint64", "float64", "duration"}
	for _, cmd := range rootCommand().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if slices.Contains(numbersAndSwitches, flag.Value.Type()) {
				return
			}
			err := cmd.ParseFlags([]string{"--" + flag.Name + "=a", "--" + flag.Name + "=b"})
			if list, repeats := flag.Value.(pflag.SliceValue); repeats {
				if err != nil || !slices.Equal(list.GetSlice(), []string{"a", "b"}) {
					t.Errorf("%s --%s holds %v (%v), want both", cmd.Name(), flag.Name, list.GetSlice(), err)
				}
			} else if err == nil || !strings.Contains(err.Error(), "only once") {
				t.Errorf("%s --%s twice gave %v, want a refusal", cmd.Name(), flag.Name, err)
			}
		})
	}
}

func TestPredictRefusesFlagsThatCanDoNothing(t *testing.T) {
	for line, want := range map[string]string{
		"--mrna b --permutations 99":                          "--permutations shuffles two groups",
		"--from m --contrast g:a:b --permutations 999":        "--permutations judges",
		"--mrna b --model stepwise --top 10":                  "--top is for --model ridge",
		"--mrna b --p-enter 0.01 --top 3":                     "--top is for --model ridge",
		"--from m --top 10":                                   "--top is for training",
		"--mrna b --model stepwise --top 0":                   "absent.tsv",
		"--mrna b --top 3 --contrast g:a:b --permutations 99": "absent.tsv",
	} {
		root, output := rootCommand(), new(strings.Builder)
		root.SetErr(output)
		root.SetArgs(append(strings.Fields("predict --mirna absent.tsv --dry-run "+line), "-o", t.TempDir()))
		if code := execute(root); code != exitBadInput || !strings.Contains(output.String(), want) {
			t.Errorf("%s: exit %d with %q, want %q", line, code, output, want)
		}
	}
}

func TestHelpListsEveryFlagWithTheCommandsOwnFirst(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		usage := cmd.UsageString()
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(usage, " --"+flag.Name+" ") && !strings.Contains(usage, " --"+flag.Name+"[") && !flag.Hidden {
				t.Errorf("%s --help lacks --%s", cmd.Name(), flag.Name)
			}
		})
		if cmd.Name() != "infer" {
			continue
		}
		for _, next := range []string{"Flags:", "--trees", matrixGroup, "--transform", tableGroup, "--species", runGroup, "--threads", clusterGroup, "--redis"} {
			var found bool
			if _, usage, found = strings.Cut(usage, next); !found {
				t.Fatalf("%s is out of place in:\n%s", next, cmd.UsageString())
			}
		}
	}
}
