package timeseries

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/theory/ar"
)

// namedColumns reads xreg, which may be nil: a frame, a dict of columns, a matrix or one column. It reports whether the author
// chose the names.
func namedColumns(xreg starlark.Value) (columns *value.Record, named bool) {
	columns = &value.Record{}
	switch xreg := xreg.(type) {
	case nil:
		return columns, false
	case *value.Frame:
		columns.Names = xreg.Names
		for _, c := range xreg.Values() {
			columns.Values = append(columns.Values, c)
		}
		return columns, true
	case *value.Matrix:
		for j := range xreg.Cols {
			columns.Names = append(columns.Names, fmt.Sprint("xreg", j+1))
			columns.Values = append(columns.Values, value.NewVector(xreg.Col(j)))
		}
		return columns, false
	}
	if fields, ok := bind.Fields(xreg); ok {
		return fields, true
	}
	name := "xreg"
	if c, ok := xreg.(value.Column); ok && c.Model().Origin != nil && c.Model().Origin.Column != "" {
		name = c.Model().Origin.Column
	}
	return &value.Record{Names: []string{name}, Values: []starlark.Value{xreg}}, false
}

func regressor(name string, v starlark.Value) (ar.Regressor, error) {
	vector, err := value.AsVector(v)
	if err != nil {
		return ar.Regressor{}, fmt.Errorf("xreg: %q: %w", name, err)
	}
	return ar.Regressor{Name: name, Values: vector.Data()}, nil
}

func regressorsIn(xreg starlark.Value) ([]ar.Regressor, error) {
	columns, _ := namedColumns(xreg)
	regressors := make([]ar.Regressor, len(columns.Names))
	for j, name := range columns.Names {
		var err error
		if regressors[j], err = regressor(name, columns.Values[j]); err != nil {
			return nil, err
		}
	}
	return regressors, nil
}

// futureOf finds the fit's own regressors in xreg: by name if it has names, and otherwise by their order.
func futureOf(past []ar.Regressor, xreg starlark.Value) ([]ar.Regressor, error) {
	columns, named := namedColumns(xreg)
	if len(past) == 0 && xreg != nil {
		return nil, errors.New("the model was fitted without xreg, so its forecast takes none")
	}
	if !named && len(columns.Names) != len(past) {
		return nil, value.Hinted("give xreg=, with a row for each step ahead",
			"the model has %d regressors, and the forecast got the future values of %d", len(past), len(columns.Names))
	}
	future := make([]ar.Regressor, len(past))
	for j, r := range past {
		place := j
		if named {
			place = slices.Index(columns.Names, r.Name)
		}
		if place < 0 {
			return nil, fmt.Errorf("xreg has no column %q, which the model was fitted with", r.Name)
		}
		var err error
		if future[j], err = regressor(r.Name, columns.Values[place]); err != nil {
			return nil, err
		}
	}
	return future, nil
}
