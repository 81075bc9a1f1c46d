package guest

import (
	"maps"
	"slices"
	"strings"

	"litreport/compute/guest/session"
	"litreport/internal/source/cell"
)

// options are those that hold for one step, in knitr's spelling.
type options map[string]any

// rank lays over the document's defaults those that the code has set, then the cell's own, and then what R computed of them.
func rank(c *cell.Cell, defaults cell.Params, gave session.Result) options {
	o := options{}
	if warning, set := defaults["warning"]; set {
		o["message"] = warning // for a whole document, Quarto takes the two as one
	}
	for _, layer := range []map[string]any{defaults, gave.Defaults, c.Options, gave.Computed} {
		o.lay(layer)
	}
	if c.Language != cell.R {
		delete(o, "collapse")
		delete(o, "comment")
	}
	return o
}

// lay adds options, with Quarto's output: as those of knitr that it stands for.
func (o options) lay(layer map[string]any) {
	if layer["output"] == true && o.hidesResults() {
		delete(o, "results")
	}
	maps.Copy(o, layer)
	if layer["output"] == "asis" && !options(layer).hidesResults() {
		o["results"], o["output"] = "asis", true
	}
}

// on reports whether a switch is unset or plainly on. Anything else, such as NA, hides.
func (o options) on(name string) bool {
	value, set := o[name]
	return !set || value == true || name == "echo" && value == "fenced" || name == "output" && value == "asis"
}

func (o options) first(name string) any {
	if list, ok := o[name].([]any); ok && len(list) > 0 {
		return list[0]
	}
	return o[name]
}

func (o options) hidesResults() bool {
	text, isText := o["results"].(string)
	return strings.HasPrefix(strings.ToLower(text), "hid") || !isText && !o.on("results")
}

// isResult reports whether knitr's results option governs an output. It does an image that was named rather than drawn.
func isResult(output session.Output) bool {
	kinds := []session.OutputKind{session.Printed, session.Markdown, session.HTML, session.Tabular}
	return slices.Contains(kinds, output.Kind) || output.Kind == session.Picture && output.Image.Width == 0
}

func (o options) shows(output session.Output) bool {
	switch {
	case !o.on("output") || isResult(output) && o.hidesResults():
		return false
	case output.Kind == session.Picture:
		return o["fig.show"] != "hide" && o["fig.show"] != false
	case output.Kind == session.Message:
		return o.on("message") && strings.TrimSpace(output.Text) != ""
	case output.Kind == session.Warning:
		return o.on("warning")
	}
	return output.Text != "" || output.Table != nil
}

// code returns a cell's code, which R may have computed.
func (o options) code(c *cell.Cell) string {
	if computed, ok := o["code"].(string); ok && c.Language == cell.R {
		return computed
	}
	return c.Code
}

// echo returns the code that shows. above counts its lines among the cell's first n, and gives 0 for all of them.
func (o options) echo(code string) (shown string, above func(n int) int) {
	chosen, _ := o["echo.lines"].([]any)
	var numbers []int
	for i, line := range strings.Split(strings.TrimRight(code, " \t\n"), "\n") {
		if o.on("echo") || slices.Contains(chosen, any(float64(i+1))) {
			shown, numbers = shown+line+"\n", append(numbers, i+1)
		}
	}
	return shown, func(n int) int {
		count, _ := slices.BinarySearch(numbers, n+1)
		if count == len(numbers) {
			return 0
		}
		return count
	}
}
