package site

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/weave/numfmt"
)

// Of a longer list of checks, those that came out as expected are folded from this place on.
const checksUnfolded = 4

const tightDigits = 8

// Verdict returns a claim's verdict and its badge.
func (p *page) Verdict(c *cell.Cell) (result.Verdict, string) {
	verdict := p.resultOf(c).Verdict
	return verdict, badge(p.Lang, verdict)
}

// Each verdict has a sign of its own, so that none rests on colour.
var signs = map[result.Verdict]string{
	result.Holds: "✓", result.Fails: "✗", result.Inconclusive: "?", result.Refuted: "≠", result.NotRefuted: "!",
}

func badge(lang book.Language, v result.Verdict) string {
	return fmt.Sprintf(`<span class="badge" data-verdict="%s"><span aria-hidden="true">%s</span> %s</span>`,
		html.EscapeString(string(v)), signs[v], html.EscapeString(lang.Say(string(v))))
}

// mark is a verdict's sign alone. The style sheet draws it, which keeps it out of copied text.
func (p *page) mark(v result.Verdict) string {
	return fmt.Sprintf(`<span class="mark" data-verdict="%s" data-sign="%s" role="img" aria-label="%s"></span>`,
		html.EscapeString(string(v)), signs[v], html.EscapeString(p.say(string(v))))
}

// Typed shows a typed number with its verdict, and with the computed number if they differ.
func (p *page) Typed(c *cell.Cell) string {
	r := p.resultOf(c)
	computed := ""
	if check := firstCheck(r); check.Verdict != result.Holds && check.Right != nil && len(check.Right.Numbers) > 0 {
		computed = p.correction(c.Text, check.Right.Numbers[0])
	}
	return fmt.Sprintf(`<span class="typed" data-verdict="%s"%s>%s%s%s</span>`,
		html.EscapeString(string(r.Verdict)), originAttribute(r), html.EscapeString(c.Text), p.mark(r.Verdict), computed)
}

func firstCheck(r *result.Cell) *result.Check {
	for _, o := range r.Outputs {
		if o.Check != nil {
			return o.Check
		}
	}
	return &result.Check{}
}

func (p *page) correction(typed string, computed float64) string {
	return ` <span class="correction">` + p.say("(computed: %s)", numberHTML(like(typed, computed))) + "</span>"
}

// like writes x in the manner of a typed number, with at least one digit more.
func like(typed string, x float64) string {
	text, suffix := numfmt.Default(x), ""
	if strings.ContainsAny(typed, "%％") {
		x *= 100
		text, suffix = numfmt.Default(x), "%"
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(typed), "e")
	digits := len(strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, mantissa), "0"))
	if digits >= 4 {
		text = numfmt.Show(x, significant(min(digits+1, 17)))
	}
	return text + suffix
}

func significant(digits int) string { return "." + strconv.Itoa(digits) + "g" }

// evidence lists checks with what they compared.
func (p *page) evidence(checks []*result.Check, from *result.Cell) string {
	var shown, folded strings.Builder
	hidden := 0
	for i, c := range checks {
		if verdictOf(c, from).OK() && i >= checksUnfolded && len(checks) > checksUnfolded+1 {
			folded.WriteString(p.check(c, from))
			hidden++
		} else {
			shown.WriteString(p.check(c, from))
		}
	}
	if hidden > 0 {
		fmt.Fprintf(&shown, `<details class="more-checks"><summary>%s</summary>%s</details>`, p.say("More checks (%d)", hidden), &folded)
	}
	return `<div class="checks">` + shown.String() + p.tools(from) + "</div>"
}

// verdictOf judges one check by what its cell expects of it.
func verdictOf(c *result.Check, from *result.Cell) result.Verdict {
	return result.Judge([]result.Output{{Check: c}}, from.Refutes)
}

// wording names, for each kind of check, the check, its two sides, its tolerance and its size.
var wording = map[result.CheckKind][5]string{
	"close":   {"Equality", "Left", "Right", "Tolerance", "Elements"},
	"holds":   {"Condition", "Value", "Required", "Tolerance", "Elements"},
	"agrees":  {"Simulated mean", "Estimate", "Target", "Margin", "Sample size"},
	"rate":    {"Simulated rate", "Estimate", "Target", "Margin", "Sample size"},
	"follows": {"Simulated distribution", "Sample", "Law", "Margin", "Sample size"},
	"typed":   {"Typed number", "Typed", "Computed", "Tolerance", "Sample size"},
	"matches": {"Published table", "Published", "Computed", "Tolerance", "Elements"},
}

