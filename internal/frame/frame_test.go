package frame

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
	"litreport/theory/column"
)

// A keyedRow is one row of a frame with the keys "a" and "b". Its number is in the column "row".
type keyedRow struct {
	a string
	b float64
}

func drawRows(t *rapid.T, texts []string, numbers []float64) ([]keyedRow, *Frame) {
	rows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) keyedRow {
		return keyedRow{rapid.SampledFrom(texts).Draw(t, "a"), rapid.SampledFrom(numbers).Draw(t, "b")}
	}), 0, 20).Draw(t, "rows")
	a, b, index := []string{}, []float64{}, []float64{}
	for i, row := range rows {
		a, b, index = append(a, row.a), append(b, row.b), append(index, float64(i))
	}
	f, err := New([]Column{Texts(a).Named("a"), Numbers(b).Named("b"), Numbers(index).Named("row")})
	if err != nil {
		t.Fatal(err)
	}
	return rows, f
}

// rowNumbers returns a column of row numbers, with −1 for a missing one.
func rowNumbers(c Column) []int {
	numbers := []int{}
	for _, x := range c.Values {
		if math.IsNaN(x) {
			x = -1
		}
		numbers = append(numbers, int(x))
	}
	return numbers
}

func TestSortAgreesWithAStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, f := drawRows(t, []string{"", "x", "y", "é"}, []float64{math.NaN(), -1, 0, 2.5})
		want := rowNumbers(f.Columns[2])
		slices.SortStableFunc(want, func(i, j int) int {
			const lastText = "\U0010ffff"
			// cmp.Compare puts NaN first, and so last in descending order.
			return cmp.Or(cmp.Compare(cmp.Or(rows[i].a, lastText), cmp.Or(rows[j].a, lastText)), cmp.Compare(rows[j].b, rows[i].b))
		})
		sorted, err := f.Sort([]string{"a", "b"}, []bool{false, true})
		if err != nil || !slices.Equal(rowNumbers(sorted.Columns[2]), want) {
			t.Fatal(sorted, want, err)
		}
	})
}

func TestJoinAgreesWithNestedLoops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		left, f := drawRows(t, []string{"x", "y", "z"}, []float64{1, 2, 3})
		right, g := drawRows(t, []string{"w", "x", "y"}, []float64{1, 2, 3})
		how := rapid.SampledFrom([]string{"inner", "left", "right", "outer"}).Draw(t, "how")
		var lefts, rights []int
		var keys []string
		add := func(i, j int, row keyedRow) {
			lefts, rights, keys = append(lefts, i), append(rights, j), append(keys, row.a)
		}
		for i, row := range left {
			for j := range right {
				if right[j] == row {
					add(i, j, row)
				}
			}
			if !slices.Contains(right, row) && (how == "left" || how == "outer") {
				add(i, -1, row)
			}
		}
		for j, row := range right {
			if !slices.Contains(left, row) && (how == "right" || how == "outer") {
				add(-1, j, row)
			}
		}
		joined, err := f.Join(g, Join{On: []string{"a", "b"}, How: how, Many: true, Suffix: "2"})
		if err != nil || !slices.Equal(joined.Columns[0].Strings(), keys) ||
			!slices.Equal(rowNumbers(joined.Columns[2]), lefts) || !slices.Equal(rowNumbers(joined.Columns[3]), rights) {
			t.Fatal(joined, lefts, rights, err)
		}
	})
}

func TestOrderedLevelsHoldThroughTheVerbs(t *testing.T) {
	size := Texts([]string{"low", "unused", "mid", "high"}).Take([]int{3, 0, -1, 2, 0}).Named("size")
	size.Ordered = true
	f, _ := New([]Column{size})
	lookup, _ := New([]Column{Texts([]string{"mid", "high", "low"}).Named("size"), Numbers([]float64{2, 3, 1}).Named("n")})
	joined, err := f.Take([]int{0, 1, 3}).Join(lookup, Join{On: []string{"size"}})
	if err != nil {
		t.Fatal(err)
	}
	stacked, _ := Stack([]*Frame{f.Take([]int{0}), f.Take([]int{2, 3})})
	for _, c := range []struct {
		f    *Frame
		want []string
	}{{f, []string{"low", "low", "mid", "high", ""}}, {joined, []string{"low", "mid", "high"}}, {stacked, []string{"mid", "high", ""}}} {
		sorted, err := c.f.Sort([]string{"size"}, nil)
		if err != nil || !slices.Equal(sorted.Columns[0].Strings(), c.want) {
			t.Errorf("got %v, want %q: %v", sorted, c.want, err)
		}
	}
}

func TestLinesArePickedAlikeWithAndWithoutGaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := []int32{2}
		for _, step := range rapid.SliceOfN(rapid.SampledFrom([]int32{1, 1, 1, 2}), 0, 4).Draw(t, "steps") {
			lines = append(lines, lines[len(lines)-1]+step)
		}
		rows := rapid.SliceOfN(rapid.IntRange(-1, len(lines)-1), 0, 9).Draw(t, "rows")
		if got := pickNumbered(lines, rows); !slices.Equal(got, column.Pick(lines, rows, 0)) {
			t.Fatal(got)
		}
	})
}
