package jsonfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// frame reads the cells of a table whose rows start on the given lines.
func (r *reader) frame(drafts []draft, lines []int32, place string) (any, error) {
	columns, strays := make([]frame.Column, len(drafts)), make([]span, len(drafts))
	err := parallel.For(r.ctx, len(drafts), func(j int) error {
		columns[j].Column, strays[j] = r.column(drafts[j])
		return nil
	})
	if err != nil {
		return nil, err
	}
	for j, d := range drafts {
		columns[j].Name = d.name
		if d.name == "" {
			columns[j].Name = fmt.Sprint("column_", j+1)
		}
		delete(r.untyped, d.name)
		if stray := strays[j]; stray != (span{}) {
			flaw := diag.Errorf(diag.Pos{}, "%s, line %d: %.60q in column %q is not a number", r.file.Name, r.lineOf(int(stray.start)),
				r.text(stray), d.name).WithHint(fmt.Sprintf(`mend the file, or pass types={%q: "text"}`, d.name))
			columns[j].Flaw = &flaw
			r.warnings.Add(flaw)
		}
	}
	if place != "" {
		place = ", at " + strings.TrimPrefix(place, ".")
	}
	reading, err := r.file.Reading(place, columns, lines, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.file.Name, err)
	}
	return reading.Frame, nil
}

// column gives cells the kind that they share, and otherwise that of texts. It also returns the first that spoils a column of numbers.
func (r *reader) column(d draft) (c column.Column, stray span) {
	var numbers, truths, others int
	for i := 0; i < len(d.cells) && numbers == 0; i++ { // one number settles it
		cell := d.cells[i]
		switch r.first(cell) {
		case 'n':
		case 't', 'f':
			truths++
		case '"', '[', '{':
			others++
		default:
			numbers++
		}
	}
	switch {
	case r.Types[d.name] == "text":
		return r.texts(d.cells), span{}
	case numbers > 0 || truths+others == 0:
		return r.numbers(d.cells)
	case others == 0:
		return r.truths(d.cells), span{}
	}
	return r.datesOrTexts(r.texts(d.cells)), span{}
}

func (r *reader) truths(cells []span) column.Column {
	truths := make([]column.Truth, len(cells))
	for i, cell := range cells {
		truths[i] = column.TruthOf(r.first(cell) == 't')
		if r.first(cell) == 'n' {
			truths[i] = column.Unknown
		}
	}
	return column.Column{Kind: column.Booleans, Truths: truths}
}

// numberWords are the strings that stand among numbers where JSON has none, as R's jsonlite writes them, or for a gap.
var numberWords = map[string]float64{
	"": math.NaN(), "na": math.NaN(), "n/a": math.NaN(), "nan": math.NaN(), "null": math.NaN(), "-": math.NaN(),
	"inf": math.Inf(1), "-inf": math.Inf(-1), "infinity": math.Inf(1), "-infinity": math.Inf(-1),
}

// numbers also takes those in quotes. It gives texts if a whole number is too large to be exact, since such are identifiers.
func (r *reader) numbers(cells []span) (c column.Column, stray span) {
	values := large.Make[float64](len(cells))
	for i, cell := range cells {
		digits := r.bytes(cell)
		switch r.first(cell) {
		case 'n':
			values[i] = math.NaN()
			continue
		case '"', '[', '{', 't', 'f':
			text := strings.TrimSpace(r.text(cell))
			if x, isWord := numberWords[strings.ToLower(text)]; isWord {
				values[i] = x
				continue
			}
			if digits = []byte(text); jsontext.Value(digits).Kind() != '0' || !jsontext.Value(digits).IsValid() {
				return r.texts(cells), cell
			}
		}
		values[i] = number(digits)
		if math.Abs(values[i]) >= 1<<53 && !bytes.ContainsAny(digits, ".eE") {
			return r.texts(cells), span{}
		}
	}
	return column.OfNumbers(values), span{}
}

func (r *reader) texts(cells []span) column.Column {
	var coder column.Coder
	var texts [][]byte
	codes := large.Make[int32](len(cells))[:0]
	for some := range slices.Chunk(cells, 1024) {
		texts = texts[:0]
		for _, cell := range some {
			if r.first(cell) == 'n' {
				texts = append(texts, nil)
			} else {
				texts = append(texts, r.content(cell))
			}
		}
		codes = column.AppendLevels(&coder, codes, texts)
	}
	return column.Column{Kind: column.Texts, Codes: codes, Levels: coder.Texts}
}

// datesOrTexts gives dates if each text is one whose spelling leaves no doubt. Shorter ones, such as 2024-01, may be codes.
func (r *reader) datesOrTexts(texts column.Column) column.Column {
	parse, _ := tabular.DateParser("")
	dates := column.Column{Kind: column.Dates}
	for _, text := range texts.Levels {
		clock, offset, ok := parse(text)
		if !ok || len(text) < len("2024/1/1") {
			return texts
		}
		if r.Times == "utc" {
			clock -= float64(offset.Seconds)
		}
		dates.Values, dates.Offsets = append(dates.Values, clock), append(dates.Offsets, offset)
	}
	if dates.Values == nil {
		return texts
	}
	if dates.Offsets = column.KnownOffsets(dates.Offsets); r.Times != "" {
		dates.Offsets = nil
	}
	return column.Spread(dates, texts.Codes)
}
