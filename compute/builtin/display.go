package builtin

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/montecarlo"
)

// display returns the outputs that stand for a value in a cell.
func (r *Run) display(v starlark.Value, depth int) ([]result.Output, error) {
	if depth > 8 { // also ends a list that holds itself
		return nil, fmt.Errorf("the value is nested too deeply to show")
	}
	if shown, ok := r.small(v, maxTypeset*maxTypeset); ok && slices.Max(append([]int{0}, shown.Shape...)) <= maxTypeset {
		return []result.Output{{Value: shown}}, checkText(shown.Text)
	}
	switch v := v.(type) {
	case starlark.NoneType:
		return nil, nil
	case *Object:
		return r.displayObject(v, depth)
	case *value.Frame:
		return tableOutput(v), nil
	case *value.Matrix:
		return displayMatrix(v), nil
	case value.Column:
		return tableOutput(frameOf("index", value.Span(0, v.Len(), 1), "value", v)), nil
	case *starlark.List, starlark.Tuple:
		if elements := slices.Collect(starlark.Elements(v.(starlark.Iterable))); slices.ContainsFunc(elements, holdsDisplay) {
			return r.displayEach(elements, depth)
		}
	}
	if named, ok := fields(v); ok && len(named.Names) > 0 {
		return r.displayFields(named, depth)
	}
	text := value.Text(v) + "\n"
	return []result.Output{{Printed: text}}, checkText(text)
}

// holdsDisplay reports whether v, or a list directly in it, has a display that plain text would lose.
func holdsDisplay(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, starlark.Tuple:
		return slices.ContainsFunc(slices.Collect(starlark.Elements(v.(starlark.Iterable))), hasOwnDisplay)
	}
	return hasOwnDisplay(v)
}

func (r *Run) displayEach(values []starlark.Value, depth int) ([]result.Output, error) {
	var outputs []result.Output
	for _, v := range values {
		more, err := r.display(v, depth+1)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, more...)
	}
	return outputs, nil
}

func (r *Run) displayObject(o *Object, depth int) ([]result.Output, error) {
	switch data := o.Data.(type) {
	case *result.Table:
		return []result.Output{{Table: data}}, nil
	case *result.Figure:
		return r.displayFigure(data)
	case *result.Slider:
		return r.displaySlider(data), nil
	case *result.Check:
		return []result.Output{checkOutput(data)}, nil
	}
	if o.kind.show == nil {
		return r.displayFields(o.record(), depth)
	}
	return r.display(toValue(o.kind.show(o.Data)), depth+1)
}

// displayFields shows named values as a table. Checks, figures and tables among them follow it.
func (r *Run) displayFields(named *value.Record, depth int) ([]result.Output, error) {
	var names, texts []string
	var numbers []float64
	var apart []starlark.Value
	for i, v := range named.Values {
		if _, isEstimate := dataOf[montecarlo.Estimate](v); holdsDisplay(v) && !isEstimate {
			apart = append(apart, v)
			continue
		}
		names, texts = append(names, named.Names[i]), append(texts, value.Text(v))
		if x, ok := starlark.AsFloat(v); ok {
			numbers = append(numbers, x)
		}
	}
	outputs, err := r.displayEach(apart, depth)
	switch {
	case len(names) == 0:
		return outputs, err
	case len(numbers) == len(names):
		return append(tableOutput(frameOf("name", names, "value", numbers)), outputs...), err
	}
	return append(tableOutput(frameOf("name", names, "value", texts)), outputs...), err
}

func displayMatrix(m *value.Matrix) []result.Output {
	if m.Cols > headRows {
		return []result.Output{{Printed: fmt.Sprintf("a %d×%d matrix: %s\n", m.Rows, m.Cols, m)}}
	}
	var pairs []any
	for j := range m.Cols {
		pairs = append(pairs, fmt.Sprint(j), m.Col(j))
	}
	return tableOutput(frameOf(pairs...))
}

func tableOutput(f *value.Frame) []result.Output {
	if f.Len() > maxWholeRows {
		return []result.Output{{Table: f.Table(headRows)}}
	}
	return []result.Output{{Table: f.Table(maxWholeRows)}}
}
