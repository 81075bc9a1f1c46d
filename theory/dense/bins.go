package dense

import "litreport/internal/large"

// Bins returns for each x the index of the last of some rising edges that is at most x, or −1. There must be two edges.
func Bins(edges, x []float64) []int32 {
	bins, last := large.Make[int32](len(x)), len(edges)-1
	perUnit := float64(last) / (edges[last] - edges[0])
	InBlocks(len(x), func(from, to int) {
		for i := from; i < to; i++ {
			bin := int((x[i] - edges[0]) * perUnit) // as most edges are evenly spaced
			if bin < 0 || bin >= last || !(edges[bin] <= x[i] && x[i] < edges[bin+1]) {
				bin = lastUpTo(edges, x[i])
			}
			bins[i] = int32(bin)
		}
	})
	return bins
}

// lastUpTo searches with no branch for the processor to guess.
func lastUpTo(edges []float64, x float64) int {
	at := 0
	for n := len(edges); n > 1; n -= n / 2 {
		at += n / 2 * OneIf(edges[at+n/2] <= x)
	}
	return at + OneIf(edges[at] <= x) - 1
}
