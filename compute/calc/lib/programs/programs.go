// Package programs is the bridge from calc to R, Python and scripts.
package programs

import (
	"litreport/compute/calc/bind"
	"litreport/internal/source/cell"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "R, Python and scripts",
	Funcs: append(fetchFuncs(), runFunc, imageFunc),
	Types: []bind.AnyType{jobType, imageType},
}

func fetchFuncs() (funcs []bind.Func) {
	for _, language := range cell.Guests {
		funcs = append(funcs, Fetched{}.Func(language))
	}
	return funcs
}
