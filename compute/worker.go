package compute

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"

	"litreport/compute/kernel"
	"litreport/compute/study"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/project"
)

// workerVariable is set in the environment of the child process.
const workerVariable = "REPORT_WORKER"

// A job is all that the worker needs to arrive at the supervisor's plan, and to compute the entries that are nil.
type job struct {
	Root    string
	Seen    []result.File
	Program *cell.Program
	Entries []*entry
	// Postponed marks nodes to leave alone, if it is not nil.
	Postponed []bool

	Cache      *cache.Cache
	Limits     Limits
	Guests     Guests
	OneAtATime bool
	JSON       bool
	// Cluster is set where long studies go to Slurm. In a task there, Share is its part of a study of the node Replayed.
	Cluster  *study.Session
	Share    *study.Share
	Replayed int
}

// An event is one message from the worker to the supervisor.
type event struct {
	Kind     eventKind
	Node     int
	Progress float64   `json:",omitempty"`
	Entry    *entry    `json:",omitempty"`
	Problems diag.List `json:",omitempty"`
	Text     string    `json:",omitempty"`
	From     int       `json:",omitempty"`
}

type eventKind int

const (
	started    eventKind = iota // the node's code is running
	advanced                    // a study in it has made Progress
	ended                       // its code has stopped running
	settled                     // its Entry is known
	failed                      // it has Problems
	queued                      // it waits for the cluster
	resumed                     // it waits no longer
	told                        // there is Text for the user
	handedBack                  // a task cannot deliver the replicates From one on
	hosted                      // it has started another program
	overMemory
	allDone
)

// ServeIfWorker turns the process into the worker, and never returns, if a supervisor or a batch script started it.
// Any program that runs plans calls it first thing, in main or TestMain.
func ServeIfWorker(kernels kernel.Set) {
	study.ServeIfTask(func(task study.Task) (*int, error) { return replayShare(task, kernels) })
	if os.Getenv(workerVariable) == "" {
		return
	}
	os.Unsetenv(workerVariable)    // the programs that it starts, and the tasks of its jobs, are no workers
	signal.Ignore(os.Interrupt)    // the supervisor decides
	signal.Ignore(syscall.SIGPIPE) // an event that no one reads must not end the worker before it has cancelled its jobs
	var j job
	receive := receiver(os.Stdin)
	err := receive(&j)
	if err == nil {
		guests := newGuests(j.Guests, j.Root, j.Cache, j.Limits)
		var retired atomic.Bool
		go func() {
			for receive(new(bool)) == nil { // until the supervisor has had enough, or is gone
				retired.Store(true)
			}
			guests.stop()
			j.Cluster.Abandon()
			os.Exit(1)
		}()
		err = j.serve(kernels, guests, eventsTo(os.Stdout), retired.Load)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(0)
}

func eventsTo(w io.Writer) func(event) {
	var mu sync.Mutex
	return func(e event) {
		data, err := marshal(e)
		if err != nil {
			panic(err)
		}
		mu.Lock()
		defer mu.Unlock()
		_, _ = w.Write(data)
	}
}

func (j job) serve(kernels kernel.Set, guests *guests, send func(event), isRetired func() bool) error {
	plan, err := j.plan(kernels)
	if err != nil {
		return err
	}
	WatchMemory(j.Limits.Memory, func() { send(event{Kind: overMemory}) })
	if s := newScheduler(plan, j, guests, send); j.Share != nil {
		s.replay()
	} else {
		s.runAll(isRetired)
	}
	send(event{Kind: allDone})
	return nil
}

func (j job) plan(kernels kernel.Set) (*Plan, error) {
	files, err := project.Open(j.Root)
	if err != nil {
		return nil, err
	}
	for _, file := range j.Seen {
		_ = files.Note(file) // the first note of a file cannot conflict
	}
	plan, problems := Resolve(j.Program, files, kernels)
	return plan, problems.Err()
}
