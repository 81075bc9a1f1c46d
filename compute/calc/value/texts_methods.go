package value

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// textMethods are what a column applies to each of its elements. All but contains and len are a single text's too.
var textMethods = []string{
	"capitalize", "contains", "endswith", "len", "lower", "removeprefix", "removesuffix", "replace", "split", "startswith",
	"strip", "title", "upper",
}

func (t *Texts) AttrNames() []string { return append(slices.Clip(textMethods), "str", "tolist") }

func (t *Texts) Attr(name string) (starlark.Value, error) {
	switch {
	case name == "tolist":
		return Method(name, func() (starlark.Value, error) { return toList(t), nil }), nil
	case name == "replace":
		return method(t.replace).named(name), nil
	case name == "str": // pandas' way to the methods of each text
		methods := &Record{Names: textMethods}
		for _, name := range textMethods {
			methods.Values = append(methods.Values, t.each(name).named(name))
		}
		return methods, nil
	case slices.Contains(textMethods, name):
		return t.each(name).named(name), nil
	}
	return nil, notAMethod(t, name)
}

var affixTests = map[string]func(text, affix string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix}

// each returns the method that calls the one of that name on each text.
func (t *Texts) each(name string) method {
	switch name {
	case "contains":
		return t.contains
	case "len":
		return t.lengths
	case "split":
		return t.split
	}
	return func(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if test, ok := affixTests[name]; ok && len(args) == 1 && len(kwargs) == 0 && isText(args[0]) {
			affix, _ := starlark.AsString(args[0])
			return t.Where(func(text string) bool { return test(text, affix) }), nil
		}
		if change := textChange(name, args); change != nil && len(kwargs) == 0 && !t.AllMissing() {
			return Wrap(frame.Column{Column: t.Respelt(change), Origin: t.Origin}), nil
		}
		var reader TextReader
		return t.mapped(func(text starlark.String) (starlark.Value, error) {
			return starlark.Call(thread, reader.Method(text, name), args, kwargs)
		})
	}
}

// contains looks for a text as it is. pandas and polars take a pattern, so it stops where only a pattern would find something.
func (t *Texts) contains(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var part string
	if err := starlark.UnpackPositionalArgs("contains", args, kwargs, 1, &part); err != nil {
		return nil, err
	}
	found := t.Where(func(text string) bool { return strings.Contains(text, part) })
	if len(part) < 2 || regexp.QuoteMeta(part) == part || column.CountTrues(found.Truths) > 0 {
		return found, nil
	}
	pattern, err := regexp.Compile(part)
	hasMoreThanDots := strings.ContainsAny(part, `|^$[\*+?`)
	if err == nil && hasMoreThanDots && !pattern.MatchString("") && column.CountTrues(t.Where(pattern.MatchString).Truths) > 0 {
		return nil, Hinted(fmt.Sprintf("join several tests with |, or write [%q in x for x in …] to look for just that", part),
			"contains: %q looks like a pattern, but is taken letter by letter, and no text has it", part)
	}
	return found, nil
}

func (t *Texts) lengths(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	c := t.Trimmed()
	lengths := make([]float64, len(c.Levels))
	for code, level := range c.Levels {
		lengths[code] = float64(utf8.RuneCountInString(level))
	}
	counted := frame.Numbers(column.Pick(lengths, c.Codes, math.NaN())).AsWhole(true).From(t.Origin)
	return Wrap(counted), starlark.UnpackPositionalArgs("len", args, kwargs, 0)
}

