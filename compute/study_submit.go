package compute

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

	"litreport/compute/calc/value"
	"litreport/compute/study/slurm"
	"litreport/internal/cache"
	"litreport/internal/diag"
)

// maxResubmissions bounds how often a study's unfinished ranges are submitted again.
const maxResubmissions = 3

func (r *studyRun) isLong() bool {
	cluster := r.cell.job.Cluster
	return cluster != nil && !r.staysHere && r.spent >= min(stepTime, cluster.KeepLocal) && r.timeLeft() > cluster.KeepLocal.Seconds()
}

// sendToCluster has tasks compute the missing replicates, up to the first that one of them hands back.
// The caller runs the rest, and so meets an error in a replicate just as a local build does.
func (r *studyRun) sendToCluster() error {
	r.staysHere = true
	if r.save(); isUnstorable(r.saveErr) {
		r.tell("a study stays on this machine: %v", r.saveErr)
		return nil
	} else if r.saveErr != nil {
		return fmt.Errorf("cannot write to the cache, which --on slurm needs: %w", r.saveErr)
	}
	defer r.cell.standAside()()
	wanted := span{0, r.N}
	for attempt := 0; ; attempt++ {
		a, err := r.submit(wanted)
		if err != nil {
			return err
		}
		if err = a.await(); err != nil || a.wanted.To < wanted.To {
			_ = r.cell.job.Cluster.Queue.Cancel(a.id) // the supervisor cancels again, and reports a failure
		}
		if wanted = a.wanted; err != nil || r.missing.within(wanted) == nil {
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
	return errors.Is(err, value.ErrUnstorable) || errors.Is(err, errBulky)
}

func (r *studyRun) tell(format string, args ...any) {
	at := r.cell.node.At
	r.cell.send(event{Kind: told, Text: fmt.Sprintf("%s:%d: %s", at.File, at.Line, fmt.Sprintf(format, args...))})
}

// standAside stops the cell's clock and lets another cell have its processor, until the result is called.
func (c *cellStudies) standAside() (resume func()) {
	// A cell that runs again for its values holds a lock, on which the cells in all the slots may come to wait.
	yields := !c.job.OneAtATime && c.entries[c.node.index] == nil
	c.job.Cluster.used.Store(true)
	c.send(event{Kind: queued, Node: c.node.index})
	if yields {
		c.slots.leave()
	}
	return func() {
		if yields {
			c.slots.take(c.node.index)
		}
		c.send(event{Kind: resumed, Node: c.node.index})
	}
}

// submit queues one job array for the replicates that are missing within wanted.
func (r *studyRun) submit(wanted span) (*array, error) {
	c, todo := r.cell, r.missing.within(wanted)
	base, err := c.base()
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
	if a.id, err = c.job.Cluster.Queue.Submit(batchScript(base.binary, a.dir), len(a.shares), c.job.Cluster.Resources); err != nil {
		return nil, err
	}
	r.tell("submitted job %s: %d replicates in %d tasks", a.id, todo.count(), len(a.shares))
	return a, nil
}

// taskCount aims at half a minute a task, with up to 100 tasks, or as many as leave half of each time limit to spare.
func (r *studyRun) taskCount() int {
	cluster := r.cell.job.Cluster
	if cluster.Tasks > 0 {
		return cluster.Tasks
	}
	work := r.timeLeft() * float64(runtime.GOMAXPROCS(0))
	tasks := min(max(work/30, 2), 100)
	for _, limit := range []time.Duration{cluster.Limits.Time, cluster.Resources.Time} {
		if limit > 0 {
			tasks = max(tasks, 2*work/limit.Seconds())
		}
	}
	return int(math.Ceil(min(tasks, float64(r.N))))
}

// batchScript keeps a log of its own. A task that leaves none has not seen the folder.
func batchScript(binary, dir string) string {
	return fmt.Sprintf("#!/bin/sh\ncd %s || exit\nexec >\"$SLURM_ARRAY_TASK_ID.log\" 2>&1\n%s=%s exec %s\n",
		slurm.Quote(dir), workerVariable, taskRole, slurm.Quote(binary))
}

func (r *studyRun) writeOrder(a *array) (err error) {
	c := r.cell
	o := order{
		Build: cache.Build(), Float: FloatFingerprint(), Job: c.job, Limits: c.job.Cluster.Limits,
		Node: c.node.index, Study: r.id, Shares: a.shares,
	}
	o.Job.Cluster, o.Job.Seen, o.Job.Entries = nil, c.plan.files.Seen(), make([]*entry, len(c.entries))
	c.copyNeeds(c.node, o.Job.Entries)
	if o.Job.Root, err = filepath.Abs(o.Job.Root); err != nil {
		return err
	}
	return writeJSON(filepath.Join(a.dir, orderFile), o)
}

// copyNeeds copies the entries of all that a node needs, directly or not. Others may still be changing.
func (s *scheduler) copyNeeds(n *node, entries []*entry) {
	for _, need := range n.needs {
		if entries[need.index] == nil {
			entries[need.index] = s.entries[need.index]
			s.copyNeeds(need, entries)
		}
	}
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

// A clusterBase is what all the jobs of one worker share.
type clusterBase struct {
	dir, binary string
	maxTasks    int
}

// newBase copies the binary to the shared folder, since the nodes may not see it, and it may be replaced while jobs wait.
func (c *clusterRun) newBase() (base clusterBase, err error) {
	if base.maxTasks, err = slurm.MaxTasks(); err != nil {
		return base, err
	}
	if err = os.MkdirAll(c.Dir, 0o700); err == nil {
		base.dir, err = os.MkdirTemp(c.Dir, "worker")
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
