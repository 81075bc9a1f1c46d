package docx

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/tool"
	"litreport/internal/write/pandoc"
)

// A picture is an image whose node is filled in once it has been drawn.
type picture struct {
	pandoc.Image
	width, address string
}

func (d *dialect) Image(i pandoc.Image) []node {
	p := &picture{Image: i}
	d.pictures = append(d.pictures, p)
	attr := []any{"", []string{}, []any{[]any{"width", &p.width}}}
	return []node{pandoc.New("Image", attr, text(i.Alt), []any{&p.address, ""})}
}

const dotsPerInch = 220

// finish makes every picture one of pixels, which all versions of Word and LibreOffice show alike, and fills in its node.
func (w *Writer) finish(ctx context.Context, pictures []*picture) diag.List {
	drawings := slices.DeleteFunc(slices.Clone(pictures), func(p *picture) bool {
		return p.Format == "png" || p.Format == "jpg" || p.Format == "gif"
	})
	faults := w.draw(ctx, drawings)
	if faults.Failed() {
		return faults
	}
	tallest := 0.85 * w.sources.Paper.TextHeight() / 72
	for _, p := range pictures {
		size, format, err := image.DecodeConfig(bytes.NewReader(p.Data))
		if err != nil || size.Width == 0 || size.Height == 0 {
			faults.Add(diag.Errorf(p.At, "cannot read this image: %v", cmp.Or(err, image.ErrFormat)))
			continue
		}
		width := min(cmp.Or(p.Width, float64(size.Width)/dotsPerInch), p.Room, tallest*float64(size.Width)/float64(size.Height))
		p.width, p.address = fmt.Sprintf("%.3fin", width), "data:image/"+format+";base64,"+base64.StdEncoding.EncodeToString(p.Data)
	}
	return faults
}

// draw has Typst turn drawings into PNG, each on a page of its own.
func (w *Writer) draw(ctx context.Context, drawings []*picture) (faults diag.List) {
	if len(drawings) == 0 {
		return nil
	}
	typst, err := w.sources.Tools.Typst(ctx, "a Word file with figures")
	if err != nil {
		return diag.From(err, diag.Pos{})
	}
	job, main := &tool.Job{Files: tool.Files{}, Main: "main.typ"}, "#set document(date: if \"dated\" in sys.inputs { auto })\n"
	for i, p := range drawings {
		name, size := fmt.Sprintf("%d.%s", i, p.Format), ""
		if p.Width > 0 {
			size = fmt.Sprintf(", width: %.3fin", p.Width)
		} else if p.Height > 0 {
			size = fmt.Sprintf(", height: %.3fin", p.Height)
		}
		job.Files[name] = p.Data
		main += fmt.Sprintf("#page(width: auto, height: auto, margin: 0pt, image(%q%s))\n", name, size)
	}
	job.Files[job.Main] = []byte(main)
	// The PDF shows which fonts are used and whether they lack a character, and so can stand for the pictures in the cache.
	pdf, messages, err := typst.PDF(ctx, job)
	for _, m := range messages {
		// A message is about a drawing's own file, or about its line of the main one.
		i, err := strconv.Atoi(strings.TrimSuffix(m.File, path.Ext(m.File)))
		if err != nil {
			i = min(max(m.Line-2, 0), len(drawings)-1)
		}
		at := drawings[i].At
		if m.Lacking != "" {
			faults.Add(tool.NoFontFor(m.Lacking, at))
		} else {
			faults.Add(diag.Diagnostic{Pos: at, Message: "Typst: " + m.Text, Warning: m.Warning})
		}
	}
	if pdf == nil {
		return append(faults, diag.From(err, diag.Pos{})...)
	}
	var pages [][]byte
	key := cache.NewKey("drawn", string(pdf))
	if kept, ok := w.sources.Cache.Get(key); !ok || json.Unmarshal(kept, &pages) != nil {
		if pages, err = typst.PNGs(ctx, job, dotsPerInch); err != nil {
			return append(faults, diag.From(err, diag.Pos{})...)
		}
		kept, _ = json.Marshal(pages)
		w.sources.Cache.Put(key, kept)
	}
	for i, p := range drawings {
		p.Data = pages[i]
	}
	return faults
}
