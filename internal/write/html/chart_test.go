package html_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"litreport/internal/result"
	"litreport/internal/testkit/browsertest"
)

type point = browsertest.Point

// charts returns a page with figures that are hard to make interactive.
func charts(t *testing.T) string {
	var sizes, shares, lows, highs, places result.Floats
	for i := range 41 {
		share := 0.2 + float64(i)/100
		sizes, places = append(sizes, math.Pow(10, 1+float64(i)/10)), append(places, float64(i))
		shares, lows, highs = append(shares, share), append(lows, share-0.1), append(highs, share+0.1)
	}
	line := func(name string) result.Layer {
		return result.Layer{Mark: result.Line, Name: name, X: sizes, Y: shares}
	}
	logX, three := result.Axis{Label: "n", Log: true}, result.Floats{0, 1, 2}
	intervals := func(name string) result.Layer {
		return result.Layer{Mark: result.ErrorBars, Name: name, X: three, Y: shares[:3], Low: lows[:3], High: highs[:3]}
	}
	long := result.Panel{Title: "A panel", X: logX, Layers: []result.Layer{line("Hannan and Quinn's criterion"), line("Akaike's criterion"), line("Schwarz's criterion")}}
	figures := map[string][]result.Panel{
		"log":    {{X: logX, Layers: []result.Layer{{Mark: result.Band, Name: "interval", X: sizes, Low: lows, High: highs}, line("share")}}},
		"bars":   {{Layers: []result.Layer{{Mark: result.Bars, X: places, Y: shares}}}},
		"panels": {long, long, long},
		"names": {{X: result.Axis{Categories: []string{"a", "b", "c"}}, Layers: []result.Layer{
			intervals("one"), intervals("two"), {Mark: result.Points, Name: "limit", X: three, Y: highs[5:8]},
		}}},
		"round": {{EqualAspect: true, Layers: []result.Layer{{Mark: result.Points, X: shares, Y: lows}, {Mark: result.HLine, Y: lows[9:10]},
			{Mark: result.Label, X: shares[:1], Y: lows[:1], Texts: []string{"first"}}}}},
		"heat":  {{Layers: []result.Layer{{Mark: result.HeatMap, X: three, Y: three[:1], Z: result.Floats{-1, 0, 1}}}}},
		"dates": {{X: result.Axis{Dates: true}, Layers: []result.Layer{{Mark: result.Line, X: result.Floats{1577836800, 1704067200}, Y: three[:2]}}}},
	}
	text, outputs := "# Charts\n", shows{}
	for _, name := range []string{"log", "bars", "panels", "names", "round", "heat", "dates"} {
		text += fmt.Sprintf("\n```{calc}\n#| label: fig-%s\n#| fig-cap: A figure.\n%[1]s\n```\n", name)
		outputs["fig-"+name] = []result.Output{{Figure: &result.Figure{Panels: figures[name]}}}
	}
	return filepath.Join(open(t, folder(t, "n.md", text), "n.md", outputs).publish(), "n.html")
}

// A reader has a page open, and one of its figures in the interactive view. In scripts, that is plot.
type reader struct {
	*browsertest.Browser
	t      *testing.T
	figure string
}

func (r *reader) open(page string, width int64) {
	r.Resize(width)
	r.Open(page)
	script, err := os.ReadFile("testdata/charts.js")
	if err != nil {
		r.t.Fatal(err)
	}
	r.Eval(string(script) + "; true")
}

func (r *reader) interact(name string) {
	r.figure = "#fig-" + name
	r.Eval(fmt.Sprintf(`window.plot = document.querySelector("%s .plot"), true`, r.figure))
	r.Click(r.figure + " .interact")
	r.Wait("look.drawing(plot)")
	r.Eval(`plot.scrollIntoView({block: "center", behavior: "instant"}), true`)
}

func (r *reader) at(element string) point {
	return browsertest.Run(r.Browser, chromedp.Evaluate[point]("look.middle("+element+")"))
}

func (r *reader) ticks() string {
	return r.Eval(`look.ticks(plot, "x").map((text) => text.textContent).join(" ")`)
}

func (r *reader) want(condition string) {
	r.t.Helper()
	if r.Eval("Boolean("+condition+")") != "true" {
		r.t.Errorf("%s: it is not so that %s", r.figure, condition)
	}
}

func (r *reader) number(expression string) float64 {
	value, err := strconv.ParseFloat(r.Eval(expression), 64)
	if err != nil {
		r.t.Fatal(err)
	}
	return value
}

