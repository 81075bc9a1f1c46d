package dense

import (
	"cmp"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"

	"litreport/internal/parallel"
)

const epsilon = 0x1p-53

// diagonalise finds the eigenvectors of a symmetric tridiagonal matrix whose largest entry is near 1. It writes them to the rows
// of vectors, which must hold zeros, and their values over the diagonal, in no order. It is Cuppen's divide and conquer (1981):
// the matrix is two of half the order, plus one of rank one.
func diagonalise(diagonal, beside []float64, vectors Matrix) {
	n := len(diagonal)
	if n == 1 {
		vectors.Data[0] = 1
		return
	}
	cuts, link := [3]int{0, n / 2, n}, beside[n/2-1]
	diagonal[n/2-1] -= math.Abs(link)
	diagonal[n/2] -= math.Abs(link)
	conquer := func(i int) {
		from, to := cuts[i], cuts[i+1]
		diagonalise(diagonal[from:to], beside[from:], vectors.Part(from, to, from, to))
	}
	if n > 2*small {
		parallel.Each(2, conquer)
	} else {
		conquer(0)
		conquer(1)
	}
	z := make([]float64, n)
	for i := range z {
		z[i] = math.Sqrt(math.Abs(link)) * (vectors.Row(i)[n/2-1] + math.Copysign(1, link)*vectors.Row(i)[n/2])
	}
	addRankOne(diagonal, z, vectors)
}

// addRankOne turns the values and vectors of two halves into those of their sum with z zᵀ, where z is in terms of the vectors.
func addRankOne(values, z []float64, vectors Matrix) {
	moving := deflate(values, z, vectors)
	if len(moving) == 0 {
		return
	}
	s := secular{make([]float64, len(moving)), make([]float64, len(moving))}
	for k, i := range moving {
		s.poles[k], s.z[k] = values[i], z[i]
	}
	roots, mixes := s.solve()
	for k, i := range moving {
		values[i] = roots[k]
	}
	n := len(values)
	vectors.Part(0, n, 0, n/2).mixRows(moving, mixes)
	vectors.Part(0, n, n/2, n).mixRows(moving, mixes)
}

// deflate returns the vectors that z zᵀ moves by more than rounding error, by rising value. Of two whose values all but agree,
// it first turns one away from z.
func deflate(values, z []float64, vectors Matrix) (moving []int) {
	length := Norm(z)
	tolerance := 4 * epsilon * max(Largest(values), length*length, epsilon)
	for _, i := range risingOrder(values) {
		if math.Abs(z[i])*length <= tolerance {
			continue
		}
		if len(moving) > 0 {
			last := moving[len(moving)-1]
			both, gap := math.Sqrt(z[last]*z[last]+z[i]*z[i]), values[i]-values[last]
			cos, sin := z[i]/both, z[last]/both
			if math.Abs(gap*cos*sin) <= tolerance {
				x, y := vectors.Row(last), vectors.Row(i)
				for j := range x {
					x[j], y[j] = cos*x[j]-sin*y[j], sin*x[j]+cos*y[j]
				}
				values[last] += gap * sin * sin
				values[i] -= gap * sin * sin
				z[i], moving = both, moving[:len(moving)-1]
			}
		}
		moving = append(moving, i)
	}
	return moving
}

func risingOrder(values []float64) []int {
	order := upTo(len(values))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	return order
}

func upTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// mixRows replaces the given rows by mixes times them. About half of them are zero, and cost nothing.
func (m Matrix) mixRows(rows []int, mixes Matrix) {
	used, places := make([]int, 0, len(rows)), make([]int, 0, len(rows))
	for k, i := range rows {
		if f64.MaxAbs(m.Row(i)) > 0 {
			used, places = append(used, i), append(places, k)
		}
	}
	mixed := Zeros(len(rows), m.Cols)
	mixed.AddProduct(1, mixes.Pick(upTo(len(rows)), places), m.Pick(used, upTo(m.Cols)))
	for k, i := range rows {
		copy(m.Row(i), mixed.Row(k))
	}
}

