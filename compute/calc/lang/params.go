package lang

import (
	"go.starlark.net/syntax"

	"litreport/compute/kernel"
	"litreport/internal/diag"
)

// surroundings says what is done with an expression: which field is taken from it, or that it serves as a condition.
type surroundings struct {
	field  map[syntax.Expr]*syntax.DotExpr
	tested map[syntax.Expr]bool
}

func surroundingsIn(file *syntax.File) surroundings {
	s := surroundings{map[syntax.Expr]*syntax.DotExpr{}, map[syntax.Expr]bool{}}
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DotExpr:
			s.field[n.X] = n
		case *syntax.IfStmt:
			s.tested[n.Cond] = true
		case *syntax.IfClause:
			s.tested[n.Cond] = true
		case *syntax.CondExpr:
			s.tested[n.Cond] = true
		case *syntax.WhileStmt:
			s.tested[n.Cond] = true
		case *syntax.ParenExpr:
			s.tested[n.X] = s.tested[n]
		case *syntax.UnaryExpr:
			s.tested[n.X] = n.Op == syntax.NOT
		case *syntax.BinaryExpr:
			if n.Op == syntax.AND || n.Op == syntax.OR {
				s.tested[n.X], s.tested[n.Y] = n.Op == syntax.AND || s.tested[n], s.tested[n]
			}
		}
		return true
	})
	return s
}

// param describes the use of params.name at dot.
func (s surroundings) param(dot *syntax.DotExpr, at diag.Pos) kernel.Param {
	param := kernel.Param{Name: dot.Name.Name, At: at}
	for s.field[dot] != nil {
		dot = s.field[dot]
		param.Fields = append(param.Fields, dot.Name.Name)
	}
	param.Tested = s.tested[dot]
	return param
}
