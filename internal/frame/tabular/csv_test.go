package tabular

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/theory/column"
)

func inMemory(name, content string) frame.File {
	return frame.File{Name: name, Open: func(read func(io.Reader, int64) error) error {
		return read(strings.NewReader(content), int64(len(content)))
	}}
}

func readCSV(content string, o Options) (*frame.Reading, error) {
	return ReadCSV(context.Background(), inMemory("d.csv", content), o)
}

// outcome writes a table on one line, as `x=1,_ name="a","b"`, and then its warnings; or else the error.
func outcome(t *frame.Reading, err error) string {
	if err != nil {
		d := diag.From(err, diag.Pos{})[0]
		return "error: " + d.Message + " / " + d.Hint
	}
	var parts []string
	for _, c := range t.Columns {
		var cells []string
		for i := range c.Len() {
			switch {
			case c.Kind == column.Texts:
				cells = append(cells, strconv.Quote(c.Text(i)))
			case c.IsMissing(i):
				cells = append(cells, "_")
			default:
				cells = append(cells, strings.ToLower(c.Label(i)))
			}
		}
		parts = append(parts, c.Name+"="+strings.Join(cells, ","))
	}
	for _, w := range t.Warnings {
		parts = append(parts, "warning: "+w.Message+" / "+w.Hint)
	}
	return strings.Join(parts, " ")
}

// matches reports whether got is want, in which "…" stands for any text.
func matches(got, want string) bool {
	first, rest, more := strings.Cut(want, "…")
	got, ok := strings.CutPrefix(got, first)
	if !ok || !more {
		return ok && got == ""
	}
	for i := range len(got) + 1 {
		if matches(got[i:], rest) {
			return true
		}
	}
	return false
}

const clean = `x=1.5,3 y=2,4`

type form struct {
	name, content string
	options       Options
	want          string
}

