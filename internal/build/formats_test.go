package build_test

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"litreport/internal/audit"
	"litreport/internal/build"
	"litreport/internal/build/publish"
	"litreport/internal/diag"
	"litreport/internal/source/book/booktest"
	"litreport/internal/weave"
	"litreport/internal/write"
	"litreport/internal/write/html"
)

// pageWriter stands in for a format that needs other programs: it writes the book as one page.
type pageWriter struct{ *html.Writer }

func (w pageWriter) Write(ctx context.Context, b *weave.Book) (map[string][]byte, diag.List) {
	b.OneFile, b.Audit = true, weave.Audit{}
	files, faults := w.Writer.Write(ctx, b)
	return map[string][]byte{b.File: slices.Concat(slices.Collect(maps.Values(files))...)}, faults
}

func standInForPaper(t *testing.T) {
	real := maps.Clone(write.Formats)
	t.Cleanup(func() { write.Formats = real })
	for _, format := range []string{"pdf", "docx"} {
		write.Formats[format] = func(s *weave.Sources) write.Writer { return pageWriter{html.New(s)} }
	}
}

func built(t *testing.T, dir string, formats ...string) *build.Build {
	t.Helper()
	b := build.Run(t.Context(), build.Options{Path: dir, Formats: formats})
	t.Cleanup(b.Close)
	if len(b.Problems) > 0 {
		t.Fatal(b.Problems)
	}
	return b
}

var (
	unread = regexp.MustCompile(`(?s)<script.*?</script>|<style.*?</style>|<details class="origins">.*?</details>|<svg.*?</svg>`)
	tags   = regexp.MustCompile(`<[^>]*>`)
)

func textOf(page []byte) string {
	text := string(tags.ReplaceAll(unread.ReplaceAll(page, nil), nil))
	return strings.Join(strings.Fields(text), " ")
}

func expectText(t *testing.T, b *build.Build, file string, has, lacks []string) {
	t.Helper()
	text := textOf(b.Output[file])
	for _, phrase := range has {
		if !strings.Contains(text, phrase) {
			t.Errorf("%s lacks %q in: %s", file, phrase, text)
		}
	}
	for _, phrase := range lacks {
		if strings.Contains(text, phrase) {
			t.Errorf("%s has %q in: %s", file, phrase, text)
		}
	}
}

