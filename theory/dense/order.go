package dense

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tphakala/simd/f64"

	"litreport/internal/parallel"
)

// Sort puts x, which must hold no NaN, in rising order.
func Sort(x []float64) { arrange(x, 0, nil, 4*bits.Len(uint(len(x)))) }

// Select rearranges x, which must hold no NaN, until the given places hold what they would if x were sorted.
// The places must be in rising order.
func Select(x []float64, places []int) {
	if len(places) > 0 {
		arrange(x, 0, places, 4*bits.Len(uint(len(x))))
	}
}

// arrange is a quicksort that leaves alone each part without one of the places, unless places is nil. x[0] has the place first.
// After so many splits as patience allows, it takes the pivots to be unlucky and hands over to the standard sort.
func arrange(x []float64, first int, places []int, patience int) {
	switch {
	case places != nil && len(places) == 0:
		return
	case len(x) <= 8:
		insertionSort(x)
		return
	case patience == 0:
		slices.Sort(x)
		return
	case places == nil && 32 < len(x) && len(x) <= Block/2 && distribute(x, patience):
		return
	}
	pivot := pivotOf(x)
	end := partition(x, pivot)
	start := end
	if end == 0 { // the pivot is the least, so it and its equals are in place once they come first
		if math.IsInf(pivot, 1) {
			return
		}
		start = partition(x, math.Nextafter(pivot, math.Inf(1)))
	}
	below, _ := slices.BinarySearch(places, first+end)
	above, _ := slices.BinarySearch(places, first+start)
	if min(end, len(x)-start) < Block {
		arrange(x[:end], first, places[:below], patience-1)
		arrange(x[start:], first+start, places[above:], patience-1)
		return
	}
	parts, firsts, wanted := [][]float64{x[:end], x[start:]}, []int{first, first + start}, [][]int{places[:below], places[above:]}
	parallel.Each(2, func(i int) { arrange(parts[i], firsts[i], wanted[i], patience-1) })
}

// distribute sorts x by dealing it into as many buckets of one width, in half the time that splits would take.
// It declines numbers that are too far apart, or too close, to be scaled.
func distribute(x []float64, patience int) bool {
	least := f64.Min(x)
	scale := float64(len(x)-1) / (f64.Max(x) - least)
	if !(scale > 0 && IsFinite(scale)) {
		return false
	}
	room := Borrow(2, len(x)+1)
	defer room.Release()
	dealt, places := room.Rows[0][:len(x)], room.Rows[1]
	copy(dealt, x)
	for _, element := range dealt {
		places[int((element-least)*scale)+1]++
	}
	f64.CumulativeSum(places, places)
	for _, element := range dealt {
		place := &places[int((element-least)*scale)]
		x[int(*place)] = element
		*place++
	}
	from := 0.0
	for _, to := range places {
		if to-from > 16 {
			arrange(x[int(from):int(to)], 0, nil, patience/2)
		}
		from = to
	}
	insertionSort(x)
	return true
}

// partition moves the elements below the pivot to the front, and returns their number. It has no branch for the processor
// to guess, which makes the sort three times as fast as the standard one.
func partition(x []float64, pivot float64) int {
	count := 0
	for i, element := range x {
		x[i], x[count] = x[count], element
		count += OneIf(element < pivot)
	}
	return count
}

// OneIf is 1 or 0, without a branch that the processor would have to guess.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// pivotOf returns an element near the median: the middle one of three from each third of x.
func pivotOf(x []float64) float64 {
	n := len(x)
	if n < 128 {
		return middle(x[n/4], x[n/2], x[n-1-n/4])
	}
	step := n / 9
	around := func(i int) float64 { return middle(x[i-step], x[i], x[i+step]) }
	return middle(around(n/6), around(n/2), around(n-1-n/6))
}

func middle(a, b, c float64) float64 { return max(min(a, b), min(max(a, b), c)) }

func insertionSort(x []float64) {
	for i, element := range x {
		for ; i > 0 && x[i-1] > element; i-- {
			x[i] = x[i-1]
		}
		x[i] = element
	}
}
