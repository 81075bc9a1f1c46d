package compute

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"litreport/compute/calc"
	"litreport/compute/kernel"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/project"
	"litreport/internal/write/terminal"
)

var kernels = kernel.Set{cell.Calc: calc.Kernel{}}

func TestMain(m *testing.M) {
	ServeIfWorker(kernels)
	os.Exit(m.Run())
}

// chapterOf reads a fixture: cells between blank lines, inline where they start with ">", and conditional where they start with "?".
func chapterOf(name, text string) *cell.Chapter {
	chapter, line := &cell.Chapter{File: name}, 1
	for code := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		c := &cell.Cell{Kind: cell.Block, Code: strings.TrimLeft(code, ">? "), At: diag.Pos{File: name, Line: line, Column: 1}}
		switch code[0] {
		case '>':
			c.Kind = cell.Inline
		case '?':
			c.Scope = []int{1}
		}
		chapter.Cells, line = append(chapter.Cells, c), line+strings.Count(code, "\n")+2
	}
	return chapter
}

// said builds dir/main.md, and returns what was shown or reported for each "file:line".
func said(t *testing.T, dir string, store *cache.Cache) map[string]string {
	files, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	read := func(name string) *cell.Chapter {
		text, _ := files.Text(name)
		return chapterOf(name, string(text))
	}
	main := read("main.md")
	program := &cell.Program{Chapters: []*cell.Chapter{main}, Params: cell.Params{"k": int64(2), "name": "007"}}
	plan, problems := Resolve(program, files, kernels)
	for plan.Unread != nil {
		program.Loaded = append(program.Loaded, read(plan.Unread[0]))
		plan, problems = Resolve(program, files, kernels)
	}
	lines := map[string]string{}
	if !problems.Failed() {
		outcome, more := plan.Run(t.Context(), Options{Cache: store})
		problems.Add(more...)
		for _, c := range main.Cells {
			for i := 0; outcome != nil && i < len(outcome.Cells); i++ {
				if shown := outcome.Cells[i]; shown.ID == plan.IDs()[c] && shown.Outputs != nil {
					var text strings.Builder
					terminal.Outputs(&text, shown.Outputs)
					lines[fmt.Sprint("main.md:", c.At.Line+strings.Count(c.Code, "\n"))] = text.String()
				}
			}
		}
	}
	for _, d := range problems {
		lines[fmt.Sprint(d.Pos.File, ":", d.Pos.Line)] += d.Error() + " " + d.Hint + "\n"
	}
	return lines
}

// Each fixture says after ### what a line must show or report. No other line may say anything, cold or cached.
func TestFixtures(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/*.txtar")
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			archive, err := txtar.ParseFile(fixture)
			dir, store := t.TempDir(), &cache.Cache{Dir: t.TempDir()}
			if err != nil || txtar.Write(archive, dir) != nil {
				t.Fatal("cannot unpack the fixture", err)
			}
			for range 2 {
				got := said(t, dir, store)
				for _, file := range archive.Files {
					for i, line := range strings.Split(string(file.Data), "\n") {
						_, want, _ := strings.Cut(line, " ### ")
						at := fmt.Sprint(file.Name, ":", i+1)
						if (want == "") != (got[at] == "") || !regexp.MustCompile("(?m)"+want).MatchString(got[at]) {
							t.Errorf("%s: got %q, want %q", at, got[at], want)
						}
					}
				}
			}
		})
	}
}

func TestMovingProseChangesNoID(t *testing.T) {
	ids := func(text string) map[string]bool {
		chapter := chapterOf("main.md", text)
		plan, problems := Resolve(&cell.Program{Chapters: []*cell.Chapter{chapter}}, nil, kernels)
		if problems != nil {
			t.Fatal(problems)
		}
		seen := map[string]bool{}
		for c, id := range plan.IDs() {
			seen[id+" "+c.Code[:1]] = true
		}
		return seen
	}
	before := ids("x = 1\n\n> x\n\n> (x)\n\nx = 2\n\ny = 3\n\n> x\n\n> y")
	after := ids("> y\n\nx  =  1 # one\n\n> (x)\n\n> x\n\nx = 2\n\n> x\n\ny = 3")
	if fmt.Sprint(before) != fmt.Sprint(after) || len(before) != 7 {
		t.Errorf("before %v\nafter  %v", before, after)
	}
}

func TestAChainOfFunctionsIsFollowedOnce(t *testing.T) {
	work := func(cells int) float64 {
		text := "def f0(): return 1"
		for i := range cells {
			text += fmt.Sprintf("\n\ndef f%d(): return f%d()", i+1, i)
		}
		program := &cell.Program{Chapters: []*cell.Chapter{chapterOf("main.md", text)}}
		return testing.AllocsPerRun(1, func() { _, _ = Resolve(program, nil, kernels) })
	}
	if small, large := work(200), work(800); large > 4.5*small {
		t.Errorf("%v allocations for 200 cells, and %v for 800", small, large)
	}
}
