package lib

import (
	"strings"
	"testing"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/show"
	"litreport/theory/montecarlo"
)

// largeArrays are long enough for formulas, and end in a part of a block.
const largeArrays = `
n = 33033
x = normal(0, 1).sample(n)
y = uniform(0, 1).sample(n)
k = frame(k=list(range(n)))["k"]
m = reshape(x, 231, 143)
row = y[:143]
odd = concat(x[:n-4], nan, inf, -inf, 0)
gaps = frame(a=[1.5] * (n-1) + [None], b=[None] + [2.5] * (n-1))
def same(v):
    return v
`

func outcomeOf(t *testing.T, code string) (string, *bind.Run) {
	run := Library().NewRun(t.Context())
	run.Random = new(montecarlo.NewStream(1, "large"))
	last, err := evaluate(t, run, Library().Names, largeArrays+code)
	if err != nil {
		return "error: " + err.Error(), run
	}
	text, err := show.JSON(last)
	if err != nil {
		t.Fatal(code, err)
	}
	return string(text), run
}

// A step in ‹…› is run once as a part of its formula, and once by itself, by passing it through an author's function.
func TestAFormulaGivesWhatItsStepsGive(t *testing.T) {
	for _, code := range []string{
		"sum(‹‹exp(‹‹‹-x›*x›/2›)› * ‹log(‹1 + ‹x*x››)››)", "mean(‹‹abs(‹x - 0.5›)›**1.5›)", "‹y + ‹y * ‹y / ‹1 - ‹x**2››››› % 0.3",
		"‹‹m * row› - 2› / ‹row + 1›", "sum(‹‹m - row›**2›)", "‹‹k * 2› + 1› // 3", "type(sum(‹‹-k› * 3›))", "‹k / 2› + ‹k**2›",
		"‹(x > 0) * y› + True", "‹2 * x› + list(y)", "‹x + 1› @ ‹y * 2›", "‹x * 2› > ‹y + 1›", "len(‹x + 1›)", "type(‹x + 1›)", "same(x + 1)",
		"‹1 / odd› * ‹sqrt(odd)›", "sum(‹odd * 2›)", "sum(‹‹x * 0› + inf›)", "‹x + 1› + ‹row * 2›", `‹x + 1› + "a"`, "~‹x + 1›", "‹x + 1› & x",
		`sum(‹‹gaps["a"] * 2› + ‹gaps["b"] * 2››)`, `mean(‹‹gaps["a"] + x› * gaps["a"]›)`, "sum(‹‹‹‹x + 0.1› - 0.1› - x› * 2›)",
		"‹m[2:, 1:-1]› - ‹2 * ‹m[:-2, ::-1]›[:, 2:]›", "sum(‹m[1:, :]›)", "-‹m[:, 1:]›", "‹m[1:, :]› + ‹m[:, 1:]›", "‹m[:, ::0]› + 1",
		"(‹m.T› / y[:231]).T", "(‹m.T› - y[:231]).T", "(‹m.T› ** k[:231]).T", "(‹m.T› * row).T", "(‹m.T› - 1e-13 * m[:, 0] - m.T).T",
		"t = (‹m.T› / y[:231]).T\nt[0, 0] = 1",
		"sum(‹‹m - row›**2›, axis=1)", "mean(‹m * 2›, axis=1)", "max(‹m + row›, axis=1)", "min(‹-m›, axis=1)", "sum(‹x * 2›, axis=1)",
		"sum(‹m[:, 1:]›, axis=1)", "max(‹reshape(odd, 231, 143) + 1›, axis=1)", "sum(‹‹m.T - mean(m, axis=1)›.T * 2›, axis=1)",
		"‹maximum(‹x * 2›, ‹1 - y›)› + ‹minimum(0, ‹m * 2›)›.flatten()", "type(‹maximum(‹k * 2›, 3)›[0])", `maximum(‹x * 2›, "a")`,
		"minimum(‹odd * 2›, row)", "‹‹x * 3› - ‹x * 2›› - x", "1 - ‹x * 0 + 1›", "‹2 - ‹odd * 1›› * 1",
		"z = exp(‹x * 2›)\nw = ‹z * 2› + ‹-z›\nconcat(z, w, x)", "‹3 / ‹x + 1›› - ‹‹x + 2› // 0.7› * ‹‹y * 2›**2›", "abs(‹x - 1›) / 4 % ‹y + 1›",
		"‹abs(‹odd - 1›)› <= 1", "0 < ‹x * 2›", "‹m * 2› > ‹row + 1›", "‹x * 2› == ‹x + x›", "‹x * 2› > row", `‹x * 2› == "a"`, "‹x * 2› == None",
		"0 < ‹x * 2› < 1", "‹x * 2› > (y > 0.5)", `sum(‹gaps["a"] * 2› > 1)`, `‹gaps["a"] * 2› > ‹gaps["b"] + 1›`, "‹x * 2› > list(y)",
		"‹where(x > 0, ‹x * 2›, ‹1 - y›)› + 1", "where(x > 0, 1, ‹odd * 2›)", "where(odd > 0, ‹x * 2›, 0)", "where(m > 0, ‹m * 2›, 0)",
		"type(where(x > 0, ‹k * 2›, 1)[0])", `where(x > 0, ‹x * 2›, "a")`, "where(x > 0, ‹m * 2›, 0)", "where(m > 0, ‹x * 2›, 0)",
		"where(x > 0, ‹x * 2›, None)", "str(where(x > 0, ‹x * 2›, nan))", "where(x > 0, ‹x * 2›, True)", "where(m > 0, ‹m * 2›, row)", "where(x, ‹x * 2›, 0)", "where(‹x * 2›, 1, 0)",
		"sum(‹‹x - mean(x)› * 2›)", "def change():\n    x[0] = 7\n    return 1\nx[0] = 3\n(‹x * 2› + change())[0]",
	} {
		for _, shorten := range []string{"", "x, y, odd, k = x[:700].copy(), y[:700].copy(), odd[-700:].copy(), k[:700]\n"} {
			got, fused := outcomeOf(t, shorten+strings.NewReplacer("‹", "(", "›", ")").Replace(code))
			want, apart := outcomeOf(t, shorten+strings.NewReplacer("‹", "same(", "›", ")").Replace(code))
			if got != want || fused.Accuracy.Noise != apart.Accuracy.Noise {
				t.Errorf("%s%s\n got %.200s %v\nwant %.200s %v", shorten, code, got, fused.Accuracy, want, apart.Accuracy)
			}
		}
	}
}

