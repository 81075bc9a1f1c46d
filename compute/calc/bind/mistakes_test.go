package bind

import (
	"errors"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

type (
	point     struct{ X, Y float64 }
	secretive struct {
		Inner []*struct{ Shown, hidden int }
	} //nolint:unused // the field is the mistake
	writesOnly struct{}
)

func (writesOnly) MarshalBinary() ([]byte, error) { return nil, nil }

func oneFunc(signature string, do any) Topic {
	return Topic{Funcs: []Func{NewFunc(signature, "A doc.", "f(1)", do)}}
}

func oneType[T any](name string, methods ...Func) Topic {
	return Topic{Types: []AnyType{Type[T]{Name: name, Doc: "A doc.", Methods: methods}}}
}

func TestRightDeclarationsHaveNoMistakes(t *testing.T) {
	do := func(*Run, []*point, *int, []string, *value.Record) ([]point, error) { return nil, nil }
	method := NewFunc("scaled(by=2)", "A doc.", "", func(p point, _ float64) point { return p })
	if mistakes := NewLibrary(oneFunc("f(x, n=None, *names, **more)", do), oneType[point]("point", method)).Mistakes(); mistakes != nil {
		t.Error(mistakes)
	}
}

func TestEachMistakeIsFound(t *testing.T) {
	same := func(x float64) float64 { return x }
	method := NewFunc("m()", "A doc.", "", func(point) {})
	asPoint := AcceptPlain(func(starlark.Value) (point, error) { return point{}, nil })
	for want, topics := range map[string][]Topic{
		"f: the signature does not parse":        {oneFunc("f(x", same)},
		"f: a default is not a constant":         {oneFunc("f(x=none)", same)},
		"f: a * in the signature has no name":    {oneFunc("f(*, x)", same)},
		"f: two parameters are named x":          {oneFunc("f(x, x)", func(_, _ int) {})},
		"f: its Do must be a Go function":        {oneFunc("f(x)", nil)},
		"fixed number of parameters":             {oneFunc("f(*x)", func(...int) {})},
		"takes 1 arguments, and the signature 2": {oneFunc("f(x, y)", same)},
		"x: no function can take a uint8":        {oneFunc("f(x)", func(uint8) {})},
		"can take a []bind.point":                {oneFunc("f(x)", func([]point) {})},
		"x: a * parameter must be a slice":       {oneFunc("f(*x)", same)},
		"x: a ** parameter must be":              {oneFunc("f(**x)", same)},
		"x: its default does not suit it":        {oneFunc(`f(x="a")`, same)},
		"no function can return a int64":         {oneFunc("f()", func() int64 { return 0 })},
		"can return a []bind.point":              {oneFunc("f()", func() ([]point, error) { return nil, nil })},
		"more than a value and an error":         {oneFunc("f()", func() (int, int) { return 0, 0 })},
		"f: it has no doc":                       {{Funcs: []Func{NewFunc("f(x)", "", "f(1)", same)}}},
		"f: it has no example":                   {{Funcs: []Func{NewFunc("f(x)", "A doc.", "", same)}}},
		"g: it has no example that calls it":     {oneFunc("g(x)", same)},

		"f: it is declared twice":            {oneFunc("f(x)", same), oneFunc("f(y)", same)},
		"pi: it is declared twice":           {{Values: starlark.StringDict{"pi": starlark.None}}, {Values: starlark.StringDict{"pi": starlark.None}}},
		"a: it is declared twice":            {oneType[point]("a"), oneType[*point]("a")},
		"bind.point: it is declared twice":   {oneType[point]("a"), oneType[point]("b")},
		"point: it is declared twice":        {{Params: []Param{asPoint, asPoint}}},
		"a.m: it is declared twice":          {oneType[point]("a", method, method)},
		"a.m: it does not take its receiver": {oneType[*point]("a", method)},
		"a: it has no name or no doc":        {{Types: []AnyType{Type[point]{Name: "a"}}}},
		"the field x has no doc or no Get":   {{Types: []AnyType{Type[point]{Name: "a", Doc: "A doc.", Fields: []Field[point]{{Name: "x"}}}}}},

		"keeps that name for dates": {oneType[point]("date")},
		"the field hidden of":       {oneType[*secretive]("a")},
		"cached: it holds a func()": {oneType[struct{ F func() }]("a")},
		"cached: it holds a error":  {oneType[map[error]int]("a")},
		"has no UnmarshalBinary":    {oneType[writesOnly]("a")},
		"cached: gob: encodeArray":  {oneType[[2]*point]("a")},
	} {
		mistakes := NewLibrary(topics...).Mistakes()
		if len(mistakes) != 1 || !strings.Contains(mistakes[0].Error(), want) {
			t.Errorf("got %v, want %s", errors.Join(mistakes...), want)
		}
	}
}
