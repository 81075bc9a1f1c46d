package html_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
	"litreport/internal/source/project"
)

// builder returns a function that reads and renders text as one file, beside an include that includes it back.
func builder(tb testing.TB) func(text string, noExecute bool) (string, diag.List) {
	dir := booktest.Project(tb, map[string]string{"_a.md": "*Text*\n\n{{< include a.md >}}"}).Dir
	return func(text string, noExecute bool) (string, diag.List) {
		if err := os.WriteFile(filepath.Join(dir, "a.md"), []byte(text), 0o666); err != nil {
			panic(err)
		}
		files, err := project.Open(dir)
		if err != nil {
			panic(err)
		}
		defer files.Close()
		b, diags := book.Read(files, book.Options{Source: "a.md", NoExecute: noExecute})
		pages, more := writeAll(b, false)
		body := ""
		for _, page := range pages {
			body += page.Body
		}
		return body, append(diags, more...)
	}
}

// checkPlaces fails on a recovered panic, and on a diagnostic that points outside the file.
func checkPlaces(t *testing.T, text string, diags diag.List) {
	lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 3
	for _, d := range diags {
		if strings.HasPrefix(d.Message, "internal error") || d.Pos.Line > lines || d.Pos.File == "" {
			t.Fatalf("%q gives %v", text, d)
		}
	}
}

func TestAnyMixOfSyntaxGivesBalancedHTML(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", " ", "  ", "\t", "a", "語", "*", "**", "_", "~~", "^", "`", "$", "$$", "\\", "[", "]", "![", "](a.png)", "](#x)", "^[", ";", "-",
		"--", "|", "\n|-|-|\n", "\n+--+\n|", "\n: ", "\n> ", "\n- ", "\n(a) ", "\nb. ", "\na. ", "\n# ", "\n## ", "\n===\n", "[^n]", "\n[^n]: ", "\n[a]: b\n",
		"@fig-a", "@key", "@sec-a", "{#fig-a}", "{#sec-a}", "{#tbl-a}", "{#eq-a}", "{.c}", "{check=x}", "{.content-hidden}", "`{calc} x`",
		"\n:::\n", "\n::: {#fig-a layout-nrow=2}\n", "\n::: {#thm-a}\n", "\n::: panel-tabset\n", "\n::: hidden\n", "\n::: solution\n",
		"\n::: {.content-visible unless-profile=t}\n", "\n```\n", "\n```{calc}\n", "#| label: fig-a\n", "#| fig-cap: ", "#| fig-subcap: [a]\n",
		"#| output: asis\nprint ", "\\begin{align}", "\\end{align}", "\\label{a}", "\\eqref{a}", "\\def\\a{b}", "{{< meta a >}}",
		`"`, "'", "...", "](a b.png)", "\n-- --\n", "\n| ", "\n#. ", "\n1. ", "\n<hr>\n", "<!--", "-->", "\n::: content-hidden\n",
	}
	build, random := builder(t), rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		text := "---\nprofiles: [t]\nbibliography: b.bib\n---\n"
		for range 1 + random.IntN(25) {
			text += pieces[random.IntN(len(pieces))]
		}
		body, diags := build(text, i%4 == 0)
		checkPlaces(t, text, diags)
		var open []string
		for _, tag := range tags.FindAllStringSubmatch(body, -1) {
			switch closes, name := tag[1] != "", tag[2]; {
			case slices.Contains([]string{"img", "br", "hr"}, name):
			case !closes:
				open = append(open, name)
			case len(open) > 0 && open[len(open)-1] == name:
				open = open[:len(open)-1]
			default:
				t.Fatalf("%q gives a stray </%s> in %s", text, name, body)
			}
		}
		if len(open) > 0 {
			t.Fatalf("%q leaves %q open in %s", text, open, body)
		}
	}
}

var tags = regexp.MustCompile(`<(/?)(\w+)`)

