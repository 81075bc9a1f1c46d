package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
)

// This file says what becomes of a cell in a language other than calc, R and Python.

var (
	shells = []string{"bash", "sh", "zsh"}
	// runEngines are those of knitr's engines that R's driver runs, and textEngines those that only show their text.
	runEngines  = slices.Concat(shells, []string{"asis", "block", "block2", "cat", "css", "js"})
	textEngines = []string{"verbatim", "embed", "comment"}
	// drawnByQuarto need programs in the browser.
	drawnByQuarto = []string{"mermaid", "dot", "ojs"}
)

// hostOf returns the guest whose process takes a cell in some language, or "" if none does.
func (p *state) hostOf(language string) string {
	switch {
	case isGuest(language):
		return language
	case slices.Contains(textEngines, language), p.runsKnitr() && slices.Contains(runEngines, language):
		return cell.R
	case slices.Contains(shells, language) && !p.sawCellOfPython:
		return cell.R
	}
	return ""
}

// applyEngine turns a cell's language into options, once its own are read.
func (p *state) applyEngine(c *Cell, n *ast.FencedCodeBlock) {
	o := &c.Options
	switch {
	case isGuest(c.Language):
	case slices.Contains(textEngines, c.Language):
		o.own["eval"] = false
		if c.Language == "comment" {
			o.own["include"] = false
			p.noteHidden(n.Pos())
		}
	case c.host == cell.R:
		o.own["engine"] = c.Language
	}
}

// unrunCell handles a cell that nothing can run. It is a listing where no result of Quarto's is lost, and else an error.
func (p *state) unrunCell(c *Cell) {
	const quiet = "#| eval: false"
	c.Placeholder = slices.Contains(cellKinds, label.KindOf(c.Label))
	meant := diag.DidYouMean(c.Language, []string{Language, cell.Python})
	switch {
	case slices.Contains(drawnByQuarto, c.Language):
		p.diags.Add(diag.Warnf(c.At, "a cell in %s is not drawn, so at most its code shows", c.Language).
			WithHint("save the picture as SVG, and show it with ![](name.svg)"))
	case p.sawCellOfPython && !p.runsKnitr() && meant == "":
		p.diags.Add(diag.Warnf(c.At, "this cell in %s is not run, as Quarto runs none beside Python", c.Language).
			WithHint("say so with " + quiet + ", or run a shell's command from Python with !command"))
	default:
		hint := cmp.Or(meant, "rewrite it in one of those, show it unrun with "+quiet+", or build with --no-execute")
		for _, kind := range label.Kinds {
			if kind.Role == label.Theorem && strings.EqualFold(kind.Name, c.Language) {
				hint = "that is bookdown's spelling; write a div, as in ::: {#" + kind.Prefix + "-name}"
			}
		}
		p.diags.Add(diag.Errorf(c.At, "this cell is in %s, and only calc, R, Python and the shell are run", c.Language).WithHint(hint))
		c.Placeholder = true
	}
}
