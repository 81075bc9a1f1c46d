package site

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/weave/numfmt"
	"litreport/internal/write/tex"
)

// Larger vectors and matrices show their first and last elements, around dots.
const (
	mostInRow    = 100
	mostInMatrix = 20 // each way
)

// Value shows an inline value.
func (p *page) Value(c *cell.Cell) string {
	r := p.resultOf(c)
	return `<span class="computed"` + originAttribute(r) + ">" + p.value(inlineValue(r), r) + "</span>"
}

// ValueText gives an inline value as plain text.
func (p *page) ValueText(c *cell.Cell) string { return valueText(inlineValue(p.resultOf(c))) }

func inlineValue(r *result.Cell) *result.Value {
	for _, o := range r.Outputs {
		if o.Value != nil {
			return o.Value
		}
	}
	return &result.Value{Text: string(r.Verdict)}
}

// value shows a value within a line of text.
func (p *page) value(v *result.Value, from *result.Cell) string {
	switch {
	case v.TeX || len(v.Shape) > 0:
		return p.math(valueTeX(v, false, false), false, from)
	case len(v.Numbers) == 0:
		return html.EscapeString(withMinus(v.Text))
	case v.SE > 0:
		return estimateHTML(v.Numbers[0], float64(v.SE), v.Format)
	}
	return numberHTML(numfmt.Show(v.Numbers[0], v.Format))
}

const plusMinus = "\u00a0±\u00a0"

// estimateHTML shows a simulated number and its standard error, both to the error's second digit.
func estimateHTML(x, se float64, format string) string {
	_, exponent, _ := strings.Cut(strconv.FormatFloat(se, 'e', 1, 64), "e")
	if power, err := strconv.Atoi(exponent); err == nil && format == "" && power >= -5 && power < 15 {
		format = "." + strconv.Itoa(max(0, 1-power)) + "f"
	}
	doubt := roughly(se)
	if format != "" {
		doubt = numfmt.Show(se, format)
	}
	return numberHTML(numfmt.Show(x, format)) + plusMinus + numberHTML(doubt)
}

func (p *page) blockValue(v *result.Value, from *result.Cell) string {
	switch {
	case v.TeX || len(v.Shape) > 1:
		return `<div class="value"><span class="computed-formula"` + originAttribute(from) + ">" + p.math(valueTeX(v, true, false), true, from) + "</span></div>"
	case len(v.Shape) == 0 && len(v.Numbers) == 0:
		return `<pre class="printed text"><samp>` + html.EscapeString(v.Text) + "</samp></pre>"
	}
	return `<div class="value"><span class="computed"` + originAttribute(from) + ">" + p.value(v, from) + "</span></div>"
}

func valueText(v *result.Value) string {
	if len(v.Shape) == 0 && len(v.Numbers) == 0 {
		return withMinus(v.Text)
	}
	var parts []string
	for _, i := range abridge(len(v.Numbers), mostInRow) {
		if i == gap {
			parts = append(parts, "…")
		} else {
			parts = append(parts, withMinus(numfmt.Show(v.Numbers[i], v.Format)))
		}
	}
	if len(v.Shape) == 0 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// valueTeX writes a value for a formula. A vector stands as a column in a displayed one. A base is followed by a power.
func valueTeX(v *result.Value, display, base bool) string {
	switch n := len(v.Numbers); {
	case v.TeX:
		return v.Text
	case len(v.Shape) == 2 && v.Shape[1] > 0 && n%v.Shape[1] == 0 && n > 0:
		return matrixTeX(v, v.Shape[1])
	case len(v.Shape) > 0 && display && n > 0:
		return matrixTeX(v, 1)
	case len(v.Shape) > 0:
		row := rowTeX(v.Numbers, v.Format, mostInRow, `\ldots`)
		return "(" + strings.ReplaceAll(strings.Join(row, `,\;\allowbreak `), `\times`, `\times\nobreak`) + ")"
	}
	text := v.Text
	if len(v.Numbers) > 0 {
		text = numfmt.Show(v.Numbers[0], v.Format)
	}
	number, ok := numfmt.TeX(text)
	switch {
	case !ok:
		return tex.Text(text)
	case base && (strings.ContainsAny(number[:1], "+-") || strings.ContainsAny(number, "^%")):
		return "(" + number + ")"
	}
	return number
}

func matrixTeX(v *result.Value, columns int) string {
	var rows []string
	for _, i := range abridge(len(v.Numbers)/columns, mostInMatrix) {
		if i == gap {
			rows = append(rows, strings.Repeat(`\vdots&`, min(columns, mostInMatrix)-1)+`\vdots`)
		} else {
			rows = append(rows, strings.Join(rowTeX(v.Numbers[i*columns:][:columns], v.Format, mostInMatrix, `\cdots`), "&"))
		}
	}
	return `\begin{pmatrix*}[r]` + strings.Join(rows, `\\`) + `\end{pmatrix*}`
}

func rowTeX(numbers []float64, format string, most int, dots string) (row []string) {
	for _, i := range abridge(len(numbers), most) {
		if i == gap {
			row = append(row, dots)
		} else {
			row = append(row, valueTeX(&result.Value{Text: numfmt.Show(numbers[i], format)}, false, false))
		}
	}
	return row
}

// gap stands for the indices that abridge leaves out.
const gap = -1

// abridge returns the indices below n, or if there are too many the first ones, a gap and the last.
func abridge(n, most int) []int {
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = i
	}
	if n > most {
		indices[most-2], indices[most-1] = gap, n-1
	}
	return indices
}

func isNumber(text string) bool {
	_, ok := numfmt.TeX(text)
	return ok
}

// withMinus gives a number a true minus sign, and leaves any other text alone.
func withMinus(text string) string {
	if rest, ok := strings.CutPrefix(text, "-"); ok && isNumber(text) {
		return "−" + rest
	}
	return text
}

// numberHTML shows a number as numfmt wrote it, with an exponent as a power of ten.
func numberHTML(text string) string {
	text = html.EscapeString(strings.Replace(text, "-", "−", min(1, len(text)-len(strings.TrimLeft(text, " -")))))
	if at := strings.IndexAny(text, "eE"); at > 0 {
		if power, err := strconv.Atoi(text[at+1:]); err == nil {
			return fmt.Sprintf("%s\u202f×\u202f10<sup>%s</sup>", text[:at], strings.Replace(strconv.Itoa(power), "-", "−", 1))
		}
	}
	return text
}

// roughly writes an error or a tolerance, of which two digits say enough.
func roughly(x float64) string {
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 1, 64), 64); err == nil && (math.Abs(x) < 100 || math.Abs(x) >= 1e15) {
		x = rounded
	}
	return numfmt.Default(x)
}
