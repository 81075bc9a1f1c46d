package build_test

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"litreport/internal/build"
	"litreport/internal/source/book/booktest"
)

// project writes files in which ' stands for a backtick, and returns their folder.
func project(t *testing.T, files map[string]string) string {
	files = maps.Clone(files)
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, "'", "`")
	}
	return booktest.Project(t, files).Dir
}

// slidesOf returns the text of each slide.
func slidesOf(page []byte) (texts []string) {
	for _, slide := range regexp.MustCompile(`(?s)<section.*?</section>`).FindAll(page, -1) {
		texts = append(texts, textOf(bytes.ReplaceAll(slide, []byte("<li"), []byte(" <li"))))
	}
	return texts
}

func TestWhereSlidesStart(t *testing.T) {
	const teacher = "::: {.content-visible unless-profile=\"teacher\"}\n"
	for _, c := range []struct{ options, text, want string }{
		{"title: T", "# S\n\n## A\n\na\n\n### B\n\n---\n\nb", "T | S | A a B | b"},
		{"lang: en", "before\n\n---\n\n## A\n\n---\n", "before | A"},
		{"slide-level: 1", "# A\n\n## B\n\n# C", "A B | C"},
		{"slide-level: 0", "# A\n\n## B\n\n---\n\nc", "A B | c"},
		{"title: T", "<style>p {}</style>\n\n<!-- c -->\n\n::: notes\nn\n:::\n\n## A", "T n | A"},
		{"profiles: [teacher]", "## A\n\n" + teacher + "## B\n\n## C\n:::\n\nc", "A | B | C c"},
		{"lang: en", "## A\n\n## B {visibility=\"hidden\"}\n\nb\n\n### b\n\n## C", "A | C"},
		{"lang: en", "## A {.smaller\n   background-color=\"red\"\n.center}\na", "A a"},
		{"footer: f\nslide-number: true", "## A\n\n## B\n\n::: footer\ng\n:::", "A f 1 / 2 | B g 2 / 2"},
		{"lang: en", "## A\n\na^[x] b^[y]\n\n## B\n\nc^[z]", "A a1 b2 x y | B c1 z"},
		{"toc: true", "# S\n\n## A\n\n# U", "Contents S U | S | A | U"},
		{"lang: en", "## A\n\n'''{calc}\n6 * 7\n'''", "A 42"},
		{"execute: {echo: true}", "## A\n\n'''{calc}\n6 * 7\n'''", "A 6 * 7 42"},
		{"speaker-notes: false", "## A\n\n::: notes\nn\n:::", "A"},
		{"lang: en", `[a]{.content-visible when-format="revealjs"} [b]{.content-hidden when-format="html"}`, "a"},
	} {
		dir := project(t, map[string]string{"d.md": "---\nformat: revealjs\n" + c.options + "\n---\n\n" + c.text + "\n"})
		if got := strings.Join(slidesOf(built(t, filepath.Join(dir, "d.md")).Output["d.html"]), " | "); got != c.want {
			t.Errorf("%s with %q gives %q, not %q", c.options, c.text, got, c.want)
		}
	}
}

var course = map[string]string{
	"report.yml": "profiles: [teacher]\nbibliography: w.json\nchapters: [one.md, two.md]\nslides: [talks/deck.md]\n" +
		"format: {html: {toc: true}, revealjs: {footer: Course}}\n",
	"w.json": `[{"id": "a", "title": "Chapter work"}, {"id": "b", "title": "Deck work"}]`,
	"p.svg":  `<svg xmlns="http://www.w3.org/2000/svg"/>`,
	"one.md": "# One\n\n[The talk](talks/deck.md)\n\n::: {#refs}\n:::\n",
	"two.md": `# Two {#sec-two}

$\newcommand{\v}{\alpha}$

'''{calc}
#| label: fig-draws
#| fig-cap: Draws
print("chatter")
x = normal().sample(5)
plot(x)
'''

::: {#thm-a}
By @a^[Footed], with ![](p.svg):
$$\v$$ {#eq-a}
[Zebra]{.content-visible when-profile="teacher"}
:::

| h |
|---|
| c |

: Typed {#tbl-a}

'''{calc}
#| label: clm-a
#| clm-cap: Five
holds(len(x) == 5)
'''

::: {.content-visible when-profile="teacher"}
![Answer](p.svg){#fig-answer}
:::
`,
	"talks/deck.md": `---
title: Talk
macros: {\v: \beta}
---

## Embeds

{{< embed ../two.md#fig-draws >}}
{{< embed ../two.md#thm-a >}}
{{< embed ../two.md#tbl-a >}}
{{< embed ../two.md#clm-a >}}

## Own

![Mine](/p.svg){#fig-mine}

@fig-draws in @sec-two, @b.

{{< embed /two.md#eq-a >}}
`,
}