// Whatever is done between two updates, a long vector behaves as a short one, which is never changed where it lies.
func TestAnUpdateInPlaceReachesNothingElse(t *testing.T) {
	for _, code := range []string{
		"kept = v.copy()", "kept = v[:]; kept = kept.copy()", "kept = v[1:]", "kept = v", "kept = frame(a=v)['a']", "kept = v * 1", "kept = vector(v)",
		"kept = v * 2 + bump()", "kept = v * 2 + keep()\nkept = box[0]", "kept = v * 2 + (v * 3 + bump()) + v", "kept = rbind(v)[0]",
		"kept = concat(v * 2 + v.copy(), v)", "kept = [0 * sum(v * v), 0]\nv[0] = 5", "v += v * v\nkept = v - v", "v -= v\nkept = v.copy()",
		"v = frame(a=v)['a']\nv += 1\nkept = v * 2 + keep()\nkept = box[0]", "v += rbind(v, v)\nkept = v.flatten()", "v //= 0.5\nkept = [0, 0]",
		"v = rbind(v, v)\nv += 1\nv *= v[0]\nkept = v.flatten()", "v = rbind(v, v * 2)\nv += 1\nv += v[::-1, :]\nkept = v[1].copy()", "v[1:] += v[:-1] * 2\nkept = v.copy()", "v = v[:]\nkept = v",
	} {
		program := "v = arange(size) + 0.5\nv += 1\nbox = []\ndef bump():\n    v[0] += 1\n    return 0\n" +
			"def keep():\n    box.append(v[:].copy())\n    return 0\n" + code + "\nv += 2 * v\n[kept[0], kept[1], list(rbind(v)[0][:2])]"
		got, _ := outcomeOf(t, "size = 9000\n"+program)
		want, _ := outcomeOf(t, "size = 9\n"+program)
		if got != want || strings.Contains(got, "error") && !strings.Contains(got, "slice") {
			t.Errorf("%s\n got %.200s\nwant %.200s", code, got, want)
		}
	}
}

