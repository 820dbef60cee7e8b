package dashboard

import (
	"bytes"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/hibiken/asynqmon"

	"mirgrid/scheduler"
)

const monitorPath = "/asynq/"

// monitorPolicy adds to pagePolicy the inline scripts and styles that asynqmon is built with.
const monitorPolicy = pagePolicy + "; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"

// wrapPayloads keeps what describeTask writes from running over the next column.
const wrapPayloads = `<style>td pre, td code { white-space: pre-wrap !important } td td code { overflow-wrap: anywhere !important }</style>`

// embeddedRedisInfo stands in for the answer of the embedded Redis, which lacks the fields that asynqmon shows.
const embeddedRedisInfo = `{"address": "inside this mirgrid process", "raw_info": "The embedded Redis keeps no statistics.", "info": {
	"redis_version": "embedded", "uptime_in_days": "–", "used_memory_human": "–", "used_memory_peak_human": "–", "mem_fragmentation_ratio": "–",
	"connected_clients": "–", "connected_slaves": "–", "rdb_last_save_time": "0", "rdb_changes_since_last_save": "–"}}`

func serveEmbeddedRedisInfo(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, embeddedRedisInfo)
}

const backLink = `<a href="/" style="position:fixed;top:20px;right:28px;z-index:2000;color:#0072b2;font:600 16px sans-serif">mirgrid jobs</a>`

func newMonitor(cluster *scheduler.Cluster) *asynqmon.HTTPHandler {
	return asynqmon.New(asynqmon.Options{
		RootPath:         monitorPath,
		RedisConnOpt:     cluster.RedisConnOpt(),
		PayloadFormatter: asynqmon.PayloadFormatterFunc(describeTask),
		ResultFormatter:  asynqmon.ResultFormatterFunc(func(string, []byte) string { return "in the store" }),
	})
}

// describeTask shows nothing of a task that is not ours, as the Redis may be shared.
func describeTask(_ string, payload []byte) string {
	task, err := scheduler.ParseTask(payload)
	if err != nil {
		return "not a mirgrid task"
	}
	return task.String()
}

// offline takes two links out of asynqmon's page: its fonts are on the
// internet, and browsers ask for its manifest without the password. It also
// adds a link back to the jobs.
func offline(monitor http.Handler) http.HandlerFunc {
	unwanted := regexp.MustCompile(`<link rel="(stylesheet" href="https:|manifest")[^>]*>`)
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", monitorPolicy)
		if strings.HasPrefix(r.URL.Path, monitorPath+"api/") {
			w.Header().Set("Content-Type", "application/json")
			monitor.ServeHTTP(w, r)
			return
		}
		held := &heldResponse{ResponseWriter: w}
		monitor.ServeHTTP(held, r)
		body := held.body.Bytes()
		if bytes.HasPrefix(body, []byte("<!doctype html>")) {
			body = bytes.Replace(unwanted.ReplaceAll(body, nil), []byte("<body>"), []byte("<body>"+wrapPayloads+backLink), 1)
		}
		_, _ = w.Write(body)
	}
}

// heldResponse keeps a response's body back, to be edited.
type heldResponse struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (h *heldResponse) Write(p []byte) (int, error) { return h.body.Write(p) }
