package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// This file has knitr's ways to take a cell's code, or a part of the chapter, from elsewhere.

var chunkSyntax = sync.OnceValue(func() (syntax struct{ reference, readChunk, heading, allLabels, setsEval *regexp.Regexp }) {
	syntax.reference = regexp.MustCompile(`^(\s*)<<(.+)>>\s*$`)
	syntax.readChunk = regexp.MustCompile(`(?m)^[^#\n]*\bread_chunk\(\s*(?:path\s*=\s*)?["']([^"']+)["']\s*\)`)
	syntax.heading = regexp.MustCompile(`^#+\s*(?:@knitr|-{4,})\s*([^,]*?)(?:,.*|[\s-]*)\s*$`)
	syntax.allLabels = regexp.MustCompile(`^(knitr::)?all_labels\(\)$`)
	syntax.setsEval = regexp.MustCompile(`opts_chunk\$set\([^` + "`" + `]*\beval\s*=\s*[^T\s]`)
	return syntax
})

// A chunk is R code that other cells can name.
type chunk struct{ label, code string }

// peekOptions returns a cell's own options by knitr's names, and its code. It reports no fault.
func (p *state) peekOptions(n *ast.FencedCodeBlock) (options map[string]settings.Value, code string) {
	options = map[string]settings.Value{}
	lines := p.optionLines(n)
	for _, layer := range [][]settings.Line{p.knitrHeader(p.header(n)), p.asYAML(n, lines)} {
		for _, pair := range settings.Parse(layer, &diag.List{}).Pairs() {
			options[strings.ReplaceAll(pair.Name, "-", ".")] = pair.Value
		}
	}
	for i := len(lines); i < n.Lines().Len(); i++ {
		line := n.Lines().At(i)
		code += string(line.Value(p.doc.Source))
	}
	return options, code
}

// listChunks notes the R cells under n, since one may name a later one. What the edition hides is gone by now, and cannot be named.
func (p *state) listChunks(n ast.Node) {
	for child := range Children(n) {
		fence, ok := child.(*ast.FencedCodeBlock)
		if !ok {
			p.listChunks(child)
			continue
		}
		if cellLanguage(p.info(fence)) != cell.R {
			continue
		}
		options, code := p.peekOptions(fence)
		if strings.TrimSpace(code) != "" {
			p.chunks = append(p.chunks, chunk{options["label"].Text(), code})
		}
		for _, call := range chunkSyntax().readChunk.FindAllStringSubmatch(code, -1) {
			if file, err := project.Resolve(p.File, call[1]); err == nil {
				p.chunks = append(p.chunks, chunksOfScript(string(p.Files.Peek(file)))...)
			}
		}
	}
}

// chunksOfScript cuts a script at lines such as "## ---- label ----".
func chunksOfScript(script string) (chunks []chunk) {
	for line := range strings.Lines(script) {
		if heading := chunkSyntax().heading.FindStringSubmatch(line); heading != nil {
			chunks = append(chunks, chunk{label: heading[1]})
		} else if len(chunks) > 0 {
			chunks[len(chunks)-1].code += strings.TrimRight(line, "\r\n") + "\n"
		}
	}
	return chunks
}

func (p *state) chunkCode(name string) (string, bool) {
	i := slices.IndexFunc(p.chunks, func(c chunk) bool { return c.label == name })
	if i < 0 || name == "" {
		return "", false
	}
	return p.chunks[i].code, true
}

// borrowCode gives an R cell the code that its ref.label, its own label or its lines of <<label>> name.
func (p *state) borrowCode(c *Cell) {
	switch names := c.Options.refLabel; {
	case names.IsExpression() && chunkSyntax().allLabels.MatchString(names.Text()):
		c.Code = ""
		for _, other := range p.chunks {
			c.Code += other.code
		}
	case names.IsExpression():
		names.Fail(`list the labels, as in ref.label=c("a", "b")`, "the option ref.label cannot be this R expression")
	case names.Present():
		c.Code = ""
		for _, name := range names.Texts() {
			code, found := p.chunkCode(name)
			if !found {
				p.fail(c.Pos(), "if this edition hides that cell, hide this one too", "no R cell of this chapter has the label %s", name)
			}
			c.Code += code
		}
	case c.Code == "":
		c.Code, _ = p.chunkCode(c.Options.label.Text())
	}
	c.Code = p.expandChunks(c.Code, nil)
}

// expandChunks replaces each line of <<label>>, but for those of the chunks that are open. As in knitr, an unknown one stays.
func (p *state) expandChunks(code string, open []string) string {
	var whole strings.Builder
	for line := range strings.Lines(code) {
		match := chunkSyntax().reference.FindStringSubmatch(line)
		if match == nil {
			whole.WriteString(line)
			continue
		}
		indent, name := match[1], match[2]
		inner, found := p.chunkCode(name)
		if p.includes.count++; !found || slices.Contains(open, name) || p.includes.count > maxIncludes {
			whole.WriteString(line)
			continue
		}
		for line := range strings.Lines(p.expandChunks(inner, append(slices.Clip(open), name))) {
			whole.WriteString(indent + line)
		}
	}
	return whole.String()
}

// includeChildren puts the files that a cell names under child in its place. It leaves the cell, to be refused, if an option
// might hide some of them: knitr would pass that on to their cells.
func (p *state) includeChildren(n *ast.FencedCodeBlock) {
	options, _ := p.peekOptions(n)
	files, eval := options["child"], options["eval"].Setting()
	if !files.Present() || files.IsExpression() {
		return
	}
	for name := range options {
		if !slices.Contains([]string{"child", "label", "eval", "cache"}, name) {
			return
		}
	}
	if !options["eval"].Present() && !chunkSyntax().setsEval.Match(p.doc.Source) {
		eval = p.Defaults.eval
	}
	if eval != true && eval != false {
		return
	}
	hidden := p.hidden(n.Parent())
	node := replace(n, &included{})
	if eval == true && !hidden {
		for _, name := range files.Texts() {
			p.include(node, name, n.Pos())
		}
	}
}
