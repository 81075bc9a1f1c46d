package weave

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
)

// An Audit is what a report checks and what it does not, and how to compute it again.
type Audit struct {
	// Conclusion is the outcome in a sentence, in the colour of Tone. Limits says what it leaves open.
	Conclusion, Limits string
	Tone               result.Verdict
	Tallies            []Tally
	Lists              []AuditList
	Inputs             []result.File
	Settings           []Setting
	Software           []Software
	// Trusted says that some code ran unconfined.
	Trusted bool
	// Build and Verify are commands for a shell in the project's root. Ledger is the name of the ledger's file.
	Build, Verify, Ledger string
	// Digest is the ledger's, in a build that writes for paper.
	Digest string
}

// A Tally counts one kind of statement or number: "2 of 3", "claims hold". List is the ID of the list that has them.
type Tally struct {
	Count, Text, List string
	Good, Total       int
	Verdict           Verdict
}

// An AuditList has the entries of one kind, by chapter.
type AuditList struct {
	ID, Title, Lead string
	Groups          []AuditGroup
}

// An AuditGroup is one chapter's part of a list. It starts folded unless it is Open.
type AuditGroup struct {
	Title   string
	Open    bool
	Entries []AuditEntry
}

// An AuditEntry is a claim, another cell with a verdict, or a sentence with its numbers pointed out.
type AuditEntry struct {
	// Cell is the id of the one that has the Verdict, if any does. Name is empty for a sentence.
	Cell, Name string
	Verdict    Verdict
	Text       Quotation
	// Remark gives the evidence in a few words.
	Remark, Place string
	To            Anchor
}

// A Statement is the caption of a claim, woven for the audit.
type Statement struct {
	Cell    string
	Content []Inline
}

func (w *weaver) statements() (all []Statement) {
	for _, t := range w.chapter.Targets {
		if t.Kind == label.Claim && t.Cell != nil && t.Cell.Caption != nil && !t.Unseen {
			all = append(all, Statement{t.ID, w.copyOf(t.Cell.Caption)})
		}
	}
	return all
}

// The kinds of thing that has a verdict, in the audit's order.
var checkedKinds = []struct {
	id, title string
	// holding and refuting end the tallies of those that should hold, and of those that should not.
	holding, refuting string
	has               func(*result.Cell) bool
}{
	{"claims", "Claims", "claims hold", "refutations succeed", isClaim},
	{"typed", "Typed numbers", "typed numbers hold", "misprints confirmed", isTyped},
	{"other", "Other checks", "other checks hold", "other refutations succeed", isOther},
}

func isClaim(r *result.Cell) bool   { return label.IsClaim(r.Label) }
func isTyped(r *result.Cell) bool   { return r.Kind == string(cell.Typed) }
func isOther(r *result.Cell) bool   { return !isClaim(r) && !isTyped(r) }
func isFailing(r *result.Cell) bool { return !r.Verdict.OK() }

func those[T any](items []T, has func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !has(item) })
}

// An auditor writes the audit of a book with its decks, or of one deck. That is in the book's language, whatever a chapter's.
type auditor struct {
	Audit
	*Reading
	// pages are in reading order, and titles has their names.
	pages  []string
	titles map[string]string
	// pageOf leads from the id of a cell to its page. On a deck's page no link leads further.
	pageOf map[string]string
	isDeck map[string]bool
}

func (s *Sources) audit(b *Book, trail *trail) Audit {
	results := trail.results
	a := newAuditor(s.book, b, trail)
	a.Inputs, a.Settings, a.Digest = results.Inputs, settings(b.Lang, results), results.Digest
	a.Software, a.Trusted = software(b.Lang, results), results.IsTrusted()
	a.Build, a.Verify = commands(results, b.Single)
	a.Ledger = result.LedgerName(results.Source, b.Single)

	isHere := func(c *result.Cell) bool { return a.pageOf[c.ID] != "" }
	counted, weak := results.Statements()
	counted, weak = those(counted, isHere), those(weak, isHere)
	sentences := those(results.Sentences, func(s result.Sentence) bool { return a.hasPage(s.Page) })
	a.conclude(counted, weak, result.CoverageOf(sentences))
	a.tally(counted, weak)
	if b.Computed {
		a.tallyNumbers(result.CoverageOf(sentences))
	}

	a.list("failing", "What does not check out", "", a.entries(those(counted, isFailing)))
	a.list("weak", "Weak checks", "These pass, but show less than their ticks suggest.", a.entries(weak))
	a.list("unchecked", "Unchecked numbers", "The author typed the marked numbers, and nothing compares them with the data.",
		a.quotations(sentences, result.Unchecked))
	for _, kind := range checkedKinds {
		a.list(kind.id, kind.title, "", a.entries(slices.DeleteFunc(those(counted, kind.has), isFailing)))
	}
	a.list("plain", "Numbers marked as plain", "The author says that these are no results, so they are not counted.",
		a.quotations(sentences, result.Plain))
	return a.Audit
}

func newAuditor(source *book.Book, b *Book, trail *trail) *auditor {
	a := &auditor{Reading: NewReading(trail.results), titles: map[string]string{}, pageOf: map[string]string{}, isDeck: map[string]bool{}}
	a.Lang = b.Lang
	pageOfFile := map[string]string{}
	add := func(file, page, title string) {
		a.pages, a.titles[page], pageOfFile[file] = append(a.pages, page), title, page
	}
	for _, c := range b.Chapters {
		add(c.File, c.Page, strings.TrimSpace(c.Number+" "+c.PlainName))
	}
	for _, deck := range source.Decks {
		c := deck.Chapters[0]
		add(c.File, c.Page, b.Lang.Say("Slides")+b.Lang.Say(": ")+deck.Title)
		a.isDeck[c.Page] = true
	}
	for _, chapter := range source.Program.Chapters {
		for _, c := range chapter.Cells {
			a.pageOf[trail.ids[c]] = pageOfFile[chapter.File]
		}
	}
	for _, e := range trail.results.Exhibits { // a claim that is not run is in no program
		if a.hasPage(e.Page) {
			a.pageOf[e.Cell] = e.Page
		}
	}
	return a
}

