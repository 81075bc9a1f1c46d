package trace

import (
	"io"

	"litreport/internal/audit/trace/match"
	"litreport/internal/audit/trace/outputs"
	"litreport/internal/write/terminal"
)

// section writes a title and the first few items, if there are any.
func section[T any](l *terminal.Listing, title string, items []T, most int, write func(T)) {
	if len(items) > 0 {
		l.WriteString("\n" + title + "\n")
		terminal.List(l, 1, items, most, write)
	}
}

// WriteSummary writes the conclusion, and then what needs a look.
func (r *Report) WriteSummary(w io.Writer) error {
	var l terminal.Listing
	l.Line(0, r.Conclusion)
	for _, sentence := range r.Summary() {
		l.Line(0, sentence)
	}
	var missing []Number
	for _, n := range r.Numbers {
		if n.Class == match.Missing {
			missing = append(missing, n)
		}
	}
	const heading = "Missing numbers (mistyped or out of date, or else worked out by hand or quoted from other work)"
	section(&l, heading, missing, 40, func(n Number) {
		l.Line(1, n.Text, " (", n.Place, "): “", n.Context, "”")
		l.Line(2, n.Explanation())
	})
	section(&l, "Inconsistent tests", r.Inconsistent(), 40, func(t Test) {
		l.Line(1, t.Text, " (", t.Place, ")")
		l.Line(2, t.Explanation())
	})
	section(&l, "Not used as evidence", r.LeftOut, 8, func(file outputs.LeftOut) { l.Line(1, file.File, ": ", file.Reason) })
	l.WriteString("\n")
	l.Line(0, r.Searched())
	l.Line(0, "--html FILE writes the manuscript with every number marked.")
	_, err := io.WriteString(w, l.String())
	return err
}
