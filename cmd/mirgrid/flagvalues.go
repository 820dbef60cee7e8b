package main

import (
	"github.com/spf13/cobra"

	"mirgrid/jobs/mistake"
)

// moreNames adds the arguments to the first of the flags that was given, so
// that `--mirna a b` means `--mirna a --mirna b`. With none, it refuses them.
func moreNames(args []string, flags ...*[]string) error {
	for _, names := range flags {
		if len(*names) > 0 {
			*names = append(*names, args...)
			return nil
		}
	}
	if len(args) > 0 {
		return mistake.Errorf("%q follows no flag; repeat a flag for each of its files or names, and put a name with spaces in quotes", args[0])
	}
	return nil
}

// ifGiven returns a flag's value, or nil if the command line left it out.
func ifGiven[T any](cmd *cobra.Command, flag string, value *T) *T {
	if cmd.Flags().Changed(flag) {
		return value
	}
	return nil
}
