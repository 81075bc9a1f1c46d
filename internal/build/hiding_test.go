package build_test

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreport/compute"
	"litreport/internal/build"
	"litreport/internal/cache"
	"litreport/internal/source/book/booktest"
	_ "litreport/internal/testkit/seeded"
)

func TestMain(m *testing.M) {
	build.ServeIfWorker()
	os.Exit(m.Run())
}

// An audience is who may read a word. It starts each word meant for them, so that any output can be searched for all of them at once.
type audience string

const (
	everyone audience = "okapi"
	teachers audience = "zebra"
	nobody   audience = "quagga"
)

func narrower(a, b audience) audience {
	if a == nobody || b == everyone {
		return a
	}
	return b
}

// An author writes a random book, and remembers the words that its readers should find.
type author struct {
	*rapid.T
	files     map[string]string
	words     map[audience][]string
	params    []string
	overrides []string
	count     int
	// embeds are what a deck can show of the chapters.
	embeds []string
	inDeck bool
}

func (a *author) name(reader audience) string {
	a.count++
	return fmt.Sprintf("%s%dx", reader, a.count)
}

func (a *author) word(reader audience) string {
	word := a.name(reader)
	a.words[reader] = append(a.words[reader], word)
	return word
}

// In a pattern, W is a word for whoever reads the place, T one for teachers, and N one for nobody.
var (
	inlinePatterns = []string{
		"W", "*W*", "`W`", "W^[W]", `$\text{W}$`, "[W](https://a.example/W)", "`{calc} 'W'`",
		`[T]{.content-visible when-profile="teacher"}`, `[T]{.content-hidden unless-profile="teacher"}`,
		`[N]{.content-visible when-meta="params.solutions"}`, `[N]{.content-visible when-format="pdf"}`,
		"[N]{.hidden}", "`N`{.hidden}", "[N ^[N] `{calc} 'N'`]{.hidden}", "W <!-- N -->", "W<!-- N | $N$ -->W", `$\text{W} <!-- N --> x$`,
		`<b title="W"><!-- N -->W</b>`,
	}
	blockPatterns = []string{
		"I I", "## W I", "- I\n- I", "> I", "| I | b |\n|---|---|\n| I | c |\n<!-- | N | N | -->\n| W | d |\n\n: W I",
		"::: {.callout-note title=\"W <!-- N -->\"}\nI\n:::", "::: {#exr-W}\nI\n:::", "W <!-- N\n\n- N\n\nN --> W",
		"<!--\n```{calc}\n'N'\n```\n\nN\n-->", "<div>\n<!-- N\n\nN -->W\n</div>", "```{=html}\n<p>W<!-- N --></p>\n```",
		"$$\n\\text{W} % N\n% N\n<!-- N -->\n$$", "$$\\newcommand{\\same}{x % N\n}\\same$$",
		"```{calc}\n#| label: fig-W\n#| fig-cap: W <!-- N -->\nplot([1, 2])\n```", "```{calc}\n#| echo: false\nprint('W') # N\n```",
		"```{calc}\n#| include: false\n'N'\n```", "::: {.hidden}\nN [1]{check=\"len(['N'])\"}\n\n```{calc}\n'N'\n```\n:::",
		"::: {.notes}\n## N\n\nN^[N]\n:::", "```{.python .hidden}\nN\n```",
	}
	placeholder = regexp.MustCompile(`\b[WTNI]\b`)
)

func (a *author) fill(pattern string, reader audience) string {
	return placeholder.ReplaceAllStringFunc(pattern, func(letter string) string {
		switch letter {
		case "W":
			return a.word(reader)
		case "T":
			return a.word(narrower(reader, teachers))
		case "N":
			return a.word(nobody)
		}
		return "and " + a.fill(rapid.SampledFrom(inlinePatterns).Draw(a.T, "inline"), reader)
	})
}

func (a *author) blocks(reader audience, depth int) string {
	var blocks []string
	for range rapid.IntRange(2, 4).Draw(a.T, "blocks") {
		blocks = append(blocks, a.block(reader, depth))
	}
	return strings.Join(blocks, "\n\nThen:\n\n") + "\n"
}

func (a *author) block(reader audience, depth int) string {
	kinds := []string{"teacher", "text", "include", "parameter", "switch", "attachments", "old include", "text", "text"}
	if depth == 0 {
		kinds = []string{"text", "parameter", "attachments", "text"}
	}
	switch rapid.SampledFrom(kinds).Draw(a.T, "kind") {
	case "teacher":
		return "::: {.content-visible when-profile=\"teacher\"}\n" + a.blocks(narrower(reader, teachers), depth-1) + ":::"
	case "switch":
		return "::: {.content-hidden unless-meta=\"params.solutions\"}\n" + a.blocks(nobody, depth-1) + ":::"
	case "include":
		return a.include(reader, depth)
	case "old include":
		return "<!-- " + a.include(nobody, depth) + " -->"
	case "parameter":
		return a.parameter(reader)
	case "attachments":
		return a.attachments(reader)
	}
	pattern := rapid.SampledFrom(blockPatterns).Draw(a.T, "block")
	if a.inDeck { // where notes are not hidden, but deck writes them
		pattern = strings.Replace(pattern, ".notes", ".hidden", 1)
	}
	return a.fill(pattern, reader)
}

func (a *author) include(reader audience, depth int) string {
	file := rapid.SampledFrom([]string{"", "_", "parts/"}).Draw(a.T, "place") + a.name(reader) + ".md"
	a.files[file] = a.blocks(reader, depth-1)
	return "{{< include /" + file + " >}}"
}

