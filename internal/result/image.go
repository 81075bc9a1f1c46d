package result

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Image is a picture that R, Python or a script made or named. It has one of SVG, Data and URL.
type Image struct {
	// Format is the extension of its file: svg, png, jpeg, gif, webp or pdf.
	Format string `json:"format,omitempty"`
	SVG    string `json:"svg,omitempty"`
	Data   []byte `json:"data,omitempty"`
	URL    string `json:"url,omitempty"`
	// Width and Height are the size at which it was drawn, in inches, or 0 if unknown.
	Width  Float `json:"width,omitempty"`
	Height Float `json:"height,omitempty"`
	// OutWidth, such as "70%", and Align are what the code chose for the page. The cell's own options rank above them.
	OutWidth string `json:"out_width,omitempty"`
	Align    string `json:"align,omitempty"`
}

// NewImage returns the image that a file of the given format holds.
func NewImage(format string, content []byte) *Image {
	if format == "svg" && utf8.Valid(content) {
		return &Image{Format: format, SVG: string(content)}
	}
	return &Image{Format: format, Data: content}
}

// Content returns the bytes of the image's file.
func (i *Image) Content() []byte {
	if i.SVG != "" {
		return []byte(i.SVG)
	}
	return i.Data
}

// An Asset is a library's scripts and styles, as HTML that needs no other file.
type Asset struct {
	Name string `json:"name"`
	HTML string `json:"html"`
}

var imageFormats = []string{"svg", "png", "jpeg", "gif", "webp", "pdf"}

// Validate reports an image that no page can show.
func (i *Image) Validate() error {
	if i == nil || i.URL != "" || slices.Contains(imageFormats, i.Format) {
		return nil
	}
	return fmt.Errorf("an image has the format %q, which is none of %s", i.Format, strings.Join(imageFormats, ", "))
}
