package column

import (
	"bytes"
	"encoding/binary"
	"unsafe"
)

// asBytes lets truths be searched and combined many at a time, which halves the time of a filter.
func asBytes(truths []Truth) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(truths)), len(truths))
}

// Trues returns the places of the truths that are Yes.
func Trues(truths []Truth) []int {
	all := asBytes(truths)
	count := bytes.Count(all, []byte{byte(Yes)})
	rows := make([]int, count+1)
	if count < len(all)/16 {
		from := 0
		for k := range count {
			rows[k] = from + bytes.IndexByte(all[from:], byte(Yes))
			from = rows[k] + 1
		}
		return rows[:count]
	}
	// Every row is written, and only a true one is kept: a branch would often be mispredicted.
	next := 0
	for i, truth := range truths {
		rows[next] = i
		next += int(truth / Yes)
	}
	return rows[:count]
}

// And returns the lesser of each pair of truths.
func And(a, b []Truth) []Truth { return combine(a, b, true) }

// Or returns the greater of each pair.
func Or(a, b []Truth) []Truth { return combine(a, b, false) }

// combine takes eight truths to a word. It combines whether they are sure, and whether they are possible, and those two add up to a truth.
func combine(a, b []Truth, both bool) []Truth {
	const each = 0x0101010101010101
	joined := make([]Truth, len(a))
	i := 0
	for ; i+8 <= len(a); i += 8 {
		x, y := binary.LittleEndian.Uint64(asBytes(a[i:])), binary.LittleEndian.Uint64(asBytes(b[i:]))
		sure, possible := (x|y)>>1, x|x>>1|y|y>>1
		if both {
			sure, possible = (x&y)>>1, (x|x>>1)&(y|y>>1)
		}
		binary.LittleEndian.PutUint64(asBytes(joined[i:]), sure&each+possible&each)
	}
	for ; i < len(a); i++ {
		joined[i] = max(a[i], b[i])
		if both {
			joined[i] = min(a[i], b[i])
		}
	}
	return joined
}
