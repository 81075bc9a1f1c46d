package lang

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// restoreOperators turns each * that stands for ** or @ into a call, with Python's precedence.
func restoreOperators(file *syntax.File, swapped map[spot]string) (err error) {
	operator := func(p syntax.Position) string { return swapped[spot{p.Line, p.Col}] }
	syntax.Walk(file, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.AssignStmt); ok && operator(s.OpPos) != "" {
			if name, ok := s.LHS.(*syntax.Ident); ok {
				s.Op, s.RHS = syntax.EQ, call("$"+operator(s.OpPos), s.OpPos, &syntax.Ident{Name: name.Name, NamePos: name.NamePos}, s.RHS)
			} else {
				err = syntax.Error{Pos: s.OpPos, Msg: operator(s.OpPos) + "= needs a plain name on its left"}
			}
		}
		for _, slot := range slots(n) {
			if b, ok := (*slot).(*syntax.BinaryExpr); ok && isProduct(b) && hasSwap(b, operator) {
				*slot = rehang(b, operator)
			}
		}
		return true
	})
	return err
}

// isRestoredUpdate reports whether s was written as x **= y or x @= y.
func isRestoredUpdate(s *syntax.AssignStmt) bool {
	c, ok := s.RHS.(*syntax.CallExpr)
	if !ok || c.Lparen != s.OpPos || s.OpPos == syntax.Start(s.LHS) { // keepLast puts all in one place
		return false
	}
	name, ok := c.Fn.(*syntax.Ident)
	return ok && (name.Name == Power || name.Name == Product)
}

func isProduct(b *syntax.BinaryExpr) bool {
	return b.Op == syntax.STAR || b.Op == syntax.SLASH || b.Op == syntax.SLASHSLASH || b.Op == syntax.PERCENT
}

// chain returns the operators of a run such as a * b / c, from right to left.
func chain(b *syntax.BinaryExpr) []*syntax.BinaryExpr {
	var links []*syntax.BinaryExpr
	for ok := true; ok && isProduct(b); b, ok = b.X.(*syntax.BinaryExpr) {
		links = append(links, b)
	}
	return links
}

func hasSwap(b *syntax.BinaryExpr, operator func(syntax.Position) string) bool {
	return slices.ContainsFunc(chain(b), func(link *syntax.BinaryExpr) bool { return operator(link.OpPos) != "" })
}

// rehang rebuilds a run of products: powers first and from the right, then the rest from the left.
func rehang(b *syntax.BinaryExpr, operator func(syntax.Position) string) syntax.Expr {
	links := chain(b)
	for i, link := range links {
		if operator(link.OpPos) != "**" {
			continue
		}
		base := &link.X
		if i+1 < len(links) {
			base = &links[i+1].Y
		}
		// A sign binds more loosely than a power: -2**2 is -(2**2).
		for sign, ok := (*base).(*syntax.UnaryExpr); ok; sign, ok = (*base).(*syntax.UnaryExpr) {
			base = &sign.X
		}
		*base = call(Power, link.OpPos, *base, link.Y)
	}
	product := links[len(links)-1].X
	for _, link := range slices.Backward(links) {
		switch operator(link.OpPos) {
		case "@":
			product = call(Product, link.OpPos, product, link.Y)
		case "":
			link.X, product = product, link
		}
	}
	return product
}

// keepLast saves the value of a closing expression, and reports whether there is one.
func keepLast(file *syntax.File) bool {
	if len(file.Stmts) == 0 {
		return false
	}
	last, ok := file.Stmts[len(file.Stmts)-1].(*syntax.ExprStmt)
	if ok {
		file.Stmts[len(file.Stmts)-1] = assign(Last, last.X)
	}
	return ok
}

func call(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{Name: name, NamePos: at}, Lparen: at, Args: args, Rparen: at}
}

func assign(name string, value syntax.Expr) syntax.Stmt {
	at := syntax.Start(value)
	return &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: &syntax.Ident{Name: name, NamePos: at}, RHS: value}
}

func literal(text string, at syntax.Position) syntax.Expr {
	return &syntax.Literal{Token: syntax.STRING, TokenPos: at, Raw: starlark.String(text).String(), Value: text}
}
