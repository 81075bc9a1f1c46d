package frames

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/column"
)

// A call for each of many small groups costs far more than its arithmetic. So a function such as
// lambda g: g["x"] / sum(g["x"]) is first tried on all groups together, one step of its syntax at a time.
// That gives the same bits. It declines what it does not know and whatever fails, and the calls then give the answer or say why.

// A walk goes through one function.
type walk struct {
	*bind.Run
	fn     *eval.Function
	input  *frame.Frame
	groups *grouping
	locals map[string]term
}

// together evaluates the definition on all groups.
func (def definition) together(r *bind.Run, groups *grouping) (all term) {
	before := r.Accuracy.Looseness
	defer func() {
		if all.shape == declined { // the calls may not take every step that the walk did
			r.Accuracy.Looseness = before
		}
	}()
	w := &walk{Run: r, input: def.input, groups: groups}
	argument := term{shape: frames, groups: groups}
	if def.ofColumn {
		argument = ofRows(def.input.Columns[0], groups)
	}
	fn, isAuthors := def.fn.(*eval.Function)
	switch {
	case groups.Count == 0:
		return term{}
	case !isAuthors:
		return w.call(def.fn, []term{argument}, nil)
	case len(fn.Params) != 1 || len(fn.Locals) == 0 || fn.HasVarargs || fn.HasKwargs:
		return term{}
	}
	w.fn, w.locals = fn, map[string]term{fn.Locals[0].First.Name: argument}
	return w.body(fn.Body)
}

// body knows plain assignments, if statements and returns.
func (w *walk) body(statements []syntax.Stmt) term {
	for i, statement := range statements {
		switch s := statement.(type) {
		case *syntax.ReturnStmt:
			return w.result(s.Result)
		case *syntax.IfStmt:
			rest := statements[i+1:]
			return joined(branch(w, s.Cond, (*walk).body, slices.Concat(s.True, rest), slices.Concat(s.False, rest)))
		case *syntax.AssignStmt:
			name, ok := s.LHS.(*syntax.Ident)
			if !ok || s.Op != syntax.EQ {
				return term{}
			}
			if w.locals[name.Name] = w.expression(s.RHS); w.locals[name.Name].shape == declined {
				return term{}
			}
		default:
			return term{}
		}
	}
	return term{}
}

// result is an expression that goes straight into a column, where ints and floats may mix.
func (w *walk) result(e syntax.Expr) term {
	if choice, ok := e.(*syntax.CondExpr); ok {
		return joined(branch(w, choice.Cond, (*walk).result, choice.True, choice.False))
	}
	return w.expression(e)
}

var operators = []syntax.Token{
	syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASH, syntax.SLASHSLASH, eval.Power, syntax.AMP, syntax.PIPE,
	syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE,
}

func (w *walk) expression(e syntax.Expr) term {
	if v := w.fn.Fixed(e); v != nil && value.IsScalar(v) && !bind.HoldsNaN(v, 0) {
		return term{shape: fixed, fixed: v}
	}
	switch e := e.(type) {
	case *syntax.Ident:
		return w.locals[e.Name]
	case *syntax.ParenExpr:
		return w.expression(e.X)
	case *syntax.IndexExpr:
		return w.index(w.expression(e.X), w.expression(e.Y))
	case *syntax.SliceExpr:
		if e.Step == nil {
			return w.expression(e.X).slice(w.bound(e.Lo, 0), w.bound(e.Hi, math.MaxInt32))
		}
	case *syntax.CallExpr:
		return w.callWritten(e)
	case *syntax.DotExpr:
		if x := w.expression(e.X); x.column.Kind == column.Dates && value.DateParts[e.Name.Name] != nil {
			return w.apply(func(x ...starlark.Value) (starlark.Value, error) { return value.DatePart(x[0], e.Name.Name) }, x)
		}
	case *syntax.CondExpr:
		if arms := branch(w, e.Cond, (*walk).expression, e.True, e.False); len(arms) < 2 || arms[0].isWhole() == arms[1].isWhole() {
			return joined(arms)
		}
	case *syntax.ListExpr:
		return w.list(e.List)
	case *syntax.UnaryExpr:
		if e.Op == syntax.MINUS || e.Op == syntax.TILDE {
			return w.apply(func(x ...starlark.Value) (starlark.Value, error) { return starlark.Unary(e.Op, x[0]) }, w.expression(e.X))
		}
	case *syntax.BinaryExpr:
		if slices.Contains(operators, e.Op) && !eval.IsComparison(e.X) {
			return w.operate(e, w.expression(e.X), w.expression(e.Y))
		}
	}
	return term{}
}

func (w *walk) bound(e syntax.Expr, otherwise int) starlark.Value {
	if e == nil {
		return starlark.MakeInt(otherwise)
	}
	return w.expression(e).fixed
}

func (w *walk) list(elements []syntax.Expr) term {
	values := make(starlark.Tuple, len(elements))
	for i, element := range elements {
		t := w.expression(element)
		if t.shape != fixed {
			return term{}
		}
		values[i] = t.fixed
	}
	return term{shape: listed, fixed: values}
}

