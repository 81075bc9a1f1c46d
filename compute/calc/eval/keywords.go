package eval

import (
	"slices"

	"go.starlark.net/starlark"
)

// A Parameter is one that a built-in function takes by position or by name. Its Default is nil if it must be given.
type Parameter struct {
	Name    string
	Default starlark.Value
}

// placeKeywords turns sample(x, replace=True) into sample(x, None, True), which a shortcut can answer.
// It leaves a call with any mistake as it is, for the function to word the error.
func (c *compiler) placeKeywords(a *arguments, parameters []Parameter) {
	placed, left := slices.Clone(a.positional), len(a.keywords)
	for left > 0 {
		if len(placed) >= len(parameters) {
			return
		}
		next := parameters[len(placed)]
		switch i := slices.IndexFunc(a.keywords, func(k keyword) bool { return k.name == starlark.String(next.Name) }); {
		case i >= 0:
			placed = append(placed, a.keywords[i].value)
			left--
		case next.Default != nil:
			placed = append(placed, c.constant(next.Default))
		default:
			return
		}
	}
	a.positional, a.keywords = placed, nil
}
