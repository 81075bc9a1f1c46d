package highlight

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
)

func TestTokens(t *testing.T) {
	for _, c := range [][3]string{
		{"calc", `x1 = f(2.5, "#") if True else iffy # <b>`, `x1 = [nf f]([m 2.5], [s &#34;#&#34;]) [k if] [kc True] [k else] iffy [c # &lt;b&gt;]`},
		{"R", `if (is.na(x)) for.each`, `[k if] ([nf is.na](x)) for.each`},
		{"yaml", "fig-cap: it's a#b # c", `[nf fig-cap]: it&#39;s a#b [c # c]`},
		{"bash", "for f in do.sh; do echo $f", `[k for] f [k in] do.sh; [k do] echo [nf $f]`},
		{"unknown", "if <", "if &lt;"},
	} {
		got := regexp.MustCompile(`<span class="(\w+)">(.*?)</span>`).ReplaceAllString(HTML(c[1], c[0]), "[$1 $2]")
		if got != c[2] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}

func TestCodeSurvives(t *testing.T) {
	spans := regexp.MustCompile(`<span class="\w+">|</span>`)
	for _, l := range languages {
		rapid.Check(t, func(r *rapid.T) {
			code := rapid.StringMatching("[if1 .#%/*'\"`\\\\<>&(:平\n]{0,30}").Draw(r, "code")
			got := spans.ReplaceAllString(HTML(code, strings.Fields(l.names)[0]), "")
			if got != html.EscapeString(code) {
				r.Fatalf("%s: got %q", l.names, got)
			}
		})
	}
}
