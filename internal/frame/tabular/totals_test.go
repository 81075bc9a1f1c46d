package tabular

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
)

// rows joins lines that are written with spaces between them; an underscore is a space.
func rows(lines string) string { return strings.NewReplacer(" ", "\n", "_", " ").Replace(lines) + "\n" }

func TestTotalsAreRefusedOrDropped(t *testing.T) {
	for _, c := range []struct {
		name, content string
		lines         []int32
	}{
		{"subtotals", "r,s,v N,a,10 N,b,20 N,Subtotal,30 S,c,5 S,d,7 S,Subtotal,12", []int32{4, 7}},
		{"repeated total", "r,s,v N,a,1 N,b,2 N,Total,3 S,c,5 S,Total,5", []int32{4, 6}},
		{"and a grand total", "r,s,v N,a,10 N,b,20 N_Total,,30 S,c,5 S_Total,,5 Grand_Total,,35", []int32{4, 6, 7}},
		{"first", "k,v Total,30 a,10 b,20", []int32{2}},
		{"first, of a list with gaps", "k,v Total,35 a,10 b,20", []int32{2}},
		{"first, in Japanese", "k,v 合　計,30 a,10 b,20", []int32{2}},
		{"first, among years", "year,v Total,30 2023,10 2024,20", []int32{2}},
		{"first, among dates", "day,v Total,30 2024-01-01,10 2024-01-02,20", []int32{2}},
		{"average", "k,v a,10 b,21 Average,15.5", []int32{4}},
		{"weighted average", "k,v a,10 b,20 Average,17.2", []int32{4}},
		{"rounded mean, first", "k,v Mean,11.3 a,10 b,11 c,13", []int32{2}},
		{"sum, mean and median", "k,v a,1 b,2 c,6 Sum,9 Mean,3 Median,2", []int32{5, 6, 7}},
		{"means of groups", "k,v a,1 b,2 N_average,1.5 c,4 d,8 S_average,6", []int32{4, 7}},
		{"means of highs and lows", "r,k,v N,High,30 N,Low,10 N,Average,20 S,High,8 S,Low,4 S,Average,6", []int32{4, 7}},
		{"German", "k;v a;1.000,5 b;2,25 Summe_Nord;1.002,75 c;1 d;2 Summe_Süd;3", []int32{4, 7}},
		{"French", "k,v a,1 b,2 Sous-total,3 c,4", []int32{4}},
		{"Japanese suffix", "k,v 東京,10 千葉,20 関東計,30 大阪,5 京都,7 関西計,12", []int32{4, 7}},
		{"Russian", "k,v a,1 b,2 Итого:,3", []int32{4}},
		{"thousands", `k,v a,"$1,200" b,$900 All_shops,"$2,100"`, []int32{4}},
		{"rounded parts", "k,v a,33.3 b,33.3 c,33.3 All,100", []int32{5}},
		{"beside years and rates", "y,k,v,r 2024,a,110,0.5 2024,b,25,0.7 2024,World,135,0.6", []int32{4}},
		{"in a block of their own", "y,sex,v 1,Total,30 2,Total,12 1,m,10 2,m,5 1,f,20 2,f,7", []int32{2, 3}},
		{"empty labels", "r,s,v N,a,10 N,b,20 N,,30 S,c,5 S,d,7 S,,12", []int32{4, 7}},
		{"empty quarters", "y,q,v 2023,1,10 2023,2,20 2023,,30 2024,1,5 2024,2,7 2024,,12", []int32{4, 7}},
		{"outdated, without a shop", "r,s,v N,a,10 N,b,20 Total,,31 S,c,5", []int32{4}},
		{"a country above its regions", "k,v Germany,8312 a,4100 b,3012 c,1200", []int32{2}},
		{"a firm below its shops", "k,v a,1040 b,2513 c,702 Acme,4255", []int32{5}},
		{"an outline", "k,v North,30 a,10 b,20 South,12 c,5 d,7 Grand_Total,42", []int32{2, 5, 8}},

		{"a shop", "k,v Aldi,10 Total_Wine,25 Lidl,20", nil},
		{"a shop, last", "k,v Aldi,10 Lidl,20 Total_Wine,25", nil},
		{"a shop, first", "k,v Total_Wine,25 Aldi,10 Lidl,20", nil},
		{"a shop that once equals a sum", "k,v a,1 b,2 Total_Wine,3 a,4 b,4 Total_Wine,3 a,2 b,5 Total_Wine,1", nil},
		{"an oil firm", "k,v Shell,380 Total,260 BP,240", nil},
		{"an oil firm, first", "k,v Total,260 Shell,380 BP,240", nil},
		{"a grade", "k,v Good,30 Average,20 Poor,10", nil},
		{"a grade, last", "k,v Good,30 Poor,10 Average,25", nil},
		{"grades of students", "k,g,v A,Average,50 B,Good,70 C,Poor,30 D,Average,50", nil},
		{"a method", "k,v knn,1.2 mice,1.9 mean,1.7", nil},
		{"statistics", "k,v Mean,3 Median,2 SD,1", nil},
		{"shares", "k,v a,50 b,25 c,15 d,10", nil},
		{"small counts", "k,v a,1 b,2 c,3 d,6", nil},
		{"tens", "k,v a,10 b,20 c,30", nil},
		{"units", "k,v a,1 b,2 c,3", nil},
		{"more tens", "k,v a,10 b,20 c,30 d,60", nil},
		{"short numbers", "k,v a,10 b,25 c,7 d,42", nil},
		{"hundreds", "k,v a,125 b,250 c,100 d,475", nil},
		{"hundreds, first", "k,v d,475 a,125 b,250 c,100", nil},
		{"two parts", "k,v a,1234 b,2468 c,3702", nil},
		{"multiples", "k,v,w a,11,1.5 b,22,3 c,33,4.5 d,66,9", nil},
		{"two short runs", "k,v a,12 b,13 c,25 d,14 e,22 f,36", nil},
		{"months", "month,v 2024-01,100 2024-02,150 2024-03,200 2024-04,450", nil},
		{"changes", "k,v a,0.5 b,-0.3 c,1.1 d,1.3", nil},
		{"a missing amount", "k,v,w a,1,10 b,2,20 c,,30 d,4,7", nil},
		{"a constant", "k,v a,25 b,25 c,25 d,25", nil},
		{"a missing label", "k,v a,1 b,2 ,3 c,9", nil},
		{"a missing label, first", "k,v ,25 a,25 b,7", nil},
		{"Japanese goods", "k,v 時計,10 会計,25 設計,20 鞄,7", nil},
		{"Japanese goods, last", "k,v 鞄,10 靴,25 時計,20", nil},
	} {
		content := rows(c.content)
		all := must(readCSV(content, Options{Totals: "keep", SkipLines: []int{}})).Columns[0].Origin.Lines
		want := slices.DeleteFunc(slices.Clone(all), func(line int32) bool { return slices.Contains(c.lines, line) })
		if got := must(readCSV(content, Options{Totals: "drop"})).Columns[0].Origin.Lines; len(all) != strings.Count(content, "\n")-1 || !slices.Equal(got, want) {
			t.Errorf("%s: of the lines %v, %v are left, not %v", c.name, all, got, want)
		}
		table, err := readCSV(content, Options{})
		if got := outcome(table, err); c.lines == nil && (err != nil || len(table.Warnings) > 0) ||
			c.lines != nil && !matches(got, fmt.Sprintf(`error: d.csv, line %d: …totals="keep"…`, c.lines[0])) {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}

func TestOptionsForTotals(t *testing.T) {
	content := rows("k,v a,1 b,2 Subtotal,3 c,4 d,5 Subtotal,9 Total,12")
	checkForms(t, []form{
		{name: "the lines", content: content, want: "error: …skip_lines=[4, 7, 8]…"},
		{name: "the lines, skipped", content: content, options: Options{SkipLines: []int{4, 7, 8}}, want: "k=… v=1,2,4,5"},
		{name: "a footer leaves subtotals", content: content, options: Options{Footer: new(1)}, want: "error: d.csv, line 4…"},
		{name: "no footer", content: content, options: Options{Footer: new(0)}, want: "k=… v=1,2,3,4,5,9,12"},
		{name: "too short a footer", content: rows("k,v a,1 b,2 Total,3 Source:_us"), options: Options{Footer: new(1)}, want: "error: …footer=2…"},
		{name: "a note is no total", content: rows("k,v a,1 b,2 Total,3 Source:_us"), options: Options{Totals: "drop"}, want: "error: …line 5…footer=1…"},
	})
}

func TestChanceMakesNoTotalsOfTitles(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var file strings.Builder
	file.WriteString("title,copies\n")
	for i := range 20_000 {
		word := []string{"All", "Total", "Some", "More", "Other", "No", "Few", "Many"}[random.IntN(8)]
		fmt.Fprintf(&file, "%s things %d,%d\n", word, i, 1+random.IntN(30))
	}
	if _, err := readCSV(file.String(), Options{}); err != nil {
		t.Error(err)
	}
}

func TestSubtotalsNeverCountTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"Total", "Subtotal", "%s total", "Total %s", "%s 小計", "Summe %s", "All", ""}).Draw(t, "label")
		above := rapid.Bool().Draw(t, "above")
		content, want := "region,shop,sales\n", []float64{}
		for g, group := range rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(5, 9999), 2, 6), 1, 5).Draw(t, "groups") {
			region, lines, sum := fmt.Sprint("r", g), "", 0
			for i, x := range group {
				lines, sum, want = lines+fmt.Sprintf("%s,s%d,%d\n", region, i, x), sum+x, append(want, float64(x))
			}
			sums := fmt.Sprintf("%s,%s,%d\n", region, strings.Replace(name, "%s", region, 1), sum)
			if above {
				content += sums + lines
			} else {
				content += lines + sums
			}
		}
		if _, err := readCSV(content, Options{}); err == nil {
			t.Fatalf("accepted:\n%s", content)
		}
		if table, err := readCSV(content, Options{Totals: "drop"}); err != nil || !slices.Equal(table.Columns[2].Values, want) {
			t.Fatalf("%s\nbecame %s", content, outcome(table, err))
		}
	})
}
