package frame

import (
	"math"
	"slices"
	"time"

	"litreport/theory/column"
)

// SecondsPerDay is exact, since a date counts what its clock shows as if that were UTC.
const SecondsPerDay = 86400

// Time returns what a date's clock shows, to the nearest microsecond.
func Time(seconds float64) time.Time { return time.UnixMicro(int64(math.Round(seconds * 1e6))).UTC() }

// SecondsOf is the reverse of Time.
func SecondsOf(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }

func hasTime(seconds float64) bool { return math.Abs(math.Mod(seconds, SecondsPerDay)) > 0 }

// FormatDate writes a date, with its time unless that is midnight.
func FormatDate(seconds float64) string {
	if hasTime(seconds) {
		return Time(seconds).Format(time.DateTime)
	}
	return Time(seconds).Format(time.DateOnly)
}

// CheckClocks refuses to set times of day that have no offset beside times that are not in UTC. They may be on either clock.
func CheckClocks(columns ...Column) error {
	local := func(c Column) bool {
		return slices.ContainsFunc(c.Offsets, func(o column.Offset) bool { return o.Seconds != 0 })
	}
	unplaced := func(c Column) bool {
		return c.Kind == column.Dates && c.Offsets == nil && slices.ContainsFunc(c.Values, hasTime)
	}
	if !slices.ContainsFunc(columns, local) || !slices.ContainsFunc(columns, unplaced) {
		return nil
	}
	return hinted(`read the first with times="local" if both are on one clock, or with times="utc" if the second is in UTC`,
		"one column's times have an offset from UTC, and another's have none")
}
