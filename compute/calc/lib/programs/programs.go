// Package programs is the bridge from calc to R, Python and scripts.
package programs

import "litreport/compute/calc/bind"

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "R, Python and scripts",
	Funcs: []bind.Func{Fetched{}.Func("r"), Fetched{}.Func("python"), runFunc, imageFunc},
	Types: []bind.AnyType{jobType, imageType},
}