// A secular equation is 1 + Σ z²/(pole − λ) = 0, with rising poles. Its roots are the eigenvalues of diag(poles) + z zᵀ.
type secular struct{ poles, z []float64 }

// solve returns the eigenvalues, and the eigenvectors as rows. Those belong to the z for which the computed roots are exact,
// which keeps them orthogonal (Gu and Eisenstat 1995).
func (s secular) solve() (roots []float64, vectors Matrix) {
	n := len(s.poles)
	roots, gaps := make([]float64, n), Zeros(n, n)
	InRows(n, 4*n, func(from, to int) {
		room := make([]float64, n)
		for j := from; j < to; j++ {
			roots[j] = s.root(j, gaps.Row(j), room)
		}
	})
	exact, ratios := slices.Repeat([]float64{1}, n), make([]float64, n)
	for j, pole := range s.poles {
		f64.AddScalar(ratios, s.poles, -pole)
		ratios[j] = -1
		f64.Div(ratios, gaps.Row(j), ratios)
		f64.Mul(exact, exact, ratios)
	}
	for i, square := range exact {
		exact[i] = math.Copysign(math.Sqrt(square), s.z[i])
	}
	for j := range n {
		vector := gaps.Row(j)
		f64.Div(vector, exact, vector)
		f64.Scale(vector, vector, 1/math.Sqrt(f64.DotProduct(vector, vector)))
	}
	return roots, gaps
}

// root returns the root that follows pole j, and sets gaps to each pole less that root. It measures from the nearer of the
// two poles around the root, so that the least gap has all its digits.
func (s secular) root(j int, gaps, room []float64) float64 {
	near, far := s.poles[j], 0.0 // far is the other pole, as seen from near
	if j+1 < len(s.poles) {
		far = s.poles[j+1] - near
	} else {
		far = 2 * f64.DotProduct(s.z, s.z) // beyond the last root
	}
	// sides returns the sums over the poles on the near and on the far side of the root.
	sides := func(offset float64) (own, other terms) {
		f64.AddScalar(gaps, s.poles, -near)
		f64.AddScalar(gaps, gaps, -offset)
		f64.Div(room, s.z, gaps)
		if far < 0 {
			return termsOf(s.z[j+1:], room[j+1:]), termsOf(s.z[:j+1], room[:j+1])
		}
		return termsOf(s.z[:j+1], room[:j+1]), termsOf(s.z[j+1:], room[j+1:])
	}
	own, other := sides(far / 2)
	if 1+own.sum+other.sum < 0 && j+1 < len(s.poles) {
		near, far = s.poles[j+1], -far
		own, other = sides(far / 2)
	}
	// The root lies at a share of the way to far, between low and high.
	for low, share, high := 0.0, 0.5, 1.0; ; own, other = sides(share * far) {
		value := 1 + own.sum + other.sum
		if (value < 0) == (far > 0) {
			low = share
		} else {
			high = share
		}
		settled := math.Abs(value) <= 4*epsilon*(1+math.Abs(own.sum)+math.Abs(other.sum))
		if settled || !(high-low > 4*epsilon*high) {
			return near + share*far
		}
		share = nextShare(share, value*far, own.slope*far*far, other.slope*far*far)
		if !(low < share && share < high) {
			share = (low + high) / 2
		}
	}
}

// terms are some of a secular equation's, and their derivative.
type terms struct{ sum, slope float64 }

func termsOf(z, overGaps []float64) terms {
	return terms{f64.DotProduct(z, overGaps), f64.DotProduct(overGaps, overGaps)}
}

// nextShare returns the root of c − a/u + b/(1 − u), which at u has the given value and the slopes of both sides (Li 1994).
func nextShare(u, value, ownSlope, otherSlope float64) float64 {
	a, b := ownSlope*u*u, otherSlope*(1-u)*(1-u)
	c := value + ownSlope*u - otherSlope*(1-u)
	middle, root := c+a+b, math.Sqrt((c-a+b)*(c-a+b)+4*a*b)
	if middle > 0 {
		return 2 * a / (middle + root)
	}
	return (middle - root) / (2 * c)
}
