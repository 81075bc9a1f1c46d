package regress

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/theory/dense"
)

// A projection has n² entries, and checking its identities takes n³ steps.
const (
	MaxProjectionRows = 5000
	MaxIdentityRows   = 1000
)

// Projection returns the hat matrix X(XᵀX)⁻¹Xᵀ, formed as QQᵀ from an orthonormal basis so that it is accurate
// for an ill-conditioned X. The columns of X must be independent.
func Projection(ctx context.Context, x mat.Matrix) (*mat.Dense, error) {
	n, m := x.Dims()
	if n > MaxProjectionRows || m > MaxTerms {
		return nil, fmt.Errorf("a projection takes at most %d rows and %d columns, and the matrix is %d×%d", MaxProjectionRows, MaxTerms, n, m)
	}
	if m == 0 {
		return nil, errors.New("the matrix has no columns")
	}
	if n < m {
		return nil, fmt.Errorf("too few rows: %d columns cannot be independent in %d rows", m, n)
	}
	columns := matrixColumns(x)
	if _, err := newMatrix(n, regressorsOf(columns...), false, nil).factor(ctx, m, false); err != nil {
		return nil, err
	}
	basis := mat.NewDense(m, n, nil)
	for j, c := range columns {
		// A second pass of Gram-Schmidt removes what rounding left of the first.
		for range 2 {
			for i := range j {
				q := basis.RawRowView(i)
				floats.AddScaled(c.Values, -floats.Dot(q, c.Values), q)
			}
		}
		floats.ScaleTo(basis.RawRowView(j), 1/length(c.Values), c.Values)
	}
	return product(basis.T(), basis), ctx.Err()
}

// matrixColumns copies the columns of x, named by their indices.
func matrixColumns(x mat.Matrix) []Column {
	_, m := x.Dims()
	columns := make([]Column, m)
	for j := range columns {
		columns[j] = Column{Name: fmt.Sprintf("column %d", j), Values: mat.Col(nil, j, x)}
	}
	return columns
}

// An Identity is an equation that was evaluated. Its sides are taken at the entry where they differ most.
type Identity struct {
	Statement   string
	Left, Right float64
	// Allowed is the gap that rounding error may explain.
	Allowed float64
}

// entryShare is the share of a matrix's largest entry, or of its order for a trace, by which two sides may differ.
const entryShare = 1e-10

// ProjectionIdentities evaluates the algebra of Pₘ, the projection on all m columns of X, and Pₚ, that on the first p.
// If y is not nil, it also compares the quadratic forms in y with the residual sums Sₘ and Sₚ of least squares.
func ProjectionIdentities(ctx context.Context, x *mat.Dense, p int, y []float64) ([]Identity, error) {
	n, m := x.Dims()
	if n > MaxIdentityRows {
		return nil, fmt.Errorf("the identities take at most %d rows, and the matrix has %d", MaxIdentityRows, n)
	}
	if p < 0 || p > m {
		return nil, fmt.Errorf("p must be from 0 to the number of columns, %d, not %d", m, p)
	}
	large, err := Projection(ctx, x)
	if err != nil {
		return nil, err
	}
	small := mat.NewDense(n, n, nil)
	var identities []Identity
	if p > 0 {
		leading := x.Slice(0, n, 0, p)
		if small, err = Projection(ctx, leading); err != nil {
			return nil, err
		}
		identities = append(identities,
			compare("Pₚ Xₚ = Xₚ", product(small, leading), leading),
			compare("Pₘ Xₚ = Xₚ", product(large, leading), leading))
	}
	rest, extra := complement(large), &mat.Dense{}
	extra.Sub(large, small)
	for _, e := range []struct {
		statement     string
		a, b, product mat.Matrix
	}{
		{"Pₘ² = Pₘ", large, large, large},
		{"Pₚ² = Pₚ", small, small, small},
		{"(I − Pₘ)² = I − Pₘ", rest, rest, rest},
		{"Pₘ Pₚ = Pₚ", large, small, small},
		{"Pₚ Pₘ = Pₚ", small, large, small},
		{"(Pₘ − Pₚ)² = Pₘ − Pₚ", extra, extra, extra},
		{"Pₘᵀ (I − Pₘ) = 0", large.T(), rest, mat.NewDiagDense(n, nil)},
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		identities = append(identities, compare(e.statement, product(e.a, e.b), e.product))
	}
	identities = append(identities,
		compare("Pₘᵀ = Pₘ", large.T(), large),
		compare("Pₚᵀ = Pₚ", small.T(), small),
		Identity{"tr Pₘ = m", large.Trace(), float64(m), entryShare * float64(n)},
		Identity{"tr Pₚ = p", small.Trace(), float64(p), entryShare * float64(n)},
		Identity{"tr (I − Pₚ) = n − p", complement(small).Trace(), float64(n - p), entryShare * float64(n)},
		Identity{"tr (Pₘ − Pₚ) = m − p", extra.Trace(), float64(m - p), entryShare * float64(n)})
	if y == nil {
		return identities, nil
	}
	sums, err := sumIdentities(ctx, matrixColumns(x), p, y, rest, extra)
	return append(identities, sums...), err
}

