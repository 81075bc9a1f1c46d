package markdown

import (
	"strings"

	"litreport/internal/lazy"
)

// PageBreak is the Format of the Raw that stands for {{< pagebreak >}} or \newpage, in a format that has pages.
const PageBreak = "pagebreak"

func (p *state) hasPages() bool { return !IsOnWeb(p.Format) }

// cleanForPaper does for raw Typst and Word's XML what clean does for HTML.
func (r *Raw) cleanForPaper(p *state) {
	text := r.Pieces[0]
	if p.findHiding([]byte(text)) >= 0 {
		p.fail(r.Pos(), "put the div around the whole block", "a condition inside raw %s hides nothing", r.Format)
	}
	for {
		before, rest, found := strings.Cut(text, commentOpener)
		if !found {
			break
		}
		comment := []byte(commentOpener + rest)
		length := commentLength(comment)
		if length == 0 {
			p.failOpenComment(r.Pos())
			return
		}
		p.noteComment(comment[:length], r.Pos())
		text = before + strings.Repeat("\n", strings.Count(string(comment[:length]), "\n")) + string(comment[length:])
	}
	r.Pieces[0] = text
	if r.Format != "typst" {
		return
	}
	// Typst drops its own comments, but the sources still hold them.
	if typstComment().MatchString(text) {
		p.noteHidden(r.Pos())
	}
	if !p.place.unseen && p.Format == PDF {
		r.findImages(p, typstImage())
	}
}

var (
	typstComment = lazy.Regexp(`(^|[^:])//|/\*`)
	typstImage   = lazy.Regexp(`\bimage\(\s*"([^"\n]+)"`)
)
