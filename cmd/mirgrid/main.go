// Command mirgrid analyses microRNA networks, on one machine or on a cluster.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs/mistake"
)

// version is set by the linker.
var version = "dev"

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() { os.Exit(execute(rootCommand())) }

// execute runs the command line and returns the exit code.
func execute(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	// Whatever fails before a command runs is a mistake in its usage.
	started := false
	for _, cmd := range root.Commands() {
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				return run(cmd, args)
			}
		}
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		root.PrintErrln("mirgrid: interrupted")
		return exitInterrupted
	}
	root.PrintErrln("mirgrid:", launch.Redact(err.Error()))
	switch {
	case !started:
		root.PrintErrln(fmt.Sprintf("Run '%s --help' for usage.", cmd.CommandPath()))
		return exitBadInput
	case mistake.Is(err):
		return exitBadInput
	}
	return exitFailed
}
