package book

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/source/settings"
)

// Paper is the page of a PDF or a Word file. Lengths are in points.
type Paper struct {
	Width, Height, FontSize float64
	// Margin has left, right, top and bottom.
	Margin map[string]float64
	// Fonts has those of mainfont, sansfont, monofont, mathfont and CJKmainfont that are set.
	Fonts map[string]Font
	// Template is Typst's, and Reference the Word file that has the styles.
	Template, Reference File

	toc string
}

// A Font is one that a setting names.
type Font struct {
	Name string
	At   diag.Pos
}

// TextWidth is the width between the margins.
func (p Paper) TextWidth() float64 { return p.Width - p.Margin["left"] - p.Margin["right"] }

// TextHeight is the height between the margins.
func (p Paper) TextHeight() float64 { return p.Height - p.Margin["top"] - p.Margin["bottom"] }

// HasContents reports whether there is a table of contents. An article has to ask for one.
func (p Paper) HasContents(article bool) bool { return p.toc == "true" || p.toc == "" && !article }

var (
	fontKeys  = []string{"mainfont", "sansfont", "monofont", "mathfont", "CJKmainfont"}
	paperKeys = append([]string{"papersize", "margin", "geometry", "fontsize", "template", "reference-doc"}, fontKeys...)
	// formatSections are the keys under format: that hold each format's settings, the strongest last.
	formatSections = map[string][]string{markdown.PDF: {"pdf", "typst"}, markdown.Word: {"docx"}}
)

const (
	inch       = 72
	millimetre = inch / 25.4
)

// paperSizes are in millimetres.
var paperSizes = map[string][2]float64{
	"a3": {297, 420}, "a4": {210, 297}, "a5": {148, 210}, "b5": {176, 250}, "iso-b5": {176, 250}, "jis-b4": {257, 364}, "jis-b5": {182, 257},
	"letter": {215.9, 279.4}, "us-letter": {215.9, 279.4}, "legal": {215.9, 355.6}, "us-legal": {215.9, 355.6},
}

// isPaperKey reports whether readPaper reads a key, which stands below the keys in prefix.
func isPaperKey(prefix, name string) bool {
	switch prefix {
	case "":
		return slices.Contains(paperKeys, name)
	case "format.":
		return slices.Contains(slices.Concat(slices.Collect(maps.Values(formatSections))...), name)
	}
	return false
}

// writesPaper reports whether the build writes the format that Quarto calls name.
func (r *reader) writesPaper(name string) bool {
	return slices.ContainsFunc(r.Formats, func(format string) bool { return slices.Contains(formatSections[format], name) })
}

// notePaper keeps the settings of the page, for a format that has pages. Those under format: rank above the others.
func (r *reader) notePaper(layer settings.Value, isBooks bool) {
	sections := formatSections[r.Format]
	if sections == nil {
		return
	}
	r.notePaperKeys(layer, isBooks)
	for _, name := range sections {
		if section := layer.Get("format", name); section.IsMap() {
			for _, pair := range r.notePaperKeys(section, isBooks) {
				if slices.Contains(hidingKeys, pair.Name) && (pair.Value.IsMap() || pair.Value.Silent().Text() == "false") {
					pair.Key.Fail(`set it for every format, or use a div with when-format="html"`, "%s hides nothing under format: %s:", pair.Name, name)
				}
				r.ignored.add("format."+name+"."+pair.Name, pair.Key.Pos())
			}
		}
	}
}

func (r *reader) notePaperKeys(v settings.Value, isBooks bool) (others []settings.Pair) {
	for _, pair := range v.Pairs() {
		switch {
		case pair.Name == "toc" && !isBooks: // a chapter's is about its own headings
		case pair.Name == "toc" || slices.Contains(paperKeys, pair.Name):
			r.paper[pair.Name] = pair.Value
		default:
			others = append(others, pair)
		}
	}
	return others
}

