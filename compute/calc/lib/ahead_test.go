package lib

import (
	"fmt"
	"maps"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/theory/montecarlo"
)

// Each program runs with slow rounds on two processors, and then on one, where no round runs ahead.
func TestRoundsThatRunAheadChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for code, isShared := range map[string]bool{
		"[slow(i) * i for i in range(3, 60, 4)]":                                                                            true,
		"[(a, b) for a in linspace(0, 1, 9) for b in range(slow(2)) if a > b]":                                              true,
		"[slow(a) + b for a, b in zip(kept, kept[::-1])]":                                                                   true,
		"[[slow(kept[j]) for j in range(i)] for i in (0, 1, 2, 3, 4, 5)]":                                                   true,
		"def f(k):\n    return [slow(i) * k for i in range(12)]\nf(2) + f(3)":                                               true,
		"[slow(0.1 * i) - 0.1 * i * (1 + 1e-15 * (i == 9)) + 1 for i in range(1, 12)]":                                      true,
		`[slow(s) + s for s in frame(a=["x", "y"] * 9)["a"]]`:                                                               true,
		"[s for x in range(12) for s in [0 if x == 0 else s + slow(x)]]":                                                    false,
		"[[s for x in [i] for s in [0 if x == 0 else s + slow(x)]] for i in range(12)]":                                     false,
		"def f(k):\n    while slow(k) != 1:\n        k = k // 2\n    return k\n[f(k) for k in [9, 9, 9, 9, None, 0, 0, 0]]": true,
		"seen = []\ndef f(i):\n    return seen.append(slow(i)) or len(seen)\nfs = [f]\npenalty_at(lambda n: len(fs), 9)\nseen = []\n" +
			"[fs[0](i) for i in range(12)]": false,
		"[slow(1) / (i - 9) for i in range(12)]":                                                               true,
		"[print(i) if slow(i) in (7, 9) else i for i in range(12)]":                                            true,
		"[normal().sample() if slow(i) > 6 else 0 for i in range(12)]":                                         true,
		"[replicate(2, coin) if slow(i) > 6 else 0 for i in range(12)]":                                        true,
		"[slow(i) < (nan if i == 8 else 5) for i in range(12)]":                                                true,
		"[all([True] * (11 - slow(i))) for i in range(12)]":                                                    true,
		"[holds(slow(i) < 9) for i in range(12)]":                                                              true,
		"[fmt(slow(i) / 3) for i in range(12)]":                                                                false,
		"[minimize(bowl, i).x if slow(i) > 6 else 0 for i in range(12)]":                                       true,
		"[kept.append(1) if slow(i) > 6 else 0 for i in range(12)]":                                            true,
		"[normal().sample() + slow(i) for i in range(12)]":                                                     false,
		"seen = []\n[seen.append(slow(i)) or len(seen) for i in range(12)]":                                    false,
		"v = zeros(1)\ndef f(i):\n    v[0] += slow(i)\n    return v[0]\n[f(i) for i in range(12)]":             false,
		"rows = [[0]] * 12\n[row.append(slow(1)) or len(row) for row in rows]":                                 false,
		"d = {}\nbox = (record(f=d.setdefault),)\n[box[0].f(slow(i) % 2, i) for i in range(12)]":               false,
		`frame(k=arange(24) // 2, x=arange(24)).summarise("k", s=("x", lambda x: slow(x[1])))["s"]`:            true,
		`frame(k=arange(24) % 12).derive(by="k", s=lambda g: slow(g["k"]) + 1)["s"]`:                           true,
		`frame(k=arange(12)).summarise("k", s=lambda g: 1 / (slow(g["k"][0]) - 9))`:                            true,
		`frame(k=arange(12)).summarise("k", s=lambda g: normal().sample() if slow(g["k"][0]) > 6 else 0)["s"]`: true,
		"seen = []\nframe(k=arange(12)).summarise('k', s=lambda g: seen.append(slow(1)) or len(seen))['s']":    false,
		"[f() for f in [lambda: slow(i) for i in range(12)]]":                                                  true,
	} {
		runtime.GOMAXPROCS(2)
		got, wasShared := withSlowRounds(t, code)
		runtime.GOMAXPROCS(1)
		if want, _ := withSlowRounds(t, code); got != want || wasShared != isShared {
			t.Errorf("%s\nshared: %v\n got %s\nwant %s", code, wasShared, got, want)
		}
	}
}

func withSlowRounds(t *testing.T, code string) (outcome string, wasShared bool) {
	run, names := Library().NewRun(t.Context()), maps.Clone(Library().Names)
	run.Random = new(montecarlo.NewStream(1, "ahead"))
	var elsewhere atomic.Bool
	names["slow"] = bind.NewFunc("slow(x)", "", "", func(r *bind.Run, x starlark.Value) starlark.Value {
		elsewhere.CompareAndSwap(false, r != run)
		time.Sleep(time.Millisecond)
		return x
	}).Builtin()
	names["kept"] = value.ListOfInts([]int{3, 1, 4, 1, 5, 9, 2, 6})
	names["kept"].Freeze()
	last, err := evaluate(t, run, names, "def coin():\n    return uniform().sample()\ndef bowl(x):\n    return 1 + (x - 2)**2\n"+code)
	if err != nil {
		last = starlark.String(fmt.Sprintf("%+v", err))
	}
	return fmt.Sprint(value.Repr(last), run.Outputs, run.Accuracy, run.Drew, run.MetNaN, run.Vacuous, len(run.Failed), run.Formats), elsewhere.Load()
}
