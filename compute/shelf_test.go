package compute

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"litreport/internal/cache"
)

func TestAnArrayThatNamesAndCellsShareIsStoredOnce(t *testing.T) {
	const bytes = 8 * 100_000
	dir, store := t.TempDir(), &cache.Cache{Dir: t.TempDir()}
	cells := "x = arange(100000) / 4\n"
	for i := range 10 {
		cells += fmt.Sprintf("\nname%d = x\nholder%[1]d = record(x=x)\n", i)
	}
	// Each build adds a cell that takes the array from the cache, and returns the large files there.
	build := func(index int) (large []string) {
		cells += fmt.Sprintf("\nlater = holder7.x\nlater[%d] + name3[4]\n", 4*index)
		if err := os.WriteFile(filepath.Join(dir, "main.md"), []byte(cells), 0o666); err != nil {
			t.Fatal(err)
		}
		last := fmt.Sprint("main.md:", strings.Count(cells, "\n"))
		if got := said(t, dir, store); strings.TrimSpace(got[last]) != fmt.Sprint(index+1) {
			t.Fatalf("got %q, want %d at %s", got, index+1, last)
		}
		entries, _ := filepath.Glob(filepath.Join(store.Dir, "entries", "?", "*"))
		for _, entry := range entries {
			if info, err := os.Stat(entry); err == nil && info.Size() >= bytes {
				large = append(large, entry)
			}
		}
		return large
	}
	build(1)
	large := build(2)
	if len(large) != 1 {
		t.Fatalf("the array is stored %d times", len(large))
	}
	if err := os.Remove(large[0]); err != nil {
		t.Fatal(err)
	}
	build(3)
}
