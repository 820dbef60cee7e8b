package main

import "github.com/spf13/cobra"

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "mirgrid",
		Short:         "MicroRNA network analysis, on a laptop or a cluster",
		Example:       "  mirgrid demo\n  mirgrid infer expression.tsv -o network",
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	cobra.EnableCommandSorting = false
	addGroup(root, "Getting started:", demoCommand(), checkCommand())
	addGroup(root, "Analyses:",
		differentialCommand(), targetsCommand(),
		inferCommand(), evaluateCommand(), signatureCommand(), influenceCommand(),
		enrichCommand(), panelCommand(), predictCommand(), modulesCommand(), loopsCommand(),
		regulomeCommand(), matchCommand(), motifsCommand())
	addGroup(root, "Jobs and clusters:",
		workerCommand(), jobsCommand(), statusCommand(), fetchCommand(),
		cancelCommand(), resumeCommand(), cleanCommand(), dashboardCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		cmd.SetUsageFunc(printUsage)
		refuseRepeats(cmd)
		root.AddCommand(cmd)
	}
}
