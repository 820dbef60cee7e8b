package main

import (
	"cmp"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"mirgrid/jobs"
	"mirgrid/jobs/analysis"
	"mirgrid/jobs/input"
	"mirgrid/scheduler/clustertest"
	"mirgrid/worker"
)

// drillVersion, in the environment, turns the test binary into a mirgrid that
// also has the command `drill`, with that algorithm version.
const drillVersion = "MIRGRID_DRILL_VERSION"

// drillArchitecture makes that mirgrid's worker pass for one of another architecture.
const drillArchitecture = "MIRGRID_DRILL_ARCHITECTURE"

func init() {
	algorithm, err := strconv.Atoi(os.Getenv(drillVersion))
	if err != nil {
		return
	}
	worker.Architecture = cmp.Or(os.Getenv(drillArchitecture), worker.Architecture)
	a := clustertest.DrillAnalysis
	a.Version = algorithm
	analysis.All = append(analysis.All, a)
	root := rootCommand()
	root.AddCommand(drillCommand(a))
	os.Exit(execute(root))
}

func drillCommand(a jobs.Analysis) *cobra.Command {
	var job clustertest.Drill
	cmd := &cobra.Command{Use: "drill", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&job.Shards, "shards", 6, "")
	cmd.Flags().IntVar(&job.Rounds, "rounds", 1, "")
	cmd.Flags().DurationVar(&job.Sleep, "sleep", 0, "")
	cmd.Flags().Int64Var(&job.Memory, "needs", 0, "")
	cmd.Flags().StringVar(&job.Title, "title", "Drill", "")
	cmd.Flags().StringVar((*string)(&job.Control), "control", "", "")
	return jobCommand(cmd, a, func(d *jobs.Draft, _ *input.Loader, _ []string) (jobs.Job, error) {
		job.Text = jobs.Attach(d, "an input")
		return &job, nil
	})
}
