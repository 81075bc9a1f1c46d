package audit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"litreport/internal/result"
)

// This file has the sentences that the summary and the page share.

func counted(n int, noun string) string { return fmt.Sprint(n, " ", english.PluralWord(n, noun, "")) }

// A conclusion is the whole outcome: in a line for the terminal, and for the page in a headline with its meaning.
type conclusion struct{ line, headline, meaning string }

// Conclusion is the whole outcome in one sentence.
func (r *Report) Conclusion() string { return r.conclusion().line }

func (r *Report) conclusion() conclusion {
	const reproduces = "Computing the report again from its data and code gives the published results."
	old := r.Old.Name
	switch {
	case r.Command == "diff" && r.OK:
		return conclusion{fmt.Sprintf("No result changed from %s to %s.", old, r.New.Name),
			"No result changed.", "The two editions have the same computed results. Their wording was not compared."}
	case r.Command == "diff":
		return conclusion{fmt.Sprintf("%s changed from %s to %s.", counted(r.changes(), "result"), old, r.New.Name),
			"Results changed.", "The two editions differ in the computed results below. Their wording was not compared."}
	case r.NotRepeatable != nil:
		return conclusion{fmt.Sprintf("Not verified: %s differs from its sources' results, and they are not repeatable.", old),
			"Not verified: the results are not repeatable.", "The code gave other results each time that it ran."}
	case !r.Reproduces():
		return conclusion{fmt.Sprintf("Not verified: %s and its pages do not follow from their sources.", old),
			"Not verified.", "The published report is not what these data, code and text give."}
	case len(r.Failing) > 0:
		return conclusion{fmt.Sprintf("The report reproduces, with %s that did not check out.", counted(len(r.Failing), "statement")),
			"The report reproduces, but not all of its statements hold.", reproduces}
	case !r.Seeds.stable():
		const line = "The report reproduces, but its conclusions depend on the seed."
		return conclusion{line, line, "With other random numbers, some verdicts change."}
	case r.Strict && r.Unchecked != nil:
		return conclusion{fmt.Sprintf("The report reproduces, with %s that nothing checks.", counted(len(r.Unchecked), "number")),
			"The report reproduces, but some of its numbers are unchecked.", reproduces}
	case r.ResultsOnly:
		return conclusion{fmt.Sprintf("The results of %s reproduce. Its pages were not checked.", old),
			"The results reproduce. The pages were not checked.", reproduces}
	case r.Unvouched != nil:
		return conclusion{fmt.Sprintf("The results of %s reproduce, but this binary cannot vouch for its pages.", old),
			"The results reproduce, but the pages could not be checked.", "Another version of the program wrote the pages."}
	}
	return conclusion{fmt.Sprintf("Verified: %s and its pages follow from their sources.", old),
		"Verified.", "The published report is what its data, code and text give. That does not show that the data are true or the method apt."}
}

// pastWord is for the verdict that a statement had.
func pastWord(v result.Verdict) string {
	return cmp.Or(map[result.Verdict]string{result.Holds: "held", result.Fails: "failed"}[v], verdictWord(v))
}

func verdictWord(v result.Verdict) string { return cmp.Or(string(v), "no verdict") }

// Doubt says which files cannot be vouched for, and the ways on. It is empty if there are none, or worse was found.
func (r *Report) Doubt() string {
	if r.Unvouched == nil || !r.Reproduces() {
		return ""
	}
	return fmt.Sprintf("This binary does not write the same bytes for %s, so they could say anything. "+
		"Verify with the binary that the ledger names, and its pandoc, Typst and fonts, or build the pages yourself and read those. "+
		"--results-only asks for the results alone.",
		some(r.Unvouched))
}

// some names the first few of a list.
func some(names []string) string {
	if more := len(names) - summaryDifferences; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:summaryDifferences], ", "), more)
	}
	return strings.Join(names, ", ")
}

// Tally counts the results of each class that occurs.
func (r *Report) Tally() string {
	var parts []string
	for _, class := range classes {
		if n := r.Counts[class]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", class))
		}
	}
	tally := strings.TrimSuffix(counted(len(r.Results), "result")+": "+strings.Join(parts, ", "), ": ") + "."
	if r.Files > 0 {
		tally += " " + counted(r.Files, "output file") + " compared."
	}
	return tally
}

// A Group is the changed results that have one first cause.
type Group struct {
	Cause   Finding
	Results []Comparison
}

// ByCause groups the changed results by their first cause, the largest changes first.
func (r *Report) ByCause() (groups []*Group) {
	known := map[Finding]*Group{}
	for _, c := range r.Changed() {
		cause := c.Causes[0]
		if known[cause] == nil {
			known[cause] = &Group{Cause: cause}
			groups = append(groups, known[cause])
		}
		known[cause].Results = append(known[cause].Results, c)
	}
	return groups
}

func (d Difference) String() string {
	text := fmt.Sprintf("%s, now %s", orNone(d.Was), orNone(d.Now))
	if d.Where != "" {
		text = d.Where + ": " + text
	}
	if d.Change != 0 {
		text += ", " + d.Size()
	}
	if d.Remark != "" {
		text += " (" + d.Remark + ")"
	}
	return text
}

func (l Loose) String() string {
	var parts []string
	if l.Tolerance.Relative > result.DefaultTolerance.Relative {
		parts = append(parts, fmt.Sprintf("relative %.3g", l.Tolerance.Relative))
	}
	if l.Tolerance.Absolute > 0 {
		parts = append(parts, fmt.Sprintf("absolute %.3g", l.Tolerance.Absolute))
	}
	return strings.Join(parts, " and ")
}

// Conclusion says how many verdicts depend on the seed.
func (s *Seeds) Conclusion() string {
	outcome := "all keep their verdict"
	if !s.stable() {
		outcome = fmt.Sprintf("%d changed verdict", len(s.Dependent))
	}
	conclusion := fmt.Sprintf("%s under %s: %s.", counted(s.Statements, "statement"), counted(s.Tried, "other seed"), outcome)
	if s.Unvaried != nil {
		conclusion += fmt.Sprintf(" The code of %s sets its own seed, so the draws that follow were not varied.", strings.Join(s.Unvaried, ", "))
	}
	return conclusion
}

func (d Dependent) String() string {
	trials := make([]string, len(d.Others))
	for i, trial := range d.Others {
		trials[i] = trial.String()
	}
	return fmt.Sprintf("%s: %s as published; %s", d.Subject, verdictWord(d.Verdict), strings.Join(trials, ", "))
}

func (t Trial) String() string {
	if t.Error != "" {
		return fmt.Sprintf("an error under seed %d: %s", t.Seed, t.Error)
	}
	return fmt.Sprintf("%s under seed %d", verdictWord(t.Verdict), t.Seed)
}
