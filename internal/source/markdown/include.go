package markdown

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/source/project"
)

// Limits on what one chapter includes.
const (
	maxIncludeDepth = 32
	maxIncludes     = 1000
)

type includeState struct {
	open    []string
	count   int
	refused bool
}

// included holds the blocks of an included file, until cut puts them in its place.
type included struct{ block }

// leaf completes a block parser whose block is one line long.
type leaf struct{}

func (leaf) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (leaf) Close(ast.Node, text.Reader, parser.Context)                 {}
func (leaf) CanInterruptParagraph() bool                                 { return true }
func (leaf) CanAcceptIndentedLine() bool                                 { return false }

// includeParser reads {{< include file >}}, alone on a line.
type includeParser struct{ leaf }

func (includeParser) Trigger() []byte { return []byte{'{'} }

func (includeParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	p, line := stateOf(pc), currentLine(reader)
	if !line.hasPrefix("{{<") {
		return nil, parser.NoChildren
	}
	name, ok := includedName(p.withoutComments(line))
	if !ok {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	node := &included{}
	if !p.hidden(parent) {
		p.include(node, name, line.offset(0))
	}
	return node, parser.NoChildren
}

func includedName(line excerpt) (string, bool) {
	code, length := scanShortcode(line)
	if code == nil || code.name != "include" || length < len(line.text) {
		return "", false
	}
	return code.argument, true
}

var hidingSetting = lazy.Regexp(`(?i)\b(?:(?:echo|include|output): *(?:false|no|off)\b|draft: *(?:true|yes|on)\b|profile:)`)

func (p *state) include(node *included, name string, offset int) {
	file, content, ok := p.readIncluded(name, offset)
	if !ok {
		return
	}
	front, body, firstLine := SplitFrontMatter(content)
	if hidingSetting().MatchString(front) {
		p.diags.Add(diag.Errorf(diag.Pos{File: file, Line: 1}, "the front matter of an included file is ignored, so it hides nothing").
			WithHint("set the option on each cell or in the chapter, or put a conditional div around the include"))
	} else if front != "" {
		p.diags.Add(diag.Warnf(diag.Pos{File: file, Line: 1}, "the front matter of an included file is ignored"))
	}
	p.includes.open = append(p.includes.open, file)
	pc := p.newContext()
	root := p.parse(parsers().blocks, p.doc.addFile(file, firstLine, body), pc)
	p.includes.open = p.includes.open[:len(p.includes.open)-1]

	for _, definition := range pc.References() {
		p.context.AddReference(definition)
	}
	dropText(root)
	adopt(node, root)
}

// dropText removes the inlines, which goldmark has read as bare text.
func dropText(n ast.Node) {
	for child := range Children(n) {
		if child.Type() == ast.TypeInline {
			remove(child)
		} else {
			dropText(child)
		}
	}
}

func (p *state) readIncluded(name string, offset int) (file string, content []byte, ok bool) {
	if p.includes.refused {
		return "", nil, false
	}
	at := p.doc.pos(offset)
	file, err := p.locate(name, at)
	if err == nil {
		content, err = p.Files.Text(file)
	}
	chain := slices.Concat([]string{p.File}, p.includes.open, []string{file})
	p.includes.count++
	switch {
	case name == "":
		p.fail(offset, "write {{< include _file.md >}}", "the include names no file")
	case len(p.includes.open) == maxIncludeDepth:
		p.includes.refused = true
		p.fail(offset, "", "includes are nested more than %d deep", maxIncludeDepth)
	case p.includes.count > maxIncludes || len(p.doc.Source)+len(content) > project.MaxSourceSize:
		p.includes.refused = true
		p.fail(offset, "", "a chapter may have %d includes, and %d MB with them", maxIncludes, project.MaxSourceSize>>20)
	case err != nil:
		p.diags.Add(diag.From(err, at)...)
	case slices.Index(chain, file) < len(chain)-1:
		p.fail(offset, "", "the includes form a cycle: %s", strings.Join(chain, " → "))
	default:
		return file, content, true
	}
	return "", nil, false
}

// locate finds a file beside the one that names it or else, as Quarto does, beside the chapter.
func (p *state) locate(name string, at diag.Pos) (string, error) {
	file, err := project.Resolve(cmp.Or(at.File, p.File), name)
	if at.File != p.File && (err != nil || !p.Files.Exists(file)) {
		if other, err := project.Resolve(p.File, name); err == nil && p.Files.Exists(other) {
			return other, nil
		}
	}
	return file, err
}

// An Include is a place that names a file to include.
type Include struct {
	File string
	At   diag.Pos
}

// Includes lists what a chapter includes in any edition or in a comment, itself or through other files. It makes no file an input.
func Includes(files *project.Files, chapter string) []Include {
	p := newState(Options{Files: files, File: chapter})
	all, seen := []Include{{File: chapter}}, map[string]bool{chapter: true}
	for i := 0; i < len(all); i++ {
		for name, line := range includedNames(files.Peek(all[i].File)) {
			at := diag.Pos{File: all[i].File, Line: line, Column: 1}
			if file, err := p.locate(name, at); err == nil && !seen[file] {
				all, seen[file] = append(all, Include{file, at}), true
			}
		}
	}
	return all[1:]
}

// includedNames yields each name with its line, but for those that a code span or a listing of Markdown shows as typed.
func includedNames(text []byte) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		var fence []byte // of the open listing or cell
		number, asTyped := 0, false
		for line := range bytes.Lines(text) {
			number++
			line = bytes.TrimSpace(line)
			ticks := max(runLength(line, '`'), runLength(line, '~'))
			before, _, found := bytes.Cut(line, []byte("{{<"))
			switch {
			case fence != nil && ticks == len(line) && bytes.HasPrefix(line, fence):
				fence, asTyped = nil, false
			case fence == nil && ticks >= 3 && !bytes.Contains(line[ticks:], []byte("`")):
				fence, asTyped = line[:ticks], listsMarkdown(string(line))
			case found && !asTyped && !bytes.HasSuffix(before, []byte("`")) && !bytes.HasSuffix(before, []byte("{")):
				code, _ := scanShortcode(excerpt{text: line[len(before):]})
				if code != nil && code.name == "include" && !yield(code.argument, number) {
					return
				}
			}
		}
	}
}
