package network_test

import (
	"context"
	"fmt"
	"log"

	"litreport/theory/criterion"
	"litreport/theory/montecarlo"
	"litreport/theory/network"
)

// Two independent causes of one effect can be told from data, directions and all.
func ExampleLearn() {
	ctx := context.Background()
	truth, err := network.New([]string{"rain", "sprinkler", "wet"}, []network.Arc{
		{From: "rain", To: "wet", Coef: 0.8}, {From: "sprinkler", To: "wet", Coef: 0.5},
	})
	if err != nil {
		log.Fatal(err)
	}
	data, err := truth.Sample(ctx, montecarlo.NewStream(1, "lawn").Rand(), 20_000)
	if err != nil {
		log.Fatal(err)
	}
	fit, err := network.Learn(ctx, data, criterion.BIC)
	if err != nil {
		log.Fatal(err)
	}
	for _, arc := range fit.Arcs() {
		fmt.Printf("%s → %s (%.1f)\n", arc.From, arc.To, arc.Coef)
	}
	// Output:
	// rain → wet (0.8)
	// sprinkler → wet (0.5)
}
