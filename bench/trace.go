package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// A regression has a coefficient and a standard error for each of its terms.
type regression [8][2]float64

func randomRegression(random *rand.Rand) (fit regression) {
	for i := range fit {
		fit[i] = [2]float64{random.NormFloat64(), 0.02 + 0.3*random.Float64()}
	}
	return fit
}

func (fit regression) log() string {
	text := "           y | Coefficient  Std. err.      t    P>|t|     [95% conf. interval]\n"
	for i, term := range fit {
		b, se := term[0], term[1]
		text += fmt.Sprintf("%12s | %10.7f %10.7f %8.2f %7.3f %12.7f %11.7f\n", fmt.Sprint("x", i), b, se, b/se, se, b-2*se, b+2*se)
	}
	return text + "\n"
}

// paperPage is Typst for a page with some prose, and a table of four regressions.
func paperPage(fits []regression) string {
	page := "#lorem(120)\n\n"
	for _, fit := range fits {
		page += fmt.Sprintf("The estimate is %.3f (SE = %.3f). #lorem(25)\n", fit[0][0], fit[0][1])
	}
	page += "\n#table(columns: 5, stroke: none, column-gutter: 2em, "
	for i := range fits[0] {
		for part, format := range []string{`"%.3f", `, `"(%.3f)", `} {
			page += []string{`"Term", `, `"", `}[part]
			for _, fit := range fits {
				page += fmt.Sprintf(format, fit[i][part])
			}
		}
	}
	return page + ")\n#pagebreak(weak: true)\n"
}

// trace times a PDF against a log that has each page's regressions somewhere among many others.
func (b *bench) trace() []line {
	l := line{"`trace`, of a PDF"}
	withPdftotext := strings.TrimSpace(execute(b.peer("", "printenv", "PATH")).output)
	for _, size := range []struct{ pages, megabytes int }{{10, 1}, {40, 50}} {
		p, random := project{bench: b, dir: must(os.MkdirTemp(b.scratch, ""))}, rand.New(rand.NewPCG(1, 2))
		var paper, log strings.Builder
		for page := 1; page <= size.pages; page++ {
			var fits []regression
			for log.Len() < page*size.megabytes*1e6/size.pages {
				fits = append(fits, randomRegression(random))
				log.WriteString(fits[len(fits)-1].log())
			}
			paper.WriteString(paperPage(fits[len(fits)-4:]))
		}
		write(p.path("paper.typ"), paper.String())
		write(p.path("analysis.log"), log.String())
		execute(b.peer(p.dir, "quarto", "typst", "compile", "paper.typ"))
		took := best(func() float64 {
			trace := p.report("trace", "paper.pdf", "--from", "analysis.log", "--json")
			trace.Env = append(trace.Environ(), "PATH="+withPdftotext)
			o := execute(trace)
			var report struct{ Found int }
			check(json.Unmarshal([]byte(o.output), &report))
			require(report.Found >= 64*size.pages, "only %d numbers were found, fewer than the tables have", report.Found)
			return o.seconds
		})
		l = append(l, fmt.Sprintf("%d pages, %d MB of logs", size.pages, size.megabytes), seconds(took))
	}
	return []line{l}
}
