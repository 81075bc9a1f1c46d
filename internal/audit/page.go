package audit

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"litreport/internal/result"
	"litreport/internal/weave"
	"litreport/templates"
)

//go:embed report.html
var pageTemplate string

// IsPage reports whether a file is one that WriteHTML or WriteFailure wrote.
func IsPage(file *io.SectionReader) bool {
	start, _ := io.ReadAll(io.LimitReader(file, 200))
	return strings.Contains(string(start), `<meta name="generator" content="report, comparing">`)
}

// A page is what report.html is filled in with. It has no Report if nothing could be compared.
type page struct {
	*Report
	Lang              weave.Language
	Headline, Meaning string
	Tone              result.Verdict
	Failure           string
}

// WriteHTML writes the full report as a page that needs no other file, in the report's own language.
func (r *Report) WriteHTML(w io.Writer) error {
	p := page{Report: r, Lang: r.lang, Tone: result.Inconclusive}
	c := r.conclusion()
	p.Headline, p.Meaning = r.lang.Say(c.headline), r.lang.Say(c.meaning)
	if r.OK {
		p.Tone = result.Holds
	} else if r.Fails() {
		p.Tone = result.Fails
	}
	return p.write(w)
}

// WriteFailure writes the page of a command that could compare nothing.
func WriteFailure(w io.Writer, reason string) error {
	return page{
		Headline: "Nothing could be compared.", Meaning: "This page says nothing about the report, for or against.",
		Tone: result.Inconclusive, Failure: reason,
	}.write(w)
}

func (p page) write(w io.Writer) error {
	functions := template.FuncMap{
		"colours": templates.Colours,
		"say":     p.Lang.Say,
		"verdict": func(v result.Verdict) string { return p.Lang.Say(verdictWord(v)) },
		"past":    func(v result.Verdict) string { return p.Lang.Say(pastWord(v)) },
		"finding": func(f Finding) string { return f.in(p.Lang) },
		"sides":   p.sides,
		"folded":  folded[Difference],
		"rows":    folded[RowChange],
	}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(w, p)
}

// sides names the old side and the new one.
func (p page) sides() []string {
	if p.Command == "verify" {
		return []string{p.Lang.Say("As published"), p.Lang.Say("Recomputed")}
	}
	return []string{p.Lang.Say("Before"), p.Lang.Say("After")}
}

// Numbers says what stands behind the numbers of the text.
func (p page) Numbers() string {
	if p.Coverage == nil {
		return ""
	}
	return weave.CoverageInWords(p.Lang, *p.Coverage)
}

// Counted says how much changed.
func (p page) Counted() string {
	if p.changes() == 0 {
		return p.Lang.Say("Results compared: %d.", len(p.Results))
	}
	return p.Lang.Say("Results that changed: %d of %d. Verdicts that changed: %d.", p.changes(), len(p.Results), len(p.Verdicts))
}

// Reasons are the first causes of the changed results, and then all else that was found.
func (p page) Reasons() (reasons []Finding) {
	for _, group := range p.ByCause() {
		reasons = append(reasons, group.Cause)
	}
	for _, f := range p.Findings {
		if !slices.Contains(reasons, f) {
			reasons = append(reasons, f)
		}
	}
	return reasons
}

// A fold is a long list: its Start shows, its Rest opens on request, and Beyond counts what only the JSON has.
type fold[T any] struct {
	Start, Rest []T
	Beyond      int
}

func folded[T any](items []T) fold[T] {
	const shown, most = 20, 2000
	return fold[T]{items[:min(len(items), shown)], items[min(len(items), shown):min(len(items), most)], max(len(items)-most, 0)}
}
