package compute

import (
	"slices"

	"litreport/compute/kernel"
	"litreport/internal/diag"
)

// A capture is an outer name that a function uses, with the node whose value it keeps.
type capture struct {
	name   string
	binder *node
}

// warnRebound warns if the function that reader takes from owner uses a name that reader sees with another value.
func (p *Plan) warnRebound(reader *node, read kernel.Read, owner *node) {
	for _, c := range owner.capturesOf(read.Name) {
		current := reader.chapter.bindersAbove(reader.position+1, c.name, reader.Scope)
		if current != nil && current[0] != c.binder {
			warning := diag.Warnf(read.At, "%s uses %s as the cell at %s bound it, not its later value", read.Name, c.name, c.binder.At)
			p.problems.Add(warning.WithHint("pass " + c.name + " as an argument"))
		}
	}
}

// capturesOf returns the captures of a function that n binds, and of those that it calls, whose names the chapter binds
// more than once. The answer is kept, so that a long chain of functions is followed only once.
func (n *node) capturesOf(function string) []capture {
	if found, ok := n.captures[function]; ok {
		return found
	}
	var found []capture
	add := func(c capture) {
		if len(n.chapter.binders[c.name]) > 1 && !slices.ContainsFunc(found, func(other capture) bool { return other.name == c.name }) {
			found = append(found, c)
		}
	}
	// Functions of one cell may call each other in a circle, so they are gathered in a list that grows.
	own := []string{function}
	for i := 0; i < len(own); i++ {
		for _, name := range n.code.Binds[own[i]].Captures {
			if n.code.Binds[name] != nil {
				add(capture{name, n})
				if !slices.Contains(own, name) {
					own = append(own, name)
				}
			} else if binders := n.inputs[name]; binders != nil {
				add(capture{name, binders[0]})
				for _, c := range binders[0].capturesOf(name) {
					add(c)
				}
			}
		}
	}
	if n.captures == nil {
		n.captures = map[string][]capture{}
	}
	n.captures[function] = found
	return found
}
