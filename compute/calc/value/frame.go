package value

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/result"
)

// A Frame is named columns of one length. It never changes.
type Frame struct {
	unhashable
	Names []string
	// Columns do not know their rows. Column and At return one that does.
	Columns []Column
	Rows    *frame.Rows
	places  map[string]int
}

// NewFrame checks that the columns have distinct names and belong to the same rows. If they belong to none, the rows are new.
func NewFrame(names []string, columns []Column) (*Frame, error) {
	f, err := FrameOn(nil, names, columns)
	if err != nil {
		return nil, err
	}
	for j, column := range columns {
		if f.Rows, err = Pair(f.Rows, RowsOf(column)); err != nil {
			return nil, InColumn(names[j], err)
		}
	}
	if f.Rows == nil {
		f.Rows = f.ownRows()
	}
	return f, nil
}

// FrameOn returns a frame with the given rows. It checks that the columns have distinct names and one length.
func FrameOn(rows *frame.Rows, names []string, columns []Column) (*Frame, error) {
	f := &Frame{Names: names, Columns: make([]Column, len(columns)), places: make(map[string]int, len(names))}
	for j, column := range columns {
		if _, seen := f.places[names[j]]; seen {
			return nil, fmt.Errorf("two columns are named %q", names[j])
		}
		if column.Len() != columns[0].Len() {
			return nil, fmt.Errorf("the column %q has %d rows, but %q has %d", names[j], column.Len(), names[0], columns[0].Len())
		}
		f.places[names[j]] = j
		f.Columns[j] = WithOrigin(column, OriginOf(column).on(nil))
		f.Columns[j].Freeze()
	}
	if len(columns) > 0 {
		f.Rows = rows
	}
	return f, nil
}

// On returns the frame as one that has other rows.
func (f *Frame) On(rows *frame.Rows) *Frame {
	return &Frame{Names: f.Names, Columns: f.Columns, Rows: rows, places: f.places}
}

// At returns column j.
func (f *Frame) At(j int) Column { return OnRows(f.Columns[j], f.Rows) }

func (f *Frame) has(name string) bool {
	_, ok := f.places[name]
	return ok
}

func (f *Frame) place(name string) (int, error) {
	if j, ok := f.places[name]; ok {
		return j, nil
	}
	return 0, Hinted(diag.DidYouMean(name, f.Names), "there is no column %q; the columns are %q", name, f.Names)
}

// Column returns the column of that name.
func (f *Frame) Column(name string) (Column, error) {
	j, err := f.place(name)
	if err != nil {
		return nil, err
	}
	return f.At(j), nil
}

// Take returns the given rows.
func (f *Frame) Take(rows []int) *Frame {
	columns := make([]Column, len(f.Columns))
	for j, column := range f.Columns {
		columns[j] = column.Take(rows)
		columns[j].Freeze()
	}
	return &Frame{Names: f.Names, Columns: columns, Rows: f.Rows.Take(rows), places: f.places}
}

// Filter returns the rows that a mask or a sequence of positions selects.
func (f *Frame) Filter(key starlark.Value) (*Frame, error) {
	if _, isMask := key.(*Mask); isMask && !f.Rows.Admits(RowsOf(key)) {
		return nil, errOtherMask
	}
	if err := notFlags(f.Rows, key); err != nil {
		return nil, err
	}
	rows, err := Positions(key, f.Len())
	if err != nil {
		return nil, err
	}
	return f.Take(rows), nil
}

// Matrix returns a frame of numbers, none of them missing, as a matrix.
func (f *Frame) Matrix() (*Matrix, error) {
	if err := CheckSize(f.Len(), len(f.Columns)); err != nil {
		return nil, err
	}
	data := make([]float64, f.Len()*len(f.Columns))
	for j, column := range f.Columns {
		vector, err := AsVector(column)
		if err == nil {
			_, err = vector.Finite()
		}
		if err != nil {
			return nil, InColumn(f.Names[j], err)
		}
		for i, x := range vector.data {
			data[i*len(f.Columns)+j] = x
		}
	}
	return NewMatrix(f.Len(), len(f.Columns), data), nil
}

// Table returns the first rows of the frame for display.
func (f *Frame) Table(rows int) *result.Table {
	head := f.Take(Span(0, min(rows, f.Len()), 1))
	table := &result.Table{Omitted: f.Len() - head.Len()}
	for j, column := range head.Columns {
		table.Columns = append(table.Columns, column.Display(f.Names[j]))
	}
	return table
}

