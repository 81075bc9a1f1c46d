package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreport/internal/result"
)

func fenced(code string) string { return "```{calc}\n" + code + "\n```\n\n" }

// An editedProject is a project of parts that depend on each other in every way that the cache must see.
type editedProject struct {
	random *rand.Rand
	cells  []string
	files  map[string]string
	flags  []string
	edits  int
}

func (p *editedProject) newCell() string {
	p.edits++
	k := p.random.IntN(4) + 1
	return fenced(fmt.Sprintf("#| label: c%d\n", p.edits%1000) + []string{
		fmt.Sprintf("x = x + %d", k),
		fmt.Sprintf("x = x * params.k + %d\nx", k),
		"x = x + mean(read_csv('y.csv')['y'])\nx",
		"v = v + normal().sample(3)\nv",
		"v = replicate(3, lambda: x + uniform().sample())\nplot(v)",
		fmt.Sprintf("if x %% 2 > 0.5:\n    v = v * %d", k),
		"load('lib.star', 'shift')\nx = shift(x)\nx",
		"load('other.md', 'z')\nv = v + z\nv",
		fmt.Sprintf("f = lambda t, by=x: t + by + %d", k),
		"f(1) + sum(v)",
		"d = frame({'v': v, 'big': v > x})\nd",
	}[p.random.IntN(11)])
}

func (p *editedProject) edit() {
	n, i, j := p.random.IntN(5), p.random.IntN(len(p.cells)), p.random.IntN(len(p.cells))
	switch p.random.IntN(10) {
	case 0:
		p.cells[i] = p.newCell()
	case 1:
		p.cells = slices.Insert(p.cells, i, p.newCell())
	case 2:
		p.cells[i], p.cells[j] = p.cells[j], p.cells[i]
	case 3:
		p.cells[i] = strings.Repeat("More prose.\n\n", n) + "`{calc} x`\n\n"
	case 4:
		p.files["book/y.csv"] = fmt.Sprintf("y\n1\n%d\n", n)
	case 5:
		p.flags = []string{"-P", fmt.Sprint("k:", n)}
	case 6:
		p.files["book/_part.md"] = fenced(fmt.Sprintf("x = x - %d", n))
	case 7:
		p.files["book/lib.star"] = fmt.Sprintf("def shift(t):\n    return t + %d + len(read_csv('y.csv'))\n", n)
	case 8:
		p.files["book/other.md"] = "# Other\n\n" + fenced(fmt.Sprintf("z = %d + max(read_csv('y.csv')['y'])", n))
	case 9:
		p.files["book/report.yml"] = fmt.Sprintf("seed: %d\nparams: {k: %d}\n", n, j%3)
	}
}

func TestCachedBuildEqualsCleanBuildAfterAnyEdit(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorkspace(t)
			p := &editedProject{random: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{
				"book/report.yml": "params: {k: 2}\n", "book/y.csv": "y\n1\n2\n", "book/_part.md": "",
				"book/lib.star": "def shift(t):\n    return t\n", "book/other.md": fenced("z = 1"),
			}}
			for range 12 {
				p.cells = append(p.cells, p.newCell())
			}
			for range 20 {
				p.edit()
				p.files["book/index.md"] = "# Edited\n\n" + fenced("x, v, f = 1, zeros(3), abs") + "{{< include _part.md >}}\n\n" + strings.Join(p.cells, "")
				w.write(p.files)
				w.run(append([]string{"build", "book"}, p.flags...)...)
				w.sameAsClean(p.flags...)
			}
		})
	}
}

func TestDamagedCacheIsAMiss(t *testing.T) {
	w := newWorkspace(t)
	chapter := "# $\\alpha$\n\n" + fenced("x = normal().sample(100)") + fenced("plot(x)")
	w.write(map[string]string{"book/a.md": chapter})
	w.run("build", "book")
	for i, damage := range []func([]byte) []byte{
		func(data []byte) []byte { return data[:len(data)/2] },
		func([]byte) []byte { return nil },
		func(data []byte) []byte { data[len(data)/2]++; return data },
	} {
		for _, name := range w.cacheEntries() {
			if data, _ := os.ReadFile(name); len(data) > 0 {
				w.must(os.WriteFile(name, damage(data), 0o600))
			}
		}
		if said := w.run("build", "book"); !strings.Contains(said, "2 of 2 cells ran") {
			t.Errorf("damage %d: %s", i, said)
		}
		w.sameAsClean()
	}
}

