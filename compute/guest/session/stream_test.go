package session

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
)

func TestAStreamReadsTheSameHoweverItIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const token = "\x01TOKEN"
		var sent, want, got strings.Builder
		for _, piece := range rapid.SliceOf(rapid.SampledFrom([]string{"text", "\n", "\x01", "\x01TOKE", token})).Draw(t, "pieces") {
			sent.WriteString(strings.Replace(piece, token, token+"1-2\r\n", 1))
			want.WriteString(strings.Replace(piece, token, "<1-2>", 1))
		}
		s := stream{
			token:   token,
			printed: func(text []byte) { got.Write(text) },
			event:   func(f string) { got.WriteString("<" + f + ">") },
		}
		for rest := sent.String(); rest != ""; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "cut")
			_, _ = s.Write([]byte(rest[:n]))
			rest = rest[n:]
		}
		s.flush()
		if got.String() != want.String() {
			t.Fatalf("got %q, want %q", got.String(), want.String())
		}
	})
}

func TestResultsThatDoNotFitTogetherAreRefused(t *testing.T) {
	for _, text := range []string{
		`{"event": "value", "value": {"kind": "numbers", "shape": [2], "numbers": [1]}}`,
		`{"event": "value", "value": {"kind": "texts", "texts": ["a"], "missing": [1]}}`,
		`{"event": "value", "value": {"kind": "dict", "items": [{"kind": "null"}]}}`,
		`{"event": "value", "value": {"kind": "frame", "shape": [1, 1], "columnnames": ["a"], "items": [{"kind": "list"}]}}`,
		`{"event": "output", "output": {"kind": "table", "table": {"columns": [{"texts": ["a"]}, {"texts": []}]}}}`,
		`{"event": "output", "output": {"kind": "image", "image": {"format": "../x"}}}`,
		`{"event": "output"}`,
		`{"event": "step"}`,
	} {
		var e event
		must(t, json.Unmarshal([]byte(text), &e))
		r := recorder{steps: make([]Step, 1), results: make([]Result, 1)}
		if r.apply(e) == nil {
			t.Errorf("%s is taken", text)
		}
	}
}
