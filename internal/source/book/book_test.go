package book_test

import (
	"fmt"
	"strings"
	"testing"

	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
)

func TestBooks(t *testing.T) {
	booktest.Run(t, func(b *book.Book) (string, diag.List) {
		var shown strings.Builder
		fmt.Fprintf(&shown, "%q by %q, lang %s, seed %d, hidden %t\n", b.Title, b.Authors, b.Lang, b.Seed, b.HasHidden)
		if len(b.Program.Params) > 0 {
			fmt.Fprintf(&shown, "params %#v\n", map[string]any(b.Program.Params))
		}
		for _, f := range append(append(b.Bibliography, b.CSS...), b.Templates) {
			if f.Path != "" {
				fmt.Fprintln(&shown, "uses", f.Path)
			}
		}
		for i, c := range b.Chapters {
			fmt.Fprintf(&shown, "%s → %s: [%s] %q", c.File, c.Page, c.Label(), c.Title)
			if c.Part != "" {
				fmt.Fprintf(&shown, " in %q", c.Part)
			}
			if seed := b.Program.Chapters[i].Seed; seed != b.Seed {
				fmt.Fprintf(&shown, " seed %d", seed)
			}
			for _, target := range c.Targets {
				if target.Global {
					fmt.Fprintf(&shown, " %s=%s", target.ID, target.Number)
				}
			}
			fmt.Fprintln(&shown)
		}
		return shown.String(), nil
	})
}

func TestFilesSavedOnWindowsReadTheSame(t *testing.T) {
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	files := booktest.Project(t, map[string]string{
		"report.yml": windows("title: T\nchapters:\n  - 章\\一 a.md\n"),
		"章/一 a.md":   windows("---\nseed: 7\n---\n```{calc}\n#| label: a\nx = 1\nx\n```\n"),
	})
	b, diags := book.Read(files, book.Options{Source: "."})
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	chapter := b.Program.Chapters[0]
	if c := chapter.Cells[0]; chapter.Seed != 7 || c.Label != "a" || c.Code != "x = 1\nx\n" || c.At.String() != "章/一 a.md:6:1" {
		t.Errorf("seed %d, cell %+v", chapter.Seed, c)
	}
}

func TestHiddenIncludesAreNoInputs(t *testing.T) {
	files := booktest.Project(t, map[string]string{
		"a.md":      "---\nprofiles: [teacher]\n---\n::: {.content-visible when-profile=teacher}\n{{< include _zebra.md >}}\n:::\n",
		"_zebra.md": "ZEBRA",
	})
	if b, diags := book.Read(files, book.Options{Source: "."}); len(diags) > 0 || !b.HasHidden || len(files.Inputs(nil)) != 1 {
		t.Errorf("hidden %t, read %v, %v", b.HasHidden, files.Inputs(nil), diags)
	}
}

func TestLoadReadsAChapterOutsideTheBookInTheSameEdition(t *testing.T) {
	files := booktest.Project(t, map[string]string{
		"report.yml": "profiles: [teacher]\nseed: 5\n",
		"a.md":       "Text.",
		"_other.md":  "`{calc} shown` @fig-elsewhere [`{calc} hidden`]{.content-visible when-profile=teacher}",
	})
	b, _ := book.Read(files, book.Options{Source: "."})
	if c, diags := b.Load("_other.md"); len(diags) > 0 || c.Seed != 5 || len(c.Cells) != 1 || c.Cells[0].Code != "shown" {
		t.Errorf("got %+v, %v", c, diags)
	}
	if _, diags := b.Load("gone.md"); !diags.Failed() {
		t.Error("a missing chapter loads")
	}
}
