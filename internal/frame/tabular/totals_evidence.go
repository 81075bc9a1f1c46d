package tabular

import (
	"math"
	"slices"
)

// evidence holds the numbers that the candidates in one column of labels might sum up.
type evidence struct {
	columns    [][]float64
	candidates []marked
	rows       int
	plain      int       // the number of rows that are no candidates
	tail       int       // the row from which on there are only candidates and notes
	all        []summary // of the plain rows, by column
}

func newEvidence(columns [][]float64, candidates []marked, rows int) *evidence {
	e := &evidence{columns: columns, candidates: candidates, rows: rows, plain: rows - len(candidates), tail: rows}
	var skipped []int
	for _, m := range candidates {
		skipped = append(skipped, m.row)
	}
	for _, values := range columns {
		e.all = append(e.all, summarise(without(slices.Clone(values), skipped)))
	}
	for ; e.tail > 0; e.tail-- {
		_, isCandidate := slices.BinarySearch(skipped, e.tail-1)
		hasNumber := slices.ContainsFunc(columns, func(values []float64) bool { return !math.IsNaN(values[e.tail-1]) })
		if !isCandidate && (hasNumber || len(columns) == 0) {
			break
		}
	}
	return e
}

// atEdge reports whether candidate k has no observations above it, or none below it.
func (e *evidence) atEdge(k int) bool {
	return e.candidates[k].row == k || e.candidates[k].row >= e.tail
}

// sumUpAll reports whether each of the given candidates sums up the whole table.
func (e *evidence) sumUpAll(which []int) bool {
	return !slices.ContainsFunc(which, func(k int) bool {
		m := e.candidates[k]
		return !e.atEdge(k) && m.label < total || !e.gives(m, e.all, 2)
	})
}

// count returns how many of the given candidates sum up the rows beside them, and how many only repeat the one such row.
func (e *evidence) count(which []int) (sums, repeats int) {
	for _, k := range which {
		m := e.candidates[k]
		if m.label == average && len(which) == 1 && !e.atEdge(k) {
			continue // the middle grade is often the mean of its neighbours
		}
		switch above, below := e.run(k, -1), e.run(k, 1); {
		case e.gives(m, above, 2), e.gives(m, below, 2):
			sums++
		case e.gives(m, above, 1), e.gives(m, below, 1):
			repeats++
		}
	}
	return sums, repeats
}

// run summarises the plain rows above (step -1) or below (step 1) candidate k, up to the next candidate.
// A sum and a mean may follow each other, so one candidate right beside it is passed over.
func (e *evidence) run(k, step int) []summary {
	rowOf := func(k int) int {
		switch {
		case k < 0:
			return -1
		case k >= len(e.candidates):
			return e.rows
		}
		return e.candidates[k].row
	}
	if rowOf(k+step) == rowOf(k)+step {
		k += step
	}
	from, to := min(rowOf(k), rowOf(k+step))+1, max(rowOf(k), rowOf(k+step))
	summaries := make([]summary, len(e.columns))
	for j, values := range e.columns {
		if from < to {
			summaries[j] = summarise(values[from:to])
		}
	}
	return summaries
}

// gives reports whether a candidate's numbers are those of the summaries, of at least so many rows.
func (e *evidence) gives(m marked, summaries []summary, least int) bool {
	var votes tally
	for j, s := range summaries {
		x := e.columns[j][m.row]
		votes.add(x, s.n >= least && s.gives(x, m.text) && (m.label != blank || s.provesSum(x)))
	}
	return votes.convinces()
}

// sumTogether reports whether the candidates add up to what the plain rows do, as subtotals do in any order of the rows.
func (e *evidence) sumTogether(which []int) bool {
	if len(which) == 1 {
		return false
	}
	var votes tally
	for j, values := range e.columns {
		sum := 0.0
		for _, k := range which {
			if x := values[e.candidates[k].row]; !math.IsNaN(x) {
				sum += x
			}
		}
		votes.add(sum, e.all[j].n >= 2*len(which) && math.Abs(sum) > 20 && math.Abs(e.all[j].sum-sum) <= 1e-9*math.Abs(sum))
	}
	return votes.convinces()
}

// isLargest reports whether a row is at least the sum of the plain rows in some column, as the total of a list with gaps is.
func (e *evidence) isLargest(row int) bool {
	for j, s := range e.all {
		if s.n > 1 && s.least >= 0 && s.sum > 0 && e.columns[j][row] >= 0.9*s.sum {
			return true
		}
	}
	return false
}
