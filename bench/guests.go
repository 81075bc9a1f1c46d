package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// quartoBook builds the peers' book as it is, with its R cells, beside Quarto.
func (b *bench) quartoBook() []line {
	ours, theirs := b.copyOf(filepath.Join(b.peers, "quarto-book")), b.copyOf(filepath.Join(b.peers, "quarto-book"))
	quarto := func(args ...string) float64 {
		return b.timePeer(theirs.path("src"), append([]string{"quarto", "render"}, args...)...)
	}
	report := func() float64 {
		return b.timePeer(ours.dir, "env", "REPORT_CACHE="+ours.path("cache"), b.binary, "build", "src")
	}
	theirCold := best(func() float64 {
		theirs.remove("src/_book", "src/_freeze", "src/.quarto")
		return quarto()
	})
	ourCold := best(func() float64 {
		ours.remove("cache", "out")
		return report()
	})
	return []line{
		race("The same book with its R cells, cold", "Quarto", theirCold, ourCold, 2, sameNumbers(ours, theirs)),
		race("… after a prose edit", "Quarto, that chapter alone",
			theirs.afterEdit("src/ar.qmd", "src/_book/ar.html", func() float64 { return quarto("ar.qmd") }),
			ours.afterEdit("src/ar.qmd", "out/ar.html", report), 50, "both show the edit"),
	}
}

// sameNumbers requires each decimal number in the text of Quarto's chapters to be on our page too.
func sameNumbers(ours, theirs project) string {
	count := 0
	for _, page := range []string{"ar.html", "subsets.html", "networks.html", "mixtures.html"} {
		shown := decimalsIn(ours.path("out/" + page))
		for _, number := range decimalsIn(theirs.path("src/_book/" + page)) {
			require(slices.Contains(shown, number), "our %s lacks Quarto's %s", page, number)
			count++
		}
	}
	require(count > 0, "Quarto's pages have no number to compare")
	return fmt.Sprintf("decimal numbers on the pages: %d of %[1]d", count)
}

// decimalsIn returns the numbers with a decimal point in a page's main text, without their signs.
func decimalsIn(page string) (found []string) {
	for main := range must(html.Parse(strings.NewReader(read(page)))).Descendants() {
		if main.Type != html.ElementNode || main.Data != "main" {
			continue
		}
		for node := range main.Descendants() {
			if node.Type == html.TextNode && node.Parent.Data != "script" {
				found = append(found, decimal.FindAllString(node.Data, -1)...)
			}
		}
	}
	return found
}

var decimal = regexp.MustCompile(`\d+\.\d+`)
