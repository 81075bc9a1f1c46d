package study

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"litreport/internal/cache"
)

// A rangeStore holds the finished ranges of the studies of one recipe. Ranges may have any bounds, and may overlap.
type rangeStore struct {
	group cache.Group
	// listed gives each study's ranges, as of the last call of list.
	listed map[string][]span
}

func openRanges(store *cache.Cache, recipe cache.Key) *rangeStore {
	s := &rangeStore{group: store.Group(recipe)}
	s.list()
	return s
}

func rangeName(study string, s span) string { return fmt.Sprintf("%s.%d.%d", study, s.From, s.To) }

func (s *rangeStore) list() {
	s.listed = map[string][]span{}
	for _, name := range s.group.Names() {
		var found span
		study, bounds, _ := strings.Cut(name, ".")
		if _, err := fmt.Sscanf(bounds, "%d.%d", &found.From, &found.To); err == nil {
			s.listed[study] = append(s.listed[study], found)
		}
	}
}

// load takes in the listed ranges that hold a missing replicate.
func (r *studyRun) load() {
	store := r.cell.ranges
	if store == nil {
		return
	}
	for _, s := range store.listed[r.id] {
		if r.missing.within(s) == nil {
			continue
		}
		name := rangeName(r.id, s)
		if store.group.Read(name, func(from io.Reader) error { return r.Load(from, s.From, s.To) }) == nil {
			r.missing = r.missing.without(s)
		} else {
			store.group.Remove(name) // or a task would take it for done
		}
	}
}

// isWorthSaving spares a cell's first second, and then saves ever less often, so that a long study makes few files.
func (r *studyRun) isWorthSaving() bool {
	c := r.cell
	switch {
	case c.ranges == nil || r.saveErr != nil:
		return false
	case len(r.missing) > 0:
		return r.unsavedTime >= min(max(r.spent/8, time.Second), 30*time.Second)
	}
	// Each task would have to repeat what is not saved.
	return r.unsavedTime >= 50*time.Millisecond && (c.Session != nil || c.spent >= time.Second)
}

// save stores the unsaved ranges, as far as it can.
func (r *studyRun) save() {
	// Outcomes that come faster than this, in bytes a second on one processor, are as quickly made again as read.
	const tooFast = 100e6
	budget := 16<<20 + int64(tooFast*r.unsavedTime.Seconds())*int64(runtime.GOMAXPROCS(0))
	for len(r.unsaved) > 0 && r.saveErr == nil {
		s := r.unsaved[0]
		r.saveErr = r.cell.ranges.group.Write(rangeName(r.id, s), func(w io.Writer) error {
			return r.Save(&cappedWriter{w, budget}, s.From, s.To)
		})
		if r.saveErr == nil {
			r.unsaved = r.unsaved[1:]
		}
	}
	r.unsavedTime = 0
}

var errBulky = errors.New("its results take longer to store than to compute")

type cappedWriter struct {
	io.Writer
	left int64
}

func (w *cappedWriter) Write(data []byte) (int, error) {
	if w.left -= int64(len(data)); w.left < 0 {
		return 0, errBulky
	}
	return w.Writer.Write(data)
}

// Discard removes the ranges, once nothing will run the cell again.
func (c *Cell) Discard() {
	if c.ranges != nil {
		c.ranges.group.Clear()
	}
}
