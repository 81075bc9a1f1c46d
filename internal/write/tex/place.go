package tex

import (
	"strings"

	"litreport/internal/diag"
	"litreport/internal/weave"
)

// In places the error in the formula that it is about. Where the sources are lenient, a fault that Quarto lets pass is a warning.
func (e *Error) In(m *weave.Math, lenient bool) diag.Diagnostic {
	if m.FromCell {
		return diag.Errorf(m.At, "in the output of this cell: %s", e.Message).WithHint(e.Hint)
	}
	if name, ok := strings.CutPrefix(e.Message, "undefined macro "); ok {
		return diag.Errorf(m.Find(name), "%s", e.Message).WithHint(e.Hint)
	}
	placed := e.At(m.Find(e.Before))
	placed.Warning = lenient
	return placed
}