func (a *auditor) hasPage(page string) bool {
	_, has := a.titles[page]
	return has
}

func (a *auditor) conclude(counted, weak []*result.Cell, numbers result.Coverage) {
	say := a.Lang.Say
	switch failing := len(those(counted, isFailing)); {
	case failing > 0:
		a.Tone, a.Conclusion = result.Fails, say("Statements that do not check out: %d of %d.", failing, len(counted))
	case len(counted) == 0:
		a.Tone, a.Conclusion = result.Inconclusive, say("This report checks no statement in full.")
	case numbers.Unchecked+len(weak) > 0:
		a.Tone, a.Conclusion = result.Inconclusive, say("Every checked statement holds, but not every number is fully checked.")
	default:
		a.Tone, a.Conclusion = result.Holds, say("Every statement checks out, and no number in the text is unchecked.")
	}
	a.Limits = CoverageInWords(a.Lang, numbers)
}

// CoverageInWords says what stands behind the numbers of a text. It is empty if that has none.
func CoverageInWords(lang Language, numbers result.Coverage) string {
	if numbers.Total() == 0 {
		return ""
	}
	var parts []string
	add := func(phrase string, n int) {
		if n > 0 {
			parts = append(parts, lang.Say(phrase, n))
		}
	}
	add("%d computed", numbers.Computed)
	add("%d checked", numbers.Checked)
	add("%d weakly checked", numbers.Weak)
	parts = append(parts, lang.Say("%d unchecked", numbers.Unchecked))
	return lang.Say("Numbers in the text: %s.", strings.Join(parts, lang.Say(", ")))
}

func (a *auditor) tally(counted, weak []*result.Cell) {
	for _, kind := range checkedKinds {
		cells := those(counted, kind.has)
		a.tallyKind(kind.id, kind.holding, those(cells, func(c *result.Cell) bool { return !c.Refutes }))
		a.tallyKind(kind.id, kind.refuting, those(cells, func(c *result.Cell) bool { return c.Refutes }))
	}
	if len(weak) > 0 {
		a.Tallies = append(a.Tallies, Tally{
			Count: a.Lang.Say("%d", len(weak)), Text: a.Lang.Say("only weakly checked"), List: "weak", Total: len(weak),
			Verdict: verdictIn(a.Lang, result.Inconclusive),
		})
	}
}

func (a *auditor) tallyKind(list, text string, cells []*result.Cell) {
	if len(cells) == 0 {
		return
	}
	good, verdict := len(cells)-len(those(cells, isFailing)), result.Holds
	if good < len(cells) {
		list, verdict = "failing", result.Fails
	}
	count := a.Lang.Say("%d of %d", good, len(cells))
	a.Tallies = append(a.Tallies, Tally{count, a.Lang.Say(text), list, good, len(cells), verdictIn(a.Lang, verdict)})
}

func (a *auditor) tallyNumbers(numbers result.Coverage) {
	if total := numbers.Total(); numbers.Unchecked > 0 {
		a.Tallies = append(a.Tallies, Tally{
			Count: a.Lang.Say("%d of %d", numbers.Unchecked, total), Text: a.Lang.Say("numbers unchecked"), List: "unchecked",
			Good: total - numbers.Unchecked, Total: total, Verdict: verdictIn(a.Lang, result.Inconclusive),
		})
	}
}

// mostUnfolded is the length of a list above which its chapters start folded.
const mostUnfolded = 12

func (a *auditor) list(id, title, lead string, entries []AuditEntry) {
	list := AuditList{ID: id, Title: a.Lang.Say(title), Lead: a.Lang.Say(lead)}
	byPage := map[string][]AuditEntry{}
	for _, entry := range entries {
		byPage[entry.To.Page] = append(byPage[entry.To.Page], entry)
	}
	open := id == "failing" || id != "plain" && len(entries) <= mostUnfolded
	for _, page := range a.pages {
		if byPage[page] != nil {
			list.Groups = append(list.Groups, AuditGroup{a.titles[page], open, byPage[page]})
		}
	}
	if list.Groups != nil {
		a.Lists = append(a.Lists, list)
	}
}

func (a *auditor) entries(cells []*result.Cell) (entries []AuditEntry) {
	for _, c := range cells {
		entry := AuditEntry{Cell: c.ID, Verdict: verdictIn(a.Lang, c.Verdict), Remark: a.Evidence(c), Place: placeOf(c)}
		entry.Name, entry.Text = a.Describe(c)
		entry.To = (&Origin{ID: c.ID, Page: a.pageOf[c.ID]}).Anchor()
		if a.isDeck[entry.To.Page] {
			entry.To.ID = ""
		}
		if isClaim(c) && a.ExhibitOf(c.ID) != nil {
			entry.To.ID = c.ID
		}
		entries = append(entries, entry)
	}
	return entries
}

func (a *auditor) quotations(sentences []result.Sentence, backing result.Backing) (entries []AuditEntry) {
	for _, s := range sentences {
		if s.Has(backing) {
			entries = append(entries, AuditEntry{
				Text:  a.Quote(s.Parts, func(p result.Part) bool { return p.Backing == backing }),
				Place: fmt.Sprintf("%s:%d", s.At.File, s.At.Line), To: Anchor{Page: s.Page, ID: s.Section},
			})
		}
	}
	return entries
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
