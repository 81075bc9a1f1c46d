package dense

import (
	"cmp"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
)

// A rotator rotates neighbouring rows of a matrix. It holds each row apart from a scale, so that a rotation is two calls of the
// vector library (Anda and Park 1994). It gathers the calls, and makes them on strips of columns in parallel.
type rotator struct {
	matrix  Matrix
	rows    []scaledRow
	waiting []shear
}

// A scaledRow is scale times the matrix's row at.
type scaledRow struct {
	at    int
	scale float64
}

// A shear adds a multiple of one row to another.
type shear struct {
	to, from int
	factor   float64
}

func newRotator(m Matrix) *rotator {
	r := &rotator{matrix: m, rows: make([]scaledRow, m.Rows)}
	for i := range r.rows {
		r.rows[i] = scaledRow{i, 1}
	}
	return r
}

// rotate replaces the rows x and y, at i and i+1, by x cos − y sin and x sin + y cos.
func (r *rotator) rotate(i int, cos, sin float64) {
	x, y := &r.rows[i], &r.rows[i+1]
	if math.Abs(cos) < math.Abs(sin) { // a quarter turn is an exchange, and leaves an angle that shears are accurate for
		*x, *y = scaledRow{y.at, -y.scale}, *x
		cos, sin = sin, -cos
	}
	if math.Abs(x.scale) < math.Abs(y.scale) { // the larger scale must be the one that shrinks, or they would drift apart
		x, y, sin = y, x, -sin
	}
	ratio := x.scale / y.scale
	r.waiting = append(r.waiting, shear{x.at, y.at, -sin / (cos * ratio)}, shear{y.at, x.at, sin * cos * ratio})
	x.scale *= cos
	y.scale /= cos
	if len(r.waiting) >= 2*Block {
		r.flush()
	}
}

func (r *rotator) flush() {
	const widest = 384
	n, data := r.matrix.Cols, r.matrix.Data
	strips := 2 * pieces(n, 2*widest)
	InRanges(n, 8*pieces(n, 8*strips), func(left, right int) {
		for _, s := range r.waiting {
			f64.AddScaled(data[s.to*n:][left:right], s.factor, data[s.from*n:][left:right])
		}
	})
	r.waiting = r.waiting[:0]
}

// sortedBy returns the rotated rows by rising key.
func (r *rotator) sortedBy(keys []float64) Matrix {
	r.flush()
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(keys[i], keys[j]) })
	sorted := Zeros(r.matrix.Rows, r.matrix.Cols)
	for i, from := range order {
		f64.Scale(sorted.Row(i), r.matrix.Row(r.rows[from].at), r.rows[from].scale)
	}
	return sorted
}
