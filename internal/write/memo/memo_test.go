package memo

import (
	"errors"
	"strconv"
	"testing"

	"litreport/internal/cache"
	"litreport/internal/result"
)

func TestPiecesAreMadeOnce(t *testing.T) {
	store := &cache.Cache{Dir: t.TempDir()}
	// build asks two packs for n pieces, and returns how many it had to make.
	build := func(n int) (made int) {
		m := New(store)
		for _, name := range []string{"a", "b"} {
			pack := m.Open(name)
			for i := range n {
				got, _ := pack.Get(Key(i), func() (string, error) { made++; return strconv.Itoa(i), nil })
				if got != strconv.Itoa(i) {
					t.Fatalf("piece %d is %q", i, got)
				}
			}
			pack.Close()
		}
		return made
	}
	for _, step := range [][2]int{{30, 30}, {30, 0}, {31, 1}, {2, 0}, {30, 28}} {
		if made := build(step[0]); made != step[1] {
			t.Errorf("asked for %d: made %d, want %d", step[0], made, step[1])
		}
	}
}

func TestFailureIsNotStored(t *testing.T) {
	store := &cache.Cache{Dir: t.TempDir()}
	for _, want := range []error{errors.New("cancelled"), nil} {
		pack := New(store).Open("a")
		if got, err := pack.Get(Key(1), func() (string, error) { return "x", want }); !errors.Is(err, want) || got != "x" {
			t.Errorf("got %q, %v", got, err)
		}
		pack.Close()
	}
}

func TestKeysDiffer(t *testing.T) {
	figure := func(l result.Layer) *result.Figure {
		return &result.Figure{Panels: []result.Panel{{Layers: []result.Layer{l}}}, Graph: &result.Graph{Edges: []result.Edge{{}}}}
	}
	seen := map[cache.Key]bool{}
	for _, values := range [][]any{
		{"a", "bc"}, {"ab", "c"}, {true}, {false}, {(*result.Figure)(nil)},
		{figure(result.Layer{X: result.Floats{1}})}, {figure(result.Layer{Y: result.Floats{1}})}, {figure(result.Layer{Y: result.Floats{2}})},
	} {
		if seen[Key(values...)] {
			t.Errorf("%v repeats a key", values)
		}
		seen[Key(values...)] = true
	}
}

func TestEveryElementOfALongListCounts(t *testing.T) {
	const n = 1500
	seen := map[cache.Key]bool{Key(make([]float64, n)): true}
	for i := range n {
		list := make([]float64, n)
		list[i] = 1
		if seen[Key(list)] {
			t.Fatalf("element %d leaves the key as another list's", i)
		}
		seen[Key(list)] = true
	}
}
