// Package latex keeps text that goes into a formula from being read as TeX.
package latex

import "strings"

// Text returns TeX that shows text as it is.
func Text(text string) string { return `\text{` + Escape(text) + "}" }

// Escape returns text as it must be written inside \text.
func Escape(text string) string { return escapes.Replace(text) }

var escapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "-", "{-}", "`", "{\\char96}", "'", "{'}", "\n", " ",
)
