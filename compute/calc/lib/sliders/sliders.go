// Package sliders makes figures that the reader steps through.
package sliders

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/show"
	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// maxSteps bounds a slider, since the page holds a drawing of every step.
const maxSteps = 200

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Output",
	Funcs: []bind.Func{
		{
			Signature: `slider(values, fn, label="", start=None, share="xy")`,
			Doc: "A figure that the reader steps through. `fn(value)` is called for each value when the report is built, " +
				"and returns a figure or a result. " +
				"The slider starts at the value `start`, or at the first. The axes in `share` keep one range through all steps.",
			Example: `slider([1, 2, 4, 8], lambda df: plot(student_t(df), xlim=[-4, 4]), label="df")`,
			Do:      sliderOf,
		},
	},
	Types: []bind.AnyType{
		bind.Type[*result.Slider]{Name: "slider", Doc: "A figure that the reader steps through."},
	},
}

func sliderOf(
	r *bind.Run, values starlark.Sequence, fn starlark.Callable, label string, start starlark.Value, share string,
) (*result.Slider, error) {
	x, y, err := plots.NamedAxes("share", share)
	if err != nil {
		return nil, err
	}
	if n := values.Len(); n < 1 || n > maxSteps {
		return nil, fmt.Errorf("a slider has from 1 to %d values, not %d", maxSteps, n)
	}
	all := slices.Collect(starlark.Elements(values))
	s := &result.Slider{Label: label}
	if start != nil {
		// As the reader sees them, so that 0.3 finds 0.1 * 3.
		s.Start = slices.IndexFunc(all, func(v starlark.Value) bool { return value.Text(v) == value.Text(start) })
		if s.Start < 0 {
			return nil, fmt.Errorf("start is %s, which is not one of the values", value.Text(start))
		}
	}
	var places [][]*result.Panel // each panel, through the steps
	for _, v := range all {
		step, err := sliderStep(r, fn, v)
		if err != nil {
			return nil, err
		}
		s.Steps = append(s.Steps, step)
		for i, p := range plots.PanelPointers(step.Figure) {
			if i == len(places) {
				places = append(places, nil)
			}
			places[i] = append(places[i], p)
		}
	}
	for _, panels := range places {
		plots.ShareRanges(panels, x, y)
	}
	return s, nil
}

func sliderStep(r *bind.Run, fn starlark.Callable, v starlark.Value) (result.Step, error) {
	returned, err := r.Call(fn, v)
	if err != nil {
		return result.Step{}, err
	}
	if returned == starlark.None {
		return result.Step{}, value.Hinted("end it with return plot(…)", "the function returned no figure for %s", value.Text(v))
	}
	fig, err := plots.FigureOf(r, returned)
	if err != nil {
		return result.Step{}, fmt.Errorf("for %s: %w", value.Text(v), err)
	}
	shown, ok := show.Small(r, v, 1)
	if !ok {
		shown = &result.Value{Text: value.Text(v)}
	}
	return result.Step{Value: *shown, Figure: fig}, nil
}