func TestAnotherEngineIsAMiss(t *testing.T) {
	w := newWorkspace(t)
	w.write(map[string]string{"book/a.md": fenced("1 + 1")})
	w.run("build", "book")
	self, err := exec.LookPath("report")
	w.must(err)
	id, err := exec.Command("go", "tool", "buildid", self).Output()
	w.must(err)
	binary, err := os.ReadFile(self)
	w.must(err)
	old := strings.TrimSpace(string(id))
	other := filepath.Join(w.dir, filepath.Base(self))
	w.must(os.WriteFile(other, []byte(strings.ReplaceAll(string(binary), old, strings.Repeat("x", len(old)))), 0o777))
	command := w.command("build", "book")
	command.Path = other
	if said, err := command.CombinedOutput(); !strings.Contains(string(said), "1 of 1 cells ran") {
		t.Errorf("%v: %s", err, said)
	}
}

func TestDrawsDependOnTheCellAlone(t *testing.T) {
	w := newWorkspace(t)
	a, b := fenced("#| label: a\nnormal().sample(3)"), fenced("#| label: b\nnormal().sample(3)")
	draws := func(label, chapter string, flags ...string) string {
		w.write(map[string]string{"book/index.md": chapter})
		w.run(append([]string{"build", "book"}, flags...)...)
		var ledger result.Results
		w.must(json.Unmarshal([]byte(w.tree("out")["ledger.json"]), &ledger))
		i := slices.IndexFunc(ledger.Cells, func(c *result.Cell) bool { return c.Label == label })
		return fmt.Sprint(ledger.Cells[i].Outputs[0].Value.Numbers)
	}
	want := draws("b", a+b)
	for name, got := range map[string]string{
		"warm":       draws("b", a+b),
		"a deleted":  draws("b", b, "--no-cache"),
		"a new cell": draws("b", a+fenced("uniform().sample(5)")+b, "--no-cache"),
		"one worker": draws("b", a+b, "--no-cache", "--jobs", "1"),
		"many":       draws("b", a+b, "--no-cache", "--jobs", "8"),
		"a comment":  draws("b", a+strings.Replace(b, "(3)", "( 3 )  # three", 1), "--no-cache"),
	} {
		if got != want {
			t.Errorf("%s: b drew %s, not %s", name, got, want)
		}
	}
	if draws("a", a+b) == want {
		t.Error("a and b drew the same numbers")
	}
}

func TestNewFigureRerunsNoSimulation(t *testing.T) {
	w := newWorkspace(t)
	figure := func(label string) string {
		return fenced("#| label: fig-" + label + "\n#| fig-cap: A line.\nplot([1, 2])")
	}
	for i := range 40 {
		text := fmt.Sprintf("# Chapter %d\n\n", i) + fenced(fmt.Sprintf("mean(replicate(%d, lambda: normal().sample()))", 100+i))
		w.write(map[string]string{fmt.Sprintf("book/%02d.md", i): text + map[int]string{0: figure("old"), 39: "See @fig-old."}[i]})
	}
	w.run("build", "book")
	first := w.tree("book")["00.md"]
	w.write(map[string]string{"book/00.md": strings.Replace(first, "```", figure("new")+"```", 1)})
	if said := w.run("build", "book"); !strings.Contains(said, " 1 of 42 cells ran") {
		t.Error(said)
	}
	if last := strings.ReplaceAll(w.tree("out")["39.html"], "\u00a0", " "); !strings.Contains(last, "Figure 1.2") {
		t.Error("the reference keeps its old number")
	}
}