// Each loop is run once as it stands, and once with what is in ‹…› passed through a function, which keeps it from being reused.
func TestADroppedVectorIsOneThatNothingElseHas(t *testing.T) {
	for _, line := range []string{
		"pass", "out.append(v)", "out.append(v[1:])", "w = v", "w, u = v, 1", "out.append([v][0])", "out.append(record(a=v).a)", "w = same(v)",
		"out.append(v.copy())", "out.append(v[1:] + v[:-1])", "out.append(v[[0, 1, 2]])", "out.append(v[v > -inf])", "w = v if i == 1 else w",
		"out.append(vector(v))", "out.append(rbind(v)[0])", "out += [v]", "v[0] = i", "v += w", "v[1:] += v[:-1]", "w = halved(v)\nu = w\nu = ‹u * 2›",
		"out.append(max(v, key=abs) * w)", "out.append((lambda: v)())", "out.append(maximum(v, -inf))", "out.append(+v)", "out.append(v ** 1)",
		"w = ‹m[:, 0] * v[0]›\nout.append(m[:, 1] + m[:, 2] @ m[:, 2])", "w = ‹abs(v)›\nout.append(w)", "out.append(frame(a=v)['a'])", "v = ‹v[:-1] * 2›",
	} {
		for _, size := range []string{"5", "600", "5000"} {
			body := "v = x[:" + size + "] * 1\nw = v * 2\nout = []\nfor i in range(5):\n    v = ‹v * 0.5 + 1›\n    " +
				strings.ReplaceAll(line, "\n", "\n    ") + "\n    spoiler = ‹v * 3 - 7›\n"
			halved := "def halved(a):\n    b = ‹a / 2›\n    return b\n"
			const summary = "[list(a[:3]) for a in out + [v * 1, w * 1]]"
			inFunction := "def run():\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "return " + summary + "\nrun()"
			for _, code := range []string{halved + body + summary, halved + inFunction} {
				got, _ := outcomeOf(t, strings.NewReplacer("‹", "(", "›", ")").Replace(code))
				want, _ := outcomeOf(t, strings.NewReplacer("‹", "same(", "›", ")").Replace(code))
				if got != want || strings.HasPrefix(got, "error") {
					t.Errorf("%s\n got %.200s\nwant %.200s", code, got, want)
				}
			}
		}
	}
}

// Two ways to one bell curve differ by rounding error, which is all that there is in its tails.
func TestCancellationIsJudgedByTheWholeArray(t *testing.T) {
	for _, n := range []string{"41", "1001", "40001"} {
		for _, difference := range []string{"max(abs((bell + 1 - 1) - bell))", "sum(bell + 1 - 1 - bell)", "bell -= bell + 1 - 1\nbell"} {
			_, run := outcomeOf(t, "bell = 5 * exp(-linspace(-9, 9, "+n+")**2 / 2)\n"+difference)
			if run.Accuracy.Noise != 1e-10 {
				t.Errorf("%s, of %s: the noise is %v", difference, n, run.Accuracy.Noise)
			}
		}
	}
}

func TestCancellationIsJudgedByWhatAnArrayHoldsNow(t *testing.T) {
	_, before := outcomeOf(t, "v = ones(2000)\nv @ y[:2000]")
	_, after := outcomeOf(t, "v = ones(2000)\nv @ y[:2000]\nv[0] = 1e20\nv[1] = -1e20\nv @ ones(2000)")
	if before.Accuracy.Noise != 0 || after.Accuracy.Noise < 1e9 {
		t.Errorf("the noise is %v before the change and %v after it", before.Accuracy.Noise, after.Accuracy.Noise)
	}
}

