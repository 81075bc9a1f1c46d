package frame

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/large"
)

// A File is what a reader is given. A reader is a function from a File, and options of its own, to a Reading.
type File struct {
	// Name is how the author wrote it, for messages. Path is the same however it was written.
	Name, Path string
	// Open may be called more than once, and must yield the same bytes each time.
	Open func(read func(r io.Reader, size int64) error) error
}

// FileOf returns a file whose content is at hand.
func FileOf(name string, content []byte) File {
	return File{Name: name, Path: name, Open: func(read func(io.Reader, int64) error) error {
		return read(bytes.NewReader(content), int64(len(content)))
	}}
}

// Content returns the whole file.
func (file File) Content() (data []byte, err error) {
	err = file.Open(func(r io.Reader, size int64) error {
		data = large.Make[byte](int(size))
		_, err := io.ReadFull(r, data)
		return err
	})
	return data, err
}

// A Reading is a frame that was read from a file, with the reader's doubts about it.
type Reading struct {
	*Frame
	Warnings diag.List
}

// fewTexts bounds Origin.Texts.
const fewTexts = 100

// Reading returns columns that were read from the file, with the line on which each row starts.
// If the file has several tables, part says which, as it follows the file's name in a message: `, sheet "2024"`.
func (file File) Reading(part string, columns []Column, lines []int32, warnings diag.List) (*Reading, error) {
	placed := make([]Column, len(columns))
	for j, c := range columns {
		placed[j] = c.From(&Origin{File: file.Name + part, Column: c.Name, Lines: lines})
		if len(c.Levels) <= fewTexts {
			placed[j].Origin.Texts = slices.Sorted(slices.Values(c.Levels))
		}
		if c.Origin != nil {
			placed[j].Origin.Twin = c.Origin.Twin
		}
	}
	f, err := On(newRows(mixText(0, file.Path+part), large.Blank[uint64](len(lines))), placed)
	return &Reading{f, warnings}, err
}

// CheckTimes refuses a reader's option `times` unless it is absent, "local" or "utc".
func CheckTimes(times string) error {
	if times != "" && times != "local" && times != "utc" {
		return fmt.Errorf(`times must be "local" or "utc", not %q`, times)
	}
	return nil
}
