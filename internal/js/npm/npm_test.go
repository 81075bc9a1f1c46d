package npm

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"litreport/templates"
)

// fakeNpm puts a shell script in npm's place, and returns an empty folder for the packages.
func fakeNpm(t *testing.T, script string) string {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for npm is a shell script")
	}
	bin, home := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "npm"), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("REPORT_PACKAGES", home)
	return home
}

var small = Set{patterns: []string{"a/*.js"}}

func TestInstallsOnceAndKeepsOnlyTheSet(t *testing.T) {
	home := fakeNpm(t, `test -f package-lock.json && mkdir -p node_modules/a && echo "$@" > node_modules/a/used.js && touch node_modules/a/unused.md`)
	dir, err := small.Install(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	arguments, _ := os.ReadFile(filepath.Join(dir, "a", "used.js"))
	left, _ := os.ReadDir(home)
	if !strings.HasPrefix(string(arguments), "ci --ignore-scripts") || exists(filepath.Join(dir, "a", "unused.md")) || len(left) != 1 {
		t.Errorf("npm got %q, and left %v", arguments, left)
	}
	t.Setenv("PATH", "")
	if again, err := small.Install(t.Context()); again != dir || err != nil {
		t.Errorf("without npm: %s, %v", again, err)
	}
}

func TestAnotherProcessMayFinishFirst(t *testing.T) {
	fakeNpm(t, `mkdir -p node_modules/a $RIVAL && touch node_modules/a/used.js $RIVAL`)
	dir, _ := small.Install(t.Context())
	os.RemoveAll(dir)
	t.Setenv("RIVAL", filepath.Join(dir, "theirs"))
	if _, err := small.Install(t.Context()); err != nil || !exists(filepath.Join(dir, "theirs")) {
		t.Errorf("got %v", err)
	}
}

func TestFailureSaysWhyAndLeavesNothing(t *testing.T) {
	home := fakeNpm(t, "echo no network; exit 1")
	_, err := small.Install(t.Context())
	if left, _ := os.ReadDir(home); err == nil || !strings.Contains(err.Error(), "no network") || len(left) > 0 {
		t.Errorf("got %v, and %v", err, left)
	}
	t.Setenv("PATH", "")
	if _, err := small.Install(t.Context()); err == nil || !strings.Contains(err.Error(), "there is no npm") {
		t.Errorf("got %v", err)
	}
}

func TestLockHasHashesAndNoAddresses(t *testing.T) {
	data, _ := templates.Manifest.ReadFile("package-lock.json")
	var lock struct {
		Packages map[string]struct{ Integrity, Resolved string }
	}
	if err := json.Unmarshal(data, &lock); err != nil || len(lock.Packages) < 2 {
		t.Fatal(err)
	}
	for name, p := range lock.Packages {
		if name != "" && p.Integrity == "" || p.Resolved != "" {
			t.Errorf("%s: %+v", name, p)
		}
	}
}
