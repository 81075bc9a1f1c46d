package column

import (
	"fmt"
	"slices"

	"litreport/internal/large"
)

// Concat puts columns of one kind end to end, under the first one's name. A column whose values are all missing goes with any
// kind. If the first one's levels are ordered, any others follow them, as in R.
func Concat(parts ...Column) (Column, error) {
	if len(parts) == 0 {
		return Column{}, nil
	}
	first := max(0, slices.IndexFunc(parts, func(c Column) bool { return !c.AllMissing() }))
	lead := parts[first]
	joined := Column{Name: parts[0].Name, Kind: lead.Kind, Whole: lead.Whole, Levels: lead.Levels, Ordered: lead.Ordered}
	// The parts of one column share its levels, and so keep their codes.
	var recoded [][]int32
	if slices.ContainsFunc(parts, func(c Column) bool { return !c.hasLevelsOf(&lead) && !c.AllMissing() }) {
		parts = slices.Clone(parts)
		for i := range parts {
			parts[i] = parts[i].Trimmed()
		}
		joined.Levels, recoded = mergedLevels(parts, first)
	}
	n := 0
	for i := range parts {
		n += parts[i].Len()
	}
	withOffsets := lead.Kind == Dates && slices.ContainsFunc(parts, func(c Column) bool { return c.Offsets != nil })
	for i, part := range parts {
		if part.Kind != joined.Kind {
			if !part.AllMissing() {
				return Column{}, fmt.Errorf("%s and %s cannot share a column", joined.Kind, part.Kind)
			}
			part = Column{Kind: joined.Kind}.Take(slices.Repeat([]int{-1}, part.Len()))
		}
		if withOffsets && part.Offsets == nil {
			part.Offsets = make([]Offset, part.Len())
		}
		joined.Whole = joined.Whole && (part.Whole || part.AllMissing())
		joined.Offsets = appendUpTo(n, joined.Offsets, part.Offsets)
		joined.Values = appendUpTo(n, joined.Values, part.Values)
		joined.Truths = appendUpTo(n, joined.Truths, part.Truths)
		if recoded == nil || i == first {
			joined.Codes = appendUpTo(n, joined.Codes, part.Codes)
		} else if len(part.Codes) > 0 {
			at := len(joined.Codes)
			joined.Codes = extended(n, joined.Codes, len(part.Codes))
			pickInto(joined.Codes[at:], recoded[i], part.Codes, -1)
		}
	}
	return joined, nil
}

// mergedLevels returns the levels of the lead and then the others', and the new code for each level of those.
// The lead's are only looked up, since it is often a long column that grows by a few rows.
func mergedLevels(parts []Column, lead int) (levels []string, recoded [][]int32) {
	var others Coder
	recoded = make([][]int32, len(parts))
	for i := range parts {
		if i != lead {
			recoded[i] = others.levels(parts[i].Levels)
		}
	}
	codes := others.placesIn(parts[lead].Levels)
	levels = append(make([]string, 0, len(parts[lead].Levels)+len(codes)), parts[lead].Levels...)
	for number, text := range others.Texts {
		if codes[number] < 0 {
			codes[number], levels = int32(len(levels)), append(levels, text)
		}
	}
	for _, numbers := range recoded {
		for k, number := range numbers {
			numbers[k] = codes[number]
		}
	}
	return levels, recoded
}

func (c *Column) hasLevelsOf(other *Column) bool {
	return len(c.Levels) == len(other.Levels) && (len(c.Levels) == 0 || &c.Levels[0] == &other.Levels[0])
}

// appendUpTo appends more to what will have n elements in all.
func appendUpTo[T any](n int, to, more []T) []T {
	if len(more) == 0 {
		return to
	}
	longer := extended(n, to, len(more))
	large.Copy(longer[len(to):], more)
	return longer
}

// extended lengthens what will have n elements in all.
func extended[T any](n int, values []T, more int) []T {
	if values == nil {
		values = large.Blank[T](n)[:0]
	}
	return values[:len(values)+more]
}
