package markdown

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/source/cell"
	"litreport/internal/source/settings"
)

// R and Python are guests: their cells run in their own interpreter, and have the options that Quarto and knitr give them.

func isGuest(language string) bool { return slices.Contains(cell.Guests, language) }

var (
	// hidingOptions keep something from readers when they are false.
	hidingOptions = []string{"echo", "include", "output", "warning", "message", "results"}
	// runOptions decide how a guest's cell runs, or which of its outputs exist. They are spelled as in knitr.
	runOptions = slices.Concat(hidingOptions, []string{
		"eval", "error", "collapse", "comment", "dev", "dpi", "R.options",
		"fig.show", "fig.keep", "fig.width", "fig.height", "fig.asp", "fig.dim",
	})
	// sourceOptions change a cell's code or its other options, so they cannot be passed over. Each has the way out if it is refused.
	sourceOptions = map[string]string{
		"child":      "write {{< include _file.qmd >}}, in a conditional div if need be, and set the options on that file's cells",
		"code":       "put the code in the cell, or name its file under file:",
		"engine":     "name the language after the brace, as in ```{bash}",
		"file":       "write the file's name",
		"opts.label": "write the template's options on the cell",
		"ref.label":  "put the code in the cell",
	}
)

// runOption returns knitr's name for an option, if it is among runOptions.
func runOption(name string) (string, bool) {
	switch name = strings.ReplaceAll(name, "-", "."); name {
	case "fig.format":
		name = "dev"
	case "fig.dpi":
		name = "dpi"
	}
	return name, slices.Contains(runOptions, name)
}

// setRunOption adds an option to those for a guest's kernel.
func setRunOption(options cell.Params, name string, v settings.Value) {
	const maxInches, maxDPI = 100, 1200
	switch {
	case v.IsExpression():
		options[name] = map[string]any{cell.Expression: v.Text()}
	case (!v.Present() || v.Silent().Text() == "NA") && (name == "warning" || name == "message"): // knitr sends them to the console
		options[name] = false
	case name == "comment":
		if options[name] = v.Text(); v.Text() == "NA" {
			options[name] = ""
		}
	case !v.Present():
		if name == "fig.asp" {
			options[name] = nil
		}
	case (name == "echo" || name == "eval") && isNumbers(v):
		options[name] = v.Data()
	case name == "echo" || name == "output":
		choice := v.OneOf("true", "false", map[string]string{"echo": "fenced", "output": "asis"}[name])
		if options[name] = choice == "true"; choice == "fenced" || choice == "asis" {
			options[name] = choice
		}
	case slices.Contains([]string{"eval", "include", "warning", "message", "error", "collapse"}, name):
		options[name] = v.Bool()
	case name == "fig.width" || name == "fig.height" || name == "fig.asp":
		options[name] = v.Positive(maxInches)
	case name == "dpi":
		options[name] = v.Positive(maxDPI)
	default:
		options[name] = v.Setting()
	}
}

func isNumbers(v settings.Value) bool {
	return !slices.ContainsFunc(v.List(), func(item settings.Value) bool {
		_, whole := item.Silent().Data().(int64)
		return !whole
	})
}

// SetGuestDefault sets an option for many cells of R and Python, and reports whether it is one that can be.
func (o *CellOptions) SetGuestDefault(name string, v settings.Value) bool {
	switch strings.ReplaceAll(name, ".", "-") {
	case "out-width":
		o.DefaultLook.Width = cssWidth(v)
		return true
	case "fig-align":
		o.DefaultLook.Align = v.Silent().OneOf("default", "left", "center", "right")
		return true
	}
	name, ok := runOption(name)
	switch {
	case !ok:
	case v.IsExpression():
		v.Fail("write its value, or call knitr::opts_chunk$set() in a cell", "a default for all cells cannot be an R expression")
	case name == "eval" && v.Present() && isNumbers(v):
		v.Fail("set it on a cell", "a default for all cells cannot choose expressions")
	default:
		o.defaults = maps.Collect(maps.All(o.defaults)) // chapters share the book's
		setRunOption(o.defaults, name, v)
	}
	return ok
}

// GuestDefaults returns the options for all cells of R and Python.
func (o *CellOptions) GuestDefaults() cell.Params { return o.defaults }

var lengthSyntax = lazy.Regexp(`^\d*\.?\d+(%|px|in|cm|mm|pt|em|rem)?$`)