var forms = []form{
	{name: "clean", content: "x,y\n1.5,2\n3,4\n", want: clean},
	{name: "byte-order mark", content: "\ufeff\"x\",\"y\"\n1.5,2\n3,4", want: clean},
	{name: "line ends", content: "x,y\r\n1.5,2\r3,4\n", want: clean},
	{name: "tabs", content: "x\ty\n1.5\t2\n3\t4\n", want: clean},
	{name: "bars", content: "x|y\n1.5|2\n3|4\n", want: clean},
	{name: "spaces as separator", content: "x  y\n1.5  2\n 3 4\n", options: Options{Sep: " "}, want: clean},
	{name: "sep line", content: "sep=;\nx;y\n1.5;2\n3;4\n", want: clean},
	{name: "stray spaces", content: " x , \"y\" \n 1.5,\u00a02 \n\"3\" , 4\n", want: clean},
	{name: "empty rows", content: "\nx,y\n\n1.5,2\n  \n,\n3,4\n,\n\n", want: clean},
	{name: "trailing separators", content: "x,y,\n1.5,2,\n3,4\n", want: clean},
	{name: "empty first column", content: ",,\n,x,y\n,1.5,2\n,3,4\n", want: clean},
	{name: "title", content: "Sales, by month, 2024\n\nx;y\n1,5;2\n3;4\n", want: clean},
	{name: "padded title", content: "Sales,\n,\nx,y\n1.5,2\n3,4\n", want: clean},
	{name: "title as wide as the table", content: "Owner,Finance\n\nx,y\n1.5,2\n3,4\n", want: clean + ` warning: d.csv, line 1: "Owner"…skip=2…skip=0…`},
	{name: "title right above", content: "Sales\nx,y\n1.5,2\n3,4\n", want: clean},
	{name: "title right above texts", content: "Staff\na,b\nc,d\n", want: `a="c" b="d" warning: d.csv, line 1: "Staff" is taken for a title…skip=1…`},
	{name: "more titles than rows", content: "Sales\nBy us\nIn kg\nFinal\n\nx,y\n1.5,2\n3,4\n", want: clean},
	{name: "title with as many commas", content: "Sales, by shop, final\n\nx,y,z\n1,2,3\n", want: `x=1 y=2 z=3 warning: …"Sales"…`},
	{name: "notes as wide as sparse rows", content: "By,us,\n\nOn,Monday,\n\nk,c,2020,2021,\nA,a,,,\nB,b,1,2,\n", want: `k="A","B" c="a","b" 2020=_,1 2021=_,2`},
	{name: "unnamed column of texts", content: "a,,c\nd,e,f\ng,h,i\n", want: `a="d","g" column_2="e","h" c="f","i"`},
	{name: "quoted sep line", content: "\"sep=;\"\nx;y\n1.5;2\n3;4\n", want: clean},
	{name: "dashes in the first row", content: "x,y\n-,-\n1,2\n", want: "x=_,1 y=_,2"},
	{name: "title of one column", content: "Sales\n\ny\n1\n2\n", want: "y=1,2 warning: …title…"},
	{name: "title right above one column", content: "Shops\nzip\n01234\n04567\n", want: `error: d.csv, line 2: "zip"…skip=1 makes it the header…`},
	{name: "a number among texts", content: "a,b\nx,Ka\ny,500\nz,Uno\n", want: `a="x","y","z" b="Ka","500","Uno"`},
	{name: "title above a name with a digit", content: "Sales\nQ1\n5\n6\n", want: `…warning: d.csv, line 2: "Q1"…skip=1 if this line is the header`},
	{name: "missing, as offices write it", content: "x\n1\n***\n#NV\nk.A.\n", want: "x=1,_,_,_"},
	{name: "doubled carriage returns", content: "y\r\r\n1\r\r\n2\r\r\n", want: "y=1,2"},
	{name: "comments", content: "# made, by us\n#v2\nx,y\n1.5,2\n3,4\n", want: clean},
	{name: "name like a comment", content: "# of items,y\n1,2\n3,4\n", want: "# of items=1,3 y=2,4"},
	{name: "name like a comment, above texts", content: "# of items,y\na,b\nc,d\n", want: `…warning: …"# of items" is taken for a title…`},
	{name: "skip", content: "a \"b,\"c\n1,2\nx,y\n1.5,2\n3,4\n", options: Options{Skip: new(2)}, want: clean},
	{name: "row names", content: ",x\na,1\nb,2\n", want: `column_1="a","b" x=1,2`},
	{name: "unnamed column", content: "x,,z\n1,2,3\n4,5,6\n", want: "x=1,4 column_2=2,5 z=3,6"},
	{name: "repeated name", content: "x,x,x_2\n1,2,3\n", want: `x=1 x_3=2 x_2=3 warning: …"x" repeats…`},
	{name: "wrapped name", content: "\"net\r\nsales\",y\n1,2\n", want: "net sales=1 y=2"},
	{name: "years as names", content: "region,2023,2024\nN,1,2\n", want: `region="N" 2023=1 2024=2`},
	{name: "markup in a name", content: "</script><b>$x$_,y\n1,2\n", want: "</script><b>$x$_=1 y=2"},
	{name: "header only", content: "x,y\n", want: "x= y="},
	{name: "empty", content: "\n\n", want: "error: d.csv: there is no table…"},
	{name: "no header", content: "1.5,2\n3,4\n", want: "error: d.csv, line 1: …header=False…"},
	{name: "no header, said", content: "1.5,2\n3,4\n", options: Options{Header: new(false)}, want: "column_1=1.5,3 column_2=2,4"},
	{name: "units", content: "x,y\nkg,m\n1.5,2\n3,4\n", want: `error: d.csv, line 2: "kg"…skip_lines=[2]…`},
	{name: "units, skipped", content: "x,y\nkg,m\n1.5,2\n3,4\n", options: Options{SkipLines: []int{2}}, want: clean},
	{name: "totals", content: "k,v\na,1\nb,2\nTotal,3\n", want: `error: d.csv, line 4: "Total"…footer=1…`},
	{name: "totals and a note", content: "x,y\n1.5,2\n3,4\nTotal,6\n\nOur own survey\n", want: "error: d.csv, line 4…footer=2…"},
	{name: "footer", content: "x,y\n1.5,2\n3,4\nTotal,6\n\nSource: us\n", options: Options{Footer: new(2)}, want: clean},
	{name: "unnamed totals", content: "year,v\n2021,10\n2022,20\n2023,40\n,70\n", want: "error: d.csv, line 5: …sums up others…footer=1…"},
	{name: "total as a category", content: "k,v\nTotal,1\nb,2\nTotal,3\n", want: `k="Total","b","Total" v=1,2,3`},
	{name: "two files joined", content: "a,b\nc,d\na,b\ne,f\n", want: "error: d.csv, line 3: the header is repeated…skip_lines=[3]…"},
	{name: "two tables of years", content: "k,2023,2024\na,1,2\nk,2023,2024\nb,3,4\n", want: "error: d.csv, line 3: the header is repeated…"},
	{name: "short line", content: "x,y\n1,2\n3\n4,5\n", want: "error: d.csv, line 3: the header has 2 fields, but this line has 1…fill=True…"},
	{name: "short line, filled", content: "x,y\n1,2\n3\n4,5\n", options: Options{Fill: true}, want: "x=1,3,4 y=2,_,5"},
	{name: "long line", content: "x,y\n1,2\n3,4\n5,6,7\n", want: "error: d.csv, line 4: the header has 2 fields, but this line has 3…"},
	{name: "every line long", content: "x,y\na,1,2\nb,3,4\n", want: "error: d.csv, line 2: the header has 2…"},
	{name: "quotes", content: "a,b\n\"x,\"\"y\"\"\nz\",5\" disk\n", want: `a="x,\"y\"\nz" b="5\" disk"`},
	{name: "open quote", content: "a,b\n1,2\n\"x,3\n4,5\n", want: "error: d.csv, line 3: a quote opens…"},

	{name: "gap in one column", content: "y\n3\n\n5\n\n\n", want: "y=3,_,5"},
	{name: "gaps at both ends of one column", content: "y\n\n3\n\"\"\n", want: "y=_,3,_"},
	{name: "missing", content: "x,t\n1,a\nNA,NA\n-,-\nn/a,None\n.,\n", want: `x=1,_,_,_,_ t="a","","-","None",""`},
	{name: "missing code", content: "x,t\n-999.0,a\n2,unknown\n", options: Options{Missing: []string{"-999", "unknown"}}, want: `x=_,2 t="a",""`},
	{name: "Namibia", content: "c\nDE\nNA\n", want: `error: d.csv, line 3: "NA"…missing=["NA"]…`},
	{name: "North America", content: "c\nEMEA\nNA\nAPAC\n", want: `error: d.csv, line 3: "NA"…`},
	{name: "NA among other codes", content: "c\nNY\nNA\nCA\n", want: `c="NY","","CA"`},
	{name: "fractions among percentages", content: "p\n5%\n0.07\n", options: Options{Types: map[string]string{"p": "percent"}}, want: "error: d.csv, line 3…"},
	{name: "Namibia, said", content: "c\nDE\nNA\n", options: Options{Types: map[string]string{"c": "text"}}, want: `c="DE","NA"`},
	{name: "bad cell", content: "y\n1\n12..5\n3\n", want: `y="1","12..5","3" warning: d.csv, line 3: "12..5" in column "y" is not a number…`},
	{name: "what only Go reads", content: "a,b,c,d\n1,1,1,1\n0x1p4,Infinity,1_0,1e999\n", want: `…"0x1p4" in…"Infinity" in…"1_0" in…"1e999" in…`},
	{name: "footnote mark", content: "y\n1\n10²\n", want: `…"10²" in column "y" is not a number…`},

	{name: "decimal commas", content: "x;y\n1,5;2,25\n", want: "x=1.5 y=2.25"},
	{name: "decimal commas in one column", content: "x\n1,5\n2,25\n3\n", want: "x=1.5,2.25,3"},
	{name: "quoted decimal commas", content: "x,y\n\"1,5\",2\n3,4\n", want: clean},
	{name: "1,234 alone", content: "x\n1,234\n", want: `error: d.csv, line 2: "1,234" in column "x" may be 1234 or 1.234…decimal="."…`},
	{name: "1,234 quoted", content: "k,x\na,\"1,234\"\n", want: "error: …may be 1234 or 1.234…"},
	{name: "1.234 among semicolons", content: "k;x\na;1.234\n", want: "error: …may be 1.234 or 1234…"},
	{name: "1.234 among commas", content: "k,x\na,1.234\n", want: `k="a" x=1.234`},
	{name: "1,234, said", content: "x\n1,234\n", options: Options{Decimal: ","}, want: "x=1.234"},
	{name: "1,234 settled by the file", content: "x;y\n1,234;0,5\n", want: "x=1.234 y=0.5"},
	{name: "1.234 settled by the file", content: "x;y\n1.234;0,5\n", want: "x=1234 y=0.5"},
	{name: "thousands", content: "a;b;c;d;e\n1,234.5;1.234,5;1\u202f234,5;1'234.5;1,23,456\n", want: "a=1234.5 b=1234.5 c=1234.5 d=1234.5 e=123456"},
	{name: "mixed marks", content: "k;x\na;1.5\nb;2.5\nc;3,5\n", want: `…line 4: "3,5" in column "x" is not a number…`},
	{name: "signs", content: "x\n−1\n(2)\n3-\n+4\n▲5\n１２\n-1E+2\n.5\n", want: "x=-1,-2,-3,4,-5,12,-100,0.5"},
	{name: "money", content: "a;b\n$1,200.50;3 €\n-$2;-4 €\n$-3;5 €\n", want: "a=1200.5,-2,-3 b=3,-4,5"},
	{name: "prices without cents", content: "a;b\n12,-;Fr. 1'200.–\n-3,-- €;Fr. 2.50\n", want: "a=12,-3 b=1200,2.5"},
	{name: "accounting zero", content: "a;b\n $-   ; -   € \n $(2.50);1 €\n", want: "a=0,-2.5 b=0,1"},
	{name: "currency names", content: "a;b\nCHF 1'234.50;-3 EUR\nCHF -3.00;4 EUR\n", want: "a=1234.5,-3 b=-3,4"},
	{name: "whole dollars", content: "k,a\nx,\"$1,234\"\n", want: `k="x" a=1234`},
	{name: "whole yen", content: "k,a\nx,\"1,234円\"\n", want: `k="x" a=1234`},
	{name: "euros or petrol", content: "k;a\nx;1,659 €\n", want: "error: …may be 1659 or 1.659…"},
	{name: "long negative identifier", content: "id\n-1234567890123456789\n", want: `id="-1234567890123456789"`},
	{name: "two currencies", content: "a\n$1\n£2\n", want: `…line 3: "£2" in column "a" is in £…`},
	{name: "percent", content: "p\n1.1%\n", want: `p="1.1%" warning: …may be 1.1 or 0.011…"percent"…`},
	{name: "percent and unit, said", content: "p,w\n1.1%,2 kg\n", options: Options{Types: map[string]string{"p": "percent", "w": "number"}}, want: "p=0.011 w=2"},
	{name: "identifiers", content: "zip,card\n00123,12345678901234567\n45678,1\n", want: `zip="00123","45678" card="12345678901234567","1"`},
	{name: "identifiers as numbers", content: "m\n01\n12\n", options: Options{Types: map[string]string{"m": "number"}}, want: "m=1,12"},
	{name: "unknown column", content: "zip\n1\n", options: Options{Types: map[string]string{"zap": "text"}}, want: `error: …did you mean "zip"?`},
	{name: "booleans", content: "b\nTRUE\nfalse\nNA\n", want: "b=true,false,_"},
	{name: "all text", content: "k,10\nx,1.50\nTotal,NA\n", options: Options{Text: true}, want: `k="x","Total" 10="1.50","NA"`},
	{name: "two spellings", content: "t\nNorth\nSouth\nNORTH.\n", want: `… warning: d.csv, line 4: "NORTH."…than "North"…`},
	{name: "addresses", content: "t\n1 Elm\n2 Oak\n3 Ash\n", want: `t="1 Elm","2 Oak","3 Ash"`},
	{name: "exponent among semicolons", content: "k;x\na;1.234E+03\n", want: `k="a" x=1234`},
	{name: "accents", content: "t\ne\u0301\né\n", want: `t="é","é"`},

	{name: "dates", content: "d\n2024-01-31\n2024/1/31\n31 Jan 2024\n\"Jan 31, 2024\"\n31-JAN-24\n2024年1月31日\n31.01.2024\n", want: "d=" + strings.Repeat("2024-01-31,", 6) + "2024-01-31"},
	{name: "periods", content: "d\n2024-04\nApr 2024\n2024Q2\nQ2 2024\nNA\n", want: "d=2024-04-01,2024-04-01,2024-04-01,2024-04-01,_"},
	{name: "names of months", content: "k;d\n1;3. März 2024\n2;3 mars 2024\n3;Mar. 3, 2024\n4;3-March-2024\n5;3 Mar 24\n6;Sunday, March 3, 2024\n", want: "k=… d=" + strings.Repeat("2024-03-03,", 5) + "2024-03-03"},
	{name: "dotted months", content: "m;v\n12.2023;1,5\n01.2024;2\n", want: "m=2023-12-01,2024-01-01 v=1.5,2"},
	{name: "financial years", content: "y\n2010-11\n2011-12\n", want: `y="2010-11","2011-12"`},
	{name: "months like financial years", content: "m\n2010-11\n2010-12\n", want: "m=2010-11-01,2010-12-01"},
	{name: "lower-case clock", content: "k;d\n1;1/31/2024, 9:30 pm\n", want: "k=1 d=2024-01-31 21:30:00"},
	{name: "times", content: "d\n2024-01-31T09:30:00Z\n2024-01-31 15:00+05:30\n1/31/2024 9:30 AM\n", options: Options{Times: "utc"}, want: "d=2024-01-31 09:30:00,2024-01-31 09:30:00,2024-01-31 09:30:00"},
	{name: "day first", content: "d\n01/02/2024\n13/02/2024\n", want: "d=2024-02-01,2024-02-13"},
	{name: "month first", content: "d\n01/02/2024\n1/13/2024\n", want: "d=2024-01-02,2024-01-13"},
	{name: "either first", content: "d\n01/01/2024\n01/02/2024\n", want: `error: d.csv, line 3: "01/02/2024"…1 February 2024 or 2 January 2024…dates="dmy"…`},
	{name: "either first, said", content: "d\n01/02/2024\n", options: Options{Dates: "mdy"}, want: "d=2024-01-02"},
	{name: "no such day", content: "d\n2024-02-28\n2024-02-30\n", want: `…line 3: "2024-02-30" in column "d" is not a date…`},
	{name: "Jan-24", content: "m\nJan-24\n", want: `m="Jan-24" warning: …types={"m": "date"}…`},
	{name: "Jan-24, said", content: "m\nJan-24\n", options: Options{Types: map[string]string{"m": "date"}}, want: "m=2024-01-01"},
	{name: "serial dates", content: "date\n45322\n", want: `date=45322 warning: …types={"date": "date"}…`},
	{name: "numbers as dates", content: "d\n45322\n20240131\n2024\n", options: Options{Types: map[string]string{"d": "date"}}, want: "d=2024-01-31,2024-01-31,2024-01-01"},

	{name: "CP932", content: "\x94N,\x94\x84\x8f\xe3\x87@\n2020,5\n", options: Options{Encoding: "cp932"}, want: "年=2020 売上①=5"},
	{name: "CP932, unsaid", content: "\x94N,\x94\x84\x8f\xe3\x87@\n2020,5\n", want: "error: d.csv, line 1: the file is not UTF-8…encoding=…"},
	{name: "marked UTF-16", content: "\xff\xfey\x00\n\x001\x00", want: "y=1"},
	{name: "unmarked UTF-16", content: "y\x00\n\x001\x00", want: "error: …not UTF-8…"},
	{name: "unknown encoding", content: "y\n1\n", options: Options{Encoding: "klingon"}, want: `error: the encoding "klingon" is unknown…`},
	{name: "workbook", content: "PK\x03\x04", want: "error: …read_xlsx"},
}

