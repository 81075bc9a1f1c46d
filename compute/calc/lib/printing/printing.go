// Package printing has show, print and fmt.
package printing

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/show"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
	"litreport/theory/montecarlo"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Output",
	Funcs: []bind.Func{
		{
			Signature: "show(*values)",
			Doc:       "Shows each value as if it were the cell's last expression.",
			Example:   "show(eye(2), 1 / 3)",
			Do: func(r *bind.Run, values starlark.Tuple) error {
				for _, v := range values {
					if err := show.Value(r, v); err != nil {
						return err
					}
				}
				return nil
			},
		},
		{
			Signature: `print(*values, sep=" ", end="\n")`,
			Doc:       "Shows values as a line of plain text, with floats to four significant digits.",
			Example:   `print("a third is", 1 / 3)`,
			Do:        printLine,
		},
		{
			Signature: `fmt(x, spec="")`,
			Doc: "Writes a number as text, by one of Python's format specs. " +
				"The ledger still holds an inline number at full precision.",
			Example: `fmt(1234.5678, ",.2f")`,
			Do:      formatNumber, Shortcuts: eval.Shortcuts{Call: formatPlainNumber},
		},
	},
}

func printLine(r *bind.Run, values starlark.Tuple, sep, end string) error {
	if err := value.AllCurrent(values); err != nil {
		return err
	}
	texts := make([]string, len(values))
	for i, v := range values {
		if show.HasOwnDisplay(v) && len(values) == 1 {
			return show.Value(r, v)
		}
		texts[i] = value.Text(v)
		show.WarnNotFinite(r, v)
	}
	line := strings.Join(texts, sep) + end
	if err := show.CheckText(line); err != nil || line == "" {
		return err
	}
	return cmp.Or(show.AddPrinted(r, line), r.KeepChecks(values))
}

func formatNumber(r *bind.Run, x starlark.Value, spec string) (string, error) {
	if e, ok := bind.DataOf[montecarlo.Estimate](x); ok {
		x = starlark.Float(e.Value)
	}
	if value.TooLong(x) && (spec == "" || strings.ContainsAny(spec[len(spec)-1:], "d,_f")) {
		return "", value.Hinted(`str(n) writes every digit, and ".3e" the first few`, "the last digits of %s would be wrong", x)
	}
	number, err := bind.As[float64](r, x)
	if err != nil {
		return "", err
	}
	text, err := numfmt.Format(number, spec)
	noteFormat(r, text, number, spec)
	return text, err
}

func formatPlainNumber(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 2 {
		return eval.Value{}, false
	}
	number, isNumber := args[0].Number()
	spec, isText := args[1].Object().(starlark.String)
	text, err := numfmt.Format(number, string(spec))
	if !isNumber || !isText || err != nil {
		return eval.Value{}, false
	}
	noteFormat(bind.RunOn(t), text, number, string(spec))
	return eval.Unbox(starlark.String(text)), true
}

func noteFormat(r *bind.Run, text string, number float64, spec string) {
	if r.Formats == nil {
		r.Formats = map[string]result.Value{}
	}
	r.Formats[text] = result.Value{Numbers: result.Floats{number}, Format: spec}
	r.NoteText(text, starlark.Float(number))
}
