package value

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// Texts is a column of text.
type Texts struct{ wrapper }

// NewTexts codes texts, of which the empty one is missing.
func NewTexts(texts []string) *Texts { return &Texts{wrapper{Column: frame.Texts(texts)}} }

func (t *Texts) Type() string { return "texts" }

// Repeats reports whether there are so few distinct texts that it pays to remember something for each.
func (t *Texts) Repeats() bool { return len(t.Levels) <= t.Len()/2 }

func (t *Texts) Iterate() starlark.Iterator { return Iterate(t.Boxed()) }

// Boxed returns the texts for a loop to go through, which then allocates only for each distinct one.
func (t *Texts) Boxed() starlark.Indexable {
	if !t.Repeats() {
		return t
	}
	return &boxedTexts{t, make([]starlark.Value, 1+len(t.Levels))}
}

type boxedTexts struct {
	*Texts
	known []starlark.Value // by code + 1
}

func (b *boxedTexts) Index(i int) starlark.Value {
	known := &b.known[b.Codes[i]+1]
	if *known == nil {
		*known = b.Texts.Index(i)
	}
	return *known
}

func (t *Texts) Has(element starlark.Value) (bool, error) {
	text, ok := starlark.AsString(element)
	if !ok {
		return false, t.Refuse(fmt.Errorf("cannot look for %s among texts", element.Type()))
	}
	for i := range t.Codes {
		if t.Text(i) == text {
			return true, nil
		}
	}
	return false, nil
}

// Categories returns the texts for use as labels, or the error for a flawed column or its first missing value.
func (t *Texts) Categories() ([]string, error) { return t.Strings(), t.Complete() }

// Numbers explains why the column cannot be computed with.
func (t *Texts) Numbers() (*Vector, error) {
	if t.Len() == 0 {
		return NewVector(nil), nil
	}
	notNumbers := t.Where(func(text string) bool {
		_, err := strconv.ParseFloat(text, 64)
		return err != nil
	})
	i, hint := slices.Index(notNumbers.Truths, column.Yes), ""
	if i < 0 {
		i, hint = 0, "convert it with to_number(…); digits with a leading zero are read as text"
	}
	return nil, t.Refuse(Hinted(hint, "got text, want numbers: %q%s", t.Text(i), t.Origin.At(i)))
}

// operand returns a text, or a sequence of them, as a column of t's length.
func (t *Texts) operand(v starlark.Value) (*Texts, bool) {
	c, err := Broadcast(v, t.Len())
	other, ok := Wrap(c).(*Texts)
	return other, ok && err == nil
}

func (t *Texts) Compare(op syntax.Token, other starlark.Value) (starlark.Value, error) {
	text, single := other.(starlark.String)
	second, ok := t, true
	if !single {
		second, ok = t.operand(other)
	}
	switch {
	case !ok:
		return nil, t.Refuse(fmt.Errorf("cannot compare %d texts with %s", t.Len(), describe(other)))
	case other == starlark.String(""):
		return nil, Hinted("write is_missing(…)", "an empty text is a missing value, which equals nothing")
	case t.Flaw != nil && op != syntax.EQL && op != syntax.NEQ:
		return nil, *t.Flaw
	case (t.Ordered || second.Ordered) && op != syntax.EQL && op != syntax.NEQ:
		return t.compareLevels(op, other)
	case single && (op == syntax.EQL || op == syntax.NEQ):
		return t.whereIs(string(text), op == syntax.EQL), nil
	case single:
		return t.Where(func(level string) bool { return Ordered(op, level, string(text)) }), nil
	}
	a, b := t.Trimmed(), second.Trimmed()
	both := column.OfTexts("", slices.Concat(a.Levels, b.Levels))
	ranks := both.Codes
	if op != syntax.EQL && op != syntax.NEQ {
		ranks, _ = both.Ranks()
	}
	return t.compareRanks(op, second, ranked{a.Codes, ranks}, ranked{b.Codes, ranks[len(a.Levels):]})
}

// ranked texts are their codes, and the rank of each level.
type ranked struct{ codes, ranks []int32 }

