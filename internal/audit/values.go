package audit

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/lazy"
	"litreport/internal/result"
)

// mostListed bounds the causes that are kept for one result.
const mostListed = 10

// A differ compares two versions of one cell's result. It walks them by reflection, so that no field
// that the ledger gains can go unverified.
type differ struct {
	rule
	// slack applies to lone numbers: it is set inside a check.
	slack float64

	here   *place
	listed []Difference
	// drift is the largest difference within tolerance.
	drift  *Difference
	images []ImagePair
}

// compareResults classes a cell's result. Only the new side's tolerances count, since a forger could widen the old side's.
func compareResults(old, now *result.Cell, ceiling float64) Comparison {
	var d differ
	d.exactly("verdict", old.Verdict, now.Verdict)
	d.exactly("number of outputs", len(old.Outputs), len(now.Outputs))
	for i := range min(len(old.Outputs), len(now.Outputs)) {
		a, b, path := old.Outputs[i], now.Outputs[i], ""
		if len(now.Outputs) > 1 {
			path = fmt.Sprintf("outputs[%d]", i)
		}
		if a.Check != nil && b.Check != nil && a.Check.Verdict == old.Verdict && b.Check.Verdict == now.Verdict {
			a.Check = new(*a.Check)
			a.Check.Verdict = now.Verdict // the cell's verdict has said it
		}
		d.rule, a.Tolerance = ruleFor(b, ceiling), b.Tolerance
		a.After, a.Collapsed, a.Words, b.Words = b.After, b.Collapsed, nil, nil // layout and wording are no result
		d.enter(place{index: i}, path, reflect.ValueOf(a), reflect.ValueOf(b))
	}
	c := Comparison{Subject: subjectOf(now), Class: Identical, Count: len(d.listed), Differences: d.listed, Images: d.images}
	switch {
	case c.Count > 0:
		c.Class = Different
	case d.drift != nil:
		c.Class, c.Differences = WithinTolerance, []Difference{*d.drift}
	}
	if old.ID != now.ID {
		c.OldID = old.ID
	}
	return c
}

// enter walks one field or element.
func (d *differ) enter(at place, path string, a, b reflect.Value) {
	at.above, at.old, at.now = d.here, a.Interface(), b.Interface()
	d.here = &at
	d.walk(path, a, b)
	d.here = at.above
}

func (d *differ) walk(path string, a, b reflect.Value) {
	switch now := b.Interface().(type) {
	case result.Layer:
		old := a.Interface().(result.Layer)
		old.Level = now.Level                             // it only chooses a colour
		if old.Mark == result.Points && len(old.Z) == 0 { // release 0.1.0 did not count the points that it thinned out
			old.Z = now.Z
		}
		a = reflect.ValueOf(old)
	case result.Floats:
		d.numbers(path, a.Interface().(result.Floats), now, true)
		return
	case result.Float:
		d.number(path, -1, a.Float(), b.Float(), d.slack)
		return
	case string:
		d.text(path, a.String(), now)
		return
	case *result.Image:
		if old := a.Interface().(*result.Image); d.imageDiffers(path, old, now) {
			return
		}
	case result.Column:
		old := a.Interface().(result.Column)
		old.Texts = d.excuseRounding(old.Texts, now.Texts, old.Numbers, now.Numbers)
		if old.Format == "d" && now.Format == "" { // release 0.1.0 gave whole numbers that format unasked
			old.Format = ""
		}
		a = reflect.ValueOf(old)
	case result.Value:
		if old := a.Interface().(result.Value); len(now.Shape) == 0 && len(old.Numbers) == 1 && len(now.Numbers) == 1 {
			d.numbers(path, old.Numbers, now.Numbers, false)
			old.Text = d.excuseRounding([]string{old.Text}, []string{now.Text}, old.Numbers, now.Numbers)[0]
			old.Numbers = now.Numbers
			a = reflect.ValueOf(old)
		}
	case result.Check:
		d.slack = d.slackOfGap(&now)
		defer func() { d.slack = 0 }()
	}
	switch b.Kind() {
	case reflect.Pointer:
		if a.IsNil() || b.IsNil() {
			d.exactly(path, presence(a), presence(b))
		} else {
			d.enter(place{index: -1}, path, a.Elem(), b.Elem())
		}
	case reflect.Struct:
		d.fields(path, a, b)
	case reflect.Slice:
		d.exactly(within(path, "length"), a.Len(), b.Len())
		for i := range min(a.Len(), b.Len()) {
			if x, y := a.Index(i), b.Index(i); !y.Comparable() || !x.Equal(y) {
				d.enter(place{index: i}, path+indexOf(y, i), x, y)
			}
		}
	default:
		d.exactly(path, a.Interface(), b.Interface())
	}
}

func presence(pointer reflect.Value) string {
	if pointer.IsNil() {
		return "absent"
	}
	return "present"
}

