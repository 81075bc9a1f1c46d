package guest

import (
	"litreport/compute/guest/session"
	"litreport/compute/kernel"
	"litreport/internal/result"
	"litreport/internal/source/cell"
)

// show returns what the pages get of one step.
func show(c *cell.Cell, _ cell.Params, gave session.Result) kernel.Effects {
	effects := kernel.Effects{Echo: c.Kind == cell.Block, Fetched: gave.Value}
	if gave.Inline != nil {
		effects.Outputs = []result.Output{{Value: &result.Value{Text: gave.Inline.Text}}}
	}
	for _, output := range gave.Outputs {
		if output.Kind == session.Printed {
			effects.Outputs = append(effects.Outputs, result.Output{Printed: output.Text})
		}
	}
	return effects
}
