package criterion_test

import (
	"fmt"
	"math"

	"litreport/theory/criterion"
)

// The last parameter improves the fit by enough for AIC, and not for BIC.
func Example() {
	const n = 100
	variances := []float64{2, 1, 0.97} // of the models with 0, 1 and 2 parameters
	for _, penalty := range []criterion.Penalty{criterion.AIC, criterion.BIC} {
		scores := make([]float64, len(variances))
		for k, variance := range variances {
			scores[k] = n/2*math.Log(variance) + float64(k)/2*penalty(n)
		}
		fmt.Printf("a penalty of %.2f chooses %d\n", penalty(n), criterion.ArgMin(scores))
	}
	// Output:
	// a penalty of 2.00 chooses 2
	// a penalty of 4.61 chooses 1
}
