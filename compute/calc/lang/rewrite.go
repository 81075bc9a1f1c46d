package lang

import (
	"slices"

	"go.starlark.net/resolve"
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

// instrument routes through the engine whatever Starlark would do differently from NumPy. The file must be resolved.
func instrument(file *syntax.File) {
	// Children go first, so that the walk never meets the calls that it adds.
	var path []syntax.Node
	syntax.Walk(file, func(n syntax.Node) bool {
		if n != nil {
			witness(n)
			path = append(path, n)
			return true
		}
		n, path = path[len(path)-1], path[:len(path)-1]
		for _, slot := range slots(n) {
			*slot = replacement(*slot)
		}
		guard(n)
		return true
	})
}

// Comparisons are the operators that compare.
var Comparisons = []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}

func isComparison(op syntax.Token) bool { return slices.Contains(Comparisons, op) }

// witness lets holds(a < b) show both sides.
func witness(n syntax.Node) {
	c, ok := n.(*syntax.CallExpr)
	if !ok || len(c.Args) == 0 {
		return
	}
	name, _ := c.Fn.(*syntax.Ident)
	if b, ok := c.Args[0].(*syntax.BinaryExpr); ok && isComparison(b.Op) && name != nil && name.Name == "holds" {
		c.Args[0] = call(Witness, b.OpPos, literal(b.Op.String(), b.OpPos), b.X, b.Y)
	}
}

func replacement(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.BinaryExpr:
		text, _ := e.X.(*syntax.Literal)
		if isComparison(e.Op) || e.Op == syntax.MINUS || e.Op == syntax.PERCENT && text != nil && text.Token == syntax.STRING {
			return call("$"+e.Op.String(), e.OpPos, e.X, e.Y)
		}
		if e.Op == syntax.IN {
			return call(Member, e.OpPos, e.X, e.Y)
		}
		if e.Op == syntax.NOT_IN {
			return &syntax.UnaryExpr{OpPos: e.OpPos, Op: syntax.NOT, X: call(Member, e.OpPos, e.X, e.Y)}
		}
	case *syntax.LambdaExpr:
		return call(Function, e.Lambda, e, globalsOf(e, e.Lambda))
	}
	return e
}

func guard(n syntax.Node) {
	wrap := func(name string, at syntax.Position, slot *syntax.Expr) {
		if comparison := comparisonIn(*slot); name == Condition && comparison != nil {
			comparison.Name = Condition + comparison.Name // one call in place of two, in the commonest line of a loop
		} else {
			*slot = call(name, at, *slot)
		}
	}
	switch n := n.(type) {
	case *syntax.File:
		n.Stmts = wrapDefs(n.Stmts)
	case *syntax.DefStmt:
		n.Body = wrapDefs(n.Body)
	case *syntax.ForStmt:
		n.Body = wrapDefs(n.Body)
	case *syntax.WhileStmt:
		wrap(Condition, n.While, &n.Cond)
		n.Body = wrapDefs(n.Body)
	case *syntax.IfStmt:
		wrap(Condition, n.If, &n.Cond)
		n.True, n.False = wrapDefs(n.True), wrapDefs(n.False)
	case *syntax.IfClause:
		wrap(Condition, n.If, &n.Cond)
	case *syntax.CondExpr:
		wrap(Condition, n.If, &n.Cond)
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			wrap(Condition, n.OpPos, &n.X)
		}
	case *syntax.BinaryExpr:
		if n.Op == syntax.AND || n.Op == syntax.OR {
			wrap(Condition, n.OpPos, &n.X)
		}
	case *syntax.SliceExpr:
		wrap(Letters, n.Lbrack, &n.X)
	case *syntax.ExprStmt:
		if _, isDoc := n.X.(*syntax.Literal); !isDoc {
			wrap(Discard, syntax.Start(n.X), &n.X)
		}
	}
}

// comparisonIn returns the name that e calls, if e is a rewritten comparison.
func comparisonIn(e syntax.Expr) *syntax.Ident {
	if c, ok := e.(*syntax.CallExpr); ok {
		name, ok := c.Fn.(*syntax.Ident)
		if ok && slices.ContainsFunc(Comparisons, func(op syntax.Token) bool { return name.Name == "$"+op.String() }) {
			return name
		}
	}
	return nil
}

func wrapDefs(stmts []syntax.Stmt) []syntax.Stmt {
	var wrapped []syntax.Stmt
	for _, s := range stmts {
		wrapped = append(wrapped, s)
		if def, ok := s.(*syntax.DefStmt); ok {
			function := &syntax.Ident{Name: def.Name.Name, NamePos: def.Def}
			wrapped = append(wrapped, assign(def.Name.Name, call(Function, def.Def, function, globalsOf(def, def.Def))))
		}
	}
	return wrapped
}

// globalsOf returns a tuple of the globals that a function names.
func globalsOf(function syntax.Node, at syntax.Position) syntax.Expr {
	names := &syntax.TupleExpr{Lparen: at, Rparen: at}
	for _, id := range outerNames(function) {
		names.List = append(names.List, literal(id.Name, at))
	}
	return names
}

// outerNames returns the identifiers below n that refer to the cell's own globals or to names from outside it.
func outerNames(n syntax.Node) []*syntax.Ident {
	var found []*syntax.Ident
	syntax.Walk(n, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && id.Name[0] != '$' {
			if b, ok := id.Binding.(*resolve.Binding); ok && (b.Scope == resolve.Global || b.Scope == resolve.Predeclared) {
				found = append(found, id)
			}
		}
		return true
	})
	return found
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
