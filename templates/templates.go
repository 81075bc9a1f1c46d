// Package templates holds the files that give a report its look: pages, styles and scripts,
// and the manifest of the JavaScript packages that they use.
package templates

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
)

// Manifest holds the files that npm needs to install the packages.
//
//go:embed package.json package-lock.json
var Manifest embed.FS

// Theme holds the pages' templates, style sheets and scripts. The last two are joined in name order.
var Theme = texts{theme}

//go:embed html css js deck
var theme embed.FS

// Paper holds the template of a PDF, and the styles of a Word file.
var Paper = texts{paper}

//go:embed paper
var paper embed.FS

// texts are files whose lines end in \n, so that a binary built from a checkout with \r\n writes the same pages.
type texts struct{ fs.ReadDirFS }

func (t texts) ReadFile(name string) ([]byte, error) {
	text, err := fs.ReadFile(t.ReadDirFS, name)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

// Starters holds a folder for each project that `report init` offers.
//
//go:embed all:starters
var Starters embed.FS

// Colours returns the theme's colours, for a page that stands by itself.
func Colours() template.CSS {
	sheet, _ := Theme.ReadFile("css/0-colours.css") // it is embedded
	return template.CSS(sheet)
}
