package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Plain returns the text under n without markup or footnotes, on one line. If computed is not nil,
// it is asked first for the text of each node, and of each value in a formula.
func (d *Document) Plain(n ast.Node, computed func(ast.Node) (string, bool)) string {
	var text strings.Builder
	d.writePlain(&text, n, computed)
	plain := strings.TrimSpace(text.String())
	if strings.Contains(plain, "  ") || strings.ContainsAny(plain, "\t\n") {
		return strings.Join(strings.Fields(plain), " ")
	}
	return plain
}

func (d *Document) writePlain(w *strings.Builder, n ast.Node, computed func(ast.Node) (string, bool)) {
	if computed != nil {
		if text, ok := computed(n); ok {
			w.WriteString(text)
			return
		}
	}
	switch n := n.(type) {
	case *ast.Text:
		w.WriteString(unescape(n.Value(d.Source)))
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.WriteByte(' ')
		}
	case *ast.AutoLink:
		w.Write(n.Label(d.Source))
	case *Literal:
		w.WriteString(n.Content)
	case *Code:
		w.WriteString(n.Content)
	case *Formula:
		for _, part := range n.parts {
			writePlainTeX(w, part.text)
			if part.value != nil {
				d.writePlain(w, part.value, computed)
			}
		}
	case *NoteRef:
		return
	}
	for child := range Children(n) {
		d.writePlain(w, child, computed)
	}
	if n.Type() == ast.TypeBlock {
		w.WriteByte(' ')
	}
}

// unescape resolves backslashes and entities.
func unescape(text []byte) string {
	if bytes.IndexByte(text, '\\') < 0 && bytes.IndexByte(text, '&') < 0 {
		return string(text)
	}
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text))))
}

// writePlainTeX keeps of a formula what a reader would type to search for it: \hat{\sigma}^2 gives sigma^2.
func writePlainTeX(w *strings.Builder, tex string) {
	for i := 0; i < len(tex); i++ {
		switch c := tex[i]; c {
		case '{', '}', '&':
		case '\\':
			end := i + 1
			for end < len(tex) && isLetter(tex[end]) {
				end++
			}
			switch name := tex[i+1 : end]; {
			case name == "" && end < len(tex):
				if strings.IndexByte("%$#_&{}|", tex[end]) >= 0 {
					w.WriteByte(tex[end])
				}
				end++
			case !isDecoration(name):
				w.WriteString(name)
				if end < len(tex) && tex[end] == '\\' {
					w.WriteByte(' ')
				}
			}
			i = end - 1
		default:
			w.WriteByte(c)
		}
	}
}

func isDecoration(command string) bool {
	switch command {
	case "hat", "bar", "tilde", "widehat", "widetilde", "overline", "vec", "left", "right", "boldsymbol", "bm",
		"operatorname", "mbox", "quad", "qquad", "displaystyle", "frac", "begin", "end":
		return true
	}
	return strings.HasPrefix(command, "math") || strings.HasPrefix(command, "text")
}
