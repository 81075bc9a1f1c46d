package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
	"litreport/internal/source/settings"
)

// A Cell is a fenced cell. Its children are its captions.
type Cell struct {
	block
	At             diag.Pos
	Language, Code string
	// host is the guest whose process takes the cell, if any.
	host    string
	Label   string
	Options CellOptions
	// OptionLines are the cell's options as typed, under echo: fenced.
	OptionLines string
	// Run is nil if the cell is not run. Placeholder is set if something still stands for its output.
	Run         *cell.Cell
	Placeholder bool

	// Shows is the kind of float or claim that the cell is, if any. Target is set if the cell has a label.
	Shows   label.Kind
	Target  *Target
	Caption *Phrase
	// Parts are the subfigures or subtables that have captions.
	Parts []Part
	// Separate makes each part a float of its own, with no whole around them.
	Separate bool
	// Summary stands for the code when that is folded.
	Summary *Phrase
	// Listing and ListingCaption make a float of the code.
	Listing        *Target
	ListingCaption *Phrase
}

// A Part is one subfigure or subtable of a cell.
type Part struct {
	Target  *Target
	Caption *Phrase
}

// cellKinds are those that give a cell a number.
var cellKinds = []label.Kind{label.Figure, label.Table, label.Claim}

func (p *state) cell(n *ast.FencedCodeBlock, language string) {
	c := &Cell{At: p.doc.pos(n.Pos()), Language: language, host: p.hostOf(language), Options: p.Defaults}
	if language == Language {
		c.Options.Echo, c.Options.Include = c.Options.Echo && !p.hiddenByR["echo"], c.Options.Include && !p.hiddenByR["include"]
	}
	first := p.readOptions(c, n)
	o := &c.Options
	at := p.readCode(c, n, first)
	replace(n, c)
	if c.host == cell.R {
		p.borrowCode(c)
	}

	c.Label = o.label.Text()
	if c.host != "" {
		c.Label = guestLabel(c.Label)
	}
	switch {
	case c.host != "" && !p.NoExecute:
		p.guestCell(c, at)
		c.Placeholder = !o.eval && c.Label != ""
	case !o.eval:
		c.Placeholder = slices.Contains(cellKinds, label.KindOf(c.Label))
	case p.NoExecute:
		c.Placeholder = true
	case language != Language:
		p.unrunCell(c)
	default:
		c.Run = p.addCell(&cell.Cell{
			Kind: cell.Block, Language: cell.Calc, Code: c.Code, At: at, Label: c.Label, AllowError: o.allowError, Refutes: o.refutes, NoWarnings: o.noWarnings,
			Echo: o.Echo && o.Include && !p.place.unseen, Quiet: !o.Output || !o.Include || p.place.unseen,
		})
	}
	p.labelCell(c)
	for phrase := range Children(c) {
		before := len(p.doc.Cells)
		p.visit(phrase)
		c.claimValues(phrase, p.doc.Cells[before:])
	}
}

// claimValues ties the values in one of a guest cell's phrases to the cell, since only its run tells whether they show.
func (c *Cell) claimValues(phrase ast.Node, values []*cell.Cell) {
	for _, value := range values {
		if value.Kind != cell.Inline || value.Language != c.host || c.host != cell.R && !c.Options.eval {
			continue
		}
		value.Describes = cell.ItsOutputs
		if phrase == c.Summary || phrase == c.ListingCaption {
			value.Describes = cell.ItsCode
		}
	}
}

// guestLabel keeps the label of a figure or a table. Others, such as setup, are a chapter's own in Quarto, and nothing refers to them.
func guestLabel(name string) string {
	if kind := label.KindOf(name); kind != label.Figure && kind != label.Table {
		return ""
	}
	return strings.Join(strings.Fields(name), "-")
}

// readCode sets the code, which is below the options and any blank lines after them, and returns its place.
func (p *state) readCode(c *Cell, n *ast.FencedCodeBlock, first int) diag.Pos {
	lines := n.Lines()
	for first < lines.Len() && len(p.fenceLine(n, first).trimmed().text) == 0 {
		first++
	}
	if c.Options.code.Present() {
		c.Code = strings.Join(c.Options.code.Texts(), "\n") + "\n"
		return c.At
	}
	names := c.Options.file.Texts()
	if c.Language == "embed" && len(names) == 0 && first < lines.Len() {
		names = []string{strings.Trim(p.fenceLine(n, first).trimmed().String(), `"'`)}
	}
	if len(names) > 0 {
		at := diag.Pos{Line: 1, Column: 1}
		for _, name := range names {
			file, content, _ := p.readIncluded(name, n.Pos())
			c.Code += strings.TrimSuffix(string(content), "\n") + "\n"
			at.File = cmp.Or(at.File, file)
		}
		return at
	}
	if file, content, ok := p.includedCode(n, first); ok {
		c.Code = content
		return diag.Pos{File: file, Line: 1, Column: 1}
	}
	if first == lines.Len() {
		return c.At
	}
	var code strings.Builder
	for i := first; i < lines.Len(); i++ {
		line := lines.At(i)
		code.Write(line.Value(p.doc.Source))
		if option, ok := optionText(p.fenceLine(n, i)); ok && c.Language == Language && hasOptionName(option.text) {
			p.fail(line.Start, "move it up, with no blank line or code above it", "an option must stand at the top of its cell")
		}
	}
	c.Code = code.String()
	return p.doc.pos(lines.At(first).Start)
}