func (a *author) parameter(reader audience) string {
	name, value := a.name(reader), a.word(reader)
	if rapid.Bool().Draw(a.T, "overridden") {
		a.overrides = append(a.overrides, name+":"+value)
		value = a.name(nobody)
	}
	a.params = append(a.params, name+": "+value)
	return fmt.Sprintf(rapid.SampledFrom([]string{"{{< meta params.%s >}}", "`{calc} params.%s`"}).Draw(a.T, "use"), name)
}

// attachments refers to all that is defined away from where it is used.
func (a *author) attachments(reader audience) string {
	name := a.name(reader)
	a.files[name+".svg"] = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	a.files[name+".csv"] = "a\n" + a.name(reader) + "\n"
	a.files["works.json"] += fmt.Sprintf(`,{"id": %q, "title": %q}`, name, a.word(reader))
	a.files["ends"] += a.fill("\n[^"+name+"]: W\n\n["+name+"]: https://a.example/W\n", reader)
	return strings.ReplaceAll("![](/X.svg) [data](/X.csv) [@X] and[^X] [a link][X] `{calc} len(read_csv('/X.csv'))`", "X", name)
}

// embeddable writes a theorem for a chapter, and an embed of it for the deck.
func (a *author) embeddable(chapter string, reader audience) string {
	label := "thm-" + a.name(reader)
	theorem, embed := "::: {#"+label+"}\n"+a.blocks(reader, 1)+":::", "{{< embed "+chapter+"#"+label+" >}}"
	if reader == teachers {
		const condition = "::: {.content-visible when-profile=\"teacher\"}\n%s\n:::"
		theorem, embed = fmt.Sprintf(condition, theorem), fmt.Sprintf(condition, embed)
	}
	a.embeds = append(a.embeds, embed)
	return "\n" + theorem + "\n"
}

// deck writes slides whose notes are for teachers, by a setting or by a condition on each.
func (a *author) deck() string {
	a.inDeck = true
	defer func() { a.inDeck = false }()
	front, notes := "speaker-notes: teacher", "::: {.notes}\n"
	if rapid.Bool().Draw(a.T, "conditional notes") {
		front, notes = "incremental: true", "::: {.notes .content-visible when-profile=\"teacher\"}\n"
	}
	return strings.Join([]string{
		"---\nformat: revealjs\n" + front + a.fill("\ntitle: W\nfooter: W <!-- N -->\n---", everyone),
		"## One", a.blocks(everyone, 1), notes + a.blocks(teachers, 1) + ":::",
		a.fill("## N {visibility=\"hidden\"}\n\nN^[N]", everyone),
		"## Two", strings.Join(a.embeds, "\n\n. . .\n\n"),
		"::: {.content-visible when-profile=\"teacher\"}\n" + a.fill("## W\n\nI\n:::\n", teachers),
	}, "\n\n")
}

func writeBook(t *rapid.T) *author {
	a := &author{T: t, files: map[string]string{}, words: map[audience][]string{}}
	for _, chapter := range []string{"index.md", "b.md", "deck.md"} {
		if chapter == "deck.md" {
			a.files[chapter] = a.deck()
		} else {
			a.files[chapter] = "# A chapter\n\n" + a.blocks(everyone, 2) + a.embeddable(chapter, everyone) + a.embeddable(chapter, teachers)
		}
		a.files[chapter] += a.files["ends"]
		delete(a.files, "ends")
	}
	a.files[a.name(nobody)+".md"] = "---\ndraft: true\n---\n" + a.blocks(nobody, 1)
	a.files["works.json"] = `[{"id": "uncited", "title": "` + a.name(nobody) + `"}` + a.files["works.json"] + "]"
	off := rapid.SampledFrom([]string{"false", "no", "off", "0", `""`, `"false"`}).Draw(t, "off")
	a.params = append(a.params, "solutions: "+off)
	a.files["report.yml"] = "profiles: [teacher]\nbibliography: works.json\nparams: {" + strings.Join(a.params, ", ") + "}\n"
	return a
}

// check builds an edition, and searches every name and byte of its output.
func (a *author) check(options build.Options, shown, hidden []audience) {
	b := build.Run(a.Context(), options)
	defer b.Close()
	if b.Problems.Failed() {
		a.Fatalf("%v in %q", b.Problems, a.files)
	}
	var pages []byte
	for name, content := range b.Output {
		for _, reader := range hidden {
			if i := bytes.Index(append([]byte(name), content...), []byte(reader)); i >= 0 {
				a.Fatalf("%s holds a word for %s: %.80s, from %q", name, reader, (name + string(content))[i:], a.files)
			}
		}
		if path.Ext(name) == ".html" && name != "audit.html" {
			pages = append(pages, content...)
		}
	}
	for _, reader := range shown {
		for _, word := range a.words[reader] {
			if !bytes.Contains(pages, []byte(word)) {
				a.Fatalf("no page has %s, from %q", word, a.files)
			}
		}
	}
}

func TestNoHiddenWordIsInAnyByteOfTheOutput(t *testing.T) {
	store := &cache.Cache{Dir: t.TempDir()}
	rapid.Check(t, func(r *rapid.T) {
		a := writeBook(r)
		options := build.Options{Path: booktest.Project(t, a.files).Dir, Params: a.overrides, Engine: compute.Options{Cache: store}}
		a.check(options, []audience{everyone}, []audience{teachers, nobody})
		if rapid.IntRange(0, 3).Draw(r, "teacher's edition") == 0 {
			options.Profile = "teacher"
			a.check(options, []audience{everyone, teachers}, []audience{nobody})
		}
	})
}
