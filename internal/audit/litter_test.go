package audit

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"litreport/compute"
)

const appleDouble = "\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        \x00\x02"

func TestLitterIsPassedOverButHidesNoPage(t *testing.T) {
	b := buildProject(t, third, compute.Options{})
	out := filepath.Join(b.dir, "out")
	for name, content := range map[string]string{
		".DS_Store": "\x00\x00\x00\x01Bud1\x00\x10", "assets/.DS_Store": "x", "Thumbs.db": "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00<p>",
		"assets/Desktop.ini": "\xff\xfe[\x00.\x00S\x00]\x00", "._index.html": appleDouble, "._a.ledger.json": appleDouble,
		".gitattributes": "* -text\n", ".nojekyll": "",
	} {
		write(t, filepath.Join(out, name), []byte(content))
	}
	expect(t, b.verify(t), true)

	for name, content := range map[string]string{
		"._results.html": "A third is 0.4.", "._audit.html": appleDouble + "<p>A third is 0.4.", ".DS_Store": "<!doctype html>0.4",
		"Thumbs.db": "\xd0\xcf\x11\xe0<html>0.4", "desktop.ini": "%PDF-1.7", ".gitignore": "<p>0.4", "Thumbs.db.html": "",
	} {
		write(t, filepath.Join(out, name), []byte(content))
		expect(t, b.verify(t), false, name+" was added")
	}
}

func TestABundleThatAMacPackedAgainVerifies(t *testing.T) {
	repack := func(added map[string]string) string {
		original := must(zip.OpenReader("testdata/format-1/release-0.1.0.zip"))(t)
		defer original.Close()
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		if err := archive.AddFS(original); err != nil {
			t.Fatal(err)
		}
		for name, content := range added {
			must(io.WriteString(must(archive.Create(name))(t), content))(t)
		}
		if err := archive.Close(); err != nil {
			t.Fatal(err)
		}
		name := filepath.Join(t.TempDir(), "again.zip")
		write(t, name, packed.Bytes())
		return name
	}
	again := repack(map[string]string{
		"__MACOSX/": "", "__MACOSX/out/._index.html": appleDouble, ".DS_Store": "\x00", "project/.DS_Store": "\x00", "out/.DS_Store": "\x00",
	})
	if r := verify(t, Options{Path: again}); r.Fails() {
		t.Errorf("litter counts: %v", r.Findings)
	}
	if target, err := Open(t.Context(), Options{Path: repack(map[string]string{"__MACOSX/._index.html": "<p>0.4"})}); err == nil {
		target.Close()
		t.Error("a page passed for litter")
	}
}

func TestConvertedLineEndsAreNamedAsTheCause(t *testing.T) {
	for _, name := range []string{"index.md", "out/index.html"} {
		b := buildProject(t, third, compute.Options{})
		file := filepath.Join(b.dir, name)
		write(t, file, bytes.ReplaceAll(must(os.ReadFile(file))(t), []byte("\n"), []byte("\r\n")))
		expect(t, b.verify(t), false, filepath.Base(name)+" differs only in its line ends")
	}
}
