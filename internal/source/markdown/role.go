package markdown

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/label"
)

// A Div is a fenced div, or the float around an image, a table or a listing.
type Div struct {
	block
	Role label.Role
	// Shows says which float, theorem or callout it is.
	Shows  label.Kind
	Target *Target
	// Title and Caption are among the children, where there are any.
	Title, Caption *Phrase

	// Columns is the width of its grid, and Align the place of a figure, where the author gave them.
	Columns int
	Align   string
	// Folds is set for a callout or a solution that the reader can fold. Open says that it, or a tab, shows at first.
	Folds, Open bool
	// Appearance and NoIcon style a callout.
	Appearance string
	NoIcon     bool

	open  bool   // its closing fence has not been seen
	end   int    // in the source
	table *Table // that it is the float of
}

func (d *Div) setCaption(caption *Phrase) {
	d.Caption = caption
	add(d, caption)
}

func (d *Div) visit(p *state) {
	a := AttrsOf(d)
	if a.isUnseen() {
		d.visitUnseen(p)
		return
	}
	p.layout(d, a)
	if d.Role == label.Plain {
		p.assignRole(d, a)
	}
	d.Target = p.divTarget(d, a)
	switch d.Role {
	case label.Float:
		if d.Target != nil && d.Target.Kind == d.Shows {
			p.place.float = cmp.Or(d.Target.Parent, d.Target)
		}
	case label.Theorem:
		p.lastTheorem = d.Target
	case label.Bibliography:
		p.doc.ListsReferences = p.doc.ListsReferences || !p.isElsewhere()
	}
	p.place.nested = p.place.nested || d.Role != label.Plain || d.Columns > 0
	p.visitChildren(d)
}

// visitUnseen takes the cells and the macros of a div that nobody sees, and removes it.
func (d *Div) visitUnseen(p *state) {
	p.place.unseen = true
	p.visitChildren(d)
	for child := range Children(d) {
		// Around its macros, a file of TeX has little but comments.
		isTeX := is[*ast.Paragraph](child) && strings.HasPrefix(p.doc.Plain(child, nil), "%")
		if !AttrsOf(d).Has("hidden") || !is[*Cell](child) && !isTeX {
			p.noteHidden(AttrsOf(d).offset)
			p.hides = true
		}
	}
	remove(d)
}

func (p *state) assignRole(d *Div, a *Attrs) {
	labelled, classed := label.KindOf(a.ID), p.kindByClass(a)
	switch {
	case a.ID == "refs":
		d.Role = label.Bibliography
	case a.Has("panel-tabset"):
		d.Role = label.Tabset
		p.splitTabs(d)
	case labelled.Role == label.Float:
		d.Role, d.Shows = label.Float, labelled
		d.Align = a.takeValue("fig-align")
		p.takeCaption(d, a)
	case labelled.Role == label.Theorem || labelled.Role == label.Solution || classed.Role != label.Plain:
		if d.Shows = classed; labelled.Role == label.Theorem || labelled.Role == label.Solution {
			d.Shows = labelled
		}
		d.Role = d.Shows.Role
		p.takeTitle(d, a)
		p.styleBox(d, a)
	case labelled.Role == label.Callout:
		d.Role, d.Shows = label.Callout, labelled
		p.takeTitle(d, a)
		p.styleBox(d, a)
	case labelled == label.Claim:
		p.fail(a.idOffset, "write a calc cell with #| label: "+a.ID, "a claim is a cell, not a div")
	}
}

// kindByClass knows .callout-note, .proof, and .remark and its kin, which have no number.
func (p *state) kindByClass(a *Attrs) label.Kind {
	if a.Has("proof") {
		return label.Kind{Name: "Proof", Role: label.Proof}
	}
	var callouts []string
	for _, k := range label.Kinds {
		class := strings.ToLower(k.Name)
		if k.Role == label.Callout {
			class = "callout-" + class
			callouts = append(callouts, class)
		}
		if k.Role != label.Plain && k.Role != label.Float && a.Has(class) {
			return k
		}
	}
	if i := slices.IndexFunc(a.Classes, func(class string) bool { return strings.HasPrefix(class, "callout") }); i >= 0 {
		if class := a.Classes[i]; class != "callout" {
			p.warn(a.offset, diag.DidYouMean(class, callouts), "unknown callout %q, shown as a note", class)
		}
		return label.Note
	}
	return label.Kind{}
}

// divTarget numbers a div whose label suits it, and a solution, which may borrow its exercise's number.
func (p *state) divTarget(d *Div, a *Attrs) *Target {
	kind := label.KindOf(a.ID)
	if d.Role == label.Solution {
		t := p.addTarget(a.ID, p.doc.pos(cmp.Or(a.idOffset, d.Pos())), d.Shows)
		if p.lastTheorem != nil && p.lastTheorem.Kind == label.Exercise {
			t.Parent = p.lastTheorem
		}
		return t
	}
	if kind.Role == label.Plain || kind.Role != d.Role {
		return p.addAnchor(a)
	}
	if d.Role == label.Float {
		d.Shows = kind
	}
	return p.addTarget(a.ID, p.doc.pos(a.idOffset), kind)
}

