package value

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
)

// RowsOf returns the rows that a frame or a column belongs to, or nil.
func RowsOf(v starlark.Value) *frame.Rows {
	switch v := v.(type) {
	case *Frame:
		return v.Rows
	case *Vector: // whose Model would give up its claim to write in place
		return v.Origin.BelongsTo()
	case Column:
		return v.Model().Origin.BelongsTo()
	}
	return nil
}

// VectorOn wraps data with an element for each of rows, which may be nil.
func VectorOn(rows *frame.Rows, data []float64) *Vector {
	v := NewVector(data)
	v.Origin = v.Origin.On(rows)
	return v
}

// A RowHolder is embedded in a Storable result, such as a fit, that has fields with an element for each row of its data.
type RowHolder struct{ Rows *frame.Rows }

func (h *RowHolder) holder() *RowHolder { return h }

type holdsRows interface{ holder() *RowHolder }

// slice is c[start:end:step].
func slice(c frame.Column, start, end, step int) Column {
	rows := c.Origin.BelongsTo().Shift(start, end, step)
	if step == 1 {
		return Wrap(c.Window(start, max(start, end)).On(rows))
	}
	return Wrap(c.Take(Span(start, end, step)).On(rows))
}

// pick returns the positions in a column that a key selects, and the rows that the selection belongs to.
func pick(column Column, key starlark.Value) ([]int, *frame.Rows, error) {
	if err := notFlags(RowsOf(column), key); err != nil {
		return nil, nil, err
	}
	positions, err := Positions(key, column.Len())
	if _, isMask := AsMask(key); err != nil || !isMask {
		return positions, nil, err
	}
	rows, err := frame.Pair(RowsOf(column), RowsOf(key))
	if err != nil {
		return nil, nil, frame.ErrOtherMask
	}
	return positions, rows.Take(positions), nil
}

// notFlags refuses a column of zeros and ones as the key to its own rows, where it would pick the first two again and again.
func notFlags(rows *frame.Rows, key starlark.Value) error {
	flags, ok := key.(*Vector)
	if !ok || rows == nil || RowsOf(flags) == nil || flags.Len() != rows.Len() {
		return nil
	}
	if slices.ContainsFunc(flags.data, func(x float64) bool { return x != 0 && x != 1 }) {
		return nil
	}
	return Hinted(`compare it, as in d[d["paid"] == 1]; list(x) makes it positions`, "a column of zeros and ones is not a mask")
}
