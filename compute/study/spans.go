package study

// A span is the replicates [From, To) of a study.
type span struct{ From, To int }

// spans are in order, and neither empty nor overlapping.
type spans []span

func (ss spans) count() (n int) {
	for _, s := range ss {
		n += s.To - s.From
	}
	return n
}

// with appends a later span.
func (ss spans) with(s span) spans {
	switch last := len(ss) - 1; {
	case s.From >= s.To:
		return ss
	case last >= 0 && ss[last].To == s.From:
		ss[last].To = s.To
		return ss
	}
	return append(ss, s)
}

func (ss spans) within(bounds span) (inside spans) {
	for _, s := range ss {
		inside = inside.with(span{max(s.From, bounds.From), min(s.To, bounds.To)})
	}
	return inside
}

func (ss spans) without(hole span) (rest spans) {
	for _, s := range ss {
		rest = rest.with(span{s.From, min(s.To, hole.From)}).with(span{max(s.From, hole.To), s.To})
	}
	return rest
}

// split returns the bounds of consecutive parts whose counts differ by at most one. It needs parts ≤ ss.count().
func (ss spans) split(parts int) []span {
	bounds, left, at := make([]span, parts), ss.count(), ss[0].From
	for i := range bounds {
		size := left / (parts - i)
		left -= size
		bounds[i].From = at
		for size > ss[0].To-at {
			size -= ss[0].To - at
			ss = ss[1:]
			at = ss[0].From
		}
		at += size
		bounds[i].To = at
	}
	return bounds
}
