package markdown_test

import (
	"strings"
	"testing"

	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
)

func TestNoPartOfATypedNumberStandsOutsideItsBrackets(t *testing.T) {
	// N stands for the typed number and S for one that may be a share, and the value is what the error names.
	for text, outside := range map[string]string{
		"−N": "−", "It is -N.": "-", "(–N)": "–", "is --N": "–", "−**N**": "−", "**−**N": "−", "&minus;N": "−", "$-$N": "-", "$x = -$ N": "-",
		"is −\\$N": "−", "平均は－N": "-", "▲N": "▲", "| a |\n|---|\n| −N |": "−", "is <b>−</b>N": "−", "is −<!-- a -->N": "−",
		"<N": "<", "is ≥N": "≥", "p < N": "<", "$p <$ N": "<",
		"1N": "1", "0.N": "0.", "is .N": ".", "1,N": "1,", "1e-N": "1e-", "N5": "5", "N.5": ".5", "N,000": ",000",
		"Ne-3": "e-3", "N × 10⁻³": "× 10⁻", "N $\\times 10^{-3}$": "times 10^", "N × 10^3^": "× 10^", "N²": "²",
		"S%": "%", "S %": "%", "S％": "%", "S$\\%$": "%", "*S*%": "%", `[−0.4]{check="change"}%`: "%",

		"1–N": "", "N–N": "", "N--N": "", "5%-N": "", "3 − N": "", "$a -$ N": "", "$x$-N": "", "`{calc} 1`–N": "", "COVID-N": "", "so—N": "",
		"- N": "", "+N": "", "1 ± N": "", "\\$N": "", "3 < N": "", "N, 100": "", "N,N": "", "Is N. 5 are": "", "N-fold": "", "N^[A note.]": "",
		"N × 10 cm": "", "10<sup>N</sup>": "", "3人−N人": "", "2020\nN": "", "| a | b |\n|---|---|\n| − | N |": "", `[35]{check="100 * p"}%`: "",
		"N%": "", `[−1,200.5]{check="change"}%`: "", `[0.4]{check="100 * p"}%`: "", `[0.4]{check="d['growth_pct'][0]"}%`: "",
	} {
		typed := strings.NewReplacer("N", `[250]{check="fit.p"}`, "S", `[0.25]{check="share"}`).Replace(text)
		files := booktest.Project(t, map[string]string{"a.md": typed})
		_, diags := book.Read(files, book.Options{Source: "a.md"})
		if outside == "" && len(diags) > 0 || outside != "" && (len(diags) != 1 || !strings.HasPrefix(diags[0].Message, `"`+outside+`" is read`)) {
			t.Errorf("%q gives %v, want a word of %q", text, diags, outside)
		}
	}
}
