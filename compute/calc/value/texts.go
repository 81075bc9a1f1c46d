package value

import (
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/diag"
	"litreport/internal/result"
)

// Texts is a column of text, in which "" is a missing value. It never changes.
type Texts struct {
	unhashable
	Data   []string
	Origin *Origin
	// Flaw is set if a file's column was meant as numbers or dates, and says which cell stands in the way.
	// Such a column can be shown and matched against text, but not computed with, sorted or grouped.
	Flaw *diag.Diagnostic
}

func init() { Register("texts", func(t Texts) starlark.Value { return &t }) }

func (t *Texts) Stored() (string, any)      { return "texts", t }
func (t *Texts) Type() string               { return "texts" }
func (t *Texts) String() string             { return Text(t) }
func (t *Texts) Freeze()                    {}
func (t *Texts) Len() int                   { return len(t.Data) }
func (t *Texts) Iterate() starlark.Iterator { return Iterate(t) }

func (t *Texts) Index(i int) starlark.Value {
	if t.Data[i] == "" {
		return starlark.None
	}
	return starlark.String(t.Data[i])
}

func (t *Texts) Take(rows []int) Column {
	return &Texts{Data: Pick(t.Data, rows), Origin: t.Origin.Take(rows), Flaw: t.Flaw}
}

func (t *Texts) Slice(start, end, step int) starlark.Value { return slice(t, start, end, step) }

func (t *Texts) Get(key starlark.Value) (starlark.Value, bool, error) { return Select(t, key) }

func (t *Texts) Display(name string) result.Column { return result.Column{Name: name, Texts: t.Data} }

func (t *Texts) Has(element starlark.Value) (bool, error) {
	text, ok := starlark.AsString(element)
	if !ok {
		return false, t.refuse(fmt.Errorf("cannot look for %s among texts", element.Type()))
	}
	return slices.Contains(t.Data, text), nil
}

// Categories returns the texts for use as labels, or the error for a flawed column or its first missing value.
func (t *Texts) Categories() ([]string, error) {
	if i := slices.Index(t.Data, ""); i >= 0 {
		return nil, t.refuse(t.Origin.Missing(i))
	}
	return t.Data, t.refuse(nil)
}

// refuse returns err, unless the column has a flaw, which is then the real cause.
func (t *Texts) refuse(err error) error {
	if t.Flaw != nil {
		return *t.Flaw
	}
	return err
}

// Numbers explains why the column cannot be computed with.
func (t *Texts) Numbers() (*Vector, error) {
	if t.Len() == 0 {
		return NewVector(nil), nil
	}
	i := slices.IndexFunc(t.Data, func(text string) bool {
		_, err := strconv.ParseFloat(text, 64)
		return err != nil && text != ""
	})
	hint := ""
	if i < 0 {
		i, hint = 0, "convert it with to_number(…); digits with a leading zero are read as text"
	}
	return nil, t.refuse(Hinted(hint, "got text, want numbers: %q%s", t.Data[i], t.Origin.At(i)))
}

// operand returns a text, or a sequence of them, as a column of t's length.
func (t *Texts) operand(v starlark.Value) (*Texts, bool) {
	column, err := Broadcast(v, t.Len())
	other, ok := column.(*Texts)
	return other, ok && err == nil
}

func (t *Texts) Compare(op syntax.Token, other starlark.Value) (starlark.Value, error) {
	second, ok := t.operand(other)
	switch {
	case !ok:
		return nil, t.refuse(fmt.Errorf("cannot compare %d texts with %s", t.Len(), describe(other)))
	case other == starlark.String(""):
		return nil, Hinted("write is_missing(…)", "an empty text is a missing value, which equals nothing")
	case t.Flaw != nil && op != syntax.EQL && op != syntax.NEQ:
		return nil, *t.Flaw
	}
	mask := NewMask(t.Len(), func(i int) bool { return Ordered(op, t.Data[i], second.Data[i]) })
	var err error
	if mask.Origin, err = t.pairedWith(second); err != nil {
		return nil, err
	}
	for i := range mask.Data {
		if t.Data[i] == "" || second.Data[i] == "" {
			mask.Data[i] = Unknown
		}
	}
	return mask, nil
}

// pairedWith returns the origin that explains the first row in which either column is missing.
func (t *Texts) pairedWith(other *Texts) (*Origin, error) {
	if i := slices.Index(other.Data, ""); i >= 0 && !slices.Contains(t.Data[:i+1], "") {
		return other.Origin.paired(t.Origin, other.Origin)
	}
	return t.Origin.paired(t.Origin, other.Origin)
}

// Binary joins texts with +, element by element.
func (t *Texts) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	second, ok := t.operand(other)
	if op != syntax.PLUS || !ok {
		return arithmetic(op, t, other, side)
	}
	if err := t.refuse(second.refuse(nil)); err != nil {
		return nil, err
	}
	if side == starlark.Right {
		t, second = second, t
	}
	origin, err := t.pairedWith(second)
	if err != nil {
		return nil, err
	}
	joined := &Texts{Data: make([]string, t.Len()), Origin: origin}
	for i, text := range t.Data {
		if text != "" && second.Data[i] != "" {
			joined.Data[i] = text + second.Data[i]
		}
	}
	return joined, nil
}

func (t *Texts) Unary(op syntax.Token) (starlark.Value, error) { return signed(op, t) }

func describe(v starlark.Value) string {
	if n := starlark.Len(v); n >= 0 && !isText(v) {
		return fmt.Sprintf("a %s of %d", v.Type(), n)
	}
	return v.Type()
}
