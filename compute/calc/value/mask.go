package value

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/result"
)

// Truth is a Boolean that may be unknown, as a comparison with a missing value is.
// The order makes `and` the minimum and `or` the maximum.
type Truth uint8

const (
	No Truth = iota
	Unknown
	Yes
)

// TruthOf returns b as a Truth.
func TruthOf(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// A Mask is the outcome of an element-wise comparison. It never changes.
type Mask struct {
	unhashable
	Data   []Truth
	Origin *Origin
	// Cols is set if a matrix was compared.
	Cols int
}

// NewMask returns the mask whose element i of n is test(i).
func NewMask(n int, test func(i int) bool) *Mask {
	data := make([]Truth, n)
	for i := range data {
		data[i] = TruthOf(test(i))
	}
	return &Mask{Data: data}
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

// Which returns the indices of the true elements. An unknown one is an error, so that no row is dropped silently.
func (m *Mask) Which() ([]int, error) {
	var rows []int
	for i, truth := range m.Data {
		switch truth {
		case Yes:
			rows = append(rows, i)
		case Unknown:
			return nil, m.Origin.Missing(i)
		}
	}
	return rows, nil
}

// Vector returns the mask as ones, zeros and missing values.
func (m *Mask) Vector() *Vector {
	data := make([]float64, len(m.Data))
	for i, truth := range m.Data {
		data[i] = [...]float64{No: 0, Unknown: math.NaN(), Yes: 1}[truth]
	}
	return &Vector{numbers{data: data}, m.Origin}
}

func (m *Mask) Type() string               { return "mask" }
func (m *Mask) String() string             { return Text(m) }
func (m *Mask) Freeze()                    {}
func (m *Mask) Len() int                   { return len(m.Data) }
func (m *Mask) Iterate() starlark.Iterator { return Iterate(m) }

func (m *Mask) Index(i int) starlark.Value {
	return [...]starlark.Value{No: starlark.False, Unknown: starlark.None, Yes: starlark.True}[m.Data[i]]
}

func (m *Mask) Take(rows []int) Column {
	return &Mask{Data: Pick(m.Data, rows), Origin: m.Origin.Take(rows)}
}

func (m *Mask) Slice(start, end, step int) starlark.Value { return slice(m, start, end, step) }

func (m *Mask) Get(key starlark.Value) (starlark.Value, bool, error) { return Select(m, key) }

func (m *Mask) Has(element starlark.Value) (bool, error) { return m.Vector().Has(element) }

func (m *Mask) Display(name string) result.Column {
	texts := make([]string, len(m.Data))
	for i, truth := range m.Data {
		texts[i] = [...]string{No: "False", Unknown: "", Yes: "True"}[truth]
	}
	return result.Column{Name: name, Texts: texts}
}

func (m *Mask) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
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
	joined := &Mask{Data: make([]Truth, m.Len()), Origin: m.Origin, Cols: m.Cols}
	for i := len(m.Data) - 1; i >= 0; i-- {
		joined.Data[i] = max(m.Data[i], second.Data[i])
		if op == syntax.AMP {
			joined.Data[i] = min(m.Data[i], second.Data[i])
		}
		if joined.Data[i] == Unknown {
			joined.Origin = second.Origin
			if m.Data[i] == Unknown {
				joined.Origin = m.Origin
			}
		}
	}
	var err error
	joined.Origin, err = joined.Origin.paired(m.Origin, second.Origin)
	return joined, err
}

func (m *Mask) Unary(op syntax.Token) (starlark.Value, error) {
	if op != syntax.TILDE {
		return signed(op, m)
	}
	negated := &Mask{Data: make([]Truth, m.Len()), Origin: m.Origin, Cols: m.Cols}
	for i, truth := range m.Data {
		negated.Data[i] = Yes - truth
	}
	return negated, nil
}

func (m *Mask) AttrNames() []string                      { return nil }
func (m *Mask) Attr(name string) (starlark.Value, error) { return nil, notAMethod(m, name) }
