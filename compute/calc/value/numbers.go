package value

import (
	"fmt"
	"math"
	"slices"
)

// numbers is the storage of a vector or a matrix. It is shared freely and copied before the first write,
// so that `x[i] = …` is cheap in a loop and never reaches into another value.
type numbers struct {
	unhashable
	data   []float64
	owned  bool
	frozen bool
}

// Data returns the elements, row by row, with NaN for a missing one. The caller may keep them but must not change them.
func (n *numbers) Data() []float64 {
	if n.owned {
		n.owned = false
	}
	return n.data
}

func (n *numbers) Freeze() {
	if !n.frozen {
		n.frozen, n.owned = true, false
	}
}

func (n *numbers) writable(kind string) ([]float64, error) {
	if n.frozen {
		return nil, Hinted("change a copy: x = x.copy()", "cannot assign into a frozen %s", kind)
	}
	if !n.owned {
		n.data, n.owned = slices.Clone(n.data), true
	}
	return n.data, nil
}

// An Origin says where a column came from, so that an error can name the line of a missing value.
type Origin struct {
	File, Column string
	// Lines holds the file's line for each element, or 0 for one that is not from the file.
	Lines []int32
}

// Take returns the origin of the elements at rows.
func (o *Origin) Take(rows []int) *Origin {
	if o == nil {
		return nil
	}
	return &Origin{File: o.File, Column: o.Column, Lines: Pick(o.Lines, rows)}
}

// At places element i for a message, as ` in column "y" at line 3 of d.csv` or ` at index 1`.
func (o *Origin) At(i int) string {
	if o == nil || o.Lines[i] == 0 {
		return fmt.Sprintf(" at index %d", i)
	}
	return fmt.Sprintf(" in column %q at line %d of %s", o.Column, o.Lines[i], o.File)
}

// Missing returns the error for a missing value at index i.
func (o *Origin) Missing(i int) error {
	return Hinted("drop_missing(…) leaves missing values out, and fill_missing(…) replaces them", "the value%s is missing", o.At(i))
}

// firstNotFinite returns the index of the first NaN or infinity, or -1.
func firstNotFinite(data []float64) int {
	for i, x := range data {
		if !(math.Abs(x) <= math.MaxFloat64) {
			return i
		}
	}
	return -1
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
