package calc

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"litreport/compute/calc/lang"
	"litreport/compute/calc/lib/programs"
	"litreport/compute/kernel"
	"litreport/internal/source/cell"
)

// isTypedFromGuest reports whether c is a typed number whose expression is in R or Python.
func isTypedFromGuest(c *cell.Cell) bool {
	return c.Kind == cell.Typed && slices.Contains(cell.Guests, c.Language)
}

// codeOf returns a cell's code as calc, so that [0.83]{r="x"} is read as [0.83]{check='r("x")'}.
func codeOf(c *cell.Cell) string {
	if isTypedFromGuest(c) {
		return c.Language + "(" + strconv.Quote(c.Code) + ")"
	}
	return c.Code
}

// fetchesOf returns the expressions that a cell hands to r() and python().
func fetchesOf(c *cell.Cell, unit *lang.Unit) (fetches []*cell.Cell) {
	for _, call := range unit.LiteralCalls {
		if slices.Contains(cell.Guests, call.Name) {
			fetches = append(fetches, &cell.Cell{Kind: cell.Fetch, Language: call.Name, Code: call.Text, At: call.At, Scope: c.Scope})
		}
	}
	return fetches
}

// addFetched gives a cell an r() and a python() of its own, which know the values at its place in the chapter.
// A function that the cell defines so keeps them wherever it is called.
func addFetched(names starlark.StringDict, task *kernel.Task) {
	byLanguage := map[string]programs.Fetched{}
	for i, c := range task.Code.Fetches {
		if task.Fetched[i] == nil {
			continue
		}
		if byLanguage[c.Language] == nil {
			byLanguage[c.Language] = programs.Fetched{}
		}
		byLanguage[c.Language][c.Code] = task.Fetched[i]
	}
	for language, fetched := range byLanguage {
		names[language] = fetched.Func(language).Builtin()
	}
}
