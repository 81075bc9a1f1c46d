package markdown

import (
	"cmp"
	"path"
	"slices"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/label"
)

// An Image is a picture that the author supplies.
type Image struct {
	inline
	At diag.Pos
	// Path is the file, relative to the project root. It is empty if URL is an address or a data: URL.
	Path       string
	URL, Title string
	// Alt is the text of fig-alt. Without it, Description describes the image: its own text, or its figure's caption.
	Alt         string
	Description ast.Node
}

func (p *state) image(n *ast.Image) {
	_, _, local := localName(unescape(n.Destination))
	if p.printed && !p.inert && local {
		p.warn(n.Pos(), "show it with knitr::include_graphics() or IPython.display.Image()", "an image in printed Markdown is not read")
	}
	if p.inert || p.printed && local {
		p.visitChildren(replace(n, &Span{}))
		return
	}
	a := AttrsOf(n)
	image := replace(n, &Image{At: p.doc.pos(n.Pos())})
	image.URL, image.Title = p.plainText(unescape(n.Destination), n.Pos()), p.plainText(unescape(n.Title), n.Pos())
	image.Alt, image.Description = p.plainText(a.takeValue("fig-alt")+a.takeValue("alt"), n.Pos()), image
	if figure, ok := image.Parent().(*Div); ok && figure.Caption != nil {
		image.Description = figure.Caption
	}
	if name, _, ok := localName(image.URL); ok {
		file, err := p.locate(name, image.At)
		if err != nil && !p.Lenient {
			p.diags.Add(diag.From(err, image.At)...)
			return
		}
		image.Path = file
		p.completeExtension(image)
		// The cells that are not run may be what makes the file.
		if p.NoExecute && (err != nil || !p.Files.Exists(image.Path)) {
			p.diags.Add(diag.Warnf(image.At, "%s: no such file", cmp.Or(image.Path, name)))
			image.RemoveChildren(image)
			replace(image, &Value{Code: image.URL})
			return
		}
	}
	if !p.place.unseen {
		p.doc.Images = append(p.doc.Images, image)
	}
	p.addAnchor(a)
	p.place.inLink = true
	p.visitChildren(image)
}

// completeExtension finds an image that is named without one, as authors do who also make a PDF.
func (p *state) completeExtension(image *Image) {
	if path.Ext(image.Path) != "" {
		return
	}
	for _, extension := range []string{".svg", ".png", ".jpg"} {
		if p.Files.Exists(image.Path + extension) {
			image.Path += extension
			return
		}
	}
}

// figures turns a paragraph of nothing but images into a figure for each, and returns them. An image stays
// in its paragraph if it has neither caption nor label, or is one of several with no label, outside a layout.
func (p *state) figures(paragraph ast.Node) []ast.Node {
	images := p.soleImages(paragraph)
	if images == nil || p.inert {
		return nil
	}
	labelled := slices.ContainsFunc(images, isLabelledImage)
	parent, _ := paragraph.Parent().(*Div)
	inLayout := parent != nil && (parent.Columns > 0 || parent.Role == label.Float)
	captioned := len(images) == 1 && is[*ast.Image](images[0]) && images[0].HasChildren()
	if !labelled && !inLayout && !captioned {
		return nil
	}
	var figures []ast.Node
	for _, image := range images {
		figure := p.figure(image)
		paragraph.Parent().InsertBefore(paragraph.Parent(), paragraph, figure)
		figures = append(figures, figure)
	}
	remove(paragraph)
	return figures
}

func isLabelledImage(n ast.Node) bool {
	image := imageIn(n)
	return image != nil && label.KindOf(AttrsOf(image).ID).Role == label.Float
}

// splitAtFigures gives each labelled image a paragraph of its own, where the author left no blank line around it.
func (p *state) splitAtFigures(n ast.Node) []ast.Node {
	if p.soleImages(n) != nil {
		return []ast.Node{n}
	}
	var images, pieces []ast.Node
	for child := range Children(n) {
		if isLabelledImage(child) {
			images = append(images, child)
		}
	}
	for _, child := range images {
		before, figure := ast.NewParagraph(), ast.NewParagraph()
		for n.FirstChild() != child {
			add(before, n.FirstChild())
		}
		add(figure, child)
		p.trimEnd(before)
		p.trimStart(n, "")
		n.Parent().InsertBefore(n.Parent(), n, before)
		n.Parent().InsertBefore(n.Parent(), n, figure)
		pieces = append(pieces, before, figure)
	}
	return append(pieces, n)
}

// soleImages returns the images of a paragraph that holds nothing else.
func (p *state) soleImages(paragraph ast.Node) []ast.Node {
	var images []ast.Node
	for child := range Children(paragraph) {
		if imageIn(child) != nil {
			images = append(images, child)
		} else if !p.isSpace(child) {
			return nil
		}
	}
	return images
}

// imageIn returns n if it is an image, or the image that is all of a link's text.
func imageIn(n ast.Node) *ast.Image {
	if is[*ast.Link](n) && n.ChildCount() == 1 {
		n = n.FirstChild()
	}
	image, _ := n.(*ast.Image)
	return image
}

func (p *state) figure(content ast.Node) *Div {
	image := imageIn(content)
	a := AttrsOf(image)
	figure := withAttrs(&Div{Role: label.Float, Shows: label.Figure}, &Attrs{ID: a.ID, idOffset: a.idOffset})
	figure.SetPos(image.Pos())
	a.ID = ""
	figure.Align = a.takeValue("fig-align")
	if c, ok := p.conditional[content]; ok {
		p.conditional[figure] = c
	}
	if formats, ok := p.formats[image]; ok {
		p.formats[figure] = formats
	}
	add(figure, content)
	if image.HasChildren() {
		caption := &Phrase{}
		adopt(caption, image)
		figure.setCaption(caption)
	}
	return figure
}
