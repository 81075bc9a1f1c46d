package preview

import (
	"strings"
	"testing"

	"litreport/internal/testkit/browsertest"
)

func TestDeckReloadsAtTheSameStep(t *testing.T) {
	const deck = "---\nformat: revealjs\nincremental: true\n---\n## One\n\n## Two\n\n- a\n- b\n- c\n"
	p := start(t, map[string]string{"index.md": deck})
	p.waitFor("Two")
	b := browsertest.Start(t)
	b.Open(p.url)
	b.Wait("Reveal.isReady()")
	b.Type("nnn")
	const place = `Reveal.isReady() && Reveal.getCurrentSlide().id + Reveal.getIndices().f === `
	b.Wait(place + `"two1"`)

	longer := strings.Replace(deck, "## One", "## Zero\n\n## One", 1)
	p.save("index.md", longer)
	b.Wait(`document.getElementById("zero") && ` + place + `"two1"`)
	p.save("index.md", strings.Replace(longer, "## Two", "## Renamed", 1))
	b.Wait(place + `"renamed1"`)
}
