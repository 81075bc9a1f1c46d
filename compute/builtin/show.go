package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
	"litreport/theory/montecarlo"
)

// How much of a large value a default display holds.
const (
	maxTypeset    = 12 // elements of a vector, or rows and columns of a matrix
	maxInline     = 400
	maxWholeRows  = 100
	headRows      = 20
	maxTextLength = 1 << 20
)

func init() {
	declare("Output",
		Func{
			Signature: "show(*values)",
			Doc:       "Shows each value as if it were the cell's last expression.",
			Example:   "show(eye(2), 1 / 3)",
			Do: func(r *Run, values starlark.Tuple) error {
				for _, v := range values {
					if err := r.Show(v); err != nil {
						return err
					}
				}
				return nil
			},
		},
		Func{
			Signature: `print(*values, sep=" ", end="\n")`,
			Doc:       "Shows values as a line of plain text, with floats to four significant digits.",
			Example:   `print("a third is", 1 / 3)`,
			Do:        printLine,
		},
		Func{
			Signature: `fmt(x, spec="")`,
			Doc:       "Writes a number as text, by one of Python's format specs. The ledger still holds an inline number at full precision.",
			Example:   `fmt(1234.5678, ",.2f")`,
			Do:        formatNumber,
		},
	)
}

func printLine(r *Run, values starlark.Tuple, sep, end string) error {
	if err := value.AllCurrent(values); err != nil {
		return err
	}
	texts := make([]string, len(values))
	for i, v := range values {
		if hasOwnDisplay(v) && len(values) == 1 {
			return r.Show(v)
		}
		texts[i] = value.Text(v)
		r.warnNotFinite(v)
	}
	line := strings.Join(texts, sep) + end
	if err := checkText(line); err != nil || line == "" {
		return err
	}
	return cmp.Or(r.addPrinted(line), r.KeepChecks(values))
}

// addPrinted joins text to the latest output, if that is printed text too.
func (r *Run) addPrinted(text string) error {
	earlier := ""
	if last := len(r.Outputs) - 1; last >= 0 && r.Outputs[last].Printed != "" {
		earlier, r.Outputs = r.Outputs[last].Printed, r.Outputs[:last]
	}
	if earlier != r.printed.String() { // free in a loop, where the two share their bytes
		r.printed.Reset()
		r.printed.WriteString(earlier)
	}
	if r.printed.Len()+len(text) > maxTextLength {
		return errTextTooLong
	}
	r.printed.WriteString(text)
	return r.emit(result.Output{Printed: r.printed.String()})
}

var errTextTooLong = fmt.Errorf("a cell can show at most %d MB of text", maxTextLength>>20)

func checkText(text string) error {
	if len(text) > maxTextLength {
		return errTextTooLong
	}
	if !utf8.ValidString(text) {
		return errors.New("the text holds part of a character")
	}
	return nil
}

func formatNumber(r *Run, x starlark.Value, spec string) (string, error) {
	if e, ok := dataOf[montecarlo.Estimate](x); ok {
		x = starlark.Float(e.Value)
	}
	if value.TooLong(x) && (spec == "" || strings.ContainsAny(spec[len(spec)-1:], "d,_f")) {
		return "", value.Hinted(`str(n) writes every digit, and ".3e" the first few`, "the last digits of %s would be wrong", x)
	}
	number, err := as[float64](r, x)
	if err != nil {
		return "", err
	}
	text, err := numfmt.Format(number, spec)
	if r.formats == nil {
		r.formats = map[string]result.Value{}
	}
	r.formats[text] = result.Value{Numbers: result.Floats{number}, Format: spec}
	r.noteNotFinite(text, starlark.Float(number))
	return text, err
}

func (r *Run) noteNotFinite(text string, v starlark.Value) {
	if x, ok := v.(starlark.Float); ok && (math.IsNaN(float64(x)) || math.IsInf(float64(x), 0)) && !slices.Contains(r.notFinite, text) {
		r.notFinite = append(r.notFinite, text)
	}
}

// Show adds a value's default display to the outputs.
func (r *Run) Show(v starlark.Value) error {
	if err := value.AllCurrent(v); err != nil {
		return err
	}
	outputs, err := r.display(v, 0)
	if err != nil {
		return err
	}
	r.warnNotFinite(v)
	if err := r.emit(outputs...); err != nil {
		return err
	}
	return r.keepChecks(v, outputs)
}

