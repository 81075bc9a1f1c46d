package eval

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// isFormula reports whether e has no effect, and depends only on variables. The one named text holds a text.
func (c *compiler) isFormula(e syntax.Expr, text string) bool {
	is := true
	syntax.Walk(e, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.LambdaExpr, *syntax.Comprehension:
			is = false
		case *syntax.CallExpr:
			method, isMethod := node.Fn.(*syntax.DotExpr)
			is = is && (c.namesAny(node.Fn, "len", "int", "float", "str") ||
				isMethod && (method.Name.Name == "get" || comesFrom(method.X, text)))
		}
		return is
	})
	return is
}

// comesFrom reports whether e is the variable, or is made from it by methods and indices, as x.split()[0] is.
func comesFrom(e syntax.Expr, variable string) bool {
	switch e := e.(type) {
	case *syntax.Ident:
		return e.Name == variable
	case *syntax.DotExpr:
		return comesFrom(e.X, variable)
	case *syntax.CallExpr:
		return comesFrom(e.Fn, variable)
	case *syntax.IndexExpr:
		return comesFrom(e.X, variable)
	case *syntax.SliceExpr:
		return comesFrom(e.X, variable)
	}
	return false
}

func (c *compiler) namesAny(e syntax.Expr, builtins ...string) bool {
	return slices.ContainsFunc(builtins, func(name string) bool { return c.namesBuiltin(e, name) })
}

// overDistinct runs [formula for x in texts], with one round for each distinct text whose outcome is a single value.
func (l *loop) overDistinct(f *frame, texts *value.Texts) Value {
	list, known := l.mapped.in(f).boxed.(*starlark.List), make([]starlark.Value, 1+len(texts.Levels)) // by code + 1
	for i, code := range texts.Codes {
		if outcome := known[code+1]; outcome != nil {
			f.check(l.at, list.Append(outcome))
			continue
		}
		l.variables.take(f, Unbox(texts.Index(i)))
		if ended := l.body.run(f); ended.endsLoop() {
			return ended
		}
		if outcome := list.Index(i); value.IsScalar(outcome) {
			known[code+1] = outcome
		}
	}
	return onward
}

// summarised compiles the first argument of a call such as mean(drop_missing(x)). No summary asks which rows are left,
// and to list them would cost several times what it does.
func (c *compiler) summarised(e *syntax.CallExpr) (operand, bool) {
	isSummary := len(e.Args) == 1 && c.namesAny(e.Fn, "len", "sum", "mean", "median", "var", "sd", "min", "max") ||
		len(e.Args) == 2 && c.namesBuiltin(e.Fn, "quantile")
	if !isSummary {
		return operand{}, false
	}
	drop, ok := e.Args[0].(*syntax.CallExpr)
	if !ok || !c.namesBuiltin(drop.Fn, "drop_missing") || len(drop.Args) != 1 || !areAllPositional(drop.Args) {
		return operand{}, false
	}
	return c.hold(func(to operand) {
		callee, args := c.operand(drop.Fn), c.arguments(drop)
		c.put(to, computing(func(f *frame) Value {
			if x, ok := args.positional[0].in(f).boxed.(*value.Vector); ok && value.Current(x) == nil {
				return Unbox(x.Known())
			}
			return args.passTo(f, callee.in(f))
		}))
	}), true
}
