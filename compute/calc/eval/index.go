package eval

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// A subscript is x[i], or x[i, j]. One entry of a matrix is read and written without making a tuple.
type subscript struct {
	at      *syntax.Position
	x, i, j operand
	isPair  bool
}

func (c *compiler) subscript(e *syntax.IndexExpr) *subscript {
	s := &subscript{at: &e.Lbrack, x: c.lent(e.X), isPair: isPair(e.Y)}
	if s.isPair {
		indices := c.operands(e.Y.(*syntax.TupleExpr).List)
		s.i, s.j = indices[0], indices[1]
	} else {
		s.i = c.operand(e.Y)
	}
	return s
}

func (s *subscript) key(f *frame) Value {
	if s.isPair {
		return pairOf(s.i.in(f), s.j.in(f))
	}
	return s.i.in(f)
}

//go:noinline
func (s *subscript) reading() instruction {
	if !s.isPair {
		general := func(f *frame) Value { return f.element(s.at, s.x.in(f), s.i.in(f)) }
		return instruction{op: opElement, x: s.x.slot, y: s.i.slot, general: general}
	}
	return computing(func(f *frame) Value {
		if entry, ok := entryOf(s.x.in(f), s.i.in(f), s.j.in(f)); ok {
			return Float(entry)
		}
		return f.element(s.at, s.x.in(f), s.key(f))
	})
}

// store emits s = v.
//
//go:noinline
func (c *compiler) store(s *subscript, v operand, at *syntax.Position) {
	general := func(f *frame) Value {
		if s.isPair {
			f.setEntry(at, s.x.in(f), s.i.in(f), s.j.in(f), v.in(f))
		} else {
			f.setElement(at, s.x.in(f), s.i.in(f), v.in(f))
		}
		return none
	}
	if s.isPair {
		c.perform(general)
	} else {
		c.emit(instruction{op: opStore, x: s.x.slot, y: s.i.slot, to: v.slot, general: general})
	}
}

func (c *compiler) index(e *syntax.IndexExpr) instruction {
	if inner, ok := e.X.(*syntax.IndexExpr); ok && !isPair(inner.Y) && !isPair(e.Y) {
		return c.indexTwice(c.subscript(inner), e)
	}
	return c.subscript(e).reading()
}

// indexTwice compiles x[i][j], which makes no row if x is a matrix. The row's temporary then stays unset.
func (c *compiler) indexTwice(inner *subscript, outer *syntax.IndexExpr) instruction {
	row, first := c.temporary(), inner.reading()
	readRow := first.general
	first.general = func(f *frame) Value {
		if _, hasRow := entryOf(inner.x.in(f), inner.i.in(f), Int(0)); hasRow {
			return Value{}
		}
		return readRow(f)
	}
	c.put(row, first)
	j := c.operand(outer.Y)
	return instruction{op: opElement, x: row.slot, y: j.slot, general: func(f *frame) Value {
		if f.slots[row.slot].kind != unset {
			return f.element(&outer.Lbrack, row.in(f), j.in(f))
		}
		if entry, ok := entryOf(inner.x.in(f), inner.i.in(f), j.in(f)); ok {
			return Float(entry)
		}
		return f.element(&outer.Lbrack, readRow(f), j.in(f))
	}}
}

func isPair(e syntax.Expr) bool {
	tuple, ok := e.(*syntax.TupleExpr)
	return ok && len(tuple.List) == 2
}

func pairOf(i, j Value) Value { return Value{kind: other, boxed: starlark.Tuple{i.Box(), j.Box()}} }

func entryOf(container, i, j Value) (float64, bool) {
	if matrix, ok := container.boxed.(*value.Matrix); ok && i.kind == integer && j.kind == integer {
		return matrix.FloatAt(i.int(), j.int())
	}
	return 0, false
}

// element is container[key].
func (f *frame) element(at *syntax.Position, container, key Value) Value {
	if key.kind == integer {
		switch sequence := container.boxed.(type) {
		case *value.Vector:
			if x, ok := sequence.FloatAt(key.int()); ok {
				return Float(x)
			}
		case *starlark.List:
			if i, ok := value.Within(key.int(), sequence.Len()); ok {
				return Unbox(sequence.Index(i))
			}
		case starlark.Tuple:
			if i, ok := value.Within(key.int(), len(sequence)); ok {
				return Unbox(sequence[i])
			}
		case starlark.String:
			letters := f.thread.Texts.Letters(sequence)
			if i, ok := value.Within(key.int(), letters.Len()); ok {
				return Value{kind: other, boxed: letters.Index(i)}
			}
		}
	}
	if dict, ok := container.boxed.(*value.Dict); ok {
		if v, found, _ := dict.Get(key.Box()); found {
			return Unbox(v)
		}
	}
	v, err := getElement(f.thread.Texts.Indexed(container.Box()), key.Box())
	f.check(at, err)
	return Unbox(v)
}

