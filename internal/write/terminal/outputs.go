package terminal

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
	"litreport/internal/write/figure"
)

// Outputs writes what a cell showed.
func Outputs(w io.Writer, outputs []result.Output) {
	for _, o := range outputs {
		var text string
		switch {
		case o.Value != nil:
			text = Value(o.Value)
		case o.Table != nil:
			text = table(o.Table)
		case o.Check != nil:
			text = Check(o.Check)
		case o.Figure != nil:
			text = "[" + figure.Describe(o.Figure) + "]"
		case o.Slider != nil:
			text = fmt.Sprintf("[a slider of %d figures]", len(o.Slider.Steps))
		default:
			text = strings.TrimSuffix(o.Printed+o.Error, "\n")
		}
		fmt.Fprintln(w, Printable(text))
	}
}

// Value writes a value as a page rounds it.
func Value(v *result.Value) string {
	texts := make([]string, len(v.Numbers))
	for i, x := range v.Numbers {
		texts[i] = numfmt.Show(x, v.Format)
	}
	switch {
	case len(texts) == 0:
		return v.Text
	case v.SE != 0:
		return fmt.Sprintf("%s (se %s)", texts[0], numfmt.Default(float64(v.SE)))
	case len(v.Shape) == 0:
		return texts[0]
	case len(v.Shape) == 2:
		var rows []string
		for row := range slices.Chunk(texts, max(v.Shape[1], 1)) {
			rows = append(rows, "["+strings.Join(row, ", ")+"]")
		}
		texts = rows
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// Check writes a verdict and its evidence on one line.
func Check(c *result.Check) string {
	var parts []string
	if c.Left != nil && c.Right != nil {
		parts = append(parts, Value(c.Left)+" "+cmp.Or(c.Relation, "against")+" "+Value(c.Right))
	}
	switch {
	case c.Kind != "holds" && c.Kind != "matches" && c.Gap+c.Allowed > 0:
		parts = append(parts, fmt.Sprintf("gap %s, allowed %s", numfmt.Default(float64(c.Gap)), numfmt.Default(float64(c.Allowed))))
	case c.N > 1 && c.Verdict != result.Inconclusive && (c.Kind == "holds" || c.Kind == "matches"):
		parts = append(parts, fmt.Sprintf("%d of %d fail", int(c.Gap), c.N))
	}
	if c.Reason != "" {
		parts = append(parts, c.Reason)
	}
	return strings.TrimSuffix(fmt.Sprintf("%s: %s", strings.TrimSpace(c.Name+" "+string(c.Verdict)), strings.Join(parts, "; ")), ": ")
}

// Verdicts returns a diagnostic for each cell whose verdict is not the expected one.
func Verdicts(cells []*result.Cell) (problems diag.List) {
	for _, c := range cells {
		if c.Verdict.OK() {
			continue
		}
		subject := cmp.Or(c.Label, map[bool]string{true: "the typed number", false: "the check"}[c.Kind == "typed"])
		message := subject + map[result.Verdict]string{
			result.Fails: " does not hold", result.Inconclusive: " is inconclusive", result.NotRefuted: " was expected to fail, but holds",
		}[c.Verdict]
		for _, o := range c.Outputs {
			if o.Check != nil && !result.Judge([]result.Output{o}, c.Refutes).OK() {
				message += "\n  " + Check(o.Check)
			}
		}
		problems.Add(diag.Errorf(c.At, "%s", message))
	}
	return problems
}

func table(t *result.Table) string {
	var lines []string
	for _, column := range t.Columns {
		cells := append([]string{column.Name}, column.Texts...)
		if column.Texts == nil {
			for _, x := range column.Numbers {
				if math.IsNaN(x) {
					cells = append(cells, "–")
				} else {
					cells = append(cells, numfmt.Show(x, column.Format))
				}
			}
		}
		widest := columns(slices.MaxFunc(cells, func(a, b string) int { return columns(a) - columns(b) }))
		for i, text := range cells {
			if i == len(lines) {
				lines = append(lines, "")
			}
			if padding := strings.Repeat(" ", widest-columns(text)); column.Texts == nil {
				lines[i] += padding + text + "  "
			} else {
				lines[i] += text + padding + "  "
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	if t.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("… %d more rows", t.Omitted))
	}
	return strings.Join(lines, "\n")
}
