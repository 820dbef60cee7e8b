package dashboard

import (
	"bufio"
	"context"
	"mime"
	"net/http"

	"mirgrid/scheduler"
	"mirgrid/scheduler/folder"
)

// reportPolicy adds to the report's own policy. The sandbox gives it no origin,
// so that its script has none of the dashboard's rights.
const reportPolicy = "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox; frame-ancestors 'none'"

// heldBytes of a file are read before any is sent, so that damage in all but a
// large one gets a page that explains it.
const heldBytes = 32 << 20

func (p pages) report(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	return p.send(ctx, r, folder.ReportName, &lateHeaders{ResponseWriter: w, headers: map[string]string{
		"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": reportPolicy,
	}})
}

func (p pages) file(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	return p.send(ctx, r, name, &lateHeaders{ResponseWriter: w, headers: map[string]string{
		"Content-Type": "application/octet-stream", "Content-Disposition": mime.FormatMediaType("attachment", map[string]string{"filename": name}),
	}})
}

func (p pages) send(ctx context.Context, r *http.Request, name string, w *lateHeaders) error {
	m, err := p.cluster.Manifest(ctx, r.PathValue("id"))
	if err != nil {
		return err
	}
	outcome, err := p.cluster.Outcome(ctx, m.ID)
	if err != nil {
		return err
	}
	if outcome == nil || outcome.State != scheduler.Done {
		return folder.ErrNoSuchFile
	}
	// A large file takes longer than a page may.
	held := bufio.NewWriterSize(w, heldBytes)
	if err = folder.Stream(r.Context(), held, name, p.cluster.Store(), m, *outcome); err == nil {
		w.begin()
		err = held.Flush()
	}
	if err != nil && w.begun {
		panic(http.ErrAbortHandler) // break the connection, or half a file would pass for all of it
	}
	return err
}

// lateHeaders sets its headers with the first byte, until which an error page
// can take the file's place.
type lateHeaders struct {
	http.ResponseWriter
	headers map[string]string
	begun   bool
}

func (w *lateHeaders) begin() {
	for name, value := range w.headers {
		w.Header().Set(name, value)
	}
	w.begun = true
}

func (w *lateHeaders) Write(p []byte) (int, error) {
	w.begin()
	return w.ResponseWriter.Write(p)
}
