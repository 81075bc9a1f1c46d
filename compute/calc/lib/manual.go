package lib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/diag"
)

// sections returns the topics that have functions, with neighbours of one title joined.
func sections() (joined []bind.Topic) {
	for _, topic := range Library().Topics {
		if last := len(joined) - 1; last >= 0 && joined[last].Title == topic.Title {
			joined[last] = joined[last].With(topic)
		} else if len(topic.Funcs) > 0 {
			joined = append(joined, topic)
		}
	}
	return joined
}

// Index lists every function with the first sentence of its doc.
func Index() string {
	var text strings.Builder
	for _, topic := range sections() {
		fmt.Fprintf(&text, "%s\n", topic.Title)
		for _, f := range topic.Funcs {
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
	for _, f := range Library().Funcs() {
		names = append(names, f.Name())
		if f.Name() == name {
			text := fmt.Sprintf("%s\n\n%s\n\nExample:\n    %s\n", f.Signature, f.Doc, strings.ReplaceAll(f.Example, "\n", "\n    "))
			if k := Library().Returned(f); k != nil {
				text += "\nIt returns " + typeHelp(k)
			}
			return text, nil
		}
	}
	for _, k := range Library().Kinds() {
		names = append(names, k.Name)
		if k.Name == name {
			return typeHelp(k), nil
		}
	}
	var owners []string
	for _, k := range Library().Kinds() {
		if slices.Contains(k.Members(), name[strings.LastIndex(name, ".")+1:]) {
			owners = append(owners, typeHelp(k))
		}
	}
	if owners != nil {
		return strings.Join(owners, "\n"), nil
	}
	return "", value.Hinted(cmp.Or(diag.DidYouMean(name, names), "report doc lists them all"),
		"there is no built-in function %q", name)
}

// members returns the spelling and the doc of each field and method.
func members(k *bind.Kind) [][2]string {
	var all [][2]string
	for _, f := range k.Fields {
		all = append(all, [2]string{"." + f.Name, f.Doc})
	}
	for _, m := range k.Methods {
		all = append(all, [2]string{"." + m.Signature, m.Doc})
	}
	return all
}

func typeHelp(k *bind.Kind) string {
	text := fmt.Sprintf("%s: %s\n", k.Name, k.Doc)
	for _, member := range members(k) {
		text += fmt.Sprintf("    %-18s %s\n", member[0], member[1])
	}
	return text
}

// Reference returns the reference page, in Markdown.
func Reference() string {
	var page strings.Builder
	page.WriteString("# Built-in functions\n\n`report doc NAME` prints any entry. " +
		"This page is written by `report doc --markdown`, and the tests run each example.\n" +
		"The constants are `pi`, `inf` and `nan`. Starlark's own `dict`, `enumerate`, `fail`, `float`, `int`, `list`, " +
		"`reversed`, `set`, `str`, `tuple`, `type` and `zip` work too.\n\n")
	for _, topic := range sections() {
		var links []string
		for _, f := range topic.Funcs {
			links = append(links, fmt.Sprintf("[%s](#%[1]s)", f.Name()))
		}
		fmt.Fprintf(&page, "- **%s:** %s\n", topic.Title, strings.Join(links, ", "))
	}
	for _, topic := range sections() {
		fmt.Fprintf(&page, "\n## %s\n", topic.Title)
		for _, f := range topic.Funcs {
			fmt.Fprintf(&page, "\n### %s\n\n`%s`", f.Name(), f.Signature)
			if k := Library().Returned(f); k != nil {
				fmt.Fprintf(&page, " → [%s](#type-%s)", k.Name, strings.ReplaceAll(k.Name, " ", "-"))
			}
			fmt.Fprintf(&page, "\n\n%s\n\n```python\n%s\n```\n", f.Doc, f.Example)
		}
	}
	page.WriteString("\n## Types of result\n")
	for _, k := range Library().Kinds() {
		fmt.Fprintf(&page, "\n### Type %s\n\n%s\n", k.Name, k.Doc)
		if k.Members() != nil {
			page.WriteString("\n")
			for _, member := range members(k) {
				fmt.Fprintf(&page, "- `%s`: %s\n", member[0], member[1])
			}
		}
	}
	return page.String()
}
