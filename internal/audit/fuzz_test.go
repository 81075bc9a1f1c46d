package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"litreport/internal/build"
	"litreport/internal/result"
)

// FuzzLedger does with any bytes all that verify and diff do with a stranger's ledger.
func FuzzLedger(f *testing.F) {
	b := build.Run(f.Context(), build.Options{Path: "testdata/every.md"})
	defer b.Close()
	if b.Problems.Failed() {
		f.Fatal(b.Problems)
	}
	genuine := b.Output[b.LedgerName()]
	f.Add(genuine)
	f.Add(must(os.ReadFile("testdata/format-1/every.ledger.json"))(f))
	f.Add([]byte(`{"format":1,"source":".","cells":[{"id":"a","verdict":"holds","needs":{"cells":["a","b"]}},null]}`))
	for _, edit := range [][2]string{
		{`"shape":[2,2]`, `"shape":[4,0]`}, {`"check":{`, `"other":{`}, {`"left":{`, `"other":{`}, {`"outputs":[{`, `"other":[{`},
		{`"x":[2,4,8]`, `"x":["NaN",1e308,-1e308]`}, {`"to":1`, `"to":9`}, {`"steps":[`, `"start":7,"steps":[`}, {`"format":".2f"`, `"format":"9999999999d"`},
		{`"texts":["a","b","c"]`, `"texts":["a"]`}, {`"numbers":[2,4,8]`, `"numbers":[]`}, {`"verdicts":[`, `"other":[`}, {`"kind":"block"`, `"kind":"typed"`},
	} {
		if !bytes.Contains(genuine, []byte(edit[0])) {
			f.Fatalf("the ledger has no %s", edit[0])
		}
		f.Add(bytes.ReplaceAll(genuine, []byte(edit[0]), []byte(edit[1])))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ledger, err := result.ReadLedger(data)
		if err != nil {
			return
		}
		if self := newComparer(ledger, ledger, math.Inf(1)).diff(); self.Counts[Identical] != len(self.Results) {
			t.Errorf("the ledger differs from itself: %s", self.Tally())
		}
		for _, r := range []*Report{newComparer(ledger, b.Results, math.Inf(1)).diff(), newComparer(b.Results, ledger, math.Inf(1)).diff()} {
			if err := errors.Join(r.WriteSummary(io.Discard), json.NewEncoder(io.Discard).Encode(r), r.WriteHTML(io.Discard)); err != nil {
				t.Error(err)
			}
		}
		if _, problems := b.Pages(t.Context(), ledger); strings.Contains(problems.Error(), "internal error") {
			t.Error(problems)
		}
	})
}