const (
	tickAt100 = `look.ticks(plot, "x").find((text) => text.textContent === "100")`
	frame     = `look.drawing(plot).querySelector("[data-frame] [data-part=x] path")`
	isZoomed  = `plot.querySelector(".zoomed")`
)

func TestInteractiveFigures(t *testing.T) {
	r, page := &reader{Browser: browsertest.Start(t), t: t}, charts(t)
	for _, c := range []struct {
		width  int64
		figure string
		run    func(*reader)
	}{
		{1280, "log", zoomOnALogAxis}, {1280, "bars", scrollByWheel}, {1280, "log", dragAndReset}, {1280, "log", leadBack},
		{1280, "bars", clipBars}, {1280, "log", nameBounds}, {1280, "dates", zoomDates}, {1280, "names", hideInTheDark},
		{1280, "log", pointAtOnce}, {1280, "heat", darkenHeatMap}, {390, "panels", fitAPhone}, {390, "log", useFingers},
	} {
		r.Prefer("dark")
		r.open(page, c.width)
		r.interact(c.figure)
		c.run(r)
	}
}

func zoomOnALogAxis(r *reader) {
	before, whole := r.at(tickAt100), r.ticks()
	for range 4 {
		r.Wheel(point{X: math.Round(before.X), Y: r.at(frame).Y}, -100, true)
	}
	r.Wait(`look.ticks(plot, "x").every((text) => look.number(text) > 50 && look.number(text) < 500)`)
	if after := r.at(tickAt100); math.Abs(after.X-before.X) > 3 {
		r.t.Errorf("100 moved from %v to %v, as the ticks went from %s to %s", before, after, whole, r.ticks())
	}
}

func scrollByWheel(r *reader) {
	start := r.Eval("scrollY")
	r.Wheel(r.at(frame), 100, false)
	r.Wait("scrollY > " + start)
	r.want("!" + isZoomed)
}

func dragAndReset(r *reader) {
	whole, first := r.ticks(), `look.number(look.ticks(plot, "x")[0])`
	r.want(`plot.querySelector("[data-zoom=reset]").disabled`)
	r.Click(r.figure + " [data-zoom=in]")
	zoomed, middle := r.Eval(first), r.at(frame)
	r.Drag(middle, point{X: middle.X + 250, Y: middle.Y})
	r.Wait(first + "<" + zoomed)
	r.Type(strings.Repeat(kb.ArrowRight, 5))
	r.Wait(first + ">" + zoomed)
	r.CheckAccessibility()
	r.Click(r.figure + " [data-zoom=reset]")
	if r.ticks() != whole {
		r.t.Errorf("the ticks were %s, and are %s", whole, r.ticks())
	}
}

func leadBack(r *reader) {
	r.want(holds(r.figure+" .interact", "Back"))
	r.Click(r.figure + " .interact")
	r.want(holds(r.figure+" .interact", "Interactive") + `&& !look.drawing(plot) && look.drawing(plot, ".picture") && !` + visible("[data-zoom]"))
}

func clipBars(r *reader) {
	r.Click(r.figure + " [data-zoom=in]")
	r.Click(r.figure + " [data-zoom=in]")
	barsAcross := `((box, from, to) => Array.from({length: to - from}, (_, i) => document.elementFromPoint(box.left + from + i, box.bottom - 20))
		.some((hit) => hit.matches("[data-part=marks] path")))(look.drawing(plot).querySelector("[data-part=y] path").getBoundingClientRect(), %d, %d)`
	r.want(fmt.Sprintf(barsAcross, 2, 40) + "&& !" + fmt.Sprintf(barsAcross, -30, -1))
}

func nameBounds(r *reader) {
	browsertest.Run(r.Browser, chromedp.MouseEvent(chromedp.MouseMoved, r.at(tickAt100).X, r.at(frame).Y))
	r.Wait(visible(".tip"))
	got := strings.Join(strings.Fields(strings.ReplaceAll(r.Eval(`plot.querySelector(".tip").innerText`), "●", "")), " ")
	if want := "n 100 interval upper bound 0.4 lower bound 0.2 share 0.3"; got != want {
		r.t.Errorf("got %q, want %q", got, want)
	}
	r.CheckAccessibility()
}

