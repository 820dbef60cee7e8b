package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The headings under which --help lists flags.
const (
	ownGroup     = "Flags"
	matrixGroup  = "Reading matrices"
	tableGroup   = "Reading tables and matching names"
	runGroup     = "Running"
	clusterGroup = "On a cluster"
)

// groupKey is the annotation that holds a shared flag's heading.
const groupKey = "group"

// groupFlags is for a helper that adds shared flags. With `defer groupFlags(cmd, heading)()`
// as its first line, whatever flags it adds are listed under that heading.
func groupFlags(cmd *cobra.Command, heading string) (done func()) {
	earlier := map[string]bool{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { earlier[flag.Name] = true })
	return func() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !earlier[flag.Name] && flag.Annotations[groupKey] == nil {
				_ = cmd.Flags().SetAnnotation(flag.Name, groupKey, []string{heading})
			}
		})
	}
}

// printUsage lists a command's own flags first, in the order in which they were added, and then the shared ones.
func printUsage(cmd *cobra.Command) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage:\n  %s\n\nExamples:\n%s\n", cmd.UseLine(), cmd.Example)
	cmd.Flags().SortFlags = false
	for _, heading := range []string{ownGroup, matrixGroup, tableGroup, runGroup, clusterGroup} {
		group := &pflag.FlagSet{}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if headings := append(flag.Annotations[groupKey], ownGroup); headings[0] == heading {
				group.AddFlag(flag)
			}
		})
		if group.HasAvailableFlags() {
			fmt.Fprintf(&text, "\n%s:\n%s", heading, group.FlagUsages())
		}
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), text.String())
	return err
}
