package site

import (
	"context"
	"errors"
	"html"
	"strings"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/site/memo"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/write/tex"
)

// An inline formula of up to this many bytes is never broken across lines.
const mostKeptWhole = 24

func (c *chapter) readMacros() (faults diag.List) {
	for _, macro := range c.Macros {
		if fault, ok := errors.AsType[*tex.Error](c.macros.Define(macro.TeX)); ok {
			faults.Add(fault.At(macro.At))
		}
	}
	return faults
}

func (c *chapter) typeset(ctx context.Context, store *cache.Cache, source string, display bool) (string, error) {
	formula := c.macros.Formula(source, display)
	return c.pack.Get(memo.Key(formula), func() (string, error) { return formula.Typeset(ctx, store) })
}

func (s *sources) place(fault *tex.Error, f *markdown.Formula) diag.Diagnostic {
	if name, ok := strings.CutPrefix(fault.Message, "undefined macro "); ok {
		return diag.Errorf(f.Find(name), "%s", fault.Message).WithHint(fault.Hint)
	}
	placed := fault.At(f.Find(fault.Before))
	placed.Warning = s.book.Lenient
	return placed
}

// Math typesets one of the author's formulas.
func (p *page) Math(f *markdown.Formula) string {
	var cells []*result.Cell
	source := f.TeX(func(c *cell.Cell, base bool) string {
		r := p.resultOf(c)
		cells = append(cells, r)
		return valueTeX(inlineValue(r), f.Display, base)
	})
	typeset, fault := p.formula(source, f.Display)
	if fault != nil {
		p.faults.Add(p.place(fault, f))
		return "<code>" + html.EscapeString(source) + "</code>"
	}
	if !f.Display && len(source) <= mostKeptWhole {
		typeset = `<span class="whole">` + typeset + "</span>"
	}
	if len(cells) == 0 {
		return typeset
	}
	return `<span class="computed-formula"` + originAttribute(cells...) + ">" + typeset + "</span>"
}

// math typesets TeX that a cell produced.
func (p *page) math(source string, display bool, from *result.Cell) string {
	typeset, fault := p.formula(source, display)
	if fault != nil {
		p.faults.Add(diag.Errorf(from.At, "in the output of this cell: %s", fault.Message).WithHint(fault.Hint))
	}
	if display {
		return `<span class="math display">` + typeset + "</span>"
	}
	return `<span class="math inline">` + typeset + "</span>"
}

func (p *page) formula(source string, display bool) (string, *tex.Error) {
	typeset, err := p.typeset(p.ctx, p.store, source, display)
	fault, ok := errors.AsType[*tex.Error](err)
	if err != nil && !ok {
		p.stop(err)
	}
	if typeset != "" {
		p.hasMaths.Store(true)
	}
	return typeset, fault
}

// mixed shows text in which $…$ marks a formula.
func (p *page) mixed(text string, from *result.Cell) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "$")
		source, after, closed := strings.Cut(rest, "$")
		switch {
		case !closed:
			return out.String() + html.EscapeString(text)
		case source == "" || strings.TrimSpace(source) != source || after != "" && after[0] >= '0' && after[0] <= '9':
			out.WriteString(html.EscapeString(before) + "$") // a sum of money
			text = rest
		default:
			out.WriteString(html.EscapeString(before) + p.math(source, false, from))
			text = after
		}
	}
}
