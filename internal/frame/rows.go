// Package frame holds what frames and their columns are made of, apart from any language.
package frame

import "slices"

// Rows says which rows a column's elements belong to, so that they are never paired with others unnoticed.
// A nil *Rows is unknown, as a plain list's are, and goes with any. Rows never change.
type Rows struct {
	// Traces has one trace for each source: a join has those of both its sides.
	Traces []Trace
}

// A Trace names each row by a row of one source, such as a file.
type Trace struct {
	Source uint64
	IDs    []uint64
	// Series is shared by the slices of one run of rows, which may be paired with a shift, as in x[1:] - x[:-1].
	Series uint64
	// Shifted says that the column itself was sliced, and so may also stand beside another slice of its frame.
	Shifted bool
}

// maxTraces keeps a sum over many slices from collecting a trace for each.
const maxTraces = 8

// Mix folds x into a hash. Identities are made of such hashes, so that every run and the cache agree on them.
func Mix(hash, x uint64) uint64 {
	hash = (hash ^ x ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return hash ^ hash>>29
}

// MixText folds a text into a hash.
func MixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = Mix(hash, uint64(text[i]))
	}
	return Mix(hash, uint64(len(text)))
}

// NewRows returns the n rows of a source, in order.
func NewRows(source uint64, n int) *Rows {
	ids := make([]uint64, n)
	for i := range ids {
		ids[i] = source + uint64(i)
	}
	return &Rows{[]Trace{{Source: source, IDs: ids, Series: source}}}
}

// KeyedRows returns rows that are known by the hashes of their keys, as those of a summary are.
// So two summaries pair if they have the same keys in the same order, whatever they were made from.
func KeyedRows(keys []uint64) *Rows {
	trace := Trace{IDs: keys}
	for _, key := range keys {
		trace.Series = Mix(trace.Series, key)
	}
	return &Rows{[]Trace{trace}}
}

// Len returns the number of rows, which is 0 if they are unknown.
func (r *Rows) Len() int {
	if r == nil {
		return 0
	}
	return len(r.Traces[0].IDs)
}

func (r *Rows) each(change func(Trace) Trace) *Rows {
	if r == nil {
		return nil
	}
	changed := &Rows{make([]Trace, len(r.Traces))}
	for i, t := range r.Traces {
		changed.Traces[i] = change(t)
	}
	return changed
}

// Take returns the rows at some positions. A negative position is a row that the source lacks.
func (r *Rows) Take(positions []int) *Rows {
	if r == nil || isWhole(positions, r.Len()) {
		return r
	}
	return r.each(func(t Trace) Trace {
		ids := make([]uint64, len(positions))
		for i, position := range positions {
			if position >= 0 {
				ids[i] = t.IDs[position]
			}
			t.Series = Mix(t.Series, uint64(position))
		}
		t.IDs = ids
		return t
	})
}

func isWhole(positions []int, n int) bool {
	for i, position := range positions {
		if position != i {
			return false
		}
	}
	return len(positions) == n
}

// Window returns the rows of a frame from start up to end.
func (r *Rows) Window(start, end int) *Rows {
	return r.each(func(t Trace) Trace {
		t.IDs = t.IDs[start:max(start, end)]
		return t
	})
}

// Shift returns the rows of a column's slice.
func (r *Rows) Shift(start, end, step int) *Rows {
	return r.each(func(t Trace) Trace {
		var ids []uint64
		if step == 1 {
			ids = t.IDs[start:max(start, end)]
		} else {
			for i := start; (end-i)*step > 0; i += step {
				ids = append(ids, t.IDs[i])
			}
		}
		t.IDs, t.Shifted = ids, true
		return t
	})
}

// Merge returns the rows of what is computed from two columns of one length.
func (r *Rows) Merge(other *Rows) *Rows {
	if r == nil {
		return other
	}
	if other == nil || other == r {
		return r
	}
	merged := r
	for _, t := range other.Traces {
		if len(merged.Traces) < maxTraces && !slices.ContainsFunc(merged.Traces, t.same) {
			merged = &Rows{append(slices.Clip(merged.Traces), t)}
		}
	}
	return merged
}

// StackRows returns the rows of several frames, one below another. Each is followed by its first trace.
func StackRows(parts []*Rows) *Rows {
	var stacked Trace
	counted := map[uint64]bool{}
	for _, part := range parts {
		if part == nil {
			return nil
		}
		t := part.Traces[0]
		if !counted[t.Source] {
			counted[t.Source] = true
			stacked.Source += t.Source // a sum, so that the same parts in another order have the same source
		}
		stacked.IDs, stacked.Series = append(stacked.IDs, t.IDs...), Mix(stacked.Series, t.Series)
	}
	return &Rows{[]Trace{stacked}}
}

// Pairs reports whether two columns may be combined element by element. Besides the same rows, that allows two slices
// of one series, and two sets of rows with none in common, such as two groups.
func (r *Rows) Pairs(other *Rows) bool {
	return r.agrees(other, func(a, b Trace) bool { return a.Series == b.Series || !overlap(a.IDs, b.IDs) })
}

// Admits reports whether a column may be added to a frame with these rows, or filter it.
// It must have the same rows, or be a slice of a column of the same series.
func (r *Rows) Admits(column *Rows) bool {
	return r.agrees(column, func(a, b Trace) bool { return a.Series == b.Series && b.Shifted })
}

// agrees is false if the two have different rows of one source, and that is not allowed. Rows of different lengths
// agree, since that fault has plainer messages.
func (r *Rows) agrees(other *Rows, allowed func(a, b Trace) bool) bool {
	if r == nil || other == nil || r == other || r.Len() != other.Len() {
		return true
	}
	var shared []Trace
	for _, t := range r.Traces {
		if slices.ContainsFunc(other.Traces, t.same) {
			shared = append(shared, t)
		}
	}
	for _, a := range r.Traces {
		if slices.ContainsFunc(shared, func(t Trace) bool { return t.Source == a.Source }) {
			continue
		}
		if slices.ContainsFunc(other.Traces, func(b Trace) bool { return a.Source == b.Source && !allowed(a, b) }) {
			// A shared trace still settles it, unless its rows repeat, as those of a joined lookup table do.
			return slices.ContainsFunc(shared, Trace.distinct)
		}
	}
	return true
}

func (t Trace) same(other Trace) bool {
	if t.Source != other.Source || len(t.IDs) != len(other.IDs) {
		return false
	}
	return len(t.IDs) == 0 || &t.IDs[0] == &other.IDs[0] || slices.Equal(t.IDs, other.IDs)
}

func (t Trace) distinct() bool { return len(slices.Compact(sorted(t.IDs))) == len(t.IDs) }

func sorted(ids []uint64) []uint64 {
	ids = slices.Clone(ids)
	slices.Sort(ids)
	return ids
}

func overlap(a, b []uint64) bool {
	a, b = sorted(a), sorted(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			return true
		}
	}
	return false
}
