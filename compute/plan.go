// Package compute is the cell engine. Resolve links the cells of a program into a graph before anything runs,
// and Plan.Run takes what it can from the cache and has a child process compute the rest.
package compute

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"litreport/compute/calc/lang"
	"litreport/compute/calc/value"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/source/cell"
	"litreport/internal/source/project"
)

// library is the kind of the cell that stands for a whole .star file.
const library cell.Kind = "library"

// A Plan is a program's cells with all their names resolved.
type Plan struct {
	files  *project.Files
	params *value.Record
	// chapters are the program's, then those that are only loaded from.
	chapters []*chapter
	shown    int
	// nodes are the cells to compute, each after those that it reads.
	nodes    []*node
	problems diag.List
	read     ChapterReader
}

// A ChapterReader returns a chapter that is not part of the program, for load("other.md", …).
type ChapterReader func(file string) (*cell.Chapter, diag.List)

type chapter struct {
	*cell.Chapter
	nodes []*node
	// broken says that a cell did not parse, so that an unknown name may be one that it binds.
	broken bool
}

// A node is a cell with its links.
type node struct {
	*cell.Cell
	chapter *chapter
	unit    *lang.Unit
	typed   typedNumber
	// inputs gives each name's binders, nearest first. There are several where the nearest binds it only in a branch.
	inputs map[string][]*node
	loads  map[string]map[string][]*node
	params []string
	needs  []*node

	state linkState
	index int
}

// Resolve parses the program's cells, finds the source of every name, and sets each cell's ID.
func Resolve(program *cell.Program, files *project.Files, read ChapterReader) (*Plan, diag.List) {
	params, err := paramsRecord(program.Params)
	if err != nil {
		return nil, diag.From(err, diag.Pos{})
	}
	return resolve(program.Chapters, len(program.Chapters), params, files, read)
}

func resolve(chapters []*cell.Chapter, shown int, params *value.Record, files *project.Files, read ChapterReader) (*Plan, diag.List) {
	p := &Plan{files: files, params: params, read: read, shown: shown}
	p.add(chapters...)
	for _, ch := range p.chapters[:p.shown] {
		for _, n := range ch.nodes {
			p.link(n)
		}
	}
	p.identify()
	return p, p.problems
}

// add parses chapters.
func (p *Plan) add(sources ...*cell.Chapter) {
	chapters, problems := make([]*chapter, len(sources)), make([]diag.List, len(sources))
	err := parallel.For(context.Background(), len(sources), func(i int) error {
		chapters[i] = &chapter{Chapter: sources[i]}
		for _, c := range sources[i].Cells {
			problems[i].Add(chapters[i].parse(c)...)
		}
		return nil
	})
	p.problems.Add(diag.From(err, diag.Pos{})...)
	p.problems.Add(slices.Concat(problems...)...)
	for i, ch := range chapters {
		p.chapters = append(p.chapters, cmp.Or(ch, &chapter{Chapter: sources[i], broken: true}))
	}
}

func (ch *chapter) parse(c *cell.Cell) (problems diag.List) {
	n := &node{Cell: c, chapter: ch}
	if n.unit, problems = lang.Parse(c.Code, c.At); n.unit == nil {
		ch.broken = ch.broken || !n.isInline()
		return problems
	}
	if n.isInline() && !n.unit.IsExpression {
		return diag.List{diag.Errorf(c.At, "only one expression can stand here").WithHint("bind names in a cell")}
	}
	if c.Kind == cell.Typed {
		var err error
		if n.typed, err = parseTyped(c); err != nil {
			return diag.From(err, c.At)
		}
	}
	ch.nodes = append(ch.nodes, n)
	return nil
}

func (n *node) isInline() bool { return n.Kind == cell.Inline || n.Kind == cell.Typed }

// chapterFor returns the chapter or .star file that a load statement names, reading it if need be.
func (p *Plan) chapterFor(from string, load lang.Load) *chapter {
	name, err := project.Resolve(from, load.Path)
	if err != nil {
		p.problems.Add(diag.From(err, load.At)...)
		return nil
	}
	if i := slices.IndexFunc(p.chapters, func(ch *chapter) bool { return ch.File == name }); i >= 0 {
		return p.chapters[i]
	}
	isLibrary := path.Ext(name) == ".star"
	text, err := p.files.Text(name)
	if err == nil && !isLibrary && (p.read == nil || !slices.Contains([]string{".md", ".qmd"}, path.Ext(name))) {
		err = fmt.Errorf("load reads a .star file or a chapter, not %s", name)
	}
	if err != nil {
		p.problems.Add(diag.From(err, load.At)...)
		return nil
	}
	source := &cell.Chapter{File: name, Cells: []*cell.Cell{{Kind: library, Code: string(text), At: diag.Pos{File: name, Line: 1, Column: 1}}}}
	if !isLibrary {
		var problems diag.List
		source, problems = p.read(name)
		if p.problems.Add(problems...); problems.Failed() {
			return nil
		}
	}
	p.add(source)
	return p.chapters[len(p.chapters)-1]
}

// identify names each node by its label, or else by its chapter and syntax. Inline values with the same code and inputs
// become one node, and those that differ only in their inputs are numbered in the order of the inputs, not of the prose.
func (p *Plan) identify() {
	rivals := map[string][]*node{}
	for _, n := range p.nodes {
		switch {
		case n.Kind == library:
			n.ID = n.chapter.File
		case n.Label != "":
			n.ID = n.Label
		default:
			n.ID = string(n.Kind) + "-" + cache.NewKey(n.chapter.File, path.Dir(n.At.File), n.unit.Hash).String()[:10]
		}
		rivals[n.ID] = append(rivals[n.ID], n)
	}
	merged := map[*node]bool{}
	for id, nodes := range rivals {
		slices.SortStableFunc(nodes, compareInline)
		count := 1
		for i, n := range nodes[1:] {
			if merged[n] = n.isInline() && compareInline(nodes[i], n) == 0; !merged[n] {
				count++
			}
			if count > 1 {
				n.ID = fmt.Sprintf("%s-%d", id, count)
			}
		}
	}
	p.nodes = slices.DeleteFunc(p.nodes, func(n *node) bool { return merged[n] })
	for i, n := range p.nodes {
		n.index = i
	}
}

func compareInline(a, b *node) int {
	if !a.isInline() {
		return 0
	}
	position := func(n *node) int { return slices.Index(n.chapter.nodes, n) }
	return cmp.Or(
		slices.CompareFunc(a.needs, b.needs, func(x, y *node) int { return cmp.Compare(position(x), position(y)) }),
		cmp.Compare(fmt.Sprint(a.Text, "|", a.Tol, "|", a.SE, a.Refutes, a.Quiet), fmt.Sprint(b.Text, "|", b.Tol, "|", b.SE, b.Refutes, b.Quiet)))
}