func FuzzChapter(f *testing.F) {
	own, _ := filepath.Glob("testdata/*.txtar")
	parsers, _ := filepath.Glob("../../source/*/testdata/*.txtar")
	if len(own) == 0 || len(parsers) == 0 {
		f.Fatal("no seeds")
	}
	for _, name := range slices.Concat(own, parsers) {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if strings.HasSuffix(file.Name, "md") && !strings.HasPrefix(file.Name, "want ") {
				f.Add(string(file.Data), len(file.Data)%2 == 0)
			}
		}
	}
	f.Add("- {{< include _a.md >}}", false)
	build := builder(f)
	f.Fuzz(func(t *testing.T, text string, noExecute bool) {
		_, diags := build(text, noExecute)
		checkPlaces(t, text, diags)
	})
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const n = 12_000
	build := builder(t)
	for piece, want := range map[string]string{
		">":                       "blocks are nested",
		"- + ":                    "blocks are nested",
		"(a) ":                    "blocks are nested",
		"::: a\n":                 "blocks are nested",
		"[^a]: ":                  "blocks are nested",
		"[":                       "brackets are nested",
		"^[":                      "brackets are nested",
		"*a_ ":                    "too much markup",
		"[a](":                    "too much markup",
		"a <!-- ":                 "too much markup",
		"\\index{":                "too much markup",
		"\\begin{align}\n":        "does not end",
		"[a]: b\n":                "too much markup",
		"|-":                      "",
		"{{< include _b.md >}}\n": "1000 includes",
	} {
		text := strings.Repeat(piece, n) + "x"
		if want == "" {
			text, want = strings.Repeat("|a", n)+"\n"+strings.Repeat(piece, n), "1000 columns"
		}
		if _, got := build(text, false); !strings.Contains(got.Error(), want) {
			t.Errorf("%q repeated gives %.200q, without %q", piece, got, want)
		}
	}
}

func TestIncludesCannotNestWithoutEnd(t *testing.T) {
	sources := map[string]string{}
	for i := range 40 {
		sources[fmt.Sprint(i, ".md")] = strings.Repeat(fmt.Sprintf("{{< include %d.md >}}\n", i+1), 2)
	}
	_, diags := book.Read(booktest.Project(t, sources), book.Options{Source: "0.md"})
	if len(diags) != 1 || !strings.Contains(diags[0].Message, "more than 32 deep") {
		t.Error(diags)
	}
}

func TestLecturesReadAsTheyAre(t *testing.T) {
	const dir = "../../../../shared/lectures"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the lectures are not beside this checkout")
	}
	files, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	for _, name := range []string{"suzuki.txt", "yamazaki.txt"} {
		b, diags := book.Read(files, book.Options{Source: name})
		pages, _ := writeAll(b, false)
		if len(diags) > 0 || strings.Contains(pages[0].Body, "$") || len(b.Chapters[0].Formulas) < 50 {
			t.Errorf("%s has %d formulas and %d stray dollars: %v", name, len(b.Chapters[0].Formulas), strings.Count(pages[0].Body, "$"), diags)
		}
	}
}

// BenchmarkBook reads and renders chapters of 10 sections and 50 formulas each.
func BenchmarkBook(b *testing.B) {
	const sentence = "Each further lag fits the sample a little better, so the *penalty* has to outgrow what chance gains and stay below what a real effect gains. "
	for _, chapters := range []int{100, 1000} {
		sources := map[string]string{}
		for c := range chapters {
			text := fmt.Sprintf("---\ntitle: Chapter %d\n---\n", c)
			for s := range 10 {
				text += strings.ReplaceAll("\n## Order N\n\nFor $k = N$ and $x_1,\\dots,x_{N}$, weigh $\\hat\\sigma^2_{N}$ against $d_n = N\\log n$. "+
					strings.Repeat(sentence, 3)+"\n\n$$L(N) = \\frac{n}{2}\\log\\left(\\gamma_0-\\sum_{j=1}^{N}\\lambda_j\\gamma_j\\right)$$\n", "N", fmt.Sprint(10*c+s))
			}
			sources[fmt.Sprintf("%04d.md", c)] = text
		}
		dir := booktest.Project(b, sources).Dir
		b.Run(fmt.Sprint(chapters), func(b *testing.B) {
			for b.Loop() {
				files, _ := project.Open(dir)
				whole, _ := book.Read(files, book.Options{Source: "."})
				if _, diags := writeAll(whole, false); len(diags) > 0 {
					b.Fatal(diags)
				}
				files.Close()
			}
		})
	}
}
