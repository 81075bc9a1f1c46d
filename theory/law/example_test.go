package law_test

import (
	"fmt"
	"log"

	"litreport/theory/law"
)

func ExampleLaw_Quantile() {
	normal, err := law.New("normal", 0, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", normal.Quantile(0.975))
	// Output: 1.9600
}

// More than 8 heads in 10 tosses have the probability 11/1024.
func ExampleLaw_Survival() {
	heads, err := law.New("binomial", 10, 0.5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.6f\n", heads.Survival(8))
	// Output: 0.010742
}
