package column

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRanksOfStepsAreThoseOfASort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step := rapid.SampledFrom([]float64{1, 0.5, 3600, 86400}).Draw(t, "step")
		start := rapid.SampledFrom([]float64{0, -86400, 1971, 1<<53 - 9}).Draw(t, "start")
		var values []float64
		for _, k := range rapid.SliceOf(rapid.IntRange(-24, 48)).Draw(t, "steps") {
			values = append(values, start+float64(k)*step)
		}
		distinct := slices.Compact(slices.Sorted(slices.Values(values)))
		ranks, count := Column{Values: values}.Ranks()
		if count != len(distinct) || !slices.Equal(Pick(distinct, ranks, 0), values) {
			t.Fatal(values, ranks, count)
		}
	})
}

func TestPastedTextsThatComeOutEqualShareALevel(t *testing.T) {
	texts := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "ab", "ba", ""}), 4, 4)
	rapid.Check(t, func(t *rapid.T) {
		a, b := texts.Draw(t, "a"), texts.Draw(t, "b")
		pasted := Paste(OfTexts("", a), OfTexts("", b))
		for i := range a {
			if pasted.Text(i) != a[i]+b[i] || slices.Index(pasted.Levels, a[i]+b[i]) != int(pasted.Codes[i]) {
				t.Fatal(i, pasted)
			}
		}
	})
}
