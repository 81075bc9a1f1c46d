package compute

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"litreport/compute/calc/value"
	"litreport/internal/diag"
)

// A supervisor is the parent's side of a run. Go cannot recover from exhausted memory or stack,
// nor stop a built-in function from outside, so cells run in a process that the supervisor can kill.
type supervisor struct {
	plan     *Plan
	options  Options
	entries  []*entry
	problems diag.List
	ran      []Timing
	running  map[int]*runningCell

	// cluster is set where long studies go to Slurm, and share in a task there.
	cluster    *clusterRun
	submitted  bool
	share      *share
	handedBack *int
}

type runningCell struct {
	since    time.Time
	progress float64
	// queued is when its present wait for the cluster began, and waited is the length of the earlier ones.
	queued time.Time
	waited time.Duration
}

var (
	errOverMemory = errors.New("over the memory limit")
	errKilled     = errors.New("was stopped from outside")
)

func (s *supervisor) computeMisses(ctx context.Context) {
	if s.options.Cluster != nil {
		defer s.joinCluster()()
	}
	err := s.supervise(ctx, false)
	if err != nil && ctx.Err() == nil && len(s.running) > 1 {
		err = s.supervise(ctx, true) // one cell at a time, to find which it was
	}
	s.explain(ctx, err)
}

// explain adds the problem that ended a worker.
func (s *supervisor) explain(ctx context.Context, err error) {
	if errors.Is(err, errOverMemory) {
		err = diag.Errorf(diag.Pos{}, "needs more memory than the limit of %d MiB", s.options.Limits.Memory>>20).WithHint("--memory-limit sets another limit")
	}
	for _, problem := range diag.From(err, diag.Pos{}) {
		if ctx.Err() == nil && len(s.running) == 1 {
			problem = s.plan.nodes[slices.Collect(maps.Keys(s.running))[0]].blame(problem)
		}
		s.problems.Add(problem)
	}
}

// blame makes a node the subject of a message such as "ran too long".
func (n *node) blame(problem diag.Diagnostic) diag.Diagnostic {
	problem.Pos, problem.Message = n.At, strings.TrimSpace("the cell "+n.Label)+" "+problem.Message
	return problem
}

// supervise runs one worker until it has finished, died or passed a limit.
func (s *supervisor) supervise(ctx context.Context, oneAtATime bool) error {
	s.running = map[int]*runningCell{}
	w, err := startWorker(s.job(oneAtATime), s.options.Jobs)
	if err != nil {
		return fmt.Errorf("cannot start the process that runs cells: %w", err)
	}
	defer w.stop()
	if s.cluster != nil {
		defer s.cancelJobs(w)
	}
	tick := time.NewTicker(50 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
			if s.overTime() {
				return nil
			}
			s.showProgress()
		case e, ok := <-w.events:
			switch {
			case !ok:
				return w.causeOfDeath()
			case e.Kind == allDone:
				return nil
			case e.Kind == overMemory:
				return errOverMemory
			}
			s.hear(e)
		}
	}
}

func (s *supervisor) job(oneAtATime bool) job {
	var params bytes.Buffer
	_ = value.Encode(&params, s.plan.params) // parameters are plain data
	j := job{
		Root: s.plan.files.Dir, Seen: s.plan.files.Seen(), Shown: s.plan.shown, Params: params.Bytes(),
		Cache: s.options.Cache, Memory: s.options.Limits.Memory, OneAtATime: oneAtATime, JSON: s.options.JSON,
		Cluster: s.cluster, Share: s.share,
	}
	for _, ch := range s.plan.chapters {
		j.Chapters = append(j.Chapters, ch.Chapter)
	}
	for _, e := range s.entries {
		if e != nil {
			e = &entry{Key: e.Key, Bound: e.Bound, Accuracy: e.Accuracy}
		}
		j.Entries = append(j.Entries, e)
	}
	return j
}

