package compute

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"

	"litreport/compute/calc/value"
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
	Root     string
	Seen     []result.File
	Chapters []*cell.Chapter
	Shown    int
	Params   []byte
	Entries  []*entry

	Cache      *cache.Cache
	Memory     int64
	OneAtATime bool
	JSON       bool
	// Cluster is set where long studies go to Slurm, and Share in a task there.
	Cluster *clusterRun
	Share   *share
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
	overMemory
	allDone
)

// ServeIfWorker turns the process into the worker, and never returns, if a supervisor or a batch script started it.
// Any program that runs plans calls it first thing, in main or TestMain.
func ServeIfWorker() {
	role := os.Getenv(workerVariable)
	if role == "" {
		return
	}
	paceCollector()
	if role == taskRole {
		if err := serveTask(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	signal.Ignore(os.Interrupt)    // the supervisor decides
	signal.Ignore(syscall.SIGPIPE) // an event that no one reads must not end the worker before it has cancelled its jobs
	var j job
	err := json.NewDecoder(os.Stdin).Decode(&j)
	if err == nil {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			j.Cluster.abandon()
			os.Exit(1) // the supervisor is gone
		}()
		err = j.serve(eventsTo(os.Stdout))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(0)
}

var ballast []byte

// paceCollector suits both simulations, which make much garbage and keep little, and large arrays, which cost little to
// scan. The ballast spares the first most collections. It is made before any memory is freed, so it is never touched.
func paceCollector() {
	ballast = make([]byte, 48<<20)
	debug.SetGCPercent(50)
}

func eventsTo(w io.Writer) func(event) {
	var mu sync.Mutex
	return func(e event) {
		data, err := json.Marshal(e)
		if err != nil {
			panic(err)
		}
		mu.Lock()
		defer mu.Unlock()
		_, _ = w.Write(data)
	}
}

func (j job) serve(send func(event)) error {
	plan, err := j.plan()
	if err != nil {
		return err
	}
	if j.Memory > 0 {
		WatchMemory(j.Memory+int64(len(ballast)), func() { send(event{Kind: overMemory}) })
	}
	if s := newScheduler(plan, j, send); j.Share != nil {
		s.replay()
	} else {
		s.runAll()
	}
	send(event{Kind: allDone})
	return nil
}

func (j job) plan() (*Plan, error) {
	files, err := project.Open(j.Root)
	if err != nil {
		return nil, err
	}
	for _, file := range j.Seen {
		_ = files.Note(file) // the first note of a file cannot conflict
	}
	params, err := value.Decode(bytes.NewReader(j.Params))
	if err != nil {
		return nil, err
	}
	plan, problems := resolve(j.Chapters, j.Shown, params.(*value.Record), files, nil)
	return plan, problems.Err()
}
