// Package regression has least squares and generalised linear models, the choice of predictors and its theory.
package regression

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/words"
	"litreport/theory/column"
	"litreport/theory/formula"
	"litreport/theory/regress"
)

const readCars = "cars = read_csv(\"data/mtcars.csv\")\n"

var word = words.In("regression")

// Topic is what this package adds to the language.
var Topic = bind.Topic{Title: "Regression"}.With(olsPart, glmPart, testsPart, tablePart, subsetPart, theoryPart, headsPart)

// predictorsOr returns the predictors if they were given, and otherwise all the variables but some.
func predictorsOr(d *value.Frame, predictors []string, but ...string) []string {
	if predictors != nil {
		return predictors
	}
	return slices.DeleteFunc(VariableNames(d), func(name string) bool { return slices.Contains(but, name) })
}

// VariableNames returns the names of the columns but for row labels, which no model could use.
func VariableNames(d *value.Frame) []string {
	var names []string
	for _, c := range d.Columns {
		if c.Kind != column.Texts || c.Flaw != nil || hasRepeats(&c.Column) {
			names = append(names, c.Name)
		}
	}
	return names
}

// hasRepeats reports whether some text stands twice. A missing one counts as a text.
func hasRepeats(texts *column.Column) bool {
	distinct := len(texts.UsedLevels())
	if texts.FirstMissing() >= 0 {
		distinct++
	}
	return distinct < texts.Len()
}

// ModelColumns returns the named columns as numbers or as categories.
func ModelColumns(d *value.Frame, names []string) ([]regress.Column, error) {
	columns := make([]regress.Column, len(names))
	for j, name := range names {
		c, err := d.Frame.Column(name)
		if err != nil {
			return nil, err
		}
		if c.Kind == column.Dates || c.Flaw != nil {
			if _, err := value.AsVector(value.Wrap(c)); err != nil {
				return nil, fmt.Errorf("column %q: %w", name, err)
			}
		}
		columns[j] = c.Column
	}
	return columns, nil
}

// dataFor returns the named columns for a formula, which can also take dates as categories.
func dataFor(d *value.Frame, names []string) (formula.Data, error) {
	data := formula.Data{Rows: d.Len()}
	for _, name := range names {
		c, err := d.Frame.Column(name)
		switch {
		case err != nil && name == "pi":
			continue
		case err != nil:
			return data, err
		case c.Flaw != nil:
			return data, *c.Flaw
		}
		data.Columns = append(data.Columns, c.Column)
	}
	return data, nil
}

// checkCategories refuses columns whose numbers might be grouped wrongly.
func checkCategories(d *value.Frame, names []string) error {
	for _, name := range names {
		if c, err := d.Frame.Column(name); err == nil && c.CheckTwins() != nil {
			return c.CheckTwins()
		}
	}
	return nil
}

// columnOf takes the name of one of d's columns, or a column itself, which it gives the name of its parameter.
func columnOf(d *value.Frame, parameter string, v starlark.Value) (regress.Column, error) {
	if name, ok := starlark.AsString(v); ok {
		data, err := dataFor(d, []string{name})
		if err != nil || data.Columns == nil {
			return regress.Column{}, cmp.Or(err, fmt.Errorf("there is no column %q", name))
		}
		return data.Columns[0], nil
	}
	c, err := value.AsModel(v)
	if err != nil {
		return c.Column, fmt.Errorf("%s: %w", parameter, err)
	}
	c.Name = parameter
	if c.Origin != nil {
		c.Name = cmp.Or(c.Origin.Column, parameter)
	}
	return c.Column, nil
}

// optionsOf converts the arguments that all fits take.
func optionsOf(d *value.Frame, weights starlark.Value, se string, cluster starlark.Value, lags *int) (regress.Options, error) {
	o := regress.Options{SE: se, Lags: lags}
	if weights != nil {
		c, err := columnOf(d, "weights", weights)
		if err != nil {
			return o, err
		}
		o.Weights = &c
	}
	if cluster == nil {
		return o, nil
	}
	ways, isList := bind.ListElements(cluster)
	if !isList || len(ways) == d.Len() {
		ways = []starlark.Value{cluster}
	}
	for _, way := range ways {
		c, err := columnOf(d, "cluster", way)
		if err = cmp.Or(err, checkCategories(d, []string{c.Name})); err != nil {
			return o, err
		}
		o.Clusters = append(o.Clusters, c)
	}
	return o, nil
}

// InFrame restates an error about a row with the line of the file that d came from.
func InFrame(d *value.Frame, err error) error {
	if missing, ok := errors.AsType[*formula.MissingError](err); ok {
		if c, _ := d.Frame.Column(missing.Column); c.Origin.HasLines() && c.Origin.File != "" {
			return c.Origin.Missing(missing.Row)
		}
	}
	if bad, ok := errors.AsType[*formula.RowError](err); ok {
		for _, c := range d.Columns {
			if c.Origin.HasLines() && c.Origin.Lines[bad.Row] > 0 {
				return value.Hinted(bad.Advice, "%s at line %d of %s", bad.Problem, c.Origin.Lines[bad.Row], c.Origin.File)
			}
		}
	}
	return err
}
