package lang

import (
	"slices"

	"go.starlark.net/syntax"
)

// slots returns the addresses of a node's own expressions, so that they can be replaced.
func slots(n syntax.Node) []*syntax.Expr {
	var all []*syntax.Expr
	add := func(list []syntax.Expr, others ...*syntax.Expr) {
		all = others
		for i := range list {
			all = append(all, &list[i])
		}
	}
	switch n := n.(type) {
	case *syntax.AssignStmt:
		add(nil, &n.RHS)
	case *syntax.DefStmt:
		add(n.Params)
	case *syntax.ExprStmt:
		add(nil, &n.X)
	case *syntax.IfStmt:
		add(nil, &n.Cond)
	case *syntax.ForStmt:
		add(nil, &n.X)
	case *syntax.WhileStmt:
		add(nil, &n.Cond)
	case *syntax.ReturnStmt:
		add(nil, &n.Result)
	case *syntax.ParenExpr:
		add(nil, &n.X)
	case *syntax.CallExpr:
		add(n.Args, &n.Fn)
	case *syntax.DotExpr:
		add(nil, &n.X)
	case *syntax.Comprehension:
		add(nil, &n.Body)
	case *syntax.ForClause:
		add(nil, &n.X)
	case *syntax.IfClause:
		add(nil, &n.Cond)
	case *syntax.DictEntry:
		add(nil, &n.Key, &n.Value)
	case *syntax.LambdaExpr:
		add(n.Params, &n.Body)
	case *syntax.ListExpr:
		add(n.List)
	case *syntax.TupleExpr:
		add(n.List)
	case *syntax.CondExpr:
		add(nil, &n.Cond, &n.True, &n.False)
	case *syntax.UnaryExpr:
		add(nil, &n.X)
	case *syntax.BinaryExpr:
		add(nil, &n.X, &n.Y)
	case *syntax.SliceExpr:
		add(nil, &n.X, &n.Lo, &n.Hi, &n.Step)
	case *syntax.IndexExpr:
		add(nil, &n.X, &n.Y)
	}
	return slices.DeleteFunc(all, func(slot *syntax.Expr) bool { return *slot == nil })
}
