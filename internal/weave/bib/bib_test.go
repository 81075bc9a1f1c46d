package bib

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"litreport/internal/cache"
)

const works = `
% A comment, with an address: someone@example.org
@string{jas = "Journal of Lags"}
@article{b, author = {M{\"u}ller, Ada and Bo van Dijk}, title = {Why {AIC}?}, journal = jas, year = 1999, volume = 6, number = 2,
  pages = {461--464}, doi = {10.1/x_y}}
@book{a, author = {Müller, Ada and van Dijk, Bo}, title = {Lags \& <script>}, year = {1999}, edition = {2}, publisher = {Press}, address = {Oslo}}
@incollection{c, author = {A. One and B. Two and C. Three and D. Four}, title = {On \emph{Roots}}, booktitle = {Essays}, editor = {E. Five},
  pages = {1-9}, publisher = {Press}, year = 2001}
@phdthesis{d, author = {Zed, Z. and others}, title = {Noise}, school = {A University}, year = 2003}
@misc{e, author = {{The Data Office}}, title = {Counts}, url = {javascript:alert(1)}}
@book{f, author = {鈴木 讓 and 山田, 花子}, yomi = {Suzuki}, title = {入門}, publisher = {培風館}, year = 2009}
`

// spelt writes runs in a notation that shows what is text and what is not.
func spelt(runs []Run) (text string) {
	names := map[Style]string{Italic: "i", Bold: "b", Superscript: "sup", Subscript: "sub", SmallCaps: "caps", KeptCase: "kept"}
	for _, run := range runs {
		switch {
		case run.Content != nil:
			text += fmt.Sprintf("<%s>%s</%[1]s>", names[run.Style], spelt(run.Content))
		case run.URL != "":
			text += fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(run.URL), html.EscapeString(run.Text))
		default:
			text += html.EscapeString(run.Text)
		}
	}
	return text
}

func TestStylesAlwaysPairUp(t *testing.T) {
	for tagged, want := range map[string]string{
		"a <i>b <b>c</b></i> <u>d": "a <i>b <b>c</b></i> &lt;u&gt;d",
		"a</i> <sub>b":             "a <sub>b</sub>",
		`<span style="font-variant:small-caps;">a</span>`: "<caps>a</caps>",
		`<i></i><span class="nocase">A</span>`:            "<kept>A</kept>",
	} {
		if got := spelt(runs(tagged)); got != want {
			t.Errorf("%s gives %s", tagged, got)
		}
	}
}

func TestChicago(t *testing.T) {
	store := &cache.Cache{Dir: t.TempDir()}
	want := [][4]string{
		{"a", "Müller and van Dijk", "1999a", "Müller, Ada, and Bo van Dijk. 1999a. <i>Lags &amp; &lt;script&gt;</i>. 2nd ed. Oslo: Press."},
		{"b", "Müller and van Dijk", "1999b", `Müller, Ada, and Bo van Dijk. 1999b. “Why AIC?” <i>Journal of Lags</i> 6 (2): 461–464. <a href="https://doi.org/10.1/x_y">https://doi.org/10.1/x_y</a>.`},
		{"c", "One et al.", "2001", "One, A., B. Two, C. Three, and D. Four. 2001. “On <i>Roots</i>.” In <i>Essays</i>, edited by E. Five, 1–9. Press."},
		{"f", "鈴木・山田", "2009", "鈴木讓・山田花子 (2009) 『入門』培風館．"},
		{"e", "The Data Office", "n.d.", "The Data Office. n.d. “Counts.” javascript:alert(1)."},
		{"d", "Zed et al.", "2003", "Zed, Z., et al. 2003. “Noise.” PhD thesis, A University."},
	}
	for _, pass := range []string{"cold", "cached"} {
		entries, err := Parse(t.Context(), store, "refs.bib", works)
		if err != nil || len(entries) != len(want) {
			t.Fatalf("%s: %d entries, %v", pass, len(entries), err)
		}
		for i, r := range List(entries) {
			if got := [4]string{r.Key, spelt(r.Authors), spelt(r.Year), spelt(r.Full)}; got != want[i] {
				t.Errorf("%s:\n got %v\nwant %v", pass, got, want[i])
			}
		}
	}
}

func TestBrokenEntryIsLeftOut(t *testing.T) {
	entries, faults := Parse(t.Context(), nil, "refs.bib", "By a@b.example\n@string{s = {S}}\n@book{a,\n title = {T}\n year = 1}\n@book{b, title = {U}}")
	if len(entries) != 1 || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "refs.bib:5:2: warning: cannot read this BibTeX entry") {
		t.Errorf("got %v and %v", entries, faults)
	}
}

func TestCSLJSON(t *testing.T) {
	entries, faults := Parse(t.Context(), nil, "refs.json", `[{"id": "a", "author": [{"family": "Doe"}], "issued": {"date-parts": [[2001, 5]]}}]`)
	if list := List(entries); faults != nil || len(list) != 1 || spelt(list[0].Authors) != "Doe" || spelt(list[0].Year) != "2001" {
		t.Errorf("got %v and %v", list, faults)
	}
}

