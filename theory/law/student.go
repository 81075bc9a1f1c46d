package law

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/internal/bisect"
)

// StudentQuantile is the quantile of Student's law at p in (0, 1). Every t test needs one, so the usual cases take only a step or two.
func StudentQuantile(df, p float64) float64 {
	switch {
	case p == 0.5:
		return 0
	case p < 0.5:
		return 0 - studentBeyond(df, p)
	}
	return studentBeyond(df, 1-p)
}

// studentBeyond returns the x that leaves a tail of less than a half above it.
func studentBeyond(df, tail float64) float64 {
	x := studentGuess(df, -distuv.UnitNormal.Quantile(tail))
	if df >= 3 && tail >= 1e-4 && tail <= 0.45 {
		for range 4 { // Halley's steps, each of which triples the digits
			newton := (studentTail(df, 0, x) - tail) / studentDensity(df, 0, x)
			step := newton / (1 - newton*(df+1)*x/(2*(df+x*x)))
			if x += step; math.Abs(step) < 1e-6*x {
				return x
			}
		}
	}
	return bisect.Crossing(x, math.Inf(1), func(x float64) float64 { return tail - studentTail(df, 0, x) })
}

// studentGuess corrects a normal quantile z by Fisher's expansion in 1/df (Abramowitz and Stegun 26.7.5).
func studentGuess(df, z float64) float64 {
	s := z * z
	first := (s + 1) / 4
	second := ((5*s+16)*s + 3) / 96
	third := (((3*s+19)*s+17)*s - 15) / 384
	fourth := ((((79*s+776)*s+1482)*s-1920)*s - 945) / 92160
	return z * (1 + (first+(second+(third+fourth/df)/df)/df)/df)
}
