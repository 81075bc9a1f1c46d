package stats_test

import (
	"fmt"
	"log"

	"litreport/theory/stats"
)

// The hours of sleep that two drugs gained for ten patients, from Student (1908).
func ExamplePairedT() {
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	test, err := stats.PairedT(second, first, stats.Question{Alternative: stats.TwoSided, Level: 0.95})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f hours more (%.2f to %.2f), t = %.4f, p = %.4f\n", test.Estimate, test.Low, test.High, test.Statistic, test.P)
	// Output: 1.58 hours more (0.70 to 2.46), t = 4.0621, p = 0.0028
}

// Mendel's peas, against the ratio 9:3:3:1.
func ExampleGoodnessOfFit() {
	test, err := stats.GoodnessOfFit([]float64{315, 108, 101, 32}, []float64{9. / 16, 3. / 16, 3. / 16, 1. / 16})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("χ² = %.3f on %d degrees of freedom, p = %.3f\n", test.Statistic, test.DF, test.P)
	// Output: χ² = 0.470 on 3 degrees of freedom, p = 0.925
}
