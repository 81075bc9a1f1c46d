package value

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/kernel"
	"litreport/internal/frame"
)

// A Restorer makes a Storable value of a kind other than date, by having its data read into a pointer.
type Restorer func(kind string, read func(pointer any)) starlark.Value

// Decode reads what Encode wrote, and returns it frozen.
func Decode(r io.Reader, restore Restorer) (v starlark.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			v, err = nil, fmt.Errorf("a stored value is damaged: %v", cause)
		}
	}()
	d := decoder{r: bufio.NewReaderSize(r, 256), restore: restore, shelved: map[string][]float64{}}
	d.shelf, _ = r.(kernel.Shelf)
	v = d.value()
	v.Freeze()
	return v, nil
}

// A decoder panics on damaged input, which Decode reports.
type decoder struct {
	r       *bufio.Reader
	gob     *gob.Decoder
	restore Restorer
	shelf   kernel.Shelf
	// shelved holds the arrays read from the shelf, by key.
	shelved map[string][]float64
	// shared holds the things that later ones may refer to.
	shared []any
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (d *decoder) value() starlark.Value { return once(d, d.content) }

func (d *decoder) content() starlark.Value {
	switch tag := d.int(); tag {
	case tagNone:
		return starlark.None
	case tagFalse, tagTrue:
		return starlark.Bool(tag == tagTrue)
	case tagInt:
		n, _ := new(big.Int).SetString(d.text(), 10)
		return starlark.MakeBigInt(n)
	case tagFloat:
		return starlark.Float(math.Float64frombits(uint64(d.int())))
	case tagString:
		return starlark.String(d.text())
	case tagRange:
		return must(starlark.EvalOptions(&syntax.FileOptions{}, &starlark.Thread{}, "range", d.text(), nil))
	case tagVector:
		return &Vector{numbers{flags: d.int() == 1, whole: d.int() == 1, data: d.floats()}, d.origin()}
	case tagMask:
		return &Mask{Cols: d.int(), wrapper: wrapper{Column: d.column()}}
	case tagMatrix:
		return NewMatrix(d.int(), d.int(), d.floats()).On(once(d, d.rows))
	case tagColumn:
		return Wrap(d.column())
	case tagStorable:
		return d.storable(d.text())
	default:
		elements := make([]starlark.Value, d.size())
		for i := range elements {
			elements[i] = d.value()
		}
		v := must(container(tag, elements))
		if f, ok := v.(*Frame); ok {
			f.Rows = once(d, d.rows)
		}
		return v
	}
}

func (d *decoder) storable(kind string) starlark.Value {
	var date Date
	if kind == date.Type() {
		d.plain(&date)
		return date
	}
	v := d.restore(kind, d.plain)
	if h, ok := v.(holdsRows); ok {
		h.holder().Rows = once(d, d.rows)
	}
	return v
}

// plain reads the data of a Storable into a pointer.
func (d *decoder) plain(data any) {
	if d.gob == nil {
		d.gob = gob.NewDecoder(d.r)
	}
	must(data, d.gob.Decode(data))
	for _, array := range arraysIn(reflect.ValueOf(data).Elem()) {
		if numbers := d.floats(); len(numbers) > 0 {
			*array = numbers
		}
	}
}

func container(tag int, elements []starlark.Value) (starlark.Value, error) {
	switch tag {
	case tagList:
		return starlark.NewList(elements), nil
	case tagTuple:
		return starlark.Tuple(elements), nil
	case tagSet:
		return SetOf(starlark.Tuple(elements))
	case tagDict:
		dict, err := NewDict(len(elements)/2), error(nil)
		for pair := range slices.Chunk(elements, 2) {
			err = errors.Join(err, dict.SetKey(pair[0], pair[1]))
		}
		return dict, err
	}
	record := &Record{}
	for pair := range slices.Chunk(elements, 2) {
		record.Names = append(record.Names, string(pair[0].(starlark.String)))
		record.Values = append(record.Values, pair[1])
	}
	if tag == tagRecord {
		return record, nil
	}
	columns := make([]Column, len(record.Values))
	for j, column := range record.Values {
		columns[j] = column.(Column)
	}
	f, err := frame.On(nil, models(record.Names, columns))
	return WrapFrame(f), err
}

func (d *decoder) int() int { return int(must(binary.ReadVarint(d.r))) }

func (d *decoder) size() int {
	n := d.int()
	return must(n, CheckSize(n))
}

func (d *decoder) text() string {
	buffer := make([]byte, d.size())
	must(io.ReadFull(d.r, buffer))
	return string(buffer)
}

func (d *decoder) floats() []float64 {
	return once(d, func() []float64 {
		key := d.text()
		if key == "" {
			return d.eachFloat()
		}
		if d.shelved[key] == nil {
			d.shelved[key] = must(d.shelf.Get(key, func(r io.Reader) []float64 { return (&decoder{r: bufio.NewReader(r)}).eachFloat() }))
		}
		return d.shelved[key]
	})
}

func (d *decoder) eachFloat() []float64 {
	data := make([]float64, d.size())
	buffer := make([]byte, 8*min(len(data), floatsAtOnce))
	for chunk := range slices.Chunk(data, floatsAtOnce) {
		must(io.ReadFull(d.r, buffer[:8*len(chunk)]))
		for i := range chunk {
			chunk[i] = math.Float64frombits(binary.LittleEndian.Uint64(buffer[8*i:]))
		}
	}
	return data
}
