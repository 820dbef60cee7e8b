package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs/mistake"
	"mirgrid/scheduler"
	"mirgrid/scheduler/dashboard"
)

func dashboardCommand() *cobra.Command {
	var (
		options launch.Options
		listen  string
	)
	cmd := &cobra.Command{
		Use:   "dashboard",
		Short: "Watch jobs, workers and queues in a browser",
		Long: `Serves the jobs with their progress and reports, asynq's monitor, /metrics and
/healthz. With no cluster set, it shows the jobs in your cache.

All but /healthz need a password: MIRGRID_DASHBOARD_PASSWORD under any user
name, or else a random one, which is printed as a ready link.`,
		Example: "  mirgrid dashboard\n  mirgrid dashboard --listen 127.0.0.1:9000 --redis redis://head:6379 --store /shared/mirgrid",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cluster, err := launch.Open(cmd.Context(), complete(cmd, options))
			if err != nil {
				return err
			}
			defer cluster.Close()
			stop, err := serveDashboard(cmd, cluster, listen)
			if err != nil {
				return err
			}
			defer stop()
			<-cmd.Context().Done()
			return nil
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8080", "serve on this `address`; port 0 picks a free one")
	clusterFlags(cmd, &options)
	return cmd
}

// dashboardFlag lets an analysis serve the dashboard for as long as it runs.
func dashboardFlag(cmd *cobra.Command, options *launch.Options) {
	listen := cmd.Flags().String("dashboard", "", "while the job runs, serve the dashboard on a free port or this `address`")
	cmd.Flags().Lookup("dashboard").NoOptDefVal = "127.0.0.1:0"
	options.Serve = func(_ context.Context, cluster *scheduler.Cluster) (stop func(), err error) {
		switch {
		case *listen == "":
			return func() {}, nil
		case options.Detach:
			return nil, mistake.Errorf("--dashboard would end at once with --detach; run `mirgrid dashboard` instead")
		}
		return serveDashboard(cmd, cluster, *listen)
	}
}

func serveDashboard(cmd *cobra.Command, cluster *scheduler.Cluster, listen string) (stop func(), err error) {
	password := os.Getenv("MIRGRID_DASHBOARD_PASSWORD")
	server, err := dashboard.Start(cluster, listen, password)
	if err != nil {
		return nil, err
	}
	cmd.PrintErrln("Dashboard:", server.Link())
	if password != "" {
		cmd.PrintErrln("Log in under any name, with the password in MIRGRID_DASHBOARD_PASSWORD.")
	}
	if server.Exposed() {
		cmd.PrintErrln("Warning: other machines can reach the dashboard, and it does not encrypt. Put it behind a TLS proxy, or use an SSH tunnel.")
	}
	return func() { _ = server.Close() }, nil
}