func (t *Texts) compareRanks(op syntax.Token, second *Texts, a, b ranked) (starlark.Value, error) {
	origin, err := t.pairedWith(second)
	if err != nil {
		return nil, err
	}
	var bySign [3]column.Truth
	for i := range bySign {
		bySign[i] = column.TruthOf(Ordered(op, i, 1))
	}
	truths := large.Make[column.Truth](len(a.codes))
	parallel.Spans(len(truths), func(from, to int) {
		out, others, a, b := truths[from:to], b.codes[from:to], a, b
		for i, code := range a.codes[from:to] {
			if code < 0 || others[i] < 0 {
				out[i] = column.Unknown
				continue
			}
			ahead := a.ranks[code] - b.ranks[others[i]]
			out[i] = bySign[1+ahead>>31-(-ahead)>>31]
		}
	})
	return MaskOf(truths, origin), nil
}

// compareLevels compares by the order of a factor's levels.
func (t *Texts) compareLevels(op syntax.Token, other starlark.Value) (starlark.Value, error) {
	second, _ := t.operand(other)
	levels := t.Levels
	if !t.Ordered {
		levels = second.Levels
	} else if second.Ordered && !slices.Equal(levels, second.Levels) {
		return nil, errors.New("cannot compare the order of two factors whose levels differ")
	}
	var places [2]ranked
	known := column.OfTexts("", levels)
	for k, side := range []*Texts{t, second} {
		f, err := side.FactorOf(known, nil)
		if err != nil {
			return nil, err
		}
		places[k] = ranked{f.Codes, known.Codes}
	}
	return t.compareRanks(op, second, places[0], places[1])
}

// Where returns the mask of the texts that pass a test, which is made once for each distinct text, on any processor.
func (t *Texts) Where(test func(string) bool) *Mask {
	c := t.Trimmed()
	truths := column.Test(c.Levels, func(truths []column.Truth, levels []string) {
		for code, level := range levels {
			truths[code] = column.TruthOf(test(level))
		}
	})
	return MaskOf(column.Pick(truths, c.Codes, column.Unknown), t.Origin)
}

// whereIs is Where for being, or not being, one text. At most one level is, so the search can stop there.
func (t *Texts) whereIs(text string, is bool) *Mask {
	c := t.Trimmed()
	truths := slices.Repeat([]column.Truth{column.TruthOf(!is)}, len(c.Levels))
	if code := slices.Index(c.Levels, text); code >= 0 {
		truths[code] = column.TruthOf(is)
	}
	return MaskOf(column.Pick(truths, c.Codes, column.Unknown), t.Origin)
}

// pairedWith returns the origin that explains the first row in which either column is missing.
func (t *Texts) pairedWith(other *Texts) (*frame.Origin, error) {
	if i := other.FirstMissing(); i >= 0 && !slices.Contains(t.Codes[:i+1], -1) {
		return other.Origin.Paired(t.Origin, other.Origin)
	}
	return t.Origin.Paired(t.Origin, other.Origin)
}

// Binary joins texts with +, element by element.
func (t *Texts) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	second, ok := t.operand(other)
	if op != syntax.PLUS || !ok {
		return arithmetic(op, t, other, side)
	}
	if err := t.Refuse(second.Refuse(nil)); err != nil {
		return nil, err
	}
	if side == starlark.Right {
		t, second = second, t
	}
	origin, err := t.pairedWith(second)
	if err != nil {
		return nil, err
	}
	sum := column.Paste(t.Column.Column, second.Column.Column)
	if t.FirstMissing() < 0 && second.FirstMissing() < 0 {
		return Wrap(frame.Column{Column: sum, Origin: origin}), nil
	}
	given := func(i int) bool { return t.isGiven(i) && second.isGiven(i) }
	for i := range sum.Codes {
		if !given(i) {
			sum.Codes[i] = -1
		}
	}
	origin = origin.WithBlanks(sum.Len(), func(i int) bool { return sum.Codes[i] < 0 && given(i) })
	return Wrap(frame.Column{Column: sum, Origin: origin}), nil
}

func (t *Texts) isGiven(i int) bool { return t.Codes[i] >= 0 || t.Origin.IsBlank(i) }

func (t *Texts) Unary(op syntax.Token) (starlark.Value, error) { return signed(op, t) }

func describe(v starlark.Value) string {
	if n := starlark.Len(v); n >= 0 && !isText(v) {
		return fmt.Sprintf("a %s of %d", v.Type(), n)
	}
	return v.Type()
}
