package study

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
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

// A Session is one build's use of the cluster. The engine's worker submits and watches the jobs, and its supervisor clears up.
type Session struct {
	Cluster
	// Queue has a name that no other session uses, and Dir holds all that tasks need but the cache.
	Queue *slurm.Queue
	Dir   string
	// TimeLimit is the engine's limit for one cell, which holds in a task too.
	TimeLimit time.Duration

	// used is set in the worker before its first job.
	used atomic.Bool
	// base is made for the first study that goes to the cluster.
	prepare sync.Once
	base    base
	baseErr error
}

// Join prepares for jobs. The caller closes the session.
func (c Cluster) Join(timeLimit time.Duration) *Session {
	name := "report-" + strings.ToLower(rand.Text()[:12])
	return &Session{Cluster: c, Queue: &slurm.Queue{Name: name}, Dir: c.Shared.Scratch(name), TimeLimit: timeLimit}
}

// Close removes the jobs' files.
func (s *Session) Close() { os.RemoveAll(s.Dir) }

// Abandon cancels the jobs of a worker whose supervisor is gone, even by kill -9. The session may be nil.
func (s *Session) Abandon() {
	if s != nil && s.used.Load() {
		_ = s.Queue.Close()
	}
}

// CancelAll cancels the session's jobs, and tells the user if Slurm has not confirmed that in time.
func (s *Session) CancelAll(patience time.Duration) {
	answer := make(chan error, 1)
	go func() { answer <- (&slurm.Queue{Name: s.Queue.Name}).Close() }()
	var err error
	select {
	case err = <-answer:
	case <-time.After(patience):
		err = errors.New("scancel has not answered yet")
	}
	if err != nil {
		s.Tell(fmt.Sprintf("%v; squeue --name=%s shows whether jobs are left", err, s.Queue.Name))
	}
}

type clusterError struct{ error }

func (e clusterError) Unwrap() error { return e.error }

// IsClusterError reports a failure of the cluster, not of the cell's code, which no cell may show as its result.
func IsClusterError(err error) bool {
	_, ok := errors.AsType[clusterError](err)
	return ok
}
