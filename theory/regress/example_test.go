package regress_test

import (
	"context"
	"fmt"
	"log"

	"litreport/theory/criterion"
	"litreport/theory/regress"
)

// The first of Anscombe's (1973) four data sets.
var (
	x = regress.Column{Name: "x", Values: []float64{10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5}}
	y = regress.Column{Name: "y", Values: []float64{8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68}}
)

func ExampleOLS() {
	fit, err := regress.OLS(context.Background(), y, []regress.Column{x}, true)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("y = %.2f + %.3f x, the slope's standard error %.3f, R² = %.3f\n", fit.Coef[0], fit.Coef[1], fit.SE()[1], fit.R2())
	// Output: y = 3.00 + 0.500 x, the slope's standard error 0.118, R² = 0.667
}

// The row's number tells nothing more about y.
func ExampleBestSubset() {
	row := regress.Column{Name: "row", Values: []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}
	best, err := regress.BestSubset(context.Background(), y, []regress.Column{row, x}, criterion.BIC)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.Names())
	// Output: [x]
}
