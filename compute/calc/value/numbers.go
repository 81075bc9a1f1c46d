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
