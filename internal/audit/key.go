package audit

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"slices"
	"strconv"

	"litreport/internal/build/variants"
	"litreport/internal/result"
	"litreport/internal/source/project"
	"litreport/internal/weave"
)

// checkKey compares the recomputed answers with their row in the key that --each wrote beside the report's folder.
func (t *Target) checkKey(r *Report) {
	dir := filepath.Join(t.files.Dir, "..")
	if t.ledger.Variant == "" || t.build.Answers == nil || t.unpacked != "" {
		return
	}
	if !exists(dir, variants.KeyFile) && !exists(dir, variants.KeyLedger) {
		return
	}
	r.Files++
	name := filepath.Join(dir, variants.KeyFile)
	fault := func(format string, args ...any) {
		r.Findings = append(r.Findings, found(OfOutput, name, "%s "+format, append([]any{name}, args...)...))
	}
	content, isIntact, err := readKey(dir)
	if err != nil {
		fault("cannot be compared: %v", err)
		return
	}
	if !isIntact {
		fault("does not have the hash that %s gives it", variants.KeyLedger)
	}
	key, due := records(content), t.ownKey()
	isListed := false
	for _, row := range key[min(1, len(key)):] {
		if row[0] != due[1][0] {
			continue
		}
		isListed = true
		for _, column := range appendNew(slices.Clone(due[0][1:]), key[0][1:]...) {
			if has, want := fieldOf(key[0], row, column), fieldOf(due[0], due[1], column); !t.sameAnswer(r, has, want) {
				fault("has %q as the %s of %s, in place of %q", abridged(has), column, t.ledger.Variant, abridged(want))
			}
		}
	}
	if !isListed {
		fault("has no row for %s", t.ledger.Variant)
	}
}

// readKey also reports whether the key has the hash that was recorded for it.
func readKey(dir string) (content []byte, isIntact bool, err error) {
	files, err := project.Open(dir)
	if err != nil {
		return nil, false, err
	}
	defer files.Close()
	if content, err = readWhole(files, variants.KeyFile, maxOutputSize); err != nil {
		return nil, false, err
	}
	ledger, _ := readWhole(files, variants.KeyLedger, maxOutputSize) // what cannot be read lists nothing
	listed, _ := result.ReadOutputs(bytes.NewReader(ledger))
	return content, slices.Contains(listed, result.FileOf(variants.KeyFile, content)), nil
}

// ownKey returns the header and the row of a key of this report alone.
func (t *Target) ownKey() [][]string {
	columns := []result.Column{{Name: "id", Texts: []string{t.ledger.Variant}}}
	for _, answer := range t.build.Answers {
		columns = append(columns, result.Column{Name: answer.Name, Texts: []string{answer.Text}})
	}
	return records(weave.CSV(columns))
}

// records returns nil unless all the rows are as long as the first.
func records(content []byte) [][]string {
	rows, _ := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff")))).ReadAll()
	return rows
}

// fieldOf passes over the first column, which names the row.
func fieldOf(header, row []string, column string) string {
	if j := slices.Index(header[1:], column); j >= 0 {
		return row[1+j]
	}
	return ""
}

// sameAnswer allows a number the loosest tolerance of the report's results, unless calc alone computed it on the same arithmetic.
func (t *Target) sameAnswer(r *Report, has, want string) bool {
	a, errA := strconv.ParseFloat(has, 64)
	b, errB := strconv.ParseFloat(want, 64)
	if errA != nil || errB != nil || r.Old.Engine == r.New.Engine && len(t.build.Results.Programs()) == 0 {
		return has == want
	}
	var loosest result.Output
	if len(r.Loose) > 0 {
		loosest.Tolerance = r.Loose[0].Tolerance
	}
	return ruleFor(loosest, t.ceiling()).allows(a, b, 0)
}