func (f *Frame) Type() string { return "frame" }
func (f *Frame) Freeze()      {}

func (f *Frame) String() string {
	return fmt.Sprintf("frame of %d rows with columns %q", f.Len(), f.Names)
}

func (f *Frame) Len() int {
	if len(f.Columns) == 0 {
		return 0
	}
	return f.Columns[0].Len()
}

// Index returns row i as a record. A missing number is None there, so that comparing it is an error and not just false.
func (f *Frame) Index(i int) starlark.Value {
	row := &Record{Names: f.Names}
	for _, column := range f.Columns {
		element := column.Index(i)
		if x, ok := element.(starlark.Float); ok && math.IsNaN(float64(x)) {
			element = starlark.None
		}
		row.Values = append(row.Values, element)
	}
	return row
}

func (f *Frame) Iterate() starlark.Iterator { return Iterate(f) }

func (f *Frame) Slice(start, end, step int) starlark.Value {
	part := f.Take(Span(start, end, step))
	if step == 1 {
		part.Rows = f.Rows.Window(start, end)
	}
	return part
}

func (f *Frame) Has(key starlark.Value) (bool, error) {
	name, ok := starlark.AsString(key)
	return ok && f.has(name), nil
}

// Get is d["name"], d[["a", "b"]], d[mask], d[[0, 2]], or d[0] for one row.
func (f *Frame) Get(key starlark.Value) (starlark.Value, bool, error) {
	if name, ok := starlark.AsString(key); ok {
		column, err := f.Column(name)
		return column, true, err
	}
	if isNumber(key) {
		i, err := Position(key, f.Len())
		if err != nil {
			return nil, false, err
		}
		return f.Index(i), true, nil
	}
	if column, err := AsColumn(key); err == nil {
		if names, ok := column.(*Texts); ok {
			chosen, err := f.Choose(names.Data)
			return chosen, true, err
		}
	}
	part, err := f.Filter(key)
	return part, true, err
}

// Choose returns the named columns.
func (f *Frame) Choose(names []string) (*Frame, error) {
	columns := make([]Column, len(names))
	for j, name := range names {
		place, err := f.place(name)
		if err != nil {
			return nil, err
		}
		columns[j] = f.Columns[place]
	}
	return FrameOn(f.Rows, names, columns)
}

// FrameMethods are the functions f for which d.f(…) is f(d, …). Package builtin adds them at start-up.
var FrameMethods = starlark.StringDict{}

func (f *Frame) AttrNames() []string {
	return append(slices.Sorted(maps.Keys(FrameMethods)), "columns", "shape")
}

func (f *Frame) Attr(name string) (starlark.Value, error) {
	switch function := FrameMethods[name]; {
	case name == "columns":
		names := make([]starlark.Value, len(f.Names))
		for j, name := range f.Names {
			names[j] = starlark.String(name)
		}
		return starlark.NewList(names), nil
	case name == "shape":
		return starlark.Tuple{starlark.MakeInt(f.Len()), starlark.MakeInt(len(f.Names))}, nil
	case function != nil:
		return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return starlark.Call(thread, function, append(starlark.Tuple{f}, args...), kwargs)
		}), nil
	case f.has(name):
		return nil, Hinted(fmt.Sprintf("write d[%q]", name), "a frame has no .%s", name)
	case otherSpellings[name] != "":
		return nil, Hinted("use ."+otherSpellings[name], "a frame has no .%s", name)
	}
	return nil, nil
}

// otherSpellings leads from the methods of pandas and dplyr to ours.
var otherSpellings = map[string]string{
	"groupby": "summarise(by, …)", "group_by": "summarise(by, …)", "agg": "summarise(by, …)", "summarize": "summarise(by, …)",
	"sort_values": "sort(by)", "arrange": "sort(by)", "assign": "derive(…)", "mutate": "derive(…)", "merge": "join(other, on)",
	"dropna": "drop_missing()", "fillna": "fill_missing(…)", "isna": "is_missing()", "value_counts": "counts(by)", "drop": "drop_columns(…)",
	"pivot": "pivot_wider(names, values)", "melt": "pivot_longer(…)", "drop_duplicates": "unique()", "summary": "describe()",
}

func (f *Frame) SetKey(_, _ starlark.Value) error {
	return Hinted("write d = d.derive(name=…)", "a frame cannot be changed")
}
