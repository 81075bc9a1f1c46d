package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
	"litreport/internal/source/cell"
)

// TestCellsAndFaults checks what the parser hands on, and where it says that each thing was typed.
// The HTML of each piece of syntax is tested in package prose.
func TestCellsAndFaults(t *testing.T) {
	booktest.Run(t, func(b *book.Book) (string, diag.List) {
		var shown strings.Builder
		for _, c := range b.Chapters {
			for _, run := range c.Cells {
				fmt.Fprintln(&shown, describe(run))
			}
			for _, macro := range c.Macros {
				fmt.Fprintln(&shown, macro.At, "macro", macro.Name, macro.TeX)
			}
			for _, f := range c.Formulas {
				if at := f.Find(`\alhpa`); at != f.At {
					fmt.Fprintln(&shown, at, `\alhpa`)
				}
			}
		}
		return shown.String(), nil
	})
}

func describe(c *cell.Cell) string {
	text := fmt.Sprintf("%s %s %q", c.At, c.Kind, c.Code)
	for _, field := range []struct {
		name  string
		value any
	}{
		{"label", c.Label}, {"scope", c.Scope}, {"echo", c.Echo}, {"quiet", c.Quiet}, {"error", c.AllowError},
		{"refutes", c.Refutes}, {"text", c.Text}, {"tol", c.Tol}, {"se", c.SE},
	} {
		if value := fmt.Sprint(field.value); value != "" && value != "false" && value != "[]" {
			text += " " + field.name + "=" + value
		}
	}
	return text
}
