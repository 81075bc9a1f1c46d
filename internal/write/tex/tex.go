// Package tex typesets formulas as HTML and MathML, with KaTeX, and respells them for Typst and for Word.
package tex

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"
	"unicode/utf8"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/js"
)

// MaxLength is the limit on a formula's source, in bytes.
const MaxLength = 100_000

var (
	//go:embed typeset.js
	typesetScript string
	//go:embed markup.js
	markupScript string
	//go:embed respell.js
	respellScript string
	//go:embed typst.js
	typstScript string
	//go:embed plain.js
	plainScript string
)

var katex = js.Library{Name: "KaTeX", Timeout: 20 * time.Second, Memory: 64 << 20, Source: katexSource}

// LaTeX and MathJax take x_\max and x_\boldsymbol{b}. KaTeX can too, but has no option to turn its refusal off.
const (
	refusal   = ".allowedInArgument)throw"
	noRefusal = ".allowedInArgument&&false)throw"
)

func katexSource(packages fs.FS) (string, error) {
	library, err := fs.ReadFile(packages, "katex/dist/katex.min.js")
	if err != nil {
		return "", err
	}
	if n := strings.Count(string(library), refusal); n != 1 {
		return "", fmt.Errorf("cannot patch this version of KaTeX: its source has %q %d times, not once", refusal, n)
	}
	return strings.Replace(string(library), refusal, noRefusal, 1) + "\n" + markupScript + typesetScript + respellScript + typstScript + plainScript, nil
}

// A Formula is all that decides how a piece of maths looks, so it can serve as a key. Macros.Formula makes one.
type Formula struct {
	Source string
	// Preamble defines the macros that Source uses.
	Preamble string
	Display  bool
}

// Typeset returns the formula as HTML. The cache, which may be nil, keeps KaTeX's bytecode.
// A fault in the formula is an *Error.
func (f Formula) Typeset(ctx context.Context, store *cache.Cache) (string, error) {
	return f.call(ctx, store, "typeset")
}

// A Notation is a way to write maths.
type Notation string

const (
	Typst Notation = "typst"
	// Plain is TeX with no macros, and only such commands as pandoc knows.
	Plain Notation = "plain"
)

// Respell returns the formula in another notation. It accepts what Typeset does.
func (f Formula) Respell(ctx context.Context, store *cache.Cache, to Notation) (string, error) {
	text, err := f.call(ctx, store, "respell", string(to))
	return strings.TrimPrefix(text, "<"), err
}

func (f Formula) call(ctx context.Context, store *cache.Cache, function string, more ...any) (string, error) {
	if strings.TrimSpace(f.Source) == "" {
		return "", nil
	}
	if len(f.Source) > MaxLength {
		return "", &Error{Message: fmt.Sprintf("the formula has %d bytes, above the limit of %d", len(f.Source), MaxLength)}
	}
	html, err := katex.Call(ctx, store, function, append([]any{translate(f.Source, f.Display), f.Preamble, f.Display}, more...)...)
	switch {
	case errors.Is(err, js.ErrLimit):
		return "", &Error{Message: "the formula is too large or too deeply nested to typeset", Hint: "does a macro use itself?"}
	case err != nil || strings.HasPrefix(html, "<"):
		return html, err
	}
	var fault struct{ Message, Before string }
	if err := json.Unmarshal([]byte(html), &fault); err != nil {
		return "", err
	}
	return "", f.explain(fault.Message, fault.Before)
}

func (f Formula) explain(message, before string) *Error {
	if name, ok := strings.CutPrefix(message, "Undefined control sequence: "); ok {
		return &Error{
			Message: "undefined macro " + name, Before: f.Source[:max(0, find(f.Source, name))],
			Hint: "check the spelling, or define it under macros: in report.yml or the front matter",
		}
	}
	if strings.HasPrefix(message, "Too many expansions") {
		return &Error{Message: "the formula's macros expand without end", Hint: "does a macro use itself?"}
	}
	message = strings.NewReplacer("got 'EOF'", "but the formula ends", "\u0332", "").Replace(message)
	return &Error{Message: "cannot typeset the formula: " + message, Before: before}
}

// An Error is a fault in a formula. Before is the formula's text up to the fault.
type Error struct {
	Message, Hint, Before string
}

func (e *Error) Error() string { return e.Message }

// At places the error, given where the formula's text starts.
func (e *Error) At(start diag.Pos) diag.Diagnostic {
	if lines := strings.Count(e.Before, "\n"); lines > 0 && start.Line > 0 {
		start.Line, start.Column = start.Line+lines, 1
	}
	start.Column += utf8.RuneCountInString(e.Before[strings.LastIndexByte(e.Before, '\n')+1:])
	return diag.Diagnostic{Pos: start, Message: e.Message, Hint: e.Hint}
}