func references(t *testing.T, text string) []Reference {
	entries, faults := Parse(t.Context(), nil, "refs.bib", text)
	if faults != nil {
		t.Fatalf("%s: %v", text, faults)
	}
	return List(entries)
}

func TestNamesakesAreToldApart(t *testing.T) {
	for authors, want := range map[string]string{
		"Ann Author; Ann Author; Bo Author":        "A. Author 2003a; A. Author 2003b; B. Author 2003",
		"Amy Author; Ann Author":                   "Amy Author 2003; Ann Author 2003",
		"A. Author; Ann B. Author":                 "Author 2003a; Author 2003b",
		"A. Author; Ann B. Author; Bo Author":      "A. B. Author 2003a; A. B. Author 2003b; B. Author 2003",
		"Al One and Cy Two; Al One and Di Two":     "One and C. Two 2003; One and D. Two 2003",
		"Al One and others; Bo One and others":     "A. One et al. 2003; B. One et al. 2003",
		"Ann Author; Bo Author and Cy Two; Di Two": "Author 2003; Author and Two 2003; Two 2003",
		"鈴木 一; 鈴木 一郎":                              "鈴木一 2003; 鈴木一郎 2003",
	} {
		var text string
		for i, author := range strings.Split(authors, "; ") {
			text += fmt.Sprintf("@book{k%d, author = {%s}, title = {T%d}, year = 2003}\n", i, author, i)
		}
		var cited []string
		for _, r := range references(t, text) {
			cited = append(cited, spelt(r.Authors)+" "+spelt(r.Year))
		}
		if got := strings.Join(cited, "; "); got != want {
			t.Errorf("%s are cited as %s, want %s", authors, got, want)
		}
	}
}

func TestFieldsReadAsTheyWouldPrint(t *testing.T) {
	for fields, want := range map[string]string{
		`title = {A $\sqrt{n}$ rate}`:                           "A √n rate",
		`title = {$\sqrt n$ or $\sqrt{\frac{n+1}{2}}$}`:         "√n or √((n+1)/2)",
		`title = {$O(n \log n)$ in $\mathbb{R}^d$}`:             "O(n log n) in ℝ<sup>d</sup>",
		`title = {\(\hat{\beta}\), \ensuremath{\alpha}, $L_1$}`: "β\u0302, α, L₁",
		`title = {$\mathcal{H}_\infty$ and \mbox{so} on}`:       "H<sub>∞</sub> and so on",
		`title = {\LaTeX\ vs.\ $2 \times 2$}`:                   "LaTeX vs. 2 × 2",
		`title = {An \odd{n} one}`:                              `An \odd{n} one`,
		`title = {{\noopsort{a}}Hy\-phen\/s}`:                   "“Hyphens.”",
		`author = {{\relax Th}omas Mann}`:                       "Mann, Thomas.",
		`author = {Mann, {\relax Th}omas}`:                      "Mann, Thomas.",
		`doi = {10.1/a\_b{\_}c}`:                                `href="https://doi.org/10.1/a_b_c"`,
		`doi = {doi:10.1/a<1>;2-\#}`:                            `href="https://doi.org/10.1/a%3C1%3E;2-%23"`,
		`url = {https://a.example/a\_b?c=1\&d=\%20}`:            `href="https://a.example/a_b?c=1&amp;d=%20"`,
		`eprint = {1706.03762}, archivePrefix = {arXiv}`:        `<a href="https://arxiv.org/abs/1706.03762">arXiv:1706.03762</a>`,
		`eprint = {math/0211159v1}`:                             `href="https://arxiv.org/abs/math/0211159v1"`,
		`eprint = {123}, eprinttype = {jstor}`:                  "jstor: 123.",
		`title = {入門}, edition = {2}, publisher = {培風館}`:        "第2版，培風館．",
		`title = {入門}, edition = {改訂版}`:                         "改訂版．",
		`note = {At \url{https://a.example/~b}}`:                "https://a.example/~b",
		`howpublished = {\url{https://a.example/~b}}`:           "https://a.example/~b",
		`howpublished = {\url{https://a.example/b}}`:            "https://a.example/b",
		`author = {A. B}, year = {in press}`:                    "in press",
	} {
		if got := spelt(references(t, "@misc{k, "+fields+"}")[0].Full); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, without %s", fields, got, want)
		}
	}
}

func TestUndefinedStringShowsAsTyped(t *testing.T) {
	entries, faults := Parse(t.Context(), nil, "refs.bib", "@article{a, title = {T}, month = jan,\n journal = JASA, year = 2001}")
	if got := spelt(List(entries)[0].Full); !strings.Contains(got, "<i>JASA</i>") || len(faults) != 1 || faults[0].Pos.Line != 2 {
		t.Errorf("got %s and %v", got, faults)
	}
}
