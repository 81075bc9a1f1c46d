package session

import (
	"slices"
	"strings"
	"testing"

	"litreport/internal/source/cell"

	"litreport/internal/diag"
)

func TestScriptsRunAsTheyAre(t *testing.T) {
	files := map[string]string{
		"in.txt":   "7\n",
		"code/a.R": "if (sys.nframe() == 0) runif(1)\nwriteLines(readLines('in.txt'), 'out.txt')\nquit()\n",
		"code/a.py": "import random, shutil, sys\nif __name__ == '__main__': print(random.random())\n" +
			"shutil.copy('in.txt', 'out.txt')\nsys.exit()",
		"code/a.sh":  "python3 -c 'print(6 * 7)' >/dev/stderr; cp in.txt out.txt",
		"code/a.pl":  `print "perl\n"; system("cp in.txt out.txt")`,
		"code/a.jl":  `println(6 * 7); write("out.txt", read("in.txt"))`,
		"code/bad.R": "cat('so far\\n'); library(notinstalled)",
	}
	for _, c := range []struct{ path, using, needs, printed string }{
		{"code/a.R", "", "Rscript", "[1] 0.2655087\n"},
		{"code/a.py", "", "python3", "0.13436424411240122\n"},
		{"code/a.sh", "", "python3", "42\n"},
		{"code/a.jl", "julia", "julia", "42\n"},
		{"code/a.pl", "perl", "perl", "perl\n"},
	} {
		t.Run(c.path, func(t *testing.T) {
			need(t, c.needs)
			bothWays(t, files, func(t *testing.T, s Setting) {
				o, err := RunScript(t.Context(), Script{Setting: s, Path: c.path, Using: c.using})
				must(t, err)
				if o.Printed() != c.printed || len(o.Written) != 1 || string(o.Written[0].Content) != "7\n" {
					t.Errorf("it printed %q and wrote %v", o.Printed(), o.Written)
				}
				if !s.Trust && !slices.Equal(o.Opened, []string{c.path, "in.txt"}) {
					t.Errorf("it opened %q", o.Opened)
				}
				if slices.Contains(cell.Guests, o.Runtime.Language) && o.Runtime.Version == "" {
					t.Error("the version is unknown")
				}
			})
		})
	}
	need(t, "Rscript")
	bothWays(t, files, func(t *testing.T, s Setting) {
		for _, c := range [][3]string{
			{"code/bad.R", "", "code/bad.R failed (exit status 1); its last words were:\n    so far"},
			{"code/none.R", "", "no script"},
			{"../a.R", "", "outside the project"},
			{"code/a.pl", "", "using="},
			{"code/a.pl", "code/a.sh", "name of a program"},
			{"code/a.pl", "not-installed", "not-installed is not installed"},
		} {
			_, err := RunScript(t.Context(), Script{Setting: s, Path: c[0], Using: c[1], At: diag.Pos{File: "a.md", Line: 4}})
			if err == nil || !strings.HasPrefix(err.Error(), "a.md:4:") || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("%s using %q gives %v", c[0], c[1], err)
			}
		}
	})
}
