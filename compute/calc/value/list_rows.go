package value

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
)

// ListRows remembers, for one run, the rows that its latest lists were made from, as by [f(x) for x in d["x"]].
// A list has no room for them itself. The zero value works.
type ListRows struct{ latest []listOnRows }

type listOnRows struct {
	list *starlark.List
	rows *frame.Rows
}

// Note says that v, if it is a list, has an element for each of rows.
func (l *ListRows) Note(v starlark.Value, rows *frame.Rows) {
	const most = 64 // or a loop would keep every list that it ever made
	list, ok := v.(*starlark.List)
	if !ok || rows == nil {
		return
	}
	if len(l.latest) == most {
		l.latest = slices.Delete(l.latest, 0, 1)
	}
	l.latest = append(l.latest, listOnRows{list, rows})
}

// IsEmpty reports whether no list has been noted.
func (l *ListRows) IsEmpty() bool { return len(l.latest) == 0 }

// Of returns the rows that a frame, a column or a remembered list belongs to, or nil.
func (l *ListRows) Of(v starlark.Value) *frame.Rows {
	list, ok := v.(*starlark.List)
	if !ok {
		return RowsOf(v)
	}
	for _, noted := range l.latest {
		if noted.list == list && list.Len() == noted.rows.Len() {
			return noted.rows
		}
	}
	return nil
}
