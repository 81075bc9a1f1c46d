package bind

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"litreport/internal/result"
)

// An adapter calls a typed Go function with Starlark's arguments.
type adapter struct {
	*Signature
	do       reflect.Value
	pairs    Pairing
	receiver reflect.Type   // nil for a function
	takes    reflect.Type   // *Run, context.Context or nil
	goTypes  []reflect.Type // one for each parameter of the signature
	rooms    sync.Pool
}

// A room has the variables of one call: the value given for each parameter, and each argument of the Go function.
type room struct {
	given []starlark.Value
	in    []reflect.Value
}

func (a *adapter) newRoom() any {
	r := &room{given: make([]starlark.Value, len(a.Parameters))}
	for t := range a.do.Type().Ins() {
		r.in = append(r.in, reflect.New(t).Elem())
	}
	return r
}

func (a *adapter) release(r *room) {
	clear(r.given)
	for _, argument := range r.in {
		argument.SetZero()
	}
	a.rooms.Put(r)
}

func newAdapter(f Func, isMethod bool) (*adapter, error) {
	signature, err := ParseSignature(f.Signature)
	if err != nil {
		return nil, err
	}
	a := &adapter{Signature: signature, do: reflect.ValueOf(f.Do), pairs: f.Pairs}
	if a.do.Kind() != reflect.Func || a.do.IsNil() || a.do.Type().IsVariadic() {
		return nil, errors.New("its Do must be a Go function with a fixed number of parameters")
	}
	in := slices.Collect(a.do.Type().Ins())
	if isMethod && len(in) > 0 {
		a.receiver, in = in[0], in[1:]
	}
	if len(in) > 0 && (in[0] == reflect.TypeFor[*Run]() || in[0] == reflect.TypeFor[context.Context]()) {
		a.takes, in = in[0], in[1:]
	}
	if len(in) != len(a.Parameters) {
		return nil, fmt.Errorf("the Go function takes %d arguments, and the signature %d", len(in), len(a.Parameters))
	}
	a.goTypes, a.rooms.New = in, a.newRoom
	return a, nil
}

func (a *adapter) call(run *Run, receiver starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	room := a.rooms.Get().(*room)
	defer a.release(room)
	if err := a.match(room.given, args, kwargs); err != nil {
		return nil, err
	}
	rows, err := a.pairedRows(room.given)
	if err != nil {
		return nil, err
	}
	first := len(room.in) - len(room.given)
	if a.receiver != nil {
		room.in[0].Set(reflect.ValueOf(receiver.(*Object).Data))
	}
	if a.takes == reflect.TypeFor[*Run]() {
		room.in[first-1].Set(reflect.ValueOf(run))
	} else if a.takes != nil {
		room.in[first-1].Set(reflect.ValueOf(&run.Context).Elem())
	}
	for i, v := range room.given {
		if err := a.argument(run, i, v, room.in[first+i]); err != nil {
			return nil, fmt.Errorf("%s: %w", a.Parameters[i].Name, err)
		}
	}
	var returned any
	for _, out := range a.do.Call(room.in) {
		if out.Type() != reflect.TypeFor[error]() {
			returned = out.Interface()
		} else if !out.IsNil() {
			return nil, out.Interface().(error)
		}
	}
	v := onRows(run.Library.value(returned), rows)
	run.Lists.Note(v, rows)
	switch returned.(type) {
	case *result.Check, []*result.Check:
		noteFailed(run, v)
	}
	return v, nil
}

// argument sets a variable, which is zero, to the value given for parameter i.
func (a *adapter) argument(run *Run, i int, v starlark.Value, to reflect.Value) error {
	if v == starlark.None && a.Parameters[i].Default == starlark.None {
		return nil
	}
	return convert(run, v, to)
}

// noteFailed remembers a new check, or those of a list, that do not hold. So no topic can make one that is lost.
func noteFailed(run *Run, checks starlark.Value) {
	for _, v := range Unnest(starlark.Tuple{checks}) {
		if c, ok := DataOf[*result.Check](v); ok && c.Verdict != result.Holds {
			run.Failed = append(run.Failed, v.(*Object))
		}
	}
}
