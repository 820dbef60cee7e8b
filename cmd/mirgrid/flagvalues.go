package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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

// ifGiven returns a flag's value, or nil if the command line left it out. It is
// for a flag whose absence means something that no value does.
func ifGiven[T any](cmd *cobra.Command, flag string, value *T) *T {
	if cmd.Flags().Changed(flag) {
		return value
	}
	return nil
}

// refuseRepeats makes each flag that holds one file or name refuse a second,
// which would silently replace the first.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" {
			flag.Value = singleValue{flag.Value, flag}
		}
	})
}

type singleValue struct {
	pflag.Value
	flag *pflag.Flag
}

func (v singleValue) Set(value string) error {
	if v.flag.Changed && value != v.String() {
		return errors.New("the flag takes one value, so give it only once")
	}
	return v.Value.Set(value)
}
