package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mirgrid/cmd/internal/launch"
	"mirgrid/jobs/analysis/check"
	"mirgrid/jobs/input"
	"mirgrid/jobs/mistake"
)

func checkCommand() *cobra.Command {
	var (
		loader    input.Loader
		options   = check.Defaults()
		resources launch.Options
		all       bool
	)
	cmd := &cobra.Command{
		Use:   "check FILE_OR_FOLDER...",
		Short: "Say how each file would be read, and what is wrong with it",
		Long: `check tells what kind of file each one is, reads it as an analysis would, and
lists what would be dropped, merged or transformed. It exits with 2 if any file
cannot be used. Of a folder, it lists the public tables that --reference would
take, and those that it lacks. A folder of samples' files is read as one matrix.`,
		Example: "  mirgrid check expression.xlsx samples.csv\n  mirgrid check --as targets --column gene=3 predictions.tsv\n  mirgrid check reference/",
		Args:    cobra.MinimumNArgs(1),
	}
	cmd.Flags().StringVar(&options.As, "as", "", "read the files as this `kind`: "+strings.Join(input.Kinds(), ", "))
	cmd.Flags().BoolVar(&all, "all", false, "list everything that a note counts")
	resourceFlags(cmd, &resources)
	matrixFlags(cmd, &options.Cohort)
	studyFlags(cmd, &options.Cohort)
	tableFlags(cmd, &loader)

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := limitLoader(cmd, &loader, resources); err != nil {
			return err
		}
		var faults, samples []string
		show := func(read func() (string, error)) error {
			text, err := launch.Interruptibly(cmd.Context(), read)
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			if err != nil {
				faults = append(faults, err.Error())
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		}
		for _, path := range paths {
			err := show(func() (string, error) {
				if info, err := os.Stat(path); err == nil && info.IsDir() {
					return checkFolder(&loader, path, options, all)
				}
				finding, err := check.File(&loader, path, options)
				if finding.OneSample && path != "-" {
					samples = append(samples, path)
				}
				return finding.Text(all), err
			})
			if err != nil {
				return err
			}
		}
		if len(samples) > 1 {
			err := show(func() (string, error) {
				finding, err := check.Joined(&loader, fmt.Sprintf("the %d files of samples together", len(samples)), samples, options)
				return finding.Text(all), err
			})
			if err != nil {
				return err
			}
		}
		if len(faults) > 1 {
			faults[0] = fmt.Sprintf("%d of %d files cannot be used\n  %s", len(faults), len(paths), faults[0])
		}
		if faults != nil {
			return mistake.Errorf("%s", strings.Join(faults, "\n  "))
		}
		return nil
	}
	return cmd
}

// checkFolder describes a folder of samples' files as their matrix, and any other as a reference folder.
func checkFolder(l *input.Loader, dir string, options check.Options, all bool) (string, error) {
	shelf, err := input.ReadShelf(l, dir, nil)
	if err != nil {
		return "", err
	}
	if !shelf.HoldsOnlyMatrices() {
		return shelfText(dir, shelf), nil
	}
	finding, err := check.Joined(l, dir, []string{dir}, options)
	return finding.Text(all), err
}
