package outputs

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"litreport/internal/audit/trace/manuscript"
	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/result"
	"litreport/internal/source/project"
)

// A Collection is the outputs that count as evidence for a manuscript.
type Collection struct {
	Sources []Source
	// LeftOut are the files that might have been taken for outputs.
	LeftOut []LeftOut

	paper   *manuscript.Manuscript
	wording wording
	seen    map[string]bool
}

// A LeftOut is a file that is no evidence.
type LeftOut struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// NewCollection returns an empty collection.
func NewCollection(paper *manuscript.Manuscript) *Collection {
	var text strings.Builder
	for _, block := range paper.Blocks {
		if !block.IsReferences {
			text.WriteString(block.Text + "\n")
		}
	}
	return &Collection{paper: paper, wording: wordingOf(text.String()), seen: map[string]bool{}}
}

// A larger file is data, and its numbers would not fit into memory.
const maxSize = 500e6

var (
	notOutputFolders = strings.Fields("node_modules renv packrat venv site-packages __pycache__ __MACOSX site_libs")
	notOutputName    = lazy.Regexp(`^(?:[.~]|(?i:read_?me|licen[cs]e|changelog|requirements))`)
	otherTables      = strings.Fields(".xls .ods .rtf .docx .zip")
)

// AddPath adds a file, or the outputs below a folder. It follows no link within a folder.
func (c *Collection) AddPath(ctx context.Context, root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return diag.Errorf(diag.Pos{}, "cannot find %s", root).WithHint("--from takes ledgers, logs, tables, and folders of them")
	}
	if !info.IsDir() {
		if err := c.addFile(root, c.paper.Files[:1]); err != nil {
			return diag.Errorf(diag.Pos{}, "cannot read %s as an output: %v", root, err).
				WithHint("--from takes ledgers, logs, tables (csv, tsv, xlsx, tex, html, json), and folders of them")
		}
		return nil
	}
	// A table that the manuscript includes is evidence only where the user named it, or its folder, as an output.
	own := c.paper.Files[:1]
	if Holds(root, own[0]) {
		own = c.paper.Files
	}
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil:
			c.leaveOut(path, "it cannot be read")
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(notOutputFolders, entry.Name())):
			return fs.SkipDir
		case entry.IsDir():
			c.passOverPages(path)
		case notOutputName().MatchString(entry.Name()):
		case entry.Type()&fs.ModeSymlink != 0:
			c.leaveOut(path, "it is a link")
		case slices.Contains(otherTables, strings.ToLower(filepath.Ext(name))) && !isOneOf(path, own):
			c.leaveOut(path, "trace reads no outputs of this kind")
		case entry.Type().IsRegular() && hasOutputEnding(name):
			if err := c.addFile(path, own); err != nil {
				c.leaveOut(path, err.Error())
			}
		}
		return ctx.Err()
	})
}

// passOverPages leaves out the pages that a folder's ledgers list. They add only typed numbers to what a ledger has.
func (c *Collection) passOverPages(folder string) {
	folder, _ = filepath.Abs(folder)
	entries, _ := os.ReadDir(folder) // the walk reports a folder that cannot be read
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !result.IsLedgerName(entry.Name()) {
			continue
		}
		for _, name := range result.Published(folder, entry.Name()) {
			if filepath.Ext(name) == ".html" {
				c.seen[filepath.Join(folder, name)] = true
			}
		}
	}
}

// Holds reports whether a file lies below a folder.
func Holds(folder, file string) bool {
	name, inside := project.NameIn(folder, file)
	return inside && name != "."
}

func isOneOf(path string, files []string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(files, func(file string) bool {
		other, err := os.Stat(file)
		return err == nil && os.SameFile(info, other)
	})
}

func (c *Collection) leaveOut(name, reason string) {
	c.LeftOut = append(c.LeftOut, LeftOut{name, reason})
}

// addFile adds a file unless it is one of the manuscript's own.
func (c *Collection) addFile(path string, own []string) error {
	absolute, _ := filepath.Abs(path)
	if c.seen[absolute] {
		return nil
	}
	if isOneOf(path, own) {
		c.leaveOut(path, "it is the manuscript, or part of it")
		return nil
	}
	c.seen[absolute] = true
	if info, err := os.Stat(path); err == nil && info.Size() > maxSize {
		return fmt.Errorf("it is larger than %s", humanize.Bytes(maxSize))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return c.add(path, data)
}

var texLog = lazy.Regexp(`^This is \S*TeX`)

func (c *Collection) add(name string, data []byte) error {
	source, err := Parse(name, data)
	switch {
	case err != nil:
		return err
	case texLog().MatchString(source.Text):
	case c.isCopy(source, data):
		c.leaveOut(name, "it is a copy or a draft of the manuscript")
	default:
		c.Sources = append(c.Sources, source)
	}
	return nil
}
