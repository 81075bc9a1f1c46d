package site

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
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
}

// An auditList is the checks of one kind.
type auditList struct {
	Title   string
	Columns []string
	Rows    []auditRow
}

// An auditRow is one thing that was checked. Subject links to it.
type auditRow struct{ Subject, Detail, Place, Badge template.HTML }

// A tally counts the checks of one kind that came out as their author expected. Address leads to their list.
type tally struct {
	Count, Text, Address string
	Good, Total          int
}

// The kinds of thing that has a verdict, in the audit's order.
var checkedKinds = []struct {
	title, subject, detail string
	// holding and refuting end the tallies of those that should hold, and of those that should not.
	holding, refuting string
	has               func(*result.Cell) bool
}{
	{"Claims", "Claim", "Statement", "claims hold", "refutations succeed", isClaim},
	{"Typed numbers", "Typed", "Computed", "typed numbers hold", "misprints confirmed", isTyped},
	{"Other checks", "Cell", "Checks", "other checks hold", "other refutations succeed", func(r *result.Cell) bool { return !isClaim(r) && !isTyped(r) }},
}

func isClaim(r *result.Cell) bool { return strings.HasPrefix(strings.ToLower(r.Label), "clm-") }
func isTyped(r *result.Cell) bool { return r.Kind == string(cell.Typed) }

func (s *site) audit() *auditReport {
	say := s.book.Lang.Say
	a := &auditReport{ID: auditID, Inputs: s.results.Inputs, Settings: s.settings(), Ledger: "ledger.json"}
	a.Build, a.Verify = commands(s.results, s.book.Single)
	if s.book.Single && len(s.pages) == 1 {
		a.Ledger = strings.TrimSuffix(s.pages[0].Page, ".html") + ".ledger.json"
	}
	claims := map[string]*markdown.Target{}
	for _, p := range s.pages {
		for _, target := range p.Targets {
			if target.Run != nil {
				claims[target.Run.ID] = target
			}
		}
	}
	for _, kind := range checkedKinds {
		list := auditList{Title: say(kind.title), Columns: []string{say(kind.subject), say(kind.detail), say("Place"), say("Verdict")}}
		tallies := map[bool]*tally{false: {Text: say(kind.holding)}, true: {Text: say(kind.refuting)}}
		for _, p := range s.pages {
			for _, r := range s.origins.byChapter[p.File] {
				if r.Verdict != "" && kind.has(r) {
					list.Rows = append(list.Rows, p.auditRow(r, claims[r.ID]))
					tallies[r.Refutes].count(r.Verdict)
				}
			}
		}
		for _, t := range []*tally{tallies[false], tallies[true]} {
			if t.Total > 0 {
				t.Count, t.Address = say("%d of %d", t.Good, t.Total), s.out.address(auditPage, auditID)
				a.Tallies = append(a.Tallies, *t)
			}
		}
		if len(list.Rows) > 0 {
			a.Lists = append(a.Lists, list)
		}
	}
	return a
}

func (t *tally) count(v result.Verdict) {
	if t.Total++; v.OK() {
		t.Good++
	}
}

func (p *page) auditRow(r *result.Cell, target *markdown.Target) auditRow {
	id, subject, detail := originID(r.ID), cmp.Or(r.Label, p.book.Lang.Say("Cell")), ""
	switch check := firstCheck(r); {
	case isTyped(r) && check.Left != nil && check.Right != nil:
		subject, detail = valueText(check.Left), p.value(toldApart(check)[1], r)
	case isClaim(r) && target != nil && !target.Unseen:
		id, subject, detail = target.ID, p.book.Name(target, p.book.Lang), p.text.Statements[target.ID]
	default:
		detail = html.EscapeString(cmp.Or(check.Name, p.book.Lang.Say(wording[check.Kind][0])))
	}
	return auditRow{
		Subject: template.HTML(`<a href="` + p.out.link(p.Page, id) + `">` + html.EscapeString(subject) + "</a>"), Detail: template.HTML(detail),
		Place: template.HTML(html.EscapeString(fmt.Sprintf("%s:%d", r.At.File, r.At.Line))), Badge: template.HTML(badge(p.book.Lang, r.Verdict)),
	}
}

func (s *site) settings() [][2]string {
	say := s.book.Lang.Say
	settings := [][2]string{{say("Engine"), "report " + s.results.Engine.Version}, {say("Seed"), fmt.Sprint(s.results.Seed)}}
	if s.results.Profile != "" {
		settings = append(settings, [2]string{say("Edition"), s.results.Profile})
	}
	for _, name := range slices.Sorted(maps.Keys(s.results.Params)) {
		settings = append(settings, [2]string{"params." + name, paramText(s.results.Params[name])})
	}
	return settings
}

// commands returns the commands that build and verify the report, from the project's root.
func commands(results *result.Results, single bool) (build, verify string) {
	source, folder := quote(results.Source), results.Source
	if single {
		folder = path.Dir(folder)
	}
	if folder != "." {
		source += " --root ."
	}
	build, verify = "report build "+source, "report verify "+source
	if results.Profile != "" {
		build += " --profile " + quote(results.Profile)
		verify += " --against " + quote("out-"+strings.ReplaceAll(results.Profile, ",", "-"))
	}
	for _, override := range results.Overrides {
		build += " -P " + quote(override)
	}
	if results.SingleFile {
		build += " --single-file"
	}
	if results.NoExecute {
		build += " --no-execute"
	}
	return build, verify
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+-]+$`)

// quote makes text one argument of a POSIX shell, and never an option.
func quote(text string) string {
	if strings.HasPrefix(text, "-") {
		text = "./" + text
	}
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
