package study

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"litreport/compute/study/slurm"
	"litreport/internal/diag"
)

// An array is one job array of a study, as the worker that submitted it sees it.
type array struct {
	study   *studyRun
	id, dir string
	// shares bound the work of each task. wanted shrinks when a task hands replicates back.
	shares []span
	wanted span
	// tasks is squeue's last answer.
	tasks map[int]slurm.Task
	// What the user was last told.
	toldDone    int
	toldReasons []string
}

// maxSilences is how many calls of squeue in a row may fail, as they do while a controller restarts.
const maxSilences = 20

// await loads ranges as they appear, until all that are wanted are in or no task is left to bring them.
// Results come through the file system, so squeue is needed only to notice losses, and is asked ever more rarely.
func (a *array) await() error {
	cluster := a.study.cell.Session
	start, asked, silences := time.Now(), time.Now(), 0
	for {
		interval := min(max(time.Since(start)/4, 2*time.Second), time.Minute)
		time.Sleep(interval / 10)
		var ended bool
		if time.Since(asked) >= interval {
			tasks, err := cluster.Queue.Tasks(a.id, asked)
			silences++
			if err == nil {
				a.tasks, silences = tasks, 0
				ended = !slices.ContainsFunc(a.unfinished(), func(i int) bool { return !tasks[i].Ended() })
			} else if silences == maxSilences {
				return err
			}
			asked = time.Now()
			cluster.Shared.Scratch(cluster.Queue.Name) // marks it as in use
		}
		// After squeue, so that all that an ended task wrote is found.
		if err := a.collect(); err != nil || ended || a.unfinished() == nil {
			return err
		}
	}
}

// unfinished lists the tasks that owe a wanted replicate.
func (a *array) unfinished() (tasks []int) {
	owed := a.study.missing.within(a.wanted)
	for i, share := range a.shares {
		if owed.within(share) != nil {
			tasks = append(tasks, i)
		}
	}
	return tasks
}

func (a *array) collect() error {
	files, _ := os.ReadDir(a.dir)
	for _, file := range files {
		var n notice
		// One that is half written is read next time.
		if !strings.HasSuffix(file.Name(), noticeSuffix) || readJSON(filepath.Join(a.dir, file.Name()), &n) != nil {
			continue
		}
		if n.Refusal != nil {
			return *n.Refusal
		}
		if n.HandsBack < a.wanted.To {
			a.wanted.To = n.HandsBack
			a.study.tell("job %s: a replicate failed or cannot be stored, so this machine takes over from number %d", a.id, n.HandsBack)
		}
	}
	a.study.cell.ranges.list()
	a.study.load()
	a.showProgress()
	return nil
}

func (a *array) showProgress() {
	a.study.showProgress()
	if done := len(a.shares) - len(a.unfinished()); done > a.toldDone && a.wanted.To == a.study.N {
		a.toldDone = done
		a.study.tell("job %s: %d of %d tasks done", a.id, done, len(a.shares))
	}
	// Some reasons, such as PartitionTimeLimit, never pass, so each is told once.
	for i := range a.shares {
		task := a.tasks[i]
		if task.State == "PENDING" && task.Reason != "None" && !slices.Contains(a.toldReasons, task.Reason) {
			a.toldReasons = append(a.toldReasons, task.Reason)
			a.study.tell("job %s waits in the queue (%s)", a.id, task.Reason)
		}
	}
}

// lastWords returns the last line of a task's log, and whether it left one.
func (a *array) lastWords(task int) (string, bool) {
	log, err := os.ReadFile(filepath.Join(a.dir, fmt.Sprint(task, ".log")))
	text := strings.TrimSpace(string(log))
	return text[strings.LastIndex(text, "\n")+1:], err == nil
}

func (a *array) failedUnseen(task int) bool {
	_, hasLog := a.lastWords(task)
	return !hasLog && a.tasks[task].RanItsScript()
}

// sawNoCache reports whether no task at all found the shared folder, so that another attempt is of no use.
func (a *array) sawNoCache() bool {
	for task := range a.shares {
		if !a.failedUnseen(task) {
			return false
		}
	}
	return true
}

// loss says what became of the first unfinished task.
func (a *array) loss() diag.Diagnostic {
	index := a.unfinished()[0]
	task := a.tasks[index]
	who := fmt.Sprintf("task %s_%d", a.id, index)
	if task.Node != "" {
		who += " on " + task.Node
	}
	if a.failedUnseen(index) {
		return diag.Errorf(diag.Pos{}, "%s cannot see the cache in %s, or cannot write to it", who, a.study.cell.Session.Shared.Dir).WithHint(sharedCacheHint)
	}
	loss := diag.Errorf(diag.Pos{}, "%s ended as %s", who, cmp.Or(task.State, "a job that Slurm no longer lists"))
	if task.Reason == "JobLaunchFailure" {
		loss.Message += " (Slurm could not launch it)"
	}
	if words, _ := a.lastWords(index); words != "" {
		loss.Message += " (" + words + ")"
	}
	switch task.State {
	case "TIMEOUT":
		loss.Hint = "raise --task-time or --tasks"
	case "OUT_OF_MEMORY":
		loss.Hint = "raise --task-memory"
	}
	return loss
}
