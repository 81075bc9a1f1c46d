package builtin

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// maxSteps bounds a slider, since the page holds a drawing of every step.
const maxSteps = 200

func init() {
	declareType("Output", Type[*result.Slider]{Name: "slider", Doc: "A figure that the reader steps through."})
	declare("Output", Func{
		Signature: `slider(values, fn, label="", start=None, share="xy")`,
		Doc: "A figure that the reader steps through. `fn(value)` is called for each value when the report is built, and returns a figure or a result. " +
			"The slider starts at the value `start`, or at the first. The axes in `share` keep one range through all steps.",
		Example: `slider([1, 2, 4, 8], lambda df: plot(student_t(df), xlim=[-4, 4]), label="df")`,
		Do:      sliderOf,
	})
}

func sliderOf(r *Run, values starlark.Sequence, fn starlark.Callable, label string, start starlark.Value, share string) (*result.Slider, error) {
	x, y, err := namedAxes("share", share)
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
		if s.Start = slices.IndexFunc(all, func(v starlark.Value) bool { return value.Text(v) == value.Text(start) }); s.Start < 0 {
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
		for i, p := range panelPointers(step.Figure) {
			if i == len(places) {
				places = append(places, nil)
			}
			places[i] = append(places[i], p)
		}
	}
	for _, panels := range places {
		shareRanges(panels, x, y)
	}
	return s, nil
}

func sliderStep(r *Run, fn starlark.Callable, v starlark.Value) (result.Step, error) {
	returned, err := r.Call(fn, v)
	if err != nil {
		return result.Step{}, err
	}
	if returned == starlark.None {
		return result.Step{}, value.Hinted("end it with return plot(…)", "the function returned no figure for %s", value.Text(v))
	}
	fig, err := plotItems(r, starlark.Tuple{returned}, plotData{}, plotOptions{})
	if err != nil {
		return result.Step{}, fmt.Errorf("for %s: %w", value.Text(v), err)
	}
	shown, ok := r.small(v, 1)
	if !ok {
		shown = &result.Value{Text: value.Text(v)}
	}
	return result.Step{Value: *shown, Figure: fig}, nil
}

func (r *Run) displaySlider(s *result.Slider) []result.Output {
	shown := &result.Slider{Label: s.Label, Start: s.Start}
	figures := make([]*result.Figure, len(s.Steps))
	for i, step := range s.Steps {
		figures[i] = r.visible(step.Figure)
		shown.Steps = append(shown.Steps, result.Step{Value: step.Value, Figure: figures[i]})
	}
	return []result.Output{{Slider: shown, Tolerance: figureTolerance(figures...)}}
}
