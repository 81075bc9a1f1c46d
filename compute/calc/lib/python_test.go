package lib

import (
	"bytes"
	"encoding/json"
	"math/big"
	"os"
	"strings"
	"testing"

	"litreport/compute/calc/show"
)

// The answers are those of Python, NumPy and pandas, written by testdata/python.py.
func TestAnswersArePythons(t *testing.T) {
	cases, err := os.ReadFile("testdata/python.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		code, want, succeeds := strings.Cut(line, " => ")
		if !succeeds {
			code, want, _ = strings.Cut(line, " =! ")
		}
		last, err := evaluate(t, Library().NewRun(t.Context()), Library().Names, strings.ReplaceAll(code, "⏎", "\n"))
		var got []byte
		if err == nil {
			got, err = show.JSON(last)
		}
		if err != nil {
			if succeeds || !strings.Contains(err.Error(), want) {
				t.Errorf("%s\n got %v\nwant %s", code, err, want)
			}
			continue
		}
		if !succeeds || canonical(got) != canonical([]byte(want)) {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

// canonical spells JSON in one way, in which 2.0 is 2.
func canonical(text []byte) string {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var tokens []any
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch t := token.(type) {
		case json.Number:
			exact, _ := new(big.Rat).SetString(string(t))
			token = []string{exact.String()}
		case json.Delim:
			token = []string{t.String()}
		}
		tokens = append(tokens, token)
	}
	spelt, _ := json.Marshal(tokens)
	return string(spelt)
}
