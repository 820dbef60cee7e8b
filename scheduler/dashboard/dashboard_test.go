package dashboard

import (
	"encoding/base64"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mirgrid/jobs/mistake"
	"mirgrid/scheduler"
	"mirgrid/scheduler/folder"
)

const password = "secret-of-the-dashboard"

type headers map[string]string

var loggedIn = headers{"Authorization": "Bearer " + password}

func basic(user, password string) headers {
	return headers{"Authorization": "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))}
}

// request returns the status, and the headers and the body as one text.
func (f *fixture) request(t *testing.T, method, path string, sent ...headers) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, f.url(path), nil)
	must(t, err)
	for _, some := range sent {
		for name, value := range some {
			request.Header.Set(name, value)
		}
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	var text strings.Builder
	must(t, response.Header.Write(&text))
	_, err = io.Copy(&text, response.Body)
	must(t, err)
	return response.StatusCode, text.String()
}

func (f *fixture) expect(t *testing.T, want int, method, path string, sent ...headers) string {
	t.Helper()
	got, text := f.request(t, method, path, sent...)
	if got != want {
		t.Errorf("%s %s with %v: status %d, want %d: %.300s", method, path, sent, got, want, text)
	}
	return text
}

func TestEveryPageNeedsThePasswordAndShowsNoSecret(t *testing.T) {
	f := newFixture(t, password)
	job := "/jobs/" + f.done
	for _, path := range []string{
		"/", "/jobs", job, "/jobs/" + f.running, job + "/report.html", job + "/files/edges.tsv", "/metrics", "/assets/dashboard.js",
		"/asynq/", "/asynq/api/queues", "/asynq/api/servers", "/asynq/api/redis_info",
	} {
		for _, wrong := range []headers{nil, basic("mirgrid", ""), basic(password, "wrong"), {"Authorization": "Bearer "}} {
			f.expect(t, http.StatusUnauthorized, "GET", path, wrong)
		}
		for _, right := range []headers{loggedIn, basic("anyone", password)} {
			text := f.expect(t, http.StatusOK, "GET", path, right)
			for _, unwanted := range []string{password, redisPassword, "Set-Cookie", "googleapis", markup} {
				if strings.Contains(text, unwanted) && !strings.HasSuffix(path, ".tsv") {
					t.Errorf("%s holds %q", path, unwanted)
				}
			}
		}
	}
	f.expect(t, http.StatusUnauthorized, "POST", "/jobs/"+f.running+"/cancel")
	if strings.Contains(f.Link(), password) {
		t.Errorf("the link %s repeats a password that the user chose", f.Link())
	}
}

func TestOtherSitesTriggerNothing(t *testing.T) {
	f := newFixture(t, password)
	cancel, pause := "/jobs/"+f.running+"/cancel", "/asynq/api/queues/"+scheduler.ShardQueue+":pause"
	for _, foreign := range []headers{
		{"Sec-Fetch-Site": "cross-site"},
		{"Sec-Fetch-Site": "same-site"}, // another user's port on this machine
		{"Origin": "http://127.0.0.1:1"},
		{"Origin": "null"},
		{"Host": "rebound.example", "Origin": "http://rebound.example", "Sec-Fetch-Site": "same-origin"},
	} {
		f.expect(t, http.StatusForbidden, "POST", cancel, loggedIn, foreign)
		f.expect(t, http.StatusForbidden, "POST", pause, loggedIn, foreign)
	}
	f.request(t, "GET", cancel, loggedIn)
	f.request(t, "GET", pause, loggedIn)
	queue := f.expect(t, http.StatusOK, "GET", "/asynq/api/queues/"+scheduler.ShardQueue, loggedIn)
	if f.state(t, f.running) != scheduler.Running || !strings.Contains(queue, `"paused":false`) {
		t.Errorf("a foreign request took effect: %s", queue)
	}
	f.expect(t, http.StatusOK, "GET", "/", loggedIn, headers{"Host": "localhost:9000"}) // an SSH tunnel
	f.expect(t, http.StatusNoContent, "POST", pause, loggedIn, headers{"Origin": f.url("")})
}

func TestMetricsFilesAndMissingThings(t *testing.T) {
	f := newFixture(t, password)
	contains(t, "/metrics", f.expect(t, http.StatusOK, "GET", "/metrics", loggedIn),
		`mirgrid_jobs{state="done"} 1`, `mirgrid_jobs{state="failed"} 1`, `mirgrid_jobs{state="cancelled"} 0`,
		"mirgrid_workers 1", "mirgrid_shards_remaining 7", `mirgrid_job_progress_ratio{id="`+f.running+`"}`, "asynq_queue_size{")
	contains(t, "the table", f.expect(t, http.StatusOK, "GET", "/jobs/"+f.done+"/files/edges.tsv", loggedIn),
		"attachment; filename=edges.tsv", "source\n"+markup+"\n")
	dir := t.TempDir()
	m, err := f.cluster.Manifest(t.Context(), f.done)
	must(t, err)
	outcome, err := f.cluster.Outcome(t.Context(), f.done)
	must(t, err)
	_, err = folder.Write(t.Context(), dir, f.cluster.Store(), m, *outcome)
	must(t, err)
	for _, name := range []string{"names.tsv", "run.json"} {
		fetched, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		contains(t, "the page", f.expect(t, http.StatusOK, "GET", "/jobs/"+f.done, loggedIn), "/files/"+name)
		contains(t, name, f.expect(t, http.StatusOK, "GET", "/jobs/"+f.done+"/files/"+name, loggedIn), string(fetched))
	}
	for _, path := range []string{
		"/jobs/toy_000000000000", "/jobs/..%2F..%2Fx", "/jobs/" + f.running + "/report.html", "/jobs/" + f.done + "/files/..%2Fmanifest",
	} {
		f.expect(t, http.StatusNotFound, "GET", path, loggedIn)
	}
}

func TestHealthNeedsNoPasswordAndFollowsRedis(t *testing.T) {
	f := newFixture(t, password)
	f.expect(t, http.StatusOK, "GET", "/healthz")
	f.redis.SetError("ERR out of order")
	defer f.redis.SetError("")
	if text := f.expect(t, http.StatusServiceUnavailable, "GET", "/healthz"); strings.Contains(text, "out of order") {
		t.Errorf("the health check gives its reason to anyone: %s", text)
	}
	f.expect(t, http.StatusServiceUnavailable, "GET", "/metrics", loggedIn)
	contains(t, "the page", f.expect(t, http.StatusServiceUnavailable, "GET", "/", loggedIn), "out of order")
}

func TestABadAddressIsBadInput(t *testing.T) {
	for _, address := range []string{"", "8080", "127.0.0.1", "127.0.0.1:70000", "http://127.0.0.1:8080"} {
		if _, err := listen(address); !mistake.Is(err) {
			t.Errorf("%q: got %v", address, err)
		}
	}
}
