package column

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unsafe"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// asBytes lets truths be searched and combined many at a time, which halves the time of a filter.
func asBytes(truths []Truth) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(truths)), len(truths))
}

// Test returns a truth for each element, which fill gives for many at a time.
func Test[T any](elements []T, fill func(truths []Truth, elements []T)) []Truth {
	truths := large.Blank[Truth](len(elements))
	parallel.Spans(len(truths), func(from, to int) { fill(truths[from:to], elements[from:to]) })
	return truths
}

// CountTrues returns the number of truths that are Yes.
func CountTrues(truths []Truth) int { return bytes.Count(asBytes(truths), []byte{byte(Yes)}) }

// Trues returns the places of the truths that are Yes.
func Trues(truths []Truth) []int {
	starts := []int{0} // of each span's places
	for span := range slices.Chunk(truths, parallel.Span) {
		starts = append(starts, starts[len(starts)-1]+CountTrues(span))
	}
	rows := large.Blank[int](starts[len(starts)-1])
	if len(rows) > 0 {
		parallel.Spans(len(truths), func(from, to int) {
			findTrues(rows[starts[from/parallel.Span]:starts[from/parallel.Span+1]], truths[:to], from)
		})
	}
	return rows
}

// findTrues fills rows with the places of the next truths that are Yes.
func findTrues(rows []int, truths []Truth, from int) {
	if len(rows) < (len(truths)-from)/16 {
		for k := range rows {
			rows[k] = from + bytes.IndexByte(asBytes(truths[from:]), byte(Yes))
			from = rows[k] + 1
		}
		return
	}
	// Every row is written, and only a true one is kept: a branch would often be mispredicted.
	for k := 0; k < len(rows); from++ {
		rows[k] = from
		k += int(truths[from] / Yes)
	}
}

// eachByte has a 1 in each byte of a word.
const eachByte = 0x0101010101010101

// Not returns the opposite of each truth.
func Not(truths []Truth) []Truth {
	return Test(truths, func(opposites, truths []Truth) {
		out, in := asBytes(opposites), asBytes(truths)
		for ; len(in) >= 8; out, in = out[8:], in[8:] {
			binary.LittleEndian.PutUint64(out, uint64(Yes)*eachByte-binary.LittleEndian.Uint64(in))
		}
		for i, truth := range in {
			out[i] = byte(Yes) - truth
		}
	})
}

// And returns the lesser of each pair of truths.
func And(a, b []Truth) []Truth { return combine(a, b, true) }

// Or returns the greater of each pair.
func Or(a, b []Truth) []Truth { return combine(a, b, false) }

func combine(a, b []Truth, both bool) []Truth {
	joined := large.Blank[Truth](len(a))
	parallel.Spans(len(a), func(from, to int) { combineInto(joined[from:to], a[from:to], b[from:to], both) })
	return joined
}

// combineInto takes eight truths to a word. It combines whether they are sure, and whether they are possible, and those two add up to a truth.
func combineInto(joined, a, b []Truth, both bool) {
	out, first, second, i := asBytes(joined), asBytes(a), asBytes(b), 0
	for ; i+8 <= len(a); i += 8 {
		x, y := binary.LittleEndian.Uint64(first[i:i+8]), binary.LittleEndian.Uint64(second[i:i+8])
		sure, possible := (x|y)>>1, x|x>>1|y|y>>1
		if both {
			sure, possible = (x&y)>>1, (x|x>>1)&(y|y>>1)
		}
		binary.LittleEndian.PutUint64(out[i:i+8], sure&eachByte+possible&eachByte)
	}
	for ; i < len(a); i++ {
		joined[i] = max(a[i], b[i])
		if both {
			joined[i] = min(a[i], b[i])
		}
	}
}
