package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/source/label"
)

// Hiding fails closed: whatever looks meant to hide something, and would not, is an error in every edition.

// checkHidden looks at content that is left out for mistyped conditions, and for what it would hide if it were shown.
func (p *state) checkHidden(n ast.Node) {
	for child := range Children(n) {
		if hasAttrs(child) {
			a := AttrsOf(child)
			p.checkCondition(child, a)
			if a.isUnseen() || a.forSpeaker || slices.ContainsFunc(a.Pairs, isEditionCondition) {
				p.noteHidden(a.offset)
			}
		}
		p.checkHidden(child)
	}
}

func (p *state) checkCondition(n ast.Node, a *Attrs) {
	classed := slices.ContainsFunc(conditionClasses, a.Has)
	conditioned := slices.ContainsFunc(a.Pairs, isCondition)
	for _, class := range a.Classes {
		if hint := misspeltClass(class); hint != "" && !classed && !a.isUnseen() {
			p.fail(a.offset, hint, "unknown class %q", class)
			return
		}
	}
	const useDiv = "put a div with these attributes around all that they are to hide"
	switch {
	case classed && (is[*ast.Heading](n) || is[*ast.Paragraph](n) || is[*ast.TextBlock](n)):
		p.fail(a.offset, useDiv, "a heading or a caption cannot be conditional")
	case a.isUnseen() && is[*ast.Heading](n) && !p.isHiddenSlide(n):
		p.fail(a.offset, useDiv, "a heading cannot hide its section")
	case conditioned && !classed:
		p.fail(a.offset, "add .content-visible or .content-hidden", "this condition does not say whether it shows or hides")
	case a.Has("content-visible") && a.Has("content-hidden"):
		p.fail(a.offset, "remove one of them", "content-visible and content-hidden contradict each other")
	}
	for _, pair := range a.Pairs {
		switch hint := diag.DidYouMean(pair.Key, conditionKeys); {
		case isCondition(pair):
			p.checkNames(pair, a)
		case hint != "" || isProfileKey(pair.Key) || classed && (strings.HasPrefix(pair.Key, "when") || strings.HasPrefix(pair.Key, "unless")):
			p.fail(pair.offset, cmp.Or(hint, `write when-profile="…" or unless-profile="…"`), "unknown condition %q", pair.Key)
			return
		}
	}
	if a.Has("content-visible") && !conditioned {
		p.fail(a.offset, `add a condition, such as when-profile="teacher"`, "content-visible has no condition, so every edition would show it")
	}
	if profile := p.namedProfile(a); profile != "" && !isGuarded(n) {
		p.fail(a.offset, `write {.content-visible when-profile="`+profile+`"}; for a mere style, choose another name`,
			"these attributes name the profile %s, but every edition would show their content", profile)
	}
}

func misspeltClass(class string) string {
	return diag.DidYouMean(class, []string{"content-visible", "content-hidden", "hidden"})
}

func isProfileKey(key string) bool { return key == "profile" || key == "profiles" }

// isGuarded reports whether n, or something around it, has a class that does hide.
func isGuarded(n ast.Node) bool {
	for ; n != nil; n = n.Parent() {
		if a := AttrsOf(n); a.isConditional() || a.isUnseen() {
			return true
		}
	}
	return false
}

// namedProfile returns the profile that a class such as .teacher-only, or a pair such as audience="teacher", names.
func (p *state) namedProfile(a *Attrs) string {
	for _, profile := range p.Profiles {
		byClass := func(class string) bool { return classNames(class, profile) }
		byPair := func(pair Attr) bool { return pairNames(pair, profile) }
		if slices.ContainsFunc(a.Classes, byClass) || slices.ContainsFunc(a.Pairs, byPair) {
			return profile
		}
	}
	return ""
}

func classNames(class, profile string) bool {
	isBox := func(k label.Kind) bool { return strings.EqualFold(k.Name, class) }
	if class == "proof" || strings.HasPrefix(class, "callout-") || slices.ContainsFunc(label.Kinds, isBox) {
		return false
	}
	words := func(name string) string {
		return strings.ReplaceAll("-"+strings.ToLower(strings.ReplaceAll(name, "_", "-"))+"-", "s-", "-") // a plural is as good
	}
	// A style such as .student-answer gives nothing away.
	if IsPublic(profile) {
		return words(class) == words(profile) || words(class) == words(profile+"-only")
	}
	return strings.Contains(words(class), words(profile)) || strings.EqualFold(class, profile+"only")
}

func pairNames(pair Attr, profile string) bool {
	switch strings.TrimPrefix(pair.Key, "data-") {
	case profile, "profile", "edition", "audience", "only", "for", "when", "if", "show", "visible", "class":
		return pair.Key == profile || slices.Contains(names(pair.Value), profile)
	}
	return false
}

