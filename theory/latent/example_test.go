package latent_test

import (
	"context"
	"fmt"
	"log"

	"litreport/theory/latent"
	"litreport/theory/montecarlo"
)

// The fit sees the sample without its labels, and recovers the mixture.
func ExampleFitMixture() {
	truth := latent.Mixture{Family: "gauss_unit", Weights: []float64{0.3, 0.7}, Components: [][]float64{{-2}, {2}}}
	x, _, err := truth.Sample(montecarlo.NewStream(1, "sample").Rand(), 50_000)
	if err != nil {
		log.Fatal(err)
	}
	fit, err := latent.FitMixture(context.Background(), x, 2, "gauss_unit", 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("weights %.1f, means %.1f\n", fit.Weights, fit.Components)
	// Output: weights [0.3 0.7], means [[-2.0] [2.0]]
}
