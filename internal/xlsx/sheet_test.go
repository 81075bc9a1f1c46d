package xlsx

import (
	"bytes"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func TestPlacesAgreeWithExcelize(t *testing.T) {
	for _, letters := range []string{"", "A", "Z", "AA", "AZ", "YZ", "ZZ", "AAA", "XFD", "XFE", "AAAA", "b", "$B$", "@"} {
		for _, number := range []string{"", "0", "1", "07", "999999", "1048576", "1048577", "-1", "1A"} {
			column, row, err := Place([]byte(letters + number))
			wantColumn, wantRow, wantErr := excelize.CellNameToCoordinates(letters + number)
			name, _ := excelize.CoordinatesToCellName(wantColumn, wantRow)
			if (err == nil) != (wantErr == nil) || err == nil && (column != wantColumn || row != wantRow || Name(column, row) != name) {
				t.Errorf("%s%s: got %d, %d (%v), want %d, %d (%v)", letters, number, column, row, err, wantColumn, wantRow, wantErr)
			}
		}
	}
}

func TestWrittenTextsAreReadBack(t *testing.T) {
	pieces := []string{"a", " ", "\n", "\r", "\t", "\x01", "<&>\"", "_x0041_", "_x0041", "_", "東", "\uffff"}
	rapid.Check(t, func(t *rapid.T) {
		want := "="
		for _, piece := range rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces") {
			want += piece
		}
		file, err := Write(1, 1, func(int, int) any { return want })
		if err != nil {
			t.Fatal(err)
		}
		other, otherErr := excelize.OpenReader(bytes.NewReader(file))
		book, err := Open(file)
		if err != nil || otherErr != nil {
			t.Fatal(err, otherErr)
		}
		text, _ := other.GetCellValue("Sheet1", "A1")
		got := []string{text}
		_, err = book.Walk(t.Context(), book.Sheets[0], func(c *Cell) error {
			got = append(got, c.Value)
			return nil
		})
		if err != nil || !slices.Equal(got, []string{want, want}) {
			t.Fatalf("got %q (%v), want %q", got, err, want)
		}
	})
}

func TestOnlyExtremeNumbersAreWrittenWithAnExponent(t *testing.T) {
	for x, want := range map[float64]string{20240131: "20240131", -1234567.5: "-1234567.5", 1e300: "1E+300", 1e-300: "1E-300"} {
		var sheet bytes.Buffer
		if writeCell(&sheet, "A1", x); !bytes.Contains(sheet.Bytes(), []byte("<v>"+want+"</v>")) {
			t.Error(sheet.String(), want)
		}
	}
}
