package compute

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/builtin"
	"litreport/compute/calc/lang"
	"litreport/internal/diag"
)

type linkState int

const (
	unlinked linkState = iota
	linking
	linked
)

// link resolves a node's names, and puts it into the plan after all that it needs.
func (p *Plan) link(n *node) {
	if n.state != unlinked {
		return
	}
	n.state, n.inputs, n.loads = linking, map[string][]*node{}, map[string]map[string][]*node{}
	for _, read := range n.unit.Reads {
		if binders := p.bindersFor(n, read); binders != nil {
			n.inputs[read.Name] = binders
			p.need(n, binders, read.At)
			p.warnRebound(n, read, binders[0], read.Name, map[string]bool{})
		}
	}
	for _, load := range n.unit.Loads {
		p.linkLoad(n, load)
	}
	n.state = linked
	p.nodes = append(p.nodes, n)
}

func (p *Plan) need(n *node, binders []*node, at diag.Pos) {
	for _, binder := range binders {
		if binder.state == linking {
			p.problems.Add(diag.Errorf(at, "this leads in a circle of loads, back to the cell at %s", binder.At))
		} else if p.link(binder); !slices.Contains(n.needs, binder) {
			n.needs = append(n.needs, binder)
		}
	}
}

// binders returns the cells among candidates that may bind name as seen from scope, nearest first.
func binders(candidates []*node, name string, scope []int) []*node {
	var found []*node
	for _, n := range slices.Backward(candidates) {
		if b := n.unit.Bind(name); b != nil && len(n.Scope) <= len(scope) && slices.Equal(n.Scope, scope[:len(n.Scope)]) {
			if found = append(found, n); b.Always {
				break
			}
		}
	}
	return found
}

func (n *node) above() []*node { return n.chapter.nodes[:slices.Index(n.chapter.nodes, n)] }

// bindersFor returns the cells that supply a name. It returns nil for a built-in, for params and for an error.
func (p *Plan) bindersFor(n *node, read lang.Read) []*node {
	above := n.above()
	if found := binders(above, read.Name, n.Scope); found != nil {
		return found
	}
	if read.Name == "params" {
		p.linkParams(n)
		return nil
	}
	isBuiltin := builtin.Names.Has(read.Name) || starlark.Universe.Has(read.Name)
	if isBuiltin && (read.Called || !n.isInline()) || !read.Required {
		return nil
	}
	var below []*node
	for _, other := range n.chapter.nodes[len(above)+1:] {
		below = append(below, binders([]*node{other}, read.Name, n.Scope)...)
	}
	switch {
	case n.isInline() && len(below) == 1:
		return below
	case n.isInline() && len(below) > 1:
		p.problems.Add(diag.Errorf(read.At, "%s is bound in several cells below (lines %d and %d) and in none above", read.Name, below[0].At.Line, below[1].At.Line).
			WithHint("give the one that you mean a name of its own"))
	case !isBuiltin && !n.chapter.broken:
		p.problems.Add(diag.Errorf(read.At, "undefined name %s", read.Name).WithHint(p.hintFor(n, read.Name)))
	}
	return nil
}

func (p *Plan) hintFor(n *node, name string) string {
	binds := func(other *node) bool { return other != n && other.unit.Bind(name) != nil }
	if slices.ContainsFunc(n.above(), binds) {
		return "it is bound in conditional content, and names stay inside that"
	}
	if i := slices.IndexFunc(n.chapter.nodes, binds); i >= 0 {
		return fmt.Sprintf("it is bound only further down, at %s", n.chapter.nodes[i].At)
	}
	if slices.Contains(p.params.Names, name) {
		return "a parameter is read as params." + name
	}
	for _, ch := range p.chapters {
		if binders(ch.nodes, name, nil) != nil && ch != n.chapter {
			return fmt.Sprintf("names stay in their chapter; load(%q, %q) brings it in", "/"+ch.File, name)
		}
	}
	if hint := lang.ForeignName(name); hint != "" {
		return hint
	}
	return diag.DidYouMean(name, append(n.chapter.names(), builtin.Spellings()...))
}

func (ch *chapter) names() []string {
	var names []string
	for _, n := range ch.nodes {
		for _, b := range n.unit.Binds {
			names = append(names, b.Name)
		}
	}
	return names
}

func (p *Plan) linkParams(n *node) {
	for _, param := range n.unit.Params {
		if !slices.Contains(p.params.Names, param.Name) {
			hint := diag.DidYouMean(param.Name, p.params.Names)
			if hint == "" {
				hint = "give it a default under params: in report.yml or the front matter"
			}
			p.problems.Add(diag.Errorf(param.At, "there is no parameter %s", param.Name).WithHint(hint))
		}
	}
	for _, name := range p.params.Names {
		if n.unit.AllParams || slices.ContainsFunc(n.unit.Params, func(read lang.Read) bool { return read.Name == name }) {
			n.params = append(n.params, name)
		}
	}
}

func (p *Plan) linkLoad(n *node, load lang.Load) {
	source := p.chapterFor(n.At.File, load)
	if source == nil {
		return
	}
	if n.loads[load.Path] == nil {
		n.loads[load.Path] = map[string][]*node{}
	}
	for _, name := range load.Names {
		found := binders(source.nodes, name.Name, nil)
		if found == nil && !source.broken {
			p.problems.Add(diag.Errorf(name.At, "%s does not bind %s", source.File, name.Name).WithHint(diag.DidYouMean(name.Name, source.names())))
		}
		n.loads[load.Path][name.Name] = found
		p.need(n, found, load.At)
	}
}

// warnRebound warns if the function that owner binds as name uses a name that reader now sees with another value.
func (p *Plan) warnRebound(reader *node, read lang.Read, owner *node, name string, seen map[string]bool) {
	for _, captured := range owner.unit.Bind(name).Captures {
		original := owner
		if owner.unit.Bind(captured) == nil && len(owner.inputs[captured]) > 0 {
			original = owner.inputs[captured][0]
		}
		current := binders(append(slices.Clip(reader.above()), reader), captured, reader.Scope)
		if seen[captured] || original.unit.Bind(captured) == nil || current == nil {
			continue
		}
		if seen[captured] = true; current[0] != original {
			p.problems.Add(diag.Warnf(read.At, "%s uses %s as the cell at %s bound it, not its later value", read.Name, captured, original.At).
				WithHint("pass " + captured + " as an argument"))
		}
		p.warnRebound(reader, read, original, captured, seen)
	}
}