// labelCell sets up what the cell's label and captions make of it.
func (p *state) labelCell(c *Cell) {
	o := &c.Options
	if c.Shows = label.KindOf(c.Label); !slices.Contains(cellKinds, c.Shows) {
		c.Shows = label.Kind{}
	}
	p.checkCaptions(c)
	evaluated := c.Run != nil || c.Placeholder
	shown := evaluated && o.Include && (o.Output || c.Shows == label.Claim)
	if c.Label != "" && (c.Run != nil || c.Shows.Prefix != "") {
		c.Target = p.addTarget(c.Label, o.label.Pos(), c.Shows)
		c.Target.Global, c.Target.Unseen, c.Target.Cell, c.Target.Run = true, c.Target.Unseen || !shown, c, c.Run
	}
	if o.Include && o.Echo || p.NoExecute {
		c.Summary = p.cellPhrase(c, o.summary)
		c.ListingCaption = p.cellPhrase(c, o.listingCaption)
		if o.listingLabel.Present() {
			c.Listing = p.addTarget(o.listingLabel.Text(), o.listingLabel.Pos(), label.Listing)
		}
	}
	if shown {
		for i, alt := range o.FigAlt {
			o.FigAlt[i] = p.plainText(p.withoutComments(excerpt{text: []byte(alt), start: c.Pos()}).String(), c.Pos())
		}
		p.captionCell(c)
	}
}

func (p *state) checkCaptions(c *Cell) {
	o := &c.Options
	if c.Language != Language {
		return
	}
	if strings.ContainsAny(c.Label, blanks) {
		o.label.Fail("", "a label has no spaces, unlike %q", c.Label)
	}
	if o.claim.Present() && c.Shows != label.Claim {
		o.claim.Fail("add #| label: clm-name", "only a claim has a clm-cap")
	}
	for prefix, caption := range map[string]settings.Value{"fig": o.figure.caption, "tbl": o.table.caption} {
		if caption.Present() && c.Shows.Prefix != "" && c.Shows.Prefix != prefix {
			caption.Warn("did you mean "+c.Shows.Prefix+"-cap?", "a cell labelled %s shows no %s-cap", c.Label, prefix)
		}
	}
}

func (p *state) captionCell(c *Cell) {
	o := &c.Options
	switch {
	case c.Shows == label.Claim:
		c.Caption = p.cellPhrase(c, o.claim)
		return
	case c.Shows.Prefix != "":
	case o.figure.caption.Present() || o.figure.parts.Present():
		c.Shows = label.Figure
	case o.table.caption.Present() || o.table.parts.Present():
		c.Shows = label.Table
	}
	captions := o.figure
	if c.Shows == label.Table {
		captions = o.table
	}
	if captions.caption.IsList() && len(captions.caption.List()) > 1 {
		captions, c.Separate = floatCaptions{parts: captions.caption}, c.host != ""
	}
	for _, caption := range captions.caption.List() {
		c.Caption = p.cellPhrase(c, caption)
	}
	if !captions.parts.IsList() && slices.Contains([]string{"true", "false"}, captions.parts.Text()) {
		o.Lettered = captions.parts.Bool()
		return
	}
	for i, caption := range captions.parts.List() {
		o.Lettered = true
		part := Part{Caption: p.cellPhrase(c, caption)}
		if c.Target != nil && c.Target.Kind == c.Shows {
			part.Target = p.addTarget(c.Label+"-"+strconv.Itoa(i+1), caption.Pos(), c.Shows)
			part.Target.Parent = c.Target.Parent
			if !c.Separate {
				part.Target.Parent = cmp.Or(c.Target.Parent, c.Target)
			}
		}
		c.Parts = append(c.Parts, part)
	}
	if c.Separate && c.Target != nil {
		c.Target.Unseen = true
	}
}

func (p *state) cellPhrase(c *Cell, setting settings.Value) *Phrase {
	if !setting.Present() {
		return nil
	}
	phrase := &Phrase{}
	if setting.IsExpression() { // knitr, too, computes a caption after its cell
		add(phrase, &Value{Code: setting.Text(), language: cell.R, markdown: true, offset: c.Pos(), codeStart: c.Pos()})
	} else {
		phrase = p.settingPhrase(setting)
	}
	add(c, phrase)
	return phrase
}
