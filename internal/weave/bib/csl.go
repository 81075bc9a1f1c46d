package bib

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/tool"
)

// A Request asks pandoc to word a book's citations, which are in the book's order, in a style of the Citation Style Language.
type Request struct {
	Style []byte
	// Files are the bibliography's, and Names their names in order.
	Files  [][]byte
	Names  []string
	Lang   string
	Cites  []Cite
	NoCite []string
}

// A Cite is one citation. InNote says that it stands in a footnote.
type Cite struct {
	InText, InNote bool
	Items          []Cited
}

// Cited is one work of a Cite, with the author's words around it.
type Cited struct {
	Key, Prefix, Suffix string
	NoAuthor            bool
}

// A Worded citation has a Note if the style puts it in a footnote. A Run whose URL starts with WorkURL leads to a work.
type Worded struct{ Text, Note []Run }

// WorkURL stands before a work's key.
const WorkURL = "#ref-"

// Word returns the citations, and the works with their Key and Full entry in the style's order.
func (r Request) Word(ctx context.Context, kit *tool.Kit, store *cache.Cache) ([]Worded, []Reference, error) {
	if err := checkStyle(r.Style); err != nil {
		return nil, nil, err
	}
	pandoc, err := kit.Pandoc(ctx, "a style under csl:")
	if err != nil {
		return nil, nil, err
	}
	files, args := tool.Files{"style.csl": r.Style}, []string{"--to=json", "--citeproc", "--csl=style.csl"}
	for i := len(r.Files) - 1; i >= 0; i-- { // for pandoc the last of two works with one key counts
		name := fmt.Sprint("works-", i, strings.ToLower(path.Ext(r.Names[i])))
		files[name], args = r.Files[i], append(args, "--bibliography="+name)
	}
	tree, err := json.Marshal(r.tree())
	if err != nil {
		return nil, nil, err
	}
	converted, err := pandoc.Convert(ctx, store, tree, files, args...)
	if err != nil {
		return nil, nil, err
	}
	var document struct{ Blocks []element }
	if err := json.Unmarshal(converted.Output, &document); err != nil || len(document.Blocks) < len(r.Cites) {
		return nil, nil, errors.Join(errors.New("cannot read pandoc's citations"), err)
	}
	worded := make([]Worded, len(r.Cites))
	for i, cite := range r.Cites {
		w := &worded[i]
		if w.Text = runsOf(document.Blocks[i:i+1], &w.Note); cite.InNote {
			w.Text, w.Note = w.Note, nil
		}
	}
	var works []Reference
	for _, list := range document.Blocks[len(r.Cites):] {
		for _, entry := range list.children() {
			works = append(works, Reference{Key: strings.TrimPrefix(entry.id(), "ref-"), Full: runsOf(entry.children(), new([]Run))})
		}
	}
	return worded, works, nil
}

// checkStyle refuses a style that only names another, which pandoc would fetch from the network.
func checkStyle(style []byte) error {
	hasRules := false
	for decoder := xml.NewDecoder(bytes.NewReader(style)); ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && hasRules:
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("this is no citation style: it has no <citation>")
		case err != nil:
			return fmt.Errorf("cannot read the citation style: %w", err)
		}
		switch token := token.(type) {
		case xml.Directive:
			return errors.New("a citation style cannot have a DOCTYPE")
		case xml.StartElement:
			hasRules = hasRules || token.Name.Local == "citation"
			for _, attribute := range token.Attr {
				if strings.Contains(attribute.Value, "independent-parent") {
					return diag.Errorf(diag.Pos{}, "this style depends on another, and a build uses no network").
						WithHint("save the style that its independent-parent link names, and give that to csl:")
				}
			}
		}
	}
}
