// Package terminal writes diagnostics, results and progress as plain text.
package terminal

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"litreport/internal/diag"
	"litreport/internal/source/project"
	"litreport/internal/words"
)

// Sources gives the path to show for a file in a diagnostic, and its text, which is empty if it has none.
type Sources func(file string) (shown, text string)

// SourcesIn returns the sources of a project, named by their path from the working folder. files may be nil.
func SourcesIn(files *project.Files) Sources {
	return func(file string) (string, string) {
		if files == nil {
			return file, ""
		}
		text, _ := files.Text(file)
		return filepath.Join(files.Dir, filepath.FromSlash(file)), string(text)
	}
}

// maxDiagnostics keeps one fault that repeats from scrolling the first out of sight.
const maxDiagnostics = 200

// Diagnostics writes each as file:line:column: message, with its source line and its hint.
func Diagnostics(w io.Writer, list diag.List, sources Sources) {
	list = list.Sorted()
	for _, d := range list[:min(len(list), maxDiagnostics)] {
		var text string
		if d.Pos.File == "" {
			fmt.Fprint(w, "report: ")
		} else {
			d.Pos.File, text = sources(d.Pos.File)
		}
		fmt.Fprintln(w, Printable(d.Error()))
		if lines := strings.Split(text, "\n"); d.Pos.Line >= 1 && d.Pos.Line <= len(lines) && text != "" {
			quote(w, []rune(lines[d.Pos.Line-1]), d.Pos)
		}
		if d.Hint != "" {
			fmt.Fprintf(w, "  hint: %s\n", Printable(d.Hint))
		}
	}
	if len(list) > maxDiagnostics {
		fmt.Fprintf(w, "… and %d more\n", len(list)-maxDiagnostics)
	}
}

// quote writes the part of a line around a column, and a caret under that.
func quote(w io.Writer, line []rune, at diag.Pos) {
	const reach = 70
	column := min(max(at.Column-1, 0), len(line))
	before, after := string(line[max(0, column-reach):column]), string(line[column:min(len(line), column+reach)])
	if column > reach {
		before = "…" + before
	}
	if column+reach < len(line) {
		after += "…"
	}
	margin := fmt.Sprintf("%5d | ", at.Line)
	fmt.Fprintf(w, "%s%s\n%*s%s^\n", margin, Printable(strings.ReplaceAll(before+after, "\t", " ")), len(margin), "| ", strings.Repeat(" ", columns(before)))
}

// columns returns how wide text is on a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		n++
		if words.IsWide(r) {
			n++
		}
	}
	return n
}

// Printable replaces the control characters with which a stranger's text could rewrite the screen.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return '\ufffd'
		}
		return r
	}, text)
}
