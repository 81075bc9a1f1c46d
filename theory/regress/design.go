// Package regress fits linear regressions, selects their predictors exactly, and gives the laws that say how often
// a selection goes wrong.
package regress

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreport/theory/column"
)

// InterceptName is the name of the constant term.
const InterceptName = "(Intercept)"

// MaxTerms bounds the columns of a design, after categorical predictors are expanded.
const MaxTerms = 2000

// A Column is a variable. One of texts is categorical, and Booleans count as ones and zeros.
type Column = column.Column

// asNumbers returns a column that is not of texts as one of numbers.
func asNumbers(c Column) Column { return Column{Name: c.Name, Values: c.Floats()} }

// A regressor is a column of a matrix: numbers, or else the indicator of one code, which is never spelled out whole.
type regressor struct {
	Column
	codes  []int32
	code   int32
	levels int // a bound on the codes
}

func regressorsOf(columns ...Column) []regressor {
	regressors := make([]regressor, len(columns))
	for j, c := range columns {
		regressors[j].Column = asNumbers(c)
	}
	return regressors
}

func (c *regressor) rows() int { return len(c.Values) + len(c.codes) }

func (c *regressor) at(row int) float64 {
	switch {
	case c.codes == nil:
		return c.Values[row]
	case c.codes[row] == c.code:
		return 1
	}
	return 0
}

// A Term is one column of a design: a numeric predictor, or the indicator of one level of a categorical one.
type Term struct {
	Column string
	Level  string
	// Levels are all the levels of a categorical predictor, the baseline first.
	Levels []string
}

// Name is the column's name, or "column=level".
func (t Term) Name() string {
	if t.Level == "" {
		return t.Column
	}
	return t.Column + "=" + t.Level
}

// design checks the variables of a regression and expands the predictors into terms and their columns.
func design(y Column, predictors []Column, intercept bool) ([]Term, []regressor, error) {
	if y.Kind == column.Texts {
		return nil, nil, fmt.Errorf("the response %q is text, but it must be numeric", y.Name)
	}
	for _, c := range predictors {
		if c.Name == y.Name {
			return nil, nil, fmt.Errorf("%q is the response, so it cannot be a predictor too", y.Name)
		}
		if c.Len() != y.Len() {
			return nil, nil, fmt.Errorf("%q has %d rows, but %q has %d", c.Name, c.Len(), y.Name, y.Len())
		}
	}
	terms, err := treatmentTerms(predictors, intercept)
	if err != nil {
		return nil, nil, err
	}
	coefficients := len(terms)
	if intercept {
		coefficients++
	}
	switch {
	case coefficients == 0:
		return nil, nil, errors.New("a regression needs a predictor or an intercept")
	case y.Len() <= coefficients:
		return nil, nil, fmt.Errorf("too few rows: %d coefficients and a variance need at least %d, and there are %d%s",
			coefficients, coefficients+1, y.Len(), mostLevels(terms))
	case len(terms) > MaxTerms:
		return nil, nil, fmt.Errorf("the design has %d columns, and the limit is %d%s", len(terms), MaxTerms, mostLevels(terms))
	}
	columns, err := expand(terms, predictors)
	return terms, columns, err
}

// treatmentTerms gives a categorical predictor an indicator for each level but the first. Without an intercept
// the first such predictor keeps all its levels, as in R.
func treatmentTerms(predictors []Column, intercept bool) ([]Term, error) {
	terms := make([]Term, 0, len(predictors))
	hasBaseline := intercept
	for _, c := range predictors {
		if c.Kind != column.Texts {
			terms = append(terms, Term{Column: c.Name})
			continue
		}
		if row := c.FirstMissing(); row >= 0 {
			return nil, &MissingError{Column: c.Name, Row: row}
		}
		levels := sortedLevels(c)
		if len(levels) == 1 && hasBaseline {
			return nil, &DependenceError{Column: c.Name, Intercept: true}
		}
		for i, level := range levels {
			if i > 0 || !hasBaseline {
				terms = append(terms, Term{Column: c.Name, Level: level, Levels: levels})
			}
		}
		hasBaseline = true
	}
	return terms, nil
}

// sortedLevels returns the levels that occur: in their own order if they have one, and otherwise alphabetically, whatever their case.
func sortedLevels(c Column) []string {
	levels := c.UsedLevels()
	if !c.Ordered {
		slices.SortFunc(levels, func(a, b string) int {
			return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(b, a))
		})
	}
	return levels
}

// mostLevels names the categorical predictor that widens the design most, for an error message.
func mostLevels(terms []Term) string {
	var widest Term
	for _, t := range terms {
		if len(t.Levels) > len(widest.Levels) {
			widest = t
		}
	}
	if widest.Levels == nil {
		return ""
	}
	return fmt.Sprintf(" (the text column %q has %d levels)", widest.Column, len(widest.Levels))
}

// expand returns the column of each term. It leaves room for the caller to append the response.
func expand(terms []Term, data []Column) ([]regressor, error) {
	columns := make([]regressor, len(terms), len(terms)+1)
	var source Column
	for j, t := range terms {
		if j == 0 || t.Column != source.Name {
			i := slices.IndexFunc(data, func(c Column) bool { return c.Name == t.Column })
			if i < 0 {
				return nil, fmt.Errorf("the data have no column %q", t.Column)
			}
			source = data[i].Trimmed()
			if err := t.accepts(source); err != nil {
				return nil, err
			}
		}
		if t.Levels == nil {
			columns[j].Column = asNumbers(source)
			continue
		}
		code := int32(slices.Index(source.Levels, t.Level))
		columns[j] = regressor{Column{Name: t.Name()}, source.Codes, code, len(source.Levels)}
	}
	return columns, nil
}

// accepts checks that c is of the kind that the term was fitted on, with no new level.
func (t Term) accepts(c Column) error {
	if t.Levels == nil && len(c.Codes) > 0 {
		return fmt.Errorf("%q is text here, but it was numeric in the fit", c.Name)
	}
	if t.Levels != nil && c.Len() > len(c.Codes) {
		return fmt.Errorf("%q is numeric here, but it was text in the fit", c.Name)
	}
	known := make([]bool, len(c.Levels))
	for row, code := range c.Codes {
		switch {
		case code < 0:
			return &MissingError{Column: c.Name, Row: row}
		case known[code]:
		case slices.Contains(t.Levels, c.Levels[code]):
			known[code] = true
		default:
			return fmt.Errorf("%q has the level %q, which the fit has not seen: it knows %s", c.Name, c.Levels[code], quoted(t.Levels))
		}
	}
	return nil
}
