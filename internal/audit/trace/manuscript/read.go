// Package manuscript reads a paper, and finds the numbers in it that may be results.
package manuscript

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"litreport/internal/audit/trace/plain"
	"litreport/internal/diag"
	"litreport/internal/source/project"
	"litreport/internal/tool"
)

// A Manuscript is a paper's text in reading order.
type Manuscript struct {
	Blocks  []Block
	Numbers []Number
	// Files are the manuscript itself, and those that it includes.
	Files []string
	// BlankPages are the pages of a PDF that have no text.
	BlankPages []int
}

// A Block is a heading, a paragraph, or a table that is aligned by spaces.
type Block struct {
	plain.Block
	// Place is the page, or else the section.
	Place        string
	IsReferences bool
	// Pointed is Text with decimal points, if the paper has decimal commas. Their bytes correspond.
	Pointed string
}

// Read reads a PDF, Word, LaTeX, HTML or Markdown file.
// LaTeX may include the files below root, or if that is empty, below its own folder.
func Read(ctx context.Context, path, root string) (*Manuscript, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, diag.Errorf(diag.Pos{}, "cannot find the file %s", path).
			WithHint("name the manuscript first, and its outputs after --from")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := &Manuscript{Files: []string{path}}
	if bytes.HasPrefix(data, []byte("%PDF")) || strings.EqualFold(filepath.Ext(path), ".pdf") {
		err = m.readPDF(ctx, data)
	} else {
		err = m.readMarkup(ctx, data, root)
	}
	if _, isWorded := errors.AsType[diag.Diagnostic](err); isWorded {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	m.markReferences()
	m.findNumbers()
	return m, nil
}

func (m *Manuscript) readMarkup(ctx context.Context, data []byte, root string) (err error) {
	var blocks []plain.Block
	text, isText := plain.Decode(data)
	switch ending := strings.ToLower(filepath.Ext(m.Files[0])); {
	case ending == ".docx":
		blocks, err = readWord(ctx, data)
	case isText && (ending == ".tex" || ending == ".ltx"):
		blocks, err = plain.LaTeX(text, m.includer(root))
	case isText && (ending == ".html" || ending == ".htm" || ending == ".xhtml"):
		blocks, err = plain.HTML(text)
	case isText && (ending == ".md" || ending == ".markdown" || ending == ".qmd" || ending == ".rmd" || ending == ".txt"):
		blocks, err = plain.Markdown(text)
	default:
		return diag.Errorf(diag.Pos{}, "%s is not in a format that trace reads", m.Files[0]).
			WithHint("save it as PDF, Word (.docx), LaTeX (.tex), HTML or Markdown (.md)")
	}
	place := "opening"
	for _, block := range blocks {
		if block.Kind == plain.Heading {
			place = fmt.Sprintf("under “%.60s”", block.Text)
		}
		block.Text = joinSigns(joinThousands(block))
		if block.Kind == plain.Table {
			block.Text = align(block.Text)
		}
		m.Blocks = append(m.Blocks, Block{Block: block, Place: place})
	}
	return err
}

func readWord(ctx context.Context, data []byte) ([]plain.Block, error) {
	pandoc, err := new(tool.Kit).Pandoc(ctx, "reading a Word file")
	if err != nil {
		return nil, err
	}
	page, err := pandoc.ReadWord(ctx, data)
	if err != nil {
		return nil, err
	}
	return plain.HTML(string(page))
}

// includer reads what \input names, from the manuscript's folder as LaTeX does. No name or link leads out of root.
func (m *Manuscript) includer(root string) plain.Includer {
	folder := filepath.Dir(m.Files[0])
	root = cmp.Or(root, folder)
	return func(name string) (string, error) {
		path := filepath.FromSlash(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		data, err := readBelow(root, path+".tex")
		if errors.Is(err, fs.ErrNotExist) {
			data, err = readBelow(root, path)
		} else {
			path += ".tex"
		}
		if errors.Is(err, fs.ErrNotExist) {
			return "", diag.Errorf(diag.Pos{}, "%s includes %s, which does not exist", m.Files[0], name).
				WithHint("add that file, or trace the PDF")
		} else if err != nil {
			return "", diag.Errorf(diag.Pos{}, "%s includes %s, which is no file within the folder %s", m.Files[0], name, root).
				WithHint("--root DIR lets it include the files below DIR; or trace the PDF")
		}
		m.Files = append(m.Files, path)
		text, _ := plain.Decode(data)
		return text, nil
	}
}

func readBelow(root, path string) ([]byte, error) {
	name, _ := project.NameIn(root, path) // the root refuses one that is outside
	folder, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if info, err := folder.Stat(name); err != nil || !info.Mode().IsRegular() { // a pipe would never end
		return nil, cmp.Or(err, fs.ErrInvalid)
	}
	return folder.ReadFile(name)
}