func TestForms(t *testing.T) { checkForms(t, forms) }

func checkForms(t *testing.T, forms []form) {
	t.Helper()
	for _, form := range forms {
		if got := outcome(readCSV(form.content, form.options)); !matches(got, form.want) {
			t.Errorf("%s:\n got %s\nwant %s", form.name, got, form.want)
		}
	}
}

func TestRowsKeepTheirLines(t *testing.T) {
	table, err := readCSV("Title\n\nx,t\n1,\"a\r\nb\"\n\n2,c\n", Options{})
	if err != nil || !slices.Equal(table.Columns[0].Origin.Lines, []int32{4, 7}) {
		t.Fatal(table, err)
	}
}

// The file spans many blocks, so that quoted line ends and \r\n pairs fall on their borders.
func TestLargeFileAgreesWithItsSource(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	w.UseCRLF = true
	var numbers []float64
	var texts []string
	_ = w.Write([]string{"x", "t"})
	for i := range 120_000 {
		numbers = append(numbers, random.NormFloat64()*math.Pow(10, float64(random.IntN(30)-15)))
		texts = append(texts, "a"+[]string{"", ",", "\n", `"`, "\"\n\""}[random.IntN(5)]+"z")
		_ = w.Write([]string{strconv.FormatFloat(numbers[i], 'g', -1, 64), texts[i]})
	}
	w.Flush()
	table, err := readCSV(file.String(), Options{})
	if err != nil || !slices.Equal(table.Columns[0].Values, numbers) || !slices.Equal(table.Columns[1].Strings(), texts) {
		t.Fatal("the table differs from what was written", err)
	}
	lines := strings.Count(file.String(), "\n")
	for tail, want := range map[string]string{
		"12..5,z\n": `…line %d: "12..5" in column "x" is not a number…`,
		"1,z,z\n":   "error: d.csv, line %d: the header has 2…",
		"1,\xff\n":  "error: d.csv, line %d: the file is not UTF-8…",
		"1,\"z\n":   "error: d.csv, line %d: a quote opens…",
	} {
		table, err := readCSV(file.String()+tail, Options{})
		if err == nil {
			table.Columns = nil
		}
		if got := outcome(table, err); !matches(got, fmt.Sprintf(want, lines+1)) {
			t.Errorf("after %q: %s", tail, got)
		}
	}
}

