package audit

import (
	"cmp"
	"io/fs"
	"slices"

	"litreport/internal/result"
)

// reusePlace has programs run in the ledger's locale and time zone. It takes no path from a stranger, and never its trust.
func (t *Target) reusePlace() {
	guests := &t.Engine.Guests
	for _, program := range t.ledger.Programs() {
		if fs.ValidPath(program.Locale) {
			guests.Locale = cmp.Or(guests.Locale, program.Locale)
		}
		if fs.ValidPath(program.TimeZone) && program.TimeZone[0] != ':' {
			guests.TimeZone = cmp.Or(guests.TimeZone, program.TimeZone)
		}
	}
}

// adoptUnseen makes the two sides' inputs comparable. What trusted code reads is not seen, so where it ran on either side,
// the inputs are those that the ledger lists, as they are now. So are the files that a bundle includes.
func (t *Target) adoptUnseen(recomputed *result.Results) {
	if !t.ledger.IsTrusted() && !recomputed.IsTrusted() && t.ledger.Included == nil {
		return
	}
	recomputed.Included = t.ledger.Included
	data := slices.Clone(recomputed.Included)
	earlier := pair(t.ledger.Cells, recomputed.Cells).earlier
	for _, now := range recomputed.Cells {
		if old := earlier[now]; old != nil && len(now.Programs) > 0 && (old.IsTrusted() || now.IsTrusted()) {
			t.unhashed = appendNew(t.unhashed, now.Needs.Files...)
			now.Needs.Files, now.Needs.Params = old.Needs.Files, old.Needs.Params
		}
		data = append(data, now.Needs.Files...)
	}
	for _, name := range data {
		_, _ = t.build.Files.Hash(name) // one that is gone is then no input
	}
	recomputed.Inputs = t.build.Files.Inputs(data)
	recomputed.Params, _ = t.build.Book.UsedParams(recomputed.Cells)
	listed := hashes(t.ledger.Inputs)
	t.unhashed = slices.DeleteFunc(t.unhashed, func(name string) bool { return listed[name] != "" })
}

func (t *Target) noteTrust(r *Report) {
	switch {
	case t.build.Results.IsTrusted():
		r.note("The code ran unconfined here, as --trust asks, so it may have read more than the project's files.")
	case len(t.unhashed) > 0:
		r.note("The author ran the code with --trust, so the ledger has no hash for %s. Here it ran confined.", some(t.unhashed))
	case t.ledger.IsTrusted():
		r.note("The author ran the code with --trust. Here it ran confined.")
	}
}
