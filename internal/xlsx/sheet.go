package xlsx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"litreport/internal/lazy"
)

// A Cell is a <c> element (18.3.1.4). Rows and columns count from 1.
type Cell struct {
	Row, Column, Style int
	Kind               Kind
	Value              string // as it is stored; a shared text has been looked up
	Formula, HasValue  bool
}

// A Kind is what a cell's value is.
type Kind uint8

// The kinds of cells.
const (
	Number Kind = iota
	Boolean
	SharedText
	FormulaText
	OtherText
)

func kindOf(name []byte) Kind {
	switch string(name) {
	case "", "n":
		return Number
	case "b":
		return Boolean
	case "s":
		return SharedText
	case "str":
		return FormulaText
	}
	return OtherText
}

// A Damage is a fault in a sheet, at or after a row.
type Damage struct {
	Row   int
	Cause error
}

func (d Damage) Error() string { return fmt.Sprintf("the sheet is damaged (%v)", d.Cause) }

// Walk visits a sheet's cells row by row, and returns its merged ranges, such as "A2:A3".
func (b *Book) Walk(ctx context.Context, sheet Sheet, visit func(*Cell) error) (merged []string, err error) {
	part, err := b.archive.Open(sheet.part)
	if err != nil {
		return nil, Damage{0, errors.New("its cells are not in the workbook")}
	}
	unpacked := unpackAhead(part)
	defer unpacked.Close()
	w := &walker{xml: newXMLReader(unpacked), texts: b.Texts}
	for {
		err := w.nextCell(ctx)
		switch {
		case errors.Is(err, io.EOF) && w.xml.name != nil: // else the part is empty
			return w.merged, nil
		case err != nil && ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			return nil, Damage{w.cell.Row, err}
		}
		if err := visit(&w.cell); err != nil {
			return nil, err
		}
	}
}

type walker struct {
	xml    *xmlReader
	texts  []string
	cell   Cell
	merged []string
}

func (w *walker) nextCell(ctx context.Context) error {
	for !w.takePlainCell() {
		err := w.xml.next()
		switch {
		case err != nil:
		case w.xml.kind == startTag:
			err = w.start(ctx)
		case w.xml.kind == endTag && string(w.xml.name) == "c" && w.cell.Column > 0:
			return w.resolve()
		}
		if err != nil {
			return err
		}
	}
	return w.resolve()
}

// takePlainCell takes a whole cell that is spelt as nearly all are, in a third of the time that its tokens would take.
// Otherwise it takes nothing.
func (w *walker) takePlainCell() bool {
	data := w.xml.ahead()
	between := func(before, after string) (text []byte) {
		if !startsWith(data, before) {
			return nil
		}
		if end := plainText(data, len(before)); startsWith(data[end:], after) {
			text, data = data[len(before):end], data[end+len(after):]
		}
		return text
	}
	name := between(`<c r="`, `"`)
	if name == nil {
		return false
	}
	style, kind := between(` s="`, `"`), between(` t="`, `"`)
	value := between("><v>", "</v></c>")
	if value == nil {
		value = between("><is><t>", "</t></is></c>")
	}
	column, _, err := Place(name)
	if value == nil || err != nil {
		return false
	}
	w.xml.passTo(data)
	w.cell = Cell{Row: w.cell.Row, Column: column, Style: wholeNumber(style), Kind: kindOf(kind), Value: w.xml.keep(value), HasValue: true}
	return true
}

func startsWith(data []byte, start string) bool {
	return len(data) >= len(start) && string(data[:len(start)]) == start
}

func (w *walker) start(ctx context.Context) (err error) {
	switch string(w.xml.name) {
	case "row":
		row := w.cell.Row + 1
		if number := w.xml.attribute("r"); len(number) > 0 {
			row = wholeNumber(number)
		}
		if row <= w.cell.Row {
			return errors.New("the next row has a wrong number")
		}
		w.cell = Cell{Row: row}
		return ctx.Err()
	case "c":
		w.cell = Cell{Row: w.cell.Row, Column: w.cell.Column + 1}
		w.cell.Kind, w.cell.Style = kindOf(w.xml.attribute("t")), wholeNumber(w.xml.attribute("s"))
		if name := w.xml.attribute("r"); len(name) > 0 {
			w.cell.Column, _, err = Place(name)
		}
	case "v", "t":
		w.cell.HasValue = true
		w.cell.Value, err = w.xml.appendContent(w.cell.Value)
	case "is": // some programs put a <v> before the text
		w.cell.Value = ""
	case "f":
		w.cell.Formula = true
	case "mergeCell":
		w.merged = append(w.merged, string(w.xml.attribute("ref")))
	case "rPh", "extLst", "AlternateContent": // a text's pronunciation, and drawings, have elements of the same names
		err = w.xml.skip()
	}
	return err
}

// resolve gives the cell the text that it stands for.
func (w *walker) resolve() error {
	switch c := &w.cell; {
	case c.Kind == Number || c.Value == "":
	case c.Kind == SharedText:
		i, err := strconv.Atoi(strings.TrimSpace(c.Value))
		if err != nil || i < 0 || i >= len(w.texts) {
			return fmt.Errorf("%s refers to a text that is not there", Name(c.Column, c.Row))
		}
		c.Value, c.Formula = w.texts[i], false
	default:
		c.Value = unescape(c.Value)
	}
	return nil
}

// wholeNumber returns 0 for what is not digits alone, or too many of them.
func wholeNumber(digits []byte) int {
	n := 0
	for _, c := range digits {
		if c-'0' > 9 || n > math.MaxInt32/10 {
			return 0
		}
		n = 10*n + int(c-'0')
	}
	return n
}

// Place returns the column and row of a cell such as B7 or $B$7.
func Place(name []byte) (column, row int, err error) {
	at := 0
	for ; at < len(name) && column <= MaxColumns && (isLetter(name[at]) || name[at] == '$'); at++ {
		if name[at] != '$' {
			column = 26*column + int(name[at]|0x20-'a') + 1
		}
	}
	row = wholeNumber(name[at:])
	if column == 0 || column > MaxColumns || row == 0 || row > MaxRows {
		return 0, 0, fmt.Errorf("%q is no cell's name", string(name))
	}
	return column, row, nil
}

// Name is the inverse of Place.
func Name(column, row int) string {
	name := strconv.Itoa(row)
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

var escapedRune = lazy.Regexp(`_x[0-9A-Fa-f]{4}_`)

// unescape reads the _x000D_ by which a workbook spells a character that XML cannot hold.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedRune().ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