func sumIdentities(ctx context.Context, x []Column, p int, y []float64, rest, extra *mat.Dense) ([]Identity, error) {
	response, total := Column{Name: "y", Values: y}, floats.Dot(y, y)
	large, err := OLS(ctx, response, x, false)
	if err != nil {
		return nil, err
	}
	small := &Fit{RSS: total}
	if p > 0 {
		if small, err = OLS(ctx, response, x[:p], false); err != nil {
			return nil, err
		}
	}
	// The quadratic forms round as yᵀy does, and the residuals as the terms of the fitted values do.
	scale := max(total, smallestScale*smallestScale)
	for _, fit := range []*Fit{small, large} {
		for j, b := range fit.Coef {
			scale += math.Sqrt(fit.RSS) * math.Abs(b) * length(x[j].Values)
		}
	}
	v, allowed := mat.NewVecDense(len(y), y), 1e-14*math.Sqrt(float64(len(y)))*scale
	residuals := product(rest, v).RawMatrix().Data
	return []Identity{
		{"Sₘ = ‖(I − Pₘ) y‖²", large.RSS, floats.Dot(residuals, residuals), allowed},
		{"Sₘ = yᵀ (I − Pₘ) y", large.RSS, mat.Inner(v, rest, v), allowed},
		{"Sₚ − Sₘ = yᵀ (Pₘ − Pₚ) y", small.RSS - large.RSS, mat.Inner(v, extra, v), allowed},
	}, nil
}

func compare(statement string, left, right mat.Matrix) Identity {
	worst := Identity{Statement: statement, Left: left.At(0, 0), Right: right.At(0, 0), Allowed: entryShare}
	rows, columns := left.Dims()
	for i := range rows {
		for j := range columns {
			a, b := left.At(i, j), right.At(i, j)
			if math.Abs(a-b) > math.Abs(worst.Left-worst.Right) {
				worst.Left, worst.Right = a, b
			}
			worst.Allowed = max(worst.Allowed, entryShare*math.Abs(b))
		}
	}
	return worst
}

func product(a, b mat.Matrix) *mat.Dense {
	c := dense.Product(dense.Matrix(mat.DenseCopyOf(a).RawMatrix()), dense.Matrix(mat.DenseCopyOf(b).RawMatrix()))
	return mat.NewDense(c.Rows, c.Cols, c.Data)
}

// complement returns I − P.
func complement(p *mat.Dense) *mat.Dense {
	var c mat.Dense
	c.Scale(-1, p)
	for i := range c.RawMatrix().Rows {
		c.Set(i, i, c.At(i, i)+1)
	}
	return &c
}
