package main

import (
	"errors"
	"fmt"
	"time"

	"mirgrid/scheduler/clustertest"
)

// clusterCost compares a job's embedded run with one on two workers of one
// thread each, and with one on a single worker.
func (b *bench) clusterCost(embedded usage, job []string) error {
	fmt.Printf("embedded, 2 threads   %v; cores %.0f%% busy (target 90%%)\n", embedded, 50*embedded.cpu/embedded.wall)
	one, err := b.onCluster(1, job...)
	if err != nil {
		return err
	}
	fmt.Printf("1 worker              %v\n", one)
	two, err := b.onCluster(2, job...)
	if err != nil {
		return err
	}
	fmt.Printf("2 workers             %v\n", two)
	fmt.Printf("The cluster takes %+.1f%% CPU (target at most 15%%). Two workers finish %.2f× sooner than one (target 1.85×).\n",
		100*(two.cpu/embedded.cpu-1), one.wall/two.wall)
	return nil
}

// onCluster runs a job on new servers and one-thread workers. The CPU time is
// that of them all, and the peak that of the largest mirgrid process.
func (b *bench) onCluster(workers int, args ...string) (usage, error) {
	cluster, err := clustertest.Start(b.scratch, binary)
	if err != nil {
		return usage{}, err
	}
	defer cluster.Close()
	if !cluster.Real() {
		return usage{}, errors.New("redis-server or minio is not installed")
	}
	removeResult(args)
	forgetPeak()
	var processes []*clustertest.Process
	for range workers {
		worker, err := cluster.StartWorker("--threads", "1")
		if err != nil {
			return usage{}, err
		}
		processes = append(processes, worker)
	}
	start := time.Now()
	client, err := cluster.Spawn(args...)
	if err != nil {
		return usage{}, err
	}
	if client.ExitCode() != 0 {
		return usage{}, fmt.Errorf("mirgrid %v:\n%s", args, client.Log())
	}
	used := usage{wall: time.Since(start).Seconds()}
	cluster.Close()
	used.cpu = cluster.CPU().Seconds()
	for _, process := range append(processes, client) {
		used.peak = max(used.peak, usageOf(process.ProcessState).peak)
	}
	return used, nil
}
