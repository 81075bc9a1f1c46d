// Package compute is the cell engine. Resolve links the cells of a program into a graph before anything runs,
// and Plan.Run takes what it can from the cache and has a child process compute the rest. It knows no language:
// each cell is parsed and run by a kernel.
package compute

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"litreport/compute/kernel"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/project"
)

// A Plan is a program's cells with all their names resolved.
type Plan struct {
	// Unread lists the chapters that cells load and the program lacks. Such a plan cannot run:
	// the caller adds them to Program.Loaded, and resolves again.
	Unread []string

	program *cell.Program
	files   *project.Files
	kernels kernel.Set
	// chapters are the program's, then the files of code that cells load.
	chapters []*chapter
	// nodes are the cells to compute, each after those that it reads.
	nodes    []*node
	problems diag.List
	// These two are nil outside a preview.
	codes   *recent[string, *kernel.Code]
	entries *recent[cache.Key, *entry]
}

type chapter struct {
	*cell.Chapter
	nodes []*node
	// binders lists for each name the nodes that bind it, in reading order.
	binders map[string][]*node
	// shown is false for a chapter or file that is only loaded from.
	shown bool
	// broken says that a cell did not parse, so that an unknown name may be one that it binds.
	broken bool
}

// A node is a cell with its links.
type node struct {
	*cell.Cell
	chapter *chapter
	// position counts within the chapter, and index within the plan.
	position, index int
	kernel          kernel.Kernel
	code            *kernel.Code
	id              string

	// inputs gives each name's binders, nearest first. There are several where the nearest binds it only in a branch.
	inputs map[string][]*node
	loads  map[string]map[string][]*node
	params []string
	needs  []*node

	// A step runs in a session, as the step-th of its steps, and follows the block before it. fetches matches code.Fetches.
	session, follows *node
	step             int
	steps, fetches   []*node

	state    linkState
	captures map[string][]capture
}

// Resolve parses the program's cells, and finds the source of every name.
func Resolve(program *cell.Program, files *project.Files, kernels kernel.Set) (*Plan, diag.List) {
	return (&Plan{program: program, files: files, kernels: kernels}).resolve()
}

func (p *Plan) resolve() (*Plan, diag.List) {
	p.add(slices.Concat(p.program.Chapters, p.program.Loaded)...)
	for _, ch := range p.chapters[:len(p.program.Chapters)] {
		ch.shown = true
		for _, n := range ch.nodes {
			p.link(n)
		}
	}
	p.identify()
	return p, p.problems
}

// add parses chapters.
func (p *Plan) add(sources ...*cell.Chapter) {
	chapters := make([]*chapter, len(sources))
	p.problems.Add(diag.Gather(context.Background(), len(sources), func(i int) (problems diag.List) {
		chapters[i], problems = p.parse(sources[i])
		return problems
	})...)
	for i, ch := range chapters {
		p.chapters = append(p.chapters, cmp.Or(ch, &chapter{Chapter: sources[i], broken: true}))
	}
}

func (p *Plan) parse(source *cell.Chapter) (ch *chapter, problems diag.List) {
	ch = &chapter{Chapter: source, binders: map[string][]*node{}}
	for _, c := range source.Cells {
		language := p.kernelOf(c)
		code, found := p.parseCell(language, c)
		problems.Add(found...)
		if code == nil {
			ch.broken = ch.broken || !c.IsInline()
			continue
		}
		n := &node{Cell: c, chapter: ch, position: len(ch.nodes), kernel: language, code: code}
		problems.Add(p.addFetches(n)...)
		ch.nodes = append(ch.nodes, n)
		for name := range code.Binds {
			ch.binders[name] = append(ch.binders[name], n)
		}
	}
	ch.formSessions()
	return ch, problems
}

func (p *Plan) parseCell(language kernel.Kernel, c *cell.Cell) (*kernel.Code, diag.List) {
	if p.codes == nil {
		return language.Parse(c)
	}
	key := fmt.Sprintf("%#v", *c)
	code, known := p.codes.get(key)
	var problems diag.List
	if !known {
		code, problems = language.Parse(c)
	}
	if len(problems) == 0 {
		p.codes.put(key, code)
	}
	return code, problems
}

// kernelOf returns the kernel that runs a cell. calc judges every typed number, wherever the value comes from.
func (p *Plan) kernelOf(c *cell.Cell) kernel.Kernel {
	if c.Language == "" || c.Kind == cell.Typed {
		return p.kernels[cell.Calc]
	}
	return p.kernels[c.Language]
}

// chapterFor returns the chapter or file of code that a node loads, or nil if it is not at hand.
func (p *Plan) chapterFor(n *node, load kernel.Load) *chapter {
	name, err := project.Resolve(n.At.File, load.Path)
	if err != nil {
		p.problems.Add(diag.From(err, load.At)...)
		return nil
	}
	if i := slices.IndexFunc(p.chapters, func(ch *chapter) bool { return ch.File == name }); i >= 0 {
		return p.chapters[i]
	}
	text, err := p.files.Text(name)
	if err == nil && !slices.Contains([]string{".star", ".md", ".qmd"}, path.Ext(name)) {
		err = fmt.Errorf("load reads a .star file or a chapter, not %s", name)
	}
	if err != nil {
		p.problems.Add(diag.From(err, load.At)...)
		return nil
	}
	if path.Ext(name) != ".star" {
		if !slices.Contains(p.Unread, name) {
			p.Unread = append(p.Unread, name)
		}
		return nil
	}
	library := &cell.Cell{Kind: cell.Library, Language: n.Language, Code: string(text), At: diag.Pos{File: name, Line: 1, Column: 1}}
	p.add(&cell.Chapter{File: name, Cells: []*cell.Cell{library}})
	return p.chapters[len(p.chapters)-1]
}

// namespace returns the kernel of a node that reads or binds names.
func (n *node) namespace() kernel.Namespace { return n.kernel.(kernel.Namespace) }
