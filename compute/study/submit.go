package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"litreport/compute/kernel"
	"litreport/compute/study/slurm"
	"litreport/internal/diag"
)

// maxResubmissions bounds how often a study's unfinished ranges are submitted again.
const maxResubmissions = 3

func (r *studyRun) isLong() bool {
	cluster := r.cell.Session
	return cluster != nil && !r.staysHere && r.spent >= min(stepTime, cluster.KeepLocal) && r.timeLeft() > cluster.KeepLocal.Seconds()
}

// sendToCluster has tasks compute the missing replicates, up to the first that one of them hands back.
// The caller runs the rest, and so meets an error in a replicate just as a local build does.
func (r *studyRun) sendToCluster() error {
	r.staysHere = true
	r.save()
	if isUnstorable(r.saveErr) {
		r.tell("a study stays on this machine: %v", r.saveErr)
		return nil
	} else if r.saveErr != nil {
		return fmt.Errorf("cannot write to the cache, which --on slurm needs: %w", r.saveErr)
	}
	r.cell.Session.used.Store(true)
	resume := r.cell.StandAside()
	defer resume()
	wanted := span{0, r.N}
	for attempt := 0; ; attempt++ {
		a, err := r.submit(wanted)
		if err != nil {
			return err
		}
		if err = a.await(); err != nil || a.wanted.To < wanted.To {
			_ = r.cell.Session.Queue.Cancel(a.id) // the supervisor cancels again, and reports a failure
		}
		wanted = a.wanted
		if err != nil || r.missing.within(wanted) == nil {
			return err
		}
		loss := a.loss()
		if attempt == maxResubmissions || a.sawNoCache() {
			loss.Message = fmt.Sprintf("gave up on the cluster at attempt %d: %s", attempt+1, loss.Message)
			return loss
		}
		r.tell("%s; submitting what is left again", loss.Message)
	}
}

func isUnstorable(err error) bool {
	return errors.Is(err, kernel.ErrUnstorable) || errors.Is(err, errBulky)
}

func (r *studyRun) tell(format string, args ...any) { r.cell.Tell(fmt.Sprintf(format, args...)) }

// submit queues one job array for the replicates that are missing within wanted.
func (r *studyRun) submit(wanted span) (*array, error) {
	c, todo := r.cell, r.missing.within(wanted)
	c.Session.prepare.Do(func() { c.Session.base, c.Session.baseErr = c.Session.newBase() })
	base, err := c.Session.base, c.Session.baseErr
	if err != nil {
		return nil, err
	}
	a := &array{study: r, wanted: wanted, shares: todo.split(min(r.taskCount(), base.maxTasks, todo.count()))}
	if a.dir, err = os.MkdirTemp(base.dir, "job"); err != nil {
		return nil, err
	}
	if err := r.writeOrder(a); err != nil {
		return nil, err
	}
	if a.id, err = c.Session.Queue.Submit(batchScript(base.binary, a.dir), len(a.shares), c.Session.Resources); err != nil {
		return nil, err
	}
	r.tell("submitted job %s: %d replicates in %d tasks", a.id, todo.count(), len(a.shares))
	return a, nil
}

// taskCount aims at half a minute a task, with up to 100 tasks, or as many as leave half of each time limit to spare.
func (r *studyRun) taskCount() int {
	cluster := r.cell.Session
	if cluster.Tasks > 0 {
		return cluster.Tasks
	}
	work := r.timeLeft() * float64(runtime.GOMAXPROCS(0))
	tasks := min(max(work/30, 2), 100)
	for _, limit := range []time.Duration{cluster.TimeLimit, cluster.Resources.Time} {
		if limit > 0 {
			tasks = max(tasks, 2*work/limit.Seconds())
		}
	}
	return int(math.Ceil(min(tasks, float64(r.N))))
}

// batchScript keeps a log of its own. A task that leaves none has not seen the folder.
func batchScript(binary, dir string) string {
	return fmt.Sprintf("#!/bin/sh\ncd %s || exit\nexec >\"$SLURM_ARRAY_TASK_ID.log\" 2>&1\n%s=1 exec %s\n",
		slurm.Quote(dir), taskVariable, slurm.Quote(binary))
}

func (r *studyRun) writeOrder(a *array) error {
	replay, err := r.cell.Replay()
	if err != nil {
		return err
	}
	return writeJSON(filepath.Join(a.dir, orderFile), order{Replay: replay, Study: r.id, Shares: a.shares})
}

func writeJSON(name string, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o600)
}

func readJSON(name string, v any) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, v)
}

// A base is what all the jobs of one worker share.
type base struct {
	dir, binary string
	maxTasks    int
}

// newBase copies the binary to the shared folder, since the nodes may not see it, and it may be replaced while jobs wait.
func (s *Session) newBase() (base base, err error) {
	if base.maxTasks, err = slurm.MaxTasks(); err != nil {
		return base, err
	}
	if err = os.MkdirAll(s.Dir, 0o700); err == nil {
		base.dir, err = os.MkdirTemp(s.Dir, "worker")
	}
	if err == nil {
		base.binary = filepath.Join(base.dir, "report")
		err = copySelf(base.binary)
	}
	if err != nil {
		return base, diag.Errorf(diag.Pos{}, "cannot put the program where the nodes find it: %v", err).WithHint(sharedCacheHint)
	}
	return base, nil
}

const sharedCacheHint = "set REPORT_CACHE to a folder that all nodes can read, write and run programs from"

func copySelf(name string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	from, err := os.Open(self)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
