package main

import (
	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs/analysis"
)

func fetchCommand() *cobra.Command {
	var options launch.Options
	cmd := &cobra.Command{
		Use:     "fetch ID -o DIR",
		Short:   "Wait for a job, and download its result",
		Example: "  mirgrid fetch infer_5f3a09c41b7e -o network",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return launch.Fetch(cmd.Context(), complete(cmd, options), analysis.All, args[0])
		},
	}
	outputFlags(cmd, &options)
	resourceFlags(cmd, &options)
	clusterFlags(cmd, &options)
	return cmd
}
