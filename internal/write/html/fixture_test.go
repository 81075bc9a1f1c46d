package html_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/project"
	"litreport/internal/weave"
	"litreport/internal/write"
)

// The tests stand in for the engine: a cell shows the outputs that are listed under its label, or else its code.
type shows map[string][]result.Output

const hostile = `</script><b>$x$_`

func number(x float64) *result.Value { return &result.Value{Numbers: result.Floats{x}} }

func array(shape []int, xs ...float64) *result.Value { return &result.Value{Shape: shape, Numbers: xs} }

func wave(speed float64) *result.Figure {
	series, fit := result.Layer{Mark: result.Points, Name: hostile}, result.Layer{Mark: result.Line, Name: "fit"}
	for i := range 40 {
		x := float64(i)
		series.X, series.Y = append(series.X, x), append(series.Y, math.Sin(x*speed/5)+math.Sin(x*x)/5)
		fit.X, fit.Y = append(fit.X, x), append(fit.Y, math.Sin(x*speed/5))
	}
	return &result.Figure{Panels: []result.Panel{{X: result.Axis{Label: "Year"}, Y: result.Axis{Label: "Count"}, Layers: []result.Layer{series, fit}}}}
}

func check(kind result.CheckKind, verdict result.Verdict, left, right *result.Value, gap, allowed float64) result.Output {
	return result.Output{Check: &result.Check{Kind: kind, Verdict: verdict, Left: left, Right: right, Gap: result.Float(gap), Allowed: result.Float(allowed)}}
}

// course is what the cells of testdata/book show.
func course() shows {
	gamma := array([]int{3}, 1337.8, 736.07, -64.55)
	bias := check("agrees", result.Holds, &result.Value{Numbers: result.Floats{0.01234}, SE: 0.0112}, number(0), 0.01234, 0.1)
	bias.Check.N, bias.Check.Doubt, bias.Check.Name = 20000, 0.037, "No bias"
	return shows{
		"data":       {{Printed: "read 309 rows\n"}},
		"phi":        {{Value: number(-0.25)}},
		"Gamma":      {{Value: array([]int{2, 2}, 1631.1, -1337.8, 3e-9, 0.5)}},
		"mean(x)":    {check("typed", result.Holds, &result.Value{Text: "49.8"}, number(49.752), 0.048, 0.05)},
		"max(x)":     {check("typed", result.Fails, &result.Value{Text: "191.25"}, number(190.2), 1.05, 0.005)},
		"fig-series": {{Figure: wave(1)}},
		"tbl-fit": {{Table: &result.Table{Columns: []result.Column{
			{Name: "Term", Texts: []string{"Intercept", "=1+1", hostile}},
			{Name: hostile, Numbers: result.Floats{1234.5678, -0.05, 12.5}},
			{Name: "p", Numbers: result.Floats{3e-9, math.NaN(), 0.25}},
		}}}},
		"clm-solves":  {check("close", result.Holds, gamma, gamma, 2.2e-13, 1.3e-6), bias},
		"clm-printed": {check("close", result.Fails, number(-1.375), number(1.375), 2.75, 1.4e-9)},
		"clm-ja":      {check("close", result.Holds, number(1.375), number(1.375), 0, 1.4e-9)},
		"clm-table": {{Check: &result.Check{Kind: "matches", Verdict: result.Fails, N: 2, Table: &result.Table{Columns: []result.Column{
			{Name: "Term", Texts: []string{"a", "b"}},
			{Name: "Estimate", Texts: []string{"1.38", "0.61"}, Numbers: result.Floats{1.375, 0.677}, Verdicts: []result.Verdict{result.Holds, result.Fails}},
		}}}}},
		"fig-penalty": {{Slider: &result.Slider{Label: "c", Start: 1, Steps: []result.Step{
			{Value: *number(1), Figure: wave(1)}, {Value: *number(2), Figure: wave(2)}, {Value: *number(3), Figure: wave(3)},
		}}}},
	}
}

