package value

import (
	"slices"
	"testing"

	"go.starlark.net/starlark"
	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
)

func TestAFrozenSetKeepsItsRoom(t *testing.T) {
	var s Set
	s.Freeze()
	if err := s.update(starlark.Tuple{starlark.Tuple{starlark.True}}); err == nil || s.entries != nil {
		t.Errorf("got %v, and room for %d", err, cap(s.entries))
	}
}

// A list of pairs that is searched from its start is the judge.
func TestATableIsAListOfItsEntries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var d Dict
		var pairs []starlark.Tuple
		keys := rapid.IntRange(0, rapid.SampledFrom([]int{3, 12, 200}).Draw(t, "most"))
		for step := range 600 {
			n := keys.Draw(t, "key")
			key := []starlark.Value{starlark.MakeInt(n << 20), starlark.String(rune(n)), starlark.Float(n) / 8}[n%3]
			action := rapid.IntRange(0, 9).Draw(t, "action")
			if action == 0 && len(pairs) > 0 {
				key = pairs[len(pairs)-1][0]
			}
			at := slices.IndexFunc(pairs, func(pair starlark.Tuple) bool { return pair[0] == key })
			if v, found, _ := d.Get(key); found != (at >= 0) || found && v != pairs[at][1] {
				t.Fatalf("%v gives %v, %v", key, v, found)
			}
			switch v := starlark.MakeInt(step); {
			case action < 4:
				if _, found, _ := d.remove(key); found {
					pairs = slices.Delete(pairs, at, at+1)
				}
			case d.SetKey(key, v) != nil:
				t.Fatalf("cannot set %v", key)
			case at >= 0:
				pairs[at][1] = v
			default:
				pairs = append(pairs, starlark.Tuple{key, v})
			}
			if d.Len() != len(pairs) || !slices.EqualFunc(d.Items(), pairs, slices.Equal) {
				t.Fatalf("got %v, want %v", d.Items(), pairs)
			}
		}
	})
}
