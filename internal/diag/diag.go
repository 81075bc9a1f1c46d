// Package diag carries errors and warnings, each with its place in the sources.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a source file. File is relative to the project root, with forward slashes.
// Line and Column count from 1, Column in characters; zero means unknown.
type Pos struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, max(p.Column, 1))
}

// A Diagnostic is one error or warning. Hint is the likely fix, where there is one.
type Diagnostic struct {
	Pos     Pos
	Message string
	Hint    string
	Warning bool
}

// Errorf returns an error at pos.
func Errorf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Warnf returns a warning at pos.
func Warnf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Warning: true}
}

// WithHint returns d with the likely fix attached.
func (d Diagnostic) WithHint(hint string) Diagnostic {
	d.Hint = hint
	return d
}

func (d Diagnostic) Error() string {
	message := d.Message
	if d.Warning {
		message = "warning: " + message
	}
	if d.Pos.File == "" {
		return message
	}
	return d.Pos.String() + ": " + message
}

// A List collects diagnostics, so that one run reports all that it can find.
type List []Diagnostic

// Add appends diagnostics to the list.
func (l *List) Add(ds ...Diagnostic) { *l = append(*l, ds...) }

// Failed reports whether the list holds anything worse than a warning.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return !d.Warning })
}

// Errors returns the list without its warnings.
func (l List) Errors() List {
	return slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool { return d.Warning })
}

// Err returns the list as an error, or nil if it holds only warnings.
func (l List) Err() error {
	if l.Failed() {
		return l
	}
	return nil
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l.Sorted() {
		lines[i] = d.Error()
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Sorted returns the diagnostics in order of place, without repeats.
func (l List) Sorted() List {
	sorted := slices.Clone(l)
	slices.SortFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}

// From returns the diagnostics that err holds. An error without a place is put at pos.
func From(err error, pos Pos) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if d, ok := errors.AsType[Diagnostic](err); ok {
		d.Pos = cmp.Or(d.Pos, pos)
		return List{d}
	}
	return List{{Pos: pos, Message: err.Error()}}
}
