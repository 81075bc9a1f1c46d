package lang

import (
	"slices"

	"go.starlark.net/syntax"

	"litreport/compute/kernel"
	"litreport/internal/diag"
)

// A LiteralCall is a call of an outer name on one literal text, such as r("coef(fit)").
type LiteralCall struct {
	Name, Text string
	At         diag.Pos
}

// findLiteralCalls returns them in order of appearance. The engine can so know them before the cell runs.
func (u *Unit) findLiteralCalls() (calls []LiteralCall) {
	syntax.Walk(u.file, func(n syntax.Node) bool {
		call, ok := n.(*syntax.CallExpr)
		if !ok || len(call.Args) != 1 {
			return true
		}
		name, isName := call.Fn.(*syntax.Ident)
		text, isLiteral := call.Args[0].(*syntax.Literal)
		if isName && isLiteral && text.Token == syntax.STRING && outerNames(name) != nil &&
			slices.ContainsFunc(u.Reads, func(read kernel.Read) bool { return read.Name == name.Name }) {
			calls = append(calls, LiteralCall{name.Name, text.Value.(string), u.pos(text.TokenPos)})
		}
		return true
	})
	return calls
}
