package pdf

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/tool"
)

// In a chapter's Typst, a comment that starts so gives the index of a place in the sources. The other ends the author's own Typst.
const (
	placeOpener = "/*@"
	placeCloser = "/*.*/"
)

// explain puts Typst's messages at their places in the sources.
func (d *document) explain(messages []tool.Message) (faults diag.List) {
	for _, m := range messages {
		fault := diag.Diagnostic{Pos: d.placeOf(m), Message: "Typst: " + m.Text, Warning: m.Warning}
		font, isFont := strings.CutPrefix(m.Text, "unknown font family: ")
		switch {
		case m.Lacking != "":
			fault = tool.NoFontFor(m.Lacking, cmp.Or(d.sources.Find(m.Lacking, fault.Pos.File), fault.Pos))
		case isFont && strings.HasPrefix(m.File, ownFolder) && fault.Pos.File == "":
			// Our template names the usual fonts of every system, and the author's among them.
			for _, own := range d.sources.Paper.Fonts {
				if strings.EqualFold(own.Name, font) {
					faults.Add(diag.Warnf(own.At, "the font %s is not installed", own.Name).WithHint("`typst fonts` lists those that are"))
				}
			}
			continue
		case strings.HasPrefix(m.Text, "failed to download package") || strings.HasPrefix(m.Text, "package not found"):
			fault.Message = "Typst's packages cannot be used, since a build uses no network"
			fault.Hint = "copy the package into the project, and import it from the template"
		case strings.Contains(m.Text, "file not found") || strings.Contains(m.Text, "access denied"):
			fault.Hint = `Typst sees only the project's files that a template, or image("…") in raw Typst, names in plain quotes`
		}
		faults.Add(fault)
	}
	return faults
}

func (d *document) placeOf(m tool.Message) diag.Pos {
	if m.File != "" && !strings.HasPrefix(m.File, ownFolder) {
		return diag.Pos{File: m.File, Line: m.Line, Column: m.Column + 1}
	}
	for i, c := range d.book.Chapters {
		if image, ok := d.dialects[i].images[m.File]; ok {
			return image.At
		}
		if m.File == chapterFile(i) {
			return cmp.Or(d.dialects[i].placeAfter(textBefore(d.job.Files[m.File], m)), diag.Pos{File: c.File})
		}
	}
	return diag.Pos{}
}

func textBefore(text []byte, m tool.Message) string {
	lines := bytes.SplitAfter(text, []byte("\n"))
	last := min(max(m.Line, 1), len(lines)) - 1
	runes := bytes.Runes(lines[last])
	return string(bytes.Join(lines[:last], nil)) + string(runes[:min(m.Column, len(runes))])
}

// placeAfter returns the place of what follows some of a chapter's Typst, if that is in a formula, an image or raw Typst.
func (d *dialect) placeAfter(before string) diag.Pos {
	start := strings.LastIndex(before, placeOpener)
	if start < 0 {
		return diag.Pos{}
	}
	digits, since, _ := strings.Cut(before[start+len(placeOpener):], "*/")
	i, err := strconv.Atoi(digits)
	if err != nil || i < 0 || i >= len(d.places) || strings.Contains(since, placeCloser) {
		return diag.Pos{}
	}
	at := d.places[i]
	if lines := strings.Count(since, "\n"); lines > 0 {
		if !strings.HasPrefix(since, "\n") { // only a raw block has several lines
			return diag.Pos{}
		}
		at.Line, at.Column = at.Line+lines, 1
	}
	return at
}
