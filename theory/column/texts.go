package column

import (
	"maps"
	"slices"
)

// OfTexts codes texts, of which the empty one is missing.
func OfTexts(name string, texts []string) Column {
	const sample = 4096
	var levels coder
	codes := levels.codes(texts[:min(sample, len(texts))])
	if len(levels.levels) > sample*99/100 { // probably identifiers, for which growing the map costs more than filling it
		known := make(map[string]int32, len(texts))
		maps.Copy(known, levels.known)
		levels = coder{slices.Grow(levels.levels, len(texts)), known}
	}
	codes = append(codes, levels.codes(texts[len(codes):])...)
	return Column{Name: name, Kind: Texts, Codes: codes, Levels: levels.levels}
}

// A coder numbers texts in the order in which it first meets them.
type coder struct {
	levels []string
	known  map[string]int32
}

func (c *coder) codes(texts []string) []int32 {
	if c.known == nil && len(texts) > 0 {
		c.known = map[string]int32{"": -1}
	}
	codes := make([]int32, len(texts))
	for i, text := range texts {
		code, ok := c.known[text]
		if !ok {
			code = int32(len(c.levels))
			c.known[text], c.levels = code, append(c.levels, text)
		}
		codes[i] = code
	}
	return codes
}

// appendRecoded appends the new code of each old one.
func appendRecoded(to, old, renumbered []int32) []int32 {
	to = slices.Grow(to, len(old))
	for _, code := range old {
		if code >= 0 {
			code = renumbered[code]
		}
		to = append(to, code)
	}
	return to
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
	return OfTexts(c.Name, c.Strings())
}

// UsedLevels returns the levels that occur, in the order of Levels.
func (c Column) UsedLevels() []string {
	c = c.Trimmed()
	var levels []string
	for _, code := range c.usedCodes() {
		levels = append(levels, c.Levels[code])
	}
	return levels
}

func (c *Column) usedCodes() []int32 {
	used := make([]bool, len(c.Levels))
	for _, code := range c.Codes {
		if code >= 0 {
			used[code] = true
		}
	}
	var codes []int32
	for code := range used {
		if used[code] {
			codes = append(codes, int32(code))
		}
	}
	return codes
}
