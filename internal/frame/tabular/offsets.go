package tabular

import (
	"fmt"
	"time"

	"litreport/theory/column"
)

// A zoned is a row whose time names its offset from UTC.
type zoned struct{ row, offset int }

// checkOffsets refuses times in several offsets. A date is one number: as the clock time it keeps the day that the file
// shows, and the time between two of them is right only if they share their offset.
func checkOffsets(columns []typer) error {
	var first *zoned
	firstLine := 0
	for j := range columns {
		c := &columns[j]
		for _, z := range c.zones {
			if first == nil {
				first, firstLine = &z, int(c.lines[z.row])
			}
			if z.offset == first.offset {
				continue
			}
			c.Kind, c.Values, c.Texts = column.Texts, nil, c.written
			offset := time.Time{}.In(time.FixedZone("", first.offset)).Format("-07:00")
			flaw := c.errorf(z.row, "has another offset than the %s on line %d", offset, firstLine).
				WithHint(fmt.Sprintf("pass times=%q to keep each day and hour as written, or times=%q to keep the time between them", "local", "utc"))
			if err := c.flawed(flaw); err != nil {
				return err
			}
			break
		}
	}
	return nil
}
