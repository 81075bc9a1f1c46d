package weave

import (
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/latex"
	"litreport/internal/weave/numfmt"
)

// Larger vectors and matrices show their first and last elements, around dots.
const (
	mostInRow    = 100
	mostInMatrix = 20 // each way
)

// valueTeX writes a value for a formula. A vector stands as a column in a displayed one. A base is followed by a power.
func valueTeX(v *result.Value, display, base bool) string {
	switch n := len(v.Numbers); {
	case v.TeX && base && n > 0:
		return "(" + v.Text + ")"
	case v.TeX:
		return v.Text
	case v.Markdown && !isNumber(v.Text): // knitr pastes it into the formula
		return strings.Trim(v.Text, "$")
	case len(v.Shape) == 2 && v.Shape[1] > 0 && n%v.Shape[1] == 0 && n > 0:
		return matrixTeX(v, v.Shape[1])
	case len(v.Shape) > 0 && display && n > 0:
		return matrixTeX(v, 1)
	case len(v.Shape) > 0:
		row := rowTeX(v.Numbers, v.Format, mostInRow, `\ldots`)
		return "(" + strings.ReplaceAll(strings.Join(row, `,\;\allowbreak `), `\times`, `\times\nobreak`) + ")"
	}
	text := v.Text
	if len(v.Numbers) > 0 && text == "" {
		text = numfmt.Show(v.Numbers[0], v.Format)
	}
	number, ok := numfmt.TeX(text)
	switch {
	case !ok:
		return latex.Text(text)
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
