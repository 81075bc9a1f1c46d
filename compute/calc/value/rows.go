package value

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
)

const (
	otherRows  = "as after a sort, a filter or a join"
	byPosition = "; list(x) pairs x by position"
)

var (
	errUnpaired = Hinted(`take both from one frame, as in d.derive(z=lambda d: d["x"] * d["y"]), or join their frames`+byPosition,
		"the columns belong to different rows, or to rows in a different order, "+otherRows)
	errOtherColumn = Hinted(`compute it from the frame at hand, as in .derive(z=lambda d: d["x"] * d["y"])`+byPosition,
		"the values belong to other rows than the frame's, or to its rows in another order, "+otherRows)
	errOtherMask = Hinted(`compute it from the frame at hand, as in .filter(lambda d: d["x"] > 0)`+byPosition,
		"the mask belongs to other rows than those that it filters, or to them in another order, "+otherRows)
)

// RowsOf returns the rows that a frame or a column belongs to, or nil.
func RowsOf(v starlark.Value) *frame.Rows {
	switch v := v.(type) {
	case *Frame:
		return v.Rows
	case Column:
		return OriginOf(v).rows()
	}
	return nil
}

// OnRows returns the column as one that belongs to rows.
func OnRows(column Column, rows *frame.Rows) Column {
	if RowsOf(column) == rows {
		return column
	}
	return WithOrigin(column, OriginOf(column).on(rows))
}

// Pair returns the rows of what is computed element by element from a and b, unless that would pair different rows.
func Pair(a, b *frame.Rows) (*frame.Rows, error) {
	switch {
	case a != nil && b != nil && a.Len() != b.Len():
		return a, nil // the caller has a plainer message
	case !a.Pairs(b):
		return nil, errUnpaired
	}
	return a.Merge(b), nil
}

// paired returns o, which is the origin of a or of b, for what is computed from them both.
func (o *Origin) paired(a, b *Origin) (*Origin, error) {
	rows, err := Pair(a.rows(), b.rows())
	return o.on(rows), err
}

// slice is column[start:end:step].
func slice(column Column, start, end, step int) Column {
	return OnRows(column.Take(Span(start, end, step)), RowsOf(column).Shift(start, end, step))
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
	rows, err := Pair(RowsOf(column), RowsOf(key))
	if err != nil {
		return nil, nil, errOtherMask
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

// hashRows returns a hash of each row's values.
func hashRows(columns []Column, n int) []uint64 {
	hashes := make([]uint64, n)
	for _, column := range columns {
		c := cellsOf(column)
		for i, text := range c.texts {
			hashes[i] = frame.MixText(hashes[i], text)
		}
		for i, x := range c.numbers {
			if math.IsNaN(x) {
				x = math.NaN() // of which there are many
			}
			hashes[i] = frame.Mix(hashes[i], math.Float64bits(x+0))
		}
	}
	return hashes
}

// ownRows returns rows that the frame shares only with those of the same content.
func (f *Frame) ownRows() *frame.Rows {
	var source uint64
	for _, name := range f.Names {
		source = frame.MixText(source, name)
	}
	for _, hash := range hashRows(f.Columns, f.Len()) {
		source = frame.Mix(source, hash)
	}
	return frame.NewRows(source, f.Len())
}

// Keys returns the rows that stand for the frame's groups. From now on they are known by their values.
func (f *Frame) Keys(firsts []int) *Frame {
	keys := f.Take(firsts)
	rows := frame.KeyedRows(hashRows(keys.Columns, keys.Len()))
	if keys.Len() == f.Len() { // each group is still a row of f
		rows = rows.Merge(keys.Rows)
	}
	return keys.On(rows)
}

// rows writes each trace as runs of consecutive rows, of which a file has one.
func (e *encoder) rows(rows *frame.Rows) {
	if rows == nil {
		e.ints(0)
		return
	}
	e.ints(len(rows.Traces))
	for _, t := range rows.Traces {
		e.ints(int(t.Source), int(t.Series), int(indicator(t.Shifted)), len(t.IDs))
		for start, end := 0, 0; start < len(t.IDs); start = end {
			for end = start + 1; end < len(t.IDs) && t.IDs[end] == t.IDs[end-1]+1; {
				end++
			}
			e.ints(int(t.IDs[start]-t.Source), end-start)
		}
	}
}

func (d *decoder) rows() *frame.Rows {
	traces := make([]frame.Trace, d.size())
	if len(traces) == 0 {
		return nil
	}
	for k := range traces {
		t := frame.Trace{Source: uint64(d.int()), Series: uint64(d.int()), Shifted: d.int() == 1, IDs: make([]uint64, 0, d.size())}
		for len(t.IDs) < cap(t.IDs) {
			first := t.Source + uint64(d.int())
			for i := range d.size() {
				t.IDs = append(t.IDs, first+uint64(i))
			}
		}
		traces[k] = t
	}
	return &frame.Rows{Traces: traces}
}
