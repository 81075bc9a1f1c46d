package build_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreport/compute"
	"litreport/internal/build"
	"litreport/internal/source/book/booktest"
)

// guestPatterns are by the program that runs them. The last of each would show what an earlier cell left behind.
var guestPatterns = map[string][]string{
	"Rscript": {
		"```{r}\nprint('W') # W\n```", "```{r, echo=FALSE}\nmessage('W') # N\n```", "```{r, include=FALSE}\nwarning('N')\n```",
		"```{r, echo=FALSE, results='hide'}\ndata.frame(a = 'N')\n```", "```{r}\n#| echo: false\n#| warning: false\nmessage('N')\n```",
		"```{r, echo=2}\nx <- 'N'\nx <- 'W'\n```", "```{r, eval=FALSE, echo=1 > 2}\n'N'\n```", "`{r} 'W'` [`{r} 'N'`]{.hidden}",
		"```{r}\n#| label: fig-W\n#| fig-cap: W\n#| dev: png\n#| fig-width: 3\nplot(1)\n```",
		"```{r, echo=FALSE}\nif (!exists('last')) last <- ''\ncat(last)\nlast <- 'W'\n```\n\n`r last`",
	},
	"python3": {
		"```{python}\nprint('W') # W\n```", "```{python}\n#| echo: false\n#| output: asis\nprint('*W*') # N\n```",
		"```{python}\n#| include: false\nprint('N')\n```", "```{python}\n#| echo: false\n#| output: false\nprint('N')\n```",
		"`{python} 'W'` [`{python} 'T'`]{.content-visible when-profile=\"teacher\"}", "::: {.hidden}\n```{python}\n'N'\n```\n:::",
		"```{python}\n#| echo: false\nimport os\nprint(os.environ.get('LAST'))\nos.environ['LAST'] = 'W'\n```\n\n`{python} os.environ['LAST']`",
	},
}

// Each book starts several interpreters, so every pattern goes in one chapter for each reader, in a few orders.
func TestNoHiddenWordOfRorPythonIsInAnyByteOfTheOutput(t *testing.T) {
	for program, patterns := range guestPatterns {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skipf("%s is not on PATH", program)
			}
			for seed := range 2 {
				rapid.Custom(func(r *rapid.T) bool {
					checkGuests(t, &author{T: r, words: map[audience][]string{}}, patterns)
					return true
				}).Example(seed)
			}
		})
	}
}

func checkGuests(t *testing.T, a *author, patterns []string) {
	var blocks []string
	for _, pattern := range patterns {
		blocks = append(blocks, a.fill(pattern, everyone),
			fmt.Sprintf("::: {.content-visible when-profile=\"teacher\"}\n%s\n:::", a.fill(pattern, teachers)))
	}
	blocks = rapid.Permutation(blocks).Draw(a.T, "order")
	a.files = map[string]string{"report.yml": "profiles: [teacher]\n", "index.md": "# A chapter\n\n" + strings.Join(blocks, "\n\n")}
	options := build.Options{Path: booktest.Project(t, a.files).Dir, Engine: compute.Options{Guests: compute.Guests{Trust: true}}}
	a.check(options, []audience{everyone}, []audience{teachers, nobody})
	options.Profile = "teacher"
	a.check(options, []audience{everyone, teachers}, []audience{nobody})
}
