package value

import (
	"cmp"

	"math"
	"math/bits"
	"slices"
	"strings"
)

// An item is a row, with a key that sorts as its value does.
type item struct {
	key uint64
	row int
}

// numberItems leaves out the missing numbers. Negative ones have their bits flipped, so that keys rise with values.
func numberItems(data []float64) []item {
	items := make([]item, 0, len(data))
	for row, x := range data {
		if !math.IsNaN(x) {
			key := math.Float64bits(x + 0) // the sum turns −0 into 0
			items = append(items, item{key ^ (uint64(int64(key)>>63) | 1<<63), row})
		}
	}
	return items
}

// sortItems is a stable radix sort. It passes over the bits that all keys share, which for whole numbers are most.
func sortItems(items []item) []item {
	const radix = 256
	if len(items) < radix/4 {
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.key, b.key) })
		return items
	}
	var varying uint64
	for _, it := range items {
		varying |= it.key ^ items[0].key
	}
	spare := make([]item, len(items))
	for varying != 0 {
		shift := bits.TrailingZeros64(varying)
		var next [radix]int
		for _, it := range items {
			next[byte(it.key>>shift)]++
		}
		start := 0
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, it := range items {
			digit := byte(it.key >> shift)
			spare[next[digit]] = it
			next[digit]++
		}
		items, spare, varying = spare, items, varying&^((radix-1)<<shift)
	}
	return items
}

// Order returns the indices of the numbers that are not missing, by rising value. Equal ones keep their order.
func Order(data []float64) []int {
	items := sortItems(numberItems(data))
	rows := make([]int, len(items))
	for i, it := range items {
		rows[i] = it.row
	}
	return rows
}

// rankItems numbers the distinct keys from 0 in rising order. Those of the n rows that have no item get −1.
func rankItems(items []item, n int) (codes []int, count int) {
	items, codes = sortItems(items), slices.Repeat([]int{-1}, n)
	for i, it := range items {
		if i == 0 || it.key != items[i-1].key {
			count++
		}
		codes[it.row] = count - 1
	}
	return codes, count
}

// rankTexts is rankItems for texts, where the empty one is missing. It sorts only the distinct ones, which are usually few.
func rankTexts(texts []string) (codes []int, count int) {
	type entry struct {
		text  string
		first int
	}
	var distinct []entry
	firsts, codes := map[string]int{"": -1}, make([]int, len(texts))
	for i, text := range texts {
		first, seen := firsts[text]
		if !seen {
			first, firsts[text], distinct = i, i, append(distinct, entry{text, i})
		}
		codes[i] = first
	}
	slices.SortFunc(distinct, func(a, b entry) int { return strings.Compare(a.text, b.text) })
	ranks := make([]int, len(texts))
	for place, e := range distinct {
		ranks[e.first] = place
	}
	for i, first := range codes {
		if first >= 0 {
			codes[i] = ranks[first]
		}
	}
	return codes, len(distinct)
}
