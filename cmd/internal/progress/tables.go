package progress

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"mirgrid/jobs"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/worker"
)

// page gathers lines, and aligns their tab-separated columns.
type page struct{ bytes.Buffer }

func (p *page) linef(format string, args ...any) { fmt.Fprintf(&p.Buffer, format+"\n", args...) }

func (p *page) print(out io.Writer) error {
	aligned := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := p.WriteTo(aligned); err != nil {
		return err
	}
	return aligned.Flush()
}

// WritePlan states what a job will cost, for --dry-run.
func WritePlan(out io.Writer, steps []jobs.Step, threads int) error {
	var (
		names  []string
		byName = map[string]*jobs.Step{}
		total  jobs.Step
	)
	for _, step := range steps {
		if byName[step.Name] == nil {
			names, byName[step.Name] = append(names, step.Name), new(jobs.Step)
		}
		addCost(byName[step.Name], step)
		addCost(&total, step)
	}
	var p page
	p.linef("STAGE\tSHARDS\tCPU TIME\tMEMORY A SHARD\tSTORED")
	for _, name := range names {
		stage := byName[name]
		p.linef("%s\t%d\t%s\t%s\t%s", name, stage.Shards, scheduler.Duration(stage.Cost.Seconds), record.Size(stage.Cost.Memory), record.Size(stage.Cost.Stored))
	}
	p.linef("\nShards:\t%d", total.Shards)
	p.linef("CPU time:\tabout %s, or %s on %s", scheduler.Duration(total.Cost.Seconds),
		scheduler.Duration(total.Cost.Seconds/float64(min(threads, total.Shards))), report.Count(threads, "thread"))
	p.linef("Memory:\t%s for the largest shard; a worker needs %s", record.Size(total.Cost.Memory), worker.MemoryFlag(worker.MemoryFor(total.Cost.Memory)))
	p.linef("Output size:\tabout %s, and %s in the store", record.Size(total.Cost.Output), record.Size(total.Cost.Stored))
	return p.print(out)
}

func addCost(sum *jobs.Step, step jobs.Step) {
	sum.Shards += step.Shards
	sum.Cost.Seconds += step.Cost.Seconds
	sum.Cost.Memory = max(sum.Cost.Memory, step.Cost.Memory)
	sum.Cost.Stored += step.Cost.Stored
	sum.Cost.Output += step.Cost.Output
}

// WriteJobs lists jobs, one a line.
func WriteJobs(out io.Writer, all []scheduler.Status) error {
	var p page
	p.linef("ID\tSTATE\tPROGRESS\tSUBMITTED\tUSER\tCOMMAND")
	for _, job := range all {
		progress, command := scheduler.Percent(job.Fraction), job.Command
		if job.Waiting != "" {
			progress += ", waiting"
		}
		if job.Unreadable {
			command = job.Error
		}
		p.linef("%s\t%s\t%s\t%s\t%s\t%s", job.ID, job.State, progress, moment(job.Submitted), oneLine(cmp.Or(job.Origin.User, "-")), oneLine(command))
	}
	return p.print(out)
}

// WriteStatus describes one job, its stages and its workers.
func WriteStatus(out io.Writer, job scheduler.Status) error {
	var p page
	p.linef("Job:\t%s\nCommand:\t%s\nSubmitted:\t%s", job.ID, oneLine(job.Command), moment(job.Submitted))
	if from := job.Origin.String(); from != "" {
		p.linef("From:\t%s", oneLine(from))
	}
	if !job.Ended.IsZero() {
		p.linef("Ended:\t%s", moment(job.Ended))
	}
	p.linef("State:\t%s, %s", job.State, scheduler.Percent(job.Fraction))
	switch {
	case job.Waiting != "":
		p.linef("Waiting:\t%s", oneLine(job.Waiting))
	case job.SecondsLeft > 0:
		p.linef("Time:\t%s", outlook(job))
	case job.Error != "":
		p.linef("Error:\t%s", oneLine(job.Error))
	case job.State == scheduler.Stopped:
		p.linef("Next:\tmirgrid resume %s", job.ID)
	}
	p.linef("\nSTAGE\tDONE\tRUNNING\tREUSED\tTIME")
	for _, stage := range job.Stages {
		p.linef("%s\t%d/%d\t%d\t%d\t%s", stage.Name, stage.Done, stage.Shards, stage.Running, stage.Reused, scheduler.Duration(stage.Seconds))
	}
	if len(job.Workers) > 0 {
		p.linef("\nWORKER\tVERSION\tBUSY")
	}
	for _, w := range job.Workers {
		p.linef("%s\t%s\t%s", w.Name, w.Version, strings.TrimSpace(fmt.Sprintf("%d/%d  %s", w.Busy, w.Threads, oneLine(w.WhyNot(job.ID)))))
	}
	return p.print(out)
}

// WriteCleaned says what a clean removed and left.
func WriteCleaned(out io.Writer, cleaned scheduler.Cleaned, options scheduler.CleanOptions) error {
	var p page
	removed, kept := "Removed", "Kept"
	if options.DryRun {
		removed, kept = "Would remove", "Would keep"
	}
	for _, id := range cleaned.Removed {
		p.linef("%s job %s.", removed, id)
	}
	p.linef("%s %s, %s.", removed, report.Count(cleaned.Objects, "object"), record.Size(cleaned.Bytes))
	if len(cleaned.Kept) > 0 {
		hint := "`mirgrid clean ID` or `mirgrid clean --all` removes jobs"
		if options.All {
			hint = "a job that has not ended must be cancelled first"
		}
		p.linef("%s %s, %s; %s.", kept, report.Count(len(cleaned.Kept), "job"), record.Size(cleaned.KeptBytes), hint)
	}
	return p.print(out)
}

func moment(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// oneLine keeps another user's text from steering the terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}
