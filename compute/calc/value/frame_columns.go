package value

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/diag"
)

// cells is a column of any kind laid open, so that each operation on columns is written once.
type cells struct {
	kind    string // the column's Type
	numbers []float64
	texts   []string
	origin  *Origin
	flaw    *diag.Diagnostic
}

func cellsOf(column Column) cells {
	c := cells{kind: column.Type()}
	switch column := column.(type) {
	case *Texts:
		c.texts, c.origin, c.flaw = column.Data, column.Origin, column.Flaw
	case *Dates:
		c.numbers, c.origin = column.Seconds, column.Origin
	case *Mask:
		c.numbers, c.origin = column.Vector().data, column.Origin
	case *Vector:
		c.numbers, c.origin = column.Data(), column.Origin
	}
	return c
}

func (c cells) column() Column {
	switch c.kind {
	case "texts":
		return &Texts{Data: c.texts, Origin: c.origin, Flaw: c.flaw}
	case "dates":
		return &Dates{Seconds: c.numbers, Origin: c.origin}
	case "mask":
		return MaskOf(c.numbers, c.origin)
	}
	return &Vector{numbers{data: c.numbers}, c.origin}
}

func (c cells) len() int { return len(c.numbers) + len(c.texts) }

func (c cells) missing(i int) bool {
	if c.kind == "texts" {
		return c.texts[i] == ""
	}
	return math.IsNaN(c.numbers[i])
}

func (c cells) allMissing() bool {
	for i := range c.len() {
		if !c.missing(i) {
			return false
		}
	}
	return true
}

// OriginOf returns where a column came from, or nil.
func OriginOf(column Column) *Origin {
	if mask, ok := column.(*Mask); ok {
		return mask.Origin
	}
	if vector, ok := column.(*Vector); ok {
		return vector.Origin
	}
	return cellsOf(column).origin
}

// WithOrigin returns the column with another origin.
func WithOrigin(column Column, origin *Origin) Column {
	switch column := column.(type) {
	case *Mask:
		return &Mask{Data: column.Data, Origin: origin, Cols: column.Cols}
	case *Vector:
		return &Vector{numbers{data: column.Data(), frozen: column.frozen}, origin}
	}
	c := cellsOf(column)
	c.origin = origin
	return c.column()
}

// MaskOf is the reverse of Mask.Vector.
func MaskOf(data []float64, origin *Origin) *Mask {
	mask := NewMask(len(data), func(i int) bool { return data[i] == 1 })
	for i, x := range data {
		if math.IsNaN(x) {
			mask.Data[i] = Unknown
		}
	}
	mask.Origin = origin
	return mask
}

// AsColumn converts a column, or a sequence of numbers, Booleans, texts or dates, in which None is a missing value.
func AsColumn(v starlark.Value) (Column, error) {
	if column, ok := v.(Column); ok {
		return column, nil
	}
	var elements []starlark.Value
	switch v := v.(type) {
	case starlark.Tuple:
		elements = v
	case *starlark.List:
		elements = slices.AppendSeq(make([]starlark.Value, 0, v.Len()), v.Elements())
	}
	first := slices.IndexFunc(elements, func(e starlark.Value) bool { return e != starlark.None })
	if first < 0 || isNumber(elements[first]) {
		vector, err := AsVector(v)
		if err != nil {
			return nil, err
		}
		return vector, nil
	}
	c := cells{kind: map[string]string{"string": "texts", "date": "dates", "bool": "mask"}[elements[first].Type()]}
	if c.kind == "" {
		return nil, fmt.Errorf("a column holds numbers, Booleans, texts or dates, not a value of type %s", elements[first].Type())
	}
	for _, element := range elements {
		if element != starlark.None && element.Type() != elements[first].Type() {
			return nil, fmt.Errorf("the column mixes %s with %s", elements[first].Type(), element.Type())
		}
		c.add(element)
	}
	return c.column(), nil
}

func (c *cells) add(element starlark.Value) {
	if c.kind == "texts" {
		text, _ := starlark.AsString(element)
		c.texts = append(c.texts, text)
		return
	}
	x, ok := Number(element)
	if date, isDate := element.(Date); isDate {
		x = float64(date)
	} else if !ok {
		x = math.NaN()
	}
	c.numbers = append(c.numbers, x)
}

// IsScalar reports whether v is what one element of a column can be.
func IsScalar(v starlark.Value) bool {
	switch v.(type) {
	case starlark.NoneType, starlark.Bool, starlark.Int, starlark.Float, starlark.String, Date:
		return true
	}
	return false
}