func TestDeckShowsWhatItsBookHas(t *testing.T) {
	dir := project(t, course)
	b := built(t, dir)
	expectText(t, b, "talks-deck.html",
		[]string{"Figure 2.1: Draws", "Theorem 2.1", "Footed", "Table 2.1: Typed", "Claim 2.1 ✓ holds", "(2.1)", "α", "Figure 1: Mine",
			"Figure 2.1 in Chapter 2", "Chapter work", "Deck work", "Course"},
		[]string{"chatter", "normal", "Zebra", "β"})
	expectText(t, b, "one.html", []string{"Chapter work", "SlidesTalk"}, []string{"Deck work"})
	for file, link := range map[string]string{
		"talks-deck.html": `(?s)href="#fig-draws".*href="two.html#sec-two"`, "one.html": `href="talks-deck.html">The talk`,
	} {
		if !regexp.MustCompile(link).Match(b.Output[file]) {
			t.Errorf("%s has no %s", file, link)
		}
	}
	if len(b.Results.Cells) != 2 {
		t.Errorf("the book has %d cells, since an embed ran one again", len(b.Results.Cells))
	}
	if !maps.EqualFunc(b.Output, built(t, project(t, course)).Output, bytes.Equal) {
		t.Error("the same sources gave other bytes")
	}
	alone := built(t, dir, "revealjs")
	if alone.Output["two.html"] != nil || !bytes.Equal(alone.Output["talks-deck.html"], b.Output["talks-deck.html"]) {
		t.Errorf("the decks alone are %q, or differ", slices.Collect(maps.Keys(alone.Output)))
	}
}

func TestFaultsOfDecks(t *testing.T) {
	for text, want := range map[string]string{
		"{{< embed /two.md#fig-answer >}}":         "two.md shows nothing with the label fig-answer",
		"{{< embed /one.md#fig-draws >}}":          "one.md shows nothing with the label fig-draws",
		"{{< embed /three.md#fig-draws >}}":        "three.md is not a chapter",
		"{{< embed /two.md#sec-two >}}":            "cannot be embedded",
		"{{< embed /two.md >}}":                    "an embed names a chapter and a label",
		"See {{< embed /two.md#eq-a >}}":           "a paragraph of its own",
		"---\nspeaker-notes: teachers\n---":        `unknown profile "teachers"`,
		"---\nspeaker-note: teacher\n---":          "which hides nothing",
		"::: a\n## B {visibility=\"hidden\"}\n:::": "cannot hide its slide",
		"## A {background-image=\"no.png\"}":       "no.png: no such file",
		"## A\n\n" + strings.Repeat("- a\n", 40):   "deck.md:1:1: warning: slide 1 holds so much",
	} {
		files := maps.Clone(course)
		files["talks/deck.md"] = text + "\n"
		b := build.Run(t.Context(), build.Options{Path: project(t, files)})
		b.Close()
		if !strings.Contains(b.Problems.Error(), want) || b.Problems.Failed() == strings.Contains(want, "warning") {
			t.Errorf("%.40q gives %v", text, b.Problems)
		}
	}
}

func TestNotesAreInADeckAlone(t *testing.T) {
	standInForPaper(t)
	const text = "## A\n\na\n\n. . .\n\nb\n\n::: notes\nSpoken^[Footed]\n:::\n"
	dir := project(t, map[string]string{"d.md": "---\nformat: revealjs\n---\n" + text, "page.md": text})
	b := built(t, filepath.Join(dir, "d.md"), "html", "pdf")
	if !regexp.MustCompile(`(?s)<div class="fragment">\s*<p>b.*<aside class="notes">.*Spoken.*Footed.*</aside>`).Match(b.Output["d.html"]) {
		t.Errorf("the deck is %s", slidesOf(b.Output["d.html"]))
	}
	expectText(t, b, "d.pdf", []string{"A a b"}, []string{"Spoken", "Footed"})
	expectText(t, built(t, dir), "page.html", []string{"a . . . b"}, []string{"Spoken", "Footed"})
	if !built(t, filepath.Join(dir, "d.md"), "pdf").Book.HasHidden {
		t.Error("a bundle of the handout would give the notes away")
	}
}

func TestFolderOfDecks(t *testing.T) {
	files := map[string]string{"_quarto.yml": "format: revealjs\nincremental: true\n", "a.qmd": "- a\n", "b.qmd": "---\ntitle: Second\n---\n"}
	b := built(t, project(t, files))
	expectText(t, b, "index.html", []string{"Slidesa Second"}, nil)
	if !bytes.Contains(b.Output["a.html"], []byte(`<li class="fragment">a`)) {
		t.Error("the folder's options do not hold")
	}
	files["index.qmd"] = "## First\n"
	if got := slidesOf(built(t, project(t, files)).Output["index.html"]); !slices.Equal(got, []string{"First"}) {
		t.Errorf("the front page has the slides %q", got)
	}
}
