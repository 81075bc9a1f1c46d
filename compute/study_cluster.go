package compute

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"litreport/compute/study/slurm"
	"litreport/internal/cache"
)

// A Cluster says how long studies go to Slurm.
type Cluster struct {
	// Shared is a cache that the nodes see. A run without a cache of its own takes only an empty folder from it.
	Shared    *cache.Cache
	Resources slurm.Resources
	// Tasks is the number for each study, or 0 to go by its length.
	Tasks int
	// KeepLocal is the longest that a study may take here without going to the cluster.
	KeepLocal time.Duration
	// Tell hears, in a line of text, of each job that is submitted and each task that ends.
	Tell func(string) `json:"-"`
}

// A clusterRun is one run's use of the cluster. The worker submits and watches the jobs, and the supervisor clears up.
type clusterRun struct {
	Cluster
	// Queue has a name that no other run uses, and Dir holds all that tasks need but the cache.
	Queue  *slurm.Queue
	Dir    string
	Limits Limits
	// used is set in the worker before its first job.
	used atomic.Bool
}

// A clusterError is a failure of the cluster, not of the cell's code, so no cell may show it as its result.
type clusterError struct{ error }

func (e clusterError) Unwrap() error { return e.error }

// allows reports whether a cell may end in err without failing the build.
func (n *node) allows(err error) bool {
	_, ofCluster := errors.AsType[clusterError](err)
	return err == nil || n.AllowError && !ofCluster
}

// joinCluster prepares for jobs, and returns a function that removes their files.
func (s *supervisor) joinCluster() (clearUp func()) {
	name := "report-" + strings.ToLower(rand.Text()[:12])
	dir := s.options.Cluster.Shared.Scratch(name)
	s.cluster = &clusterRun{Cluster: *s.options.Cluster, Queue: &slurm.Queue{Name: name}, Dir: dir, Limits: s.options.Limits}
	if s.options.Cache == nil {
		s.options.Cache = &cache.Cache{Dir: dir}
	}
	return func() { os.RemoveAll(dir) }
}

// abandon cancels the jobs of a worker whose supervisor is gone, even by kill -9.
func (c *clusterRun) abandon() {
	if c != nil && c.used.Load() {
		_ = c.Queue.Close()
	}
}

// cancelJobs leaves none of a worker's jobs behind, and takes under a second however slowly Slurm answers.
// The worker goes first, since only it can wait for an sbatch that is under way; but it may have died.
func (s *supervisor) cancelJobs(w *workerProcess) {
	const patience = 400 * time.Millisecond
	_ = w.stdin.Close()
	kill := time.AfterFunc(patience, func() { _ = w.command.Process.Kill() })
	defer kill.Stop()
	for e := range w.events {
		s.submitted = s.submitted || e.Kind == queued
	}
	if !s.submitted {
		return
	}
	answer := make(chan error, 1)
	go func() { answer <- (&slurm.Queue{Name: s.cluster.Queue.Name}).Close() }()
	var err error
	select {
	case err = <-answer:
	case <-time.After(patience):
		err = errors.New("scancel has not answered yet")
	}
	if err != nil {
		s.cluster.Tell(fmt.Sprintf("%v; squeue --name=%s shows whether jobs are left", err, s.cluster.Queue.Name))
	}
}
