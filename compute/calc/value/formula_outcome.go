package value

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/column"
	"litreport/theory/dense"
)

// Settled works v out if it is a formula.
func Settled(v starlark.Value) starlark.Value {
	if f, ok := v.(*Formula); ok {
		return WholeIf(f.whole, f.like.With(f.elements()))
	}
	return v
}

// untie follows the working out.
func (f *Formula) untie() {
	for _, l := range f.loans {
		l.end()
	}
	for _, note := range f.notes {
		note()
	}
	f.ties = ties{}
}

func (f *Formula) elements() []float64 { return f.fill(large.Blank[float64](f.like.size())) }

func (f *Formula) fill(data []float64) []float64 {
	dense.InParts(len(data), func(from, to int) {
		room := dense.Borrow(1, f.rooms*min(pieceSize, to-from))
		defer room.Release()
		f.copyTo(data[from:to], from, room.Rows[0])
	})
	f.untie()
	return data
}

// copyTo fills out with the elements from the given one on.
func (f *Formula) copyTo(out []float64, from int, room []float64) {
	for k := 0; k < len(out); k += pieceSize {
		piece := out[k:min(k+pieceSize, len(out))]
		if elements := f.piece(from+k, piece, room); &elements[0] != &piece[0] {
			copy(piece, elements)
		}
	}
}

// UpdateLarge is x op= y for a large array x. It needs no new memory from the second time on. It declines as Defer does.
func UpdateLarge(op syntax.Token, x, y starlark.Value, note NoteDigits) bool {
	n := storage(x)
	if n == nil || n.part != nil || n.frozen || !IsLarge(x) {
		return false
	}
	vector, isVector := x.(*Vector)
	wasFree := n.isFreeBut(y)
	f, ok := Defer(op, x, y, note)
	if !ok || isVector && len(f.like.Shape) > 1 {
		return false
	}
	data := n.data // which only the last step writes to, and y reads, if at all, in the same places
	if !wasFree {
		data = large.Blank[float64](len(data))
	}
	_ = n.overwrite(f.fill(data)) // which may change
	n.owned = true
	if isVector {
		vector.Origin, vector.whole = f.like.Origin, f.whole
	}
	return true
}

// isFreeBut reports whether nothing else has n's numbers, but for y, which reads each in its own place.
func (n *numbers) isFreeBut(y starlark.Value) bool {
	loans := n.loans
	if f, ok := y.(*Formula); ok {
		for _, l := range f.loans {
			if l.from == n && l.first == &n.data[0] && !l.isShifted {
				loans--
			}
		}
	}
	return n.owned || n.loans > 0 && loans == 0
}

// Chosen is where(mask, yes, no) for numbers, or arrays or formulas of the mask's shape. It declines missing truths and the columns
// of a frame, whose lines it would have to follow.
func Chosen(condition, yes, no starlark.Value, spares *Spares) (starlark.Value, bool) {
	mask, ok := condition.(*Mask)
	if !ok || mask.Origin != nil || mask.Len() == 0 || isMask(yes) || isMask(no) || mask.FirstMissing() >= 0 {
		return nil, false
	}
	a, b, like, ok := pairedFormulas(yes, no)
	fits := func(side *Formula) bool {
		return len(side.like.Shape) == 0 || side.like.Rows == nil && slices.Equal(side.like.Shape, mask.Shape())
	}
	if !ok || like.Origin != nil || !fits(a) || !fits(b) {
		return nil, false
	}
	f := &Formula{like: Array{Shape: mask.Shape()}, whole: a.whole && b.whole, rooms: max(a.rooms, 1+b.rooms), ties: a.with(b.ties)}
	f.piece = func(from int, out, room []float64) []float64 {
		column.Choose(out, mask.Truths[from:], a.piece(from, out, room), b.piece(from, room[:len(out)], room[len(out):]))
		return out
	}
	chosen := spares.Settled(f)
	if vector, ok := chosen.(*Vector); ok && dense.FirstNaN(vector.data) >= 0 { // which is then a missing value, as in a column
		return Wrap(vector.Model().WithLines()), true
	}
	return chosen, true
}

// ReduceRows returns the vector that reduce fills from the rows of a matrix, a few at a time, without ever holding them all.
// It declines rows of fewer than least elements, and an outcome with a NaN, which may have a missing value to report.
func (f *Formula) ReduceRows(least int, reduce func(out []float64, rows dense.Matrix)) (starlark.Value, bool) {
	if len(f.like.Shape) != 2 || f.like.Shape[1] < least {
		return nil, false
	}
	reduced, cols := large.Blank[float64](f.like.Shape[0]), f.like.Shape[1]
	height := max(1, 4*pieceSize/cols)
	dense.InRows(len(reduced), cols, func(top, bottom int) {
		room := dense.Borrow(1, height*cols+f.rooms*pieceSize)
		defer room.Release()
		for ; top < bottom; top += height {
			out := reduced[top:min(top+height, bottom)]
			block := room.Rows[0][:len(out)*cols]
			f.copyTo(block, top*cols, room.Rows[0][len(block):])
			reduce(out, dense.MatrixOf(len(out), cols, block))
		}
	})
	if dense.FirstNaN(reduced) >= 0 {
		return nil, false
	}
	f.untie()
	return VectorOn(f.like.Rows, reduced), true
}

// Total returns what dense.TotalOf would for the elements, and their number, without ever holding them.
// It declines ints, and a sum that is NaN, which may have a missing value to report.
func (f *Formula) Total() (total dense.Total, n int, ok bool) {
	if f.whole {
		return total, 0, false
	}
	n = f.like.size()
	ofRange := func(from, to int) dense.Total {
		room := dense.Borrow(1, (1+f.rooms)*min(pieceSize, to-from))
		defer room.Release()
		return f.totalOf(from, to, room.Rows[0])
	}
	if dense.IsMiddling(n) {
		var halves [2]dense.Total
		parallel.Briefly(2, func(i int) { halves[i] = ofRange(i*n/2, (i+1)*n/2) })
		total = halves[0].Plus(halves[1])
	} else {
		total = dense.Halves(0, n, 4*dense.Block, ofRange, dense.Total.Plus)
	}
	if math.IsNaN(total.Sum) {
		return total, 0, false
	}
	f.untie()
	return total, n, true
}

func (f *Formula) totalOf(from, to int, room []float64) dense.Total {
	if to-from <= pieceSize {
		return dense.TotalOf(f.piece(from, room[:to-from], room[to-from:]))
	}
	middle := from + (to-from)/2
	return f.totalOf(from, middle, room).Plus(f.totalOf(middle, to, room))
}
