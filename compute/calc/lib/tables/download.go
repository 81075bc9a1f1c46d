package tables

import (
	"slices"
	"time"
	"unicode/utf16"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/result"
	"litreport/internal/xlsx"
	"litreport/theory/column"
)

// maxDownloadCells keeps the ledger, which holds them all, within bounds.
const maxDownloadCells = 5_000_000

var downloadPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "download(data, name)",
			Doc: "Offers a whole frame to readers as a file. `name` ends in .csv or .xlsx. Numbers keep all their digits, " +
				"and no text runs as a formula.",
			Example: `download(read_csv("data/faithful.csv"), "faithful.xlsx")`,
			Do:      download,
		},
	},
	Types: []bind.AnyType{bind.Type[*result.Download]{Name: "download", Doc: "A file for readers, ready to show as a link."}},
}

func download(d *frame.Frame, name string) (*result.Download, error) {
	if cells := d.Len() * len(d.Columns); cells > maxDownloadCells {
		return nil, value.Hinted("link to a file of the project", "a download has at most %d cells, not %d", maxDownloadCells, cells)
	}
	offer := &result.Download{Name: name, Table: value.WrapFrame(d).Table(d.Len())}
	for j, c := range d.Columns {
		if c.Kind == column.Booleans {
			offer.Booleans = append(offer.Booleans, j)
		}
		if c.Kind == column.Dates {
			offer.Dates, offer.Table.Columns[j].Texts = append(offer.Dates, j), exactDates(c)
		}
	}
	if err := offer.Validate(); err != nil || !offer.IsWorkbook() {
		return offer, err
	}
	return offer, fitsWorkbook(offer.Table)
}

// exactDates keeps the fractions of a second and the offsets that a page leaves out.
func exactDates(c frame.Column) []string {
	dates := c.Labels()
	for i, seconds := range c.Values {
		if c.IsMissing(i) {
			continue
		}
		clock, offset := frame.Time(seconds), c.Offset(i)
		if offset.Known {
			zone := clock.In(time.FixedZone("", int(offset.Seconds))).Format("Z07:00")
			dates[i] = clock.Format("2006-01-02T15:04:05.999999") + zone
		} else if clock.Nanosecond() != 0 {
			dates[i] = clock.Format("2006-01-02 15:04:05.999999")
		}
	}
	return dates
}

// fitsWorkbook refuses what Excel would cut off.
func fitsWorkbook(t *result.Table) error {
	const hint = "offer it as .csv"
	if t.Len() >= xlsx.MaxRows || len(t.Columns) > xlsx.MaxColumns {
		return value.Hinted(hint, "a workbook cannot hold %d rows of %d columns", t.Len(), len(t.Columns))
	}
	isTooLong := func(text string) bool {
		return len(text) > xlsx.MaxText && len(utf16.Encode([]rune(text))) > xlsx.MaxText
	}
	for _, c := range t.Columns {
		if slices.ContainsFunc(c.Texts, isTooLong) {
			return value.Hinted(hint, "the column %q has a text that is too long for a workbook", c.Name)
		}
	}
	return nil
}