// Broadcast converts v to a column of n elements, repeating a single value.
func Broadcast(v starlark.Value, n int) (Column, error) {
	if IsScalar(v) {
		one, _ := AsColumn(starlark.Tuple{v})
		return one.Take(make([]int, n)), nil
	}
	column, err := AsColumn(v)
	if err == nil && column.Len() != n {
		return nil, fmt.Errorf("got %d values where %d are needed", column.Len(), n)
	}
	return column, err
}

// Missing returns the mask of a column's missing values.
func Missing(column Column) *Mask { return NewMask(column.Len(), cellsOf(column).missing) }

// Complete returns the error for a flawed column, or for its first missing value.
func Complete(column Column) error {
	c := cellsOf(column)
	if c.flaw != nil {
		return *c.flaw
	}
	for i := range c.len() {
		if c.missing(i) {
			return c.origin.Missing(i)
		}
	}
	return nil
}

// Gather is Take where a negative row gives a missing value.
func Gather(column Column, rows []int) Column {
	c := cellsOf(column)
	if c.kind == "texts" {
		c.texts = gather(c.texts, rows, "")
	} else {
		c.numbers = gather(c.numbers, rows, math.NaN())
	}
	// Even without a file, an origin marks the gaps as missing values and not as failed arithmetic.
	if !c.origin.HasLines() {
		c.origin = &Origin{Lines: make([]int32, len(rows))}
	} else {
		c.origin = &Origin{File: c.origin.File, Column: c.origin.Column, Lines: gather(c.origin.Lines, rows, 0)}
	}
	return c.column()
}

func gather[T any](data []T, rows []int, missing T) []T {
	gathered := make([]T, len(rows))
	for i, row := range rows {
		if gathered[i] = missing; row >= 0 {
			gathered[i] = data[row]
		}
	}
	return gathered
}

// Concat puts columns of one kind end to end. A column whose values are all missing goes with any kind.
func Concat(columns ...Column) (Column, error) {
	parts, joined, n := make([]cells, len(columns)), cells{}, 0
	for i, column := range columns {
		parts[i], n = cellsOf(column), n+column.Len()
		if joined.flaw = cmp.Or(joined.flaw, parts[i].flaw); joined.kind == "" && !parts[i].allMissing() {
			joined.kind = parts[i].kind
		}
	}
	if err := CheckSize(n); err != nil {
		return nil, err
	}
	for _, part := range parts {
		joined.kind = cmp.Or(joined.kind, part.kind)
		switch {
		case part.kind == joined.kind:
			joined.numbers, joined.texts = append(joined.numbers, part.numbers...), append(joined.texts, part.texts...)
		case part.allMissing():
			for range part.len() {
				joined.add(starlark.None)
			}
		case joined.flaw != nil:
			return nil, *joined.flaw
		default:
			return nil, fmt.Errorf("%s and %s cannot share a column", kindNames[joined.kind], kindNames[part.kind])
		}
	}
	joined.origin = concatOrigins(parts)
	return joined.column(), nil
}

// Scatter builds a column for the frame that has values[g], a column or a single value, at rows[g]. The rows are a partition.
func (f *Frame) Scatter(values []starlark.Value, rows [][]int) (Column, error) {
	parts := make([]Column, len(values))
	for g, v := range values {
		var err error
		if parts[g], err = Broadcast(v, len(rows[g])); err != nil {
			return nil, err
		}
		if own := RowsOf(v); own != nil && !f.Rows.Take(rows[g]).Admits(own) {
			return nil, errOtherColumn
		}
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	joined, err := Concat(parts...)
	if err != nil {
		return nil, err
	}
	order := make([]int, joined.Len())
	for i, row := range slices.Concat(rows...) {
		order[row] = i
	}
	return joined.Take(order), nil
}

var kindNames = map[string]string{"vector": "numbers", "mask": "Booleans", "texts": "texts", "dates": "dates"}

// concatOrigins keeps the lines of the parts that come from the same column of the same file as the first that has any.
func concatOrigins(parts []cells) *Origin {
	first := slices.IndexFunc(parts, func(c cells) bool { return c.origin.HasLines() && c.origin.File != "" })
	if first < 0 {
		first = slices.IndexFunc(parts, func(c cells) bool { return c.origin.HasLines() })
	}
	if first < 0 {
		return nil
	}
	o := &Origin{File: parts[first].origin.File, Column: parts[first].origin.Column}
	for _, part := range parts {
		if part.origin.HasLines() && part.origin.File == o.File && part.origin.Column == o.Column {
			o.Lines = append(o.Lines, part.origin.Lines...)
		} else {
			o.Lines = append(o.Lines, make([]int32, part.len())...)
		}
	}
	return o
}
