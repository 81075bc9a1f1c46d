package column

import (
	"math"
	"math/bits"
	"slices"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// An item is a row, with a key that sorts as its value does.
type item struct {
	key uint64
	row int
}

// fewItems are too few for a radix sort to pay.
const fewItems = 24

// keyOfNumber flips the bits of a negative number, so that keys rise with values.
func keyOfNumber(x float64) uint64 {
	key := math.Float64bits(x + 0) // the sum turns −0 into 0
	return key ^ (uint64(int64(key)>>63) | 1<<63)
}

// sortItems is a stable radix sort that starts from the highest bits in which the keys differ. It overwrites spare.
func sortItems(items, spare []item) {
	if len(items) < fewItems {
		insertionSort(items)
		return
	}
	least, most := items[0].key, items[0].key
	for _, it := range items {
		least, most = min(least, it.key), max(most, it.key)
	}
	if least == most {
		return
	}
	const widest = 11
	var space [1 << widest]int32
	shift := max(0, bits.Len64(most-least)-min(widest, bits.Len(uint(len(items)))))
	next := space[:(most-least)>>shift+1]
	for _, it := range items {
		next[(it.key-least)>>shift]++
	}
	start := int32(0)
	for digit, count := range next {
		next[digit], start = start, start+count
	}
	copy(spare, items)
	for _, it := range spare[:len(items)] {
		digit := (it.key - least) >> shift
		items[next[digit]] = it
		next[digit]++
	}
	start = 0
	for _, end := range next {
		if end-start >= fewItems {
			sortItems(items[start:end], spare)
		} else {
			insertionSort(items[start:end])
		}
		start = end
	}
}

func insertionSort(items []item) {
	for i := 1; i < len(items); i++ {
		it, j := items[i], i
		for ; j > 0 && items[j-1].key > it.key; j-- {
			items[j] = items[j-1]
		}
		items[j] = it
	}
}

// eachTie calls fn on each run of two or more sorted items with one key. It may change their keys.
func eachTie(items []item, fn func(tied []item)) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && items[n].key == items[0].key {
			n++
		}
		if n > 1 {
			fn(items[:n])
		}
		items = items[n:]
	}
}

// A sortKey is a column to sort by: the ranks of texts, or else numbers.
type sortKey struct {
	ranks      []int32
	numbers    []float64
	descending bool
}

const missingKey = math.MaxUint64

// raw returns the bits of a row's rank or number.
func (k *sortKey) raw(row int) uint64 {
	if k.ranks != nil {
		return uint64(k.ranks[row])
	}
	return math.Float64bits(k.numbers[row])
}

// keyOf turns those bits into a key.
func (k *sortKey) keyOf(raw uint64) uint64 {
	key := raw + 1
	switch x := math.Float64frombits(raw); {
	case math.IsNaN(x): // as the bits of the rank −1 are too
		return missingKey
	case k.ranks == nil:
		key = keyOfNumber(x)
	}
	if k.descending {
		return ^key
	}
	return key
}

// rowsInPart is about as many as split puts in one.
const rowsInPart = 1024

// split partitions n rows by the highest bits in which their keys differ, and reports whether those are all the bits.
func (k *sortKey) split(n int) (parts Partition, settled bool) {
	least, most := uint64(missingKey), uint64(0)
	for row := range n {
		if key := k.keyOf(k.raw(row)); key != missingKey {
			least, most = min(least, key), max(most, key)
		}
	}
	least = min(least, most)
	shift := max(0, bits.Len64(most-least)-min(12, bits.Len(uint(n/rowsInPart))))
	missing := (most-least)>>shift + 1
	of := large.Blank[int32](n)
	parallel.Spans(n, func(from, to int) {
		for row := from; row < to; row++ {
			of[row] = int32(missing)
			if key := k.keyOf(k.raw(row)); key != missingKey {
				of[row] = int32((key - least) >> shift)
			}
		}
	})
	return Split(of, int(missing)+1), shift == 0
}

// areInOrder reports whether n rows need no sorting, as those of a file often do not.
func areInOrder(keys []sortKey, n int) bool {
	for row := 1; row < n; row++ {
		for j := range keys {
			k := &keys[j]
			if a, b := k.keyOf(k.raw(row-1)), k.keyOf(k.raw(row)); a > b {
				return false
			} else if a < b {
				break
			}
		}
	}
	return true
}

// SortedRows returns the rows in the order of one or more columns, with missing values last. Equal rows keep their order.
// One pass cuts them into parts that fit the processor's cache, and those are sorted in parallel.
func SortedRows(columns []Column, descending []bool) []int {
	keys := make([]sortKey, len(columns))
	for j, c := range columns {
		keys[j].descending = j < len(descending) && descending[j]
		if c.Kind == Texts {
			keys[j].ranks, _ = c.Ranks()
		} else {
			keys[j].numbers = c.SortKeys()
		}
	}
	n := columns[0].Len()
	if isSorted := areInOrder(keys, n); isSorted || n < rowsInPart {
		rows := large.Blank[int](n)
		for i := range rows {
			rows[i] = i
		}
		if !isSorted {
			sortRows(keys, rows, nil)
		}
		return rows
	}
	parts, settled := keys[0].split(n)
	if settled {
		keys = keys[1:]
	}
	if len(keys) == 0 {
		return parts.Rows
	}
	parts.Batches(func(from, to int) {
		var space []item
		for k := from; k < to; k++ {
			space = sortRows(keys, parts.Part(k), space)
		}
	})
	return parts.Rows
}

// sortRows returns its space, to be used again.
func sortRows(keys []sortKey, rows []int, space []item) []item {
	space = slices.Grow(space[:0], 2*len(rows))[:2*len(rows)]
	items, spare := space[:len(rows)], space[len(rows):]
	for i, row := range rows {
		items[i].row = row
	}
	sortBy(keys, items, spare)
	for i, it := range items {
		rows[i] = it.row
	}
	return space
}

func sortBy(keys []sortKey, items, spare []item) {
	for i := range items { // by itself, so that the misses of the cache overlap
		items[i].key = keys[0].raw(items[i].row)
	}
	for i := range items {
		items[i].key = keys[0].keyOf(items[i].key)
	}
	sortItems(items, spare)
	if len(keys) > 1 {
		eachTie(items, func(tied []item) { sortBy(keys[1:], tied, spare) })
	}
}

// Order returns the indices of the numbers that are not missing, by rising value. Equal ones keep their order.
func Order(data []float64) []int {
	rows := SortedRows([]Column{{Values: data}}, nil)
	for len(rows) > 0 && math.IsNaN(data[rows[len(rows)-1]]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}