var byFormat = map[string]string{
	"a.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`, "paper.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`,
	"a.md": `# A

::: {.content-visible when-format="html:js"}
'''{calc}
#| label: fig-twin
#| fig-cap: Moving
x = 41
plot([1, 2])
'''

![Web alone](a.svg){#fig-web}
:::

::: {.content-visible unless-format="html"}
'''{calc}
#| label: fig-twin
#| fig-cap: Still paperword
x = 7
plot([2, 1])
'''

![Extra paperword](paper.svg){#fig-paper}
:::

![Shared](a.svg){#fig-shared}

See @fig-twin and @fig-shared: '{calc} x + 1' [in Typst^[paperword]]{.content-visible when-format="typst"}
[in Word]{.content-visible when-format="docx"} end^[Last].
`,
}

func TestFormatsShareTheirNumbersAndShowTheirOwnContent(t *testing.T) {
	standInForPaper(t)
	dir := project(t, byFormat)
	all, alone := built(t, dir, "pdf", "docx", "html", "pdf"), built(t, dir, "pdf")
	shared := []string{"See Figure 1.1 and Figure 1.3: 42", "Figure 1.3: Shared", "end1."}
	expectText(t, all, "a.html", append(shared, "Figure 1.1: Moving", "Figure 1.2: Web alone", "PDF", "Word"), []string{"paperword", "in Word"})
	paper := append(shared, "Figure 1.1: Still", "Figure 1.2a: Extra")
	expectText(t, all, "book.docx", append(paper, "in Word"), []string{"Moving", "Web alone", "in Typst"})
	for _, b := range []*build.Build{all, alone} {
		expectText(t, b, "book.pdf", append(paper, "in Typst"), []string{"Moving", "Web alone", "in Word"})
	}
	if !slices.Equal(all.Results.Formats, []string{"html", "docx", "pdf"}) || !bytes.Contains(all.Output["a.html"], []byte(`href="book.pdf"`)) {
		t.Errorf("the ledger lists %q, or the page has no link to the PDF", all.Results.Formats)
	}
	if len(all.Ran) != len(all.Results.Cells) {
		t.Errorf("%d cells ran for %d results", len(all.Ran), len(all.Results.Cells))
	}
}

func TestPagesAloneHoldNothingOfOtherFormats(t *testing.T) {
	for name, content := range built(t, project(t, byFormat)).Output {
		if found := regexp.MustCompile(`paperword|paper\.svg|x = 7|"formats"|book\.pdf`).Find(content); found != nil {
			t.Errorf("%s holds %s", name, found)
		}
	}
}

func TestFaultsOfFormats(t *testing.T) {
	standInForPaper(t)
	const webOnly = "::: {.content-visible when-format=\"html\"}\n$$x$$ {#eq-a}\n:::\n\n"
	for _, c := range []struct{ format, text, want string }{
		{"pfd", "Text", `unknown format "pfd"; the formats are html, docx, pdf, revealjs`},
		{"pdf", webOnly + "@eq-a", "the format pdf does not show eq-a"},
		{"html", webOnly + "$$y$$ {#eq-a}", "the label eq-a is already used"},
		{"html", `[a]{.content-visible when-format="revaeljs"}`, `unknown format "revaeljs"`},
	} {
		b := build.Run(t.Context(), build.Options{Path: booktest.Project(t, map[string]string{"a.md": c.text}).Dir, Formats: []string{c.format}})
		b.Close()
		if !b.Problems.Failed() || !strings.Contains(b.Problems.Error(), c.want) {
			t.Errorf("%s in %s gives %v", c.text, c.format, b.Problems)
		}
	}
}

func TestHiddenContentInsideAnotherFormatsStillCounts(t *testing.T) {
	text := "---\nprofiles: [teacher]\n---\n::: {.content-visible when-format=\"pdf\"}\n[a]{.content-visible when-profile=\"teacher\"}\n:::\n"
	if !built(t, booktest.Project(t, map[string]string{"a.md": text}).Dir).Book.HasHidden {
		t.Error("a bundle would give the teacher's text away")
	}
}

func TestVerifyCoversEveryFormatAndALaterBuildLeavesNone(t *testing.T) {
	standInForPaper(t)
	dir, out := project(t, byFormat), t.TempDir()
	publishAs := func(formats ...string) {
		if err := publish.Write(out, built(t, dir, formats...).Output, "ledger.json"); err != nil {
			t.Fatal(err)
		}
	}
	verifies := func() bool {
		target, err := audit.Open(t.Context(), audit.Options{Path: dir, Against: out})
		if err != nil {
			t.Fatal(err)
		}
		defer target.Close()
		report, problems := target.Verify(t.Context())
		return !problems.Failed() && report.OK
	}
	publishAs("html", "pdf")
	if !verifies() {
		t.Error("the report does not verify")
	}
	if err := os.WriteFile(filepath.Join(out, "book.pdf"), []byte("edited"), 0o666); err != nil || verifies() {
		t.Errorf("an edited PDF verifies (%v)", err)
	}
	publishAs("html", "pdf")
	publishAs("docx")
	if left, _ := filepath.Glob(filepath.Join(out, "*")); len(left) != 2 || !verifies() {
		t.Errorf("after a build for Word alone the folder holds %q", left)
	}
}

func TestAuditFalseLeavesOnlyTheLedger(t *testing.T) {
	files := map[string]string{"index.md": "# A\n\nIt is [2]{check=\"1 + 1\"}.\n", "report.yml": "audit: false\n"}
	dir := booktest.Project(t, files).Dir
	for _, b := range []*build.Build{built(t, dir), built(t, filepath.Join(dir, "index.md"))} {
		expectText(t, b, "index.html", []string{"It is 2"}, []string{"Audit", "1 of 1", "Inputs"})
		if b.Output["audit.html"] != nil || !bytes.Contains(b.Output[b.LedgerName()], []byte(`"holds"`)) {
			t.Errorf("the output is %q", slices.Collect(maps.Keys(b.Output)))
		}
	}
}
