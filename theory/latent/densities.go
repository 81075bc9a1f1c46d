package latent

import (
	"slices"

	"github.com/tphakala/simd/f64"

	"litreport/theory/dense"
)

// densities hold each component's density at fixed points, as a model moves about a centre. From one node of a product
// rule to the next, most components stay as they are, and their rows are kept.
type densities struct {
	x []float64
	// logUnit is the centre's ln p(x). The rows are in units of its exponential, since a kernel itself may overflow.
	logUnit    []float64
	components [][]float64
	rows       [][]float64
	room       []float64
}

func newDensities(centre model, x []float64) densities {
	logUnit := centre.classify(x).logMarginal
	return densities{x, logUnit, make([][]float64, centre.k()), grid(centre.k(), len(logUnit)), make([]float64, 2*len(logUnit))}
}

func (d densities) moveTo(m model) {
	for k, theta := range m.components {
		if slices.Equal(theta, d.components[k]) {
			continue
		}
		row := d.rows[k]
		m.family.logKernel(theta, d.x, row)
		f64.Sub(row, row, d.logUnit)
		if !(f64.Max(row) <= 600) {
			for i, v := range row {
				row[i] = min(v, 600)
			}
		}
		dense.Exps(row, d.room)
		d.components[k] = append(d.components[k][:0], theta...)
	}
}

// mix sets out to the density of the mixture with the given weights.
func (d densities) mix(out, weights []float64) {
	clear(out)
	for k, row := range d.rows {
		f64.AddScaled(out, weights[k], row)
	}
}

// padded repeats the last point until there are whole vectors of them. A study's rows are so short that their ends would cost
// as much as the rest.
func padded(x []float64, dim int) []float64 {
	const vector = 8
	x = slices.Clip(x)
	for len(x)%(vector*dim) != 0 {
		x = append(x, x[len(x)-dim:]...)
	}
	return x
}
