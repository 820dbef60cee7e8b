// Package progress shows people how jobs stand: while they run, and on request.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"mirgrid/jobs/report"
	"mirgrid/scheduler"
)

const (
	// barsAfter spares a quick job its flicker of bars.
	barsAfter = 400 * time.Millisecond
	// lineInterval is the time between lines, where there is no terminal.
	lineInterval = 5 * time.Second
)

// Display shows notes and a running job's progress: bars on a terminal, and
// otherwise a line every few seconds. It is safe for concurrent use.
type Display struct {
	out      io.Writer
	terminal bool

	mu      sync.Mutex
	bars    *bars
	shown   time.Time
	waiting string
}

// New returns a display on out. A quiet one shows nothing.
func New(out io.Writer, quiet bool) *Display {
	if quiet {
		out = io.Discard
	}
	file, isFile := out.(*os.File)
	return &Display{out: out, terminal: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"}
}

// Notef prints a line, above the bars if there are any.
func (d *Display) Notef(format string, args ...any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.println(fmt.Sprintf(format, args...))
}

func (d *Display) println(line string) {
	out := d.out
	if d.bars != nil {
		out = d.bars.container
	}
	_, _ = fmt.Fprintln(out, line)
}

// Update shows how a running job stands.
func (d *Display) Update(status scheduler.Status) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.shown.IsZero() {
		d.shown = time.Now()
	}
	if status.Waiting != "" && status.Waiting != d.waiting {
		d.println("Waiting: " + oneLine(status.Waiting))
	}
	d.waiting = status.Waiting
	switch since := time.Since(d.shown); {
	case d.terminal && since >= barsAfter:
		if d.bars == nil {
			d.bars = newBars(d.out)
		}
		d.bars.update(status)
	case since >= lineInterval:
		d.shown = time.Now()
		d.println(line(status))
	}
}

// Clear takes the bars away.
func (d *Display) Clear() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.bars != nil {
		d.bars.close()
	}
	d.bars, d.shown = nil, time.Time{}
}

// line is a running job in one line.
func line(status scheduler.Status) string {
	parts := []string{fmt.Sprintf("%s: %s", status.Analysis, scheduler.Percent(status.Fraction))}
	for _, stage := range status.Stages {
		if stage.Running > 0 {
			parts = append(parts, fmt.Sprintf("%s %d/%d", stage.Name, stage.Done, stage.Shards))
		}
	}
	return strings.Join(append(parts, outlook(status)), ", ")
}

// outlook is the time that a running job has left, or why it has none.
func outlook(status scheduler.Status) string {
	switch {
	case status.Waiting != "":
		reason, _, _ := strings.Cut(status.Waiting, ";")
		return reason
	case len(status.Workers) > 1:
		return fmt.Sprintf("about %s left on %s", scheduler.Duration(max(1, status.SecondsLeft)), report.Count(len(status.Workers), "worker"))
	}
	return fmt.Sprintf("about %s left", scheduler.Duration(max(1, status.SecondsLeft)))
}
