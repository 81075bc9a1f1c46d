package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
)

var (
	conditionClasses = []string{"content-visible", "content-hidden"}
	conditionKeys    = []string{"when-profile", "unless-profile", "when-format", "unless-format", "when-meta", "unless-meta"}
)

// Audience says which editions show something.
type Audience int

const (
	EveryEdition Audience = iota
	SeveralEditions
	OneEdition
)

// A condition is on content that this edition shows and another hides.
type condition struct {
	id         int
	hiddenFrom []string // profiles
}

// enter narrows the place to the inside of conditional content.
func (p *state) enter(c condition) {
	p.place.scope = append(slices.Clip(p.place.scope), c.id)
	p.place.hiddenFrom = slices.Concat(p.place.hiddenFrom, c.hiddenFrom)
	shownTo := slices.DeleteFunc(slices.Clone(p.Profiles), func(profile string) bool { return slices.Contains(p.place.hiddenFrom, profile) })
	if p.place.audience = OneEdition; len(shownTo) > 1 {
		p.place.audience = SeveralEditions
	}
}

// cut removes what the edition hides from under n. On the way it lifts out the definitions of footnotes.
func (p *state) cut(n ast.Node) {
	for child := range Children(n) {
		if fence, ok := child.(*ast.FencedCodeBlock); ok {
			p.readFenceAttrs(fence)
		}
		if div, ok := child.(*Div); ok && div.isComment() {
			p.takeMacros(excerpt{text: p.doc.Source[div.Pos():div.end], start: div.Pos()})
		}
		if hasAttrs(child) && !p.admit(child) {
			p.checkHidden(child)
			remove(child)
			continue
		}
		p.cut(child)
		switch child := child.(type) {
		case *included:
			unwrap(child)
		case *ast.LinkReferenceDefinition:
			remove(child)
		case *east.Footnote:
			p.defineNote(child)
		case *ast.HTMLBlock:
			p.checkHTML(child, child.Lines())
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			p.checkCode(child)
		case *ast.RawHTML:
			p.checkHTML(child, child.Segments)
		}
	}
}

// admit reports whether the edition shows n, and notes whether every edition does.
func (p *state) admit(n ast.Node) bool {
	a := AttrsOf(n)
	p.checkCondition(n, a)
	shown := p.shows(a)
	byFormat := slices.ContainsFunc(a.Pairs, func(pair Attr) bool { return strings.HasSuffix(pair.Key, "-format") })
	byEdition := slices.ContainsFunc(a.Pairs, func(pair Attr) bool { return isCondition(pair) && !strings.HasSuffix(pair.Key, "-format") })
	if shown && byEdition {
		hiddenFrom := slices.DeleteFunc(slices.Clone(p.Profiles), func(profile string) bool { return p.showsWith(a, []string{profile}) })
		p.conditional[n] = condition{id: len(p.conditional) + 1, hiddenFrom: hiddenFrom}
	}
	p.doc.HasHidden = p.doc.HasHidden || !shown && (byEdition || !byFormat)
	a.Pairs = slices.DeleteFunc(a.Pairs, isCondition)
	return shown
}

func (a *Attrs) isConditional() bool {
	return slices.ContainsFunc(conditionClasses, a.Has) || slices.ContainsFunc(a.Pairs, isCondition)
}

// isComment reports whether no edition shows the div, in any format. Authors keep their macros in such a one.
func (d *Div) isComment() bool {
	a := AttrsOf(d)
	return a.Has("content-hidden") && !slices.ContainsFunc(a.Pairs, isCondition)
}

func isCondition(pair Attr) bool { return slices.Contains(conditionKeys, pair.Key) }

func (p *state) shows(a *Attrs) bool {
	hiddenBy := func(profile string) bool { return !p.showsWith(a, []string{profile}) }
	return p.showsWith(a, p.Active) && (!p.Strictest || !slices.ContainsFunc(p.Profiles, hiddenBy))
}

// showsWith applies Quarto's rule: a block's conditions must all be met for its class to take effect.
func (p *state) showsWith(a *Attrs, active []string) bool {
	met := !slices.ContainsFunc(a.Pairs, func(pair Attr) bool { return isCondition(pair) && !p.meets(pair, active) })
	if a.Has("content-hidden") {
		return !met
	}
	return met
}

func (p *state) meets(pair Attr, active []string) bool {
	sense, subject, _ := strings.Cut(pair.Key, "-")
	holds := slices.ContainsFunc(names(pair.Value), func(name string) bool {
		switch subject {
		case "profile":
			return slices.Contains(active, name)
		case "format":
			return name == "html" || name == "html5" || name == "html:js"
		}
		value, found := p.Meta(name)
		return found && value != nil && value != false
	})
	return holds == (sense == "when")
}

