package value

import "math"

// These read and write one element of an array without boxing it. Each declines all that is not the plain case,
// and leaves that to Get or SetKey.

// Within returns an index into n elements, where a negative one counts from the end.
func Within(i int64, n int) (int, bool) {
	if i < 0 {
		i += int64(n)
	}
	return int(i), uint64(i) < uint64(n)
}

// PlainAt is the part of FloatAt that Go can inline.
func (v *Vector) PlainAt(i int64) (float64, bool) {
	if uint64(i) >= uint64(len(v.data)) || v.whole || v.outdated || v.part != nil {
		return 0, false
	}
	return v.data[i], !math.IsNaN(v.data[i])
}

// FloatAt returns v[i], if that is a float.
func (v *Vector) FloatAt(i int64) (float64, bool) {
	k, ok := Within(i, len(v.data))
	if !ok || v.whole || v.outdated || v.part != nil && v.currentAt(k) != nil {
		return 0, false
	}
	return v.data[k], !math.IsNaN(v.data[k])
}

// SetFloat is v[i] = x, once v has been written to.
func (v *Vector) SetFloat(i int64, x float64) bool {
	k, ok := Within(i, len(v.data))
	return ok && v.set(k, x)
}

// FloatAt returns m[i, j].
func (m *Matrix) FloatAt(i, j int64) (float64, bool) {
	k, ok := m.offset(i, j)
	if !ok || (m.outdated || m.part != nil) && m.current() != nil {
		return 0, false
	}
	return m.data[k], true
}

// SetFloat is m[i, j] = x, once m has been written to.
func (m *Matrix) SetFloat(i, j int64, x float64) bool {
	k, ok := m.offset(i, j)
	return ok && m.set(k, x)
}

func (m *Matrix) offset(i, j int64) (int, bool) {
	row, hasRow := Within(i, m.Rows)
	col, hasCol := Within(j, m.Cols)
	return row*m.Cols + col, hasRow && hasCol
}

// set relies on writable, which alone makes numbers owned, to have refused those that may not change.
func (n *numbers) set(k int, x float64) bool {
	if !n.owned || n.whole {
		return false
	}
	n.data[k] = x
	n.writes++
	return true
}

// Floats returns the elements for a caller that neither changes nor keeps them, unless they are ints or out of date.
func (v *Vector) Floats() ([]float64, bool) { return v.data, !v.whole && v.current() == nil }
