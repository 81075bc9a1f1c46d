package frame

import "slices"

const (
	otherRows  = "as after a sort, a filter or a join"
	byPosition = "; list(x) pairs x by position"
)

var (
	errUnpaired = hinted(`take both from one frame, as in d.derive(z=lambda d: d["x"] * d["y"]), or join their frames`+byPosition,
		"the columns belong to different rows, or to rows in a different order, "+otherRows)
	errOtherColumn = hinted(`compute it from the frame at hand, as in .derive(z=lambda d: d["x"] * d["y"])`+byPosition,
		"the values belong to other rows than the frame's, or to its rows in another order, "+otherRows)
	// ErrOtherMask refuses a mask of other rows.
	ErrOtherMask = hinted(`compute it from the frame at hand, as in .filter(lambda d: d["x"] > 0)`+byPosition,
		"the mask belongs to other rows than those that it filters, or to them in another order, "+otherRows)
)

// Pair returns the rows of what is computed element by element from a and b, unless that would pair different rows.
func Pair(a, b *Rows) (*Rows, error) {
	switch {
	case a != nil && b != nil && a.Len() != b.Len():
		return a, nil // the caller has a plainer message
	case !a.pairs(b):
		return nil, errUnpaired
	}
	return a.Merge(b), nil
}

// pairs reports whether two columns may be combined element by element. Besides the same rows, that allows two slices
// of one series, and two sets of rows with none in common, such as two groups.
func (r *Rows) pairs(other *Rows) bool {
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
