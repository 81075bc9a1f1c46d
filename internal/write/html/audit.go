package html

import (
	"html"
	"html/template"

	"litreport/internal/result"
	"litreport/internal/weave"
)

// auditID is the id of the audit's heading. Like the theme's other ids, it has a prefix to keep it apart from the author's.
const auditID = "report--audit"

// An auditReport is what audit.html is filled in with.
type auditReport struct {
	ID      string
	Tallies []tally
	Lists   []auditList
	Inputs  []result.File
	// Settings are pairs of a name and a value.
	Settings      [][2]string
	Build, Verify string
	Ledger        string
	Software      []weave.Software
	Trusted       bool
}

// An auditList is the checks of one kind.
type auditList struct {
	Title   string
	Columns []string
	Rows    []auditRow
}

// An auditRow is one thing that was checked. Subject links to it.
type auditRow struct{ Subject, Detail, Place, Badge template.HTML }

// A tally has the Address of the list that it counts.
type tally struct {
	weave.Tally
	Address string
}

func (s *site) audit() *auditReport {
	woven := s.book.Audit
	a := &auditReport{ID: auditID, Inputs: woven.Inputs, Build: woven.Build, Verify: woven.Verify, Ledger: woven.Ledger}
	a.Software, a.Trusted = woven.Software, woven.Trusted
	for _, setting := range woven.Settings {
		a.Settings = append(a.Settings, [2]string{setting.Name, setting.Value})
	}
	for _, t := range woven.Tallies {
		a.Tallies = append(a.Tallies, tally{t, s.out.address(auditPage, auditID)})
	}
	for _, checked := range woven.Lists {
		list := auditList{Title: checked.Title, Columns: checked.Columns}
		for _, row := range checked.Rows {
			list.Rows = append(list.Rows, s.auditRow(row))
		}
		a.Lists = append(a.Lists, list)
	}
	return a
}

func (s *site) auditRow(row *weave.Checked) auditRow {
	return auditRow{
		Subject: template.HTML(`<a href="` + s.out.link(row.To.Page, row.To.ID) + `">` + html.EscapeString(row.Subject) + "</a>"),
		Detail:  template.HTML(s.byName[row.To.Page].details[row]),
		Place:   template.HTML(html.EscapeString(row.Place)),
		Badge:   template.HTML(badge(row.Verdict)),
	}
}