// A fixture is a project that has been read and run.
type fixture struct {
	t       testing.TB
	book    *book.Book
	results *result.Results
	ids     weave.IDs
	files   *project.Files
	store   *cache.Cache
}

func open(t testing.TB, dir, source string, outputs shows) *fixture {
	t.Helper()
	files, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { files.Close() })
	b, faults := book.Read(files, book.Options{Source: source})
	if faults.Failed() {
		t.Fatal(faults)
	}
	results := &result.Results{Source: source, Seed: 7, Params: b.Program.Params, Inputs: []result.File{{Path: "data.csv", SHA256: strings.Repeat("ab", 32)}}}
	ids, seen := weave.IDs{}, map[string]bool{}
	for _, chapter := range b.Program.Chapters {
		for _, c := range chapter.Cells {
			name := c.Label
			if ids[c] = name; name == "" {
				name = strings.TrimSpace(c.Code)
				ids[c] = cache.NewKey(chapter.File, name).String()[:8]
			}
			r := &result.Cell{ID: ids[c], Kind: string(c.Kind), Label: c.Label, At: c.At, Outputs: outputs[name], Refutes: c.Refutes}
			r.Verdict, r.Needs = result.Judge(r.Outputs, r.Refutes), result.Needs{Cells: []string{"data"}}
			if c.Echo || c.Label == "" {
				r.Code = c.Code
			}
			if name == "data" {
				r.Needs = result.Needs{Files: []string{"data.csv"}, Params: []string{"order"}, Seed: &results.Seed}
			}
			if !seen[r.ID] {
				results.Cells, seen[r.ID] = append(results.Cells, r), true
			}
		}
	}
	return &fixture{t: t, book: b, results: results, ids: ids, files: files}
}

func sample(t testing.TB) *fixture { return open(t, "testdata/book", ".", course()) }

// folder makes one of files, given as pairs of a name and a text.
func folder(t testing.TB, pairs ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		name := filepath.Join(dir, pairs[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(pairs[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// note renders one file, and returns its page.
func note(t testing.TB, text string, outputs shows) string {
	t.Helper()
	return open(t, folder(t, "note.md", text), "note.md", outputs).render()["note.html"]
}

func (f *fixture) job() *write.Job { return write.NewJob("html", weave.NewSources(f.book, f.store)) }

func (f *fixture) try() (map[string][]byte, diag.List) {
	return f.job().Render(f.t.Context(), f.results, f.ids)
}

func (f *fixture) render() map[string]string {
	f.t.Helper()
	files, faults := f.try()
	if len(faults) > 0 {
		f.t.Fatal(faults)
	}
	texts := map[string]string{}
	for name, data := range files {
		texts[name] = string(data)
	}
	return texts
}

// publish renders into a new folder.
func (f *fixture) publish() string {
	var pairs []string
	for name, text := range f.render() {
		pairs = append(pairs, name, text)
	}
	return folder(f.t, pairs...)
}

// texts returns the text of each element of a page that has the class, or that is the tag. A formula gives its TeX.
func texts(page, class string) (found []string) {
	root, _ := html.Parse(strings.NewReader(page))
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && node.Data == class || hasClass(node, class) {
			found = append(found, strings.Join(strings.Fields(textOf(node)), " "))
		}
	}
	return found
}

func textOf(node *html.Node) (text string) {
	if node.Type == html.TextNode {
		return node.Data
	}
	for child := range node.ChildNodes() {
		if !hasClass(child, "katex-html") && (node.Data != "semantics" || child.Data == "annotation") {
			text += textOf(child)
		}
	}
	if node.Data == "dt" || node.Data == "dd" || node.Data == "td" || node.Data == "p" {
		return " " + text + " "
	}
	return text
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func hasClass(node *html.Node, class string) bool {
	return strings.Contains(" "+attribute(node, "class")+" ", " "+class+" ")
}

func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.1500s", part, text)
		}
	}
}
