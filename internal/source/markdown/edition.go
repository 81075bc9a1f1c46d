package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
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
	around := p.place.formats
	defer func() { p.place.formats = around }()
	for child := range Children(n) {
		if fence, ok := child.(*ast.FencedCodeBlock); ok {
			p.readFenceAttrs(fence)
		}
		if div, ok := child.(*Div); ok && div.isComment() {
			p.takeMacros(excerpt{text: p.doc.Source[div.Pos():div.end], start: div.Pos()})
		}
		p.place.formats = around
		if hasAttrs(child) && !p.admit(child) {
			p.checkHidden(child)
			remove(child)
			continue
		}
		p.cut(child)
		if p.isHiddenSlide(child) {
			p.hiddenSlides = append(p.hiddenSlides, child)
			continue
		}
		// A div has cells to run, and a caption's attributes go to the div around its table.
		if hasAttrs(child) && AttrsOf(child).isUnseen() && !is[*Div](child) && !p.isCaption(child) {
			p.dropUnseen(child)
			continue
		}
		switch child := child.(type) {
		case *included:
			unwrap(child)
		case *ast.LinkReferenceDefinition:
			if len(child.Title) > 0 && (len(child.Destination) == 0 || string(child.Destination) == "#") { // [//]: # (a comment)
				p.noteHidden(child.Pos())
			}
			remove(child)
		case *east.Footnote:
			p.defineNote(child)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			p.checkCode(child)
		}
	}
}

// dropUnseen removes a hidden span, image or listing. Its macros still hold.
func (p *state) dropUnseen(n ast.Node) {
	for child := range Children(n) {
		if f, ok := child.(*Formula); ok {
			p.doc.Macros = append(p.doc.Macros, p.doc.definitions(f.body)...)
		}
	}
	p.noteHidden(AttrsOf(n).offset)
	remove(n)
}

// noteHidden records that the sources hold something at offset that no output has.
func (p *state) noteHidden(offset int) {
	if !p.doc.HasHidden {
		p.doc.HasHidden, p.doc.HiddenAt = true, p.doc.pos(offset)
	}
}

// admit reports whether the edition shows n in any format of the place, and notes whether all editions and formats do.
func (p *state) admit(n ast.Node) bool {
	a := AttrsOf(n)
	p.checkCondition(n, a)
	formats := p.formatsShowing(a, p.place.formats)
	shown := len(formats) > 0
	byEdition := slices.ContainsFunc(a.Pairs, isEditionCondition) || a.forSpeaker && p.Deck.NotesFor != nil
	leavesWeb := shown && formats[0] != p.place.formats[0] && p.place.formats[0] == p.webFormat()
	if shown && byEdition || leavesWeb {
		shownTo := func(profile string) bool { return p.showsWith(a, []string{profile}, formats[0]) }
		p.conditional[n] = condition{id: len(p.conditional) + 1, hiddenFrom: slices.DeleteFunc(slices.Clone(p.Profiles), shownTo)}
	}
	if shown && len(formats) < len(p.place.formats) {
		p.formats[n], p.place.formats = formats, formats
	}
	if !shown && (byEdition || !slices.ContainsFunc(a.Pairs, isCondition)) {
		p.noteHidden(a.offset)
		p.hides = true
	}
	if a.forSpeaker && p.format() != Slides {
		p.noteHidden(a.offset)
	}
	p.useSwitches(a)
	a.Pairs = slices.DeleteFunc(a.Pairs, isCondition)
	return shown
}

// useSwitches reports the settings that decide whether something shows. None does if another condition is not met.
func (p *state) useSwitches(a *Attrs) {
	var switches []string
	for _, pair := range a.Pairs {
		switch {
		case !isCondition(pair):
		case strings.HasSuffix(pair.Key, "-meta"):
			switches = append(switches, names(pair.Value)...)
		case a.Has("content-visible") && !slices.ContainsFunc(p.allFormats(), func(format string) bool { return p.meets(pair, p.Active, format) }):
			return
		}
	}
	for _, name := range switches {
		p.Use(name)
	}
}

// isUnseen reports whether no edition shows what has these attributes. Speaker notes are such, outside a deck.
func (a *Attrs) isUnseen() bool {
	isInvisible := func(pair Attr) bool { return pair.Key == "visibility" && pair.Value == "hidden" }
	isNotes := a.Has(NotesClass) || a.Has("speaker-notes")
	return a.Has("hidden") || isNotes && !a.forSpeaker || slices.ContainsFunc(a.Pairs, isInvisible)
}

func (a *Attrs) isConditional() bool {
	return slices.ContainsFunc(conditionClasses, a.Has) || slices.ContainsFunc(a.Pairs, isCondition)
}

// isComment reports whether no edition shows the div, in any format. Authors keep their macros in such a one.
func (d *Div) isComment() bool {
	a := AttrsOf(d)
	return a.Has("content-hidden") && !slices.ContainsFunc(a.Pairs, isCondition)
}

// isEditionCondition reports whether a pair may keep something from a reader, as one that names a format does not.
func isEditionCondition(pair Attr) bool {
	return isCondition(pair) && !strings.HasSuffix(pair.Key, "-format")
}

func isCondition(pair Attr) bool { return slices.Contains(conditionKeys, pair.Key) }

func (p *state) showsIn(a *Attrs, format string) bool {
	hiddenBy := func(profile string) bool { return !p.showsWith(a, []string{profile}, format) }
	return p.showsWith(a, p.Active, format) && (!p.Strictest || !slices.ContainsFunc(p.Profiles, hiddenBy))
}

// showsWith applies Quarto's rule: a block's conditions must all be met for its class to take effect.
func (p *state) showsWith(a *Attrs, active []string, format string) bool {
	if a.forSpeaker && !p.showsNotes(active, format) {
		return false
	}
	met := !slices.ContainsFunc(a.Pairs, func(pair Attr) bool { return isCondition(pair) && !p.meets(pair, active, format) })
	if a.Has("content-hidden") {
		return !met
	}
	return met
}

func (p *state) meets(pair Attr, active []string, format string) bool {
	sense, subject, _ := strings.Cut(pair.Key, "-")
	holds := slices.ContainsFunc(names(pair.Value), func(name string) bool {
		switch subject {
		case "profile":
			return slices.Contains(active, name)
		case "format":
			return name == format || slices.Contains(formatNames[name], format)
		}
		profile := ""
		if len(active) == 1 {
			profile = active[0]
		}
		value, _ := p.Meta(name, profile)
		on, _ := readSwitch(value)
		return on
	})
	return holds == (sense == "when")
}

// readSwitch reads a setting that a condition names. Only true is on, and what is neither that nor plainly off is not clear.
func readSwitch(value any) (on, clear bool) {
	if on, ok := value.(bool); ok {
		return on, true
	}
	return false, value == nil || slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(fmt.Sprint(value)))
}

// IsPublic reports whether a profile's name says that its edition is for the wider audience, as student does.
func IsPublic(profile string) bool {
	return slices.ContainsFunc([]string{"student", "pupil", "learner", "public", "handout", "学生", "生徒"}, func(word string) bool {
		return strings.HasPrefix(strings.ToLower(profile), word) && !strings.EqualFold(profile, "publication")
	})
}

func names(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

// hidden reports, while goldmark is still at work, whether n is in a div that the edition hides.
func (p *state) hidden(n ast.Node) bool {
	formats := p.allFormats()
	for ; n != nil; n = n.Parent() {
		if hasAttrs(n) {
			formats = p.formatsShowing(AttrsOf(n), formats)
		}
	}
	return len(formats) == 0
}
