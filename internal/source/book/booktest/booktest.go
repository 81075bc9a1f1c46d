// Package booktest runs tests that are written as input and output pairs.
//
// Each testdata/*.txtar file holds a project. A section named "want SOURCE [FLAG…]" is not a file: it holds the
// diagnostics of reading SOURCE, and then what the test shows of the book. The flags are --profile=NAME, -PNAME:VALUE
// and --no-execute. go test -update rewrites those sections.
package booktest

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/project"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// Run checks every pair in testdata.
func Run(t *testing.T, show func(*book.Book) (string, diag.List)) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no test data")
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) { runFile(t, name, show) })
	}
}

func runFile(t *testing.T, name string, show func(*book.Book) (string, diag.List)) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	sources := map[string]string{}
	for _, f := range archive.Files {
		if !strings.HasPrefix(f.Name, "want ") {
			sources[f.Name] = string(f.Data)
		}
	}
	files := Project(t, sources)
	for i, f := range archive.Files {
		call, ok := strings.CutPrefix(f.Name, "want ")
		if !ok {
			continue
		}
		b, diags := book.Read(files, options(strings.Fields(call)))
		shown, more := show(b)
		got := describe(append(diags, more...)) + shown
		if archive.Files[i].Data = []byte(got); got != string(f.Data) && !*update {
			t.Errorf("%s: got\n%s\nwant\n%s", call, got, f.Data)
		}
	}
	if *update {
		if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func options(args []string) book.Options {
	o := book.Options{Source: args[0]}
	for _, arg := range args[1:] {
		if profile, ok := strings.CutPrefix(arg, "--profile="); ok {
			o.Profile = profile
		} else if param, ok := strings.CutPrefix(arg, "-P"); ok {
			o.Params = append(o.Params, param)
		}
		o.NoExecute = o.NoExecute || arg == "--no-execute"
	}
	return o
}

func describe(diags diag.List) string {
	var text strings.Builder
	for _, d := range diags.Sorted() {
		text.WriteString("! " + d.Error() + "\n")
		if d.Hint != "" {
			text.WriteString("!   " + d.Hint + "\n")
		}
	}
	return text.String()
}

// Project writes files to a temporary folder, and opens it.
func Project(t testing.TB, sources map[string]string) *project.Files {
	dir := t.TempDir()
	for name, text := range sources {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	files, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { files.Close() })
	return files
}
