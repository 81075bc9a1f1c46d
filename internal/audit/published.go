package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"litreport/internal/audit/bundle"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/scratch"
	"litreport/internal/source/project"
)

// maxOutputSize bounds a ledger or a page, each of which is held whole.
const maxOutputSize = 1 << 30

// A publication is an output folder with one of its ledgers.
type publication struct {
	files *project.Files
	// name is the ledger's name in the folder, and shown its path for messages.
	name, shown string
	text        []byte
	ledger      *result.Results
}

// openPublication reads the ledger of that name in dir. Messages call the folder shownDir.
func openPublication(dir, shownDir, name string) (*publication, error) {
	files, err := project.Open(dir)
	if err != nil {
		return nil, err
	}
	p := &publication{files: files, name: name, shown: filepath.Join(shownDir, name)}
	if p.text, err = readWhole(files, name, maxOutputSize); err == nil {
		p.ledger, err = result.ReadLedger(p.text)
	}
	if err == nil && p.ledger.NoExecute {
		err = errors.New("it was built with --no-execute, so it holds no results")
	}
	if err != nil {
		files.Close()
		return nil, fmt.Errorf("%s: %w", p.shown, err)
	}
	return p, nil
}

func openFolder(dir, shownDir string) (*publication, error) {
	name, err := ledgerIn(dir, shownDir)
	if err != nil {
		return nil, err
	}
	return openPublication(dir, shownDir, name)
}

// openPacked unpacks a bundle into a new folder in parent, which the caller removes even after an error, and opens its output.
func openPacked(ctx context.Context, parent, file string, sizeLimit int64) (dir string, p *publication, err error) {
	if dir, err = bundle.Unpack(ctx, parent, file, sizeLimit); err != nil {
		return "", nil, err
	}
	p, err = openFolder(filepath.Join(dir, bundle.OutputDir), filepath.Join(file, bundle.OutputDir))
	return dir, p, err
}

func (p *publication) close() { p.files.Close() }

// readWhole returns a file's content, unless it is larger than limit.
func readWhole(files *project.Files, name string, limit int64) (data []byte, err error) {
	err = files.Stream(name, func(r io.Reader, size int64) error {
		if size > limit {
			return fmt.Errorf("%s is larger than the limit of %d MB", name, limit>>20)
		}
		data = make([]byte, size)
		_, err := io.ReadFull(r, data)
		return err
	})
	return data, err
}

// ledgerIn returns the name of a folder's ledger: the book's, or else the only one.
func ledgerIn(dir, shownDir string) (string, error) {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if entry.Name() == result.BookLedger {
			return entry.Name(), nil
		} else if result.IsLedgerName(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	switch len(names) {
	case 0:
		return "", fmt.Errorf("there is no ledger in %s", shownDir)
	case 1:
		return names[0], nil
	}
	return "", diag.Errorf(diag.Pos{}, "%s holds several reports: %s", shownDir, strings.Join(names, ", ")).WithHint("name the one that you mean")
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isBundle(name string) bool { return bundle.Named(name) && !isFolder(name) }

// An edition is one side of a diff. unpacked is the temporary folder of a bundle.
type edition struct {
	ledger   *result.Results
	unpacked string
}

func (e *edition) close() {
	if e.unpacked != "" {
		scratch.Remove(e.unpacked)
	}
}

// open reads the ledger of a bundle or an output folder, or the one in a file.
func (e *edition) open(ctx context.Context, target string, sizeLimit int64) (err error) {
	if _, err := os.Stat(target); err != nil {
		return fmt.Errorf("cannot find %s", target)
	}
	var p *publication
	switch {
	case isBundle(target):
		e.unpacked, p, err = openPacked(ctx, os.TempDir(), target, sizeLimit)
	case isFolder(target):
		p, err = openFolder(target, target)
	default:
		p, err = openPublication(filepath.Dir(target), filepath.Dir(target), filepath.Base(target))
	}
	if err != nil {
		return err
	}
	p.close()
	e.ledger = p.ledger
	return nil
}
