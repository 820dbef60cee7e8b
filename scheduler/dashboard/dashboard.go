// Package dashboard serves a cluster's web pages: the jobs with their progress
// and reports, asynq's own monitor, Prometheus metrics and a health check.
package dashboard

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/hibiken/asynq"

	"mirgrid/jobs/mistake"
	"mirgrid/scheduler"
)

const (
	// healthPatience is how long Redis and the store may take to count as healthy.
	healthPatience = 2 * time.Second
	// pagePatience is how long a page or a scrape waits for them, since the
	// cluster itself would sit out an outage for minutes.
	pagePatience = 10 * time.Second
	// mendInterval is how often the history of jobs is compared with the store.
	mendInterval = 10 * time.Minute
)

// Server is a running dashboard.
type Server struct {
	address     *net.TCPAddr
	password    string
	generated   bool
	http        *http.Server
	clients     []io.Closer
	stopMending context.CancelFunc
}

// Start serves the dashboard on HOST:PORT until Close. Port 0 picks a free one,
// and an empty password a random one.
func Start(cluster *scheduler.Cluster, address, password string) (*Server, error) {
	listener, err := listen(address)
	if err != nil {
		return nil, err
	}
	s := &Server{address: listener.Addr().(*net.TCPAddr), password: cmp.Or(password, rand.Text()), generated: password == ""}
	monitor, inspector := newMonitor(cluster), asynq.NewInspector(cluster.RedisConnOpt())
	s.clients = []io.Closer{monitor, inspector}

	private := http.NewServeMux()
	pages{cluster}.register(private)
	private.Handle(monitorPath, offline(monitor))
	if cluster.Embedded() {
		private.HandleFunc("GET "+monitorPath+"api/redis_info", serveEmbeddedRedisInfo)
	}
	private.Handle("GET /metrics", metricsHandler(cluster, inspector))

	public := http.NewServeMux()
	public.Handle("GET /healthz", health(cluster))
	public.Handle("/", guard(private, s.password, s.address.IP.IsLoopback()))

	s.http = &http.Server{Handler: public, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	s.stopMending = keepMending(cluster)
	go func() { _ = s.http.Serve(listener) }() // it retries what can pass, and ends at Close
	return s, nil
}

// keepMending has the history mended now and from time to time, so that no page
// needs to. A page reports any outage.
func keepMending(cluster *scheduler.Cluster) (stop context.CancelFunc) {
	ctx, stop := context.WithCancel(context.Background())
	if cluster.Embedded() {
		return stop
	}
	first, cancel := context.WithTimeout(ctx, pagePatience)
	defer cancel()
	_, _ = cluster.Jobs(first)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(mendInterval):
				_, _ = cluster.Jobs(ctx)
			}
		}
	}()
	return stop
}

func listen(address string) (net.Listener, error) {
	_, port, splitErr := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || splitErr != nil {
		return nil, mistake.Errorf("the dashboard's address is %q; give HOST:PORT with a port of 0 to 65535, such as 127.0.0.1:8080", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("the dashboard cannot start: %w; give another address, or port 0 for any free one", err)
	}
	return listener, nil
}

// Link is the address to open. It holds the password only if that is a random
// one, which nothing else would tell the user.
func (s *Server) Link() string {
	link := url.URL{Scheme: "http", Host: s.address.String(), Path: "/"}
	if s.address.IP.IsUnspecified() {
		link.Host = "127.0.0.1:" + strconv.Itoa(s.address.Port)
	}
	if s.generated {
		link.User = url.UserPassword("mirgrid", s.password)
	}
	return link.String()
}

// Exposed reports whether other machines can reach the dashboard.
func (s *Server) Exposed() bool { return !s.address.IP.IsLoopback() }

// Close stops serving at once.
func (s *Server) Close() error {
	s.stopMending()
	err := s.http.Close()
	for _, client := range s.clients {
		err = errors.Join(err, client.Close())
	}
	return err
}

// health needs no password, and so gives no reason.
func health(cluster *scheduler.Cluster) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), healthPatience)
		defer cancel()
		if cluster.Ping(ctx) != nil {
			http.Error(w, "unavailable", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	}
}
