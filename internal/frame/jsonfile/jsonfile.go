// Package jsonfile reads JSON and JSON lines. What is laid out as a table becomes a frame, wherever it stands.
package jsonfile

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math/big"
	"path"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
)

// Options settle what a file leaves open.
type Options struct {
	Raw   bool              // makes no frames
	Types map[string]string // by column: "text"
	Times string            // "local" or "utc", for times with offsets
}

// An Object keeps its members in the file's order.
type Object []Member

// A Member is a name and its value.
type Member struct {
	Name  string
	Value any
}

// A reader holds a file whose syntax is right.
type reader struct {
	Options
	ctx  context.Context
	file frame.File
	data []byte
	// untyped are the names in Types that no table has had so far.
	untyped  map[string]string
	warnings diag.List
	// line is that of the offset counted.
	counted, line int
}

// Read returns nil, a bool, a *big.Int, a float64, a string, a []any, an Object or a *frame.Frame.
func Read(ctx context.Context, file frame.File, o Options) (value any, warnings diag.List, err error) {
	if err := o.check(); err != nil {
		return nil, nil, err
	}
	data, documents, err := load(file)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{Options: o, ctx: ctx, file: file, data: data, untyped: maps.Clone(o.Types)}
	if len(documents) > 1 || slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(path.Ext(file.Name))) {
		value, err = r.list(documents, "")
	} else {
		value, err = r.value(documents[0], "")
	}
	if err == nil && len(r.untyped) > 0 {
		err = fmt.Errorf("types: %s has no column %q", file.Name, slices.Min(slices.Collect(maps.Keys(r.untyped))))
	}
	return value, r.warnings, err
}

func (o Options) check() error {
	for _, name := range slices.Sorted(maps.Keys(o.Types)) {
		if o.Types[name] != "text" {
			return diag.Errorf(diag.Pos{}, `the type of %q can only be "text", not %q`, name, o.Types[name]).
				WithHint("to_number(x) and date(x) convert a column of texts")
		}
	}
	return frame.CheckTimes(o.Times)
}

// value reads what stands at a place such as .results[2].
func (r *reader) value(s span, place string) (any, error) {
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	switch text := r.bytes(s); text[0] {
	case '[':
		return r.list(r.elements(s), place)
	case '{':
		return r.object(s, place)
	case '"':
		return r.text(s), nil
	case 'n':
		return nil, nil
	case 't', 'f':
		return text[0] == 't', nil
	default:
		if !bytes.ContainsAny(text, ".eE") {
			n, _ := new(big.Int).SetString(string(text), 10)
			return n, nil
		}
		return number(text), nil
	}
}

// number is infinite for one that is too large.
func number(text []byte) float64 {
	if x, ok := tabular.PlainNumber(text); ok {
		return x
	}
	x, _ := strconv.ParseFloat(string(text), 64)
	return x
}

func (r *reader) list(elements []span, place string) (any, error) {
	if !r.Raw && r.areRecords(elements) {
		return r.records(elements, place)
	}
	values := make([]any, len(elements))
	for i, element := range elements {
		var err error
		if values[i], err = r.value(element, place+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r *reader) object(s span, place string) (any, error) {
	names, values := r.members(s)
	if !r.Raw {
		if columns := r.columnsOf(names, values, place == ""); columns != nil {
			return r.frame(columns, make([]int32, len(columns[0].cells)), place)
		}
	}
	object := make(Object, len(names))
	for i, name := range names {
		value, err := r.value(values[i], place+"."+name)
		if err != nil {
			return nil, err
		}
		object[i] = Member{name, value}
	}
	return object, nil
}

// lineOf is quick for offsets that rise.
func (r *reader) lineOf(offset int) int {
	if offset < r.counted {
		r.counted, r.line = 0, 0
	}
	r.line += bytes.Count(r.data[r.counted:offset], []byte("\n"))
	r.counted = offset
	return r.line + 1
}
