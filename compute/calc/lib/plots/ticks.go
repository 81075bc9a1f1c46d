package plots

import (
	"fmt"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/write/figure"
)

// maxTicks is far more than an axis has room for.
const maxTicks = 1000

// setTicks reads a list of places, or a dict of labels by place. name is "x" or "y".
func setTicks(axis *result.Axis, name string, ticks starlark.Value) error {
	if ticks == nil {
		return nil
	}
	option, places := name+"ticks", ticks
	axis.TickLabels = nil
	if labelled, ok := ticks.(*value.Dict); ok {
		places = starlark.Tuple(labelled.Keys())
		for _, label := range labelled.Entries() {
			text, err := spell(label)
			if err != nil {
				return fmt.Errorf("%s: %w", option, err)
			}
			axis.TickLabels = append(axis.TickLabels, text)
		}
	}
	switch n := starlark.Len(places); {
	case !bind.IsSequence(places) || n < 1 || n > maxTicks:
		return value.Hinted(fmt.Sprintf(`as in [0, 5, 10] or {0: "none", 1: "all"}; %sformat="%%" says how numbers are written`, name),
			"%s must be a list of 1 to %d places, or a dict of labels by place", option, maxTicks)
	case axis.Categories != nil:
		return value.Hinted("factor(x, levels=, labels=) orders and renames them", "%s: an axis of categories has a tick for each", option)
	}
	c, err := asCoordinate(option, places)
	if err == nil && axisContent(c.axis) != axisContent(*axis) {
		err = fmt.Errorf("%s: got %s on an axis of %s", option, axisContent(c.axis), axisContent(*axis))
	}
	axis.Ticks = c.values
	return err
}

func setFormat(axis *result.Axis, name string, format *string) error {
	if format == nil {
		return nil
	}
	if content := axisContent(*axis); content != "numbers" {
		return fmt.Errorf("%sformat is for numbers, and the %[1]s axis holds %s", name, content)
	}
	axis.Format = *format
	if *format == "percent" {
		axis.Format = "%"
	}
	if err := figure.CheckFormat(axis.Format); err != nil {
		return fmt.Errorf("%sformat: %w", name, err)
	}
	return nil
}