// pointAtOnce points at a chart before the browser has drawn it for the first time.
func pointAtOnce(r *reader) {
	r.Eval(`(() => {
		for (const _ of ["close", "open"]) plot.querySelector(".interact").click();
		const { x, y, width, height } = look.drawing(plot).getBoundingClientRect();
		plot.querySelector(".chart").dispatchEvent(new PointerEvent("pointermove", { clientX: x + width / 2, clientY: y + height / 2 }));
		return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
	})()`)
	r.want(`!plot.querySelector(".tip").hidden`)
}

func zoomDates(r *reader) {
	r.Click(r.figure + " [data-zoom=in]")
	r.Click(r.figure + " [data-zoom=in]")
	if got, want := r.ticks(), "2021-07 2021-09 2021-11 2022-01 2022-03 2022-05 2022-07"; got != want {
		r.t.Errorf("got %s, want %s", got, want)
	}
}

func hideInTheDark(r *reader) {
	const entry, paths = `look.drawing(plot).querySelector("[data-entry='3']")`, `look.drawing(plot).querySelectorAll("[data-part=marks] path").length`
	before, at := r.number(paths), r.at(entry)
	browsertest.Run(r.Browser, chromedp.MouseClickXY(at.X, at.Y))
	r.Wait(fmt.Sprint(paths, "===", before-1))
	r.want(`getComputedStyle(` + entry + `.querySelector("text")).textDecorationLine === "line-through"`)
	r.want(`getComputedStyle(` + entry + `.querySelector("path")).opacity < 0.2`)
	r.Type(" ")
	r.Wait(fmt.Sprint(paths, "===", before))
}

func darkenHeatMap(r *reader) {
	zero := `getComputedStyle(look.drawing(plot).querySelectorAll("[data-part=marks] path")[1]).fill.match(/\d+/g)`
	r.want(zero + ".every((channel) => channel < 60)")
	r.Prefer("light")
	r.Wait(zero + ".every((channel) => channel > 230)")
}

func fitAPhone(r *reader) {
	r.Click(r.figure + " [data-zoom=in]")
	r.want(`report.all("[data-part=y] path", look.drawing(plot)).map((grid) => grid.getBoundingClientRect()).every((box) => box.width > 250 && box.height > 120)`)
	r.want(`look.collisions(plot).length === 0 && !look.drawing(plot).textContent.includes("…") && ` + fitsTheScreen)
	r.want(`report.all("text", look.drawing(plot)).every((text) => text.getBoundingClientRect().height >= 12)`)
	r.CheckAccessibility()
}

func useFingers(r *reader) {
	middle, first := r.at(frame), `look.number(look.ticks(plot, "x")[0])`
	beside := func(dx, dy float64) point { return point{X: middle.X + dx, Y: middle.Y + dy} }
	r.Touch([2]point{middle, middle})
	r.Wait(holds(".tip", "upper bound"))
	r.Touch([2]point{beside(-20, 0), beside(-100, 0)}, [2]point{beside(20, 0), beside(100, 0)})
	r.Wait(isZoomed + "&& visualViewport.scale === 1")
	zoomed := r.Eval(first)
	r.Touch([2]point{beside(-100, 0), beside(100, 0)})
	r.Wait(first + "<" + zoomed)
	start := r.Eval("scrollY")
	r.Touch([2]point{beside(0, 60), beside(0, -60)})
	r.Wait("scrollY > " + start)
}

func TestChartsAgreeWithTheirPictures(t *testing.T) { checkCharts(t, charts(t)) }

// TestBuiltReportsCharts does the same for the report that REPORT_SITE names, such as a build of the course.
func TestBuiltReportsCharts(t *testing.T) {
	if os.Getenv("REPORT_SITE") == "" {
		t.Skip("REPORT_SITE names no built report")
	}
	pages, _ := filepath.Glob(filepath.Join(os.Getenv("REPORT_SITE"), "*.html"))
	checkCharts(t, pages...)
}

func checkCharts(t *testing.T, pages ...string) {
	r, count := &reader{Browser: browsertest.Start(t), t: t}, 0.0
	for _, page := range pages {
		if text, _ := os.ReadFile(page); !strings.Contains(string(text), `class="chart-data"`) {
			continue
		}
		r.open(page, 1280)
		count += r.number(`(window.plots = report.all("main .plot:has(.interact)")).length`)
		for _, width := range []int64{1280, 390} {
			r.Resize(width)
			if found := r.Eval(`plots.flatMap(look.disagreements).join("\n")`); found != "" {
				t.Errorf("%s at %d pixels:\n%s", filepath.Base(page), width, found)
			}
		}
	}
	t.Logf("%v figures", count)
	if count == 0 {
		t.Error("no figure is interactive")
	}
}
