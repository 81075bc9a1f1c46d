package tabular

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestCodesStayText(t *testing.T) {
	checkForms(t, []form{
		{name: "phones", content: rows("p +4930123456 +33_123_456_789 5551234"), want: `p="+4930123456","+33 123 456 789","5551234"`},
		{name: "addresses", content: rows("ip,n 10.100.200.100,(030) 192.168.100.200,(089)"), want: `ip="10.100.200.100","192.168.100.200" n="(030)","(089)"`},
		{name: "losses", content: rows("shipped,n 10.100.200.100,(30) 192.168.100.200,(0)"), want: "shipped=10100200100,192168100200 n=-30,…0"},
		{name: "changes", content: rows("a,b,c +3.2,+12000000,+12000000 +1,-5,+350"), want: "a=3.2,1 b=12000000,-5 c=12000000,350"},
		{name: "codes with an E", content: rows("a,b,c 2310009E13,1E5,12e345 7,2B7,77"), want: `a="2310009E13","7" b="1E5","2B7" c="12e345","77"`},
		{name: "exponents", content: rows("a,b,c,d 1E-05,1e5,1E5,1E5 1.5E+10,2e+05,2.5,1E-3"),
			want: "a=0.00001,15000000000 b=100000,200000 c=100000,2.5 d=100000,0.001"},
		{name: "exponent, said", content: rows("a 1E5"), options: Options{Types: map[string]string{"a": "number"}}, want: "a=100000"},
		{name: "a late code", content: "a\n" + strings.Repeat("7\n", 2*sampleSize) + "1E5\n", want: `a="7",…,"1E5"`},
		{name: "versions", content: rows("app_version,Section,os 1.1,2.10,10.9 1.10,2.1,10.10"),
			want: `app version="1.1","1.10" Section="2.10","2.1" os="10.9","10.10"`},
		{name: "a late version", content: "version\n" + strings.Repeat("1.1\n", 2*sampleSize) + "1.10\n", want: `version="1.1",…,"1.10"`},
		{name: "versions like dates", content: rows("version 10.11.12 10.12.10"), want: `version="10.11.12","10.12.10"`},
		{name: "versions that lose nothing", content: rows("version 1.0 1.5"), want: "version=1,1.5"},
		{name: "rising like versions", content: rows("x 1.1 1.9 1.10"), want: `x="1.1","1.9","1.10" warning: d.csv, line 4: …"number"…"text"…`},
		{name: "prices", content: rows("price,x,item_no 1.1,1.10,1.50 1.9,1.1,2.25 1.10,2.5,3.00"), want: "price=1.1,1.9,1.1 x=1.1,1.1,2.5 item no=1.5,2.25,3"},
	})
}

func TestRowNumbersAreLabels(t *testing.T) {
	checkForms(t, []form{
		{name: "R", content: rows(`"","x" "1",4 "2",7`), want: `column_1="1","2" x=4,7`},
		{name: "R, filtered and sorted", content: rows(`"","x" "9",4 "2",7`), want: `column_1="9","2" x=4,7`},
		{name: "pandas", content: rows(",x 0,4 1,7"), want: `column_1="0","1" x=4,7`},
		{name: "pandas, saved twice", content: rows(",Unnamed:_0,x 0,0,4 1,1,7"), want: `column_1="0","1" Unnamed: 0="0","1" x=4,7`},
		{name: "pandas, concatenated", content: rows(",x 0,4 1,7 0,8"), want: "x=4,7,8"},
		{name: "years", content: rows(",x 2023,4 2024,7"), want: "column_1=2023,2024 x=4,7"},
		{name: "named", content: "column_1,x\n1,4\n2,7\n", want: "column_1=1,2 x=4,7"},
		{name: "said", content: rows(",x 1,4 2,7"), options: Options{Types: map[string]string{"column_1": "number"}}, want: "column_1=1,2 x=4,7"},
	})
}

func TestTwoDigitYears(t *testing.T) {
	dmy := Options{Dates: "dmy"}
	checkForms(t, []form{
		{name: "in doubt", content: rows("d 31/01/99 31/01/55"), want: `error: d.csv, line 3: "31/01/55"…1955 or in 2055…first_year=1930…`},
		{name: "in doubt, with a month's name", content: rows("d 31-Jan-45"), want: "error: …1945 or in 2045…"},
		{name: "in doubt, as a month", content: rows("d Jan-55"), options: Options{Types: map[string]string{"d": "date"}}, want: "error: …1955 or in 2055…"},
		{name: "said", content: rows("d 31/01/55 31/01/29 31/01/1901"), options: Options{FirstYear: 1930}, want: "d=1955-01-31,2029-01-31,1901-01-31"},
		{name: "no leap day", content: rows("d 28/02/00 29/02/00"), options: Options{Dates: "dmy", FirstYear: 1900}, want: "…line 3…is not a date…"},
		{name: "recent", content: rows("d 31.01.24 01.02.99"), want: "d=2024-01-31,1999-02-01"},
		{name: "births", content: rows("dob 31/01/27 01/02/85"), options: dmy, want: "error: …1927 or in 2027…first_year=1927…"},
		{name: "recent births", content: rows("dob 31/01/04 01/02/85"), options: dmy, want: "dob=2004-01-31,1985-02-01"},
	})
}

