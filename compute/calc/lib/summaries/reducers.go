package summaries

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/large"
	"litreport/theory/dense"
	"litreport/theory/stats"
)

// A Reducer is what a built-in does to plain numbers.
type Reducer struct {
	// Reduce gives NaN if a number is missing, so nobody need look for one beforehand.
	Reduce func(*bind.Run, []float64) float64
	// Least is the fewest numbers that it takes.
	Least int
	// KeepsWhole says that it gives an int for whole numbers.
	KeepsWhole bool
	// ofColumns, if set, gives what Reduce would for each column of a large matrix, but reads the matrix as it lies.
	ofColumns func(*bind.Run, dense.Matrix) []float64
	// ofRows, if set, is quicker than a call of Reduce for each of a few rows.
	ofRows func(r *bind.Run, out []float64, rows dense.Matrix)
}

// Reducers go by the names of their built-ins.
var Reducers = map[string]Reducer{
	"sum":    {addUp, 0, true, columnSums, rowSums},
	"mean":   {meanOf, 1, false, columnMeans, rowMeans},
	"prod":   {Reduce: func(_ *bind.Run, x []float64) float64 { return floats.Prod(x) }},
	"median": {Reduce: medianOf, Least: 1},
	"var":    {Reduce: func(_ *bind.Run, x []float64) float64 { return dense.Variance(x) }, Least: 2},
	"sd":     {Reduce: sdOf, Least: 2},
	"min":    picker(dense.Min),
	"max":    picker(dense.Max),
}

// apply reduces an array, whole or along an axis.
func (reducer Reducer) apply(r *bind.Run, x value.Array, axis *int) (starlark.Value, error) {
	if axis != nil && (*axis < -len(x.Shape) || *axis >= len(x.Shape)) {
		return nil, fmt.Errorf("%s has no axis %d", x, *axis)
	}
	byAxis := axis != nil && len(x.Shape) == 2
	n := len(x.Data)
	if byAxis {
		n = x.Shape[(*axis+2)%2]
	}
	if n < reducer.Least {
		return nil, cmp.Or(x.Complete(), fmt.Errorf("got %d values, want at least %d", n, reducer.Least))
	}
	var reduced []float64
	var out value.Array
	switch {
	case !byAxis:
		reduced = []float64{reducer.Reduce(r, x.Data)}
	case *axis%2 == 0:
		reduced = reducer.eachColumn(r, dense.MatrixOf(x.Shape[0], x.Shape[1], x.Data))
		out.Shape = x.Shape[1:]
	default:
		reduced = reducer.eachRow(r, dense.MatrixOf(x.Shape[0], x.Shape[1], x.Data))
		out.Shape, out.Origin = x.Shape[:1], out.Origin.On(x.Rows)
	}
	if dense.FirstNaN(reduced) >= 0 {
		if err := x.Complete(); err != nil {
			return nil, err
		}
	}
	return out.With(reduced), nil
}

func (reducer Reducer) eachColumn(r *bind.Run, m dense.Matrix) []float64 {
	if reducer.ofColumns != nil && len(m.Data) > dense.Block/8 {
		return reducer.ofColumns(r, m)
	}
	if len(m.Data) > 8*dense.Block {
		return reducer.eachRow(r, m.T())
	}
	room := dense.Borrow(1, len(m.Data)) // getting memory would cost more than the transposing
	defer room.Release()
	columns := dense.MatrixOf(m.Cols, m.Rows, room.Rows[0])
	m.TransposeTo(columns)
	return reducer.eachRow(r, columns)
}

func (reducer Reducer) eachRow(r *bind.Run, m dense.Matrix) []float64 {
	reduced := large.Make[float64](m.Rows)
	fill := func(r *bind.Run, from, to int) {
		reducer.fromRows(r, reduced[from:to], dense.MatrixOf(to-from, m.Cols, m.Data[from*m.Cols:to*m.Cols]))
	}
	if len(m.Data) < dense.Block/4 {
		fill(r, 0, m.Rows)
	} else {
		dense.InRows(m.Rows, m.Cols, Shared(r, fill))
	}
	return reduced
}

func (reducer Reducer) fromRows(r *bind.Run, out []float64, rows dense.Matrix) {
	if reducer.ofRows != nil {
		reducer.ofRows(r, out, rows)
		return
	}
	for i := range out {
		out[i] = reducer.Reduce(r, rows.Row(i))
	}
}