func (d *differ) fields(path string, a, b reflect.Value) {
	for i := range b.NumField() {
		if a.Field(i).IsZero() && b.Field(i).IsZero() {
			continue
		}
		switch name, _, _ := strings.Cut(b.Type().Field(i).Tag.Get("json"), ","); name {
		case "value", "numbers", "columns", "texts": // they would lengthen a path and tell nothing
			d.enter(place{field: name, index: -1}, path, a.Field(i), b.Field(i))
		case "format": // its digits are no quantity
			d.exactly(within(path, name), a.Field(i).Interface(), b.Field(i).Interface())
		default:
			d.enter(place{field: name, index: -1}, within(path, name), a.Field(i), b.Field(i))
		}
	}
}

func within(path, field string) string { return strings.TrimPrefix(path+"."+field, ".") }

// indexOf names a column or a layer as its reader knows it.
func indexOf(element reflect.Value, i int) string {
	if element.Kind() == reflect.Struct {
		if name := element.FieldByName("Name"); name.IsValid() && name.String() != "" {
			return fmt.Sprintf("[%q]", abridged(name.String()))
		}
	}
	return fmt.Sprintf("[%d]", i)
}

func (d *differ) exactly(path string, old, now any) {
	if old != now {
		d.add(Difference{Path: path, Old: abridged(fmt.Sprint(old)), New: abridged(fmt.Sprint(now))})
	}
}

func (d *differ) add(difference Difference) {
	difference.at = d.here
	d.listed = append(d.listed, difference)
}

func (d *differ) numbers(path string, old, now []float64, indexed bool) {
	if slices.Equal(old, now) {
		return
	}
	d.exactly(within(path, "length"), len(old), len(now))
	noise := d.noiseIn(old, now)
	for i := range min(len(old), len(now)) {
		index := -1
		if indexed {
			index = i
		}
		d.number(path, index, old[i], now[i], noise(i))
	}
}

// number compares a lone number, or the element of a list at an index of 0 or more.
func (d *differ) number(path string, index int, old, now, slack float64) {
	describe := func() Difference {
		difference := Difference{
			Path: path, Old: result.Float(old).String(), New: result.Float(now).String(),
			at: d.here, isNumber: true, numbers: [2]float64{old, now},
		}
		if index >= 0 {
			difference.Path, difference.at = fmt.Sprintf("%s[%d]", path, index), &place{above: d.here, index: index}
		}
		difference.measure(old, now)
		return difference
	}
	switch {
	case same(old, now):
	case !d.allows(old, now, slack):
		d.listed = append(d.listed, describe())
	case d.drift == nil || math.Abs(now-old) > math.Abs(float64(d.drift.Change)):
		d.drift = new(describe())
	}
}

func (d *Difference) measure(old, now float64) {
	if change := now - old; change != 0 && !math.IsNaN(change) {
		d.Change, d.Relative = result.Float(change), result.Float(change/math.Abs(old))
	}
}

// digitsInText matches any number in a text, with the spaces that pad it to a width.
var digitsInText = lazy.Regexp(` *-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)

// text compares the words of two texts exactly, and their numbers as numbers.
func (d *differ) text(path, old, now string) {
	if old == now {
		return
	}
	a, b, count := numbersIn(old), numbersIn(now), len(d.listed)
	if slices.Equal(digitsInText().Split(old, -1), digitsInText().Split(now, -1)) && !slices.Equal(a, b) {
		// A text's numbers are of all kinds, so a huge one must not excuse a change in the others.
		noise := d.noise
		d.noise = min(noise, mostNoiseInText/largest(b))
		d.numbers(path, a, b, false)
		d.noise = noise
		if len(d.listed) == count {
			return
		}
		// Where a number did change, the words around it say more than the number alone.
		d.listed = d.listed[:count]
	}
	oldLines, newLines := strings.Split(old, "\n"), strings.Split(now, "\n")
	if len(oldLines) != len(newLines) {
		oldLines, newLines = []string{old}, []string{now}
	}
	for i := range newLines {
		if oldLines[i] != newLines[i] {
			before, after := excerpts(oldLines[i], newLines[i])
			d.add(Difference{Path: path, Old: strconv.Quote(before), New: strconv.Quote(after)})
		}
	}
}

func numbersIn(text string) (numbers []float64) {
	for _, digits := range digitsInText().FindAllString(text, -1) {
		x, _ := strconv.ParseFloat(strings.TrimSpace(digits), 64) // out of range, it is an infinity
		numbers = append(numbers, x)
	}
	return numbers
}

// excerpts returns what two texts say around the first place where they differ.
func excerpts(a, b string) (string, string) {
	const reach = 30
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	around := func(text string) string {
		from, to := max(at-reach, 0), min(at+reach, len(text))
		part := strings.ToValidUTF8(text[from:to], "")
		if from > 0 {
			part = "…" + part
		}
		if to < len(text) {
			part += "…"
		}
		return part
	}
	return around(a), around(b)
}

// abridged returns the start of a text, on one line.
func abridged(text string) string {
	line := oneLine(text)
	if start := fmt.Sprintf("%.60s", line); start != line {
		return start + "…"
	}
	return line
}
