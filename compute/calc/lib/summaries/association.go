package summaries

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/theory/dense"
)

// A measure returns the matrix that relates each pair of columns.
type measure func(columns dense.Matrix) (dense.Matrix, error)

func covariances(columns dense.Matrix) (dense.Matrix, error) { return dense.Covariance(columns), nil }

func correlations(columns dense.Matrix) (dense.Matrix, error) {
	all := dense.Covariance(columns)
	for j := range all.Rows {
		variance, first := all.Row(j)[j], columns.Data[j]
		if !(variance > 0x1p-400+0x1p-60*first*first && variance < 0x1p400) { // a constant may have a variance of rounding error
			return rescaledCorrelations(columns)
		}
	}
	return standardised(all), nil
}

// rescaledCorrelations takes columns that may be constant, or too large or too small to square.
func rescaledCorrelations(columns dense.Matrix) (dense.Matrix, error) {
	variables := columns.T()
	for j := range variables.Rows {
		scaled, _ := squarable(variables.Row(j))
		if dense.Min(scaled) == dense.Max(scaled) {
			return dense.Matrix{}, fmt.Errorf("the variable at index %d is constant, so it has no correlation", j)
		}
		copy(variables.Row(j), scaled)
	}
	return standardised(dense.Covariance(variables.T())), nil
}

// standardised turns covariances into correlations, in place.
func standardised(all dense.Matrix) dense.Matrix {
	inverses := make([]float64, all.Rows)
	for i := range inverses {
		inverses[i] = 1 / math.Sqrt(all.Row(i)[i])
	}
	for i := range inverses {
		row := all.Row(i)
		for j := range row {
			row[j] = row[j] * inverses[min(i, j)] * inverses[max(i, j)]
		}
		row[i] = 1
	}
	return all
}

// ofPair returns the measure between the first two columns, and records any digits that cancelled in it.
func ofPair(r *bind.Run, all dense.Matrix) float64 {
	r.NoteCancellation(all.Row(0)[1], math.Sqrt(all.Row(0)[0])*math.Sqrt(all.Row(1)[1]))
	return all.Row(0)[1]
}

// Association is "cor" or "cov" for two or more pairs of finite numbers. It is NaN where those would refuse.
func Association(r *bind.Run, name string, x, y []float64) float64 {
	relate := correlations
	if name == "cov" {
		relate = covariances
	}
	all, err := relate(dense.SideBySide(x, y))
	if err != nil {
		return math.NaN()
	}
	return ofPair(r, all)
}

func association(relate measure) any {
	return func(r *bind.Run, x starlark.Value, y []float64) (starlark.Value, error) {
		if y != nil {
			first, err := bind.As[[]float64](r, x)
			if err != nil {
				return nil, err
			}
			if len(first) != len(y) {
				return nil, fmt.Errorf("the vectors have %d and %d elements", len(first), len(y))
			}
			x = value.NewMatrix(len(y), 2, dense.SideBySide(first, y).Data)
		}
		columns, err := bind.As[*mat.Dense](r, x)
		if err != nil {
			return nil, err
		}
		if rows, cols := columns.Dims(); rows < 2 || value.CheckSize(cols, cols) != nil {
			return nil, errors.New("there must be at least 2 observations, in the rows")
		}
		all, err := relate(dense.Matrix(columns.RawMatrix()))
		if err != nil {
			return nil, err
		}
		if y != nil {
			return starlark.Float(ofPair(r, all)), nil
		}
		return value.NewMatrix(all.Rows, all.Cols, all.Data), nil
	}
}
