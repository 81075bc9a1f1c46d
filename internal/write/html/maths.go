package html

import (
	"context"
	"errors"
	"html"

	"litreport/internal/weave"
	"litreport/internal/write/memo"
	"litreport/internal/write/tex"
)

// An inline formula of up to this many bytes is never broken across lines.
const mostKeptWhole = 24

func (w *Writer) typeset(ctx context.Context, k *kit, m *weave.Math) (string, error) {
	formula := k.macros.Formula(m.TeX, m.Display)
	return k.pack.Get(memo.Key(formula), func() (string, error) { return w.katex(formula, ctx, w.sources.Cache) })
}

func (p *page) math(m *weave.Math) {
	if m.Display {
		p.write(`<span class="math display">`)
	} else {
		p.write(`<span class="math inline">`)
	}
	defer p.write("</span>")

	typeset, err := p.typeset(p.ctx, p.kit, m)
	if fault, ok := errors.AsType[*tex.Error](err); ok {
		p.faults.Add(fault.In(m, p.sources.Lenient))
		p.write("<code>", html.EscapeString(m.TeX), "</code>")
		return
	}
	if err != nil {
		p.stop(err)
	}
	if typeset != "" {
		p.hasMaths.Store(true)
	}
	if len(m.Values) > 0 {
		p.write(`<span class="computed-formula"`, originAttribute(m.Values...), ">")
		defer p.write("</span>")
	}
	if !m.Display && !m.FromCell && len(m.TeX) <= mostKeptWhole {
		p.write(`<span class="whole">`)
		defer p.write("</span>")
	}
	p.write(typeset)
}

func (p *page) equation(e *weave.Equation) {
	defer p.keepPreview(p.buffer.Len(), append([]weave.Anchor{e.Anchor}, e.Rows...)...)
	p.open("span", e.Attrs, "equation", "")
	for _, row := range e.Rows {
		p.write("<span", attribute("id", p.id(row)), "></span>")
	}
	p.math(e.Math)
	if e.Number != "" {
		p.write(`<span class="equation-number">(`, escape(e.Number), ")</span>")
	}
	p.write("</span>")
}
