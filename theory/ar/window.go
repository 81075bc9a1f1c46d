package ar

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"litreport/theory/dense"
)

// A window is a stretch of a likelihood's sample. The filter forgets its start, so a long sample can be summed window by window,
// each within the cache and on a processor of its own.
type window struct {
	*likelihood
	sample
	// lead counts the observations that only bring the filter up to date. Their innovations count in the window before.
	lead int
	// gradient is taken with respect to AR and MA.
	gradient []float64
	// The rest is working space.
	u, e, back []float64
	room       *dense.Scratch
}

// window returns the observations [from, to), after their lead. Its room is to be released.
func (l *likelihood) window(from, to, lead int) *window {
	room := dense.Borrow(3, max(l.p, l.q)+lead+to-from)
	return &window{
		likelihood: l, sample: l.each(func(x []float64) []float64 { return x[from-lead : to] }), lead: lead,
		gradient: make([]float64, l.p+l.q), u: room.Rows[0], e: room.Rows[1], back: room.Rows[2], room: room,
	}
}

// sumWindows adds up, in order, what f makes of the windows that cover the sample.
func (l *likelihood) sumWindows(horizon int, f func(*window) []float64) []float64 {
	size := max(4*blockSize, 16*horizon)
	sums := make([][]float64, (len(l.x)+size-1)/size)
	dense.InRanges(len(l.x), size, func(from, to int) {
		w := l.window(from, to, min(from, horizon))
		defer w.room.Release()
		sums[from/size] = f(w)
	})
	for _, sum := range sums[1:] {
		floats.Add(sums[0], sum)
	}
	return sums[0]
}

// crossProducts returns the normal equations of the innovations on their responses to each v and each β.
func (w *window) crossProducts(horizon int) (blas64.Symmetric, []float64) {
	v, n := make([]float64, max(w.p, w.q)), len(w.x)
	early, whole := dense.Borrow(len(v), horizon-w.lead), dense.Borrow(len(w.regressors), n)
	defer early.Release()
	defer whole.Release()
	for j := 0; j < len(v) && w.lead == 0; j++ { // no later window responds to v
		v[j] = -1
		copy(early.Rows[j], w.filter(v, nil, nil, horizon))
		v[j] = 0
	}
	for j, regressor := range w.regressors {
		copy(whole.Rows[j], w.filter(v, nil, regressor, n))
	}
	return crossProducts(slices.Concat(early.Rows, whole.Rows), w.filter(v, nil, w.x, n))
}

// filter returns the first n innovations for the start v and the series x − Xβ, where x and beta are zero if nil.
// It leaves v and the autoregression that follows it in w.u.
func (w *window) filter(v, beta, x []float64, n int) []float64 {
	m := len(v)
	u, e := w.u[:m+n], w.e[:n]
	clear(u[copy(u, v)+copy(u[m:], x):])
	for j, b := range beta {
		f64.AddScaled(u[m:], -b, w.regressors[j])
	}
	w.whiten(e, u)
	clear(e[:w.lead])
	return e
}

// whiten applies 1/θ(B) to u in place, after its first m values, and writes φ(B) of the result to e.
func (w *window) whiten(e, u []float64) {
	m := len(u) - len(e)
	for from := 0; from < len(e); from += blockSize {
		to := min(from+blockSize, len(e))
		recurAt(w.maPlaces, w.minusMA, u[:m+to], m+from)
		copy(e[from:to], u[m+from:])
		for _, j := range w.arPlaces {
			f64.AddScaled(e[from:to], -w.ar[j], u[m-1-j:][from:to])
		}
	}
}

// recurAt is recur for coefficients that are 0 but at the given places. The recursion starts past the longest lag.
func recurAt(places []int, coef, x []float64, from int) {
	if len(coef) == 1 { // each step waits for the last, so it pays to reach two steps ahead
		a, last := coef[0], x[from-1]
		for ; from+1 < len(x); from += 2 {
			x[from], last = x[from]+a*last, (x[from+1]+a*x[from])+a*a*last
			x[from+1] = last
		}
	}
	if len(places) == len(coef) {
		recur(coef, x, from)
		return
	}
	for t := from; t < len(x); t++ {
		sum := x[t]
		for _, j := range slices.Backward(places) {
			sum += coef[j] * x[t-1-j]
		}
		x[t] = sum
	}
}

// squares returns |e|² + vᵀΩv over n steps, and adds its gradient at fixed v and β to w.gradient. At the minimising
// v and β this is also the gradient of the minimum.
func (w *window) squares(v, beta, x []float64, n int) float64 {
	m := len(v)
	e := w.filter(v, beta, x, n)
	sum := dot(e, e)
	if w.lead == 0 {
		sum += w.startSquares(v)
	}
	for _, j := range w.arPlaces {
		w.gradient[j] -= 2 * dot(e, w.u[m-1-j:][:n])
	}
	if w.q > 0 {
		// The adjoint of the filter runs backwards in time, from zeros after the end.
		back := w.back[:m+n]
		clear(back[:m])
		copy(back[m:], e)
		slices.Reverse(back[m:])
		w.whiten(e, back)
		slices.Reverse(e)
		for _, j := range w.maPlaces {
			w.gradient[w.p+j] -= 2 * dot(e, w.u[m-1-j:][:n])
		}
	}
	return sum
}

// startSquares returns vᵀΩv, as a difference of two sums of squares, and adds its gradient to w.gradient.
func (w *window) startSquares(v []float64) float64 {
	m := len(v)
	padded := append(slices.Clip(v), make([]float64, m)...)
	var sum float64
	for k := range m {
		plus, minus := v[k], 0.0
		for _, j := range w.arPlaces {
			plus -= w.ar[j] * padded[k+1+j]
			minus -= w.ar[j] * padded[k+m-1-j]
		}
		sum += plus*plus - minus*minus
		for _, j := range w.arPlaces {
			w.gradient[j] += 2 * (minus*padded[k+m-1-j] - plus*padded[k+1+j])
		}
	}
	return sum
}

// logDet returns log det M for M = Ω + HᵀH, whose Cholesky factor R leads the given one, and adds its gradient to w.gradient.
// That gradient is tr(M⁻¹·dM), the sum of vᵀ·dM·v over the columns v of R⁻¹. The window must reach to the horizon.
func (w *window) logDet(factor blas64.Triangular) float64 {
	v := make([]float64, max(w.p, w.q))
	var sum float64
	for i := range v {
		sum += 2 * math.Log(factor.Data[i*factor.Stride+i])
		clear(v)
		v[i], factor.N = 1, i+1
		blas64.Trsv(blas.NoTrans, factor, blas64.Vector{N: i + 1, Inc: 1, Data: v})
		w.squares(v, nil, nil, len(w.x))
	}
	return sum
}

// logDetPrecision returns log det Ω, and takes its gradient off w.gradient. By the lag j that is −2·Σ i·φᵢ·γ(i − j).
func (w *window) logDetPrecision(core Recursion) float64 {
	gamma := core.autocovariance(w.p)
	for _, j := range w.arPlaces {
		for _, i := range w.arPlaces {
			w.gradient[j] += 2 * float64(i+1) * w.ar[i] * gamma[abs(i-j)]
		}
	}
	var sum float64
	for k, r := range core.Partial {
		sum += float64(k+1) * math.Log((1-r)*(1+r))
	}
	return sum
}
