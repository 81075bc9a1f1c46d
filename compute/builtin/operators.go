package builtin

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/lang"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

// These are the calls that package lang writes into a cell. They run in every loop, so they bypass reflection.
func init() {
	operator := func(name string, do func(*Run, starlark.Tuple) (starlark.Value, error)) {
		Names[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return do(runOf(thread), args)
		})
	}
	comparisons := map[starlark.Value]syntax.Token{}
	for _, op := range lang.Comparisons {
		comparisons[starlark.String(op.String())] = op
		operator("$"+op.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.compare(op, x[0], x[1]) })
		operator(lang.Condition+"$"+op.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) {
			truth, err := r.compare(op, x[0], x[1])
			if err != nil {
				return nil, err
			}
			return truth, condition(truth)
		})
	}
	operator(lang.Witness, func(r *Run, x starlark.Tuple) (starlark.Value, error) {
		r.witness = &witness{comparisons[x[0]], x[1], x[2]}
		return r.compare(r.witness.op, x[1], x[2])
	})
	operator(lang.Power, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return value.Power(x[0], x[1]) })
	operator(lang.Member, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return value.Member(x[0], x[1]) })
	operator(lang.Product, func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.product(x[0], x[1]) })
	operator(lang.Subtract, func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.subtract(x[0], x[1]) })
	operator(lang.Format, func(r *Run, x starlark.Tuple) (starlark.Value, error) {
		return r.interpolate(x[0].(starlark.String), x[1])
	})
	operator(lang.Condition, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return x[0], condition(x[0]) })
	operator(lang.Discard, func(r *Run, x starlark.Tuple) (starlark.Value, error) { return starlark.None, r.KeepChecks(x[0]) })
	operator(lang.Letters, func(_ *Run, x starlark.Tuple) (starlark.Value, error) {
		if text, ok := x[0].(starlark.String); ok && utf8.RuneCountInString(string(text)) < len(text) {
			return letters{text, []rune(string(text))}, nil
		}
		return x[0], nil
	})
	operator(lang.Function, func(_ *Run, x starlark.Tuple) (starlark.Value, error) {
		return &value.Function{Code: x[0].(*starlark.Function), Globals: x[1].(starlark.Tuple)}, nil
	})
}

func condition(v starlark.Value) error {
	if _, ok := dataOf[*result.Check](v); ok {
		return value.Hinted(`write check.verdict == "holds"`, "a check has three verdicts, so it is neither true nor false")
	}
	return value.Condition(v)
}

func (r *Run) compare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if starlark.Len(x) == starlark.Len(y) { // or a loop's xs != [] would scan xs each time
		r.metNaN = r.metNaN || holdsNaN(x, 0) || holdsNaN(y, 0)
	}
	r.vacuous = false
	return value.Compare(op, x, y)
}

// holdsNaN looks into lists and the like too, where Starlark takes NaN to equal itself. An array on its own compares to a mask, which knows.
func holdsNaN(v starlark.Value, depth int) bool {
	var elements []starlark.Value
	switch v := v.(type) {
	case starlark.Float:
		return math.IsNaN(float64(v))
	case *value.Vector, *value.Matrix:
		a, _ := value.AsArray(v)
		return depth > 0 && slices.ContainsFunc(a.Data, math.IsNaN)
	case *starlark.List, starlark.Tuple:
		elements, _ = listElements(v)
	case *starlark.Dict, *value.Record:
		named, _ := labelled(v)
		elements = named.Values
	case *value.Frame:
		for _, column := range v.Columns {
			elements = append(elements, column)
		}
	}
	return depth < 3 && slices.ContainsFunc(elements, func(v starlark.Value) bool { return holdsNaN(v, depth+1) })
}

func (r *Run) subtract(x, y starlark.Value) (starlark.Value, error) {
	difference, err := starlark.Binary(syntax.MINUS, x, y)
	switch d := difference.(type) {
	case starlark.Float:
		if a, _ := value.Number(x); d != 0 || a != math.Trunc(a) || a == 1 {
			r.noteDifference(float64(d), math.Abs(a))
		}
	case *value.Vector, *value.Matrix:
		if !r.inReplicate {
			r.noteCancellation(largestIn(d), largestIn(x))
		}
	}
	return difference, err
}

func largestIn(v starlark.Value) float64 {
	a, _ := value.AsArray(v)
	return value.Largest(a.Data)
}

func (r *Run) product(x, y starlark.Value) (starlark.Value, error) {
	a, err := value.AsArray(x)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	b, err := value.AsArray(y)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	product, err := value.Product(a, b)
	if err == nil && !r.inReplicate {
		r.noteCancellation(largestIn(product), value.Largest(a.Data)*value.Largest(b.Data)*math.Sqrt(float64(b.Shape[0])))
		if m, ok := product.(*value.Matrix); ok {
			r.noteLooseProduct(m.Data())
		}
	}
	return product, err
}

var directive = regexp.MustCompile(`%([-+ ]?)(0?\d*(?:\.\d+)?)([a-zA-Z%])`)

// interpolate is text % values, with the widths and precisions that Starlark's own lacks.
func (r *Run) interpolate(format starlark.String, operand starlark.Value) (starlark.Value, error) {
	if _, byName := operand.(*starlark.Dict); byName {
		return starlark.Binary(syntax.PERCENT, format, operand)
	}
	values, ok := operand.(starlark.Tuple)
	if !ok {
		values = starlark.Tuple{operand}
	}
	var err error
	used := 0
	text := directive.ReplaceAllStringFunc(string(format), func(match string) string {
		if match == "%%" {
			return "%"
		}
		if used++; used > len(values) || err != nil {
			return ""
		}
		var piece string
		piece, err = formatOne(directive.FindStringSubmatch(match), values[used-1])
		r.noteNotFinite(piece, values[used-1])
		return piece
	})
	if used != len(values) {
		return nil, fmt.Errorf("the format has %d places for %d values", used, len(values))
	}
	return starlark.String(text), err
}

func formatOne(parts []string, v starlark.Value) (string, error) {
	flag, size, verb := parts[1], parts[2], parts[3]
	if x, ok := starlark.AsFloat(v); ok && strings.Contains("eEfFgG", verb) {
		return numfmt.Format(x, strings.Replace(flag, "-", "<", 1)+size+verb)
	}
	if verb == "s" {
		return fmt.Sprintf("%"+flag+size+"s", value.Text(v)), nil
	}
	plain, err := starlark.Binary(syntax.PERCENT, starlark.String("%"+verb), starlark.Tuple{v})
	text, _ := starlark.AsString(plain)
	if n, ok := v.(starlark.Int); ok && verb == "d" {
		return fmt.Sprintf(parts[0], n), nil
	}
	return fmt.Sprintf("%"+flag+size+"s", text), err
}

// letters slices text by characters, where Starlark would cut between their bytes.
type letters struct {
	starlark.Indexable
	runes []rune
}

func (l letters) Len() int { return len(l.runes) }

func (l letters) Slice(start, end, step int) starlark.Value {
	return starlark.String(value.Pick(l.runes, value.Span(start, end, step)))
}
