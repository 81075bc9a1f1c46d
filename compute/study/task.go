package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"

	"litreport/internal/diag"
)

const (
	// taskVariable makes the process a task of a job array. It starts in the array's folder.
	taskVariable = "REPORT_TASK"
	orderFile    = "order.json"
	noticeSuffix = ".notice"
)

// An order is what the tasks of one job array are to do.
type order struct {
	Replay json.RawMessage
	Study  string
	Shares []span
}

// A Share is one task's part of an order.
type Share struct {
	Study  string
	Bounds span
}

// A Task asks the engine to run a cell again, from what its Host.Replay returned, until Cell.Complete has computed the share.
type Task struct {
	Replay     []byte
	Share      Share
	Processors int
}

// A Loss ends a task in a way that another attempt may not meet.
type Loss struct{ Cause error }

func (l Loss) Error() string { return l.Cause.Error() }

// A notice is left by a task that another attempt would not help.
type notice struct {
	// Refusal ends the build. Without one, HandsBack is the replicate from which the submitter must go on by itself.
	Refusal   *diag.Diagnostic
	HandsBack int
}

// ServeIfTask turns the process into a task of a job array, and never returns, if a batch script started it.
// Unless it is a Loss, an error from run ends the build.
func ServeIfTask(run func(Task) (handedBack *int, err error)) {
	if os.Getenv(taskVariable) == "" {
		return
	}
	os.Unsetenv(taskVariable) // the task's own worker is no task
	if err := serveTask(run); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serveTask(run func(Task) (*int, error)) error {
	var o order
	if err := readJSON(orderFile, &o); err != nil {
		return err
	}
	index, err := strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_ID"))
	if err != nil || index < 0 || index >= len(o.Shares) {
		return errors.New("SLURM_ARRAY_TASK_ID names no task of this job")
	}
	processors, _ := strconv.Atoi(os.Getenv("SLURM_CPUS_ON_NODE"))
	handedBack, err := run(Task{Replay: o.Replay, Share: Share{o.Study, o.Shares[index]}, Processors: max(processors, 1)})
	_, isLoss := errors.AsType[Loss](err)
	var n notice
	switch {
	case isLoss:
		return err
	case err != nil:
		cause := diag.From(err, diag.Pos{})[0]
		n.Refusal = new(diag.Errorf(diag.Pos{}, "on node %s: %s", os.Getenv("SLURMD_NODENAME"), cause.Message).WithHint(cause.Hint))
	case handedBack != nil:
		n.HandsBack = *handedBack
	default:
		return nil
	}
	return writeJSON(fmt.Sprint(index, noticeSuffix), n)
}

// ErrShareDone stops the cell at the study that a task came for.
var ErrShareDone = errors.New("the task has done its share")

// computeShare stores those of the task's replicates that no one has stored yet.
func (r *studyRun) computeShare() error {
	r.missing = spans{r.cell.Share.Bounds}
	for _, stored := range r.cell.ranges.listed[r.id] {
		r.missing = r.missing.without(stored)
	}
	var failure error
	for len(r.missing) > 0 && failure == nil && r.saveErr == nil {
		failure = r.step()
		if failure != nil || len(r.missing) == 0 || r.isWorthSaving() {
			r.save()
		}
	}
	switch {
	case isUnstorable(r.saveErr):
		r.cell.HandBack(r.unsaved[0].From)
	case r.saveErr != nil:
		return fmt.Errorf("cannot write to the cache: %w", r.saveErr)
	case failure != nil:
		r.cell.HandBack(r.missing[0].From)
	}
	return ErrShareDone
}