func TestLateCellsDecideAsEarlyOnesDo(t *testing.T) {
	start := "k;x\n" + strings.Repeat("a;7\n", 2*sampleSize)
	for tail, want := range map[string]string{
		"a;1,5\n":   "…,7,1.5",
		"a;1.234\n": "error: …may be 1.234 or 1234…",
		"a;007\n":   `…,"7","007"`,
	} {
		if got := outcome(readCSV(start+tail, Options{})); !matches(got, want) {
			t.Errorf("after %q: %s", tail, got[max(0, len(got)-200):])
		}
	}
}

func TestPlainNumbersAreCorrectlyRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cells := []string{"9007199254740993.0", "9007199254740992.5", "4503599627370496.5", "4503599627370497.5", "4503599627370496.501",
		".0000000000000000000", ".9999999999999999999", "0.1", "-0", "5e-324", "1.7976931348623157e308", "1."}
	for range 300_000 {
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(20), 10)[:1+random.IntN(9)] + strconv.Itoa(random.IntN(1e12))
		at := random.IntN(len(digits) + 1)
		cells = append(cells, "-"[:random.IntN(2)]+digits[:at]+"."+digits[at:])
	}
	for _, cell := range cells {
		want, _ := strconv.ParseFloat(cell, 64)
		for _, after := range []string{"", "12345678"} {
			if got, ok := plainCell([]byte(cell + after)[:len(cell)], '.'); !ok || math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%s: got %v (%v), want %v", cell, got, ok, want)
			}
		}
	}
}

