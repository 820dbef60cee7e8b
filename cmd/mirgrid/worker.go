package main

import (
	"time"

	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs/analysis"
)

func workerCommand() *cobra.Command {
	var (
		options  launch.Options
		idleExit time.Duration
	)
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Run a cluster's shards until stopped",
		Example: `  mirgrid worker --redis redis://queue:6379 --store s3://lab/mirgrid
  mirgrid worker --threads 8 --memory 16GB --idle-exit 5m`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return launch.Work(cmd.Context(), complete(cmd, options), analysis.All, idleExit)
		},
	}
	cmd.Flags().DurationVar(&idleExit, "idle-exit", 0, "stop after this long with no job to work on, such as 5m")
	resourceFlags(cmd, &options)
	clusterFlags(cmd, &options)
	return cmd
}
