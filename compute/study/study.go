// Package study completes the simulations of a cell range by range. It stores finished ranges, so that an interrupted
// study resumes, and it sends a long one to a Slurm cluster.
package study

import (
	"fmt"
	"runtime"
	"time"

	"litreport/internal/cache"
	"litreport/theory/montecarlo"
)

// stepTime is the least that the steps of a study grow to take. The first such step is also the probe of its length.
const stepTime = 250 * time.Millisecond

// A Host is the engine, as the studies of one running cell see it.
type Host interface {
	// Keys returns the cell's recipe, and a key that also covers the files that it has read so far.
	Keys() (recipe, inputs cache.Key)
	// Progress hears which share of a study is done, and Tell a line for the user.
	Progress(done float64)
	Tell(text string)
	// StandAside stops the cell's clock and lets another cell have its processor, until resume is called.
	StandAside() (resume func())
	// Replay returns what a task needs to run the cell again.
	Replay() ([]byte, error)
	// HandBack says that a task cannot deliver the replicates from that one on.
	HandBack(from int)
}

// A Cell runs the studies of one execution of a cell, which calls them one after another.
type Cell struct {
	Host
	Cache *cache.Cache
	// Session is set where long studies go to Slurm, and Share in a task there.
	Session *Session
	Share   *Share

	// ranges is nil before the first study, and where there is no cache.
	ranges *rangeStore
	calls  int
	spent  time.Duration
}

// A studyRun is one study on its way to completion.
type studyRun struct {
	*montecarlo.Study
	cell *Cell
	// id tells the study from the others with its cell's recipe.
	id      string
	missing spans
	// This process has run so many replicates in so long, and will run stepSize more at once.
	ran, stepSize int
	spent         time.Duration
	// unsaved took unsavedTime to run. Once saveErr is set, nothing more is saved.
	unsaved     spans
	unsavedTime time.Duration
	saveErr     error
	staysHere   bool
}

// Complete is the cell's montecarlo.Runner. It loads the ranges that are stored, and computes the rest in index order,
// so that an error is always that of the first replicate to fail.
func (c *Cell) Complete(study *montecarlo.Study) error {
	r := c.begin(study)
	if c.Share != nil && c.Share.Study == r.id {
		return r.computeShare()
	}
	r.load()
	for len(r.missing) > 0 {
		if err := r.step(); err != nil {
			return err
		}
		if r.isLong() {
			if err := r.sendToCluster(); err != nil {
				return clusterError{err}
			}
		}
		if r.isWorthSaving() {
			r.save()
		}
	}
	return nil
}

func (c *Cell) begin(study *montecarlo.Study) *studyRun {
	r := &studyRun{Study: study, cell: c, missing: spans{{0, study.N}}, stepSize: runtime.GOMAXPROCS(0)}
	if c.Session == nil {
		r.stepSize *= 16 // keeps the processors busy, at the price of a longer probe
	}
	if c.Cache == nil {
		return r
	}
	recipe, inputs := c.Keys()
	if c.ranges == nil {
		c.ranges = openRanges(c.Cache, recipe)
	}
	c.calls++
	r.id = cache.NewKey(fmt.Sprint(c.calls, study.Stream, study.N), inputs.String()).String()
	return r
}

// step runs the first of the missing replicates.
func (r *studyRun) step() error {
	next, start := r.missing[0], time.Now()
	next.To = min(next.To, next.From+r.stepSize)
	if err := r.Run(next.From, next.To); err != nil {
		return err
	}
	took := time.Since(start)
	r.missing, r.unsaved = r.missing.without(next), r.unsaved.with(next)
	r.ran += next.To - next.From
	r.spent += took
	r.unsavedTime += took
	r.cell.spent += took
	switch {
	case took >= stepTime:
		r.showProgress()
	case next.To-next.From < r.stepSize: // a short gap says nothing of a full step
	case took < stepTime/32:
		r.stepSize *= 8
	default:
		r.stepSize *= 2
	}
	return nil
}

// timeLeft estimates how long this machine would take over the missing replicates.
func (r *studyRun) timeLeft() float64 {
	return r.spent.Seconds() / float64(r.ran) * float64(r.missing.count())
}

func (r *studyRun) showProgress() {
	r.cell.Progress(1 - float64(r.missing.count())/float64(r.N))
}
