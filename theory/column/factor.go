package column

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Factor returns c as texts with ordered levels, all of which occur. Numbers, dates and Booleans rise.
// Texts keep their order if they have one, and otherwise go as in R: by Unicode's collation, so "<5" comes before "5–9".
func (c Column) Factor() Column {
	return c.FactorBy(func(texts []string) {
		type keyed struct {
			key  []byte
			text string
		}
		collator, space, all := collate.New(language.Und), new(collate.Buffer), make([]keyed, len(texts))
		for k, text := range texts {
			all[k] = keyed{collator.KeyFromString(space, text), text}
		}
		slices.SortFunc(all, func(a, b keyed) int {
			if order := bytes.Compare(a.key, b.key); order != 0 {
				return order
			}
			return cmp.Compare(a.text, b.text)
		})
		for k := range all {
			texts[k] = all[k].text
		}
	})
}

// FactorBy is Factor with another way to sort texts that have no order.
func (c Column) FactorBy(sortTexts func([]string)) Column {
	codes, names := c.named()
	levels := slices.Clone(names)
	if c.Kind == Texts && !c.Ordered {
		sortTexts(levels)
	}
	var coder Coder
	coder.levels(levels)
	return Column{Name: c.Name, Kind: Texts, Codes: Pick(coder.levels(names), codes, -1), Levels: coder.Texts, Ordered: true}
}

// named numbers the values, and names each number that occurs. The numbers rise with the values, unless those are plain texts.
func (c Column) named() (codes []int32, names []string) {
	if c.Kind == Texts {
		c = c.Trimmed()
		names = make([]string, len(c.Levels))
		for _, code := range usedCodes(c.Codes, len(c.Levels)) {
			names[code] = c.Levels[code]
		}
		return c.Codes, names
	}
	ranks, count := c.Ranks()
	examples := make([]int, count)
	for row, rank := range ranks {
		if rank >= 0 {
			examples[rank] = row
		}
	}
	return ranks, c.Take(examples).levelNames()
}

// FactorOf returns c as texts with the given levels, in their order. Each value of c must be one of them.
// Labels, unless nil, rename the levels, and those that get one label merge.
func (c Column) FactorOf(levels Column, labels []string) (Column, error) {
	names := levels.levelNames()
	if labels == nil {
		labels = names
	}
	if len(labels) != len(names) {
		return Column{}, fmt.Errorf("there are %d levels, but %d labels", len(names), len(labels))
	}
	if slices.Contains(names, "") || slices.Contains(labels, "") {
		return Column{}, errors.New("a level or a label is missing")
	}
	var coder Coder
	codeOf := map[string]int32{}
	for k, name := range names {
		if _, repeated := codeOf[name]; repeated {
			return Column{}, fmt.Errorf("the level %q is listed twice", name)
		}
		codeOf[name] = coder.Code(labels[k])
	}
	f := c.Factor()
	codes := make([]int32, len(f.Levels))
	for k, name := range f.Levels {
		code, listed := codeOf[name]
		if !listed {
			return Column{}, &LevelError{Level: name, Row: slices.Index(f.Codes, int32(k))}
		}
		codes[k] = code
	}
	f.Codes, f.Levels = Pick(codes, f.Codes, -1), coder.Texts
	return f, nil
}

// A LevelError reports a value that is none of the levels, and the first row that has it.
type LevelError struct {
	Level string
	Row   int
}

func (e *LevelError) Error() string { return fmt.Sprintf("%q is not among the levels", e.Level) }

// levelNames spells each element. Fractions get 15 digits, so that 0.1 + 0.2 and 0.3 are one level.
func (c Column) levelNames() []string {
	names := make([]string, c.Len())
	for i := range names {
		switch {
		case c.IsMissing(i):
		case c.Kind == Texts:
			names[i] = c.Text(i)
		case c.Kind == Booleans:
			names[i] = [...]string{No: "False", Yes: "True"}[c.Truths[i]]
		case c.Kind == Dates:
			clock := time.UnixMicro(int64(math.Round(c.Values[i] * 1e6))).UTC()
			names[i] = strings.TrimSuffix(clock.Format("2006-01-02 15:04:05.999999"), " 00:00:00")
		case IsWhole(c.Values[i]):
			names[i] = strconv.FormatInt(int64(c.Values[i]), 10)
		default:
			names[i] = strconv.FormatFloat(c.Values[i], 'g', 15, 64)
		}
	}
	return names
}
