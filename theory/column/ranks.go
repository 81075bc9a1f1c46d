package column

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// Classes numbers the distinct values in no particular order. It returns each element's number, which is −1 for a missing one,
// and a bound on the numbers, not all of which need occur. The result may be shared with c.
func (c Column) Classes() (classes []int32, bound int) {
	if c.Kind == Texts {
		c = c.Trimmed()
		return c.Codes, len(c.Levels)
	}
	classes, keys := classesOfNumbers(c.SortKeys())
	return classes, len(keys)
}

// classesOfNumbers also returns the key of each class.
func classesOfNumbers(values []float64) (classes []int32, keys []uint64) {
	var known table
	known.reserve(0)
	classes = make([]int32, len(values))
	for i, x := range values {
		classes[i] = -1
		if !math.IsNaN(x) {
			classes[i] = known.number(keyOfNumber(x))
		}
	}
	return classes, known.keys()
}

// Ranks numbers the distinct values from 0 in ascending order: texts in the order of their levels if they have one, and otherwise
// by code point. It returns each element's number, which is −1 for a missing one, and how many there are.
func (c Column) Ranks() (ranks []int32, count int) {
	if c.Kind != Texts {
		return rankClasses(classesOfNumbers(c.SortKeys()))
	}
	c = c.Trimmed()
	used := c.usedCodes()
	items := make([]item, len(used))
	for i, code := range used {
		items[i].row = int(code)
	}
	if !c.Ordered {
		sortTexts(items, make([]item, len(items)), c.Levels, 0)
	}
	return Pick(placesOf(items, len(c.Levels)), c.Codes, -1), len(used)
}

// RankPairs is Ranks for the pairs of a[i] and b[i], neither of which is negative.
func RankPairs(a, b []int32) (ranks []int32, count int) {
	var known table
	known.reserve(0)
	classes := make([]int32, len(a))
	for i := range classes {
		classes[i] = known.number(uint64(a[i])<<32 | uint64(b[i]))
	}
	return rankClasses(classes, known.keys())
}

// rankClasses renumbers classes, in place, by their rising keys.
func rankClasses(classes []int32, keys []uint64) (ranks []int32, count int) {
	items := make([]item, len(keys))
	for class, key := range keys {
		items[class] = item{key, class}
	}
	sortItems(items, make([]item, len(items)))
	pickInto(classes, placesOf(items, len(keys)), classes, -1)
	return classes, len(keys)
}

// placesOf returns the place among the items of each of n rows.
func placesOf(items []item, n int) []int32 {
	places := make([]int32, n)
	for place, it := range items {
		places[it.row] = int32(place)
	}
	return places
}

// sortTexts sorts items by the texts at their rows, which agree in their first depth bytes. It takes eight more at a time.
func sortTexts(items, spare []item, texts []string, depth int) {
	if len(items) < fewItems || depth >= 64 {
		slices.SortFunc(items, func(a, b item) int { return strings.Compare(texts[a.row], texts[b.row]) })
		return
	}
	for i, it := range items {
		var next [8]byte
		copy(next[:], texts[it.row][min(depth, len(texts[it.row])):])
		items[i].key = binary.BigEndian.Uint64(next[:])
	}
	sortItems(items, spare)
	eachTie(items, func(tied []item) { sortTexts(tied, spare, texts, depth+8) })
}