func (s *supervisor) hear(e event) {
	cell := s.running[e.Node]
	switch e.Kind {
	case started:
		s.running[e.Node] = &runningCell{since: time.Now()}
	case advanced:
		cell.progress = max(cell.progress, e.Progress)
	case queued:
		cell.queued, s.submitted = time.Now(), true
	case resumed:
		cell.queued, cell.waited = time.Time{}, cell.waited+time.Since(cell.queued)
	case told:
		s.cluster.Tell(e.Text)
	case handedBack:
		s.handedBack = &e.From
	case ended:
		s.ran = append(s.ran, Timing{s.plan.nodes[e.Node].Cell, time.Since(cell.since)})
		delete(s.running, e.Node)
	case settled:
		s.entries[e.Node] = e.Entry
		for _, file := range e.Entry.Files {
			if file.SHA256 != "" {
				s.problems.Add(diag.From(s.plan.files.Note(file), s.plan.nodes[e.Node].At)...)
			}
		}
	case failed:
		s.problems.Add(e.Problems...)
	}
}

func (s *supervisor) overTime() (over bool) {
	for index, cell := range s.running {
		if limit := s.options.Limits.Time; limit > 0 && cell.queued.IsZero() && time.Since(cell.since)-cell.waited > limit {
			problem := diag.Errorf(diag.Pos{}, "ran longer than the time limit of %s", limit).WithHint("--time-limit sets another limit")
			s.problems.Add(s.plan.nodes[index].blame(problem))
			over = true
		}
	}
	return over
}

func (s *supervisor) showProgress() {
	if s.options.Progress == nil {
		return
	}
	done := 0.0
	for index, e := range s.entries {
		if e != nil {
			done++
		} else if cell := s.running[index]; cell != nil {
			done += cell.progress
		}
	}
	s.options.Progress(done, len(s.entries))
}

// A workerProcess is a running child.
type workerProcess struct {
	command *exec.Cmd
	stdin   io.Closer
	stderr  bytes.Buffer
	events  chan event
}

func startWorker(j job, jobs int) (*workerProcess, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &workerProcess{command: exec.Command(self), events: make(chan event, 64)}
	w.command.Env, w.command.Stderr = append(os.Environ(), workerVariable+"=1"), &w.stderr
	if jobs > 0 {
		w.command.Env = append(w.command.Env, fmt.Sprint("GOMAXPROCS=", jobs))
	}
	stdin, inErr := w.command.StdinPipe()
	stdout, outErr := w.command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := w.command.Start(); err != nil {
		return nil, err
	}
	w.stdin = stdin
	go w.converse(j, stdin, stdout)
	return w, nil
}

// converse sends the job and passes on the events. It leaves stdin open, since the worker ends when that closes.
func (w *workerProcess) converse(j job, stdin io.Writer, stdout io.Reader) {
	defer close(w.events)
	_ = json.NewEncoder(stdin).Encode(j) // a worker that cannot read has died, which the next read shows
	for decoder := json.NewDecoder(stdout); ; {
		var e event
		if decoder.Decode(&e) != nil {
			return
		}
		w.events <- e
	}
}

func (w *workerProcess) stop() {
	_ = w.command.Process.Kill()
	for range w.events {
	}
	_ = w.command.Wait()
}

// causeOfDeath reads the Go runtime's last words, which are never shown as they are.
func (w *workerProcess) causeOfDeath() error {
	w.stop()
	words := w.stderr.String()
	switch {
	case strings.Contains(words, "stack overflow"):
		return errors.New("nests values or calls too deeply")
	case strings.Contains(words, "out of memory"), strings.Contains(words, "cannot allocate"):
		return errors.New("needs more memory than this machine allows")
	case words == "":
		return fmt.Errorf("%w (%s), perhaps for lack of memory", errKilled, w.command.ProcessState)
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(words, "panic: "), "\n")
	return fmt.Errorf("met an internal error: %s", first)
}
