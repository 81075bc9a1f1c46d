package markdown

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/settings"
)

// Fold is whether a cell's code can be folded away.
type Fold int

const (
	FoldByDefault Fold = iota // folded, unless the code is all that the cell shows
	Folded                    // code-fold: true
	Unfolded                  // code-fold: show
	NoFold                    // code-fold: false
)

// CellOptions are a cell's options, over the defaults of execute:.
type CellOptions struct {
	Echo, Output, Include bool
	AsIs                  bool // output: asis
	Fold                  Fold

	FigWidth, FigHeight float64   // inches; zero where the author gave none
	FigAlt              []string  // one for all figures, or one each
	FigAlign            string    // "left", "right" or ""
	ColumnWidths        []float64 // percentages
	Columns, Rows       int       // layout-ncol and layout-nrow
	Lettered            bool      // the figures or tables are parts (a), (b), …

	// These are for R and Python. Look is the cell's own, and what its code sets ranks between that and DefaultLook.
	Fenced            bool // echo: fenced
	Look, DefaultLook Look
	// own and defaults are for the kernel. removed names the options that tags switch off.
	own, defaults cell.Params
	removed       []string
	echoesPart    bool
	// file, code and refLabel say where the code comes from, if not from the cell.
	file, code, refLabel settings.Value

	eval, allowError, refutes    bool
	noWarnings                   bool
	label, claim, summary        settings.Value
	listingLabel, listingCaption settings.Value
	figure, table                floatCaptions
}

// A Look is an image's width, as a length of CSS, and its alignment. Either may be empty.
type Look struct{ Width, Align string }

type floatCaptions struct{ caption, parts settings.Value }

// DefaultCellOptions are the options of a cell when nothing sets any.
func DefaultCellOptions() CellOptions {
	return CellOptions{Echo: true, Output: true, Include: true, eval: true}
}

type setter = func(o *CellOptions, v settings.Value)

// idleOptions are those that Quarto needs, and that have nothing to do here.
var idleOptions = []string{"cache", "dependson", "freeze"}

// sharedOptions can be set for many cells at once.
var sharedOptions = sync.OnceValue(func() map[string]setter {
	const maxInches = 100
	options := map[string]setter{
		"eval":    func(o *CellOptions, v settings.Value) { o.eval = v.Bool() },
		"echo":    func(o *CellOptions, v settings.Value) { o.Echo = v.OneOf("true", "false", "fenced") != "false" },
		"include": func(o *CellOptions, v settings.Value) { o.Include = v.Bool() },
		"error":   func(o *CellOptions, v settings.Value) { o.allowError = v.Bool() },
		"warning": func(o *CellOptions, v settings.Value) { o.noWarnings = !v.Bool() },
		"output": func(o *CellOptions, v settings.Value) {
			choice := v.OneOf("true", "false", "asis")
			o.Output, o.AsIs = choice != "false", choice == "asis"
		},
		"code-fold": func(o *CellOptions, v settings.Value) {
			o.Fold = map[string]Fold{"true": Folded, "show": Unfolded, "false": NoFold}[v.OneOf("true", "false", "show")]
		},
		"code-summary": func(o *CellOptions, v settings.Value) {
			// Chapters share a default and are parsed at the same time, so its faults are reported now.
			if v.Text() != "" {
				o.summary = v.Silent()
			}
		},
		"tags":       setTags,
		"fig-width":  func(o *CellOptions, v settings.Value) { o.FigWidth = v.Positive(maxInches) },
		"fig-height": func(o *CellOptions, v settings.Value) { o.FigHeight = v.Positive(maxInches) },
		"fig-align": func(o *CellOptions, v settings.Value) {
			o.FigAlign = v.OneOf("default", "left", "center", "right")
			o.Look.Align = o.FigAlign
		},
	}
	for _, name := range append([]string{"message"}, idleOptions...) { // calc has no messages
		options[name] = func(*CellOptions, settings.Value) {}
	}
	return options
})

// setTags follows the tags by which a notebook hides parts of a cell, and passes over the rest.
func setTags(o *CellOptions, v settings.Value) {
	for _, tag := range v.Silent().Texts() {
		switch strings.ReplaceAll(tag, "_", "-") {
		case "remove-cell":
			o.Include = false
		case "remove-input", "remove-code":
			o.Echo = false
		case "remove-output":
			o.Output = false
		}
	}
}

// cellOptions adds those that belong to one cell.
var cellOptions = sync.OnceValue(func() map[string]setter {
	options := map[string]setter{
		"label":       func(o *CellOptions, v settings.Value) { o.label = v },
		"clm-cap":     func(o *CellOptions, v settings.Value) { o.claim = v },
		"expect":      func(o *CellOptions, v settings.Value) { o.refutes = v.OneOf("holds", "fails") == "fails" },
		"fig-cap":     func(o *CellOptions, v settings.Value) { o.figure.caption = v },
		"fig-subcap":  func(o *CellOptions, v settings.Value) { o.figure.parts = v },
		"fig-alt":     func(o *CellOptions, v settings.Value) { o.FigAlt = v.Texts() },
		"tbl-cap":     func(o *CellOptions, v settings.Value) { o.table.caption = v },
		"tbl-subcap":  func(o *CellOptions, v settings.Value) { o.table.parts = v },
		"lst-label":   func(o *CellOptions, v settings.Value) { o.listingLabel = v },
		"lst-cap":     func(o *CellOptions, v settings.Value) { o.listingCaption = v },
		"layout-ncol": func(o *CellOptions, v settings.Value) { o.Columns = int(v.Int(1, maxLayoutColumns)) },
		"layout-nrow": func(o *CellOptions, v settings.Value) { o.Rows = int(v.Int(1, maxLayoutColumns)) },
		"tbl-colwidths": func(o *CellOptions, v settings.Value) {
			if !v.IsList() {
				v.OneOf("auto", "true", "false")
				return
			}
			for _, width := range v.List() {
				o.ColumnWidths = append(o.ColumnWidths, width.Positive(100))
			}
		},
	}
	maps.Copy(options, sharedOptions())
	return options
})

