package main

import (
	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs/analysis"
)

func resumeCommand() *cobra.Command {
	var options launch.Options
	cmd := &cobra.Command{
		Use:     "resume ID [-o DIR]",
		Short:   "Go on with a stopped, failed or cancelled job",
		Example: "  mirgrid resume infer_5f3a09c41b7e\n  mirgrid resume infer_5f3a09c41b7e -o network",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return launch.Resume(cmd.Context(), complete(cmd, options), analysis.All, args[0])
		},
	}
	outputFlags(cmd, &options)
	resourceFlags(cmd, &options)
	clusterFlags(cmd, &options)
	return cmd
}
