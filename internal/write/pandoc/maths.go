package pandoc

import (
	"strings"

	"litreport/internal/weave"
)

// displayed returns n as an equation, or nil if it is no displayed formula.
func displayed(n weave.Inline) *weave.Equation {
	switch n := n.(type) {
	case *weave.Equation:
		return n
	case *weave.Array:
		return displayed(n.Math)
	case *weave.Math:
		if n.Display {
			return &weave.Equation{Math: n}
		}
	}
	return nil
}

func (c *chapter) formula(e *weave.Equation) (f Formula, ok bool) {
	text, faults := c.respell(c.ctx, c.kit, e.Math)
	c.faults.Add(faults...)
	return Formula{Text: text, Display: e.Math.Display, Number: e.Number, At: e.Math.At}, faults == nil
}

// math writes a formula within a line. The fault of one that cannot be read is a warning only in a Quarto book that is not run,
// whose pages show the same code.
func (c *chapter) math(e *weave.Equation) []Node {
	switch f, ok := c.formula(e); {
	case !ok:
		return c.dialect.Code(oneLine(e.Math.TeX))
	case f.Text == "":
		return nil
	default:
		return c.dialect.Math(f)
	}
}

// array makes a formula of each element of a row, so that a line can end between them.
func (c *chapter) array(a *weave.Array) (nodes []Node) {
	for i, element := range strings.Split(a.Math.TeX, `\;\allowbreak `) {
		if i > 0 {
			nodes = append(nodes, c.text(" ")...)
		}
		part := *a.Math
		part.TeX = element
		nodes = append(nodes, c.math(&weave.Equation{Math: &part})...)
	}
	return nodes
}

func (c *chapter) equation(e *weave.Equation) (blocks []Node) {
	switch f, ok := c.formula(e); {
	case !ok:
		blocks = c.listing(Printed, e.Math.TeX, "")
	case f.Text != "":
		blocks = c.dialect.Equation(f)
	}
	for _, row := range e.Rows {
		blocks = c.marked(row, blocks)
	}
	return c.marked(e.Anchor, blocks)
}

func (c *chapter) equationMarks(e *weave.Equation) []Node {
	marks := c.mark(e.Anchor)
	for _, row := range e.Rows {
		marks = append(marks, c.mark(row)...)
	}
	return marks
}
