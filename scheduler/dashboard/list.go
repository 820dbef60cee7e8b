package dashboard

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"mirgrid/scheduler"
)

const jobsPerPage = 50

// overview is how the whole cluster stands.
type overview struct {
	Jobs    []scheduler.Status
	Workers []scheduler.WorkerInfo
}

func readOverview(ctx context.Context, cluster *scheduler.Cluster) (o overview, err error) {
	if o.Workers, err = cluster.Workers(ctx); err == nil {
		o.Jobs, err = cluster.KnownJobs(ctx)
	}
	return o, err
}

// Load adds up the workers' threads.
func (o overview) Load() (load struct{ Busy, Threads int }) {
	for _, w := range o.Workers {
		load.Busy, load.Threads = load.Busy+w.Busy, load.Threads+w.Threads
	}
	return load
}

// listView is one page of the jobs that a search finds.
type listView struct {
	overview
	Lost   []scheduler.LostWorker
	Search string
	Found  int
	// Pages count from 1. Newer and Older are 0 where there is none.
	Page, Pages, Newer, Older int
}

func (p pages) list(ctx context.Context, w http.ResponseWriter, r *http.Request) (err error) {
	view := listView{Search: r.FormValue("q")}
	if view.overview, err = readOverview(ctx, p.cluster); err != nil {
		return err
	}
	if view.Lost, err = p.cluster.LostWorkers(ctx); err != nil {
		return err
	}
	var running, others []scheduler.Status
	for _, job := range view.Jobs {
		switch {
		case !matches(job, view.Search):
		case job.State == scheduler.Running:
			running = append(running, job)
		default:
			others = append(others, job)
		}
	}
	found := slices.Concat(running, others)
	asked, _ := strconv.Atoi(r.FormValue("page"))
	view.Found, view.Pages = len(found), max(1, (len(found)+jobsPerPage-1)/jobsPerPage)
	view.Page = min(max(1, asked), view.Pages)
	view.Jobs = found[(view.Page-1)*jobsPerPage : min(len(found), view.Page*jobsPerPage)]
	if view.Newer = view.Page - 1; view.Page < view.Pages {
		view.Older = view.Page + 1
	}
	return render(w, http.StatusOK, "jobs.html", view)
}

// matches reports whether every word of a search is in what the list shows of a job.
func matches(job scheduler.Status, search string) bool {
	text := strings.ToLower(strings.Join(append([]string{job.ID, job.Command, job.Origin.String(), stateOf(job), job.Error}, job.Inputs...), "\n"))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(text, word) })
}

// stateOf tells a job that gets nowhere from one that runs.
func stateOf(job scheduler.Status) string {
	switch {
	case job.Unreadable:
		return "unreadable"
	case job.Waiting != "":
		return "waiting"
	}
	return string(job.State)
}
