package column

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

// Ranks numbers the distinct values from 0 in ascending order: texts in the order of their levels if they have one, and otherwise
// by code point. It returns each element's number, which is −1 for a missing one, and how many there are.
func (c Column) Ranks() (ranks []int, count int) {
	if c.Kind != Texts {
		return rankItems(numberItems(c.SortKeys()), c.Len())
	}
	c = c.Trimmed()
	used := c.usedCodes()
	if !c.Ordered {
		slices.SortFunc(used, func(a, b int32) int { return strings.Compare(c.Levels[a], c.Levels[b]) })
	}
	rankOf := slices.Repeat([]int{-1}, 1+len(c.Levels)) // by code + 1
	for rank, code := range used {
		rankOf[code+1] = rank
	}
	ranks = make([]int, len(c.Codes))
	for i, code := range c.Codes {
		ranks[i] = rankOf[code+1]
	}
	return ranks, len(used)
}

// RankWhole is Ranks for whole numbers that are not negative.
func RankWhole(keys []int) (ranks []int, count int) {
	items := make([]item, len(keys))
	for row, key := range keys {
		items[row] = item{uint64(key), row}
	}
	return rankItems(items, len(keys))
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
