package weave

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/lazy"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/weave/numfmt"
)

// A SelfTest is a question with a field to type in, or with Options. Paper shows neither its Answer nor its explanation.
type SelfTest struct {
	block
	// Rule says how to answer, as in "To within 0.01". It and Prompt may be empty.
	Prompt, Rule []Inline
	Options      []Option
	Several      bool
	// Expected is the number or the word to type. Within is how far a number may be from it, and is empty for a word.
	Expected, Within string
	Answer, Explain  []Inline
}

// An Option is one that a reader may pick.
type Option struct {
	Content []Inline
	Right   bool
}

func (s showing) selfTest(t *result.SelfTest) *SelfTest {
	test := &SelfTest{Prompt: s.authored(t.Prompt), Explain: s.authored(t.Explain), Several: t.Several}
	switch {
	case t.Answer == nil:
		s.addOptions(test, t)
	case len(t.Answer.Numbers) == 0:
		test.Expected, test.Answer = t.Answer.Text, []Inline{Datum(t.Answer.Text)}
	default:
		s.addNumber(test, t)
	}
	return test
}

func (s showing) authored(text string) []Inline {
	if text == "" {
		return nil
	}
	return withPlainTags(s.phrase(text))
}

func (s showing) addOptions(test *SelfTest, t *result.SelfTest) {
	for i, v := range t.Options {
		option := Option{s.value(&v), slices.Contains(t.Right, i)}
		if strings.ContainsAny(v.Text, "$`") { // any other text may be data, in which * and _ mean themselves
			option.Content = s.authored(v.Text)
		}
		if option.Right && test.Answer != nil {
			test.Answer = append(test.Answer, Text(s.lang.Say("; ")))
		}
		if option.Right {
			test.Answer = append(test.Answer, option.Content...)
		}
		test.Options = append(test.Options, option)
	}
	if t.Several {
		test.Rule = []Inline{Text(s.lang.Say("Choose all that apply"))}
	}
}

func (s showing) addNumber(test *SelfTest, t *result.SelfTest) {
	answer, within := *t.Answer, float64(t.Tol)
	x := answer.Numbers[0]
	if t.Digits > 0 {
		within = 0.5 * math.Pow(10, math.Floor(math.Log10(math.Abs(x)))+1-float64(t.Digits))
		test.Rule = []Inline{Text(s.lang.Say("To %d significant digits", t.Digits))}
	} else if within > 0 {
		test.Rule = fill(s.lang.Say("To within %s"), number(numfmt.Default(within)))
	}
	// The answer that is shown must itself be marked right.
	for digits := 5; digits <= 17 && isOff(numfmt.Show(x, answer.Format), x, within); digits++ {
		answer.Format = significant(digits)
	}
	test.Answer = s.value(&answer)
	test.Expected, test.Within = strconv.FormatFloat(x, 'g', 12, 64), strconv.FormatFloat(within, 'g', 12, 64)
	if x == math.Trunc(x) {
		test.Expected = strconv.FormatFloat(x, 'g', -1, 64)
	}
}

func isOff(shown string, x, within float64) bool {
	read, err := strconv.ParseFloat(shown, 64)
	return err == nil && math.Abs(read-x) > within+1e-12*math.Abs(x)
}

// asks reports whether a cell shows a self-test, whose answer its code would give away.
func asks(outputs []shown) bool {
	return slices.ContainsFunc(outputs, func(o shown) bool { return o.selfTest != nil })
}

var (
	called  = lazy.Regexp(`(?:^|[^\w.])(\w+)\s*\(`)
	defined = lazy.Regexp(`(?m)^def\s+(\w+)|^(\w+)\s*=\s*lambda\b`)
)

// wouldAsk reports whether a cell that is not run seems to show a self-test, whose code would give the answer away.
// It may do so through a function that such a cell above it defines.
func (w *weaver) wouldAsk(c *markdown.Cell) bool {
	if !w.book.NoExecute || !c.Placeholder || c.Language != cell.Calc {
		return false
	}
	isAsking := func(call []string) bool {
		return call[1] == "question" || call[1] == "choice" || slices.Contains(w.asking, call[1])
	}
	if !slices.ContainsFunc(called().FindAllStringSubmatch(c.Code, -1), isAsking) {
		return false
	}
	for _, definition := range defined().FindAllStringSubmatch(c.Code, -1) {
		w.asking = append(w.asking, definition[1]+definition[2])
	}
	return true
}
