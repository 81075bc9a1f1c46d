package lang

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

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

// Operators are the others whose answer in Starlark is not always Python's.
var Operators = []syntax.Token{syntax.MINUS, syntax.SLASHSLASH, syntax.PERCENT, syntax.AMP, syntax.PIPE}

// Updates gives the operator of each augmented assignment.
var Updates = map[syntax.Token]syntax.Token{
	syntax.PLUS_EQ: syntax.PLUS, syntax.MINUS_EQ: syntax.MINUS, syntax.STAR_EQ: syntax.STAR, syntax.SLASH_EQ: syntax.SLASH,
	syntax.SLASHSLASH_EQ: syntax.SLASHSLASH, syntax.PERCENT_EQ: syntax.PERCENT, syntax.AMP_EQ: syntax.AMP, syntax.PIPE_EQ: syntax.PIPE,
}

// plainMethods are the commonest of those that Starlark and Python agree on, which are spared a call.
var plainMethods = []string{"append", "items", "keys", "values"}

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
		if isComparison(e.Op) || slices.Contains(Operators, e.Op) {
			return call("$"+e.Op.String(), e.OpPos, e.X, e.Y)
		}
		if e.Op == syntax.IN {
			return call(Member, e.OpPos, e.X, e.Y)
		}
		if e.Op == syntax.NOT_IN {
			return &syntax.UnaryExpr{OpPos: e.OpPos, Op: syntax.NOT, X: call(Member, e.OpPos, e.X, e.Y)}
		}
	case *syntax.DictExpr:
		return call(NewDict, e.Lbrace, e)
	case *syntax.Comprehension:
		if e.Curly {
			return call(NewDict, e.Lbrack, e)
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
		n.Stmts = block(n.Stmts)
	case *syntax.DefStmt:
		n.Body = block(n.Body)
	case *syntax.ForClause:
		wrap(Iterated, n.For, &n.X)
	case *syntax.ForStmt:
		wrap(Iterated, n.For, &n.X)
		n.Body = block(n.Body)
	case *syntax.WhileStmt:
		wrap(Condition, n.While, &n.Cond)
		n.Body = block(n.Body)
	case *syntax.IfStmt:
		wrap(Condition, n.If, &n.Cond)
		n.True, n.False = block(n.True), block(n.False)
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
		wrap(Sliced, n.Lbrack, &n.X)
	case *syntax.IndexExpr:
		if key, ok := n.Y.(*syntax.Literal); !ok || key.Token != syntax.STRING {
			wrap(Indexed, n.Lbrack, &n.X)
		}
	case *syntax.DotExpr:
		if !slices.Contains(plainMethods, n.Name.Name) {
			wrap(Receiver, n.Dot, &n.X)
		}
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

// update returns an augmented assignment as a call, and any other statement as it is.
func update(stmt syntax.Stmt) syntax.Stmt {
	s, ok := stmt.(*syntax.AssignStmt)
	if !ok {
		return stmt
	}
	_, isUpdate := Updates[s.Op]
	switch target := unparenthesised(s.LHS).(type) {
	case *syntax.Ident:
		current := &syntax.Ident{Name: target.Name, NamePos: target.NamePos}
		if isUpdate {
			s.Op, s.RHS = syntax.EQ, call("$"+s.Op.String(), s.OpPos, current, s.RHS)
		} else if isRestoredUpdate(s) {
			s.RHS = call(Overwrite, s.OpPos, current, s.RHS)
		}
	case *syntax.IndexExpr:
		if isUpdate {
			return &syntax.ExprStmt{X: call("$[]"+s.Op.String(), s.OpPos, call(Element, target.Lbrack, target.X, target.Y), s.RHS)}
		}
	}
	return s
}

func unparenthesised(e syntax.Expr) syntax.Expr {
	if paren, ok := e.(*syntax.ParenExpr); ok {
		return unparenthesised(paren.X)
	}
	return e
}

// block rewrites the statements that become others: augmented assignments and definitions.
func block(stmts []syntax.Stmt) []syntax.Stmt {
	var wrapped []syntax.Stmt
	for _, s := range stmts {
		wrapped = append(wrapped, update(s))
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
