package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs"
	"mirgrid/jobs/input"
)

// jobCommand makes cmd run the job that prepare returns, with the flags that
// every analysis has.
func jobCommand(cmd *cobra.Command, a jobs.Analysis, prepare func(d *jobs.Draft, l *input.Loader, args []string) (jobs.Job, error)) *cobra.Command {
	var (
		draft     jobs.Draft
		loader    input.Loader
		options   launch.Options
		reference string
	)
	outputFlags(cmd, &options)
	defer groupFlags(cmd, runGroup)()
	flags := cmd.Flags()
	flags.Uint64Var(&draft.Seed, "seed", 1, "seed of the random numbers")
	flags.BoolVar(&options.DryRun, "dry-run", false, "state the shards, time, memory and output size, and stop")
	flags.BoolVar(&options.Detach, "detach", false, "submit to the cluster, print the job's id and return")
	referenceFlags(cmd, &loader, &reference)
	tableFlags(cmd, &loader)
	resourceFlags(cmd, &options)
	clusterFlags(cmd, &options)
	dashboardFlag(cmd, &options)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := limitLoader(cmd, &loader, options); err != nil {
			return err
		}
		_, err := launch.Run(cmd.Context(), complete(cmd, options), a, &draft, &loader.Log, func() (jobs.Job, error) {
			folder, err := fillFromReference(cmd, &loader, reference, args)
			if err != nil {
				return nil, err
			}
			job, err := prepare(&draft, &loader, args)
			folder.note(&loader.Log)
			return job, folder.explain(err)
		})
		return err
	}
	return cmd
}

// limitLoader gives a loader the command's input, and the threads and memory that it may use.
func limitLoader(cmd *cobra.Command, l *input.Loader, options launch.Options) (err error) {
	l.Stdin, l.Threads = cmd.InOrStdin(), options.Threads
	l.Memory, err = options.MemoryLimit()
	return err
}

func outputFlags(cmd *cobra.Command, options *launch.Options) {
	cmd.Flags().StringVarP(&options.Output, "output", "o", "", "write the result to this `folder`")
	cmd.Flags().BoolVarP(&options.Quiet, "quiet", "q", false, "print nothing but errors")
}

func resourceFlags(cmd *cobra.Command, options *launch.Options) {
	defer groupFlags(cmd, runGroup)()
	cmd.Flags().IntVar(&options.Threads, "threads", 0, "use at most this many cores (default all)")
	cmd.Flags().StringVar(&options.Memory, "memory", "", "work within this `size`, such as 4GB, and refuse a matrix or a shard that needs more")
}

func clusterFlags(cmd *cobra.Command, options *launch.Options) {
	defer groupFlags(cmd, clusterGroup)()
	cmd.Flags().StringVar(&options.Redis, "redis", "", "`URL` of the cluster's Redis (default $MIRGRID_REDIS)")
	cmd.Flags().StringVar(&options.Store, "store", "", "the cluster's store: s3://bucket/prefix or a `directory` (default $MIRGRID_STORE)")
}

// complete adds to the options what comes from the process. The environment is
// read here and not as the flags' defaults, which --help would print.
func complete(cmd *cobra.Command, options launch.Options) launch.Options {
	options.Redis = cmp.Or(options.Redis, os.Getenv("MIRGRID_REDIS"))
	options.Store = cmp.Or(options.Store, os.Getenv("MIRGRID_STORE"))
	options.Version, options.Args = version, os.Args[1:]
	if args, nested := cmd.Context().Value(commandLine{}).([]string); nested {
		options.Args = args
	}
	options.Stdout, options.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	return options
}
