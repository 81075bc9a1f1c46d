package compute

import (
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"litreport/compute/kernel"
	"litreport/internal/diag"
	"litreport/internal/result"
)

// A scheduler is the worker's side of a run. It runs each missed cell as soon as those that it needs are settled.
type scheduler struct {
	plan   *Plan
	job    job
	send   func(event)
	slots  *slots
	guests *guests
	shelf  *shelf
	// isRetired reports that a newer plan has taken over, so that no further cell is to start.
	isRetired func() bool
	// entries[i] is final once tasks[i].settled is closed. It stays nil if the cell failed.
	entries []*entry
	tasks   []task
}

type task struct {
	settled chan struct{}
	// readers counts the missed cells that may still want the values.
	readers atomic.Int32

	mu     sync.Mutex
	values map[string]kernel.Value
}

func newScheduler(plan *Plan, j job, guests *guests, send func(event)) *scheduler {
	free := runtime.GOMAXPROCS(0)
	if j.OneAtATime {
		free = 1
	}
	return &scheduler{
		plan: plan, job: j, send: send, slots: &slots{free: free}, guests: guests, shelf: &shelf{cache: j.Cache},
		entries: j.Entries, tasks: make([]task, len(plan.nodes)),
	}
}

func (s *scheduler) runAll(isRetired func() bool) {
	s.isRetired = isRetired
	var missed []*node
	for i, n := range s.plan.nodes {
		s.tasks[i].settled = make(chan struct{})
		if s.entries[i] != nil || s.job.Postponed != nil && s.job.Postponed[i] {
			close(s.tasks[i].settled)
			continue
		}
		missed = append(missed, n)
		for _, need := range append(slices.Clip(n.needs), n) {
			s.tasks[need.index].readers.Add(1)
		}
	}
	var all sync.WaitGroup
	for _, n := range missed {
		all.Go(func() {
			s.settle(n)
			close(s.tasks[n.index].settled)
			for _, need := range append(slices.Clip(n.needs), n) {
				s.tasks[need.index].release()
			}
		})
	}
	all.Wait()
}

// release frees the values once their last reader is done, so that memory does not grow with the book.
func (t *task) release() {
	if t.readers.Add(-1) == 0 {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.values = nil
	}
}

func (s *scheduler) settle(n *node) {
	for _, need := range n.needs {
		<-s.tasks[need.index].settled
		if s.entries[need.index] == nil {
			return // its error is the cause
		}
	}
	e, problems := s.find(n)
	if problems != nil {
		s.send(event{Kind: failed, Node: n.index, Problems: problems})
	}
	if e == nil {
		return
	}
	s.send(event{Kind: settled, Node: n.index, Entry: e})
	s.entries[n.index] = e.forReaders()
	s.entries[n.index].Steps = e.Steps
}

// find returns a node's entry: from its session, from the cache, or by running it.
func (s *scheduler) find(n *node) (*entry, diag.List) {
	if n.session != nil {
		return s.entries[n.session.index].step(n.step), nil
	}
	s.slots.take(n.index)
	defer s.slots.leave()
	if s.isRetired() {
		return nil, nil
	}
	recipe := s.plan.recipe(n, s.entries)
	if e := s.plan.lookUp(s.job.Cache, recipe, s.guests); e != nil {
		return e, nil
	}
	return s.compute(n, recipe)
}

// compute runs a cell and stores the outcome: the values first, so that an entry implies them.
func (s *scheduler) compute(n *node, recipe recipe) (*entry, diag.List) {
	run := s.execute(n)
	if run.failed() {
		return nil, run.Problems
	}
	s.tasks[n.index].values = run.Values
	e := run.entry(recipe)
	if s.job.Cache == nil || slices.ContainsFunc(e.Files, func(file result.File) bool { return file.SHA256 == "" }) {
		return e, nil // an error about a file that has no hash is not kept
	}
	allStored := true
	for name, v := range run.Values {
		encode := func(w io.Writer) error { return n.namespace().Encode(shelvingWriter{w, s.shelf}, v) }
		if s.job.Cache.Write(e.valueKey(name), encode) != nil {
			allStored = false // it is computed again when it is needed
		}
	}
	if data, err := marshal(e); err == nil {
		s.job.Cache.Put(recipe.of(e), data)
	}
	if allStored {
		run.studies.Discard()
	}
	return e, nil
}

// fetch returns the values of inputs. A name that none of its binders did bind is left out.
func (s *scheduler) fetch(inputs map[string][]*node) (map[string]kernel.Value, error) {
	values := map[string]kernel.Value{}
	for name, binders := range inputs {
		i := slices.IndexFunc(binders, func(n *node) bool { return slices.Contains(s.entries[n.index].Bound, name) })
		if i < 0 {
			continue
		}
		var err error
		if values[name], err = s.valueOf(binders[i], name); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// valueOf returns a value of a settled cell: from memory, from the cache, or by running the cell again.
func (s *scheduler) valueOf(n *node, name string) (v kernel.Value, err error) {
	t := &s.tasks[n.index]
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values == nil {
		t.values = map[string]kernel.Value{}
	}
	if v, ok := t.values[name]; ok {
		return v, nil
	}
	err = s.job.Cache.Read(s.entries[n.index].valueKey(name), func(r io.Reader) (err error) {
		v, err = n.namespace().Decode(shelvingReader{r, s.shelf})
		return err
	})
	if err == nil {
		t.values[name] = v
		return v, nil
	}
	run := s.execute(n)
	if run.failed() || run.Err != nil && run.lostFile() {
		return nil, run.Problems // what it has bound so far is not what it bound before
	}
	t.values = run.Values
	if v, ok := t.values[name]; ok {
		return v, nil
	}
	return nil, run.Err
}
