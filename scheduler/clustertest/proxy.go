package clustertest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"time"
)

// Proxy stands on loopback before an S3 server. It counts the requests, and can
// delay or refuse them as a cloud would.
type Proxy struct {
	*httptest.Server
	Requests atomic.Int64

	delay   atomic.Int64
	refusal atomic.Pointer[Refusal]
}

// Refusal is an error of S3, for the requests of one method or, with none, for all.
type Refusal struct {
	Method string
	Status int
	Code   string
}

// Proxy starts a proxy, which the caller closes.
func (s *S3) Proxy() *Proxy {
	p, forward := new(Proxy), httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address})
	forward.Transport = &http.Transport{MaxIdleConnsPerHost: 1000}
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.Requests.Add(1)
		sleep(r.Context(), time.Duration(p.delay.Load()))
		refusal := p.refusal.Load()
		if refusal == nil || (refusal.Method != "" && refusal.Method != r.Method) {
			forward.ServeHTTP(w, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(refusal.Status)
		_, _ = fmt.Fprintf(w, "<Error><Code>%s</Code><Message>Refused.</Message></Error>", refusal.Code)
	}))
	return p
}

// Setting is the variable that leads a process through the proxy.
func (p *Proxy) Setting() string { return "AWS_ENDPOINT_URL=" + p.URL }

// Delay holds each request for so long.
func (p *Proxy) Delay(d time.Duration) { p.delay.Store(int64(d)) }

// Refuse answers with an error, until it is called with nil.
func (p *Proxy) Refuse(refusal *Refusal) { p.refusal.Store(refusal) }