// checkNames refuses a condition that names no known profile, format or setting.
func (p *state) checkNames(pair Attr, a *Attrs) {
	_, subject, _ := strings.Cut(pair.Key, "-")
	listed := names(pair.Value)
	if len(listed) == 0 {
		p.fail(pair.offset, "", "%s names no %s", pair.Key, subject)
	}
	for _, name := range listed {
		switch {
		case subject == "meta":
			p.checkSwitch(name, pair, a)
		case subject == "format":
			p.checkFormat(name, pair)
		case !slices.Contains(p.Profiles, name):
			fault := UnknownProfile(p.doc.pos(pair.valueOffset), name, p.Profiles)
			fault.Warning = p.Lenient && len(p.formatsShowing(a, p.allFormats())) == 0
			p.diags.Add(fault)
		}
	}
}

// checkSwitch refuses a setting that is neither on nor off. One that no edition sets is off, but only where that hides.
func (p *state) checkSwitch(name string, pair Attr, a *Attrs) {
	value, found := p.Meta(name, "")
	if _, clear := readSwitch(value); !clear {
		p.fail(pair.valueOffset, "set it to true or false, with no quotes", "%s is neither true nor false", name)
	}
	for _, profile := range p.Profiles {
		_, set := p.Meta(name, profile)
		found = found || set
	}
	const hint = "check its spelling, or set it to false"
	switch hidesWhenOn := a.Has("content-hidden") == (pair.Key == "when-meta"); {
	case found:
	case hidesWhenOn:
		p.fail(pair.valueOffset, hint, "there is no %q in the settings, so this condition hides nothing", name)
	case strings.HasPrefix(name, "params."):
		p.object(pair.valueOffset, hint, "there is no %q in the settings", name)
	}
}

// UnknownProfile is the error for a profile that is not among those declared.
func UnknownProfile(at diag.Pos, name string, declared []string) diag.Diagnostic {
	return diag.Errorf(at, "unknown profile %q", name).
		WithHint(cmp.Or(diag.DidYouMean(name, declared), "declare it in report.yml or the front matter, as profiles: ["+name+"]"))
}

// meansToHide reports whether attributes hide something, or look meant to.
func (p *state) meansToHide(a *Attrs) bool {
	return a.isConditional() || a.isUnseen() || p.namedProfile(a) != "" ||
		slices.ContainsFunc(a.Pairs, func(pair Attr) bool { return isProfileKey(pair.Key) })
}

// hidingMarkup matches the attributes of a span or a div, and a condition wherever it stands.
var hidingMarkup = lazy.Regexp(`\](\{[^{}]*\})|:::[ \t]*(\{[^{}]*\}|[\w.-]+)|` +
	`\.content-(?:visible|hidden)\b|\b(?:when|unless)-(?:profile|meta)=`)

// findHiding returns the index of markup that is meant to hide something, in text that is not read as Markdown, or -1.
func (p *state) findHiding(text []byte) int {
	// Every formula comes here, and few need the slower search.
	if !slices.ContainsFunc([]string{"]{", ":::", "content-", "when-", "unless-"}, func(s string) bool { return bytes.Contains(text, []byte(s)) }) {
		return -1
	}
	for _, match := range hidingMarkup().FindAllSubmatchIndex(text, -1) {
		start, end := max(match[2], match[4]), max(match[3], match[5])
		if start < 0 {
			return match[0]
		}
		attrs := text[start:end]
		if attrs[0] != '{' {
			attrs = slices.Concat([]byte("{"), attrs, []byte("}"))
		}
		a, _ := scanAttrs(excerpt{text: attrs}, match[4] >= 0)
		if a != nil && p.meansToHide(a) || a == nil && bytes.Contains(attrs, []byte("content-")) {
			return match[0]
		}
	}
	return -1
}

// checkCode refuses a hiding div, or a comment, that indentation or a fence left open has made code.
func (p *state) checkCode(n ast.Node) {
	const hint = "indent it less, or close the fence above; to show it as typed, use a fence marked markdown"
	fence, fenced := n.(*ast.FencedCodeBlock)
	if p.printed || fenced && listsMarkdown(p.info(fence).String()) {
		return
	}
	for _, segment := range n.Lines().Sliced(0, n.Lines().Len()) {
		line := excerpt{text: p.doc.Source[segment.Start:segment.Stop], start: segment.Start}.trimmed()
		// A book with no editions may well show the syntax in a plain fence.
		if line.hasPrefix(":::") && (!fenced || p.Profiles != nil || bytes.Contains(line.text, []byte("-meta="))) && p.findHiding(line.text) >= 0 {
			p.fail(line.offset(0), hint, "this div is read as code, so it hides nothing")
		}
	}
	if fenced {
		return
	}
	code := join(p.doc.Source, n.Lines()).trimmed()
	if length := commentLength(code.text); code.hasPrefix(commentOpener) && (length == 0 || length == len(code.text)) {
		p.fail(code.offset(0), hint, "this comment is read as code, so it hides nothing")
	}
}

func listsMarkdown(info string) bool {
	return slices.ContainsFunc([]string{"markdown", "md", "text"}, func(language string) bool { return strings.Contains(info, language) })
}
