package column

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"litreport/internal/large"
)

// Classes numbers the distinct values in no particular order, with missing as one of them. It returns each element's number,
// and a bound on the numbers, not all of which need occur. The result may be shared with c.
func (c Column) Classes() (classes []int32, bound int) {
	if c.Kind != Texts {
		values := c.SortKeys()
		if steps, bound, ok := stepsOf(values); ok {
			return steps, bound
		}
		classes, keys := classesOfNumbers(values)
		return classes, len(keys)
	}
	c = c.Trimmed()
	if c.FirstMissing() < 0 {
		return c.Codes, len(c.Levels)
	}
	same := make([]int32, len(c.Levels))
	for code := range same {
		same[code] = int32(code)
	}
	return Pick(same, c.Codes, int32(len(same))), len(same) + 1
}

// Distinct numbers the classes afresh in the order of their first rows, and returns those rows too.
func Distinct(classes []int32, bound int) (of []int32, firsts []int) {
	numbers, of := large.Filled[int32](bound, -1), large.Blank[int32](len(classes))
	firsts = large.Make[int](min(bound, len(classes)))[:0]
	for row, class := range classes {
		if numbers[class] < 0 {
			numbers[class], firsts = int32(len(firsts)), append(firsts, row)
		}
		of[row] = numbers[class]
	}
	return of, firsts
}

// Firsts returns the first row of each class that occurs, in rising order.
func Firsts(classes []int32, bound int) []int {
	seen, firsts := large.Make[bool](bound), large.Make[int](min(bound, len(classes)))[:0]
	for row := 0; row < len(classes) && len(firsts) < bound; row++ {
		if !seen[classes[row]] {
			seen[classes[row]], firsts = true, append(firsts, row)
		}
	}
	return firsts
}

// classesOfNumbers also returns the key of each class.
func classesOfNumbers(values []float64) (classes []int32, keys []uint64) {
	var known table
	classes = known.numberAll(len(values), keysOfNumbers(values))
	return classes, known.keys()
}

func keysOfNumbers(values []float64) func(keys []uint64, from int) {
	return func(keys []uint64, from int) {
		for i, x := range values[from : from+len(keys)] {
			keys[i] = keyOfNumber(x)
			if math.IsNaN(x) {
				keys[i] = missingKey
			}
		}
	}
}

// Among returns whether each number is one of a set, which is unknown for a missing one.
func Among(numbers, set []float64) []Truth {
	var known table
	known.reserve(32) // so that it is nearly empty
	known.numberAll(len(set), keysOfNumbers(set))
	return Test(numbers, func(truths []Truth, numbers []float64) {
		for i, x := range numbers {
			truths[i] = TruthOf(known.slots[known.place(keyOfNumber(x))].number != 0)
			if math.IsNaN(x) {
				truths[i] = Unknown
			}
		}
	})
}

// Ranks numbers the distinct values from 0 in ascending order: texts in the order of their levels if they have one, and otherwise
// by code point. It returns each element's number, which is −1 for a missing one, and how many there are.
func (c Column) Ranks() (ranks []int32, count int) {
	if c.Kind != Texts {
		values := c.SortKeys()
		if steps, bound, ok := stepsOf(values); ok {
			return rankSteps(steps, bound)
		}
		return rankClasses(classesOfNumbers(values))
	}
	c = c.Trimmed()
	used := usedCodes(c.Codes, len(c.Levels))
	items := large.Make[item](len(used))
	for i, code := range used {
		items[i].row = int(code)
	}
	if !c.Ordered {
		sortTexts(items, large.Make[item](len(items)), c.Levels, 0)
	}
	return Pick(placesOf(items, len(c.Levels)), c.Codes, -1), len(used)
}

// PairClasses is Classes for the pairs of a[i] and b[i].
func PairClasses(a, b []int32) (classes []int32, bound int) {
	if steps, bound, ok := stepsOfPairs(a, b); ok {
		return steps, bound
	}
	var known table
	return known.numberPairs(a, b), int(known.count)
}

// RankPairs is Ranks for such pairs, in which nothing is negative.
func RankPairs(a, b []int32) (ranks []int32, count int) {
	if steps, bound, ok := stepsOfPairs(a, b); ok {
		return rankSteps(steps, bound)
	}
	var known table
	classes := known.numberPairs(a, b)
	return rankClasses(classes, known.keys())
}

func (t *table) numberPairs(a, b []int32) []int32 {
	return t.numberAll(len(a), func(keys []uint64, from int) {
		for i := range keys {
			keys[i] = uint64(a[from+i])<<32 | uint64(uint32(b[from+i]))
		}
	})
}

// rankClasses renumbers classes, in place, by their rising keys.
func rankClasses(classes []int32, keys []uint64) (ranks []int32, count int) {
	items := large.Make[item](len(keys))
	for class, key := range keys {
		items[class] = item{key, class}
	}
	sortItems(items, large.Make[item](len(items)))
	places, count := placesOf(items, len(keys)), len(keys)
	if count > 0 && items[count-1].key == missingKey {
		count--
		places[items[count].row] = -1
	}
	pickInto(classes, places, classes, -1)
	return classes, count
}

// placesOf returns the place among the items of each of n rows.
func placesOf(items []item, n int) []int32 {
	places := large.Make[int32](n)
	for place, it := range items {
		places[it.row] = int32(place)
	}
	return places
}

// sortTexts sorts items by the texts at their rows, which agree in their first depth bytes. It takes eight more at a time.
func sortTexts(items, spare []item, texts []string, depth int) {
	if depth >= 64 {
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
