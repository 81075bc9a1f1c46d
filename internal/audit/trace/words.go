package trace

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"litreport/internal/audit/trace/match"
	"litreport/internal/audit/trace/outputs"
)

func grouped(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, thing string) string { return english.Plural(n, thing, "") }

func (r *Report) conclude() string {
	var problems []string
	if r.Missing > 0 {
		problems = append(problems, fmt.Sprintf("%s of the manuscript's %s %s missing from the outputs",
			grouped(r.Missing), counted(len(r.Numbers), "number"), english.PluralWord(r.Missing, "is", "are")))
	}
	if n := len(r.Inconsistent()); n > 0 {
		problems = append(problems, counted(n, "reported test")+" "+english.PluralWord(n, "has", "have")+" an inconsistent p-value")
	}
	switch {
	case len(problems) > 0:
		return strings.Join(problems, ", and ") + "."
	case len(r.Numbers) == 0:
		return "The manuscript has no numbers to trace."
	case r.Unclear > r.Found:
		return "No number is missing from the outputs, but most could not be traced either way."
	}
	return "No number of the manuscript is missing from the outputs."
}

// Summary returns the sentences that follow the conclusion.
func (r *Report) Summary() (sentences []string) {
	if len(r.Numbers) > 0 {
		sentences = append(sentences,
			fmt.Sprintf("Of %s in %s: %s found, %s missing, %s unclear (too few digits to tell).",
				counted(len(r.Numbers), "number"), r.Manuscript, grouped(r.Found), grouped(r.Missing), grouped(r.Unclear)),
			fmt.Sprintf("Found is not confirmed: %s of made-up numbers of the same lengths would have been found too.", percentage(r.ByChance)))
	}
	if n := len(r.Tests); n > 0 {
		sentences = append(sentences, fmt.Sprintf("Of %s whose p-value could be recomputed: %d consistent, %d not.",
			counted(n, "test"), n-len(r.Inconsistent()), len(r.Inconsistent())))
	}
	if n := r.drowned(); n > 0 && (n >= 20 || 20*n >= len(r.Numbers)) {
		sentences = append(sentences, fmt.Sprintf("The outputs hold so many numbers that a slip could hide among the unclear, "+
			"%s of which %s three or more digits. Fewer outputs, without the raw data, give a sharper search.",
			grouped(n), english.PluralWord(n, "has", "have")))
	}
	if r.Missing > max(10, r.Found) {
		sentences = append(sentences, "With so many missing, check first that these are all the outputs, and for this version of the paper.")
	}
	if len(r.BlankPages) > 0 {
		var pages []string
		for _, page := range r.BlankPages {
			pages = append(pages, strconv.Itoa(page))
		}
		sentences = append(sentences, fmt.Sprintf("Not checked, for lack of text: %s %s.",
			english.PluralWord(len(pages), "page", ""), english.WordSeries(pages, "and")))
	}
	return sentences
}

// drowned counts the numbers that are unclear because the outputs are large, and not because they are short.
func (r *Report) drowned() (count int) {
	for i, n := range r.Numbers {
		if n.Reason == match.Common && r.paper.Numbers[i].Digits >= 3 {
			count++
		}
	}
	return count
}

func percentage(share float64) string {
	if share < 0.005 {
		return "under 1%"
	}
	return fmt.Sprintf("about %.0f%%", 100*share)
}

// Searched says where the numbers were looked for.
func (r *Report) Searched() string {
	sentence := "The search covered " + counted(len(r.Outputs), "output") + "."
	if r.Trusted {
		return sentence + " " + r.Script + " was run for it, unconfined."
	} else if r.Script != "" {
		return sentence + " " + r.Script + " was run for it, confined."
	}
	return sentence + " They were taken as given: no code was run."
}

func cited(p *outputs.Place) string { return fmt.Sprintf("%s (%s, %s)", p.Text, p.File, p.Where) }

// Explanation says why a number has its class.
func (n Number) Explanation() string {
	switch n.Reason {
	case match.Together:
		return "Found beside its neighbours, as " + cited(n.Source) + "."
	case match.Alone:
		return "Found by itself, as " + cited(n.Source) + "."
	case match.Absent:
		return "No output has it. The nearest is " + cited(n.Nearest) + "."
	case match.Displaced:
		return "Where its neighbours were found, the outputs have " + cited(n.Nearest) +
			". It does occur as " + cited(n.Source) + ", but that may be chance."
	case match.Common:
		return "It occurs as " + cited(n.Source) + ", but a number so short could do so by chance."
	case match.Coarse:
		return "It agrees with " + cited(n.Nearest) + ", which has too few digits to confirm it."
	case match.Bound:
		return "It is a bound, which many outputs would meet by chance."
	}
	return "No output has it, but a number so short or so round may be a setting and not a result."
}

// Explanation says what the statistic gives.
func (t Test) Explanation() string {
	low, high := probability(t.Low), probability(t.High)
	sentence := fmt.Sprintf("The statistic gives a p between %s and %s.", low, high)
	if low == high {
		sentence = "The statistic gives a p of " + low + "."
	} else if t.Low == 0 {
		sentence = "The statistic gives a p below " + high + "."
	}
	switch {
	case t.Assumes != "":
		return sentence + " The reported p is consistent if it is " + t.Assumes + ", as the text allows."
	case t.Decisive:
		return sentence + " That changes whether it is significant at 5%."
	}
	return sentence
}

func probability(p float64) string {
	if p < 1e-6 {
		return strconv.FormatFloat(p, 'g', 2, 64)
	}
	return strconv.FormatFloat(p, 'f', max(3, 1-int(math.Floor(math.Log10(p)))), 64)
}