// takeTitle makes a title of name="…", of title="…" or of a first heading.
func (p *state) takeTitle(d *Div, a *Attrs) {
	if name, ok := a.take("name"); ok {
		d.Title = p.attrPhrase(name)
	} else if title, ok := a.take("title"); ok {
		d.Title = p.attrPhrase(title)
	} else if heading, ok := d.FirstChild().(*ast.Heading); ok {
		p.dropBlockAttrs(heading)
		d.Title = phraseOf(heading)
	} else {
		return
	}
	prepend(d, d.Title)
}

// takeCaption makes a caption of fig-cap="…" or of the last paragraph, unless that is all there is, or an image.
func (p *state) takeCaption(d *Div, a *Attrs) {
	last := d.LastChild()
	if caption, ok := a.take(d.Shows.Prefix + "-cap"); ok {
		d.setCaption(p.attrPhrase(caption))
	} else if is[*ast.Paragraph](last) && d.ChildCount() > 1 && !p.isCaption(last) && p.soleImages(last) == nil {
		d.setCaption(phraseOf(last))
	}
}

func (p *state) styleBox(d *Div, a *Attrs) {
	collapse := p.choice(a, "collapse", "true", "false")
	d.Folds, d.Open = collapse != "" || d.Role == label.Solution, collapse == "false"
	d.NoIcon = p.choice(a, "icon", "true", "false") == "false"
	d.Appearance = cmp.Or(p.choice(a, "appearance", "default", "simple", "minimal"), "default")
}

func (p *state) choice(a *Attrs, key string, choices ...string) string {
	pair, ok := a.take(key)
	if value := strings.ToLower(pair.Value); !ok || slices.Contains(choices, value) {
		return value
	}
	p.object(pair.valueOffset, diag.DidYouMean(pair.Value, choices), "%s is one of %s, not %q", key, strings.Join(choices, ", "), pair.Value)
	return ""
}

// splitTabs starts a tab at each heading of the first one's level.
func (p *state) splitTabs(d *Div) {
	var tabs []*Div
	level := 0
	for child := range Children(d) {
		if heading, ok := child.(*ast.Heading); ok && (level == 0 || heading.Level <= level) {
			level = heading.Level
			a := AttrsOf(heading)
			tab := withAttrs(&Div{Role: label.Tab, Open: a.Has("active")}, &Attrs{ID: a.ID, idOffset: a.idOffset})
			d.InsertBefore(d, heading, tab)
			p.dropBlockAttrs(heading)
			tab.Title = phraseOf(heading)
			add(tab, tab.Title)
			tabs = append(tabs, tab)
		} else if len(tabs) > 0 {
			add(tabs[len(tabs)-1], child)
		}
	}
	if len(tabs) == 0 {
		p.warn(d.Pos(), "start each tab with a heading", "this tabset has no tabs")
		return
	}
	active := max(0, slices.IndexFunc(tabs, func(tab *Div) bool { return tab.Open }))
	for i, tab := range tabs {
		tab.Open = i == active
	}
}

const maxLayoutColumns = 12

// layout reads layout-ncol, layout-nrow, or layout="[[1,1],[1]]", of which only the longest row counts.
func (p *state) layout(d *Div, a *Attrs) {
	if columns := p.count(a, "layout-ncol"); columns > 0 {
		d.Columns = columns
	}
	if rows := p.count(a, "layout-nrow"); rows > 0 {
		d.Columns = (p.layoutItems(d, a) + rows - 1) / rows
	}
	if layout, ok := a.take("layout"); ok {
		var rows [][]float64
		if json.Unmarshal([]byte(layout.Value), &rows) != nil && json.Unmarshal([]byte("["+layout.Value+"]"), &rows) != nil {
			p.object(layout.valueOffset, `write layout="[[1,1],[1]]"`, "this layout cannot be read")
		}
		for _, row := range rows {
			// A negative width is a gap.
			d.Columns = max(d.Columns, len(slices.DeleteFunc(row, func(width float64) bool { return width < 0 })))
		}
	}
}

func (p *state) layoutItems(d *Div, a *Attrs) int {
	items := 0
	for child := range Children(d) {
		isCaption := p.isCaption(child) || child == d.LastChild() && is[*ast.Paragraph](child) && label.KindOf(a.ID).Role == label.Float
		if images := p.soleImages(child); images != nil {
			items += len(images)
		} else if !isCaption {
			items++
		}
	}
	return items
}

func (p *state) count(a *Attrs, key string) int {
	pair, ok := a.take(key)
	n, err := strconv.Atoi(pair.Value)
	if ok && (err != nil || n < 1 || n > maxLayoutColumns) {
		p.object(pair.valueOffset, "", "%s is a whole number from 1 to %d, not %q", key, maxLayoutColumns, pair.Value)
		return 0
	}
	return n
}