func TestOffsets(t *testing.T) {
	summer := rows("t 2024-03-31T00:30:00+01:00 2024-04-01T00:30:00+02:00")
	checkForms(t, []form{
		{name: "one", content: rows("a,b 2024-04-01T05:00:00+09:00,2024-04-01_06:00+0900"), want: "a=2024-04-01 05:00:00 b=2024-04-01 06:00:00"},
		{name: "west", content: rows("t 2023-12-31T23:00:00-05:00"), want: "t=2023-12-31 23:00:00"},
		{name: "daylight saving", content: summer, want: "t=2024-03-31 00:30:00,2024-04-01 00:30:00"},
		{name: "local", content: summer, options: Options{Times: "local"}, want: "t=2024-03-31 00:30:00,2024-04-01 00:30:00"},
		{name: "UTC", content: summer, options: Options{Times: "utc"}, want: "t=2024-03-30 23:30:00,2024-03-31 22:30:00"},
		{name: "a flight", content: rows("off,on 2024-04-01T10:00+09:00,2024-04-01T15:00Z"), want: "off=2024-04-01 10:00:00 on=2024-04-01 15:00:00"},
	})
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for start, want := range map[string]string{
		"<stata_dta><header><release>118\xff": "a Stata file",
		"\x72\x02\x01\x00\x03\x00":            "a Stata file",
		"$FL2@(#) IBM SPSS":                   "an SPSS file",
		"HEADER RECORD*******LIBRARY":         "a SAS file",
		"X\n\x00\x00\x00\x03":                 "a data file of R",
		"PAR1\x15\x04":                        "a Parquet file",
		"\xd0\xcf\x11\xe0\xa1\xb1":            "an .xls",
		"\x1f\x8b\x08":                        "compressed with gzip",
		"%PDF-1.7\n1,2\n":                     "a PDF",
		"[\n {\"a\": 1,\n \"b\": 2}]":         "JSON",
		"{\"a\":1,\"b\":2}\n{\"a\":3}\n":      "JSON",
		"<!DOCTYPE html>\n<html>":             "a web page",
		"version https://git-lfs":             "a Git LFS pointer",
		"\x80\x04\x95\x01\x00\x00\x00\x00.":   "a binary file",
	} {
		for _, got := range []string{
			outcome(readCSV(start, Options{})), outcome(readCSV(start, Options{Encoding: "cp1252"})), outcome(readXLSX(start, Options{})),
		} {
			if !matches(got, "error: d.…: this is "+want+"…") || strings.Contains(got, "encoding") {
				t.Errorf("%q: %s", start, got)
			}
		}
	}
	checkForms(t, []form{
		{name: "names like a signature", content: rows("PAR1,PAR2 1,2"), want: "PAR1=1 PAR2=2"},
		{name: "names in brackets", content: rows("[a],[b] 1,2"), want: "[a]=1 [b]=2"},
		{name: "the wrong encoding", content: "y\x00\n\x001\x00", options: Options{Encoding: "cp1252"}, want: "error: …not cp1252 / it has another…"},
	})
}

func TestDoubtfulTextsCannotBeGrouped(t *testing.T) {
	for _, content := range []string{"m Jan-24 Feb-24", "m NA Jan-24", "r North NORTH", "x 1.9 1.10"} {
		if table, err := readCSV(rows(content), Options{}); err != nil || table.Columns[0].Flaw == nil {
			t.Error(outcome(table, err))
		}
	}
}

func TestTheShortWayToISODatesAgreesWithTheLayouts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(0000|1900|2000|202[34])-(0[0-4]|1[23])-(0[01]|2[89]|3[0-2])([ T](00|2[34]):(07|59|60):(00|59|60))?`).Draw(t, "date")
		layout := time.DateTime[:len(text)]
		want, isDate := parseMoment(layout, strings.Replace(text, "T", " ", 1))
		if got, ok := isoMoment(text); ok != isDate || ok && got != want {
			t.Fatal(got, ok, want, isDate)
		}
	})
}
