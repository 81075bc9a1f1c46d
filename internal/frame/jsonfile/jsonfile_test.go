package jsonfile

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"litreport/internal/diag"
	"litreport/internal/frame"
)

func describe(value any) string {
	var parts []string
	switch value := value.(type) {
	case *frame.Frame:
		for _, c := range value.Columns {
			parts = append(parts, fmt.Sprintf("%s %s %s", c.Name, c.Kind, strings.Join(c.Labels(), "|")))
		}
		return "frame(" + strings.Join(parts, "; ") + ")"
	case Object:
		for _, member := range value {
			parts = append(parts, member.Name+": "+describe(member.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case []any:
		for _, element := range value {
			parts = append(parts, describe(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return fmt.Sprint(value)
}

func check(t *testing.T, o Options, cases map[string]string) {
	for text, want := range cases {
		open := func(read func(io.Reader, int64) error) error { return read(strings.NewReader(text), int64(len(text))) }
		value, problems, err := Read(t.Context(), frame.File{Name: "d.json", Open: open}, o)
		got := describe(value)
		if err != nil {
			got, problems = "", diag.From(err, diag.Pos{})
		}
		for _, p := range problems {
			got += "!" + p.Message + " / " + p.Hint
		}
		if !strings.HasPrefix(got, want) || !strings.Contains(want, "!") && got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestEachLayoutGivesTheSameFrame(t *testing.T) {
	const want = "frame(a numbers 1|; b texts x,:]|é\"\\)"
	check(t, Options{}, map[string]string{
		`[{"a": 1, "b": "x,:]"}, {"b": "\u00e9\"\\"}]`:                                     want,
		"\ufeff{\"a\":1,\"b\":\"x,:]\"}\r\n\r\n{\"a\":NaN,\"\\u0062\":\"é\\\"\\\\\"}\r\n":  want,
		`{"a": [1, "NA"], "b": ["x,:]", "é\"\\"]}`:                                         want,
		`{"a": {"0": 1.0, "1": null}, "b": {"0": "x,:]", "1": "é\"\\"}}`:                   want,
		`{"columns": ["a", "b"], "index": [0, 1], "data": [[1, "x,:]"], [null, "é\"\\"]]}`: want,
	})
}

func TestNestedValues(t *testing.T) {
	check(t, Options{}, map[string]string{
		`[{"p": {"x": 1, "q": {"y": true}}, "tags": [1, "a"]}, {"p": null}, null]`: `frame(p.x numbers 1||; p.q.y Booleans True||; tags texts [1,"a"]||)`,
		`{"page": 1, "rows": [{"a": 1}], "more": {"x": [1, 2]}}`:                   "{page: 1, rows: frame(a numbers 1), more: {x: [1, 2]}}",
		`[{"page": 1}, [{"a": 2}]]`:                                                "[{page: 1}, frame(a numbers 2)]",
		`{"a": [1, 2], "b": [1]}`:                                                  "{a: [1, 2], b: [1]}",
		`{"a": {"x": 1}, "b": {"x": 2}}`:                                           "{a: {x: 1}, b: {x: 2}}",
		`{"gdp": {"2020": 5, "2021": 6}}`:                                          "frame(index texts 2020|2021; gdp numbers 5|6)",
		`[[], {}, "NaN", -Infinity, 12345678901234567890123]`:                      "[[], {}, NaN, -Inf, 12345678901234567890123]",
		`[{"a.b": 1, "a": {"b": 2}}]`:                                              `!d.json, line 1: two values would be named "a.b"`,
	})
	check(t, Options{Raw: true}, map[string]string{`[{"a": [1.5]}, {"a": null}]`: "[{a: [1.5]}, {a: <nil>}]"})
}

func TestKindsOfColumns(t *testing.T) {
	check(t, Options{}, map[string]string{
		`{"id": [9007199254740993, 1], "x": [1e17, 2]}`:              "frame(id texts 9007199254740993|1; x numbers 100000000000000000|2)",
		`{"zip": ["007", "12"], "code": ["2024-01", "2024-02"]}`:     "frame(zip texts 007|12; code texts 2024-01|2024-02)",
		`{"t": ["2024-04-01T05:00:00.000+09:00", "2024-04-02", ""]}`: "frame(t dates 2024-04-01 05:00:00|2024-04-02|)",
		`{"x": [1, "2.5", "n/a"]}`:                                   "frame(x numbers 1|2.5|)",
		`{"t": ["01/02/2024"]}`:                                      "frame(t texts 01/02/2024)",
		"[{\"x\": 1},\n{\"x\": \"1,5\"}]":                            `frame(x texts 1|1,5)!d.json, line 2: "1,5" in column "x" is not a number`,
	})
	check(t, Options{Times: "utc"}, map[string]string{`{"t": ["2024-04-01T05:00+09:00"]}`: "frame(t dates 2024-03-31 20:00:00)"})
	check(t, Options{Types: map[string]string{"x": "text"}}, map[string]string{
		`{"x": [1.10, "a"]}`: "frame(x texts 1.10|a)",
		`{"y": [1]}`:         `!types: d.json has no column "x"`,
	})
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	check(t, Options{}, map[string]string{
		"[{\"é\": NaN},\n {\"é\": NaN \"b\": 2}]": "!d.json, line 2, column 12: invalid character",
		"[1,\n 2,]":            "!d.json, line 2, column 4: invalid character ']' at start of value / JSON allows no comma",
		`{"a": 1, "a": 2}`:     `!d.json, line 1, column 10: the name "a" stands twice`,
		"{\"a\": 1}\n{\"a\": ": "!d.json, line 2, column 7: the file ends in the middle",
		"[\"caf\xe9\"]":        "!d.json, line 1, column 6: the text is not UTF-8",
		" \n":                  "!d.json is empty",
		"<stata_dta><header>":  "!d.json: this is a Stata file, not JSON / read it in an R cell",
	})
}

func TestLongFilesAreReadAsShortOnesAre(t *testing.T) {
	const n = 3000
	padding := strings.Repeat(" ", 1000)
	lines := strings.Repeat("\n{\"x\": 1}"+padding, n)
	want := "frame(x numbers 1" + strings.Repeat("|1", n-1) + ")"
	check(t, Options{}, map[string]string{
		lines: want,
		"[" + strings.Replace(lines, "}", "},", n-1) + "]": want,
		lines + "\n{\"x\": }":                              fmt.Sprintf("!d.json, line %d, column 7", n+2),
	})
}
