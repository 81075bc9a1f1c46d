package publish

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
	"testing"

	"litreport/internal/result"
)

// A foreignDisk ignores case and accents' encoding but keeps them, as macOS does, and guards an open file, as Windows does.
type foreignDisk struct {
	*os.Root
	open string
}

func newDisk(t *testing.T) *foreignDisk {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return &foreignDisk{Root: root}
}

// find returns a name as the disk spells it.
func (d *foreignDisk) find(name string) string {
	if name == "." {
		return name
	}
	dir := d.find(path.Dir(name))
	entries, _ := fs.ReadDir(d.FS(), dir)
	for _, entry := range entries {
		if folded(entry.Name()) == folded(path.Base(name)) {
			return path.Join(dir, entry.Name())
		}
	}
	return path.Join(dir, path.Base(name))
}

func (d *foreignDisk) Open(name string) (*os.File, error)     { return d.Root.Open(d.find(name)) }
func (d *foreignDisk) Lstat(name string) (fs.FileInfo, error) { return d.Root.Lstat(d.find(name)) }
func (d *foreignDisk) ReadFile(name string) ([]byte, error)   { return d.Root.ReadFile(d.find(name)) }

func (d *foreignDisk) WriteFile(name string, data []byte, perm fs.FileMode) error {
	return d.Root.WriteFile(d.find(name), data, perm)
}

func (d *foreignDisk) MkdirAll(name string, perm fs.FileMode) error {
	return d.Root.MkdirAll(d.find(name), perm)
}

var errOpen = errors.New("the file is being used by another process")

func (d *foreignDisk) Rename(from, to string) error {
	switch {
	case to == d.open:
		return errOpen
	case d.find(from) == d.find(to):
		return d.Root.Rename(d.find(from), path.Join(d.find(path.Dir(to)), path.Base(to)))
	}
	return d.Root.Rename(d.find(from), d.find(to))
}

func (d *foreignDisk) Remove(name string) error {
	if name == d.open {
		return errOpen
	}
	return d.Root.Remove(d.find(name))
}

type tree = map[string]string

func publish(d disk, report tree) error {
	files := map[string][]byte{}
	var outputs []result.File
	for name, text := range report {
		files[name] = []byte(text)
		outputs = append(outputs, result.FileOf(name, files[name]))
	}
	files["ledger.json"], _ = json.Marshal(map[string]any{"outputs": outputs})
	return write(d, files, "ledger.json")
}

func mustPublish(t *testing.T, d disk, report tree) {
	t.Helper()
	if err := publish(d, report); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, d disk, want tree) {
	t.Helper()
	got := tree{}
	err := fs.WalkDir(d.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "ledger.json" {
			return err
		}
		content, err := d.ReadFile(name)
		got[name] = string(content)
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q (%v)", got, want, err)
	}
}

func TestANewSpellingKeepsTheFile(t *testing.T) {
	for name, editions := range map[string][2]tree{
		"a folder":          {{"files/Img/a.png": "1"}, {"files/img/a.png": "1"}},
		"a page":            {{"Intro.html": "1"}, {"intro.html": "1"}},
		"with a new text":   {{"Intro.html": "1"}, {"intro.html": "2"}},
		"an accent":         {{"cafe\u0301.html": "1"}, {"caf\u00e9.html": "1"}},
		"folders and files": {{"A/B/c.png": "1", "A/d.png": "2"}, {"a/b/C.png": "1", "a/d.png": "3"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, d := range []disk{newDisk(t), newDisk(t).Root} {
				mustPublish(t, d, editions[0])
				mustPublish(t, d, editions[1])
				expect(t, d, editions[1])
			}
		})
	}
}

func TestAFolderWithAStrangersFileTakesItsNewSpelling(t *testing.T) {
	d := newDisk(t)
	mustPublish(t, d, tree{"Img/a.png": "1"})
	if err := d.WriteFile("Img/.DS_Store", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	mustPublish(t, d, tree{"img/a.png": "1"})
	expect(t, d, tree{"img/a.png": "1", "img/.DS_Store": ""})
}

func TestTwoNamesThatTheDiskConfusesAreRefused(t *testing.T) {
	d, both := newDisk(t), tree{"Audit.html": "a chapter", "audit.html": "the audit"}
	mustPublish(t, d, tree{"audit.html": "earlier"})
	err := publish(d, both)
	if err == nil {
		t.Error("one page replaced the other")
	}
	expect(t, d, tree{"audit.html": "earlier"})
	if err := publish(newDisk(t), both); err == nil || !strings.Contains(err.Error(), "for one file") {
		t.Errorf("in an empty folder: %v", err)
	}
}

func TestAnOpenFileLeavesTheEarlierOutputWhole(t *testing.T) {
	old := tree{"a.html": "1", "gone/b.html": "1", "gone/c.csv": "1", "tables/t.csv": "1", "z.html": "1"}
	now := tree{"a.html": "2", "new/d.html": "2", "tables/t.csv": "2", "z.html": "2"}
	for _, open := range []string{"gone/c.csv", "tables/t.csv", "ledger.json"} {
		d := newDisk(t)
		mustPublish(t, d, old)
		d.open = open
		err := publish(d, now)
		if err == nil || !strings.Contains(err.Error(), path.Base(open)+", so the earlier output stands") {
			t.Errorf("with %s open: %v", open, err)
		}
		expect(t, d, old)
		d.open = ""
		mustPublish(t, d, now)
		expect(t, d, now)
	}
}

func TestAnEditedWordFileIsNeitherReplacedNorRemoved(t *testing.T) {
	d := newDisk(t)
	mustPublish(t, d, tree{"book.docx": "first"})
	mustPublish(t, d, tree{"book.docx": "second"})
	if err := d.WriteFile("book.docx", []byte("a colleague's"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := publish(d, tree{"book.docx": "third"}); err == nil || !strings.Contains(err.Error(), "has been edited") {
		t.Errorf("got %v", err)
	}
	mustPublish(t, d, tree{"index.html": "page"})
	expect(t, d, tree{"book.docx": "a colleague's", "index.html": "page"})
}

func TestALongFileIsComparedToItsEnd(t *testing.T) {
	f, content := folder{disk: newDisk(t)}, []byte(strings.Repeat("a", 100_000))
	if err := f.WriteFile("page.html", content, 0o666); err != nil {
		t.Fatal(err)
	}
	if !f.holds("page.html", content) {
		t.Error("the file differs from itself")
	}
	content[len(content)-1] = 'b'
	if f.holds("page.html", content) {
		t.Error("the last byte does not count")
	}
}
