package value

import (
	"fmt"
	"slices"
	"sync/atomic"
	"weak"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/mat"

	"litreport/internal/frame"
	"litreport/theory/dense"
)

// A Matrix is a rectangle of numbers. As a sequence it is its rows.
type Matrix struct {
	numbers
	Rows, Cols int
	// on is set if its rows are those of a frame.
	on *frame.Rows
	// transposed spares a loop that reads m.T[j] a transposition in each round.
	transposed atomic.Pointer[transposition]
}

// A transposition is a matrix's after so many writes, until the next collection.
type transposition struct {
	data   weak.Pointer[[]float64]
	writes int
}

// NewMatrix wraps data, given row by row, which nobody may change afterwards.
func NewMatrix(rows, cols int, data []float64) *Matrix {
	return &Matrix{numbers: numbers{data: data}, Rows: rows, Cols: cols}
}

// On returns a copy of m whose rows are these, which may be nil.
func (m *Matrix) On(rows *frame.Rows) *Matrix {
	return &Matrix{numbers: numbers{data: m.Data()}, Rows: m.Rows, Cols: m.Cols, on: rows}
}

// Copy returns a matrix of the same numbers and rows, which may be changed.
func (m *Matrix) Copy() *Matrix { return m.On(m.on) }

// MatrixOf copies a gonum matrix.
func MatrixOf(m mat.Matrix) *Matrix {
	rows, cols := m.Dims()
	if rows*cols == 0 {
		return NewMatrix(rows, cols, nil)
	}
	return NewMatrix(rows, cols, mat.DenseCopyOf(m).RawMatrix().Data)
}

var errFlat = Hinted("a matrix is a list of rows, as in [[1, 2], [3, 4]]; cbind(x) makes x its one column", "got a vector, want a matrix")

// AsMatrix converts a matrix, a frame of numbers, or a list of rows.
func AsMatrix(v starlark.Value) (*Matrix, error) {
	switch v := v.(type) {
	case *Matrix:
		return v, v.current()
	case *Frame:
		return v.Matrix()
	case *starlark.List, starlark.Tuple:
		return stack(v.(starlark.Indexable))
	case *Vector:
		return nil, errFlat
	}
	return nil, fmt.Errorf("got %s, want a matrix", v.Type())
}

func stack(rows starlark.Indexable) (*Matrix, error) {
	m := &Matrix{Rows: rows.Len()}
	if m.Rows > 0 && isNumber(rows.Index(0)) {
		return nil, errFlat
	}
	for i := range m.Rows {
		row, err := AsVector(rows.Index(i))
		if err != nil {
			return nil, fmt.Errorf("row %d of the matrix: %w", i, err)
		}
		if i == 0 {
			m.Cols = row.Len()
			if err := CheckSize(m.Rows, m.Cols); err != nil {
				return nil, err
			}
			m.data = make([]float64, 0, m.Rows*m.Cols)
		}
		if row.Len() != m.Cols {
			return nil, fmt.Errorf("row %d of the matrix has %d numbers, but row 0 has %d", i, row.Len(), m.Cols)
		}
		m.data = append(m.data, row.data...)
	}
	return m, nil
}

// Dense returns a gonum view, which must not be changed, or an error if m is empty or has a missing or infinite entry.
func (m *Matrix) Dense() (*mat.Dense, error) {
	if len(m.data) == 0 {
		return nil, fmt.Errorf("the matrix is empty (%d×%d)", m.Rows, m.Cols)
	}
	if i := dense.FirstNotFinite(m.data); i >= 0 {
		return nil, fmt.Errorf("the entry [%d, %d] of the matrix is missing or infinite", i/m.Cols, i%m.Cols)
	}
	return mat.NewDense(m.Rows, m.Cols, m.Data()), nil
}

// Row returns a copy of row i.
func (m *Matrix) Row(i int) []float64 { return slices.Clone(m.data[i*m.Cols : (i+1)*m.Cols]) }

// Col returns a copy of column j.
func (m *Matrix) Col(j int) []float64 { return m.section(every(0, m.Rows, 1), only(j)).copied() }

func (m *Matrix) section(rows, cols places) section {
	return section{whole: &m.numbers, rows: rows, cols: cols, width: m.Cols}
}

// Part returns the entries in the given rows and columns.
func (m *Matrix) Part(rows, cols []int) *Matrix {
	return NewMatrix(len(rows), len(cols), dense.MatrixOf(m.Rows, m.Cols, m.data).Pick(rows, cols).Data)
}

// T returns the transpose.
func (m *Matrix) T() *Matrix {
	if known := m.transposed.Load(); known != nil && known.writes == m.writes {
		if data := known.data.Value(); data != nil {
			return NewMatrix(m.Cols, m.Rows, *data)
		}
	}
	const worthKeeping = 1024
	data := dense.MatrixOf(m.Rows, m.Cols, m.data).T().Data
	if len(data) > worthKeeping {
		m.transposed.Store(&transposition{weak.Make(new(data)), m.writes})
	}
	return NewMatrix(m.Cols, m.Rows, data)
}

func (m *Matrix) Type() string               { return "matrix" }
func (m *Matrix) String() string             { return Text(m) }
func (m *Matrix) Len() int                   { return m.Rows }
func (m *Matrix) Iterate() starlark.Iterator { return Iterate(m) }

func (m *Matrix) Index(i int) starlark.Value {
	return partOf(&m.numbers, NewVector(m.stretch(i*m.Cols, (i+1)*m.Cols)), func(j int) int { return i*m.Cols + j })
}

