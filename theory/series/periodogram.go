package series

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"litreport/theory/dense"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// PeriodogramOptions are those of R's spec.pgram.
type PeriodogramOptions struct {
	// Taper is the share of the series, at each end, that a cosine bell fades out.
	Taper float64
	// Detrend takes off a line. Otherwise only the mean goes.
	Detrend bool
	// Pad adds zeros up to a length whose only factors are 2, 3 and 5.
	Pad bool
	// Spans are the widths of the modified Daniell smoothers to apply, in turn.
	Spans []int
}

// A Spectrum estimates the spectral density, whose integral from −1/2 to 1/2 is the variance. Frequencies are in cycles per observation.
type Spectrum struct {
	Frequency, Density []float64
	// DF is the degrees of freedom of the χ² law that each estimate roughly follows.
	DF float64
}

// Periodogram estimates the spectral density at the Fourier frequencies above 0.
func Periodogram(x []float64, o PeriodogramOptions) (Spectrum, error) {
	n := len(x)
	if n < 4 {
		return Spectrum{}, fmt.Errorf("the series needs at least 4 observations, and has %d", n)
	}
	if !(o.Taper >= 0 && o.Taper <= 0.5) {
		return Spectrum{}, fmt.Errorf("the taper must be from 0 to 0.5, not %g", o.Taper)
	}
	y := prepared(x, o)
	size := len(y)
	coefficients, err := transform(y)
	if err != nil {
		return Spectrum{}, err
	}
	// The taper leaves this share of the variance, and this of the fourth moment.
	second, fourth := 1-1.25*o.Taper, 1-93.0/64*o.Taper
	power := make([]float64, size)
	for k := 1; k <= size/2; k++ {
		c := coefficients[k]
		power[k] = (real(c)*real(c) + imag(c)*imag(c)) / (float64(n) * second)
		power[size-k] = power[k]
	}
	power[0] = power[1]
	kernel := make([]float64, size)
	kernel[0] = 1
	for _, span := range o.Spans {
		if span < 2 || span >= size {
			return Spectrum{}, fmt.Errorf("a span must be at least 2 and below the length of the series, not %d", span)
		}
		power, kernel = daniell(power, span/2), daniell(kernel, span/2)
	}
	s := Spectrum{Density: power[1 : size/2+1]}
	s.DF = 2 / floats.Dot(kernel, kernel) * second * second / fourth * float64(n) / float64(size)
	if !dense.IsFinite(floats.Norm(s.Density, 1)) {
		return s, errors.New("the squares of the series do not fit a floating-point number: rescale it")
	}
	for k := range s.Density {
		s.Frequency = append(s.Frequency, float64(k+1)/float64(size))
	}
	return s, nil
}

// prepared returns the series as it enters the transform.
func prepared(x []float64, o PeriodogramOptions) []float64 {
	n, y := len(x), centred(x)
	if o.Detrend {
		b := slope(y)
		for t := range y {
			y[t] -= b * (float64(t) - float64(n-1)/2)
		}
	}
	faded := int(float64(n) * o.Taper)
	for t := range faded {
		bell := (1 - math.Cos(math.Pi*(float64(t)+0.5)/float64(faded))) / 2
		y[t] *= bell
		y[n-1-t] *= bell
	}
	for o.Pad && !hasFactorsUpTo(5, len(y)) {
		y = append(y, 0)
	}
	return y
}

// transform returns the Fourier coefficients up to the middle one.
func transform(y []float64) ([]complex128, error) {
	if hasFactorsUpTo(100, len(y)) {
		return fourier.NewFFT(len(y)).Coefficients(nil, y), nil
	}
	// That takes time in proportion to the length's factors. Bluestein's method does not, but needs far more memory.
	plan, err := f64.NewDFTPlan(len(y))
	if err != nil {
		return nil, err
	}
	re, im := slices.Clone(y), make([]float64, len(y))
	plan.Forward(re, im)
	return cmplxs.Complex(make([]complex128, len(y)), re, im)[:len(y)/2+1], nil
}

func hasFactorsUpTo(most, n int) bool {
	for factor := 2; factor <= most; factor++ {
		for n%factor == 0 {
			n /= factor
		}
	}
	return n == 1
}

// daniell averages each value of a circle with m on either side, of which the outermost count half.
func daniell(x []float64, m int) []float64 {
	around, smooth := slices.Concat(x[len(x)-m:], x, x[:m]), make([]float64, len(x))
	for k := range smooth {
		smooth[k] = ((around[k]+around[k+2*m])/2 + floats.Sum(around[k+1:k+2*m])) / float64(2*m)
	}
	return smooth
}
