package regress

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Fit is a least-squares regression.
type Fit struct {
	Response  Column
	Terms     []Term
	Intercept bool
	// Predictor holds the values of a lone numeric term, so that the line can be drawn among the data.
	Predictor []float64
	// Coef has the intercept first, if there is one, and then an entry for each term.
	Coef      []float64
	Residuals []float64
	// RSS is the residual sum of squares. Explained is what the terms remove from the sum of squares about the mean
	// or, without an intercept, about zero.
	RSS, Explained float64
	// R has RᵀR = XᵀX.
	R Triangle
}

// OLS regresses y on the predictors by ordinary least squares. A categorical predictor gets treatment coding,
// with its alphabetically first level as the baseline. It needs more rows than coefficients, and no missing value
// (*MissingError) nor constant or collinear predictor (*DependenceError).
func OLS(ctx context.Context, y Column, predictors []Column, intercept bool) (*Fit, error) {
	terms, columns, err := design(y, predictors, intercept)
	if err != nil {
		return nil, err
	}
	return fit(ctx, terms, append(columns, regressorsOf(y)...), intercept)
}

// fit regresses the last column on the others, which hold the terms.
func fit(ctx context.Context, terms []Term, columns []regressor, intercept bool) (*Fit, error) {
	m := newMatrix(columns, intercept)
	k := m.width() - 1
	r, err := m.factor(ctx, k, true)
	if err != nil {
		return nil, err
	}
	coef, residuals, err := m.refine(ctx, r)
	if err != nil {
		return nil, err
	}
	explained := r[k][m.ones:k]
	f := &Fit{
		Response: columns[len(terms)].Column, Terms: terms, Intercept: intercept, Coef: coef, Residuals: residuals,
		RSS: floats.Dot(residuals, residuals), Explained: floats.Dot(explained, explained), R: r[:k],
	}
	if len(terms) == 1 && terms[0].Levels == nil {
		f.Predictor = columns[0].Values
	}
	return f, nil
}

// Names returns the name of each coefficient.
func (f *Fit) Names() []string {
	var names []string
	if f.Intercept {
		names = append(names, InterceptName)
	}
	for _, t := range f.Terms {
		names = append(names, t.Name())
	}
	return names
}

// N returns the number of rows.
func (f *Fit) N() int { return len(f.Residuals) }

// DF returns the residual degrees of freedom: rows less coefficients.
func (f *Fit) DF() int { return f.N() - len(f.Coef) }

// Sigma returns the residual standard deviation √(RSS/DF).
func (f *Fit) Sigma() float64 { return math.Sqrt(f.RSS / float64(f.DF())) }

// Fitted returns the fitted values.
func (f *Fit) Fitted() []float64 {
	return floats.SubTo(make([]float64, f.N()), f.Response.Values, f.Residuals)
}

// R2 returns the share of the sum of squares that is explained. It is NaN if the response does not vary.
func (f *Fit) R2() float64 { return f.Explained / (f.Explained + f.RSS) }

// AdjustedR2 returns R² with each sum of squares divided by its degrees of freedom.
func (f *Fit) AdjustedR2() float64 {
	return 1 - (1-f.R2())*float64(f.DF()+len(f.Terms))/float64(f.DF())
}

// LogLik returns the maximised Gaussian log-likelihood, whose variance is RSS/n.
func (f *Fit) LogLik() float64 {
	n := float64(f.N())
	return -n / 2 * (math.Log(2*math.Pi*f.RSS/n) + 1)
}

// FTest returns the F statistic and p-value of the hypothesis that every term's coefficient is zero.
// Both are NaN if there is no term.
func (f *Fit) FTest() (statistic, p float64) {
	terms, df := float64(len(f.Terms)), float64(f.DF())
	if terms == 0 {
		return math.NaN(), math.NaN()
	}
	return f.Explained / terms / (f.RSS / df), mathext.RegIncBeta(df/2, terms/2, f.RSS/(f.RSS+f.Explained))
}

// SE returns the coefficients' standard errors: the roots of the diagonal of σ̂²(XᵀX)⁻¹.
func (f *Fit) SE() []float64 {
	se := make([]float64, len(f.Coef))
	for j, row := range f.R.inverseRows() {
		se[j] = f.Sigma() * length(row)
	}
	return se
}

// T returns each coefficient divided by its standard error.
func (f *Fit) T() []float64 {
	se := f.SE()
	return floats.DivTo(se, f.Coef, se)
}

// P returns the two-sided p-values of the t statistics.
func (f *Fit) P() []float64 {
	p := f.T()
	for j, t := range p {
		if !math.IsNaN(t) {
			p[j] = 2 * f.student().Survival(math.Abs(t))
		}
	}
	return p
}

func (f *Fit) student() distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(f.DF())} }

// Intervals are a lower and an upper limit for each of several values.
type Intervals struct{ Low, High []float64 }

// intervals returns the two-sided Student intervals around centres with the given standard errors.
func (f *Fit) intervals(centres, se []float64, level float64) (Intervals, error) {
	if !(level > 0 && level < 1) {
		return Intervals{}, fmt.Errorf("the level must lie between 0 and 1, such as 0.95, not %g", level)
	}
	t := f.student().Quantile((1 + level) / 2)
	return Intervals{
		Low:  floats.AddScaledTo(make([]float64, len(se)), centres, -t, se),
		High: floats.AddScaledTo(make([]float64, len(se)), centres, t, se),
	}, nil
}

// ConfidenceIntervals returns an interval for each coefficient.
func (f *Fit) ConfidenceIntervals(level float64) (Intervals, error) {
	return f.intervals(f.Coef, f.SE(), level)
}

// A Prediction is a fit's answer for new rows.
type Prediction struct {
	// Mean is the estimated mean response, and SE its standard error.
	Mean, SE []float64
	Level    float64
	// Confidence covers the mean response, and Prediction one new observation.
	Confidence, Prediction Intervals
}

// Predict evaluates the fit on data, which must hold each predictor by name and have the given number of rows.
func (f *Fit) Predict(ctx context.Context, data []Column, rows int, level float64) (*Prediction, error) {
	columns, err := expand(f.Terms, data)
	if err != nil {
		return nil, err
	}
	for _, c := range columns {
		if c.rows() != rows {
			return nil, fmt.Errorf("%q has %d rows, not %d", c.Name, c.rows(), rows)
		}
		if err := checkValues(c.Column); err != nil {
			return nil, err
		}
	}
	p := &Prediction{Mean: make([]float64, rows), SE: make([]float64, rows), Level: level}
	x, spread, sigma := make([]float64, len(f.Coef)), make([]float64, rows), f.Sigma()
	for i := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		x[0] = 1
		for j := range columns {
			x[len(x)-len(columns)+j] = columns[j].at(i)
		}
		p.Mean[i] = floats.Dot(x, f.Coef)
		f.R.solveTransposed(x)
		p.SE[i] = sigma * length(x)
		spread[i] = math.Hypot(sigma, p.SE[i])
	}
	if p.Confidence, err = f.intervals(p.Mean, p.SE, level); err != nil {
		return nil, err
	}
	p.Prediction, err = f.intervals(p.Mean, spread, level)
	return p, err
}