// SharedOptions names the options that SetDefault takes.
func SharedOptions() []string { return slices.Sorted(maps.Keys(sharedOptions())) }

// SetDefault sets an option for many cells, and reports whether it is one that can be.
func (o *CellOptions) SetDefault(name string, v settings.Value) bool {
	set, ok := sharedOptions()[name]
	if ok && !v.IsExpression() {
		set(o, v)
		o.Look = Look{}
		v = v.Silent()
	}
	if name == "tags" {
		o.removeTagged(v)
	}
	return o.SetGuestDefault(name, v) || ok
}

// optionText returns what follows the #| of an option's line. Editors turn that into "# |", and other languages have //| or %%|.
func optionText(line excerpt) (excerpt, bool) {
	line = line.from(runLength(line.text, ' '))
	for _, marker := range []string{"#|", "# |", "//|", "%%|", "--|"} {
		if line.hasPrefix(marker) {
			line = line.slice(len(marker), len(bytes.TrimRight(line.text, "\n")))
			return line.from(min(1, runLength(line.text, ' '))), true
		}
	}
	return excerpt{}, false
}

func hasOptionName(option []byte) bool {
	name, _, found := bytes.Cut(option, []byte(":"))
	return found && cellOptions()[string(name)] != nil
}

// optionLines returns the options on a cell's first lines.
func (p *state) optionLines(n *ast.FencedCodeBlock) (lines []settings.Line) {
	for i := range n.Lines().Len() {
		option, ok := optionText(p.fenceLine(n, i))
		if !ok {
			break
		}
		lines = append(lines, settings.Line{Text: option.String(), At: p.doc.pos(option.offset(0))})
	}
	return lines
}

// header returns what stands between a cell's language and its closing brace.
func (p *state) header(n *ast.FencedCodeBlock) excerpt {
	header := p.info(n).from(1 + len(cellLanguage(p.info(n))))
	return header.slice(0, len(bytes.TrimSuffix(header.text, []byte("}")))).trimmed()
}

// asYAML rewrites a cell's lines of options if they are the arguments of an R call.
func (p *state) asYAML(n *ast.FencedCodeBlock, lines []settings.Line) []settings.Line {
	if len(lines) == 0 || knitrSyntax().yamlKey.MatchString(lines[0].Text) || !strings.Contains(lines[0].Text, "=") {
		return lines
	}
	var arguments strings.Builder
	for _, line := range lines {
		arguments.WriteString(line.Text + " ")
	}
	return p.knitrHeader(excerpt{text: []byte(arguments.String()), start: n.Lines().At(0).Start})
}

// readOptions applies the options in a cell's header and on its first lines, and returns the number of those lines.
func (p *state) readOptions(c *Cell, n *ast.FencedCodeBlock) int {
	lines, header := p.optionLines(n), p.header(n)
	if c.Language == Language {
		if len(header.text) > 0 {
			p.fail(header.offset(0), "write each on a line of its own below the fence, as in #| label: name and #| echo: false",
				"a cell's options do not go in its header")
		}
		c.Options.apply(settings.Parse(lines, &p.diags))
		return len(lines)
	}
	var faults diag.List
	c.Options.own = cell.Params{}
	p.applyGuest(c, settings.Parse(p.knitrHeader(header), &faults))
	yaml := settings.Parse(p.asYAML(n, lines), &faults)
	if warning := yaml.Get("warning"); warning.Silent().Setting() == false || warning.IsExpression() {
		setRunOption(c.Options.own, "message", warning.Silent()) // Quarto takes the two as one, but not in a header
	}
	p.applyGuest(c, yaml)
	p.applyEngine(c, n)
	p.settleGuest(c)
	for _, d := range faults {
		d.Warning = d.Warning || p.NoExecute // every cell then shows its code, and nothing else
		p.diags.Add(d)
	}
	if c.Options.Fenced {
		for _, line := range slices.DeleteFunc(slices.Clone(lines), func(l settings.Line) bool { return strings.HasPrefix(l.Text, "echo:") }) {
			c.OptionLines += "#| " + line.Text + "\n"
		}
	}
	return len(lines)
}

func (o *CellOptions) apply(options settings.Value) {
	for _, pair := range options.Pairs() {
		// knitr spells fig-cap as fig.cap.
		if set, ok := cellOptions()[strings.ReplaceAll(pair.Name, ".", "-")]; ok {
			set(o, pair.Value)
		} else {
			pair.Key.Fail(diag.DidYouMean(pair.Name, slices.Collect(maps.Keys(cellOptions()))), "unknown cell option %q", pair.Name)
		}
	}
}
