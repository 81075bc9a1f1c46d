// Package dense holds the kernels for large vectors and matrices. They use every processor and its vector instructions.
// Work is cut into blocks that depend on the sizes alone, and the blocks' outcomes are added in order, so no result depends on
// the number of processors or on where the numbers lie in memory.
package dense

import (
	"github.com/tphakala/simd/cpu"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// Block is how many elements one processor takes at a time. They fit in its second-level cache.
const Block = 1 << 15

// Instructions names the vector instructions in use, which decide the last bits of some results.
// The environment variable SIMD_DISABLE=all turns them off.
func Instructions() string { return cpu.Info() }

// InBlocks calls do for each block of n elements, in parallel.
func InBlocks(n int, do func(from, to int)) { InShares(n, Block, do) }

// InShares is InBlocks for blocks of another size.
func InShares(n, size int, do func(from, to int)) { inRangesBy(sharerOf(2*n), n, size, do) }

// part is what Block is to a middling array.
const part = 1 << 12

// InParts is InBlocks for element-wise work, whose outcome does not depend on the cuts. It also shares out shorter arrays.
func InParts(n int, do func(from, to int)) {
	if IsMiddling(n) {
		inRangesBy(parallel.Briefly, n, part, do)
	} else {
		InBlocks(n, do)
	}
}

// IsMiddling reports whether element-wise work on n elements is worth sharing, but only with a processor that is awake.
func IsMiddling(n int) bool { return Block/4 <= n && n <= 4*Block }

// InRanges cuts [0, n) into ranges of the given size, and calls do for each, in parallel.
func InRanges(n, size int, do func(from, to int)) { inRangesBy(parallel.Each, n, size, do) }

// A sharer calls do for each index below n, in parallel.
type sharer func(n int, do func(i int))

// sharerOf returns the one that suits so many multiplications, or half as many elements.
func sharerOf(products int) sharer {
	if products <= 32*Block {
		return parallel.Briefly
	}
	return parallel.Each
}

func inRangesBy(share sharer, n, size int, do func(from, to int)) {
	if 0 < n && n <= size {
		do(0, n)
		return
	}
	share(pieces(n, size), func(i int) { do(i*size, min(n, (i+1)*size)) })
}

// InRows is InParts for whole rows of a matrix.
func InRows(rows, cols int, do func(from, to int)) {
	if IsMiddling(rows * cols) {
		inRangesBy(parallel.Briefly, rows, max(1, part/cols), do)
	} else {
		inRangesBy(sharerOf(2*rows*cols), rows, max(1, Block/max(1, cols)), do)
	}
}

// perBlock returns what reduce makes of each block of x.
func perBlock[T any](x []float64, reduce func(block []float64) T) []T {
	outcomes := make([]T, pieces(len(x), Block))
	InBlocks(len(x), func(from, to int) { outcomes[from/Block] = reduce(x[from:to]) })
	return outcomes
}

// pieces returns how many of the given size it takes to cover n.
func pieces(n, size int) int { return (n + size - 1) / size }

// Fill sets each element to x.
func Fill(out []float64, x float64) {
	for ; len(out) >= 4; out = out[4:] {
		out[0], out[1], out[2], out[3] = x, x, x, x
	}
	for i := range out {
		out[i] = x
	}
}

// Clone returns a copy of x.
func Clone(x []float64) []float64 { return large.Clone(x) }

// Halves cuts a range in two until no part is longer than most, reduces the parts in parallel, and joins the outcomes pair by pair.
func Halves[T any](from, to, most int, reduce func(from, to int) T, join func(a, b T) T) T {
	if to-from <= most {
		return reduce(from, to)
	}
	cuts := [3]int{from, from + (to-from)/2, to}
	var halves [2]T
	parallel.Each(2, func(i int) { halves[i] = Halves(cuts[i], cuts[i+1], most, reduce, join) })
	return join(halves[0], halves[1])
}
