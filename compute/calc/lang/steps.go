package lang

import (
	"maps"
	"slices"

	"go.starlark.net/syntax"
)

// namesOfStep returns the names that a top-level statement reads, and those that it may change.
// functions holds what each function defined so far reads, and gains those that the statement defines.
func namesOfStep(stmt syntax.Stmt, functions map[string][]string) (reads, changes []string) {
	reads, changes = withCaptures(namesRead(stmt), functions), namesChanged(stmt)
	if definesFunction(stmt) {
		for _, name := range changes {
			functions[name] = reads
		}
	}
	return reads, changes
}

func definesFunction(stmt syntax.Stmt) bool {
	if assignment, ok := stmt.(*syntax.AssignStmt); ok {
		_, isLambda := assignment.RHS.(*syntax.LambdaExpr)
		return isLambda
	}
	_, isDef := stmt.(*syntax.DefStmt)
	return isDef
}

// namesRead includes what a statement changes only in part, or only perhaps, since the old value may live on.
func namesRead(stmt syntax.Stmt) (names []string) {
	var read syntax.Node = stmt
	if assignment, ok := stmt.(*syntax.AssignStmt); ok && assignment.Op == syntax.EQ {
		if _, whole := assignment.LHS.(*syntax.Ident); whole {
			read = assignment.RHS
		}
	}
	for _, id := range outerNames(read) {
		names = append(names, id.Name)
	}
	return names
}

// withCaptures adds the names that the functions among them use, which may have been bound after the functions were.
func withCaptures(names []string, functions map[string][]string) []string {
	found := map[string]bool{}
	for i := 0; i < len(names); i++ {
		if !found[names[i]] {
			found[names[i]] = true
			names = append(names, functions[names[i]]...)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func namesChanged(stmt syntax.Stmt) (names []string) {
	syntax.Walk(stmt, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			names = append(names, n.Name.Name)
			return false
		case *syntax.ForStmt:
			names = append(names, holders(n.Vars)...)
		case *syntax.AssignStmt:
			names = append(names, holders(n.LHS)...)
		case *syntax.ExprStmt:
			names = append(names, changedByCall(n.X)...)
		}
		return true
	})
	return names
}

// changedByCall takes a call whose value is dropped to be there for what it does to its receiver or its arguments.
func changedByCall(e syntax.Expr) (names []string) {
	c, ok := e.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	function, isPlain := c.Fn.(*syntax.Ident)
	switch {
	case !isPlain:
		return holders(c.Fn)
	case function.Name == "print" || function.Name == "show":
		return nil
	}
	for _, arg := range c.Args {
		names = append(names, holders(arg)...)
	}
	return names
}

// holders returns the names whose values hold a target: x and y for x[i].a, y.
func holders(target syntax.Expr) (names []string) {
	switch target := target.(type) {
	case *syntax.Ident:
		return []string{target.Name}
	case *syntax.IndexExpr:
		return holders(target.X)
	case *syntax.DotExpr:
		return holders(target.X)
	case *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr:
		for _, element := range slots(target) {
			names = append(names, holders(*element)...)
		}
	}
	return names
}