// CSSWidth returns knitr's out.width as a length of CSS, or "" if it is none.
func CSSWidth(text string) string {
	switch match := lengthSyntax().FindStringSubmatch(strings.TrimSpace(text)); {
	case match == nil:
		return ""
	case match[1] == "":
		return match[0] + "px"
	default:
		return match[0]
	}
}

func cssWidth(v settings.Value) string {
	if texts := v.Silent().Texts(); len(texts) > 0 {
		return CSSWidth(texts[0])
	}
	return ""
}

// applyGuest applies a guest cell's own options. Quarto and knitr have many more, which change nothing here.
func (p *state) applyGuest(c *Cell, options settings.Value) {
	o := &c.Options
	for _, pair := range options.Pairs() {
		name, v := p.meantOption(pair), pair.Value
		dashed := strings.ReplaceAll(name, ".", "-")
		run, runs := runOption(name)
		set, known := cellOptions()[dashed]
		switch {
		case sourceOptions[run] != "":
			if !c.setSource(run, v) && c.host != "" {
				pair.Key.Fail(sourceOptions[run], "the option %s is not supported in this form", pair.Name)
			}
		case run == "class.source" && c.Language == "cat", name == "lang" && !isGuest(c.Language):
			o.own["lang"] = v.Silent().Text()
		case v.IsExpression() && (runs || dashed == "out-width" || dashed == "fig-align") && c.host == cell.R:
			setRunOption(o.own, run, v)
		case v.IsExpression() && c.host == cell.R && slices.Contains(phraseOptions, dashed):
			set(o, v.Silent())
		case v.IsExpression() && (runs || known) && !slices.Contains(idleOptions, name):
			v.Fail("write its value", "the option %s cannot be an R expression here", pair.Name)
		case run == "eval" && c.host != cell.R:
			o.own[run] = v.Bool()
		case runs:
			setRunOption(o.own, run, v)
		case name == "tags":
			o.removeTagged(v)
			if slices.Contains(v.Silent().Texts(), "parameters") {
				o.own["parameters"] = true
			}
		case dashed == "out-width":
			o.Look.Width = cssWidth(v)
		case name == "layout":
			o.Columns = widestRow(v.Silent())
		case known:
			set(o, v.Silent())
			if name == "label" && c.host == cell.R {
				o.own[name] = v.Silent().Text()
			}
		case c.host == cell.R && !layoutOption().MatchString(run): // the code may read it, or a hook act on it
			setRunOption(o.own, run, v)
		}
	}
}

// setSource applies one of sourceOptions, and reports whether it could. includeChildren has taken each child that can be had.
func (c *Cell) setSource(name string, v settings.Value) bool {
	o, inR := &c.Options, c.host == cell.R
	switch {
	case name == "file" && !v.IsExpression():
		o.file = v
	case name == "code" && !v.IsExpression():
		o.code = v
	case name == "file" && inR:
		o.own["code"] = map[string]any{cell.Expression: "unlist(lapply(" + v.Text() + ", readLines, warn = FALSE))"}
	case name == "code" && inR:
		setRunOption(o.own, name, v)
	case name == "ref.label" && inR:
		o.refLabel = v
	case name == "engine" && inR && slices.Contains(runEngines, v.Text()):
		c.Language = v.Text()
	default:
		return false
	}
	return true
}

var layoutOption = lazy.Regexp(`^(fig|tbl|lst|cap|out|code|layout|column|panel|class|classes|attr|cache|dev|tidy)(\.|$)`)

// phraseOptions are those whose R expression becomes an inline value.
var phraseOptions = []string{"fig-cap", "tbl-cap", "lst-cap"}

// meantOption returns an option's name. One that is false and nearly spelled as a hiding option is taken for that.
func (p *state) meantOption(pair settings.Pair) string {
	_, runs := runOption(pair.Name)
	if value := pair.Value.Silent().Setting(); runs || value != false && value != "hide" {
		return pair.Name
	}
	for _, name := range hidingOptions {
		if diag.DidYouMean(pair.Name, []string{name}) != "" {
			pair.Key.Warn("write "+name, "unknown cell option %q, which is taken for %s", pair.Name, name)
			return name
		}
	}
	return pair.Name
}

func (o *CellOptions) removeTagged(v settings.Value) {
	shows := DefaultCellOptions()
	setTags(&shows, v)
	for name, shown := range map[string]bool{"echo": shows.Echo, "include": shows.Include, "output": shows.Output} {
		if !shown {
			o.removed = append(slices.Clip(o.removed), name)
		}
	}
}