func TestLargeArraysAgreeWithLoops(t *testing.T) {
	for _, code := range []string{
		"list(exp(-x*x/2) * log(1 + x*x)) == [exp(-a*a/2) * log(1 + a*a) for a in x]",
		"[str(a) for a in (1 - odd) / odd * 2 + odd] == [str(((1 - a) / vector([a]) * 2 + a)[0]) for a in odd]",
		"list((m - row).flatten()) == [x[i] - row[i % 143] for i in range(n)]",
		"list((row < m)[230]) == [row[j] < m[230, j] for j in range(143)]",
		"list(where(x > 0, x, y)) == [a if a > 0 else b for a, b in zip(x, y)] and list(where(x > 0, 2, y)[:9]) == list(where(x[:9] > 0, 2, y[:9]))",
		"s, v = m[:7, :5].copy(), y[:7].copy()\n[list(v @ s), list(s @ v[:5]), v @ v] == [list(list(v) @ s), list(s @ list(v[:5])), v @ list(v)]",
		"list(odd >= 0)[-5:] == [x[n-5] >= 0, None, True, False, True]",
		"sum(x != x[5]) == n - 1 and sum(x <= y) == len([1 for a, b in zip(x, y) if a <= b])",
		"list(mean(m, axis=0)) == [mean(m.col(j)) for j in range(143)]",
		"list(median(m, axis=1)) == [sorted(list(r))[71] for r in m]",
		"list(sorted(x)) == sorted(list(x)) and quantile(x, 0.25) == sorted(list(x))[8258]",
		"list(x[n - 1 - k]) == list(reversed(list(x))) and x[k - 1][0] == x[-1]",
		"abs(cor(m)[3, 140] - cor(m.col(3), m.col(140))) < 1e-14 and abs(cov(x, y) - (x - mean(x)) @ y / (n - 1)) < 1e-14",
		"[round(a, d) for a in concat(x[:500], 0.125, 2.675, 1.005, -0.001) for d in [1, 2, 15]] == " +
			`[float(("%." + str(d) + "f") % a) for a in concat(x[:500], 0.125, 2.675, 1.005, -0.001) for d in [1, 2, 15]]`,
		"list(vector(range(7, -9, -3))) == list(range(7, -9, -3)) and list(x[9:2:-3]) == [x[9], x[6], x[3]]",
		"x[argmax(x)] == max(list(x)) and mean(x > 0) == len(which(x > 0)) / n and isnan(maximum(odd, inf))[n-4]",
		"list(min(m, axis=0)) == [min(list(c)) for c in m.T] and list(sum(m > 0, axis=0)) == [sum(c > 0) for c in m.T]",
		"max(abs(m.T @ m - same(m.T) @ m)) < 1e-12 and max(abs(m.T @ y[:231] - vector([c @ y[:231] for c in m.T]))) < 1e-12",
		"all([str(f(odd)[i]) == str(f(vector([odd[i]]))[0]) for f in [floor, ceil, round, abs, sign, sqrt] for i in range(n-40, n)])",
		"list(isnan(odd)) == [isnan(a) for a in odd] and list(~isfinite(odd)) == [not isfinite(a) for a in odd]",
		"list(odd == odd)[-4:] == [None, True, True, True] and list(odd < inf)[-4:] == [None, False, True, True]",
		"list(cut(y, [0, 0.1, 0.25, 0.5, 0.9, 1])) == [max([e for e in [0, 0.1, 0.25, 0.5, 0.9] if e <= a]) for a in y]",
		"days = date(1969, 1, 1) + floor(y * 800) + (x > 2) / 3\n" +
			"list(month(days)) == [month(a) for a in days] and list(add_months(days, 1)) == [add_months(a, 1) for a in days] and " +
			"max(days) == max(list(days))",
		"days = lag(date(2001, 1, 1) + floor(x * 99))\nlist(weekday(days)) == [None] + [weekday(a) for a in days[1:]]",
		"t = to_text(floor(x * 99))[5:]\nmax(t) == max(list(t)) and min(t) == min(list(t)) and " +
			`list(t.endswith("7")) == [a.endswith("7") for a in t]`,
		"max(abs(-0.5 * m.T @ m - same(-0.5 * m.T) @ m)) < 1e-12 and max(abs(m.T @ m[:, :7] - same(m.T) @ m[:, :7])) < 1e-12",
		"max(abs(3 * m.T @ list(y[:231]) - 3 * (m.T @ y[:231]))) < 1e-12 and max(abs(y[:231] * m.T @ m - same(y[:231] * m.T) @ m)) == 0",
		"m[0, 0] = 1\nkept, most = m[7].copy(), m[1:].copy()\nm[7, :] = 0\nlist(kept) == list(x[1001:1144]) and most[6, 5] == x[1006]",
		"m[::2, ::-1] = row\nm[[1, 3, 1], 2:4] = matrix([[1, 2], [3, 4], [5, 6]])\nm[1::2, 0] = y[:115]\n" +
			"list(m[230]) == list(row[::-1]) and list(m[1, :5]) == [y[0], x[144], 5, 6, x[147]] and m[229, 0] == y[114]",
		"x[0] = 1\nold = list(x)\nx[::-1] = x\nlist(x) == old[::-1]",
		"none = rbind(x)[:0]\n(none - x).shape == (0, n) and (x - none).shape == (0, n) and sum(none * x) == 0",
		"abs(det(cov(m)) / prod(eigvals(cov(m))) - 1) < 1e-10",
	} {
		if got, _ := outcomeOf(t, code); got != "true" {
			t.Errorf("%s: %.200s", code, got)
		}
	}
}

func TestLargeArraysNameTheirMissingValues(t *testing.T) {
	for _, code := range []string{
		"sum(odd)", "mean(odd)", "prod(odd)", "median(odd)", "var(odd)", "sd(odd)", "min(odd)", "max(odd)", "argmin(odd)", "argmax(odd)",
		"sum(odd > 0)", "mean(bad, axis=0)", "max(bad, axis=0)", "sd(bad, axis=0)", "min(bad, axis=1)", "bad.T @ bad", "y[:231] @ bad",
	} {
		if got, _ := outcomeOf(t, "bad = reshape(odd, 231, 143)\n"+code); !strings.Contains(got, "at index 33029 is missing") {
			t.Errorf("%s: %.200s", code, got)
		}
	}
}
