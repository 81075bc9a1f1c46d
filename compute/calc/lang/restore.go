package lang

import (
	"slices"

	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
)

// restore puts into the tree what the scanner hid from Starlark's parser.
func (s *scanner) restore(file *syntax.File) (err error) {
	syntax.Walk(file, func(n syntax.Node) bool {
		if assignment, ok := n.(*syntax.AssignStmt); ok {
			s.restoreAssignment(assignment)
		}
		for _, slot := range slots(n) {
			if err == nil {
				*slot, err = s.restored(*slot, file.Path)
			}
		}
		return err == nil
	})
	return err
}

func (s *scanner) restored(e syntax.Expr, filename string) (syntax.Expr, error) {
	switch e := e.(type) {
	case *syntax.Literal:
		if hidden := s.hidden[spotOf(e.TokenPos)]; hidden != nil && e.Token != eval.Axis {
			delete(s.hidden, spotOf(e.TokenPos))
			return hidden.parse(filename, e.TokenPos)
		}
	case *syntax.BinaryExpr:
		if isProduct(e) && slices.ContainsFunc(runOf(e, isProduct), s.isSwapped) {
			return s.rehangProducts(e), nil
		}
		if y, ok := e.Y.(*syntax.BinaryExpr); ok && eval.IsComparison(e) && slices.ContainsFunc(runOf(y, isUnion), s.isSwapped) {
			return s.rehangComparisons(e, y), nil
		}
	}
	return e, nil
}

func (s *scanner) restoreAssignment(assignment *syntax.AssignStmt) {
	if op, ok := s.swapped[spotOf(assignment.OpPos)]; ok {
		assignment.Op = op
	}
	// Starlark cannot assign to x[a:b], so that becomes an index.
	if slice, ok := assignment.LHS.(*syntax.SliceExpr); ok {
		assignment.LHS = &syntax.IndexExpr{X: slice.X, Lbrack: slice.Lbrack, Y: asAxis(*slice), Rbrack: slice.Rbrack}
	}
}

func (s *scanner) isSwapped(b *syntax.BinaryExpr) bool {
	_, ok := s.swapped[spotOf(b.OpPos)]
	return ok
}

// unswap gives b the operator that the author wrote.
func (s *scanner) unswap(b *syntax.BinaryExpr) {
	if s.isSwapped(b) {
		b.Op = s.swapped[spotOf(b.OpPos)]
	}
}

func isProduct(b *syntax.BinaryExpr) bool {
	return b.Op == syntax.STAR || b.Op == syntax.SLASH || b.Op == syntax.SLASHSLASH || b.Op == syntax.PERCENT
}

func isUnion(b *syntax.BinaryExpr) bool { return b.Op == syntax.PIPE }

// runOf returns the operators of a run such as a * b / c, from right to left.
func runOf(b *syntax.BinaryExpr, belongs func(*syntax.BinaryExpr) bool) []*syntax.BinaryExpr {
	var links []*syntax.BinaryExpr
	for ok := true; ok && belongs(b); b, ok = b.X.(*syntax.BinaryExpr) {
		links = append(links, b)
	}
	return links
}

// rehangProducts rebuilds a run of products with Python's precedence: powers first and from the right, then the rest from the left.
func (s *scanner) rehangProducts(b *syntax.BinaryExpr) syntax.Expr {
	links := runOf(b, isProduct)
	first := links[len(links)-1].X
	for i, link := range links {
		s.unswap(link)
		if link.Op != eval.Power {
			continue
		}
		base := &first
		if i+1 < len(links) {
			base = &links[i+1].Y
		}
		// A sign binds more loosely than a power: -2**2 is -(2**2).
		for sign, ok := (*base).(*syntax.UnaryExpr); ok; sign, ok = (*base).(*syntax.UnaryExpr) {
			base = &sign.X
		}
		link.X, *base = *base, link
	}
	product := first
	for _, link := range slices.Backward(links) {
		if link.Op != eval.Power {
			link.X, product = product, link
		}
	}
	return product
}

// rehangComparisons turns a < b | c, in which the | stands for a comparison, into a chain.
func (s *scanner) rehangComparisons(chain, unions *syntax.BinaryExpr) syntax.Expr {
	links := runOf(unions, isUnion)
	chain.Y = links[len(links)-1].X
	for _, link := range slices.Backward(links) {
		s.unswap(link)
		if isUnion(link) {
			link.X, chain.Y = chain.Y, link
		} else {
			link.X, chain = chain, link
		}
	}
	return chain
}
