package book

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
	"litreport/theory/montecarlo"
)

// reader holds what Read needs and a Book does not keep.
type reader struct {
	*Book
	// unreadable is set if some settings are not YAML. All that they would have declared would then be reported as missing.
	unreadable bool
	diags      diag.List
	dir        string // of the settings

	quarto   bool // the settings are in _quarto.yml
	website  bool // they say project: type: website
	entries  []entry
	drafts   []File
	render   []settings.Value          // the patterns under Quarto's project: render:
	merging  bool                      // the files under metadata-files:
	declared map[string]diag.Pos       // parameters
	paper    map[string]settings.Value // the page's settings
	ignored  ignoredKeys
	hints    int

	// chapters are the book's, for the reader of a deck. deckPages gives the page of each deck by its path.
	chapters  []*Chapter
	deckPages map[string]string
}

// A source is a chapter on its way to being parsed.
type source struct {
	*Chapter
	at        diag.Pos // where the book lists it
	text      []byte
	firstLine int
	missing   bool
}

// Read reads a book. Even with errors it returns all that it could read, so that later phases can report theirs.
func Read(files *project.Files, options Options) (*Book, diag.List) {
	options.Source, options.Format = path.Clean(options.Source), cmp.Or(options.Format, markdown.HTML)
	r := newReader(&Book{Options: options, files: files, config: defaultConfig()})
	if _, err := files.List(options.Source); err != nil {
		r.Single, r.dir = true, path.Dir(options.Source)
	}
	r.readSettings()
	if r.unreadable {
		return r.Book, r.diags.Sorted()
	}
	sources := r.listChapters()
	r.each(sources, func(s *source) diag.List { return s.read(files) })
	sources = slices.DeleteFunc(sources, func(s *source) bool { return s.missing })
	for _, s := range sources {
		r.readFrontMatter(s)
	}
	if r.unreadable {
		return r.Book, r.diags.Sorted()
	}
	r.readPaper()
	r.checkProfiles(sources)
	r.overrideParams()
	r.Lenient = r.Lenient || r.quarto && slices.ContainsFunc(sources, (*source).hasGuests)
	r.each(sources, r.parse)

	for _, s := range sources {
		r.checkSettingsAbove(s)
		r.addChapter(s.Chapter)
	}
	r.namePages()
	decks := r.takeDecks()
	r.describe()
	r.indexLabels()
	r.number()
	r.dropOtherFormats()
	r.resolve()
	r.addDecks(decks)
	r.ignored.report(&r.diags)
	return r.Book, r.diags.Sorted()
}

func newReader(b *Book) *reader {
	b.used = cmp.Or(b.used, &sync.Map{})
	b.Program = &cell.Program{Params: map[string]any{}}
	b.labels, b.chapterOf = map[string]*markdown.Target{}, map[*markdown.Document]*Chapter{}
	b.repeated, b.folded = map[string]bool{}, map[string]*markdown.Target{}
	b.elsewhere = map[string]*markdown.Target{}
	return &reader{Book: b, dir: b.Source, declared: map[string]diag.Pos{}, paper: map[string]settings.Value{}}
}

// each works on all chapters at once, and gathers their diagnostics.
func (r *reader) each(sources []*source, work func(*source) diag.List) {
	r.diags.Add(diag.Gather(context.Background(), len(sources), func(i int) diag.List { return work(sources[i]) })...)
}

func (s *source) read(files *project.Files) diag.List {
	text, err := files.Text(s.File)
	if err == nil && isNotebook(s.File) {
		text, err = notebookText(s.File, text)
	}
	s.text, s.missing = text, err != nil
	return diag.From(err, s.at)
}

func (s *source) hasGuests() bool {
	return slices.ContainsFunc([]string{"```{r}", "```{r ", "```{r,", "```{python"}, func(fence string) bool {
		return bytes.Contains(s.text, []byte(fence))
	})
}

