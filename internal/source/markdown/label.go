package markdown

import (
	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
)

// A Target is something that has a number, or that a reference or a link can lead to.
type Target struct {
	ID  string
	At  diag.Pos
	Doc *Document
	// Kind is zero for a mere anchor.
	Kind label.Kind
	// Global is set if ID is a label, which is unique in the book. Any other id is unique in its chapter.
	Global   bool
	Audience Audience
	// Unseen is set for a label on something that the page leaves out, such as a cell with include: false.
	Unseen bool
	// Formats are those that show it. Elsewhere is set if this one does not; package book then counts the target and drops it.
	Formats   []string
	Elsewhere bool

	// Parent is the float that holds a subfloat, or the exercise that a solution follows.
	Parent  *Target
	Heading *Heading
	Cell    *Cell
	// Run is set for a labelled cell that runs.
	Run *cell.Cell

	// Number is set by package book, unless the author gave a \tag. Referred says that some chapter refers here.
	// A subfloat's Number ends in its Letter, such as "(a)".
	Number, Letter string
	Referred       bool
}

// IsSubfloat reports whether the target is one part of a figure or a table.
func (t *Target) IsSubfloat() bool { return t.Parent != nil && t.Kind.Role == label.Float }

func (p *state) addTarget(id string, at diag.Pos, kind label.Kind) *Target {
	t := &Target{
		ID: id, At: at, Doc: p.doc, Kind: kind, Global: kind.Prefix != "" && label.KindOf(id) == kind,
		Audience: p.place.audience, Unseen: p.place.unseen, Formats: p.place.formats, Elsewhere: p.isElsewhere(),
	}
	if kind.Role == label.Float && p.place.float != nil && p.place.float.Kind == kind {
		t.Parent = p.place.float
	}
	p.doc.Targets = append(p.doc.Targets, t)
	return t
}

// addAnchor makes the id among attrs, if there is one, a target with no number.
func (p *state) addAnchor(a *Attrs) *Target {
	if a.ID == "" {
		return nil
	}
	return p.addTarget(a.ID, p.doc.pos(a.idOffset), label.Kind{})
}