// setElement is container[key] = v.
func (f *frame) setElement(at *syntax.Position, container, key, v Value) {
	if key.kind == integer {
		switch sequence := container.boxed.(type) {
		case *value.Vector:
			if x, ok := v.Number(); ok && sequence.SetFloat(key.int(), x) {
				return
			}
		case *starlark.List:
			if i, ok := value.Within(key.int(), sequence.Len()); ok {
				f.check(at, sequence.SetIndex(i, v.Box()))
				return
			}
		}
	}
	if dict, ok := container.boxed.(*value.Dict); ok && !value.HasSlice(key.boxed) {
		f.check(at, dict.SetKey(key.Box(), v.Box()))
		return
	}
	f.check(at, setElement(f.thread.Texts.Indexed(container.Box()), key.Box(), v.Box()))
}

// setEntry is container[i, j] = v.
func (f *frame) setEntry(at *syntax.Position, container, i, j, v Value) {
	if matrix, ok := container.boxed.(*value.Matrix); ok && i.kind == integer && j.kind == integer {
		if x, ok := v.Number(); ok && matrix.SetFloat(i.int(), j.int(), x) {
			return
		}
	}
	f.setElement(at, container, pairOf(i, j), v)
}

func getElement(container, key starlark.Value) (starlark.Value, error) {
	if value.HasSlice(key) {
		return value.Section(container, key)
	}
	switch container := container.(type) {
	case starlark.Mapping:
		v, found, err := container.Get(key)
		if err == nil && !found {
			err = fmt.Errorf("key %v not in %s", key, container.Type())
		}
		return v, err
	case starlark.Indexable:
		i, err := starlark.AsInt32(key)
		if err != nil {
			return nil, fmt.Errorf("%s index: %w", container.Type(), err)
		}
		if i, err = position(container, i); err != nil {
			return nil, err
		}
		return container.Index(i), nil
	}
	return nil, fmt.Errorf("unhandled index operation %s[%s]", container.Type(), key.Type())
}

func setElement(container, key, v starlark.Value) error {
	if value.HasSlice(key) {
		return value.SetSection(container, key, v)
	}
	switch container := container.(type) {
	case starlark.HasSetKey:
		return container.SetKey(key, v)
	case starlark.HasSetIndex:
		i, err := starlark.AsInt32(key)
		if err != nil {
			return err
		}
		if i, err = position(container, i); err != nil {
			return err
		}
		return container.SetIndex(i, v)
	}
	return fmt.Errorf("%s value does not support item assignment", container.Type())
}

// position counts a negative index from the end.
func position(sequence starlark.Indexable, i int) (int, error) {
	switch n := sequence.Len(); {
	case n == 0:
		return 0, fmt.Errorf("index %d out of range: empty %s", i, sequence.Type())
	case i < -n || i >= n:
		return 0, fmt.Errorf("%s index %d out of range [%d:%d]", sequence.Type(), i, -n, n-1)
	case i < 0:
		return i + n, nil
	}
	return i, nil
}

// slice compiles x[from:to:step], or the from:to:step within an index. compileWhole is for x.
func (c *compiler) slice(e *syntax.SliceExpr, compileWhole func(syntax.Expr) operand) expression {
	if axis, ok := e.X.(*syntax.Literal); ok && axis.Token == Axis {
		from, to, step := c.optional(e.Lo), c.optional(e.Hi), c.optional(e.Step)
		return func(f *frame) Value {
			return Unbox(&value.Slice{From: from.in(f).Box(), To: to.in(f).Box(), Step: step.in(f).Box()})
		}
	}
	x, from, to, step := compileWhole(e.X), c.optional(e.Lo), c.optional(e.Hi), c.optional(e.Step)
	return func(f *frame) Value {
		if part, ok := f.partOfText(x.in(f), from.in(f), to.in(f), step.in(f)); ok {
			return part
		}
		whole := x.in(f).Box()
		f.check(&e.Lbrack, value.Current(whole))
		bounds := value.Slice{From: from.in(f).Box(), To: to.in(f).Box(), Step: step.in(f).Box()}
		part, err := bounds.Of(f.thread.Texts.Sliced(whole))
		f.check(&e.Lbrack, err)
		return Unbox(part)
	}
}

// partOfText takes the usual slice of a text, s[i:j] with 0 ≤ i ≤ j ≤ len(s).
func (f *frame) partOfText(x, from, to, step Value) (Value, bool) {
	s, isText := x.boxed.(starlark.String)
	if !isText || from.kind&to.kind != integer || step.boxed != starlark.None {
		return Value{}, false
	}
	letters := f.thread.Texts.Letters(s)
	if from.bits > to.bits || to.bits > uint64(letters.Len()) {
		return Value{}, false
	}
	return Value{kind: other, boxed: letters.Slice(int(from.bits), int(to.bits), 1)}, true
}
