package montecarlo_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"litreport/theory/montecarlo"
)

// A random point lies inside the quarter circle with probability π/4.
func ExampleReplicate() {
	inside := func(_ context.Context, stream montecarlo.Stream) (float64, error) {
		rng := stream.Rand()
		if math.Hypot(rng.Float64(), rng.Float64()) < 1 {
			return 1, nil
		}
		return 0, nil
	}
	hits, err := montecarlo.Replicate(context.Background(), montecarlo.NewStream(1, "circle"), 100_000, inside)
	if err != nil {
		log.Fatal(err)
	}
	share := montecarlo.Mean(hits)
	fmt.Println("π/4 holds:", share.From(math.Pi/4).Judge(0.02) == montecarlo.Holds)
	fmt.Println("3/4 fails:", share.From(0.75).Judge(0.02) == montecarlo.Fails)
	// Output:
	// π/4 holds: true
	// 3/4 fails: true
}

func ExampleMean() {
	estimate := montecarlo.Mean([]float64{1, 2, 3, 4, 5})
	fmt.Printf("%.0f ± %.4f\n", estimate.Value, estimate.SE)
	// Output: 3 ± 0.7071
}
