package eval

import (
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// x += y changes an array in place. A loop that also keeps x, as in path.append(x) or old = x, would keep one array
// again and again, which nobody means.

var errKept = value.Hinted("write x = x + y for a new array in each round, or keep x.copy()",
	"this changes the array in place, and so also what the loop has kept of it")

// noteKept finds the updates in a loop whose variable the loop keeps and never binds anew. variables may be nil.
func (c *compiler) noteKept(variables syntax.Expr, body []syntax.Stmt) {
	kept, bound := map[string]bool{}, map[string]bool{}
	var updates []*syntax.AssignStmt
	addNames(bound, variables)
	visit := func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			return false
		case *syntax.ForStmt:
			addNames(bound, n.Vars)
		case *syntax.CallExpr:
			if method, ok := n.Fn.(*syntax.DotExpr); ok && method.Name.Name == "append" && len(n.Args) == 1 {
				addNames(kept, n.Args[0])
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.EQ {
				addNames(bound, n.LHS)
			} else {
				updates = append(updates, n)
			}
			if keepsItsValue(n) {
				addNames(kept, n.RHS)
			}
		}
		return true
	}
	for _, s := range body {
		syntax.Walk(s, visit)
	}
	for _, s := range updates {
		if name, ok := s.LHS.(*syntax.Ident); ok && kept[name.Name] && !bound[name.Name] {
			c.updatesOfKept[s] = true
		}
	}
}

// keepsItsValue is true for a = x, a[k] = x and a += [x]. Assigning into a part of an array copies the numbers.
func keepsItsValue(s *syntax.AssignStmt) bool {
	if s.Op != syntax.EQ {
		_, isList := s.RHS.(*syntax.ListExpr)
		return isList
	}
	element, isElement := s.LHS.(*syntax.IndexExpr)
	if !isElement {
		return true
	}
	switch element.Y.(type) {
	case *syntax.Ident, *syntax.Literal, *syntax.BinaryExpr:
		return true
	}
	return false
}

// addNames adds the name that e is, or those that it holds as a tuple, a list, a dict or a record.
func addNames(names map[string]bool, e syntax.Expr) {
	var parts []syntax.Expr
	switch e := e.(type) {
	case *syntax.Ident:
		names[e.Name] = true
	case *syntax.ParenExpr:
		parts = []syntax.Expr{e.X}
	case *syntax.TupleExpr:
		parts = e.List
	case *syntax.ListExpr:
		parts = e.List
	case *syntax.DictExpr:
		parts = e.List
	case *syntax.DictEntry:
		parts = []syntax.Expr{e.Value}
	case *syntax.CallExpr:
		if function, ok := e.Fn.(*syntax.Ident); ok && (function.Name == "record" || function.Name == "dict") {
			parts = e.Args
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.EQ { // a named argument
			parts = []syntax.Expr{e.Y}
		}
	}
	for _, part := range parts {
		addNames(names, part)
	}
}

// refuseKept emits what makes an update fail on an array, if its loop keeps the variable x.
func (c *compiler) refuseKept(s *syntax.AssignStmt, x operand) {
	if !c.updatesOfKept[s] {
		return
	}
	c.perform(func(f *frame) Value {
		switch x.in(f).boxed.(type) {
		case *value.Vector, *value.Matrix:
			f.fail(&s.OpPos, errKept)
		}
		return none
	})
}
