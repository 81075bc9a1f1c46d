package tex

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"litreport/internal/diag"
	"litreport/internal/js"
	"litreport/internal/source/latex"
	_ "litreport/internal/testkit/seeded"
)

// typeset takes definitions and then a formula.
func typeset(t *testing.T, display bool, texts ...string) (string, error) {
	t.Helper()
	var macros Macros
	last := len(texts) - 1
	for _, definition := range texts[:last] {
		if err := macros.Define(definition); err != nil {
			return "", err
		}
	}
	return macros.Formula(texts[last], display).Typeset(t.Context(), nil)
}

var annotation = regexp.MustCompile(`(?s)<annotation.*</annotation>`)

func TestLooksTheSameAsPlainKaTeX(t *testing.T) {
	for _, c := range [][]string{
		{`\newcommand{\R}{\mathcal{R}}`, `\newcommand{\vec}[1]{\mathbf{#1}}`, `\def\pair#1#2{(#1, \R^{#2})}`, `\R \vec{x} \pair ab`, `\mathcal{R} \mathbf{x} (a, \mathcal{R}^{b})`},
		{`\newcommand{\N}{n}`, `\newcommand\first[2]{#1}`, `\N + \first ab`, `n + a`},
		{`\newcommand{\a}{1}`, `\renewcommand{\a}{2}`, `\providecommand{\a}{3}`, `\a`, `2`},
		{`\newcommand{\p}[2][2]{#2^{#1}}`, `\p{x} \p[3]{y}`, `x^{2} y^{3}`},
		{`\def\between#1,#2.{[#1;#2]}`, `\between a,b.`, `[a;b]`},
		{`\let\old\hat`, `\renewcommand{\hat}[1]{\old{\mathbf{#1}}}`, `\hat x`, `\hat{\mathbf{x}}`},
		{`\DeclareMathOperator{\tr}{tr}`, `\DeclareMathOperator*{\argmax}{arg\,max}`, `\tr\argmax_k`, `\operatorname{tr}\operatorname*{arg\,max}_k`},
		{`\mbox{if $x$} \label{a_b}`, `\text{if $x$}`},
		{`\begin{eqnarray} a &=& \begin{matrix}1&2&3\end{matrix} \\ &<& c \end{eqnarray}`, `\begin{align*} a &= \begin{matrix}1&2&3\end{matrix} \\ &< c \end{align*}`},
		{`\def\b{\boldsymbol{b}}`, `x_\b`, `x_\boldsymbol{b}`},
		{`\text{a_b 5% & #x $x_{1}$ {c_d}}`, `\text{a\_b 5\% \& \#x $x_{1}$ {c\_d}}`},
		{`\begin{array}{@{}l*{2}{c}@{}} a \end{array}`, `\begin{array}{lcc} a \end{array}`},
		{`\bbox[red]{x} \style{color:red}{y} \unicode{x2AEB}`, `{x} {y} {\char"2AEB}`},
		{`\begin{equation} a \end{equation}`, `\begin{equation*} a \end{equation*}`},
		{`\textcolor{red!50}{x} \color{blue!20!black} y`, `\textcolor{#ff8080}{x} \color{#000033} y`},
	} {
		got, err := typeset(t, true, c[:len(c)-1]...)
		want, _ := katex.Call(t.Context(), nil, "typeset", c[len(c)-1], "", true)
		if err != nil || annotation.ReplaceAllString(got, "") != annotation.ReplaceAllString(want, "") {
			t.Errorf("%q: error %v\n got %s\nwant %s", c, err, got, want)
		}
	}
}

