package book

import (
	"regexp"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// addMacros reads the macros: setting: names with their expansions, definitions in TeX, or files of those.
func (r *reader) addMacros(c *config, v settings.Value) {
	c.macros = slices.Clip(c.macros)
	for _, item := range v.List() {
		if item.IsMap() {
			c.macros = append(c.macros, namedMacros(item)...)
			continue
		}
		var macros []markdown.Macro
		if strings.Contains(item.Text(), "{") || strings.HasPrefix(item.Text(), `\`) {
			macros = markdown.SettingMacros(item)
		} else if f, ok := r.file(item); ok {
			text, err := r.files.Text(f.Path)
			if r.diags.Add(diag.From(err, f.At)...); err != nil {
				continue
			}
			macros = markdown.FileMacros(f.Path, text)
		}
		if len(macros) == 0 {
			item.Fail(`write R: \mathbb{R}, or \newcommand{\R}{\mathbb{R}}`, "this defines no macro")
		}
		c.macros = append(c.macros, macros...)
	}
}

func namedMacros(v settings.Value) []markdown.Macro {
	var macros []markdown.Macro
	for _, pair := range v.Pairs() {
		if macro, ok := markdown.NewMacro(pair.Key.Pos(), pair.Name, pair.Value.Text()); ok {
			macros = append(macros, macro)
		} else {
			pair.Key.Fail("", "a macro's name has letters only, unlike %q", pair.Name)
		}
	}
	return macros
}

// harvestMacros takes the macros from what a Quarto book puts in the head of its pages: TeX, or MathJax's settings.
func (r *reader) harvestMacros(c *config, v settings.Value) {
	for _, item := range v.List() {
		if item.IsMap() {
			if file := item.Get("file"); file.Present() {
				item = file
			} else if item = item.Get("text"); !item.Present() {
				continue
			}
		}
		text, at, macros := item.Text(), item.Pos(), markdown.SettingMacros(item)
		if !strings.ContainsAny(text, "{<\n") {
			name, _ := project.Resolve(at.File, text)
			content, _ := r.files.Text(name)
			text, at, macros = string(content), diag.Pos{File: name}, markdown.FileMacros(name, content)
		}
		if _, list, ok := strings.Cut(strings.ReplaceAll(text, "Macros:", "macros:"), "macros:"); ok {
			macros = mathJaxMacros(at, list)
		}
		c.macros = slices.Concat(c.macros, macros)
	}
}

// mathJaxMacros reads the JavaScript { R: "\\mathbb{R}", norm: ["\\|#1\\|", 1] } at the start of list.
func mathJaxMacros(at diag.Pos, list string) []markdown.Macro {
	entry := regexp.MustCompile(`^(?:[\s{,]|//.*)*["']?(\w+)["']?\s*:\s*\[?\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')(?:[\s,\d]*\])?`)
	escape := regexp.MustCompile(`\\(.)`)
	var macros []markdown.Macro
	for match := entry.FindStringSubmatch(list); match != nil; match = entry.FindStringSubmatch(list) {
		if macro, ok := markdown.NewMacro(at, match[1], escape.ReplaceAllString(match[2]+match[3], "$1")); ok {
			macros = append(macros, macro)
		}
		list = list[len(match[0]):]
	}
	return macros
}
