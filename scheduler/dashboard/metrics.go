package dashboard

import (
	"context"
	"net/http"

	"github.com/hibiken/asynq"
	"github.com/hibiken/asynq/x/metrics"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"mirgrid/scheduler"
)

// metricsHandler reads the cluster anew at each scrape, and fails the scrape
// rather than report zeros for a cluster that it cannot read.
func metricsHandler(cluster *scheduler.Cluster, inspector *asynq.Inspector) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), pagePatience)
		defer cancel()
		now, err := readOverview(ctx, cluster)
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		registry := prometheus.NewRegistry()
		registry.MustRegister(metrics.NewQueueMetricsCollector(inspector), prometheus.CollectorFunc(now.collect))
		promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	}
}

func (o overview) collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("mirgrid_"+name, help, nil, labels), prometheus.GaugeValue, value)
	}
	states := map[scheduler.State]float64{
		scheduler.Running: 0, scheduler.Stopped: 0, scheduler.Done: 0, scheduler.Failed: 0, scheduler.Cancelled: 0,
	}
	remaining := 0
	for _, job := range o.Jobs {
		if states[job.State]++; job.State != scheduler.Running {
			continue
		}
		remaining += job.Shards - job.Done
		labels := prometheus.Labels{"id": job.ID}
		gauge("job_progress_ratio", "Share of a running job's CPU time that is behind it.", job.Fraction, labels)
		gauge("job_remaining_seconds", "Wall time that a running job still needs; 0 if unknown.", job.SecondsLeft, labels)
	}
	for state, n := range states {
		gauge("jobs", "Jobs in the store, by state.", n, prometheus.Labels{"state": string(state)})
	}
	unwell := 0
	for _, worker := range o.Workers {
		if worker.Unwell != "" {
			unwell++
		}
	}
	gauge("shards_remaining", "Unfinished shards of running jobs, queued or not.", float64(remaining), nil)
	gauge("shards_running", "Shards that live workers hold.", float64(o.Load().Busy), nil)
	gauge("workers", "Live workers.", float64(len(o.Workers)), nil)
	gauge("workers_unwell", "Live workers that cannot use their store.", float64(unwell), nil)
	gauge("worker_threads", "Threads of all live workers.", float64(o.Load().Threads), nil)
}