func TestNumbersByWordsAgreeWithNumbersByBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 500_000 {
		text := make([]byte, 32)
		for i := range text {
			text[i] = "00123456789"[random.IntN(11)]
		}
		n := random.IntN(23)
		for range random.IntN(3) {
			text[random.IntN(n+1)*random.IntN(3)/2] = "...,--+eE /:\xc3\xb5"[random.IntN(14)]
		}
		mark := []byte{'.', '.', ',', noMark}[random.IntN(4)]
		got, taken := plainCell(text[:n], mark)
		want, ok := anyNumber(text[:n], mark)
		if taken != ok || ok && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%q with the mark %q: got %v (%v), want %v (%v)", text[:n], mark, got, taken, want, ok)
		}
	}
}

func TestGridsSplitAsTheScannerDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	fields := []string{"", " ", "\u00a0", " a", `"a"`, `""`, `"`, `"a,b"`, `"a""b"`, `a"`, ` "a"`, `"a" `, "\"a\nb\"", ",", "\n", "\u00ac\u00ca"}
	grids := 0
	for range 30_000 {
		width, sep := 1+random.IntN(4), ",,\t "[random.IntN(4)]
		if width == 1 && random.IntN(2) == 0 {
			sep = noSeparator
		}
		var data []byte
		for k := range width * (1 + random.IntN(6)) {
			field := strings.Repeat("x", 1+random.IntN(20))
			if random.IntN(4) == 0 {
				field = fields[random.IntN(len(fields))]
			}
			data = append(append(data, field...), []byte{sep, '\n'}[(k%width+1)/width])
		}
		grid, scanned := part{data: slices.Clone(data)}, part{data: slices.Clone(data)}
		if !grid.splitGrid(sep, width) {
			continue
		}
		grids++
		(&csvReader{sep: sep, single: width == 1, plain: make([]bool, width)}).splitRecords(&scanned)
		describe := func(p part) string {
			var texts []string
			for _, c := range p.cells {
				texts = append(texts, tidy(string(c.text(p.data))))
			}
			return fmt.Sprintf("%q %v", texts, []any{p.lines, p.lineCount, p.lastFilled, p.misfits, p.fault == nil})
		}
		if got, want := describe(grid), describe(scanned); got != want {
			t.Fatalf("%q:\n got %s\nwant %s", data, got, want)
		}
	}
	if grids < 5000 {
		t.Errorf("only %d blocks were grids", grids)
	}
}

