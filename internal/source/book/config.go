package book

import (
	"cmp"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// config holds the settings that a chapter's front matter can change for itself.
type config struct {
	titleBlock
	lang   Language
	seed   int64
	macros []markdown.Macro
	footer []settings.Value
	cells  markdown.CellOptions
	// knitr is set if the settings name that engine. inRoot says that guest cells run in root, the folder of the book's settings.
	knitr, inRoot bool
	root          string
	// numberSections is "true", "false", or "" if unset.
	numberSections        string
	numberDepth, tocDepth int
	toc                   bool
	// deck is set for a deck. forDecks are the options under format: revealjs:, which wait for one.
	deck     *Deck
	forDecks []settings.Pair
	// layers are the files of settings and the front matter, the nearest last.
	layers []settings.Value
}

// A titleBlock is as typed, since its shortcodes must wait for the parameters.
type titleBlock struct {
	title, subtitle, abstract, description, date settings.Value
	authors                                      []string
}

const maxHeadingLevel = 6

func defaultConfig() config {
	return config{seed: 1, cells: markdown.DefaultCellOptions(), numberDepth: maxHeadingLevel, toc: true, tocDepth: 2}
}

type setter = func(r *reader, c *config, v settings.Value)

// keys lists the settings. Those that set a field of r hold for the whole book, wherever they stand.
var keys = sync.OnceValue(func() map[string]setter {
	return map[string]setter{
		"title":           func(_ *reader, c *config, v settings.Value) { c.title = v },
		"subtitle":        func(_ *reader, c *config, v settings.Value) { c.subtitle = v },
		"description":     func(_ *reader, c *config, v settings.Value) { c.description = v },
		"abstract":        func(_ *reader, c *config, v settings.Value) { c.abstract = v },
		"author":          setAuthors,
		"authors":         setAuthors,
		"date":            setDate,
		"lang":            func(_ *reader, c *config, v settings.Value) { c.lang.Tag = v.Text() },
		"words":           setWords,
		"language":        (*reader).setPhrases,
		"page-footer":     setFooter,
		"seed":            func(_ *reader, c *config, v settings.Value) { c.seed = v.Int(math.MinInt64, math.MaxInt64) },
		"macros":          (*reader).addMacros,
		"execute":         setExecute,
		"number-sections": func(_ *reader, c *config, v settings.Value) { c.numberSections = v.OneOf("true", "false") },
		"number-depth":    func(_ *reader, c *config, v settings.Value) { c.numberDepth = int(v.Int(0, maxHeadingLevel)) },
		"toc":             func(_ *reader, c *config, v settings.Value) { c.toc = v.Bool() },
		"toc-depth": func(_ *reader, c *config, v settings.Value) {
			c.tocDepth = max(1, int(v.Int(1, maxHeadingLevel))-1)
		},

		"draft": func(_ *reader, _ *config, v settings.Value) { v.Bool() }, // isDraft has acted on it

		"audit":           func(r *reader, _ *config, v settings.Value) { r.NoAudit = !v.Bool() },
		"chapters":        func(r *reader, c *config, v settings.Value) { r.addEntries(c, v, false) },
		"appendices":      func(r *reader, c *config, v settings.Value) { r.addEntries(c, v, true) },
		"slides":          (*reader).listDecks,
		"params":          func(r *reader, _ *config, v settings.Value) { r.declareParams(v) },
		"profiles":        func(r *reader, _ *config, v settings.Value) { r.declareProfiles(v) },
		"bibliography":    func(r *reader, _ *config, v settings.Value) { r.Bibliography = r.addFiles(r.Bibliography, v) },
		"csl":             (*reader).setCSL,
		"css":             (*reader).addCSS,
		"templates":       func(r *reader, _ *config, v settings.Value) { r.Templates, _ = r.existingFile(v) },
		"repo-url":        (*reader).setRepository,
		"cover-image":     (*reader).setCover,
		"cover-image-alt": func(r *reader, _ *config, v settings.Value) { r.Site.CoverAlt = v.Text() },
		"nocite": func(r *reader, _ *config, v settings.Value) {
			for _, match := range regexp.MustCompile(`@([^\s,;\]]+)`).FindAllStringSubmatch(strings.Join(v.Texts(), " "), -1) {
				r.NoCite = append(r.NoCite, match[1])
			}
		},
	}
})

// readSettings reads report.yml or, failing that, Quarto's files.
func (r *reader) readSettings() {
	r.variables = r.readYAML("_variables.yml").Silent()
	for _, name := range bookFiles {
		if r.files.Exists(path.Join(r.dir, name)) {
			r.quarto = isQuartoFile(name)
			r.Lenient = r.quarto && r.NoExecute
			if r.quarto {
				addPhrases(&r.config, r.readYAML("_language.yml"))
			}
			r.apply(&r.config, r.readYAML(name))
			if r.quarto {
				r.readQuartoProfiles()
			}
			return
		}
	}
}

func (r *reader) readYAML(name string) settings.Value { return r.readYAMLFile(path.Join(r.dir, name)) }

func (r *reader) readYAMLFile(file string) settings.Value {
	if !r.files.Exists(file) {
		return settings.Value{}
	}
	text, err := r.files.Text(file)
	r.diags.Add(diag.From(err, diag.Pos{File: file})...)
	return r.parseYAML(settings.Lines(file, 1, string(text)))
}

func (r *reader) parseYAML(lines []settings.Line) settings.Value {
	before := len(r.diags)
	v := settings.Parse(lines, &r.diags)
	r.unreadable = r.unreadable || len(r.diags) > before
	return v
}

// apply lays a file of settings, or a chapter's front matter, over c.
func (r *reader) apply(c *config, layer settings.Value) {
	c.layers = append(slices.Clip(c.layers), layer.Silent())
	r.applyKeys(c, layer, "")
	r.notePaper(layer, c == &r.config || r.Single)
}

// applyKeys reads a map of settings. Quarto nests some of them, under the keys that prefix lists.
func (r *reader) applyKeys(c *config, v settings.Value, prefix string) {
	r.applyPairs(c, v.Pairs(), prefix)
}

func (r *reader) applyPairs(c *config, pairs []settings.Pair, prefix string) {
	for _, pair := range pairs {
		set, known := keys()[pair.Name]
		switch {
		case !pair.Value.Present() || isPaperKey(prefix, pair.Name):
		case known:
			set(r, c, pair.Value)
		case c.deck != nil && deckKeys()[pair.Name] != nil:
			deckKeys()[pair.Name](r, c.deck, pair.Value)
		case pair.Name == "speaker-notes" || deckKeys()[pair.Name] != nil && asksForDeck(c.layers):
			c.forDecks = append(slices.Clip(c.forDecks), pair)
		// At the top, output: is R Markdown's name for a format, unless it is false.
		case (pair.Name != "output" || pair.Value.Silent().Setting() == false) && c.cells.SetDefault(pair.Name, pair.Value):
		case r.applyQuartoKey(c, pair, prefix):
		case meansToHide(pair):
			failToHide(pair)
		case pair.Value.HasAnchor(): // it is there to be merged elsewhere
		default:
			names := slices.AppendSeq(markdown.SharedOptions(), maps.Keys(keys()))
			pair.Key.Warn(diag.DidYouMean(pair.Name, names), "unknown key %q", pair.Name)
		}
	}
}

var hidingKeys = []string{"echo", "include", "output", "execute", "draft", "speaker-notes"}

// meansToHide reports whether an unknown key looks meant to keep something from readers, so that a warning would not do.
func meansToHide(pair settings.Pair) bool {
	switch value := pair.Value.Silent().Setting(); pair.Name {
	case "profile", "when-profile", "unless-profile", "when-meta", "unless-meta":
		return true
	case "hidden", "private":
		return value == true
	case "publish", "published":
		return value == false
	default:
		if diag.DidYouMean(pair.Name, []string{"speaker-notes"}) != "" {
			return true
		}
		_, isSwitch := value.(bool)
		return (isSwitch || pair.Value.IsMap()) && diag.DidYouMean(pair.Name, hidingKeys) != ""
	}
}

func failToHide(pair settings.Pair) {
	hint := cmp.Or(diag.DidYouMean(pair.Name, hidingKeys), "draft: true in its front matter leaves a chapter out; for an edition, put a conditional div around its text")
	pair.Key.Fail(hint, "unknown key %q, which hides nothing", pair.Name)
}

func setAuthors(_ *reader, c *config, v settings.Value) {
	c.authors = nil
	for _, author := range v.List() {
		if author.IsMap() {
			author = author.Get("name")
		}
		if author.IsMap() {
			c.authors = append(c.authors, strings.TrimSpace(author.Get("given").Text()+" "+author.Get("family").Text()+author.Get("literal").Text()))
		} else if author.Present() {
			c.authors = append(c.authors, author.Text())
		}
	}
}

func setDate(_ *reader, c *config, v settings.Value) {
	if date := v.Text(); slices.Contains([]string{"today", "now", "last-modified"}, date) || strings.HasPrefix(date, "`") {
		v.Warn("type the date", "the date %s is left out, since the same sources must give the same report on any day", date)
		return
	}
	c.date = v
}

func setExecute(r *reader, c *config, v settings.Value) {
	for _, pair := range v.Pairs() {
		name := pair.Name
		if name == "enabled" {
			name = "eval"
		}
		switch {
		case c.cells.SetDefault(name, pair.Value):
		case meansToHide(pair):
			failToHide(pair)
		case isQuartoFile(pair.Key.Pos().File) && diag.DidYouMean(name, markdown.SharedOptions()) == "":
			r.ignored.add("execute."+name, pair.Key.Pos())
		default:
			pair.Key.Warn(diag.DidYouMean(name, markdown.SharedOptions()), "unknown key %q under execute", name)
		}
	}
}

// file returns the file that a setting names, beside the file that holds the setting.
func (r *reader) file(v settings.Value) (File, bool) {
	if v.Text() == "" {
		return File{}, false
	}
	name, err := project.Resolve(v.Pos().File, v.Text())
	r.diags.Add(diag.From(err, v.Pos())...)
	return File{name, v.Pos()}, err == nil
}

func (r *reader) existingFile(v settings.Value) (File, bool) {
	f, ok := r.file(v)
	if ok && !r.files.Exists(f.Path) {
		if _, err := r.files.Read(f.Path); !r.InputsOnly {
			r.diags.Add(diag.From(err, f.At)...)
		}
		return File{}, false
	}
	return f, ok
}

func (r *reader) addFiles(files []File, v settings.Value) []File {
	for _, item := range v.List() {
		if f, ok := r.file(item); ok && !slices.ContainsFunc(files, func(other File) bool { return other.Path == f.Path }) {
			files = append(files, f)
		}
	}
	return files
}

// isElsewhere reports whether a setting names a file on the web, or one that a Quarto book may lack.
func (r *reader) isElsewhere(v settings.Value) bool {
	file, _ := project.Resolve(v.Pos().File, v.Text())
	return strings.Contains(v.Text(), "//") || r.Lenient && !r.files.Exists(file)
}

// setCSL leaves out a style on the web, since a build uses no network.
func (r *reader) setCSL(_ *config, v settings.Value) {
	if r.isElsewhere(v) {
		v.Warn("save it in the project", "%s is not a file of the project, so citations stay in Chicago's style", v.Text())
	} else {
		r.CSL, _ = r.existingFile(v)
	}
}

// addCSS leaves out a sheet on the web, since a report reads with no network.
func (r *reader) addCSS(_ *config, v settings.Value) {
	for _, item := range v.List() {
		if r.isElsewhere(item) {
			item.Warn("", "%s is not a file of the project, so it is left out", item.Text())
		} else {
			r.CSS = r.addFiles(r.CSS, item)
		}
	}
}
