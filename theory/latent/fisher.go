package latent

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"litreport/theory/dense"
)

// Information holds the Fisher matrices of one observation. Their parameter lists the first K−1 weights,
// then the parameters of each component in turn, then any that the components share.
type Information struct {
	// Parameters names the rows and columns.
	Parameters []string
	// Observed is I_X, from the score of p(x|w). Complete is I_XY, from the score of p(x, y|w).
	Observed, Complete *mat.Dense
}

// Fisher returns the Fisher matrices. I_XY has a closed form, and I_X = I_XY − E Cov(complete score | x)
// (Louis 1982), with the expectation taken by quadrature or summation.
func Fisher(ctx context.Context, m Mixture) (Information, error) {
	truth, err := m.regular()
	if err != nil {
		return Information{}, err
	}
	in, err := truth.fisher(ctx)
	if err != nil {
		return Information{}, err
	}
	return Information{truth.parameterNames(), in.observed, in.complete}, nil
}

func (m model) parameterNames() []string {
	names := make([]string, m.dim())
	for k := range m.k() {
		if k < m.k()-1 {
			names[k] = fmt.Sprintf("weight %d", k)
		}
		for j, p := range m.family.parameters() {
			names[m.index(k, j)] = p.name
			if !p.shared {
				names[m.index(k, j)] += fmt.Sprintf(" %d", k)
			}
		}
	}
	return names
}

type information struct{ observed, complete, missing *mat.Dense }

func (m model) fisher(ctx context.Context) (information, error) {
	expected, err := m.sums(ctx, m.population(exact))
	if err != nil {
		return information{}, err
	}
	jacobian := m.jacobian(natural)
	in := information{new(mat.Dense), m.completeInformation(jacobian, 1, m.weights), expected.missingInformation(jacobian)}
	in.observed.Sub(in.complete, in.missing)
	if size := mat.Norm(in.observed, 2); math.IsNaN(size) || math.IsInf(size, 0) {
		return information{}, errOverflow
	}
	return in, nil
}

var errOverflow = errors.New("the Fisher matrices overflow: a weight or a parameter is too extreme")

// Coefficients are the constants C in the errors C/(2n) + o(1/n).
type Coefficients struct {
	// Dim is dim w, the coefficient for a new observation by either method.
	Dim int
	// ML is Tr[(I_XY − I_X)·I_X⁻¹], for every task about labels by maximum likelihood, and for a single label by Bayes.
	ML float64
	// Bayes is ln det[I_XY·I_X⁻¹], for all labels jointly by Bayes.
	Bayes float64
	// Eigenvalues are the μ ≥ 1 of I_XY·I_X⁻¹ in increasing order: ML = Σ(μ − 1) and Bayes = Σ ln μ.
	Eigenvalues []float64
	// EMRate is 1 − 1/max μ, the factor by which a step of EM shrinks its distance from the maximum.
	EMRate float64
}

// KLCoefficients returns the coefficients at the given true mixture. They do not depend on how it is parametrised.
func KLCoefficients(ctx context.Context, m Mixture) (Coefficients, error) {
	truth, err := m.regular()
	if err != nil {
		return Coefficients{}, err
	}
	in, err := truth.fisher(ctx)
	if err != nil {
		return Coefficients{}, err
	}
	return in.coefficients()
}

// leastKept is the smallest share of the information in any direction that x must keep. Below it, rounding would reach the fourth digit.
const leastKept = 1e-11

// coefficients works from the shares of information that are lost, 1 − 1/μ, which stay accurate when they are small.
func (in information) coefficients() (Coefficients, error) {
	root, ok := inverseRoot(in.complete)
	if !ok {
		return Coefficients{}, errOverflow
	}
	missing := dense.Matrix(sandwich(in.missing, root).RawMatrix())
	if dense.FirstNotFinite(missing.Data) >= 0 {
		return Coefficients{}, errOverflow
	}
	shares, _, ok := dense.EigenSymmetric(missing, false)
	if !ok {
		return Coefficients{}, errOverflow
	}
	var c Coefficients
	for _, lost := range shares {
		if !(1-lost > leastKept) {
			return Coefficients{}, fmt.Errorf("%w: its components overlap so much that I_X is singular to working precision", ErrUnidentifiable)
		}
		lost = max(lost, 0)
		c.Dim++
		c.ML += lost / (1 - lost)
		c.Bayes -= math.Log1p(-lost)
		c.Eigenvalues = append(c.Eigenvalues, 1/(1-lost))
		c.EMRate = lost
	}
	return c, nil
}
