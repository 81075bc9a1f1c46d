package eval

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// IsElementwise reports whether f is a mere formula. If that gives a number for a number, then for a vector it gives
// what it would for each element, or else fails.
func IsElementwise(f starlark.Value) bool { return isElementwise(f, 0) }

func isElementwise(f starlark.Value, depth int) bool {
	const deepest = 3 // which also ends a recursion
	if b, ok := f.(*builtin); ok {
		return b.OfFloat != nil || b.IsPure
	}
	fn, is := f.(*Function)
	if !is || depth > deepest {
		return false
	}
	visit := func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.ReturnStmt, *syntax.ExprStmt, *syntax.Ident, *syntax.Literal, *syntax.ParenExpr, *syntax.IndexExpr, *syntax.DotExpr:
		case *syntax.AssignStmt:
			_, isName := node.LHS.(*syntax.Ident)
			is = is && isName && node.Op == syntax.EQ
		case *syntax.UnaryExpr:
			is = is && node.Op == syntax.MINUS
		case *syntax.BinaryExpr:
			is = is && (isArithmetic(node.Op) || node.Op == syntax.EQ)
		case *syntax.CallExpr:
			method, isMethod := node.Fn.(*syntax.DotExpr)
			is = is && (isMethod && slices.Contains([]string{"pdf", "cdf", "sf"}, method.Name.Name) || isElementwise(fn.Fixed(node.Fn), depth+1))
		default:
			is = false
		}
		return is
	}
	for _, statement := range fn.Body {
		syntax.Walk(statement, visit)
	}
	return is
}
