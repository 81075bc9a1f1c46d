package value

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/frame"
	"litreport/theory/column"
)

// A Mask is a column of Booleans, such as the outcome of an element-wise comparison.
type Mask struct {
	wrapper
	// Cols is set if a matrix was compared.
	Cols int
}

// MaskOf wraps truths, which nobody may change afterwards.
func MaskOf(truths []column.Truth, origin *frame.Origin) *Mask {
	return &Mask{wrapper: wrapper{Column: frame.Booleans(truths).From(origin)}}
}

// NewMask returns the mask whose element i of n is test(i).
func NewMask(n int, test func(i int) bool) *Mask {
	truths := make([]column.Truth, n)
	for i := range truths {
		truths[i] = column.TruthOf(test(i))
	}
	return MaskOf(truths, nil)
}

// AsMask converts a mask, or a list or tuple that holds only Booleans and is not empty.
func AsMask(v starlark.Value) (*Mask, bool) {
	switch v := v.(type) {
	case *Mask:
		return v, true
	case *starlark.List, starlark.Tuple:
		elements := v.(starlark.Indexable)
		for i := range elements.Len() {
			if _, ok := elements.Index(i).(starlark.Bool); !ok {
				return nil, false
			}
		}
		return NewMask(elements.Len(), func(i int) bool { return elements.Index(i) == starlark.True }), elements.Len() > 0
	}
	return nil, false
}

// Shape is that of what was compared.
func (m *Mask) Shape() []int {
	if m.Cols > 0 {
		return []int{m.Len() / m.Cols, m.Cols}
	}
	return []int{m.Len()}
}

// Vector returns the mask as ones, zeros and missing values.
func (m *Mask) Vector() *Vector { return &Vector{numbers{data: m.Floats()}, m.Origin} }

func (m *Mask) Type() string { return "mask" }

func (m *Mask) Has(element starlark.Value) (bool, error) { return m.Vector().Has(element) }

func (m *Mask) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if _, isMask := other.(*Mask); isMask && op == syntax.STAR {
		op = syntax.AMP
	} else if isMask && op == syntax.PLUS {
		return nil, Hinted("write a | b for either, or 1*a + b to count", "the sum of two masks could be a count or, as in NumPy, their union")
	}
	if op != syntax.AMP && op != syntax.PIPE {
		return arithmetic(op, m, other, side)
	}
	second, ok := AsMask(other)
	if b, isBool := other.(starlark.Bool); isBool {
		second, ok = NewMask(m.Len(), func(int) bool { return bool(b) }), true
	}
	if !ok {
		return nil, Hinted("put each comparison in parentheses: (a > 0) & (b < 1)", "%s joins two masks, not a mask and %s", op, other.Type())
	}
	if second.Len() != m.Len() {
		return nil, fmt.Errorf("the masks have %d and %d elements", m.Len(), second.Len())
	}
	combine := column.Or
	if op == syntax.AMP {
		combine = column.And
	}
	joined := MaskOf(combine(m.Truths, second.Truths), m.Origin)
	joined.Cols = m.Cols
	if i := joined.FirstMissing(); i >= 0 && !m.IsMissing(i) {
		joined.Origin = second.Origin
	}
	var err error
	joined.Origin, err = joined.Origin.Paired(m.Origin, second.Origin)
	return joined, err
}

func (m *Mask) Unary(op syntax.Token) (starlark.Value, error) {
	if op != syntax.TILDE {
		return signed(op, m)
	}
	negated := MaskOf(column.Not(m.Truths), m.Origin)
	negated.Cols = m.Cols
	return negated, nil
}

func (m *Mask) AttrNames() []string                      { return nil }
func (m *Mask) Attr(name string) (starlark.Value, error) { return nil, notAMethod(m, name) }