func (w *walk) callWritten(e *syntax.CallExpr) term {
	var args []term
	named := map[string]starlark.Value{}
	for _, arg := range e.Args {
		pair, ok := arg.(*syntax.BinaryExpr)
		if !ok || pair.Op != syntax.EQ {
			args = append(args, w.expression(arg))
			continue
		}
		named[pair.X.(*syntax.Ident).Name] = w.expression(pair.Y).fixed
	}
	fn, ok := w.fn.Fixed(e.Fn).(starlark.Callable)
	if !ok {
		return term{}
	}
	return w.call(fn, args, named)
}

func (w *walk) operate(e *syntax.BinaryExpr, x, y term) term {
	if e.Op == eval.Power && x.shape == byRow && y.shape == byGroup { // a single exponent has ways of its own
		return term{}
	}
	z := w.apply(func(both ...starlark.Value) (starlark.Value, error) { return w.Operate(e, both[0], both[1]) }, x, y)
	if e.Op == syntax.MINUS && z.shape == byRow {
		w.noteDifferences(x, z)
	}
	return z
}

// noteDifferences records the groups in which all digits cancelled when something was taken from x.
func (w *walk) noteDifferences(x, difference term) {
	largest := func(t term) []float64 {
		switch t.shape {
		case fixed:
			number, _ := value.Number(t.fixed)
			return slices.Repeat([]float64{number}, w.groups.Count)
		case byGroup:
			return t.column.Floats()
		}
		return w.reduced(t.column.Floats(), t.groups, func(_ *bind.Run, x []float64) float64 { return value.Largest(x) })
	}
	if difference.column.Kind != column.Numbers || x.column.Kind == column.Dates || w.InReplicate {
		return
	}
	scales := largest(x)
	for k, outcome := range largest(difference) {
		w.NoteCancellation(outcome, math.Abs(scales[k]))
	}
}

// apply calls a function that works element by element: once if some argument has rows, and otherwise for each group.
func (w *walk) apply(f func(...starlark.Value) (starlark.Value, error), args ...term) term {
	widest := slices.MaxFunc(args, func(a, b term) int { return int(a.shape) - int(b.shape) })
	values := make([]starlark.Value, len(args))
	for i, arg := range args {
		switch {
		case arg.shape == fixed:
			values[i] = arg.fixed
		case arg.shape == byRow && arg.groups == widest.groups:
			values[i] = value.Wrap(arg.column)
		case arg.shape != byGroup || arg.column.FirstMissing() >= 0 || widest.shape > byRow:
			return term{}
		case widest.shape == byGroup:
			values[i] = value.Wrap(arg.column)
		case arg.column.Kind == column.Booleans: // a mask does not count as True and False do
			return term{}
		default:
			values[i] = value.Wrap(arg.column.Spread(widest.groups.Of))
		}
	}
	if widest.shape == byGroup {
		return w.applyToEach(f, values)
	}
	v, err := f(values...)
	if c, ok := v.(value.Column); ok && err == nil && widest.shape == byRow {
		return ofRows(c.Model(), widest.groups)
	}
	if err != nil || widest.shape != fixed || !value.IsScalar(v) || bind.HoldsNaN(v, 0) {
		return term{}
	}
	return term{shape: fixed, fixed: v}
}

// applyToEach takes single values, and columns with an element for each group.
func (w *walk) applyToEach(f func(...starlark.Value) (starlark.Value, error), args []starlark.Value) term {
	results, own := make(starlark.Tuple, w.groups.Count), slices.Clone(args)
	for k := range results {
		for i, arg := range args {
			if c, ok := arg.(value.Column); ok {
				own[i] = c.Index(k)
			}
		}
		var err error
		results[k], err = f(own...)
		if err != nil || results[k].Type() != results[0].Type() {
			return term{}
		}
	}
	c, err := value.AsModel(results)
	if _, isInt := results[0].(starlark.Int); err != nil || isInt != c.Whole || c.Origin != nil || c.Offsets != nil {
		return term{}
	}
	return ofGroups(c.Column)
}

func (w *walk) index(x, key term) term {
	name, isName := starlark.AsString(key.fixed)
	switch {
	case x.shape == frames && isName:
		c, err := w.input.Column(name)
		if err != nil {
			return term{}
		}
		if x.rows != nil {
			c = c.Take(x.rows)
		}
		return ofRows(c.On(nil), x.groups)
	case x.shape == byRow && key.shape == fixed:
		if position, ok := asInt(key.fixed); ok {
			return x.element(slices.Repeat([]float64{float64(position)}, x.groups.Count))
		}
	case x.shape == byRow && key.shape == byGroup && key.column.Kind == column.Numbers && key.column.Whole:
		return x.element(key.column.Values)
	case key.shape == byRow && key.groups == x.groups && key.column.Kind == column.Booleans && key.column.FirstMissing() < 0:
		return x.only(column.Trues(key.column.Truths))
	}
	return term{}
}
