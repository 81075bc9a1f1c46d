package build

import (
	"litreport/compute"
	"litreport/compute/calc"
	"litreport/compute/guest"
	"litreport/compute/kernel"
	"litreport/internal/source/cell"
)

// kernels are the languages that cells can be written in.
func kernels() kernel.Set {
	set := kernel.Set{cell.Calc: calc.Kernel{}}
	for _, language := range cell.Guests {
		set[language] = guest.Kernel{}
	}
	return set
}

// ServeIfWorker turns the process into the one that runs cells, and never returns, if a build started it for that.
// Any program that builds calls it first thing, in main or TestMain.
func ServeIfWorker() { compute.ServeIfWorker(kernels()) }