// relations lead the right side of a condition.
var relations = map[string]string{"<": "&lt; ", "<=": "≤ ", ">": "&gt; ", ">=": "≥ ", "==": "= ", "!=": "≠ "}

func (p *page) check(c *result.Check, from *result.Cell) string {
	words, known := wording[c.Kind]
	if !known {
		words = wording["close"]
	}
	var out strings.Builder
	verdict := verdictOf(c, from)
	fmt.Fprintf(&out, `<div class="check" data-verdict="%s"><p class="check-name">%s %s</p><dl class="facts">`,
		html.EscapeString(string(verdict)), p.mark(verdict), cmp.Or(html.EscapeString(c.Name), p.say(words[0])))
	fact := func(class, name, value string) {
		fmt.Fprintf(&out, `<div class="%s"><dt>%s</dt><dd>%s</dd></div>`, class, p.say(name), value)
	}
	leads := [2]string{"", relations[c.Relation]}
	for i, side := range toldApart(c) {
		if side != nil && len(side.Shape) > 0 {
			fact("side array", words[1+i], leads[i]+p.value(side, from))
		} else if side != nil {
			fact("side", words[1+i], leads[i]+p.value(side, from))
		}
	}
	if c.Kind != "holds" && c.Kind != "matches" {
		gap, allowed := gapAndAllowed(c)
		fact("measure", "Gap", gap)
		fact("measure", words[3], allowed)
	} else if c.Gap > 0 && c.N > 1 {
		fact("measure", "Failing", numfmt.Show(float64(c.Gap), ",d"))
	}
	if c.N > 1 {
		fact("measure", words[4], numfmt.Show(float64(c.N), ",d"))
	}
	out.WriteString("</dl>")
	if c.Reason != "" {
		out.WriteString(`<p class="note">` + html.EscapeString(c.Reason) + "</p>")
	}
	if c.Table != nil {
		out.WriteString(p.table(c.Table, nil, from))
	}
	return out.String() + "</div>"
}

func gapAndAllowed(c *result.Check) (gap, allowed string) {
	write := roughly
	if size := math.Abs(float64(c.Gap)); roughly(size) == roughly(float64(c.Allowed)) {
		write = numfmt.Default
	}
	gap, allowed = numberHTML(write(float64(c.Gap))), numberHTML(write(float64(c.Allowed)))
	if c.Doubt > 0 {
		gap += plusMinus + numberHTML(roughly(float64(c.Doubt)))
	}
	return gap, allowed
}

// isTight reports whether two single numbers were found to agree in more than tightDigits digits.
func isTight(c *result.Check) bool {
	single := len(c.Left.Shape) == 0 && len(c.Right.Shape) == 0
	return c.Kind == "close" && c.Verdict == result.Holds && single &&
		float64(c.Allowed) < math.Abs(c.Right.Numbers[0])*math.Pow10(-tightDigits)
}

// toldApart returns a check's two sides, with enough digits for a reader to see that they agree or that they differ.
func toldApart(c *result.Check) [2]*result.Value {
	if c.Left == nil || c.Right == nil || len(c.Right.Numbers) == 0 {
		return [2]*result.Value{c.Left, c.Right}
	}
	left, right := *c.Left, *c.Right
	if c.Kind == "typed" {
		shown, percent := strings.CutSuffix(like(left.Text, right.Numbers[0]), "%")
		if right.Format = significant(max(4, len(strings.Trim(shown, "-0.")))); percent {
			right = result.Value{Text: shown + "%"}
		}
	}
	if isTight(c) {
		left.Format, right.Format = significant(tightDigits), significant(tightDigits)
	}
	alike := func(a, b float64) bool { return numfmt.Show(a, left.Format) == numfmt.Show(b, right.Format) }
	for digits := 6; c.Verdict == result.Fails && digits <= 17 && slices.EqualFunc(left.Numbers, right.Numbers, alike); digits++ {
		left.Format, right.Format = significant(digits), significant(digits)
	}
	return [2]*result.Value{&left, &right}
}
