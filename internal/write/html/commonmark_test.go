package html_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
)

type example struct {
	Number   int `json:"example"`
	Markdown string
	HTML     string
}

func commonMarkExamples(t *testing.T) []example {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	spec, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "_test", "spec.json"))
	if err != nil {
		t.Fatal(err)
	}
	var examples []example
	if err := json.Unmarshal(spec, &examples); err != nil || len(examples) < 600 {
		t.Fatal(len(examples), err)
	}
	return examples
}

// departures reads lines of the form "reason: number number …".
func departures(t *testing.T) map[int]string {
	text, err := os.ReadFile("testdata/departures.txt")
	if err != nil {
		t.Fatal(err)
	}
	reasons := map[int]string{}
	for line := range strings.Lines(string(text)) {
		reason, numbers, _ := strings.Cut(line, ": ")
		for _, field := range strings.Fields(numbers) {
			number, _ := strconv.Atoi(field)
			reasons[number] = reason
		}
	}
	return reasons
}

var additions = regexp.MustCompile(`(<h\d) id="[^"]*"(?: class="title")?|(src=")files/|(src=")/| /(>)`)

// comparable removes what we add to every heading and image, and what two spellings of the same HTML differ in.
func comparable(markup string) string {
	return html.UnescapeString(additions.ReplaceAllString(strings.ReplaceAll(markup, "</h1>\n", "</h1>"), "$1$2$3$4"))
}

func TestCommonMark(t *testing.T) {
	examples, reasons := commonMarkExamples(t), departures(t)
	sources := map[string]string{}
	for _, e := range examples {
		sources[fmt.Sprint(e.Number, ".md")] = e.Markdown
	}
	files := booktest.Project(t, sources)
	for _, e := range examples {
		b, diags := book.Read(files, book.Options{Source: fmt.Sprint(e.Number, ".md")})
		pages, _ := writeAll(b, false)
		got := pages[0].Body
		if b.Chapters[0].TitleHeading != nil {
			got = pages[0].Heading + got
		}
		same := comparable(abridged(got)) == comparable(e.HTML) && !diags.Failed()
		if reason, departs := reasons[e.Number]; same && departs {
			t.Errorf("example %d is listed under %q, but agrees", e.Number, reason)
		} else if !same && !departs {
			t.Errorf("example %d: %q gives\n%q, not\n%q\n%v", e.Number, e.Markdown, got, e.HTML, diags.Err())
		}
	}
}
