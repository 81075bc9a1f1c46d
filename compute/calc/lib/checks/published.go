package checks

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/montecarlo"
)

var publishedPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: `matches(published, computed, name="", p=None, stars=None)`,
			Doc: "Checks a published table, cell by cell, as typed numbers are checked. `published` holds its figures as text, " +
				"so that their last digits are known: a dict of lists, or `read_csv(path, text=True)`. Columns are paired by " +
				"name and rows by position. An empty cell is passed over. A column with significance stars needs its p-values " +
				"in the dict `p`, and `stars` gives the level that each mark stands for.",
			Example: `matches({"x": ["1.41**", "1.73"]}, {"x": sqrt([2, 3])}, p={"x": [0.004, 0.2]}, stars={"*": 0.05, "**": 0.01})`,
			Do:      matches,
		},
	},
}

func matches(published, computed starlark.Value, name string, p, stars starlark.Value) (*result.Check, error) {
	want, err := tableOf(published, nil)
	if err != nil {
		return nil, fmt.Errorf("published: %w", err)
	}
	got, err := tableOf(computed, want)
	if err != nil {
		return nil, fmt.Errorf("computed: %w", err)
	}
	marks, err := significanceOf(want, p, stars)
	if err != nil {
		return nil, err
	}
	c := &result.Check{Kind: result.MatchesCheck, Name: name, Table: &result.Table{}}
	if want.Len() != got.Len() {
		c.Table = nil
		return inconclusive(c, "the published table has %d rows, and the computed one %d", want.Len(), got.Len()), nil
	}
	count := map[result.Verdict]int{}
	for j, column := range want.Values() {
		texts, ok := column.(*value.Texts)
		if !ok {
			return nil, value.Hinted("read it with read_csv(path, text=True)",
				"the published column %q is not text, so its last digits are lost", want.Names[j])
		}
		counterpart, _ := got.Column(want.Names[j])
		compared, err := matchColumn(want.Names[j], texts.Strings(), counterpart, marks)
		if err != nil {
			return nil, err
		}
		c.Table.Columns = append(c.Table.Columns, compared)
		for _, verdict := range compared.Verdicts {
			count[verdict]++
		}
	}
	c.N, c.Gap = count[result.Holds]+count[result.Fails]+count[result.Inconclusive], result.Float(count[result.Fails])
	c.Verdict = verdictOf(c.Gap == 0)
	if c.Gap == 0 && (c.N == 0 || count[result.Inconclusive] > 0) {
		return inconclusive(c, "a published cell is not a number or has no computed counterpart, or nothing was compared"), nil
	}
	return c, nil
}

// tableOf converts a frame or a dict of columns. A matrix takes the names of the last columns of like.
func tableOf(v starlark.Value, like *value.Frame) (*value.Frame, error) {
	if f, ok := v.(*value.Frame); ok {
		return f, nil
	}
	named, ok := bind.Fields(v)
	if m, isMatrix := v.(*value.Matrix); isMatrix && like != nil && m.Cols <= len(like.Names) {
		named, ok = &value.Record{Names: like.Names[len(like.Names)-m.Cols:]}, true
		for j := range m.Cols {
			named.Values = append(named.Values, value.NewVector(m.Col(j)))
		}
	}
	if !ok {
		return nil, bind.Expect(false, v, "a frame or a dict of columns")
	}
	return bind.FrameFrom(named)
}

// matchColumn judges each published cell. A column of words with no counterpart only labels the rows.
func matchColumn(name string, published []string, computed value.Column, marks significance) (result.Column, error) {
	column := result.Column{Name: name, Texts: published, Verdicts: make([]result.Verdict, len(published))}
	var counterpart result.Column
	if computed != nil {
		counterpart = computed.Display(name)
		column.Numbers = counterpart.Numbers
	}
	for i, text := range published {
		figure, mark := marks.split(text)
		typed, err := ParseTyped(figure)
		switch text = strings.TrimSpace(text); {
		case slices.Contains([]string{"", "-", "–", "—"}, text), computed == nil && err != nil &&
			strings.ContainsFunc(text, unicode.IsLetter):
		case counterpart.Texts != nil:
			column.Verdicts[i] = verdictOf(text == counterpart.Texts[i])
		case computed == nil || err != nil:
			column.Verdicts[i] = result.Inconclusive
		default:
			ofMark, err := marks.judge(name, i, mark)
			if err != nil {
				return column, err
			}
			column.Verdicts[i] = typed.check(montecarlo.Estimate{Value: column.Numbers[i]}, math.NaN(), math.NaN()).Verdict
			if column.Verdicts[i] == result.Holds {
				column.Verdicts[i] = ofMark
			}
		}
	}
	return column, nil
}

// A significance is what a published table's stars are judged by.
type significance struct {
	p      map[string][]float64 // by column
	levels map[string]float64   // by mark
}

const starsHint = `give its p-values and the table's legend, as in p={%q: fit.p}, stars={"*": 0.05, "**": 0.01, "***": 0.001}`

func significanceOf(published *value.Frame, p, stars starlark.Value) (significance, error) {
	s := significance{map[string][]float64{}, map[string]float64{}}
	if p == nil && stars == nil {
		return s, nil
	}
	columns, hasColumns := bind.Fields(p)
	legend, hasLegend := bind.Fields(stars)
	if !hasColumns || !hasLegend {
		return s, value.Hinted(fmt.Sprintf(starsHint, "estimate"), "p and stars go together, and each is a dict")
	}
	for i, mark := range legend.Names {
		level, _ := starlark.AsFloat(legend.Values[i])
		if mark == "" || !(level > 0 && level < 1) {
			return s, errors.New("stars: each mark needs a level between 0 and 1")
		}
		s.levels[mark] = level
	}
	for i, name := range columns.Names {
		if _, err := published.Column(name); err != nil {
			return s, fmt.Errorf("p: %w", err)
		}
		values, err := value.AsVector(columns.Values[i])
		if err != nil {
			return s, fmt.Errorf("p: %w", err)
		}
		if values.Len() != published.Len() {
			return s, fmt.Errorf("p has %d values for the %d rows of %q", values.Len(), published.Len(), name)
		}
		s.p[name] = values.Data()
	}
	return s, nil
}

// split parts a published figure from the marks after it.
func (s significance) split(text string) (figure, mark string) {
	marks := "*†‡ "
	for known := range s.levels {
		marks += known
	}
	figure = strings.TrimRight(text, marks)
	return figure, strings.TrimSpace(text[len(figure):])
}

// judge returns the verdict on a cell's mark, which must be that of the strictest level that its p-value is below.
func (s significance) judge(column string, row int, mark string) (result.Verdict, error) {
	level, known := s.levels[mark]
	switch {
	case s.p[column] == nil && mark == "":
		return result.Holds, nil
	case s.p[column] == nil || !known && mark != "":
		return "", value.Hinted(fmt.Sprintf(starsHint, column), "the %q in row %d of the published column %q cannot be judged",
			mark, row+1, column)
	case math.IsNaN(s.p[column][row]):
		return result.Inconclusive, nil
	}
	earned := 0.0
	for _, other := range s.levels {
		if s.p[column][row] < other && (earned == 0 || other < earned) {
			earned = other
		}
	}
	return verdictOf(level == earned), nil
}
