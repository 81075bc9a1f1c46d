package markdown

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/settings"
)

// R and Python are guests: their cells run in their own interpreter, and have the options that Quarto and knitr give them.

func isGuest(language string) bool { return language == cell.R || language == cell.Python }

var (
	// hidingOptions keep something from readers when they are false.
	hidingOptions = []string{"echo", "include", "output", "warning", "message", "results"}
	// runOptions decide how a guest's cell runs, or which of its outputs exist. They are spelled as in knitr.
	runOptions = slices.Concat(hidingOptions, []string{
		"eval", "error", "collapse", "comment", "dev", "dpi", "R.options",
		"fig.show", "fig.keep", "fig.width", "fig.height", "fig.asp", "fig.dim",
	})
	// refusedOptions would change a cell's code or its other options, so they cannot be passed over.
	refusedOptions = []string{"child", "code", "engine", "opts.label", "ref.label"}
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
	case name == "echo" && isNumbers(v):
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
	default:
		o.defaults = maps.Collect(maps.All(o.defaults)) // chapters share the book's
		setRunOption(o.defaults, name, v)
	}
	return ok
}

// GuestDefaults returns the options for all cells of R and Python.
func (o *CellOptions) GuestDefaults() cell.Params { return o.defaults }

var lengthSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d*\.?\d+(%|px|in|cm|mm|pt|em|rem)?$`) })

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
		case slices.Contains(refusedOptions, run) && isGuest(c.Language):
			pair.Key.Fail("put the code and the options in the cell itself, or use {{< include _file.qmd >}}",
				"the option %s is not supported", pair.Name)
		case v.IsExpression() && (runs || dashed == "out-width" || dashed == "fig-align") && c.Language == cell.R:
			setRunOption(o.own, run, v)
		case v.IsExpression() && c.Language == cell.R && slices.Contains(phraseOptions, dashed):
			set(o, v.Silent())
		case v.IsExpression() && (runs || known || name == "file") && !slices.Contains(idleOptions, name):
			v.Fail("write its value", "the option %s cannot be an R expression here", pair.Name)
		case runs:
			setRunOption(o.own, run, v)
		case name == "file":
			o.file = v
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
			if name == "label" && c.Language == cell.R {
				o.own[name] = v.Silent().Text()
			}
		case c.Language == cell.R && !layoutOption().MatchString(run): // the code may read it, or a hook act on it
			setRunOption(o.own, run, v)
		}
	}
}

var layoutOption = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(fig|tbl|lst|cap|out|code|layout|column|panel|class|classes|attr|cache|dev|tidy)(\.|$)`)
})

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
		if _, own := o.own[name]; hidden && !own && c.Language != cell.R {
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
	}
	c.Run = p.addCell(&cell.Cell{Kind: cell.Block, Language: c.Language, Code: c.Code, At: at, Label: c.Label, Options: o.own})
	needsR := o.echoesPart && c.Language == cell.R // to choose the lines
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
	n, state := f.BlockParser.Open(parent, reader, pc)
	if fence, ok := n.(*ast.FencedCodeBlock); ok && cellLanguage(stateOf(pc).info(fence)) == cell.R {
		stateOf(pc).sawCellOfR = true
	}
	return n, state
}
