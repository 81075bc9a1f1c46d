package study

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSpansAgainstAListOfIndices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	indices := func(ss spans) (all []int) {
		for _, s := range ss {
			for i := s.From; i < s.To; i++ {
				all = append(all, i)
			}
		}
		return all
	}
	for range 500 {
		ss := spans{{0, 60}}
		want := indices(ss)
		for range random.IntN(6) {
			from := random.IntN(60)
			hole := span{from, from + 1 + random.IntN(9)}
			ss, want = ss.without(hole), slices.DeleteFunc(want, func(i int) bool { return hole.From <= i && i < hole.To })
		}
		parts := 1 + random.IntN(len(want))
		var got []int
		for _, bounds := range ss.split(parts) {
			part := ss.within(bounds)
			if extra := part.count() - len(want)/parts; extra != 0 && extra != 1 {
				t.Fatalf("%v in %d parts has the uneven part %v", ss, parts, part)
			}
			got = append(got, indices(part)...)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%v in %d parts gives %v, want %v", ss, parts, got, want)
		}
	}
}
