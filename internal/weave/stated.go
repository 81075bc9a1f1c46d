package weave

import (
	"strings"

	"litreport/internal/lazy"
	"litreport/internal/numeral"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
)

// formulaParts writes a formula for a sentence in plain text. Its constants are no numbers, but a result that it states is.
func (s *surveyor) formulaParts(f *markdown.Formula, plain bool) (parts []result.Part) {
	if f.Display && !f.Computed() {
		return []result.Part{{Text: "…"}}
	}
	var values []result.Part
	source := f.TeX(func(c *cell.Cell, _ bool) string {
		values = append(values, s.valuePart(c))
		return "\x00"
	})
	text := withoutTeX(source)
	if n, ok := statedResult(source, text); ok {
		stated := result.Part{Text: n.Text, Backing: result.Unchecked, At: f.At}
		if plain {
			stated = result.Part{Text: n.Text, Backing: result.Plain}
		}
		return []result.Part{{Text: text[:n.Start]}, stated}
	}
	for i, between := range strings.Split(text, "\x00") {
		parts = append(parts, result.Part{Text: between})
		if i < len(values) {
			parts = append(parts, values[i])
		}
	}
	return parts
}

// An estimate, a test's statistic, or anything that is said to be roughly some number.
var statistic = lazy.Regexp(`^\s*(?:\\(?:wide)?(?:hat|bar|overline)[^=+/-]*|` +
	`(?:[prtzF]|R\^\{?2\}?|\\chi\^\{?2\}?)(?:\([\d, ]+\))?\s*)` +
	`(?:[=<>]|\\[lg]eq?\b)[^=]*$|\\approx[^=]*$`)

// statedResult finds the number of $0.42$, $\hat\beta = 0.42$ or $p < 0.05$. A whole number in a formula is taken for a constant.
func statedResult(source, text string) (numeral.Number, bool) {
	numbers := numeral.Scan(text)
	if len(numbers) == 0 || strings.Contains(source, "\x00") {
		return numeral.Number{}, false
	}
	last := numbers[len(numbers)-1]
	if last.End < len(text) || !last.Percent && !strings.ContainsAny(last.Text, ".,") {
		return last, false
	}
	before := strings.TrimSpace(text[:last.Start])
	followsRelation := last.Relation != "" || strings.HasSuffix(before, "=") || strings.HasSuffix(before, "≈")
	return last, before == "" || followsRelation && statistic().MatchString(source)
}
