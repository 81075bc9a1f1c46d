package compute

import (
	"encoding/json"
	"maps"
	"slices"

	"litreport/compute/kernel"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/source/cell"
)

// The cells of a kernel that is no kernel.Namespace are steps of a session: a node that runs them all in one process.
// Each step is a node too, which needs the session and takes its own part of the outcome.

// addFetches puts a step before n for each value that n takes from another language.
func (p *Plan) addFetches(n *node) (problems diag.List) {
	ch := n.chapter
	n.fetches = make([]*node, len(n.code.Fetches))
	for i, c := range n.code.Fetches {
		readsName := slices.ContainsFunc(n.code.Reads, func(read kernel.Read) bool { return read.Name == c.Language })
		if readsName && ch.bindersAbove(n.position, c.Language, n.Scope) != nil {
			continue // the author has given that name to something else
		}
		code, found := p.kernelOf(c).Parse(c)
		if problems.Add(found...); code != nil {
			n.fetches[i] = &node{Cell: c, chapter: ch, position: len(ch.nodes), kernel: p.kernelOf(c), code: code}
			ch.nodes = append(ch.nodes, n.fetches[i])
		}
	}
	n.position = len(ch.nodes)
	return problems
}

// formSessions gives each step its session. What every edition shows runs in a session of its own, so that a conditional
// step cannot change it in any way. The conditional steps run in a second session, among the others.
func (ch *chapter) formSessions() {
	byLanguage := map[string][]*node{}
	for _, n := range ch.nodes {
		if _, ok := n.kernel.(kernel.Namespace); !ok {
			byLanguage[n.Language] = append(byLanguage[n.Language], n)
		}
	}
	isConditional := func(n *node) bool { return len(n.Scope) > 0 }
	for _, steps := range byLanguage {
		ch.addSession("shared", slices.DeleteFunc(slices.Clone(steps), isConditional))
		for len(steps) > 0 && !isConditional(steps[len(steps)-1]) {
			steps = steps[:len(steps)-1]
		}
		ch.addSession("conditional", steps)
	}
}

// addSession makes a session of steps, and gives it those that have none yet.
func (ch *chapter) addSession(name string, steps []*node) {
	if len(steps) == 0 {
		return
	}
	first := steps[0]
	session := &node{
		Cell:    &cell.Cell{Kind: cell.Session, Language: first.Language, At: diag.Pos{File: ch.File, Line: 1, Column: 1}},
		chapter: ch, kernel: first.kernel, steps: steps,
		code: &kernel.Code{Hash: cache.NewKey(first.Language, name).String()},
	}
	if first.At.File == ch.File {
		session.At = first.At
	}
	for i, n := range steps {
		if n.session != nil {
			continue
		}
		n.session, n.step = session, i
		for _, above := range slices.Backward(steps[:i]) {
			if above.Kind == cell.Block && above.visibleFrom(n.Scope) {
				n.follows = above
				break
			}
		}
	}
}

// linkSession adds what a node needs as a session, as a step, or as a cell that fetches values.
func (p *Plan) linkSession(n *node) {
	if n.Kind == cell.Session {
		n.params = slices.Sorted(maps.Keys(p.program.Params))
	}
	for _, need := range append([]*node{n.session, n.follows}, n.fetches...) {
		if need != nil {
			p.need(n, []*node{need}, n.At)
		}
	}
}

// sessionRecipe covers what a session's steps are, but not where they stand.
func (n *node) sessionRecipe() string {
	parts := []any{n.chapter.Dir, n.chapter.Defaults}
	var scopes []int
	for _, step := range n.steps {
		// Scopes are numbered anew, since conditional prose above them shifts their numbers.
		var path []int
		for _, scope := range step.Scope {
			if !slices.Contains(scopes, scope) {
				scopes = append(scopes, scope)
			}
			path = append(path, slices.Index(scopes, scope))
		}
		parts = append(parts, step.Kind, step.code.Hash, step.Options, step.Describes, path)
	}
	recipe, _ := json.Marshal(parts) // options are plain data
	return string(recipe)
}

// neededIDs returns the ids of the cells that n needs. A fetch is not published, so what it needs stands for it.
func (n *node) neededIDs() (ids []string) {
	for _, need := range n.needs {
		more := []string{need.id}
		if need.Kind == cell.Fetch {
			more = need.neededIDs()
		}
		for _, id := range more {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