func names(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

// hidden reports, while goldmark is still at work, whether n is in a div that the edition hides.
func (p *state) hidden(n ast.Node) bool {
	for ; n != nil; n = n.Parent() {
		if hasAttrs(n) && !p.shows(AttrsOf(n)) {
			return true
		}
	}
	return false
}

// checkHidden looks at hidden content for one thing only: a mistyped condition is an error in every edition.
func (p *state) checkHidden(n ast.Node) {
	for child := range Children(n) {
		if hasAttrs(child) {
			p.checkCondition(child, AttrsOf(child))
		}
		p.checkHidden(child)
	}
}

// checkCondition refuses every near miss, since each would publish what the author meant to hide.
func (p *state) checkCondition(n ast.Node, a *Attrs) {
	classed := slices.ContainsFunc(conditionClasses, a.Has)
	conditioned := slices.ContainsFunc(a.Pairs, isCondition)
	for _, class := range a.Classes {
		if hint := diag.DidYouMean(class, conditionClasses); hint != "" && !classed {
			p.fail(a.offset, hint, "unknown class %q", class)
			return
		}
	}
	switch {
	case classed && (is[*ast.Heading](n) || is[*ast.Paragraph](n)):
		p.fail(a.offset, "put a div with these attributes around all that they are to hide", "a heading or a caption cannot be conditional")
	case conditioned && !classed:
		p.fail(a.offset, "add .content-visible or .content-hidden", "this condition does not say whether it shows or hides")
	}
	for _, pair := range a.Pairs {
		switch hint := diag.DidYouMean(pair.Key, conditionKeys); {
		case pair.Key == "when-profile" || pair.Key == "unless-profile":
			p.checkProfiles(pair, a)
		case isCondition(pair):
		case hint != "" || classed && !conditioned && (pair.Key == "profile" || strings.HasPrefix(pair.Key, "when") || strings.HasPrefix(pair.Key, "unless")):
			p.fail(pair.offset, cmp.Or(hint, `write when-profile="…" or unless-profile="…"`), "unknown condition %q", pair.Key)
			return
		}
	}
	if a.Has("content-visible") && !conditioned {
		p.fail(a.offset, `add a condition, such as when-profile="teacher"`, "content-visible has no condition, so every edition would show it")
	}
}

// checkHTML refuses a condition that would pass through as HTML, and so hide nothing.
func (p *state) checkHTML(n ast.Node, lines *text.Segments) {
	markup := bytes.TrimSpace(lines.Value(p.doc.Source))
	if !hasPrefix(markup, "<!--") && (bytes.Contains(markup, []byte("when-profile=")) || bytes.Contains(markup, []byte("unless-profile="))) {
		p.fail(n.Pos(), "use a ::: div, with a blank line between it and any HTML", "a condition inside HTML hides nothing")
	}
}

// checkCode refuses a conditional div that indentation, or a fence left open, has made code.
func (p *state) checkCode(n ast.Node) {
	if fence, ok := n.(*ast.FencedCodeBlock); p.Profiles == nil || ok && listsMarkdown(p.info(fence).String()) {
		return
	}
	for _, segment := range n.Lines().Sliced(0, n.Lines().Len()) {
		line := excerpt{text: p.doc.Source[segment.Start:segment.Stop], start: segment.Start}.trimmed()
		if line.hasPrefix(":::") && bytes.Contains(line.text, []byte("-profile")) {
			p.fail(line.offset(0), "indent it less, or close the fence above; to show it as typed, use a fence marked markdown",
				"this div is read as code, so it hides nothing")
		}
	}
}

func listsMarkdown(info string) bool {
	return slices.ContainsFunc([]string{"markdown", "md", "text"}, func(language string) bool { return strings.Contains(info, language) })
}

func (p *state) checkProfiles(pair Attr, a *Attrs) {
	listed := names(pair.Value)
	if len(listed) == 0 {
		p.fail(pair.offset, "", "%s names no profile", pair.Key)
	}
	for _, name := range listed {
		if !slices.Contains(p.Profiles, name) {
			fault := UnknownProfile(p.doc.pos(pair.valueOffset), name, p.Profiles)
			fault.Warning = p.Lenient && !p.shows(a)
			p.diags.Add(fault)
		}
	}
}

// UnknownProfile is the error for a profile that is not among those declared.
func UnknownProfile(at diag.Pos, name string, declared []string) diag.Diagnostic {
	return diag.Errorf(at, "unknown profile %q", name).
		WithHint(cmp.Or(diag.DidYouMean(name, declared), "declare it in report.yml or the front matter, as profiles: ["+name+"]"))
}
