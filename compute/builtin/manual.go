package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"litreport/compute/calc/value"
	"litreport/internal/diag"
)

// topicOrder puts the general topics first. The others follow by name.
var topicOrder = []string{"Data", "Frames", "Arrays", "Element by element", "Summaries", "Linear algebra", "Chance", "Checks", "Output"}

func orderedTopics() []string {
	rank := func(topic string) uint { return uint(slices.Index(topicOrder, topic)) }
	return slices.SortedFunc(maps.Keys(topics), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) })
}

// Funcs returns every built-in function, topic by topic.
func Funcs() []Func {
	var funcs []Func
	for _, topic := range orderedTopics() {
		funcs = append(funcs, topics[topic]...)
	}
	return funcs
}

func orderedKinds() []*kind {
	return slices.SortedFunc(maps.Values(kinds), func(a, b *kind) int { return cmp.Compare(a.name, b.name) })
}

// returned is the declared type of a function's result, or nil.
func (f Func) returned() *kind {
	if t := reflect.TypeOf(f.Do); t.NumOut() > 0 {
		return kinds[t.Out(0)]
	}
	return nil
}

// Index lists every function with the first sentence of its doc.
func Index() string {
	var text strings.Builder
	for _, topic := range orderedTopics() {
		fmt.Fprintf(&text, "%s\n", topic)
		for _, f := range topics[topic] {
			summary, _, _ := strings.Cut(f.Doc, ". ")
			fmt.Fprintf(&text, "  %-22s %s\n", f.Name(), strings.TrimSuffix(summary, "."))
		}
		text.WriteString("\n")
	}
	return text.String() + "report doc NAME explains one of them.\n"
}

// Help explains a function, a type of result, or the types that have a field or a method of that name.
func Help(name string) (string, error) {
	var names []string
	for _, f := range Funcs() {
		if names = append(names, f.Name()); f.Name() == name {
			text := fmt.Sprintf("%s\n\n%s\n\nExample:\n    %s\n", f.Signature, f.Doc, strings.ReplaceAll(f.Example, "\n", "\n    "))
			if k := f.returned(); k != nil {
				text += "\nIt returns " + k.help()
			}
			return text, nil
		}
	}
	for _, k := range orderedKinds() {
		if names = append(names, k.name); k.name == name {
			return k.help(), nil
		}
	}
	var owners []string
	for _, k := range orderedKinds() {
		if slices.Contains((&Object{kind: k}).AttrNames(), name[strings.LastIndex(name, ".")+1:]) {
			owners = append(owners, k.help())
		}
	}
	if owners != nil {
		return strings.Join(owners, "\n"), nil
	}
	return "", value.Hinted(cmp.Or(diag.DidYouMean(name, names), "report doc lists them all"), "there is no built-in function %q", name)
}

// members returns the spelling and the doc of each field and method.
func (k *kind) members() [][2]string {
	var members [][2]string
	for _, f := range k.fields {
		members = append(members, [2]string{"." + f.Name, f.Doc})
	}
	for _, m := range k.methods {
		members = append(members, [2]string{"." + m.Signature, m.Doc})
	}
	return members
}

func (k *kind) help() string {
	text := fmt.Sprintf("%s: %s\n", k.name, k.doc)
	for _, member := range k.members() {
		text += fmt.Sprintf("    %-18s %s\n", member[0], member[1])
	}
	return text
}

// Reference returns the reference page, in Markdown.
func Reference() string {
	var page strings.Builder
	page.WriteString("# Built-in functions\n\n`report doc NAME` prints any entry. This page is written by `report doc --markdown`, and the tests run each example.\n" +
		"The constants are `pi`, `inf` and `nan`. Starlark's own `dict`, `enumerate`, `fail`, `float`, `int`, `list`, `reversed`, `set`, `str`, `tuple`, `type` and `zip` work too.\n\n")
	for _, topic := range orderedTopics() {
		var links []string
		for _, f := range topics[topic] {
			links = append(links, fmt.Sprintf("[%s](#%[1]s)", f.Name()))
		}
		fmt.Fprintf(&page, "- **%s:** %s\n", topic, strings.Join(links, ", "))
	}
	for _, topic := range orderedTopics() {
		fmt.Fprintf(&page, "\n## %s\n", topic)
		for _, f := range topics[topic] {
			fmt.Fprintf(&page, "\n### %s\n\n`%s`", f.Name(), f.Signature)
			if k := f.returned(); k != nil {
				fmt.Fprintf(&page, " → [%s](#type-%s)", k.name, strings.ReplaceAll(k.name, " ", "-"))
			}
			fmt.Fprintf(&page, "\n\n%s\n\n```python\n%s\n```\n", f.Doc, f.Example)
		}
	}
	page.WriteString("\n## Types of result\n")
	for _, k := range orderedKinds() {
		fmt.Fprintf(&page, "\n### Type %s\n\n%s\n", k.name, k.doc)
		if members := k.members(); members != nil {
			page.WriteString("\n")
			for _, member := range members {
				fmt.Fprintf(&page, "- `%s`: %s\n", member[0], member[1])
			}
		}
	}
	return page.String()
}