// readPaper works out the page from the settings that were noted.
func (r *reader) readPaper() {
	p := Paper{FontSize: 10.5, Fonts: map[string]Font{}, toc: r.paper["toc"].Silent().OneOf("true", "false")}
	size := paperSizes["a4"]
	if v := r.paper["papersize"]; v.Present() {
		name := strings.TrimSuffix(strings.ToLower(v.Text()), "paper")
		if known, ok := paperSizes[name]; ok {
			size = known
		} else {
			v.Fail("the sizes are "+strings.Join(slices.Sorted(maps.Keys(paperSizes)), ", "), "unknown paper size %q", v.Text())
		}
	}
	p.Width, p.Height = size[0]*millimetre, size[1]*millimetre
	p.Margin = map[string]float64{"left": p.Width * 0.135, "right": p.Width * 0.135, "top": p.Height * 0.095, "bottom": p.Height * 0.095}
	if v := r.paper["fontsize"]; v.Present() {
		p.FontSize = min(max(length(v, v.Text(), p.FontSize), 4), 72)
	}
	r.readMargins(&p)
	for _, key := range fontKeys {
		if v := r.paper[key]; v.Present() {
			p.Fonts[key] = Font{v.Text(), v.Pos()}
		}
	}
	if v := r.paper["template"]; r.Format == markdown.PDF && path.Ext(v.Text()) == ".typ" {
		p.Template, _ = r.existingFile(v)
	} else if r.Format == markdown.PDF && v.Present() {
		v.Warn("name a .typ file", "the template %s is left out, since Typst sets the PDF", v.Text())
	}
	if r.Format == markdown.Word {
		p.Reference, _ = r.existingFile(r.paper["reference-doc"])
	}
	r.Paper = p
}

var marginSides = map[string][]string{
	"left": {"left"}, "right": {"right"}, "top": {"top"}, "bottom": {"bottom"}, "x": {"left", "right"}, "y": {"top", "bottom"},
	"hmargin": {"left", "right"}, "vmargin": {"top", "bottom"}, "margin": {"left", "right", "top", "bottom"},
}

// readMargins takes LaTeX's geometry: [margin=2cm], and Typst's margin: {x: 2cm}.
func (r *reader) readMargins(p *Paper) {
	set := func(v settings.Value, name, text string) {
		if marginSides[name] == nil {
			v.Warn("the margins are left, right, top, bottom, x and y", "%s is left out", name)
		}
		for _, side := range marginSides[name] {
			p.Margin[side] = length(v, text, p.FontSize)
		}
		if min(p.TextWidth(), p.TextHeight()) < inch {
			v.Fail("", "these margins leave no room for the text")
		}
	}
	for _, item := range r.paper["geometry"].List() {
		for option := range strings.SplitSeq(item.Text(), ",") {
			name, text, _ := strings.Cut(option, "=")
			set(item, strings.TrimSpace(name), text)
		}
	}
	if v := r.paper["margin"]; v.IsMap() {
		for _, pair := range v.Pairs() {
			set(pair.Value, pair.Name, pair.Value.Text())
		}
	} else if v.Present() {
		set(v, "margin", v.Text())
	}
}

func length(v settings.Value, text string, em float64) float64 {
	if !lengthPattern.MatchString(text) {
		v.Fail("write a number and its unit, such as 25mm, 1in or 11pt", "%q is not a length", text)
	}
	return Points(text, em)
}

var lengthPattern = regexp.MustCompile(`^\s*(\d*\.?\d+)\s*(pt|px|in|cm|mm|r?em)\s*$`)

// Points reads a length such as 2.5cm, given the size of the text. It returns zero for anything else.
func Points(text string, em float64) float64 {
	match := lengthPattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	return number * map[string]float64{"pt": 1, "px": 0.75, "in": inch, "cm": 10 * millimetre, "mm": millimetre, "em": em, "rem": em}[match[2]]
}