// split gives a column for each part, so that [0] is the first as it is for one text. A text with fewer parts is missing in the rest.
func (t *Texts) split(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	of, firsts := column.Distinct(t.Classes())
	var parts [][]string // by part, and then by distinct text
	var pieces []string
	for code, row := range firsts {
		if t.IsMissing(row) {
			continue
		}
		var err error
		if pieces, err = appendPieces(pieces[:0], thread, t.Text(row), args, kwargs); err != nil {
			return nil, err
		}
		for k, piece := range pieces {
			if k == len(parts) {
				if err := CheckSize(t.Len(), len(pieces)); err != nil {
					return nil, err
				}
				parts = append(parts, make([]string, len(firsts)))
			}
			parts[k][code] = piece
		}
	}
	columns := make([]starlark.Value, len(parts))
	parallel.Each(len(parts), func(k int) {
		columns[k] = Wrap(frame.Column{Column: column.Spread(column.OfTexts("", parts[k]), of), Origin: t.Origin})
	})
	return starlark.NewList(columns), nil
}

// appendPieces appends what text.split gives.
func appendPieces(to []string, thread *starlark.Thread, text string, args starlark.Tuple, kwargs []starlark.Tuple) ([]string, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if separator, _ := starlark.AsString(args[0]); separator != "" {
			return slices.AppendSeq(to, strings.SplitSeq(text, separator)), nil
		}
	}
	split, _ := starlark.String(text).Attr("split")
	pieces, err := starlark.Call(thread, split, args, kwargs)
	if err != nil {
		return nil, err
	}
	for piece := range pieces.(*starlark.List).Elements() {
		to = append(to, string(piece.(starlark.String)))
	}
	return to, nil
}

// textChange returns what a method does to each text, or nil unless its arguments are the usual ones.
func textChange(name string, args starlark.Tuple) func(string) string {
	var given []string
	for _, arg := range args {
		text, ok := starlark.AsString(arg)
		if !ok {
			return nil
		}
		given = append(given, text)
	}
	switch {
	case len(given) == 0:
		return map[string]func(string) string{
			"lower": Lower, "upper": Upper, "title": title, "capitalize": capitalize, "strip": strings.TrimSpace,
		}[name]
	case len(given) == 1 && name == "removeprefix":
		return func(text string) string { return strings.TrimPrefix(text, given[0]) }
	case len(given) == 1 && name == "removesuffix":
		return func(text string) string { return strings.TrimSuffix(text, given[0]) }
	case len(given) == 2 && name == "replace":
		return func(text string) string { return strings.ReplaceAll(text, given[0], given[1]) }
	}
	return nil
}

// mapped returns the column of f(text), with one call for each distinct text. Missing values stay missing.
func (t *Texts) mapped(f func(starlark.String) (starlark.Value, error)) (starlark.Value, error) {
	of, firsts := column.Distinct(t.Classes())
	results := slices.Repeat(starlark.Tuple{starlark.None}, len(firsts))
	for k, row := range firsts {
		if t.IsMissing(row) {
			continue
		}
		var err error
		if results[k], err = f(starlark.String(t.Text(row))); err != nil {
			return nil, err
		}
	}
	c, err := AsModel(results)
	if err != nil {
		return nil, err
	}
	return Wrap(frame.Column{Column: column.Spread(c.Column, of), Origin: t.Origin}), nil
}

// replace changes whole values, as in pandas. A single text's replace changes parts, so it stops where the two would differ.
func (t *Texts) replace(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var changes *Dict
	if starlark.UnpackPositionalArgs("replace", args, kwargs, 1, &changes) == nil {
		return t.mapped(func(text starlark.String) (starlark.Value, error) {
			if changed, found, err := changes.Get(text); found {
				return changed, err
			}
			return text, nil
		})
	}
	var from, to string
	var count int
	if err := starlark.UnpackPositionalArgs("replace", args, kwargs, 2, &from, &to, &count); err != nil {
		return nil, err
	}
	i := slices.Index(t.Where(func(text string) bool { return text != from && strings.Contains(text, from) }).Truths, column.Yes)
	if i >= 0 && len(args) == 2 {
		hint := fmt.Sprintf("write .replace({%q: %q}) for whole values, or .str.replace(%[1]q, %[2]q) for parts of them", from, to)
		return nil, Hinted(hint, "replace: %q is only a part of %q%s", from, t.Text(i), t.Origin.At(i))
	}
	return t.each("replace")(thread, args, kwargs)
}
