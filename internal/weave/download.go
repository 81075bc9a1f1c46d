package weave

import (
	"math"
	"slices"
	"time"

	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
	"litreport/internal/xlsx"
)

// A Download offers a frame as a file. Folder is unique among the book's outputs, so two may have one File.
type Download struct {
	block
	Folder, File string
	// Size says how many rows and columns it has.
	Size   string
	Origin *Origin

	data *result.Download
}

func (s showing) download(d *result.Download, folder string) *Download {
	size := s.lang.Say("%s × %d table", numfmt.Show(float64(d.Table.Len()), ",d"), len(d.Table.Columns))
	return &Download{Folder: folder, File: d.Name, Size: size, Origin: s.origin, data: d}
}

// Content returns the file.
func (d *Download) Content() ([]byte, error) {
	if d.data.IsWorkbook() {
		return workbook(d.data)
	}
	return CSV(d.data.Table.Columns), nil
}

func workbook(d *result.Download) ([]byte, error) {
	return xlsx.Write(d.Table.Len()+1, len(d.Table.Columns), func(row, column int) any {
		if row == 0 {
			return d.Table.Columns[column].Name
		}
		return sheetCell(d, column, row-1)
	})
}

// sheetCell keeps as text what Excel has no value for: an infinity, an early date, or a time with an offset.
func sheetCell(d *result.Download, column, row int) any {
	c := d.Table.Columns[column]
	switch {
	case len(c.Texts) == 0 && math.IsInf(c.Numbers[row], 0):
		return field(c, row)
	case len(c.Texts) == 0 && !math.IsNaN(c.Numbers[row]):
		return c.Numbers[row]
	case len(c.Texts) == 0 || c.Texts[row] == "":
		return nil
	case slices.Contains(d.Booleans, column):
		return c.Texts[row] == "True"
	case slices.Contains(d.Dates, column):
		if day, err := time.Parse(time.DateOnly, c.Texts[row]); err == nil && day.Year() > 1900 {
			return xlsx.Day(day)
		}
		if moment, err := time.Parse(time.DateTime, c.Texts[row]); err == nil && moment.Year() > 1900 {
			return moment
		}
	}
	return c.Texts[row]
}
