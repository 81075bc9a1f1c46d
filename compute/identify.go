package compute

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"litreport/internal/cache"
	"litreport/internal/source/cell"
)

// IDs returns the name of each cell's entry in the results. Inline cells with the same code and inputs share one.
func (p *Plan) IDs() map[*cell.Cell]string {
	ids := map[*cell.Cell]string{}
	for _, ch := range p.chapters {
		for _, n := range ch.nodes {
			ids[n.Cell] = n.id
		}
	}
	return ids
}

// identify names each node by its label, or else by its chapter and syntax. Inline values with the same code and inputs
// become one node, and those that differ only in their inputs are numbered in the order of the inputs, not of the prose.
func (p *Plan) identify() {
	rivals := map[string][]*node{}
	for _, n := range p.nodes {
		n.id = n.firstID()
		rivals[n.id] = append(rivals[n.id], n)
	}
	merged := map[*node]bool{}
	for id, nodes := range rivals {
		slices.SortStableFunc(nodes, compareInline)
		count := 1
		for i, n := range nodes[1:] {
			merged[n] = n.IsInline() && n.session == nil && compareInline(nodes[i], n) == 0
			if !merged[n] {
				count++
			}
			if count > 1 {
				n.id = fmt.Sprintf("%s-%d", id, count)
			}
		}
	}
	p.nodes = slices.DeleteFunc(p.nodes, func(n *node) bool { return merged[n] })
	for i, n := range p.nodes {
		n.index = i
	}
}

func (n *node) firstID() string {
	switch {
	case n.Kind == cell.Library:
		return n.chapter.File
	case n.Kind == cell.Session:
		return n.Language + "-session-" + cache.NewKey(n.chapter.File, n.code.Hash).String()[:10]
	case n.Label != "":
		return n.Label
	}
	return string(n.Kind) + "-" + cache.NewKey(n.chapter.File, path.Dir(n.At.File), n.code.Hash).String()[:10]
}

func compareInline(a, b *node) int {
	if !a.IsInline() || a.session != nil {
		return 0
	}
	attributes := func(n *node) string { return fmt.Sprint(n.Text, "|", n.Tol, "|", n.SE, n.Refutes, n.Quiet) }
	return cmp.Or(
		slices.CompareFunc(a.needs, b.needs, func(x, y *node) int { return cmp.Compare(x.position, y.position) }),
		cmp.Compare(attributes(a), attributes(b)))
}
