// Package xlsx knows the file format of workbooks (ECMA-376): it walks over their cells, shows numbers in their formats,
// and writes a sheet. What the cells mean as a table is left to its callers.
package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"
	"golang.org/x/net/html/charset"
)

// Limits on a workbook. All but the first are Excel's.
const (
	MaxUnpacked = 1 << 30
	MaxRows     = 1 << 20
	MaxColumns  = 1 << 14
	MaxText     = 1<<15 - 1 // in UTF-16 units
)

// Why a file is refused before its parts are read.
var (
	ErrNoArchive  = errors.New("this is not an xlsx workbook")
	ErrNoWorkbook = errors.New("this is a zip archive or another kind of document, not an xlsx workbook")
	ErrTooLarge   = fmt.Errorf("the workbook unpacks to more than the limit of %d MB", MaxUnpacked>>20)
)

// A Book is all of a workbook but its sheets' cells.
type Book struct {
	Sheets  []Sheet
	Formats []string // the code of each style's number format
	Texts   []string // that cells share
	// Application and Creator are as the file states them.
	Application, Creator string
	From1904             bool // days count from 1904
	ComputeOnOpening     bool

	archive *zip.Reader
}

// A Sheet is an entry in a workbook's list of them.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Open reads a workbook's file.
func Open(data []byte) (*Book, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, ErrNoArchive
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	var unpacked uint64
	for _, entry := range archive.File {
		unpacked += min(entry.UncompressedSize64, MaxUnpacked+1)
	}
	if unpacked > MaxUnpacked {
		return nil, ErrTooLarge
	}
	b := &Book{archive: archive}
	links := cmp.Or(b.match("*/_rels/workbook*.xml.rels"), b.match("_rels/workbook*.xml.rels"))
	if links == "" {
		return nil, ErrNoWorkbook
	}
	b.readMakers()
	if err := cmp.Or(b.readOutline(links), b.readFormats(), b.readTexts()); err != nil {
		return nil, fmt.Errorf("the workbook is damaged (%w)", err)
	}
	return b, nil
}

// find returns the name of the part that has this base name in any case, or "".
func (b *Book) find(base string) string {
	return b.firstPart(func(name string) bool { return strings.EqualFold(path.Base(name), base) })
}

// match returns the name of the first part that fits a pattern, or "". fs.Glob would miss names with backslashes.
func (b *Book) match(pattern string) string {
	return b.firstPart(func(name string) bool {
		fits, _ := path.Match(pattern, name)
		return fits
	})
}

func (b *Book) firstPart(fits func(name string) bool) string {
	for _, entry := range b.archive.File {
		if name := strings.TrimPrefix(slashed(entry.Name), "/"); fits(name) {
			return name
		}
	}
	return ""
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// decode reads a small part.
func (b *Book) decode(part string, into any) error {
	data, err := fs.ReadFile(b.archive, part)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder.Decode(into)
}

func (b *Book) readMakers() {
	var properties struct {
		Application string
		Creator     string `xml:"creator"`
	}
	_ = b.decode("docProps/app.xml", &properties) // a workbook can do without them
	_ = b.decode("docProps/core.xml", &properties)
	b.Application, b.Creator = properties.Application, properties.Creator
}

// readOutline lists the sheets. links names the part that says where their cells are.
func (b *Book) readOutline(links string) error {
	var linked struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	var outline struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnOpening bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	folder := path.Dir(path.Dir(links))
	main := path.Join(folder, strings.TrimSuffix(path.Base(links), ".rels"))
	if err := cmp.Or(b.decode(links, &linked), b.decode(main, &outline)); err != nil {
		return err
	}
	parts := map[string]string{}
	for _, link := range linked.Relationship {
		target := slashed(link.Target)
		if !path.IsAbs(target) {
			target = path.Join("/", folder, target)
		}
		parts[link.ID] = target[1:]
	}
	for _, sheet := range outline.Sheets {
		b.Sheets = append(b.Sheets, Sheet{sheet.Name, sheet.State != "" && sheet.State != "visible", parts[sheet.ID]})
	}
	b.From1904, b.ComputeOnOpening = outline.Properties.From1904, outline.Calculation.OnOpening
	return nil
}

func (b *Book) readFormats() error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	part := b.find("styles.xml")
	if part == "" {
		return nil
	}
	err := b.decode(part, &styles)
	custom := map[int]string{}
	for _, format := range styles.Custom {
		custom[format.ID] = format.Code
	}
	for _, style := range styles.Cells {
		b.Formats = append(b.Formats, cmp.Or(custom[style.ID], builtInFormat(style.ID)))
	}
	return err
}

// readTexts reads the texts that cells share (18.4), if there are any.
func (b *Book) readTexts() error {
	name := b.find("sharedStrings.xml")
	if name == "" {
		return nil
	}
	part, err := b.archive.Open(name)
	if err != nil {
		return err
	}
	unpacked := unpackAhead(part)
	defer unpacked.Close()
	for r, text := newXMLReader(unpacked), ""; err == nil; {
		err = r.next()
		switch {
		case err != nil:
		case r.kind == startTag && string(r.name) == "t":
			text, err = r.appendContent(text)
		case r.kind == startTag && string(r.name) == "rPh": // the pronunciation
			err = r.skip()
		case r.kind == endTag && string(r.name) == "si":
			b.Texts, text = append(b.Texts, unescape(text)), ""
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
