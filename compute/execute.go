package compute

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/builtin"
	"litreport/compute/calc/lang"
	"litreport/compute/calc/value"
	"litreport/internal/cache"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/theory/montecarlo"
)

// An execution is one run of one cell.
type execution struct {
	*builtin.Run
	studies *cellStudies
	json    []byte
}

// execute runs a cell, and returns the values that it bound, frozen, even if it ended in an error.
func (s *scheduler) execute(n *node) (run *execution, values starlark.StringDict, err error) {
	studies := &cellStudies{scheduler: s, node: n}
	run = &execution{Run: builtin.NewRun(montecarlo.WithRunner(context.Background(), studies.complete)), studies: studies}
	run.Files, studies.effects = s.plan.files, &run.Effects
	if n.Kind == cell.Block {
		run.Random = new(montecarlo.NewStream(n.chapter.Seed, n.streamName()))
	}
	for _, need := range n.needs {
		run.Accuracy = run.Accuracy.Join(s.entries[need.index].Accuracy)
	}
	names, err := s.prepare(n, run.Thread)
	if err != nil {
		return run, nil, err
	}
	program, err := n.unit.Compile(names.Has)
	if err != nil {
		return run, nil, err
	}

	s.send(event{Kind: started, Node: n.index})
	defer s.send(event{Kind: ended, Node: n.index})
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	values, err = program.Init(run.Thread, names)
	last := values[lang.Last]
	delete(values, lang.Last)
	value.Freeze(starlark.Tuple(slices.Collect(maps.Values(values))))
	if err == nil && last != nil {
		err = s.showLast(n, run, last)
	}
	return run, values, err
}

// prepare fetches a cell's inputs, and returns all the names that it finds defined.
func (s *scheduler) prepare(n *node, thread *starlark.Thread) (starlark.StringDict, error) {
	inputs, err := s.fetch(n.inputs)
	if err != nil {
		return nil, err
	}
	loaded := map[string]starlark.StringDict{}
	for source, names := range n.loads {
		if loaded[source], err = s.fetch(names); err != nil {
			return nil, err
		}
	}
	thread.Load = func(_ *starlark.Thread, source string) (starlark.StringDict, error) { return loaded[source], nil }
	names := maps.Clone(builtin.Names)
	names["params"] = s.plan.paramsOf(n)
	maps.Copy(names, inputs)
	return names, nil
}

func (s *scheduler) showLast(n *node, run *execution, last starlark.Value) (err error) {
	switch {
	case n.Kind == cell.Inline:
		return run.ShowInline(last)
	case n.Kind == cell.Typed:
		return run.CheckTyped(n.typed.number, n.typed.tol, n.typed.se, last)
	case n.Kind == library:
		return run.KeepChecks(last)
	case n.isClaim():
		return cmp.Or(builtin.RefuseBareCondition(last), run.Show(last))
	case s.job.JSON:
		if run.json, err = builtin.JSON(last); err != nil {
			return err
		}
		return run.KeepChecks(last)
	}
	return run.Show(last)
}

// entryOf records a run. failure is the error that the cell is allowed to show, if it had one.
func (s *scheduler) entryOf(run *execution, values starlark.StringDict, recipe cache.Key, failure error) *entry {
	run.Finish()
	e := &entry{Bound: values.Keys(), Outputs: run.Outputs, Warnings: run.Warnings, Drew: run.Drew, Accuracy: run.Accuracy, JSON: run.json}
	if e.Unseen = run.UnseenChecks(values); failure != nil {
		e.Outputs = append(e.Outputs, result.Output{Error: failure.Error()})
	}
	parts := []string{recipe.String()}
	for _, name := range slices.Sorted(slices.Values(run.Read)) {
		hash, _ := s.plan.files.Hash(name) // empty for the missing file that caused the failure
		e.Files, parts = append(e.Files, result.File{Path: name, SHA256: hash}), append(parts, name, hash)
	}
	e.Key = cache.NewKey(parts...)
	return e
}
