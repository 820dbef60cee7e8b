package dashboard

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"html/template"
	"net/http"
	"path/filepath"
	"sync"

	"github.com/dustin/go-humanize"

	"mirgrid/jobs"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
	"mirgrid/scheduler"
	"mirgrid/scheduler/folder"
	"mirgrid/storage"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"ago":      humanize.Time,
		"base":     filepath.Base,
		"comma":    func(n int) string { return humanize.Comma(int64(n)) },
		"count":    record.Count,
		"size":     record.Size,
		"percent":  scheduler.Percent,
		"duration": scheduler.Duration,
		"state":    stateOf,
	}).ParseFS(assets, "assets/*.html"))
})

// pages serves the list of jobs, and each job's page, report and files.
type pages struct{ cluster *scheduler.Cluster }

func (p pages) register(mux *http.ServeMux) {
	mux.Handle("GET /assets/", http.FileServerFS(assets))
	mux.Handle("GET /{$}", p.serve(p.list))
	mux.Handle("GET /jobs", p.serve(p.list))
	mux.Handle("GET /jobs/{id}", p.serve(p.job))
	mux.Handle("GET /jobs/{id}/report.html", p.serve(p.report))
	mux.Handle("GET /jobs/{id}/files/{name}", p.serve(p.file))
	mux.Handle("POST /jobs/{id}/cancel", p.serve(p.cancel))
	mux.Handle("POST /jobs/{id}/resume", p.serve(p.resume))
}

// serve explains the error of a page that fails before it has written anything.
func (p pages) serve(page func(context.Context, http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), pagePatience)
		defer cancel()
		if err := page(ctx, w, r); err != nil {
			problem := p.explain(r, err)
			_ = render(w, problem.Status, "error.html", problem)
		}
	}
}

// problem is what an error page says.
type problem struct {
	Status        int
	Title, Detail string
	// Passing says that the page should try again by itself.
	Passing bool
	Resume  *resumeView
}

// resumeView offers to resume a job. An embedded cluster has no worker to do it.
type resumeView struct {
	ID     string
	Button bool
}

func (p pages) offerResume(id string) *resumeView { return &resumeView{id, !p.cluster.Embedded()} }

func (p pages) explain(r *http.Request, err error) problem {
	failed := problem{Status: http.StatusServiceUnavailable, Detail: err.Error(), Passing: r.Method == http.MethodGet}
	ctx, cancel := context.WithTimeout(r.Context(), healthPatience)
	defer cancel()
	switch _, lost := errors.AsType[*jobs.LostError](err); {
	case errors.Is(err, scheduler.ErrUnknownJob):
		failed.Status, failed.Title = http.StatusNotFound, "There is no such job. It may have been removed."
	case errors.Is(err, folder.ErrNoSuchFile):
		failed.Status, failed.Title, failed.Passing = http.StatusNotFound, "There is no such file.", false
	case lost:
		failed.Status, failed.Title, failed.Passing = http.StatusInternalServerError, "Part of the result is damaged or missing.", false
		failed.Resume = p.offerResume(r.PathValue("id"))
	case errors.Is(err, storage.ErrUnavailable) || errors.Is(err, storage.ErrNoStore):
		failed.Title = "The store does not answer."
	case p.cluster.PingRedis(ctx) != nil:
		failed.Title = "Redis does not answer."
	case errors.Is(err, context.DeadlineExceeded):
		failed.Title = "The store is slow to answer."
	case r.Method == http.MethodPost:
		failed.Status, failed.Title = http.StatusConflict, "That could not be done."
	default:
		failed.Status, failed.Title = http.StatusInternalServerError, "This cannot be read."
	}
	return failed
}

func render(w http.ResponseWriter, status int, name string, data any) error {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, name, data); err != nil {
		return err
	}
	w.WriteHeader(status)
	_, _ = html.WriteTo(w)
	return nil
}

func (p pages) job(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	status, err := p.cluster.Status(ctx, r.PathValue("id"))
	if err != nil {
		return err
	}
	view := struct {
		scheduler.Status
		Findings, Files []string
		Lost            error
		Resume          *resumeView
	}{Status: status, Resume: p.offerResume(status.ID)}
	if status.State == scheduler.Done {
		m, err := p.cluster.Manifest(ctx, status.ID)
		if err != nil {
			return err
		}
		result, err := jobs.LoadResult(ctx, p.cluster.Store(), m.Steps)
		if err != nil && !storage.IsLost(err) {
			return err
		}
		view.Findings, view.Files, view.Lost = result.Page.Findings, folder.Names(result, m), err
	}
	return render(w, http.StatusOK, "job.html", view)
}

func (p pages) cancel(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	return backToJob(w, r, p.cluster.Cancel(ctx, r.PathValue("id")))
}

// resume reads a finished job's whole result, which takes longer than a page may.
func (p pages) resume(_ context.Context, w http.ResponseWriter, r *http.Request) error {
	if p.cluster.Embedded() {
		return mistake.Errorf("there is no cluster to run the job: use `mirgrid resume`")
	}
	return backToJob(w, r, p.cluster.Resume(r.Context(), r.PathValue("id")))
}

func backToJob(w http.ResponseWriter, r *http.Request, err error) error {
	if err == nil {
		http.Redirect(w, r, "/jobs/"+r.PathValue("id"), http.StatusSeeOther)
	}
	return err
}
