package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"mirgrid/jobs"
	"mirgrid/jobs/report"
	"mirgrid/scheduler"
	"mirgrid/scheduler/clustertest"
	"mirgrid/scheduler/dashboard"
)

func init() { benchmarks["history"] = history }

const (
	historyJobs  = 2000
	cloudLatency = 75 * time.Millisecond
)

// history times what a long history could slow down, on a store as far away as a cloud's.
func history(b *bench) error {
	servers, err := clustertest.Start(b.scratch, "")
	if err != nil {
		return err
	}
	defer servers.Close()
	near, err := servers.Connect(b.ctx)
	if err != nil {
		return err
	}
	defer near.Close()
	if _, err := clustertest.StoreHistory(b.ctx, near.Store(), historyJobs); err != nil {
		return err
	}
	proxy := servers.S3.Proxy()
	defer proxy.Close()
	proxy.Delay(cloudLatency)
	if err := os.Setenv("AWS_ENDPOINT_URL", proxy.URL); err != nil {
		return err
	}
	far, err := scheduler.Connect(b.ctx, scheduler.Config{Redis: servers.Redis.URL(), Store: servers.Store})
	if err != nil {
		return err
	}
	defer far.Close()
	timed := func(name string, run func() error) {
		proxy.Requests.Store(0)
		if start := time.Now(); err == nil {
			err = run()
			fmt.Printf("%-40s %6.2f s, %5d requests\n", name, time.Since(start).Seconds(), proxy.Requests.Load())
		}
	}
	list := func() error { _, err := far.Jobs(b.ctx); return err }
	timed("jobs, after Redis was emptied", list)
	timed("jobs (target 3 s)", list)
	if err != nil {
		return err
	}
	server, err := dashboard.Start(far, "127.0.0.1:0", "")
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()
	timed("/metrics (target 1 s, 5 requests)", func() error { return fetchPage(server.Link() + "metrics") })
	timed("/ (target 1 s, 5 requests)", func() error { return fetchPage(server.Link()) })
	timed("a submission", func() error { return b.submitDrill(far, "alone") })
	timed("clean --all", func() error { return b.submitWhileCleaning(far) })
	return err
}

func fetchPage(address string) error {
	response, err := http.Get(address)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if _, err = io.Copy(io.Discard, response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the dashboard answers %s", response.Status)
	}
	return err
}

func (b *bench) submitDrill(cluster *scheduler.Cluster, title string) error {
	m, err := scheduler.NewManifest(clustertest.DrillAnalysis, &clustertest.Drill{Shards: 1, Title: title}, 1, report.Run{})
	if err != nil {
		return err
	}
	return cluster.Submit(b.ctx, m, new(jobs.Draft))
}

func (b *bench) submitWhileCleaning(cluster *scheduler.Cluster) error {
	var cleaning errgroup.Group
	cleaned := make(chan struct{})
	cleaning.Go(func() error {
		defer close(cleaned)
		_, err := cluster.Clean(b.ctx, scheduler.CleanOptions{All: true})
		return err
	})
	var slowest time.Duration
	for n := 0; ; n++ {
		select {
		case <-cleaned:
			fmt.Printf("The slowest of %d submissions during clean took %.2f s (target: a delay of 5 s).\n", n, slowest.Seconds())
			return cleaning.Wait()
		default:
		}
		start := time.Now()
		if err := b.submitDrill(cluster, fmt.Sprint(n)); err != nil {
			return err
		}
		slowest = max(slowest, time.Since(start))
	}
}