func (m *Matrix) Slice(start, end, step int) starlark.Value {
	s := m.section(every(start, end, step), every(0, m.Cols, 1))
	return partOf(&m.numbers, NewMatrix(s.rows.n, m.Cols, s.read()), s.at)
}

func (m *Matrix) Has(element starlark.Value) (bool, error) { return NewVector(m.data).Has(element) }

var errTwoLists = Hinted("m.rows(a).cols(b) is the block, diag(m) the diagonal, and [m[i, j] for i, j in zip(a, b)] the pairs",
	"two lists of indices could mean a block or, as in NumPy, pairs")

// Get is m[i, j], m[i] or m[mask]. One of i and j may be a list of indices.
func (m *Matrix) Get(key starlark.Value) (starlark.Value, bool, error) {
	if err := m.current(); err != nil {
		return nil, false, err
	}
	if mask, ok := key.(*Mask); ok && mask.Cols > 0 {
		if mask.Cols != m.Cols {
			return nil, false, fmt.Errorf("the mask has %d columns where %d are needed", mask.Cols, m.Cols)
		}
		return Select(NewVector(m.data), mask)
	}
	if pair, ok := key.(starlark.Tuple); ok {
		if len(pair) != 2 {
			return nil, false, fmt.Errorf("a matrix takes two indices, not %d", len(pair))
		}
		if starlark.Len(pair[0]) >= 0 && starlark.Len(pair[1]) >= 0 {
			return nil, false, errTwoLists
		}
		part, err := m.choose(pair[0], pair[1])
		return part, true, err
	}
	if isNumber(key) {
		i, err := Position(key, m.Rows)
		if err != nil {
			return nil, false, fmt.Errorf("row %w", err)
		}
		return m.Index(i), true, nil
	}
	part, err := m.choose(key, nil)
	return part, true, err
}

// choose selects rows and columns, where nil is all. A single index drops its dimension.
func (m *Matrix) choose(rowKey, colKey starlark.Value) (starlark.Value, error) {
	s, shape, err := m.locate(rowKey, colKey)
	if err != nil {
		return nil, err
	}
	return Array{Shape: shape}.With(s.read()), nil
}

// locate returns what choose selects, and its shape.
func (m *Matrix) locate(rowKey, colKey starlark.Value) (s section, shape []int, err error) {
	rows, err := along(rowKey, m.Rows)
	if err != nil {
		return s, nil, fmt.Errorf("row %w", err)
	}
	cols, err := along(colKey, m.Cols)
	if err != nil {
		return s, nil, fmt.Errorf("column %w", err)
	}
	if !isNumber(rowKey) {
		shape = append(shape, rows.n)
	}
	if !isNumber(colKey) {
		shape = append(shape, cols.n)
	}
	return m.section(rows, cols), shape, CheckSize(rows.n, cols.n)
}

func (m *Matrix) SetKey(key, to starlark.Value) error {
	pair, _ := key.(starlark.Tuple)
	x, ok := Number(to)
	if len(pair) != 2 || !ok {
		return fmt.Errorf("assign one number at a time, as in m[i, j] = x, or to a slice, as in m[i, :] = x")
	}
	i, err := Position(pair[0], m.Rows)
	if err != nil {
		return err
	}
	j, err := Position(pair[1], m.Cols)
	if err != nil {
		return err
	}
	data, err := m.writable("matrix")
	if err == nil {
		data[i*m.Cols+j] = x
	}
	return err
}

func (m *Matrix) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return arithmetic(op, m, other, side)
}

func (m *Matrix) Unary(op syntax.Token) (starlark.Value, error) { return signed(op, m) }

func (m *Matrix) AttrNames() []string {
	return []string{"T", "col", "cols", "copy", "flatten", "row", "rows", "shape"}
}

func (m *Matrix) Attr(name string) (starlark.Value, error) {
	switch name {
	case "T":
		return partOf(&m.numbers, m.T(), func(k int) int { return k%m.Rows*m.Cols + k/m.Rows }), nil
	case "shape":
		return starlark.Tuple{starlark.MakeInt(m.Rows), starlark.MakeInt(m.Cols)}, nil
	case "copy":
		return Method(name, func() (starlark.Value, error) { return m.Copy(), nil }), nil
	case "flatten":
		return Method(name, func() (starlark.Value, error) { return NewVector(m.Data()), nil }), nil
	case "row", "rows", "col", "cols":
		return starlark.NewBuiltin(name, selectAlong).BindReceiver(m), nil
	}
	return nil, notAMethod(m, name)
}

func selectAlong(_ *starlark.Thread, method *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var key starlark.Value
	if err := starlark.UnpackPositionalArgs(method.Name(), args, kwargs, 1, &key); err != nil {
		return nil, err
	}
	m := method.Receiver().(*Matrix)
	switch byRow := method.Name()[0] == 'r'; {
	case byRow && isNumber(key):
		row, _, err := m.Get(key)
		return row, err
	case byRow:
		rows, err := m.choose(key, nil)
		return partOf(&m.numbers, rows, nil), err
	case isNumber(key):
		j, err := Position(key, m.Cols)
		if err != nil {
			return nil, fmt.Errorf("column %w", err)
		}
		return partOf(&m.numbers, VectorOn(m.on, m.Col(j)), func(i int) int { return i*m.Cols + j }), nil
	}
	cols, err := m.choose(nil, key)
	return partOf(&m.numbers, cols, nil), err
}
