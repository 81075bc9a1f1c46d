package value

import (
	"fmt"
	"sync/atomic"

	"go.starlark.net/starlark"

	"litreport/theory/dense"
)

// numbers is the storage of a vector or a matrix. It is shared freely and copied before the first write,
// so that `x[i] = …` is cheap in a loop and never reaches into another value.
type numbers struct {
	unhashable
	data []float64
	// owned says that nothing else has data. While formulas have it, loans counts them instead.
	owned  bool
	loans  int32
	frozen bool
	// borrowed marks a column as a frame hands it out: x += y gives it new numbers, but x[i] = y would be lost on the frame.
	borrowed bool
	// flags marks ones and zeros that vector(…) made of Booleans, which must not be taken for positions.
	flags bool
	// whole marks a column of whole numbers, whose elements are ints.
	whole bool
	// part is set while this is a part of another array. outdated is what remains of it once this is frozen.
	part     *part
	outdated bool
	writes   int
	// measured spares a loop of products the reading of its one large operand again and again.
	measured atomic.Pointer[measurement]
}

// A measurement is the bound on some numbers, after so many writes.
type measurement struct {
	bound  float64
	writes int
}

func (n *numbers) bound() float64 {
	known := n.measured.Load()
	if known == nil || known.writes != n.writes {
		known = &measurement{dense.Bound(n.data), n.writes}
		n.measured.Store(known)
	}
	return known.bound
}

// stretch returns the elements [from, to) for another array. It shares them, unless that would make the next write to n copy far more.
func (n *numbers) stretch(from, to int) []float64 {
	if n.owned && 2*(to-from) < len(n.data) {
		return dense.Clone(n.data[from:to])
	}
	return n.Data()[from:to:to]
}

// Data returns the elements, row by row, with NaN for a missing one. The caller may keep them but must not change them.
func (n *numbers) Data() []float64 {
	if n.owned || n.loans > 0 { // or else other threads may be reading n
		n.owned, n.loans = false, 0
	}
	return n.data
}

// A loan is the numbers that an array owned when a formula took them. An assignment before it ends copies them first.
type loan struct {
	from  *numbers
	first *float64
	// isShifted says that the formula reads them in other places than its own, as that of a section does.
	isShifted bool
}

func (n *numbers) lend(isShifted bool) []loan {
	if !n.owned && n.loans == 0 || len(n.data) == 0 {
		return nil
	}
	n.owned = false
	n.loans++
	return []loan{{n, &n.data[0], isShifted}}
}

func (l loan) end() {
	if n := l.from; n.loans > 0 && &n.data[0] == l.first {
		n.loans--
		n.owned = n.loans == 0
	}
}

func (n *numbers) Freeze() {
	if !n.frozen {
		n.outdated = n.current() != nil
		n.frozen, n.owned, n.loans, n.part = true, false, 0, nil
	}
}

func (n *numbers) writable(kind string) ([]float64, error) {
	if n.part != nil {
		return nil, Hinted("assign into the whole, as in m[i, j] = x, or change a copy: x = x.copy()",
			"cannot assign into a slice, row, column or transpose: the array that it came from would not change")
	}
	if n.frozen || n.borrowed {
		return nil, Hinted("change a copy: x = x.copy()", "cannot assign into a frozen %s", kind)
	}
	if !n.owned {
		n.data, n.owned, n.loans = dense.Clone(n.data), true, 0
	}
	n.writes++
	return n.data, nil
}

// overwrite gives n the numbers of another array.
func (n *numbers) overwrite(data []float64) error {
	const hint = "write x = x + y for a new array in place of x += y, and likewise for the other operators"
	switch {
	case n.part != nil:
		return Hinted(hint, "cannot change a slice, row, column or transpose in place: the array that it came from would not change")
	case n.frozen:
		return Hinted(hint, "cannot change a frozen array in place")
	}
	n.data, n.owned, n.loans, n.borrowed, n.flags = data, false, 0, false, false
	n.writes++
	return nil
}

// VectorOf is vector(values).
func VectorOf(values starlark.Value) (*Vector, error) {
	v, err := AsVector(values)
	if err != nil {
		return nil, err
	}
	_, isMask := AsMask(values)
	copied := v.Copy()
	copied.flags = isMask || v.flags
	return copied, nil
}

// Borrowed returns a column as a frame hands it out. As in pandas, x += y then changes x and leaves the frame alone.
func Borrowed(column Column) Column {
	if v, ok := column.(*Vector); ok {
		return &Vector{numbers{data: v.Data(), borrowed: true, whole: v.whole}, v.Origin}
	}
	return column
}

func describeShape(shape []int) string {
	switch len(shape) {
	case 0:
		return "a number"
	case 1:
		return fmt.Sprintf("a vector of %d", shape[0])
	}
	return fmt.Sprintf("a %d×%d matrix", shape[0], shape[1])
}
