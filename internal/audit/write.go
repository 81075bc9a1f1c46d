package audit

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"litreport/internal/weave"
	"litreport/internal/write/terminal"
)

// How much of each list the summary shows.
const (
	summaryItems       = 10
	summaryDifferences = 3
)

type summary struct{ terminal.Listing }

// WriteSummary writes the report in short, with its conclusion last. Where much changed or failed, that also comes first.
func (r *Report) WriteSummary(w io.Writer) error {
	var s summary
	if r.changes()+len(r.Failing) > 0 {
		s.Line(0, r.Conclusion())
	}
	terminal.List(&s.Listing, 0, r.Verdicts, 2*summaryItems, func(v ChangedVerdict) {
		s.Line(0, v.Subject, ": ", pastWord(v.Old), ", now ", verdictWord(v.Verdict))
		s.quote(1, v.Shown)
	})
	groups := r.ByCause()
	terminal.List(&s.Listing, 0, groups, summaryItems, s.group)
	others := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool {
		return slices.ContainsFunc(groups[:min(len(groups), summaryItems)], func(g *Group) bool { return g.Cause == f })
	})
	terminal.List(&s.Listing, 0, others, 2*summaryItems, func(f Finding) { s.Line(0, f.Message) })
	for _, data := range r.Data {
		s.data(data)
	}
	terminal.List(&s.Listing, 0, r.FailingAsBefore(), 2*summaryItems, func(f Statement) { s.statement(f, f.Verdict) })
	if len(r.Loose) > 0 {
		s.Line(0, "Tolerances looser than the default (--max-tolerance caps them):")
	}
	for _, loose := range r.Loose {
		s.tolerance(loose)
	}
	if r.Seeds != nil {
		s.Line(0, r.Seeds.Conclusion())
		for _, dependent := range r.Seeds.Dependent {
			s.Line(1, dependent)
		}
		terminal.List(&s.Listing, 1, r.Seeds.Errors, summaryDifferences, func(t Trial) { s.Line(1, t) })
	}
	for _, note := range r.Notes {
		s.Line(0, note)
	}
	if doubt := r.Doubt(); doubt != "" {
		s.Line(0, doubt)
	}
	if slices.ContainsFunc(r.Results, func(c Comparison) bool { return c.Images != nil }) {
		s.Line(0, "--html FILE shows the images that differ side by side.")
	}
	if s.Cut {
		s.Line(0, "--json and --html FILE give the full report.")
	}
	terminal.List(&s.Listing, 0, r.Weak, summaryItems, func(f Statement) { s.statement(f, "only weakly checked") })
	if r.Strict {
		terminal.List(&s.Listing, 0, r.Unchecked, 2*summaryItems, func(m Mention) {
			s.Line(0, m.At, ": ", m.Text, " is unchecked: ", m.Sentence)
		})
	}
	if r.Coverage != nil && r.Coverage.Total() > 0 {
		s.Line(0, weave.CoverageInWords(weave.Language{}, *r.Coverage))
	}
	s.Line(0, r.Tally())
	s.Line(0, r.Conclusion())
	_, err := io.WriteString(w, s.String())
	return err
}

func (s *summary) group(g *Group) {
	s.Line(0, g.Cause.Message)
	terminal.List(&s.Listing, 1, g.Results, summaryItems, func(c Comparison) {
		s.Line(1, c.Class, ": ", c.Subject)
		s.quote(2, c.Shown)
		terminal.List(&s.Listing, 2, c.Visible(), summaryDifferences, func(d Difference) { s.Line(2, d) })
		for _, cause := range c.Causes[1:] {
			s.Line(2, "also, ", cause.Message)
		}
	})
}

// quote writes a result's caption or sentence, if it has one.
func (s *summary) quote(depth int, shown Shown) {
	if shown.Text == nil {
		return
	}
	shown.Text = slices.Clone(shown.Text)
	for i, excerpt := range shown.Text {
		if excerpt.Pointed {
			shown.Text[i].Text = "[" + excerpt.Text + "]"
		}
	}
	s.Line(depth, "“", shown, "”")
}

func (s *summary) statement(f Statement, outcome any) {
	s.Line(0, f.Subject, ": ", outcome)
	s.quote(1, f.Shown)
	if f.Evidence != "" {
		s.Line(1, f.Evidence)
	}
}

func (s *summary) data(change DataChange) {
	s.Line(0, "In ", change.File, ":")
	for _, name := range change.Added {
		s.Line(1, "the column ", name, " was added")
	}
	for _, name := range change.Removed {
		s.Line(1, "the column ", name, " was removed")
	}
	if len(change.Rows) == 0 {
		s.Line(1, "no row was found to differ")
	}
	terminal.List(&s.Listing, 1, change.Rows, summaryItems, func(row RowChange) {
		switch row.Class {
		case New:
			s.Line(1, "line ", row.Line, " was added: ", abridged(row.New))
		case Missing:
			s.Line(1, "line ", row.Line, " was removed: ", abridged(row.Old))
		default:
			where := strings.TrimSuffix(fmt.Sprint("line ", row.Line, ", ", row.Column), ", ")
			s.Line(1, where, ": ", abridged(row.Old), ", now ", abridged(row.New))
		}
	})
}

func (s *summary) tolerance(loose Loose) {
	var names []string
	for _, subject := range loose.Results[:min(len(loose.Results), summaryDifferences)] {
		names = append(names, subject.String())
	}
	if more := len(loose.Results) - len(names); more > 0 {
		names, s.Cut = append(names, fmt.Sprint("and ", more, " more")), true
	}
	s.Line(1, loose, ": ", strings.Join(names, ", "))
}
