package slurm

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Resources are what each task asks for. A zero field leaves the choice to the SBATCH_ variables, and then to the cluster.
type Resources struct {
	Partition string
	Time      time.Duration
	// Memory is in bytes.
	Memory int64
}

func (r Resources) flags() (flags []string) {
	if r.Partition != "" {
		flags = append(flags, "--partition="+r.Partition)
	}
	if r.Time > 0 {
		flags = append(flags, fmt.Sprintf("--time=%d", (r.Time-1)/time.Minute+1))
	}
	if r.Memory > 0 {
		flags = append(flags, fmt.Sprintf("--mem=%dM", (r.Memory-1)>>20+1))
	}
	return flags
}

// A Queue is the user's jobs of one name. It sees and cancels no others, and is safe for concurrent use.
type Queue struct {
	Name string

	submitting sync.Mutex
	closed     bool

	asking sync.Mutex
	asked  time.Time
	jobs   map[string]map[int]Task
	err    error
}

// A Task is one element of a job array, in squeue's words. The zero Task is one that Slurm has forgotten.
type Task struct {
	State, Node, Reason string
}

// Ended reports whether the task will run no further.
func (t Task) Ended() bool {
	return slices.Contains([]string{"", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"}, t.State)
}

// RanItsScript reports whether the task ended by its script's own exit, and not by a failure of Slurm's.
func (t Task) RanItsScript() bool {
	return t.State == "COMPLETED" || t.State == "FAILED" && (t.Reason == "NonZeroExitCode" || t.Reason == "None")
}

// Submit queues a script as an array of tasks numbered from 0, and returns the job's ID. Slurm itself writes no file and
// restarts no task. A call that timed out may have queued a twin, which does the same work until Close cancels it.
func (q *Queue) Submit(script string, tasks int, resources Resources) (string, error) {
	flags := append(resources.flags(), "--parsable", "--job-name="+q.Name, fmt.Sprintf("--array=0-%d", tasks-1),
		"--nodes=1", "--ntasks=1", "--no-requeue", "--chdir=/", "--output=/dev/null", "--error=/dev/null")
	output, err := patiently(func() (string, error) {
		q.submitting.Lock()
		defer q.submitting.Unlock()
		if q.closed {
			return "", errors.New("the jobs were cancelled")
		}
		return run(script, "sbatch", flags...)
	})
	if err != nil {
		return "", err
	}
	// A site's wrapper may print a notice first.
	output = strings.TrimSpace(output)
	id, _, _ := strings.Cut(output[strings.LastIndex(output, "\n")+1:], ";")
	if _, err := strconv.ParseUint(id, 10, 64); err != nil {
		return "", fmt.Errorf("sbatch answered %q, not a job's ID", output)
	}
	return id, nil
}

// Tasks returns a job's tasks by index, as they were at some moment after since. One call of squeue serves all the jobs.
func (q *Queue) Tasks(job string, since time.Time) (map[int]Task, error) {
	q.asking.Lock()
	defer q.asking.Unlock()
	if !q.asked.After(since) {
		var listing string
		q.asked = time.Now()
		listing, q.err = run("", "squeue", append(q.filter(), "--all", "--array", "--states=all", "--noheader", "--format=%F|%K|%T|%N|%r")...)
		q.jobs = parseListing(listing)
	}
	return q.jobs[job], q.err
}

func parseListing(listing string) map[string]map[int]Task {
	jobs := map[string]map[int]Task{}
	for line := range strings.Lines(listing) {
		fields := strings.SplitN(strings.TrimSpace(line), "|", 5)
		if len(fields) < 5 {
			continue
		}
		if index, err := strconv.Atoi(fields[1]); err == nil {
			if jobs[fields[0]] == nil {
				jobs[fields[0]] = map[int]Task{}
			}
			jobs[fields[0]][index] = Task{State: fields[2], Node: fields[3], Reason: fields[4]}
		}
	}
	return jobs
}

// Cancel ends one job.
func (q *Queue) Cancel(job string) error {
	_, err := run("", "scancel", append(q.filter(), "--quiet", job)...)
	return err
}

// Close cancels every job, even one that is being submitted, and refuses any more.
func (q *Queue) Close() error {
	q.submitting.Lock()
	defer q.submitting.Unlock()
	q.closed = true
	_, err := run("", "scancel", append(q.filter(), "--quiet")...)
	return err
}

func (q *Queue) filter() []string {
	flags := []string{"--name=" + q.Name, fmt.Sprint("--user=", os.Getuid())}
	if clusters := os.Getenv("SBATCH_CLUSTERS"); clusters != "" {
		flags = append(flags, "--clusters="+clusters)
	}
	return flags
}
