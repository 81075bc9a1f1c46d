package weave

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// The kinds of thing that has a verdict, in the audit's order.
var checkedKinds = []struct {
	title, subject, detail string
	// holding and refuting end the tallies of those that should hold, and of those that should not.
	holding, refuting string
	has               func(*result.Cell) bool
}{
	{"Claims", "Claim", "Statement", "claims hold", "refutations succeed", isClaim},
	{"Typed numbers", "Typed", "Computed", "typed numbers hold", "misprints confirmed", isTyped},
	{"Other checks", "Cell", "Checks", "other checks hold", "other refutations succeed", isOther},
}

func isClaim(r *result.Cell) bool { return label.IsClaim(r.Label) }
func isTyped(r *result.Cell) bool { return r.Kind == string(cell.Typed) }
func isOther(r *result.Cell) bool { return !isClaim(r) && !isTyped(r) }

// checked lists the chapter's cells that have a verdict.
func (w *weaver) checked() (rows []*Checked) {
	targets := map[*result.Cell]*markdown.Target{}
	for _, t := range w.chapter.Targets {
		if t.Run != nil && !t.Unseen {
			targets[w.trail.resultOf(t.Run)] = t
		}
	}
	for _, r := range w.trail.byChapter[w.chapter.File] {
		if r.Verdict != "" {
			rows = append(rows, w.checkedRow(r, targets[r]))
		}
	}
	return rows
}

// checkedRow is in the language of the book, whatever the chapter's.
func (w *weaver) checkedRow(r *result.Cell, t *markdown.Target) *Checked {
	lang, origin := w.book.Lang, w.trail.origins[r.ID]
	row := &Checked{
		Subject: cmp.Or(r.Label, lang.Say("Cell")), To: origin.Anchor(), Place: placeOf(r), Verdict: verdictIn(lang, r.Verdict), cell: r,
	}
	switch check := firstCheck(r); {
	case isTyped(r) && check.Left != nil && check.Right != nil:
		_, computed := toldApart(check)
		row.Subject, row.Detail = valueText(check.Left), showing{cell: r, origin: origin, lang: lang}.value(computed)
	case isClaim(r) && t != nil:
		row.Subject, row.To = w.book.Name(t, lang), w.anchorOf(t)
		if t.Cell.Caption != nil {
			row.Detail = w.copyOf(t.Cell.Caption)
		}
	default:
		row.Detail = []Inline{Datum(cmp.Or(check.Name, lang.Say(wording[check.Kind].check)))}
	}
	return row
}

func audit(b *Book, results *result.Results) Audit {
	say := b.Lang.Say
	a := Audit{Inputs: results.Inputs, Settings: settings(b.Lang, results), Ledger: "ledger.json", Digest: results.Digest}
	a.Software, a.Trusted = software(b.Lang, results), results.IsTrusted()
	a.Build, a.Verify = commands(results, b.Single)
	if b.Single && len(b.Chapters) == 1 {
		a.Ledger = strings.TrimSuffix(b.Chapters[0].Page, ".html") + ".ledger.json"
	}
	for _, kind := range checkedKinds {
		list := CheckedList{Title: say(kind.title), Columns: []string{say(kind.subject), say(kind.detail), say("Place"), say("Verdict")}}
		for _, c := range b.Chapters {
			for _, row := range c.Checked {
				if kind.has(row.cell) {
					list.Rows = append(list.Rows, row)
				}
			}
		}
		for _, t := range []Tally{tally(list.Rows, false, say(kind.holding)), tally(list.Rows, true, say(kind.refuting))} {
			if t.Total > 0 {
				t.Count = say("%d of %d", t.Good, t.Total)
				a.Tallies = append(a.Tallies, t)
			}
		}
		if len(list.Rows) > 0 {
			a.Lists = append(a.Lists, list)
		}
	}
	return a
}

// tally counts the rows that should hold, or those that should not.
func tally(rows []*Checked, refutes bool, text string) Tally {
	t := Tally{Text: text}
	for _, row := range rows {
		if row.cell.Refutes != refutes {
			continue
		}
		t.Total++
		if row.cell.Verdict.OK() {
			t.Good++
		}
	}
	return t
}

func settings(lang Language, results *result.Results) []Setting {
	all := []Setting{{lang.Say("Engine"), "report " + results.Engine.Version}, {lang.Say("Seed"), fmt.Sprint(results.Seed)}}
	if results.Profile != "" {
		all = append(all, Setting{lang.Say("Edition"), results.Profile})
	}
	for _, name := range slices.Sorted(maps.Keys(results.Params)) {
		all = append(all, Setting{"params." + name, paramText(results.Params[name])})
	}
	return all
}

// commands returns the commands that build and verify the report, from the project's root.
func commands(results *result.Results, single bool) (build, verify string) {
	source, folder := ShellWord(results.Source), results.Source
	if single {
		folder = path.Dir(folder)
	}
	if folder != "." {
		source += " --root ."
	}
	build, verify = "report build "+source, "report verify "+source
	if results.Profile != "" {
		build += " --profile " + ShellWord(results.Profile)
		verify += " --against " + ShellWord("out-"+strings.ReplaceAll(results.Profile, ",", "-"))
	}
	for _, override := range results.Overrides {
		build += " -P " + ShellWord(override)
	}
	if results.Formats != nil {
		build += " --to " + ShellWord(strings.Join(results.Formats, ","))
	}
	if results.SingleFile {
		build += " --single-file"
	}
	if results.NoExecute {
		build += " --no-execute"
	}
	if results.IsTrusted() {
		build, verify = build+" --trust", verify+" --trust"
	}
	return build, verify
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+-]+$`)

// ShellWord makes text one argument of a POSIX shell, and never an option.
func ShellWord(text string) string {
	if strings.HasPrefix(text, "-") {
		text = "./" + text
	}
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