// ofFormulaRows is the step for axis=1.
func (reducer Reducer) ofFormulaRows(t *eval.Thread, args []eval.Value) (starlark.Value, bool) {
	formula, ok := args[0].Object().(*value.Formula)
	if !ok {
		return nil, false
	}
	aside := asideOf(bind.RunOn(t))
	return formula.ReduceRows(reducer.Least, func(out []float64, rows dense.Matrix) {
		aside(func(own *bind.Run) { reducer.fromRows(own, out, rows) })
	})
}

// Shared returns work that reduces numbers as a function that several processors may call at once.
func Shared(r *bind.Run, work func(own *bind.Run, from, to int)) func(from, to int) {
	aside := asideOf(r)
	return func(from, to int) { aside(func(own *bind.Run) { work(own, from, to) }) }
}

// asideOf returns what gives work a run of its own, and hands r the noise that it noted there.
func asideOf(r *bind.Run) func(work func(own *bind.Run)) {
	var noting sync.Mutex
	return func(work func(*bind.Run)) {
		own := r.Replicate(r.Context)
		defer own.Release()
		own.InReplicate = r.InReplicate
		work(own)
		noting.Lock()
		defer noting.Unlock()
		r.Accuracy.Noise = max(r.Accuracy.Noise, own.Accuracy.Noise)
	}
}

func addUp(r *bind.Run, x []float64) float64 {
	if r.InReplicate {
		return dense.Sum(x)
	}
	return noted(r, dense.TotalOf(x), len(x))
}

// noted returns the sum of n terms, and records any digits that cancelled in it.
func noted(r *bind.Run, total dense.Total, n int) float64 {
	if !r.InReplicate {
		r.NoteCancellation(total.Sum, total.Largest*math.Sqrt(float64(n)))
	}
	return total.Sum
}

// mayCancel reports whether a sum of n terms, none above largest, may be at the level of their rounding error.
func mayCancel(largest float64, n int) func(sum float64) bool {
	level := bind.Cancelled * largest * math.Sqrt(float64(n))
	return func(sum float64) bool { return math.Abs(sum) <= level }
}

func rowSums(r *bind.Run, sums []float64, m dense.Matrix) {
	m.RowSums(sums)
	if r.InReplicate {
		return
	}
	isSmall := mayCancel(2*dense.Bound(m.Data), m.Cols)
	for i, sum := range sums {
		if isSmall(sum) {
			addUp(r, m.Row(i))
		}
	}
}

func columnSums(r *bind.Run, m dense.Matrix) []float64 {
	sums, largest := m.ColumnSums()
	if !r.InReplicate && slices.ContainsFunc(sums, mayCancel(largest, m.Rows)) {
		for j, size := range dense.ReduceColumns(m, dense.Largest, math.Max) {
			noted(r, dense.Total{Sum: sums[j], Largest: size}, m.Rows)
		}
	}
	return sums
}

func meanOf(r *bind.Run, x []float64) float64 { return addUp(r, x) / float64(len(x)) }

func rowMeans(r *bind.Run, means []float64, m dense.Matrix) {
	rowSums(r, means, m)
	divide(means, m.Cols)
}

func columnMeans(r *bind.Run, m dense.Matrix) []float64 { return divide(columnSums(r, m), m.Rows) }

func divide(sums []float64, n int) []float64 {
	for i := range sums {
		sums[i] /= float64(n)
	}
	return sums
}

func picker(pick func([]float64) float64) Reducer {
	return Reducer{
		Reduce: func(_ *bind.Run, x []float64) float64 { return pick(x) }, Least: 1, KeepsWhole: true,
		ofColumns: func(_ *bind.Run, m dense.Matrix) []float64 {
			return dense.ReduceColumns(m, pick, func(a, b float64) float64 { return pick([]float64{a, b}) })
		},
	}
}

func medianOf(_ *bind.Run, x []float64) float64 {
	if dense.FirstNaN(x) >= 0 {
		return math.NaN()
	}
	return stats.Quantiles(x, 0.5)[0]
}

func sdOf(_ *bind.Run, x []float64) float64 {
	if variance := dense.Variance(x); variance > 0x1p-400 && variance < 0x1p400 {
		return math.Sqrt(variance)
	}
	scaled, unit := squarable(x)
	return unit * math.Sqrt(dense.Variance(scaled))
}

// squarable returns x in a unit, a power of two, in which its squares neither vanish nor overflow.
func squarable(x []float64) (scaled []float64, unit float64) {
	_, exponent := math.Frexp(value.Largest(x))
	if -200 < exponent && exponent < 200 {
		return x, 1
	}
	for _, term := range x {
		scaled = append(scaled, math.Ldexp(term, 1-exponent))
	}
	return scaled, math.Ldexp(1, exponent-1)
}
