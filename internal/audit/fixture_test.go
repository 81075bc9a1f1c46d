package audit

import (
	"os"
	"path/filepath"
	"testing"

	"litreport/compute"
	"litreport/internal/build"
	"litreport/internal/build/publish"
	"litreport/internal/result"
)

func TestMain(m *testing.M) {
	build.ServeIfWorker()
	os.Exit(m.Run())
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func write(t *testing.T, name string, content []byte) {
	t.Helper()
	if err := os.WriteFile(name, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// A built is a project in a temporary folder, with its output in out.
type built struct {
	*build.Build
	dir string
}

func buildProject(t *testing.T, files map[string]string, engine compute.Options) built {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(dir, name), []byte(text))
	}
	b := built{build.Run(t.Context(), build.Options{Path: dir, Engine: engine}), dir}
	t.Cleanup(b.Close)
	b.publish(t)
	return b
}

func (b built) publish(t *testing.T) {
	t.Helper()
	if b.Problems.Failed() {
		t.Fatal(b.Problems)
	}
	if err := publish.Write(filepath.Join(b.dir, "out"), b.Output, b.LedgerName()); err != nil {
		t.Fatal(err)
	}
}

// forge edits the results, and publishes pages and hashes to match, as a careful forger would.
func (b built) forge(t *testing.T, edit func(*result.Results)) {
	t.Helper()
	edit(b.Results)
	b.Render(t.Context())
	b.publish(t)
}

// forgePage edits a page, and gives the ledger its new hash.
func (b built) forgePage(t *testing.T, name string, page []byte) {
	t.Helper()
	for i, file := range b.Results.Outputs {
		if file.Path == name {
			b.Results.Outputs[i] = result.FileOf(name, page)
		}
	}
	b.Output[name], b.Output[b.LedgerName()] = page, must(b.Results.Ledger())(t)
	b.publish(t)
}

func (b built) verify(t *testing.T) *Report {
	t.Helper()
	return verify(t, Options{Path: b.dir, Against: filepath.Join(b.dir, "out"), Engine: b.Engine})
}

func verify(t *testing.T, options Options) *Report {
	t.Helper()
	target := must(Open(t.Context(), options))(t)
	defer target.Close()
	r, problems := target.Verify(t.Context())
	if problems.Failed() {
		t.Fatal(problems)
	}
	return r
}
