package main

import (
	"os"
	"path/filepath"
	"strings"
)

// Quarto's books cannot be rendered with Typst, so its side is one document that includes the four chapters.
const typstBook = `---
title: Choosing Models from Data
author: A Lecturer
toc: true
number-sections: true
format: typst
---

{{< include ar.qmd >}}

{{< include subsets.qmd >}}

{{< include networks.qmd >}}

{{< include mixtures.qmd >}}
`

// pdf times the peers' book as a PDF, once both sides have the cells' results.
func (b *bench) pdf() []line {
	ours, theirs := b.port(), b.copyOf(filepath.Join(b.peers, "quarto-book"))
	write(theirs.path("src/book.qmd"), typstBook)
	write(theirs.path("src/_quarto.yml"), "project:\n  render: [book.qmd]\nexecute:\n  freeze: true\n")
	quarto := func() float64 { return b.timePeer(theirs.path("src"), "quarto", "render") }
	report := func() float64 { // among the peers, whose pandoc and Typst it uses
		return b.timePeer(ours.dir, "env", "REPORT_CACHE="+ours.path("cache"), ours.binary, "build", "src", "--to", "pdf")
	}
	quarto()
	report()
	theirTime := best(quarto)
	// An edit keeps the comparison fair: pandoc's work on that chapter is not in our cache.
	ourTime := best(func() float64 {
		ours.edit("src/ar.md")
		check(os.Remove(ours.path("out/book.pdf")))
		return report()
	})
	for _, file := range []string{ours.path("out/book.pdf"), theirs.path("src/book.pdf")} {
		require(strings.HasPrefix(read(file), "%PDF"), "%s is no PDF", file)
	}
	return []line{race("The book as a PDF, with the cells cached", "Quarto and Typst, with freeze", theirTime, ourTime, 3, "both write a PDF")}
}
