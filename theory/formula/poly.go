package formula

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"litreport/theory/column"
	"litreport/theory/dense"
)

// poly returns the columns of poly(x, degree, raw).
func (d Data) poly(call *Expr) ([]column.Column, error) {
	args, err := arguments(call)
	if err != nil {
		return nil, err
	}
	x, err := d.numbers(args[0])
	if err != nil {
		return nil, err
	}
	degree := 1
	if args[1] != nil {
		degree = int(min(args[1].Number, MaxColumns))
		if args[1].Op != opNumber || degree < 1 || float64(degree) != args[1].Number {
			return nil, fmt.Errorf("the degree in %s must be a whole number from 1", call)
		}
	}
	raw := args[2]
	if raw != nil && raw.Op != opTruth && raw.Text != "T" && raw.Text != "F" {
		return nil, fmt.Errorf("raw in %s must be TRUE or FALSE", call)
	}
	if raw != nil && raw.Text[0] == 'T' {
		powers := make([]column.Column, degree)
		for k := range powers {
			powers[k] = d.computed(func(i int) float64 { return dense.Pow(x[i], float64(k+1)) })
		}
		return powers, nil
	}
	if call.Learnt == nil {
		if distinct := countDistinct(x, degree+1); distinct <= degree {
			return nil, fmt.Errorf("%s needs more than %d distinct values, and there are %d", call, degree, distinct)
		}
		call.Learnt = recurrence(x, degree)
	}
	return d.orthonormal(x, call.Learnt), nil
}

// countDistinct stops at enough.
func countDistinct(x []float64, enough int) int {
	seen := map[float64]bool{}
	for i := 0; i < len(x) && len(seen) < enough; i++ {
		seen[x[i]] = true
	}
	return len(seen)
}

// recurrence returns what defines the polynomials that are orthonormal on x (Stieltjes): x's mean, the constant p₀, and then
// a and b for each degree k, with b p_k = (x − mean − a) p_{k−1} − b′ p_{k−2}, where b′ is the b before.
func recurrence(x []float64, degree int) []float64 {
	centre, constant := mean(x), 1/math.Sqrt(float64(len(x)))
	terms := []float64{centre, constant}
	older, last, b := make([]float64, len(x)), slices.Repeat([]float64{constant}, len(x)), 0.0
	for range degree {
		for i := range x {
			older[i] = (x[i]-centre)*last[i] - b*older[i]
		}
		a := floats.Dot(older, last)
		floats.AddScaled(older, -a, last)
		b = dense.Norm(older)
		floats.Scale(1/b, older)
		terms, older, last = append(terms, a, b), last, older
	}
	return terms
}

// orthonormal evaluates those polynomials, from the first degree on.
func (d Data) orthonormal(x, terms []float64) (columns []column.Column) {
	centre, before := terms[0], 0.0
	older, last := make([]float64, len(x)), slices.Repeat(terms[1:2], len(x))
	for pair := range slices.Chunk(terms[2:], 2) {
		a, b := pair[0], pair[1]
		next := d.computed(func(i int) float64 { return ((x[i]-centre-a)*last[i] - before*older[i]) / b })
		columns, older, last, before = append(columns, next), last, next.Values, b
	}
	return columns
}