func (r *reader) readFrontMatter(s *source) {
	var front string
	front, s.text, s.firstLine = markdown.SplitFrontMatter(s.text)
	s.config = r.config
	s.config.root = r.dir
	s.config.titleBlock = titleBlock{}
	var layers []settings.Value
	for _, file := range r.folderSettings(s.File) {
		layers = append(layers, r.readYAMLFile(file))
	}
	layers = append(layers, r.parseYAML(settings.Lines(s.File, 2, front)))
	if s.Deck != nil || asksForDeck(slices.Concat(s.config.layers, layers)) || r.Single && r.isNamedDeck() {
		r.readDeckSettings(s, layers)
		return
	}
	for _, layer := range layers {
		r.apply(&s.config, layer)
	}
}

func (b *Book) parse(s *source) diag.List {
	options := b.markdownOptions(s.Chapter)
	doc, diags := markdown.Parse(s.text, s.firstLine, options)
	doc.Macros = slices.Concat(s.config.macros, doc.Macros)
	s.Document, s.Lang = doc, s.config.lang
	s.About = titleBlock{description: s.config.description, date: s.config.date, authors: s.config.authors}.about(options, &diags)
	if s.config.toc {
		s.ContentsDepth = s.config.tocDepth
	}
	s.takeTitle(b.Single)
	return diags
}

func (b *Book) markdownOptions(c *Chapter) markdown.Options {
	options := markdown.Options{
		Files: b.files, File: c.File, Title: c.config.title, Subtitle: c.config.subtitle, Abstract: c.config.abstract,
		Profiles: b.profiles, Active: b.activeProfiles(), Strictest: b.strictest(),
		Meta: func(name, profile string) (any, bool) { return b.meta(c, name, profile) }, Use: b.use,
		Var: func(name string) (any, bool) {
			v := b.variables.Get(strings.Split(name, ".")...)
			return v.Data(), v.Present()
		},
		Defaults: c.config.cells, NoExecute: b.NoExecute, Lenient: b.Lenient, Cites: len(b.Bibliography) > 0,
		Knitr: c.config.knitr || strings.EqualFold(path.Ext(c.File), ".rmd"),
	}
	options.Formats, options.Format = b.formatsOf(c)
	if c.Deck != nil {
		options.Deck = &c.Deck.DeckOptions
	} else {
		options.Footer = c.config.footer
	}
	return options
}

// meta looks a name up in the parameters as -P left them, then in the front matter, then in the book's settings.
// For the edition of another profile, that profile's own file comes first.
func (b *Book) meta(c *Chapter, name, profile string) (any, bool) {
	keys := strings.Split(name, ".")
	if v := b.overlays[profile].Get(keys...); v.Present() && !slices.Contains(b.activeProfiles(), profile) {
		return v.Setting(), true
	}
	if keys[0] == "params" {
		var value any = map[string]any(b.Program.Params)
		found := true
		for _, key := range keys[1:] {
			entries, _ := value.(map[string]any)
			value, found = entries[key]
		}
		return value, found
	}
	for _, layer := range slices.Backward(c.config.layers) {
		if v := layer.Get(keys...); v.Present() {
			if slices.Contains([]string{"title", "subtitle", "author", "lang"}, name) { // lang: no is Norwegian
				return v.Data(), true
			}
			return v.Setting(), true
		}
	}
	return nil, false
}

func (r *reader) addChapter(c *Chapter) {
	if c.Document == nil {
		return
	}
	r.Chapters = append(r.Chapters, c)
	r.chapterOf[c.Document] = c
	if c.HasHidden {
		r.noteHidden(c.HiddenAt)
	}
	if c.Deck == nil || r.Single {
		r.Program.Chapters = append(r.Program.Chapters, r.program(c))
	}
}

func (b *Book) noteHidden(at diag.Pos) {
	if !b.HasHidden {
		b.HasHidden, b.HiddenAt = true, at
	}
}