// ShowInline adds a value that stands in a sentence or a formula.
func (r *Run) ShowInline(v starlark.Value) error {
	if err := value.AllCurrent(v); err != nil {
		return err
	}
	if check, ok := dataOf[*result.Check](v); ok {
		return r.emit(checkOutput(check))
	}
	if checksIn(v) != nil {
		return value.Hinted("put them in a cell", "several checks cannot stand in a sentence")
	}
	shown, ok := r.small(v, maxInline)
	if names, err := as[[]string](r, v); !ok && err == nil {
		shown, ok = &result.Value{Text: strings.Join(names, ", ")}, true
	}
	if _, isCallable := v.(starlark.Callable); !ok && (hasOwnDisplay(v) || isCallable || v == starlark.None) {
		return value.Hinted("show it in a cell, or pick a number from it", "a value of type %s cannot stand in a sentence", v.Type())
	}
	if !ok {
		shown = &result.Value{Text: value.Text(v)}
	}
	r.warnNotFinite(v)
	return cmp.Or(checkText(shown.Text), r.emit(result.Output{Value: shown}))
}

// small returns a value that needs no table: text, a number, an estimate, or an array of at most limit elements.
func (r *Run) small(v starlark.Value, limit int) (*result.Value, bool) {
	switch v := v.(type) {
	case starlark.String:
		if number, ok := r.formats[string(v)]; ok {
			return &number, true
		}
		return &result.Value{Text: string(v)}, true
	case starlark.Int:
		// Past 2^53 a float would show other digits.
		if n, ok := v.Int64(); ok && -1<<53 <= n && n <= 1<<53 {
			return &result.Value{Numbers: result.Floats{float64(n)}, Format: "d"}, true
		}
		return &result.Value{Text: v.String()}, true
	case starlark.Bool:
		return &result.Value{Text: v.String()}, true
	case *Object:
		if e, ok := v.Data.(montecarlo.Estimate); ok {
			return &result.Value{Numbers: result.Floats{e.Value}, SE: result.Float(e.SE)}, true
		}
		shown, ok := v.Data.(*result.Value)
		return shown, ok
	}
	a, err := value.AsArray(v)
	if err != nil || len(a.Data) == 0 || len(a.Data) > limit || !onlyNumbers(v) {
		return nil, false
	}
	return arrayValue(a), true
}

// onlyNumbers reports whether an array is free of the Booleans and Nones that arithmetic would take for numbers.
func onlyNumbers(v starlark.Value) bool {
	if elements, ok := v.(starlark.Iterable); ok {
		return !slices.ContainsFunc(slices.Collect(starlark.Elements(elements)), func(v starlark.Value) bool { return !onlyNumbers(v) })
	}
	_, ok := starlark.AsFloat(v)
	return ok
}

func arrayValue(a value.Array) *result.Value {
	return &result.Value{Numbers: slices.Clone(a.Data), Shape: a.Shape}
}

func hasOwnDisplay(v starlark.Value) bool {
	switch v.(type) {
	case *Object, *value.Frame:
		return true
	}
	return false
}

func (r *Run) warnNotFinite(v starlark.Value) {
	values := []starlark.Value{v}
	if named, ok := fields(v); ok {
		values = named.Values
	} else if f, ok := v.(*value.Frame); ok {
		values = nil
		for _, column := range f.Take(value.Span(0, min(f.Len(), maxWholeRows), 1)).Values() {
			values = append(values, column)
		}
	} else if e, ok := dataOf[montecarlo.Estimate](v); ok {
		values[0] = starlark.Float(e.Value + e.SE)
	} else if elements, ok := listElements(v); ok {
		values = elements
	}
	for _, v := range values {
		a, _ := value.AsArray(v)
		text, _ := starlark.AsString(v)
		formatted := slices.ContainsFunc(r.notFinite, func(piece string) bool { return strings.Contains(text, piece) })
		// A value that is missing in a file is data, and a table shows it as missing.
		if formatted || slices.ContainsFunc(a.Data, func(x float64) bool { return math.IsInf(x, 0) || math.IsNaN(x) && !a.Origin.HasLines() }) {
			r.Warn("a NaN or an infinity reaches the page")
		}
	}
}
