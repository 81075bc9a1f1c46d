package lib

import (
	"bytes"
	"fmt"
	"maps"
	"runtime"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

func bytesAllocated(t *testing.T, code string, n int) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := evaluate(t, Library().NewRun(t.Context()), Library().Names, fmt.Sprintf("n = %d\n%s\nn", n, code)); err != nil {
		t.Fatal(code, err)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestLoopsAllocateInProportion(t *testing.T) {
	for _, code := range []string{
		`for i in range(n): print("line", i)`,
		`for i in range(n): print("ü", end="")`,
		"s = 'é' * n\nfor i in range(n): s[i:i + 2], s[i], len(s)",
		"s = 'é' * n\nt = 'ü' * n\nfor i in range(n): s[i:i + 100], t[i]",
		"s = 'é' * n\nwhile len(s) > 0: s = s[1:]",
		"s = 'é-' * n\ni = 0\nwhile i >= 0: i = s.find('-', i + 1)",
		"s = ''\nfor i in range(n): s += 'line é'",
		"xs = []\nfor i in range(n): xs += [i]",
		"d = {}\ns = set()\nfor i in range(n):\n  d |= {i: i}\n  s |= set([i])",
		"s = set(range(n))\nfor i in range(n): s -= set([i])",
		"v = zeros(n)\nfor i in range(2, n): v[i] += sum(v[i - 2:i])",
		"m = zeros(4, n)\nfor j in range(n): m.T[j]",
		"d = frame({'t': ['a', 'b'] * n, 'x': [1, None] * n})\nup = d['x'] > 0\nfor i in range(n): d['t'][i:], d['x'][:i], up[i:]",
	} {
		if growth := bytesAllocated(t, code, 2000) / bytesAllocated(t, code, 500); growth > 6 {
			t.Errorf("%s\nallocates %.1f times as much for 4 times the size", code, growth)
		}
	}
}

func TestPrintedTextKeepsItsOrder(t *testing.T) {
	run, err := runAndShow(t, "print('a')\nprint('b', end='')\nshow(1)\nprint('c')\nshow([None])\nprint((1,))\nNone")
	var printed []string
	for _, o := range run.Outputs {
		printed = append(printed, o.Printed)
	}
	if got := strings.Join(printed, "|"); err != nil || got != "a\nb||c\n|[None]\n(1,)\n" {
		t.Errorf("%q, %v", got, err)
	}
	if _, err := runAndShow(t, "for i in range(2000): print('x' * 1000)\nNone"); err == nil {
		t.Error("2 MB of text were shown")
	}
}

// stored returns the value of code after a trip through the cache, and its size there.
func stored(t *testing.T, code string) (starlark.Value, int) {
	fresh, err := evaluate(t, Library().NewRun(t.Context()), Library().Names, code)
	if err != nil {
		t.Fatal(code, err)
	}
	value.Freeze(fresh)
	var buffer bytes.Buffer
	if err := value.Encode(&buffer, fresh); err != nil {
		t.Fatal(code, err)
	}
	size := buffer.Len()
	restored, err := Library().Decode(&buffer)
	if err != nil || value.Repr(restored) != value.Repr(fresh) {
		t.Fatal(code, "came back changed", err)
	}
	return restored, size
}

func TestWhatValuesShareIsStoredOnce(t *testing.T) {
	for _, c := range []struct{ large, holder string }{
		{"arange(5000) / 7", "record(i=i, x=x)"},
		{"arange(5000) / 7", "{'x': x.copy()}"},
		{"reshape(arange(5000), 50, 100)", "(i, x)"},
		{"arange(5000) > 7", "[x, i]"},
		{"list(range(10000))", "record(x=x)"},
		{"tuple(range(10000))", "record(x=x)"},
		{"'é' * 20000", "record(x=x)"},
		{"frame(a=sin(arange(5000)), b=[str(i) for i in range(5000)]).sort('a')", "record(d=x)"},
		{"frame(a=sin(arange(5000)), b=[str(i) for i in range(5000)]).sort('a')", "x[['b', 'a']]"},
	} {
		code := "x = " + c.large + "\n[" + c.holder + " for i in range(%d)]"
		_, one := stored(t, fmt.Sprintf(code, 1))
		if _, fifty := stored(t, fmt.Sprintf(code, 50)); fifty > one*5/4 {
			t.Errorf("%s: %d bytes for one, and %d for fifty", code, one, fifty)
		}
	}
}

func TestUpdatingAnEarlierCellsArray(t *testing.T) {
	names := maps.Clone(Library().Names)
	names["v"], _ = stored(t, "vector([1, 2])")
	for code, want := range map[string]string{
		"v += 1\nv **= 2\nv":           "[4, 9]",
		"def f(x):\n  x += 1\nf(v)\nv": "frozen array",
		"w = v\nw *= 2\nw":             "x = x + y",
	} {
		last, err := evaluate(t, Library().NewRun(t.Context()), names, code)
		if got := fmt.Sprint(last, err); !strings.Contains(got, want) || names["v"].String() != "[1, 2]" {
			t.Errorf("%s\n got %s, and v is %s\nwant %s", code, got, names["v"], want)
		}
	}
}

func TestAnOutdatedSliceStaysSoInLaterCells(t *testing.T) {
	w, err := evaluate(t, Library().NewRun(t.Context()), Library().Names, "v = zeros(2); w = v[:]; v[0] = 1; w")
	if err != nil {
		t.Fatal(err)
	}
	value.Freeze(w)
	if value.Current(w) == nil || value.Encode(&bytes.Buffer{}, w) == nil {
		t.Error("it can be read, or would come back from the cache as if nothing had happened")
	}
}
