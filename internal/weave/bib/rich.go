package bib

import (
	"cmp"
	"regexp"
	"strings"
)

// A Run is a piece of a citation or a reference: Text, which may lead to a URL, or else Content in a Style.
type Run struct {
	Text, URL string
	// TeX is a formula, which only a style of CSL leaves as one.
	TeX     string
	Style   Style
	Content []Run
}

// A Style is one of those that CSL knows.
type Style int

const (
	Italic Style = iota + 1
	Bold
	Superscript
	Subscript
	SmallCaps
	KeptCase
)

// A field marks styles with these tags, and a reference is put together in the same notation. All else in it is text.
var (
	tags   = regexp.MustCompile(`</?(?:i|b|sup|sub)>|<span (?:class="nocase"|style="font-variant: ?small-caps;?")>|</span>`)
	styles = map[string]Style{"<i>": Italic, "<b>": Bold, "<sup>": Superscript, "<sub>": Subscript, `<span class="nocase">`: KeptCase}
)

// runs reads tagged text. A style that is not closed ends with the text, and a stray closing tag is dropped.
func runs(tagged string) []Run {
	open := []Run{{}}
	add := func(run Run) {
		if inner := &open[len(open)-1]; run.Text != "" || run.Content != nil {
			inner.Content = append(inner.Content, run)
		}
	}
	closeInner := func() {
		inner := open[len(open)-1]
		open = open[:len(open)-1]
		add(inner)
	}
	done := 0
	for _, at := range tags.FindAllStringIndex(tagged, -1) {
		add(Run{Text: tagged[done:at[0]]})
		done = at[1]
		if tag := tagged[at[0]:at[1]]; !strings.HasPrefix(tag, "</") {
			open = append(open, Run{Style: cmp.Or(styles[tag], SmallCaps)})
		} else if len(open) > 1 {
			closeInner()
		}
	}
	add(Run{Text: tagged[done:]})
	for len(open) > 1 {
		closeInner()
	}
	return open[0].Content
}

// spaced puts a space between the parts that are not empty.
func spaced(parts ...[]Run) (joined []Run) {
	for _, part := range parts {
		if len(joined) > 0 && len(part) > 0 {
			joined = append(joined, Run{Text: " "})
		}
		joined = append(joined, part...)
	}
	return joined
}