// widestRow counts the columns of a layout such as [[1, 1], [1]], in which a negative width is a gap.
func widestRow(layout settings.Value) (columns int) {
	if !layout.IsList() {
		layout = settings.Parse([]settings.Line{{Text: layout.Text()}}, &diag.List{})
	}
	for _, item := range layout.List() {
		if item.IsList() {
			columns = max(columns, widestRow(item))
		} else if !strings.HasPrefix(item.Text(), "-") {
			columns++
		}
	}
	return min(columns, maxLayoutColumns)
}

// settleGuest works out what a guest cell shows, as far as that can be told before it runs.
func (p *state) settleGuest(c *Cell) {
	o := &c.Options
	for name, hidden := range p.hiddenByR {
		if _, own := o.own[name]; hidden && !own && c.host != cell.R {
			o.own[name] = false
		}
	}
	if p.place.unseen {
		o.removed = append(slices.Clip(o.removed), "include")
	}
	for _, name := range o.removed {
		o.own[name] = false
	}
	all := maps.Collect(maps.All(o.defaults))
	maps.Copy(all, o.own)
	o.Echo, o.Include, o.Output, o.eval = all["echo"] != false, all["include"] != false, all["output"] != false, all["eval"] != false
	o.Fenced = all["echo"] == "fenced"
	switch all["echo"].(type) {
	case int64, []any, map[string]any:
		o.echoesPart = true
	}
	if o.Fold == FoldByDefault {
		o.Fold = NoFold
	}
}

// guestCell puts a cell of R or Python in the program. One that is not run goes there too, since earlier code may hide it.
func (p *state) guestCell(c *Cell, at diag.Pos) {
	o := &c.Options
	if c.Language == cell.R && o.eval {
		p.followChunkDefaults(c.Code)
		p.followSourced(c.Code)
	}
	c.Run = p.addCell(&cell.Cell{Kind: cell.Block, Language: c.host, Code: c.Code, At: at, Label: c.Label, Options: o.own})
	needsR := c.host == cell.R && (o.echoesPart || o.own["code"] != nil) // to choose the lines, or to compute them
	if !o.eval && !needsR {
		p.unrun[c.Run] = c
	}
}

// dropUnrun takes out of the program the cells that are not run, unless R runs anyway and can say what they show.
func (p *state) dropUnrun() {
	runsR := slices.ContainsFunc(p.doc.Cells, func(c *cell.Cell) bool { return c.Language == cell.R && p.unrun[c] == nil })
	p.doc.Cells = slices.DeleteFunc(p.doc.Cells, func(run *cell.Cell) bool {
		c := p.unrun[run]
		if c == nil || runsR && run.Language == cell.R {
			return false
		}
		if c.Run = nil; c.Target != nil {
			c.Target.Run = nil
		}
		return true
	})
}

// runsKnitr reports whether Quarto would give the chapter to knitr, which runs `r x`. A cell of R in any edition is enough.
func (p *state) runsKnitr() bool { return p.Knitr || p.sawCellOfR }

// cellNoter is the parser of fences. All blocks are parsed before any inline, so it tells the inlines of cells further down.
type cellNoter struct{ parser.BlockParser }

func (f cellNoter) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	n, state := f.BlockParser.Open(parent, headerReader{reader}, pc)
	if fence, ok := n.(*ast.FencedCodeBlock); ok {
		p := stateOf(pc)
		language := cellLanguage(p.info(fence))
		p.sawCellOfR, p.sawCellOfPython = p.sawCellOfR || language == cell.R, p.sawCellOfPython || language == cell.Python
	}
	return n, state
}

// headerReader keeps from goldmark the backticks in a cell's header, as in fig.cap="`x`". CommonMark would see no fence there.
type headerReader struct{ text.Reader }

func (r headerReader) PeekLine() ([]byte, text.Segment) {
	line, segment := r.Reader.PeekLine()
	if match := knitrSyntax().header.FindSubmatch(line); match != nil {
		line = slices.Concat(match[1], bytes.ReplaceAll(line[len(match[1]):], []byte("`"), []byte("'")))
	}
	return line, segment
}

func (f cellNoter) Close(n ast.Node, reader text.Reader, pc parser.Context) {
	f.BlockParser.Close(n, reader, pc)
	p := stateOf(pc)
	if fence, ok := n.(*ast.FencedCodeBlock); ok && !p.printed && cellLanguage(p.info(fence)) == cell.R {
		p.includeChildren(fence)
	}
}
