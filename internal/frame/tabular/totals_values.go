package tabular

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"litreport/theory/column"
)

// amounts returns a column that does not have its kind yet as numbers, or nil if it holds something else.
func (c draftColumn) amounts(mark marks) []float64 {
	if c.Kind != column.Texts {
		return c.Values
	}
	numbers, others, proven := 0, 0, marks(0)
	for _, cell := range c.firstCells(sampleSize) {
		if n := parseNumber(cell); n.marks != 0 {
			numbers, proven = numbers+1, proven|n.proof()
		} else if !meansNoNumber(cell) {
			others++
		}
	}
	if numbers <= others {
		return nil
	}
	// With nothing to go by, 1,234 and 1.234 are thousands here: only so do they add up with 999.
	mark = cmp.Or(proven%either, mark)
	values := make([]float64, len(c.Texts))
	for i, cell := range c.Texts {
		switch n := parseNumber(cell); {
		case n.marks&cmp.Or(mark, either) == 0:
			values[i] = math.NaN()
		case mark == 0 && strings.Contains(cell, "."):
			values[i] = n.value(cmp.Or(n.proof(), comma))
		default:
			values[i] = n.value(cmp.Or(mark, n.proof()))
		}
	}
	return column.Pick(values, c.Of, 0)
}

// A summary is of some cells of one column, leaving out those that are missing.
type summary struct {
	n                int
	sum, least, most float64
	median           float64
}

func summarise(values []float64) summary {
	present := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(present) == 0 {
		return summary{}
	}
	s := summary{n: len(present), least: slices.Min(present), most: slices.Max(present), median: math.NaN()}
	for _, x := range present {
		s.sum += x
	}
	if s.n <= maxHandMade {
		slices.Sort(present)
		s.median = (present[(s.n-1)/2] + present[s.n/2]) / 2
	}
	return s
}

// addsUpTo allows for parts that were rounded one by one, where that is a small share of the sum.
func (s summary) addsUpTo(x float64) bool {
	rounding := min(lastPlace(x)*math.Sqrt(float64(s.n)), 0.002*math.Abs(x))
	return math.Abs(s.sum-x) <= max(rounding, 1e-9*math.Abs(x))
}

var (
	meanWords = lazyPattern(`(?i)average|avg|mean|schnitt|mittel|moyenne|m[eé]di[ao]\b|gemiddelde|средн|平均|평균`)
	midWords  = lazyPattern(`(?i)median|中央`)
)

// gives reports whether x is the statistic that a label names.
func (s summary) gives(x float64, name string) bool {
	near := func(y float64) bool {
		return math.Abs(x-y) <= max(min(lastPlace(x)/2, 0.05*math.Abs(x)), 1e-9*math.Abs(x))
	}
	varies := s.least < s.most
	switch {
	case s.n == 0:
		return false
	case midWords().MatchString(name):
		return varies && near(s.median)
	case meanWords().MatchString(name):
		return varies && near(s.sum/float64(s.n))
	}
	return s.addsUpTo(x)
}

// provesSum asks more, for a row that has no label: an exact sum, and not of small counts or short numbers of both signs,
// which add up by chance.
func (s summary) provesSum(x float64) bool {
	exact := math.Abs(s.sum-x) <= 1e-9*math.Abs(x)
	return exact && (significant(x) >= 3 || math.Abs(x) >= 10 && s.least*s.most >= 0)
}

// lastPlace returns the worth of the last decimal of x, or 1 for a whole number.
func lastPlace(x float64) float64 {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return math.Pow10(-len(decimals))
}

// significant counts the digits of x, by which a sum can agree by chance or not.
func significant(x float64) int {
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', 11, 64), "e")
	return len(strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0"))
}

// A tally weighs the columns in which a row sums up others against those in which it does not, such as years and rates.
type tally struct{ agree, differ, digits int }

func (t *tally) add(x float64, agrees bool) {
	switch {
	case x == 0 || math.IsNaN(x):
	case agrees:
		t.agree, t.digits = t.agree+1, max(t.digits, significant(x))
	default:
		t.differ++
	}
}

func (t tally) convinces() bool {
	return t.agree > 0 && (t.agree >= t.differ || t.digits >= 3 && 4*t.agree >= t.differ)
}

// beyondChance reports whether rows with ordinary labels sum up too well for a small table of round or made-up numbers,
// such as 10, 20, 30, 60. The first digit of a sum proves nothing, and the fewer its parts, the more of the others it takes.
func beyondChance(columns [][]float64, heads []int) bool {
	digits := 0
	for _, values := range columns {
		for _, row := range heads {
			digits += significant(values[row]) - 1
		}
	}
	switch parts := len(columns[0])/len(heads) - 1; {
	case parts < 3:
		return digits >= 5
	case parts < 10:
		return digits >= 3
	}
	return true
}

// tiling returns the rows that cut a whole column into groups, each of which is exactly the sum of the rows that follow it
// (step 1) or precede it (step -1). It returns none if there is no such cut, or if chance explains it.
func tiling(values []float64, step int) []int {
	inside := func(i int) bool { return i >= 0 && i < len(values) }
	i := 0
	if step < 0 {
		i = len(values) - 1
	}
	var heads []int
	digits, several, parts := 0, 0, 0
	for inside(i) {
		head, sum := values[i], 0.0
		reached := func() bool { return math.Abs(sum-head) <= 1e-9*math.Abs(head) }
		if head == 0 || math.IsNaN(head) {
			return nil
		}
		heads, parts = append(heads, i), 0
		for i += step; inside(i) && (!reached() || values[i] == 0 || math.IsNaN(values[i])); i += step {
			if values[i] != 0 && !math.IsNaN(values[i]) {
				sum, parts = sum+values[i], parts+1
			}
		}
		if !reached() {
			return nil
		}
		if parts > 1 {
			several, digits = several+1, digits+significant(head)
		}
	}
	large := func(i int) bool { return math.Abs(values[i]) > 20 || values[i] != math.Trunc(values[i]) }
	switch {
	case !slices.ContainsFunc(heads, large), 2*several < len(heads):
		return nil
	case digits < 3*several && slices.ContainsFunc(values, func(x float64) bool { return x*values[heads[0]] < 0 }):
		return nil // a sum that goes up and down meets many numbers on its way
	case len(heads) == 1 && parts < 3 && digits < 4:
		return nil
	case digits < 3 && (step > 0 || len(heads) > 1): // of shares in falling order, the first is often 50
		return nil
	}
	return heads
}
