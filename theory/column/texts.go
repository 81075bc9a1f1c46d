package column

import (
	"slices"
	"strings"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// OfTexts codes texts, of which the empty one is missing.
func OfTexts(name string, texts []string) Column {
	var coder Coder
	codes := coder.levels(texts)
	return Column{Name: name, Kind: Texts, Codes: codes, Levels: coder.Texts}
}

// Text returns element i of a column of texts, or "" if it is missing.
func (c *Column) Text(i int) string {
	if c.Codes[i] < 0 {
		return ""
	}
	return c.Levels[c.Codes[i]]
}

// Strings spells out a column of texts.
func (c *Column) Strings() []string {
	texts := make([]string, len(c.Codes))
	for i := range texts {
		texts[i] = c.Text(i)
	}
	return texts
}

// Trimmed returns the column with no more levels than elements, unless they are ordered. A small part of a column shares
// the levels of the whole, so whatever goes through the levels trims them first.
func (c Column) Trimmed() Column {
	if c.Ordered || len(c.Levels) <= len(c.Codes) {
		return c
	}
	var known table
	known.reserve(len(c.Codes) + 1)
	known.number(0) // for the missing code, so that the others follow it
	codes := known.numberAll(len(c.Codes), func(keys []uint64, from int) {
		for i := range keys {
			keys[i] = uint64(c.Codes[from+i] + 1)
		}
	})
	levels := make([]string, known.count-1)
	for i := range codes {
		codes[i]--
		if codes[i] >= 0 {
			levels[codes[i]] = c.Levels[c.Codes[i]]
		}
	}
	c.Codes, c.Levels = codes, levels
	return c
}

// UsedLevels returns the levels that occur, in the order of Levels.
func (c Column) UsedLevels() []string {
	c = c.Trimmed()
	var levels []string
	for _, code := range usedCodes(c.Codes, len(c.Levels)) {
		levels = append(levels, c.Levels[code])
	}
	return levels
}

// Respelt returns the texts with each level changed. The processors share the work.
func (c Column) Respelt(change func(string) string) Column {
	c = c.Trimmed()
	texts := large.Make[string](len(c.Levels))
	parallel.Spans(len(texts), func(from, to int) {
		for k := from; k < to; k++ {
			texts[k] = change(c.Levels[k])
		}
	})
	if slices.Equal(texts, c.Levels) {
		return Column{Kind: Texts, Codes: c.Codes, Levels: c.Levels}
	}
	if lostOneAffix(c.Levels, texts) {
		return Column{Kind: Texts, Codes: c.Codes, Levels: texts}
	}
	return Spread(OfTexts("", texts), c.Codes)
}

// lostOneAffix reports whether all texts are their levels less the same start and end, which leaves them distinct.
func lostOneAffix(levels, texts []string) bool {
	prefix, suffix, _ := strings.Cut(levels[0], texts[0])
	for k, text := range texts {
		rest, starts := strings.CutPrefix(levels[k], prefix)
		rest, ends := strings.CutSuffix(rest, suffix)
		if !starts || !ends || rest != text || text == "" {
			return false
		}
	}
	return true
}

// Paste joins two columns of texts element by element. A missing text adds nothing.
func Paste(a, b Column) Column {
	of, firsts := Distinct(PairClasses(a.Codes, b.Codes))
	joined := large.Make[string](len(firsts))
	parallel.Spans(len(firsts), func(from, to int) {
		var all strings.Builder // which spares each text an allocation
		ends := make([]int, to-from+1)
		for k, row := range firsts[from:to] {
			all.WriteString(a.Text(row))
			all.WriteString(b.Text(row))
			ends[k+1] = all.Len()
		}
		for k := range to - from {
			joined[from+k] = all.String()[ends[k]:ends[k+1]]
		}
	})
	// If one side's texts have one length, as codes and separators do, distinct pairs give distinct texts.
	if a.FirstMissing() < 0 && b.FirstMissing() < 0 && (haveOneLength(a.Trimmed().Levels) || haveOneLength(b.Trimmed().Levels)) {
		return Column{Kind: Texts, Codes: of, Levels: joined}
	}
	return Spread(OfTexts("", joined), of)
}

func haveOneLength(texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return len(text) != len(texts[0]) })
}

// usedCodes returns the numbers below bound that occur, in rising order.
func usedCodes(all []int32, bound int) []int32 {
	used := large.Make[bool](bound)
	for span := range slices.Chunk(all, max(parallel.Span, len(used))) {
		for _, code := range span {
			if code >= 0 {
				used[code] = true
			}
		}
		if !slices.Contains(used, false) {
			break
		}
	}
	codes := large.Make[int32](min(bound, len(all)))[:0]
	for code := range used {
		if used[code] {
			codes = append(codes, int32(code))
		}
	}
	return codes
}
