package build_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"litreport/internal/testkit/browsertest"
)

var lecture = `---
title: Lecture
format: revealjs
---

## Steps

::: incremental
- one
- two
:::

. . .

Three, see @fig-a.

::: notes
Say $x^2$ aloud.
:::

## Dark {background-color="#123"}

:::: columns
::: {.column width="60%"}
'''{calc}
#| label: fig-a
#| fig-cap: Lines
slider([1, 2], lambda k: plot([0, k]), label="k")
'''
:::
::: {.column width="40%"}
Beside
:::
::::

## Tall

` + strings.Repeat("1. line\n", 22) + "\n## Wide\n\n$$" + strings.Repeat("a+", 50) + "b$$\n\n## Scrolls {.scrollable}\n\n" +
	strings.Repeat("1. line\n", 40)

// openAlone builds one file, and opens its page from the disk.
func openAlone(t *testing.T, text string) *browsertest.Browser {
	b, dir := browsertest.Start(t), project(t, map[string]string{"a.md": text})
	page := filepath.Join(dir, "a.html")
	if err := os.WriteFile(page, built(t, filepath.Join(dir, "a.md")).Output["a.html"], 0o666); err != nil {
		t.Fatal(err)
	}
	b.Open(page)
	return b
}

func TestDeckInABrowser(t *testing.T) {
	b := openAlone(t, lecture)
	b.Wait("Reveal.isReady()")
	expect := func(expression, want string) {
		t.Helper()
		if got := b.Eval(expression); got != want {
			t.Errorf("%s is %s, not %s", expression, got, want)
		}
	}
	const shown = `report.all(".present .fragment.visible").length`
	b.Type(kb.ArrowRight + kb.ArrowRight)
	expect(shown, "1")
	b.Type(kb.ArrowRight + " ")
	expect(shown, "3")

	b.Wait(`getComputedStyle(document.querySelector(".present div.fragment")).opacity === "1"`)
	b.Click(".present a.xref")
	b.Wait(`Reveal.getCurrentSlide().id === "dark"`)
	b.Wait(`report.all(".slide-background").filter((e) => getComputedStyle(e).opacity > 0).length === 1`)
	expect(`getComputedStyle(Reveal.getCurrentSlide()).colorScheme`, "dark")
	expect(`new Set(report.all(".column").map((e) => e.offsetTop)).size`, "1")
	b.Click(".slider input")
	b.Type(kb.ArrowRight)
	expect(`Reveal.getCurrentSlide().id`, "tall")

	const overflows = `Reveal.slide(%d), report.all(".present :is(.slide-body, .math.display)")
		.some((e) => e.scrollHeight > e.clientHeight + 2 && e.matches(".slide-body") || e.scrollWidth > e.clientWidth + 2)`
	for i, want := range []string{"false", "false", "false", "false", "false", "true"} {
		expect(fmt.Sprintf(overflows, i), want)
	}

	printed := browsertest.Run(b, chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize()))
	if pages := regexp.MustCompile(`/MediaBox \[0 0 960 540\]`).FindAll(printed, -1); len(pages) != 6 {
		t.Errorf("six slides print on %d pages of their size", len(pages))
	}

	// Last, since its window takes the focus.
	b.Eval(`Reveal.slide(1); const open = window.open; window.open = (...how) => window.speaker = open(...how); true`)
	b.Type("s")
	b.Wait(`window.speaker?.document.querySelector(".speaker-controls-notes math")`)
	expect(`speaker.document.querySelector(".speaker-controls-notes").textContent.includes("aloud")`, "true")
	expect(`speaker.close(), document.querySelector("aside.notes").checkVisibility()`, "false")
}

func TestColumnsOfAPageStandSideBySide(t *testing.T) {
	b := openAlone(t, ":::: columns\n::: {.column width=\"70%\"}\na\n:::\n::: {.column width=\"30%\"}\nb\n:::\n::::\n")
	const shape = `report.all(".column").reduce((a, b) => (a.offsetTop === b.offsetTop) + " " + (a.offsetWidth / b.offsetWidth).toFixed(1))`
	wide := b.Eval(shape)
	b.Resize(400)
	if narrow := b.Eval(shape); wide != "true 2.3" || narrow != "false 1.0" {
		t.Errorf("the columns are %q on a wide screen and %q on a phone", wide, narrow)
	}
}