func TestStandInsTypeset(t *testing.T) {
	for name := range standIns {
		if _, err := typeset(t, true, name+"{a}{b}"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		`\alhpa`:                              `a.md:3:5: undefined macro \alhpa`,
		"α +\n \\alhpa":                       `a.md:4:2: undefined macro \alhpa`,
		`x^2^3`:                               "a.md:3:8: cannot typeset the formula: Double superscript",
		`\left( x`:                            "but the formula ends",
		`\def\a{\a}\a`:                        "expand without end",
		`\def\a#1{\a{#1#1}}\a x`:              "too large",
		strings.Repeat("{", 20000):            "too deeply nested",
		strings.Repeat("x", MaxLength+1):      "above the limit",
		`\href{javascript:alert(1)}{x}`:       "not allowed",
		`\includegraphics[height=1em]{a.png}`: "not allowed",
	} {
		_, err := typeset(t, false, source)
		fault, ok := errors.AsType[*Error](err)
		if !ok {
			t.Errorf("%.40s: got %v", source, err)
		} else if got := fault.At(diag.Pos{File: "a.md", Line: 3, Column: 5}).Error(); !strings.Contains(got, want) {
			t.Errorf("%.40s: got %s, want %s", source, got, want)
		}
	}
}

func TestOnlyMacrosInUseEnterTheKey(t *testing.T) {
	var macros Macros
	for _, definition := range []string{`\def\a{\b}`, `\def\b{1}`, `\def\c{2}`} {
		_ = macros.Define(definition)
	}
	if preamble := macros.Formula(`\a`, false).Preamble; !strings.Contains(preamble, `\def\b`) || strings.Contains(preamble, `\c`) {
		t.Errorf("got %q", preamble)
	}
}

func TestTextStaysText(t *testing.T) {
	tags := regexp.MustCompile(`(?s)<math.*</math>|<[^>]*>`)
	unescape := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&quot;", `"`)
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.StringMatching(`[a-c<>/\\{}$&#%_^~"平-]{1,12}`).Draw(r, "text")
		html, err := typeset(t, false, latex.Text(text))
		if got := unescape.Replace(tags.ReplaceAllString(html, "")); err != nil || got != text {
			r.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestReadingNeverPanics(t *testing.T) {
	pieces := []string{`\def`, `\newcommand`, `\let`, `\DeclareMathOperator`, `\begin`, `\end`, `\color`, `\label`, `\a`, `\`, "{", "}", "[", "]", "1", "#", "%", "\n", "*", "!", "&"}
	rapid.Check(t, func(r *rapid.T) {
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(r, "pieces"), "")
		var macros Macros
		if macros.Define(source) == nil && len(macros.byName) != 1 {
			r.Fatalf("%q defined nothing", source)
		}
		if strings.Count(translate(source, true), "\n") != strings.Count(source, "\n") {
			r.Fatalf("lines moved in %q", source)
		}
	})
}

func BenchmarkTypeset(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		source := fmt.Sprintf(`L(x^n,%d) = \frac{n}{2}\log\left(\gamma_0-\sum_{j=1}^{k}\lambda_j\gamma_j\right)+\frac{k}{2}d_n`, i)
		if _, err := (Formula{Source: source, Display: true}).Typeset(b.Context(), nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestMarkupIsKaTeXsOwn(t *testing.T) {
	plain := js.Library{Name: "plain", Timeout: katex.Timeout, Memory: katex.Memory, Source: func(packages fs.FS) (string, error) {
		source, err := katex.Source(packages)
		return source + "markup = node => node.toMarkup();", err
	}}
	shapes := []string{
		`{%s}^{%s}`, `\frac{%s}{%s}`, `\sqrt[%s]{%s}`, `\left(%s\middle|%s\right)`, `\overbrace{%s}^{%s}`, `\widehat{%s}\,\vec{%s}`, `\xrightarrow[%s]{%s}`,
		`\begin{pmatrix}%s\\%s\end{pmatrix}`, `\textcolor{red}{%s}\cancel{%s}`, `\mathbf{%s}\quad\phantom{%s}`, `\sum_{%s}\boxed{%s}`, `\href{https://a.example/?a&b}{%s}%s`,
	}
	atoms := []string{"x", "f", "1", "12", "<", `\alpha`, `\log`, `\dots`, `\text{a "b" </span>}`, `\text{平均}`, `\neq`, "", `\rule{1em}{2pt}`}
	var formula func(t *rapid.T, depth int) string
	formula = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return rapid.SampledFrom(atoms).Draw(t, "atom") + " "
		}
		return fmt.Sprintf("{"+rapid.SampledFrom(shapes).Draw(t, "shape")+"}", formula(t, depth-1), formula(t, 0))
	}
	rapid.Check(t, func(rt *rapid.T) {
		source, display := formula(rt, 2), rapid.Bool().Draw(rt, "display")
		got, err := katex.Call(t.Context(), nil, "typeset", source, "", display)
		if want, _ := plain.Call(t.Context(), nil, "typeset", source, "", display); err != nil || got != want || got[0] != '<' {
			rt.Fatalf("%s: %v\n got %s\nwant %s", source, err, got, want)
		}
	})
}

func TestKaTeXThatCannotBePatchedIsRefused(t *testing.T) {
	_, err := katexSource(fstest.MapFS{"katex/dist/katex.min.js": {Data: []byte("var katex = {}")}})
	if err == nil || !strings.Contains(err.Error(), "cannot patch") {
		t.Errorf("got %v", err)
	}
}
