// Package seeded, when a test imports it, fixes the seed of its property tests. -rapid.seed still overrides it.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
