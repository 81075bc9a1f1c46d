package audit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"litreport/internal/result"
)

// A pairing says which cell of the old side each cell of the new side is. An unlabelled cell's id comes from
// its chapter and its code, so it changes when the cell is moved to another chapter or edited.
type pairing struct {
	old, now []*result.Cell
	// earlier leads from a new cell to its old one, and later back.
	earlier, later map[*result.Cell]*result.Cell
}

func pair(old, now []*result.Cell) *pairing {
	p := &pairing{old, now, map[*result.Cell]*result.Cell{}, map[*result.Cell]*result.Cell{}}
	// Values with one expression are told apart by what they need, since the numbers in their ids shift when prose moves.
	p.byKey(func(c *result.Cell) [2]string { return [2]string{c.ID, recipe(c)} })
	p.byKey(func(c *result.Cell) [2]string {
		if !isProse(c) {
			return [2]string{c.ID}
		}
		return [2]string{"", recipe(c)}
	})
	// Typed numbers with one expression are told apart by what is typed, since the numbers in their ids can shift.
	p.byKey(func(c *result.Cell) [2]string { return [2]string{c.ID, typedText(c)} })
	p.byKey(func(c *result.Cell) [2]string { return [2]string{c.Kind + c.CodeHash, typedText(c)} })
	p.byKey(func(c *result.Cell) [2]string { return [2]string{c.ID} })
	p.byKey(func(c *result.Cell) [2]string { return [2]string{c.Kind + c.CodeHash} })
	p.byLikeness()
	return p
}

// isProse reports whether a cell stands in a sentence, and so moves with it.
func isProse(c *result.Cell) bool { return c.Kind == "inline" || c.Kind == "typed" }

// wording is what a cell says, and recipe adds what it reads.
func wording(c *result.Cell) string { return c.Kind + c.CodeHash + typedText(c) }
func recipe(c *result.Cell) string {
	return strings.Join(slices.Concat([]string{wording(c)}, c.Needs.Cells, c.Needs.Files), "\n")
}

// mentions holds one side's values in prose, by their wording.
type mentions map[string][]*result.Cell

func mentionsIn(cells []*result.Cell) mentions {
	m := mentions{}
	for _, c := range cells {
		if isProse(c) {
			m[wording(c)] = append(m[wording(c)], c)
		}
	}
	return m
}

// twinOf returns a mention of what c says, by its recipe or else by its result, or nil. A chapter lists a value once
// however often it is mentioned, so a sentence that moves to another chapter can make two entries of one, or one of two.
func (m mentions) twinOf(c *result.Cell) *result.Cell {
	twins := m[wording(c)]
	for _, alike := range []func(*result.Cell) bool{
		func(twin *result.Cell) bool { return recipe(twin) == recipe(c) },
		func(twin *result.Cell) bool { return compareResults(twin, c, 0).Class == Identical },
	} {
		if i := slices.IndexFunc(twins, alike); i >= 0 {
			return twins[i]
		}
	}
	return nil
}

func typedText(c *result.Cell) string {
	if c.Kind == "typed" && len(c.Outputs) > 0 && c.Outputs[0].Check != nil && c.Outputs[0].Check.Left != nil {
		return c.Outputs[0].Check.Left.Text
	}
	return ""
}

func (p *pairing) join(old, now *result.Cell) { p.earlier[now], p.later[old] = old, now }

// byKey pairs, in order, the cells that are left and have the same key.
func (p *pairing) byKey(key func(*result.Cell) [2]string) {
	waiting := map[[2]string][]*result.Cell{}
	for _, c := range p.old {
		if p.later[c] == nil {
			waiting[key(c)] = append(waiting[key(c)], c)
		}
	}
	for _, c := range p.now {
		if k := key(c); p.earlier[c] == nil && len(waiting[k]) > 0 {
			p.join(waiting[k][0], c)
			waiting[k] = waiting[k][1:]
		}
	}
}

// A stray is a cell that has no partner yet.
type stray struct {
	*result.Cell
	// above is the nearest block above it that has one, as the new side has it.
	above *result.Cell
	words []string
}

// strays returns the cells with no partner, by file.
func strays(cells []*result.Cell, onNewSide func(*result.Cell) *result.Cell) map[string][]stray {
	byFile, above := map[string][]stray{}, map[string]*result.Cell{}
	byLine := func(a, b *result.Cell) int { return cmp.Or(a.At.Line-b.At.Line, a.At.Column-b.At.Column) }
	for _, c := range slices.SortedStableFunc(slices.Values(cells), byLine) {
		if paired := onNewSide(c); paired == nil {
			words := strings.FieldsFunc(c.Code, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
			byFile[c.At.File] = append(byFile[c.At.File], stray{c, above[c.At.File], slices.Compact(slices.Sorted(slices.Values(words)))})
		} else if c.Kind == "block" {
			above[c.At.File] = paired
		}
	}
	return byFile
}

// byLikeness pairs cells that were evidently edited, the most evident first.
func (p *pairing) byLikeness() {
	const evident, mostCandidates = 0.6, 100_000
	type candidate struct {
		old, now *result.Cell
		score    float64
	}
	old := strays(p.old, func(c *result.Cell) *result.Cell { return p.later[c] })
	now := strays(p.now, func(c *result.Cell) *result.Cell { return p.later[p.earlier[c]] })
	for file := range now {
		if len(old[file])*len(now[file]) > mostCandidates {
			continue // the file was rewritten
		}
		var candidates []candidate
		for _, a := range old[file] {
			for _, b := range now[file] {
				if score := likeness(a, b); score >= evident {
					candidates = append(candidates, candidate{a.Cell, b.Cell, score})
				}
			}
		}
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		for _, c := range candidates {
			if p.later[c.old] == nil && p.earlier[c.now] == nil {
				p.join(c.old, c.now)
			}
		}
	}
}

// likeness is the share of their words that two cells have in common, plus a clue's worth for each of:
// the same line, the same block above, and code that is hidden, so that the words cannot speak against it.
func likeness(a, b stray) (score float64) {
	const clue = 0.3125
	if a.Kind != b.Kind || a.Label != "" && b.Label != "" {
		return 0
	}
	for _, word := range a.words {
		if _, shared := slices.BinarySearch(b.words, word); shared {
			score += 2 / float64(len(a.words)+len(b.words))
		}
	}
	for _, given := range []bool{a.At.Line == b.At.Line, a.above == b.above, a.Code == "" || b.Code == ""} {
		if given {
			score += clue
		}
	}
	return score
}
