package ar_test

import (
	"context"
	"fmt"
	"log"

	"litreport/theory/ar"
	"litreport/theory/criterion"
	"litreport/theory/montecarlo"
)

// The autocovariances of an AR(1) halve at each lag, so a second coefficient adds nothing.
func ExampleLevinson() {
	recursion, err := ar.Levinson([]float64{4, 2, 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recursion.Coef(2), recursion.Sigma2)
	// Output: [0.5 0] [4 3 3]
}

// From a long series, BIC recovers the model that made it.
func ExampleSelectOrder() {
	ctx, model := context.Background(), ar.Model{AR: []float64{0.5, -0.3}, Sigma2: 1}
	series, err := model.Simulate(ctx, montecarlo.NewStream(1, "series").Generator(), 100_000)
	if err != nil {
		log.Fatal(err)
	}
	chosen, err := ar.SelectOrder(ctx, series, 10, criterion.BIC)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("order %d, coefficients %.1f\n", chosen.Order, chosen.Fit.AR)
	// Output: order 2, coefficients [0.5 -0.3]
}
