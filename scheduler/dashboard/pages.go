package dashboard

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"html/template"
	"mime"
	"net/http"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"mirgrid/jobs"
	"mirgrid/jobs/record"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
)

//go:embed assets
var assets embed.FS

// reportPolicy adds to the report's own policy. The sandbox gives it no origin,
// so that its script has none of the dashboard's rights.
const reportPolicy = "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox; frame-ancestors 'none'"

var errNoResult = errors.New("the job has no such result")

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"ago":      humanize.Time,
		"comma":    func(n int) string { return humanize.Comma(int64(n)) },
		"size":     record.Size,
		"percent":  scheduler.Percent,
		"duration": scheduler.Duration,
	}).ParseFS(assets, "assets/*.html"))
})

// pages serves the list of jobs, and each job's page, report and files.
type pages struct{ cluster *scheduler.Cluster }

func (p pages) register(mux *http.ServeMux) {
	mux.Handle("GET /assets/", http.FileServerFS(assets))
	mux.Handle("GET /{$}", page(p.list))
	mux.Handle("GET /jobs", page(p.list))
	mux.Handle("GET /jobs/{id}", page(p.job))
	mux.Handle("GET /jobs/{id}/report.html", page(p.report))
	mux.Handle("GET /jobs/{id}/files/{name}", page(p.file))
	mux.Handle("POST /jobs/{id}/cancel", page(p.cancel))
}

// page is a handler that may fail before it has written anything.
type page func(ctx context.Context, w http.ResponseWriter, r *http.Request) error

func (serve page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), pagePatience)
	defer cancel()
	if err := serve(ctx, w, r); err != nil {
		status := http.StatusServiceUnavailable
		if errors.Is(err, scheduler.ErrUnknownJob) || errors.Is(err, errNoResult) {
			status = http.StatusNotFound
		}
		_ = render(w, status, "error.html", err.Error())
	}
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

// overview is how the whole cluster stands.
type overview struct {
	Jobs    []scheduler.Status
	Workers []scheduler.WorkerInfo
}

func readOverview(ctx context.Context, cluster *scheduler.Cluster) (o overview, err error) {
	if o.Workers, err = cluster.Workers(ctx); err == nil {
		o.Jobs, err = cluster.Jobs(ctx)
	}
	return o, err
}

func (p pages) list(ctx context.Context, w http.ResponseWriter, _ *http.Request) error {
	now, err := readOverview(ctx, p.cluster)
	if err != nil {
		return err
	}
	return render(w, http.StatusOK, "jobs.html", now)
}

func (p pages) job(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	status, err := p.cluster.Status(ctx, r.PathValue("id"))
	if err != nil {
		return err
	}
	view := struct {
		scheduler.Status
		Result jobs.Result
		Lost   error
	}{Status: status}
	if status.State == scheduler.Done {
		view.Result, _, view.Lost = p.cluster.Result(ctx, status.ID)
	}
	return render(w, http.StatusOK, "job.html", view)
}

func (p pages) result(ctx context.Context, r *http.Request) (jobs.Result, report.Run, error) {
	result, run, err := p.cluster.Result(ctx, r.PathValue("id"))
	if _, lost := errors.AsType[*jobs.LostError](err); lost {
		err = errNoResult
	}
	return result, run, err
}

func (p pages) report(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	result, run, err := p.result(ctx, r)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", reportPolicy)
	return result.Render(r.Context(), p.cluster.Store(), w, run)
}

func (p pages) file(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	result, _, err := p.result(ctx, r)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(result.Files, func(file jobs.File) bool { return file.Name == r.PathValue("name") })
	if i < 0 {
		return errNoResult
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": result.Files[i].Name}))
	// A large file takes longer than a page may.
	if err := result.Files[i].Download(r.Context(), p.cluster.Store(), w); err != nil {
		panic(http.ErrAbortHandler) // break the connection, or half a file would pass for all of it
	}
	return nil
}

func (p pages) cancel(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	if err := p.cluster.Cancel(ctx, r.PathValue("id")); err != nil {
		return err
	}
	http.Redirect(w, r, "/jobs/"+r.PathValue("id"), http.StatusSeeOther)
	return nil
}
