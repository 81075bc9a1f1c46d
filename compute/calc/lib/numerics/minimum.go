package numerics

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/dense"
	"litreport/theory/optim"
)

// A Minimum is that of a function of a vector, or of one Number.
type Minimum struct {
	optim.Minimum
	Number bool
	// Slices has the function along each of the first coordinates, through the minimum.
	Slices []result.Layer
}

var minimumPart = bind.Topic{
	Funcs: []bind.Func{{
		Signature: "minimize(f, start, lower=None, upper=None)",
		Doc: "Finds a local minimum of f near `start`. The function takes a vector, or a number if `start` is one, and needs no " +
			"derivatives or scaling. Each bound is one number or one for each parameter. A trial point at which f fails or is " +
			"`nan` is passed over. It is an error if f falls without end, or levels off so that no one point is the minimum.",
		Example: `x = read_csv("data/mtcars.csv")["mpg"]` + "\nminimize(lambda p: -sum(log(normal(p[0], p[1]).pdf(x))), [15, 5])",
		Do:      minimize,
	}},
	Types: []bind.AnyType{bind.Type[Minimum]{
		Name: "minimum",
		Doc:  "A local minimum. It has no Hessian on a bound, at a kink, or where that is singular.",
		Fields: []bind.Field[Minimum]{
			{Name: "x", Doc: "the place of the minimum", Get: func(m Minimum) any { return m.shaped(m.X) }},
			{Name: "value", Doc: "the function's value there", Get: func(m Minimum) any { return m.Value }},
			{Name: "hessian", Doc: "the matrix of its second derivatives there", Get: func(m Minimum) any {
				if m.Hessian == nil {
					return errNoHessian
				}
				return mat.NewDense(len(m.X), len(m.X), slices.Concat(m.Hessian...))
			}},
			{Name: "se", Doc: "the standard errors, if the function is minus a log-likelihood", Get: Minimum.se},
		},
		Show: func(m Minimum) any {
			var names []string
			for i := range m.X {
				names = append(names, m.name(i))
			}
			return bind.FrameOf(word("term"), append(names, word("least value")), word("value"), slices.Concat(m.X, []float64{m.Value}))
		},
		Plot: func(m Minimum) *result.Figure {
			figure := plots.Panels()
			for i, slice := range m.Slices {
				least := result.Layer{Mark: result.Points, X: m.X[i : i+1], Y: result.Floats{m.Value}}
				figure.Panels = append(figure.Panels, plots.Panel(m.name(i), word("Value"), slice, least))
			}
			return figure
		},
	}},
}

var errNoHessian = errors.New("this minimum has no Hessian and no standard errors: " +
	"it lies on a bound or a kink, or the Hessian is singular")

func minimize(r *bind.Run, f starlark.Callable, start, lower, upper starlark.Value) (m Minimum, err error) {
	_, m.Number = value.Number(start)
	if m.Number {
		start = starlark.Tuple{start}
	}
	from, err := bind.As[[]float64](r, start)
	if err != nil {
		return m, fmt.Errorf("start: %w", err)
	}
	least, errLower := bound("lower", lower, math.Inf(-1), len(from))
	most, errUpper := bound("upper", upper, math.Inf(1), len(from))
	if err := cmp.Or(errLower, errUpper); err != nil {
		return m, err
	}
	bounds := optim.Bounds{Lower: least, Upper: most}
	p := &probe{run: r, f: f}
	objective := func(x []float64) float64 {
		if m.Number {
			return p.atNumber(x[0])
		}
		return p.at(eval.Unbox(value.NewVector(slices.Clone(x))))
	}
	m.Minimum, err = optim.Minimize(r.Context, objective, from, bounds)
	if errors.Is(err, optim.ErrStart) {
		err = cmp.Or(p.failure, err)
	}
	if err = p.explain(err); err != nil {
		return m, err
	}
	// The last digits of a minimum's place, and more of its Hessian, hang on rounding error.
	r.Loosen(1e-4)
	for i := range min(len(from), maxSlices) {
		m.Slices = append(m.Slices, m.slice(i, objective, bounds))
	}
	return m, nil
}

// bound reads a limit for each of n parameters.
func bound(name string, v starlark.Value, otherwise float64, n int) ([]float64, error) {
	if v == nil {
		v = starlark.Float(otherwise)
	}
	if x, ok := value.Number(v); ok {
		return slices.Repeat([]float64{x}, n), nil
	}
	vector, err := value.AsVector(v)
	if err != nil || vector.Len() != n {
		return nil, fmt.Errorf("%s must be a number, or one for each of the %d parameters", name, n)
	}
	limits := slices.Clone(vector.Data())
	for i, x := range limits {
		if math.IsNaN(x) { // None in a list
			limits[i] = otherwise
		}
	}
	return limits, nil
}

const maxSlices = 9

// slice draws the function along coordinate i, to half that coordinate's size on either side.
// Around a smooth minimum it takes few values and joins them by a curve, since they would cost half of what the search did.
func (m Minimum) slice(i int, f func([]float64) float64, bounds optim.Bounds) result.Layer {
	const few, many = 4, 12
	if m.Hessian == nil {
		return m.values(i, many, f, bounds)
	}
	layer := m.values(i, few, f, bounds)
	if len(layer.X) < 2*few+1 || dense.FirstNotFinite(layer.Y) >= 0 {
		return m.values(i, many, f, bounds)
	}
	var curve interp.FritschButland
	_ = curve.Fit(layer.X, layer.Y) // which never fails
	layer.X, layer.Y = floats.Span(make([]float64, 4*many+1), layer.X[0], layer.X[2*few]), nil
	for _, x := range layer.X {
		layer.Y = append(layer.Y, curve.Predict(x))
	}
	return layer
}

// values takes so many steps to either side along coordinate i.
func (m Minimum) values(i, steps int, f func([]float64) float64, bounds optim.Bounds) result.Layer {
	reach := math.Abs(m.X[i]) / 2
	if reach < 1e-8 {
		reach = 1
	}
	layer, x := result.Layer{Mark: result.Line}, slices.Clone(m.X)
	for j := -steps; j <= steps; j++ {
		x[i] = m.X[i] + reach*float64(j)/float64(steps)
		if bounds.Lower[i] <= x[i] && x[i] <= bounds.Upper[i] {
			layer.X, layer.Y = append(layer.X, x[i]), append(layer.Y, f(x))
		}
	}
	return layer
}

// shaped returns values in the shape of the start.
func (m Minimum) shaped(values []float64) any {
	if m.Number {
		return values[0]
	}
	return values
}

func (m Minimum) name(i int) string {
	if m.Number {
		return word("x")
	}
	return word("x[%s]", i)
}

func (m Minimum) se() any {
	if m.Inverse == nil {
		return errNoHessian
	}
	se := make([]float64, len(m.X))
	for i := range se {
		se[i] = math.Sqrt(m.Inverse[i][i])
	}
	return m.shaped(se)
}
