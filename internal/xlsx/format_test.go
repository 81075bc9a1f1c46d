package xlsx

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func byExcelize(t *testing.T, code string, x float64) string {
	book := excelize.NewFile()
	style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
	if err != nil {
		t.Fatal(err)
	}
	_, _ = book.SetCellValue("Sheet1", "A1", x), book.SetCellStyle("Sheet1", "A1", "A1", style)
	shown, _ := book.GetCellValue("Sheet1", "A1")
	return strings.TrimSpace(shown)
}

func TestFormatsAgreeWithExcelize(t *testing.T) {
	agree := func(codes []string, numbers ...float64) {
		for _, code := range codes {
			for _, x := range numbers {
				if got, want := strings.TrimSpace(ParseFormat(code).Show(x, false)), byExcelize(t, code, x); got != want {
					t.Errorf("%v as %s: got %q, want %q", x, code, got, want)
				}
			}
		}
	}
	agree([]string{"General", "@", "0", "0.00", "#,##0", "#,##0.00", "0%", "0.0%", "0.00E+00", "00000", "000-0000", `\(0.00\)`,
		"#,##0.00 ;[Red](#,##0.00)", `"$"#,##0.00`, `#,##0.00\ [$€-407]`, `0.0,,"M"`, `+0.0;-0.0;0.0`, `0.0 "km"`,
		`_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)`},
		1.5, 12.346, 0.256, 1234567.891, -1234.567, 42, 999.999, 1.0/3)
	agree([]string{"mm-dd-yy", "d-mmm-yy", "dddd, mmmm d, yyyy", "ddd dd.mm.yyyy", "h:mm AM/PM", "hh:mm:ss", "m/d/yy hh:mm", "mm:ss",
		"[h]:mm:ss", "[mm]:ss", `yyyy"年"m"月"d"日"`, `[$-411]ggge"年"m"月"d"日"`, "[$-411]ge.m.d", "[$-411]yyyy/m/d(aaa)",
		"[$-407]dddd, d. mmmm yyyy", "[$-40C]dddd d mmmm yyyy", "[$-C0A]d mmmm", "[$-410]d-mmm-yy", "[$-407]d-mmm-yy", "[$-40C]d-mmm-yy", "[$-C0A]d-mmm-yy",
		"[$-413]d-mmm-yy", "[$-416]d-mmm-yy", "[$-409]mmmmm-yy;@", "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "[$-F400]h:mm:ss\\ AM/PM", "[$-411]AM/PM h:mm"},
		45322, 45361.5, 43586.25, 36711.7654321, 25569.001)
}

// The answers are worked by hand from the standard. The last is for a language whose names are not known.
func TestFormatsThatExcelizeShowsWrongly(t *testing.T) {
	const phone = `[<=9999999]###\-####;\(###") "###\-####`
	for _, c := range []struct {
		code string
		x    float64
		want string
	}{
		{`0.000"***"`, 1.5, "1.500***"}, {"0.0#", 999.999, "1000.0"}, {"0.00", 1.005, "1.01"}, {".00", 0.25, ".25"}, {`0.0;-0.0;"nil"`, 0, "nil"},
		{"# ?/?", 0.256, "1/4"}, {"# ?/?", 999.999, "1000"}, {"# ?/8", 2.3, "2 2/8"}, {"?/?", 1.5, "3/2"}, {"##0.0E+0", 12345, "12.3E+3"},
		{"0.0E+00", 0.000996, "1.0E-03"}, {phone, 5551234, "555-1234"}, {phone, 2125551234, "(212) 555-1234"},
		{".000", 12.5, "12.500"}, {`\(.00\)`, 1, "(1.00)"},
		{"mm:ss.0", 25569.001, "01:26.4"}, {"0.00 USD", 3, "3.00 USD"}, {"[$-41F]d mmmm yyyy", 45322, "2024-01-31"},
	} {
		if got := strings.TrimSpace(ParseFormat(c.code).Show(c.x, false)); got != c.want {
			t.Errorf("%v as %s: got %q, want %q", c.x, c.code, got, c.want)
		}
	}
}

func TestAnyFormatShowsAnyNumber(t *testing.T) {
	pieces := strings.Fields(`0 # ? . , % / ; @ " \ _ * [ ] [h] [<5] [$-411] [$-4] E+ e g y m mmm d ddd aaa h s AM/PM General 8 é`)
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			code := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "code"), "")
			if shown := ParseFormat(code).Show(rapid.Float64().Draw(t, "x"), false); !utf8.ValidString(shown) {
				t.Fatalf("%q", shown)
			}
		}
	})
}
