package bundle

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"slices"

	"litreport/internal/build"
	"litreport/internal/diag"
)

// The link that carries the archive is all of an HTML bundle that the ledger does not cover.
// So its text and its place are fixed: they are part of the format.
const (
	linkStart = `<p lang="en" style="text-align:center"><a id="report--bundle" download="sources.zip" href="data:application/zip;base64,`
	linkEnd   = "\">Download the sources, data and ledger</a>, or give this very file to <code>report verify</code>.</p>\n"
)

// linkPlace is the end of the page's main text, or else of the page.
func linkPlace(page []byte) int {
	if at := bytes.LastIndex(page, []byte("</main>")); at >= 0 {
		return at
	}
	return len(page)
}

// writePage writes the page of a single-file build, with everything else packed inside it.
func writePage(ctx context.Context, w io.Writer, b *build.Build, folders []string, output map[string][]byte) ([]Entry, error) {
	page, ledger := output[b.FrontPage()], b.LedgerName()
	at := linkPlace(page)
	if _, err := w.Write(slices.Concat(page[:at], []byte(linkStart))); err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	entries, err := writeArchive(ctx, &archive, b, folders, map[string][]byte{ledger: output[ledger]})
	if err != nil {
		return nil, err
	}
	_, err = w.Write(slices.Concat(base64.StdEncoding.AppendEncode(nil, archive.Bytes()), []byte(linkEnd), page[at:]))
	return append(entries, Entry{OutputDir + "/" + b.FrontPage(), int64(len(page))}), err
}

// splitPage takes an HTML bundle apart into the report's page and the archive.
func splitPage(file []byte) (page, archive []byte, err error) {
	at := bytes.LastIndex(file, []byte(linkStart))
	if at < 0 {
		return nil, nil, diag.Errorf(diag.Pos{}, "the page carries no sources, so it is not a bundle").
			WithHint("name the report's sources or its ledger instead, or ask its author for the file that report bundle writes")
	}
	encoded, rest, ended := bytes.Cut(file[at+len(linkStart):], []byte(linkEnd))
	page = slices.Concat(file[:at], rest)
	archive, err = base64.StdEncoding.AppendDecode(nil, encoded)
	if !ended || err != nil || linkPlace(page) != at {
		return nil, nil, errors.New("the link that carries the sources is damaged or was edited")
	}
	return page, archive, nil
}
