package bundle

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type packed struct {
	name    string
	mode    fs.FileMode
	content string
	// declared is the size that the entry claims, if not its own.
	declared uint64
}

func archiveOf(t *testing.T, entries []packed) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, e := range entries {
		header, create := &zip.FileHeader{Name: e.name}, archive.CreateHeader
		if header.SetMode(e.mode | 0o644); e.declared > 0 {
			header.UncompressedSize64, header.CompressedSize64, create = e.declared, uint64(len(e.content)), archive.CreateRaw
		}
		w, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(w, e.content)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(t.TempDir(), "b.zip")
	if err := os.WriteFile(name, data.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestUnpackRefusesAndLeavesNothing(t *testing.T) {
	long := strings.Repeat("0", 6000)
	for name, c := range map[string]struct {
		entries []packed
		want    string
	}{
		"parent":           {[]packed{{name: "project/../../x"}}, "outside"},
		"absolute":         {[]packed{{name: "/project/x"}}, "outside"},
		"backslash":        {[]packed{{name: `project/..\..\x`}}, "outside"},
		"stray":            {[]packed{{name: "README"}}, "neither"},
		"link":             {[]packed{{name: "project/x", mode: fs.ModeSymlink, content: ".."}}, "link"},
		"twice":            {[]packed{{name: "out/a"}, {name: "out/a"}}, "twice"},
		"file as a folder": {[]packed{{name: "out/a"}, {name: "out/a/b"}}, "cannot unpack"},
		"deep":             {[]packed{{name: "out" + strings.Repeat("/a", 40)}}, "deep"},
		"large in sum":     {[]packed{{name: "out/a", declared: 6000}, {name: "out/b", declared: 6000}}, "limit"},
		"a sum that wraps": {[]packed{{name: "out/a", declared: 2}, {name: "out/b", declared: 1<<64 - 1}}, "limit"},
		"larger than said": {[]packed{{name: "out/a", content: long, declared: 1}}, "cannot unpack"},
	} {
		t.Run(name, func(t *testing.T) {
			file, scratch := archiveOf(t, c.entries), t.TempDir()
			t.Setenv("TMPDIR", scratch)
			_, err := Unpack(t.Context(), os.TempDir(), file, 10_000)
			if err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), file), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
			if left, _ := os.ReadDir(scratch); len(left) > 0 {
				t.Errorf("%s was left behind", left[0].Name())
			}
		})
	}
}

func TestUnpackTakesTheFoldersThatOtherArchiversList(t *testing.T) {
	file := archiveOf(t, []packed{{name: "project/", mode: fs.ModeDir}, {name: "project/データ/a.csv", content: "x"}})
	dir, err := Unpack(t.Context(), os.TempDir(), file, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if data, err := os.ReadFile(filepath.Join(dir, "project", "データ", "a.csv")); string(data) != "x" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestTheLinkCannotBeMovedToChangeWhatAPageShows(t *testing.T) {
	const link = linkStart + "AAAA" + linkEnd
	if page, _, err := splitPage([]byte("<main>12" + link + "</main>")); err != nil || string(page) != "<main>12</main>" {
		t.Errorf("got %q, %v", page, err)
	}
	if _, _, err := splitPage([]byte("<main>1" + link + "2</main>")); err == nil {
		t.Error("a link inside a number was accepted")
	}
}
