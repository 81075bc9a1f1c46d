package lang

import (
	"crypto/sha256"
	"fmt"
	"reflect"

	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
)

// hash names a cell's random stream and its results, so what it makes of any code must never change.
func hash(file *syntax.File) string {
	var text []byte
	var closers []string
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			text, closers = append(text, closers[len(closers)-1]...), closers[:len(closers)-1]
		} else {
			opener, closer := spelling(n)
			text, closers = append(text, opener...), append(closers, closer)
		}
		return true
	})
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// asCall spells ** and @ as calls, and so x **= y as x = x ** y.
var asCall = map[syntax.Token]string{
	eval.Power:   "(*syntax.CallExpr (*syntax.Ident $**)",
	eval.Product: "(*syntax.CallExpr (*syntax.Ident $@)",
}

// spelling returns what stands before and after the children of n.
func spelling(n syntax.Node) (opener, closer string) {
	switch n := n.(type) {
	case *syntax.ParenExpr:
		return "", ""
	case *syntax.BinaryExpr:
		if call, ok := asCall[n.Op]; ok {
			return call, ")"
		}
	case *syntax.AssignStmt:
		if name, isName := n.LHS.(*syntax.Ident); isName && asCall[n.Op] != "" {
			return "(*syntax.AssignStmt =(*syntax.Ident " + name.Name + ")" + asCall[n.Op], "))"
		}
	}
	return "(" + reflect.TypeOf(n).String() + " " + detail(n), ")"
}

// detail returns what tells a node from another of its type that has the same children.
func detail(n syntax.Node) string {
	switch n := n.(type) {
	case *syntax.Ident:
		return n.Name
	case *syntax.Literal:
		return fmt.Sprintf("%s %q", n.Token, fmt.Sprint(n.Value))
	case *syntax.AssignStmt:
		return n.Op.String()
	case *syntax.BranchStmt:
		return n.Token.String()
	case *syntax.UnaryExpr:
		return n.Op.String()
	case *syntax.BinaryExpr:
		if eval.IsComparison(n) && eval.IsComparison(n.X) {
			return "chained " + n.Op.String() // a < b < c is not (a < b) < c
		}
		return n.Op.String()
	case *syntax.IfStmt:
		return fmt.Sprint(len(n.True))
	case *syntax.Comprehension:
		return fmt.Sprint(n.Curly)
	case *syntax.SliceExpr:
		return fmt.Sprint(n.Lo != nil, n.Hi != nil, n.Step != nil)
	}
	return ""
}