func (b *Book) program(c *Chapter) *cell.Chapter {
	dir := path.Dir(c.File)
	if c.config.inRoot {
		dir = c.config.root
	}
	return &cell.Chapter{File: c.File, Seed: b.seedOf(c), Cells: c.Cells, Dir: dir, Defaults: c.config.cells.GuestDefaults()}
}

// seedOf returns the seed of a chapter's draws. A variant's comes from its own name and no other's.
func (b *Book) seedOf(c *Chapter) int64 {
	seed := c.config.seed
	if b.Options.Seed != nil {
		seed = *b.Options.Seed
	}
	if b.Variant == "" {
		return seed
	}
	return int64(montecarlo.NewStream(seed, b.Variant)[0] >> 11) // any reader of JSON keeps 53 bits
}

func (t titleBlock) about(options markdown.Options, diags *diag.List) About {
	plain := func(v settings.Value) string {
		text, faults := markdown.PlainSetting(v, options)
		diags.Add(faults...)
		return text
	}
	return About{Title: plain(t.title), Subtitle: plain(t.subtitle), Date: plain(t.date), Description: plain(t.description), Authors: t.authors}
}

// describe fills in what the book's settings leave to its first chapter.
func (r *reader) describe() {
	r.About, r.Lang, r.Seed = r.config.about(r.markdownOptions(&Chapter{config: r.config}), &r.diags), r.config.lang, r.config.seed
	if len(r.Chapters) > 0 {
		first := r.Chapters[0]
		if r.Single {
			if first.Authors == nil {
				first.Authors = r.Authors
			}
			r.About, r.Lang, r.Seed = first.About, first.Lang, first.config.seed
		}
		r.Title, r.Lang = cmp.Or(r.Title, first.Title), r.Lang.or(first.Lang)
	}
	if r.Options.Seed != nil {
		r.Seed = *r.Options.Seed
	}
	r.Lang.Tag = cmp.Or(r.Lang.Tag, "en")
	part := ""
	for _, c := range r.Chapters {
		c.Lang = c.Lang.or(r.Lang)
		if c.Page == "index.html" && c.TitleHeading == nil {
			c.Title = r.Title
		}
		if c.OpensPart {
			part = c.Title
		}
		if c.inPartWithPage {
			c.Part = part
		}
	}
}

// Load reads the cells of a chapter that is not part of the book, for load("other.md", …), and updates HasHidden.
func (b *Book) Load(file string) (*cell.Chapter, diag.List) {
	r := newReader(&Book{
		Options: b.Options, files: b.files, config: b.config, variables: b.variables,
		profiles: slices.Clone(b.profiles), overlays: b.overlays, used: b.used,
	})
	chapter, problems := r.load(file, b.Bibliography, b.Program.Params)
	if r.HasHidden {
		b.noteHidden(r.HiddenAt)
	}
	return chapter, problems
}

// LoadAlone reads the cells of a chapter under the settings of its folder, and adds the parameters that they may read to params.
func LoadAlone(files *project.Files, file string, params map[string]any) (*cell.Chapter, diag.List) {
	r := newReader(&Book{Options: Options{Source: path.Dir(file)}, files: files, config: defaultConfig()})
	if r.readSettings(); r.diags.Failed() {
		return &cell.Chapter{File: file}, r.diags
	}
	chapter, problems := r.load(file, nil, params)
	maps.Copy(params, r.Program.Params)
	return chapter, problems
}

// load reads a chapter's cells, with params over the defaults.
func (r *reader) load(file string, bibliography []File, params map[string]any) (*cell.Chapter, diag.List) {
	s := &source{Chapter: &Chapter{File: file}}
	if problems := s.read(r.files); s.missing {
		return &cell.Chapter{File: file}, problems
	}
	r.readFrontMatter(s)
	r.Bibliography = slices.Concat(bibliography, r.Bibliography)
	maps.Copy(r.Program.Params, params)
	problems := r.parse(s)
	r.HasHidden, r.HiddenAt = s.HasHidden, s.HiddenAt
	return r.program(s.Chapter), problems.Errors()
}
