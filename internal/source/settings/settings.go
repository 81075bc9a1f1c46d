// Package settings reads YAML that an author typed, wherever it stands, and keeps the place of every value.
// A value of the wrong type is reported there, and reads as zero.
package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"litreport/internal/diag"
)

// A Line is one line of YAML, with the place of its first character.
type Line struct {
	Text string
	At   diag.Pos
}

// Lines splits text that starts on line first of file.
func Lines(file string, first int, text string) []Line {
	var lines []Line
	for line := range strings.Lines(text) {
		lines = append(lines, Line{strings.TrimSuffix(line, "\n"), diag.Pos{File: file, Line: first + len(lines), Column: 1}})
	}
	return lines
}

// A Value is a piece of YAML. The zero value stands for one that is absent.
type Value struct {
	node  *yaml.Node
	lines []Line
	diags *diag.List
}

// Parse reads lines. Their faults go to diags, now and as the values are read.
func Parse(lines []Line, diags *diag.List) Value {
	if len(lines) == 0 {
		return Value{}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text + "\n")
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text.String()), &document); err != nil {
		diags.Add(syntaxError(err, lines))
		return Value{}
	}
	if len(document.Content) == 0 {
		return Value{}
	}
	return Value{lines: lines, diags: diags}.at(document.Content[0])
}

// Parse reads one line of YAML as if it stood in v's place.
func (v Value) Parse(line string) Value { return Parse([]Line{{line, v.Pos()}}, v.diags) }

func syntaxError(err error, lines []Line) diag.Diagnostic {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	number, _ := strconv.Atoi(parts[1])
	// The library counts lines from 0 in these messages, and from 1 in the others.
	if regexp.MustCompile(`^did not find expected (key|node|'[,-]')`).MatchString(parts[2]) {
		number++
	}
	line := lines[min(max(number, 1), len(lines))-1]
	d := diag.Errorf(line.At, "this is not valid YAML: %s", parts[2])
	if strings.HasPrefix(strings.TrimLeft(line.Text, " "), "\t") {
		return d.WithHint("indent with spaces, not tabs")
	}
	if _, value, _ := strings.Cut(line.Text, ": "); strings.ContainsAny(value, ":\\`@*[{\"'%") {
		return d.WithHint("put the whole value in single quotes, in which only ' must be doubled")
	}
	return d
}

func (v Value) at(node *yaml.Node) Value {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	v.node = node
	return v
}

// Pos returns the value's place.
func (v Value) Pos() diag.Pos {
	if v.node == nil {
		return diag.Pos{}
	}
	pos := v.lines[min(v.node.Line, len(v.lines))-1].At
	pos.Column += v.node.Column - 1
	return pos
}

// Present reports whether there is a value other than null.
func (v Value) Present() bool { return v.node != nil && v.node.ShortTag() != "!!null" }

// IsMap reports whether the value holds keys and values.
func (v Value) IsMap() bool { return v.node != nil && v.node.Kind == yaml.MappingNode }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.node != nil && v.node.Kind == yaml.SequenceNode }

// Silent returns the value with nowhere to report its faults, which also makes it safe for concurrent use.
func (v Value) Silent() Value {
	v.diags = nil
	return v
}

func (v Value) report(d diag.Diagnostic) {
	if v.diags != nil {
		v.diags.Add(d)
	}
}

// Fail reports an error at the value.
func (v Value) Fail(hint, format string, args ...any) {
	v.report(diag.Errorf(v.Pos(), format, args...).WithHint(hint))
}

// Warn reports a warning at the value.
func (v Value) Warn(hint, format string, args ...any) {
	v.report(diag.Warnf(v.Pos(), format, args...).WithHint(hint))
}

// A Pair is one entry of a map.
type Pair struct {
	Name       string
	Key, Value Value
}

// Pairs returns a map's entries in the order typed.
func (v Value) Pairs() []Pair {
	if !v.IsMap() {
		if v.Present() {
			v.Fail("a space must follow each colon", "expected lines of the form key: value")
		}
		return nil
	}
	return v.pairs(map[*yaml.Node]bool{})
}

// pairs puts the entries of the maps that <<: names before the map's own, which win over them. Each map is merged once.
func (v Value) pairs(merged map[*yaml.Node]bool) []Pair {
	merged[v.node] = true
	var own, inherited []Pair
	var bases []Value
	seen := map[string]bool{}
	for entry := range slices.Chunk(v.node.Content, 2) {
		key, value := v.at(entry[0]), v.at(entry[1])
		if key.node.ShortTag() == "!!merge" {
			bases = append(bases, value.List()...)
			continue
		}
		if seen[key.node.Value] {
			key.Fail("", "%q is set twice", key.node.Value)
		}
		seen[key.node.Value] = true
		own = append(own, Pair{key.node.Value, key, value})
	}
	for _, base := range bases {
		if !base.IsMap() {
			base.Fail("write <<: *name, where &name marks a map", "only maps can be merged")
			continue
		}
		if merged[base.node] {
			continue
		}
		for _, pair := range base.pairs(merged) {
			if !seen[pair.Name] {
				inherited, seen[pair.Name] = append(inherited, pair), true
			}
		}
	}
	return append(inherited, own...)
}

// Get follows keys down through maps.
func (v Value) Get(keys ...string) Value {
	if len(keys) == 0 {
		return v
	}
	if v.IsMap() {
		for _, pair := range v.Silent().Pairs() {
			if pair.Name == keys[0] {
				return v.at(pair.Value.node).Get(keys[1:]...)
			}
		}
	}
	return Value{}
}

// HasAnchor reports whether the value is marked with &name, for use elsewhere.
func (v Value) HasAnchor() bool { return v.node != nil && v.node.Anchor != "" }

// List returns a list's items. Any other value counts as a list of one.
func (v Value) List() []Value {
	if !v.Present() {
		return nil
	}
	if !v.IsList() {
		return []Value{v}
	}
	items := make([]Value, len(v.node.Content))
	for i, item := range v.node.Content {
		items[i] = v.at(item)
	}
	return items
}

// A Mark says that the byte at Offset of a text was typed at At, and those after it on the same line, up to the next mark.
type Mark struct {
	Offset int
	At     diag.Pos
}

// Marks aligns Text with what was typed, which quotes, escapes and folded lines set apart from it.
func (v Value) Marks() []Mark {
	line, column := min(v.node.Line, len(v.lines))-1, v.node.Column-1
	switch {
	case v.node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		column = len(v.lines[line].Text)
	case v.quoted():
		column++
	}
	marks := []Mark{{0, v.Pos()}}
	typed, expected := []rune(v.lines[line].Text), v.Pos()
	for offset, r := range v.node.Value {
		for !unicode.IsSpace(r) && (column >= len(typed) || typed[column] != r) {
			if column++; column >= len(typed) {
				if line++; line == len(v.lines) {
					return marks
				}
				typed, column = []rune(v.lines[line].Text), 0
			}
		}
		if !unicode.IsSpace(r) {
			at := v.lines[line].At
			at.Column += column
			if at != expected {
				marks, expected = append(marks, Mark{offset, at}), at
			}
			column++
		}
		expected.Column++
	}
	return marks
}