func FuzzReadCSV(f *testing.F) {
	for _, form := range forms {
		f.Add(form.content, uint8(len(form.name)))
	}
	options := []Options{{}, {Text: true}, {Fill: true, Footer: new(1)}, {Skip: new(1), Header: new(false)}, {Sep: " ", Decimal: ","}, {SkipLines: []int{2}, Dates: "mdy"}}
	f.Fuzz(func(t *testing.T, content string, choice uint8) {
		o := options[int(choice)%len(options)]
		table, err := readCSV(content, o)
		checkShape(t, table, err)
		if strings.Contains(content, "\r") || strings.HasPrefix(content, "\xff\xfe") || strings.HasPrefix(content, "\xfe\xff") {
			return
		}
		if unix, windows := outcome(table, err), outcome(readCSV(strings.ReplaceAll(content, "\n", "\r\n"), o)); unix != windows {
			t.Fatalf("line ends matter:\n%s\n%s", unix, windows)
		}
	})
}

func checkShape(t *testing.T, table *frame.Reading, err error) {
	if err != nil {
		if strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
		return
	}
	seen := map[string]bool{}
	for _, c := range table.Columns {
		if c.Len() != len(c.Origin.Lines) || c.Name == "" || seen[c.Name] {
			t.Fatalf("column %q is misshapen: %s", c.Name, outcome(table, nil))
		}
		seen[c.Name] = true
	}
}

func BenchmarkReadCSV(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	file := []byte("a" + strings.Repeat(",a", 19) + "\n")
	for i := range 2_000_000 {
		file = append(strconv.AppendFloat(file, random.NormFloat64(), 'g', 15, 64), ",\n"[i%20/19])
	}
	content := string(file)
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		if _, err := readCSV(content, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
