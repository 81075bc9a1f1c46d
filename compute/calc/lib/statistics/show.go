package statistics

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/words"
	"litreport/theory/stats"
)

func noneIfNaN(x float64) any {
	if math.IsNaN(x) {
		return nil
	}
	return x
}

// oneRow returns a table of a method's name and then alternating names and numbers.
func oneRow(method string, pairs ...any) *result.Table {
	table := &result.Table{Columns: []result.Column{{Name: word("method"), Texts: []string{method}}}}
	for pair := range slices.Chunk(pairs, 2) {
		x, _ := value.Number(bind.Plain(pair[1]))
		table.Columns = append(table.Columns, result.Column{Name: pair[0].(string), Numbers: result.Floats{x}})
	}
	return table
}

func showTest(t *stats.Test) any {
	pairs := []any{word("n"), t.N}
	if !math.IsNaN(t.Estimate) {
		estimate := word("estimate")
		if t.Method == stats.FisherMethod {
			estimate = word("odds ratio")
		}
		pairs = append(pairs, estimate, t.Estimate)
		if t.Alternative != stats.Less {
			pairs = append(pairs, word("lower %s", words.Percent(t.Level)), t.Low)
		}
		if t.Alternative != stats.Greater {
			pairs = append(pairs, word("upper %s", words.Percent(t.Level)), t.High)
		}
	}
	if t.Symbol != "" {
		pairs = append(pairs, word(t.Symbol), t.Statistic)
	}
	if !math.IsNaN(t.DF) {
		pairs = append(pairs, word("df"), t.DF)
	}
	return oneRow(methodName(t.Method)+hypothesis(t), append(pairs, word("p"), t.P)...)
}

func methodName(method string) string {
	if plain, ok := strings.CutSuffix(method, " (exact)"); ok {
		return word("%s (exact)", word(plain))
	}
	if plain, ok := strings.CutSuffix(method, " with continuity correction"); ok {
		return word("%s with continuity correction", word(plain))
	}
	return word(method)
}

// hypothesis states the alternative, unless it goes without saying.
func hypothesis(t *stats.Test) string {
	isUsual := t.Alternative == stats.TwoSided && (t.Null == 0 || t.Method == stats.FisherMethod)
	if isUsual || math.IsNaN(t.Null) {
		return ""
	}
	relations := map[stats.Alternative]string{stats.TwoSided: "≠", stats.Less: "<", stats.Greater: ">"}
	return fmt.Sprintf(" (H₁: %s %v)", relations[t.Alternative], t.Null)
}
