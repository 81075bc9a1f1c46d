package lang

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"litreport/compute/calc/foreign"
	"litreport/internal/diag"
)

const unbound = "no line that binds it has run: it may stand in a branch that was not taken, or further down"

// hints gives the likely fix for Starlark's own messages, by a phrase that they hold.
var hints = []struct{ phrase, hint string }{
	{"does not associate", "only ==, !=, <, <=, > and >= form a chain; join the others with and"},
	{"got for, want ':'", "write set([f(k) for k in ks])"},
	{"got ',', want ':'", "braces hold a dict's key: value pairs; a set is written set([1, 2])"},
	{"got '*', want primary", "to take the rest of a list, slice it: first, rest = xs[0], xs[1:]"},
	{"list has no .sort ", "write xs = sorted(xs)"},
	{"invalid slice operand record", "to cut each text of a column, write [s[:2] for s in texts]"},
	{"got for, want", "a comprehension needs square brackets: sum([f(k) for k in ks])"},
	{"NoneType", "None may be a missing value; test for it with is_missing(x)"},
	{"frozen", "values are frozen when their cell ends, and by replicate; change a copy, such as list(xs) or dict(d)"},
	{"got string, want iterable", "list(text) gives a text's characters"},
	{"is not iterable: string", "list(text) gives a text's characters"},
	{"bool not implemented", "int(condition) is 1 or 0"},
	{"got bool, want int", "int(condition) is 1 or 0"},
	{"mask index: got tuple", "write mask[i][j]"},
	{"unknown binary op: string + ", "turn the number into text with fmt(x)"},
	{"unknown binary op: list ", "vector(xs) makes a list do arithmetic element by element"},
	{"* list", "vector(xs) makes a list do arithmetic element by element"},
	{"unknown binary op: range ", "arange(n) is a vector, which does arithmetic"},
	{"unknown binary op: bool ", "int(condition) is 1 or 0"},
	{"unknown binary op: estimate ", "an estimate's number is its .value"},
	{"got estimate, want", "an estimate's number is its .value; agrees(estimate, target) allows for its error"},
	{"list index: got mask", "only a vector takes a mask: vector(xs)[mask]"},
	{"assign to sliceexpr", "give each slice an assignment of its own"},
	{"call of non-function", "if the name is that of a built-in function, a cell above has bound it anew; and a product needs its *"},
	{"keyword argument must have form", "a name has no dots; for na.rm, write drop_missing(x)"},
	{"undefined: ", unbound},
	{"referenced before assignment", unbound},
	{"got '%', want", "the remainder is %, and whole division //"},
	{"got '{', want", "a block is a colon and indented lines, as in Python"},
	{"got float, want int", "convert it with int(x)"},
	{"got indent, want", "the line is indented more than the one above"},
	{"got ':', want", "range(a, b) gives the whole numbers from a up to b-1"},
}

func reword(at diag.Pos, message string) diag.Diagnostic {
	d := diag.Diagnostic{Pos: at, Message: message}
	for _, h := range hints {
		if strings.Contains(message, h.phrase) {
			return d.WithHint(h.hint)
		}
	}
	return d
}

// dottedName returns the names and dots of an expression such as np.linalg.norm, or "" if it has anything else.
func dottedName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Ident:
		return e.Name
	case *syntax.DotExpr:
		if before := dottedName(e.X); before != "" {
			return before + "." + e.Name.Name
		}
	}
	return ""
}

var noSuchMember = regexp.MustCompile(`^(\w+) has no \.(\w+) field or method`)

// foreignMember returns the advice for a method of pandas or NumPy, or for a name of R's that starts like one of ours, as cor.test does.
func (u *Unit) foreignMember(message string) (advice string) {
	match := noSuchMember.FindStringSubmatch(message)
	if match == nil {
		return ""
	}
	owner, member := match[1], match[2]
	if slices.Contains([]string{"frame", "vector", "matrix", "texts", "dates", "mask"}, owner) {
		return foreign.All()["."+member]
	}
	syntax.Walk(u.file, func(n syntax.Node) bool {
		if dot, ok := n.(*syntax.DotExpr); ok && dot.Name.Name == member {
			advice = cmp.Or(advice, foreign.All()[dottedName(dot)])
		}
		return true
	})
	return advice
}
