//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// guestSite returns a site whose temporary files can be counted. It skips the test where a program is missing.
func guestSite(t *testing.T, programs ...string) *site {
	for _, program := range append(programs, "bwrap") {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	s := &site{workspace: newWorkspace(t)}
	s.env = []string{"TMPDIR=" + t.TempDir()}
	return s
}

func guestCell(language, code string) string { return "```{" + language + "}\n" + code + "\n```\n\n" }

func (s *site) shows(page, want string) {
	s.Helper()
	if !strings.Contains(s.tree("out")[page], want) {
		s.Fatalf("%s lacks %q", page, want)
	}
}

// Each chapter shows one text, made of all that it can see of the project.
var seeingChapters = map[string]string{
	"python": `import glob, os, random, subprocess, helper, lent
child = subprocess.run(["cat", "child.txt"], capture_output=True, text=True).stdout
print("saw", open("data/a.txt").read(), len(glob.glob("data/*")), os.path.getsize("size.txt"), helper.x, lent.x, child, params.k)
print(random.random())`,
	"r": `source("helper.R")
child <- system2("cat", "child.txt", stdout = TRUE)
cat("saw", readLines("data/a.txt", warn = FALSE), length(list.files("data")), file.size("size.txt"), x, 1, child, params$k, "\n")
runif(1)`,
}

func TestCachedGuestCellsEqualACleanBuild(t *testing.T) {
	for language, interpreter := range map[string]string{"python": "python3", "r": "Rscript"} {
		t.Run(language, func(t *testing.T) {
			s := guestSite(t, interpreter)
			s.env = append(s.env, "PYTHONPATH="+filepath.Join(s.dir, "library"), "REPORT_CACHE="+filepath.Join(s.dir, "book/.cache/report"))
			chapter := "# One\n\n" + guestCell(language, seeingChapters[language])
			s.write(map[string]string{
				"book/report.yml": "params: {k: 1}\n", "book/a.md": chapter, "book/data/a.txt": "1", "book/size.txt": "x", "book/child.txt": "1",
				"book/helper.py": "x = 1", "book/helper.R": "x <- 1", "library/lent/__init__.py": "x = 1", "book/unread.txt": "1",
			})
			build := func(ran bool, saw string) {
				t.Helper()
				if said := s.start("build", "book", "-o", "book/out").ends(0); strings.Contains(said, ": 0 of ") == ran {
					t.Fatalf("want it to run: %v; %s", ran, said)
				}
				if page := s.tree("book/out")["a.html"]; !strings.Contains(page, "saw "+saw) {
					t.Fatalf("the page lacks %q", saw)
				}
			}
			change := func(name, text string) { s.write(map[string]string{name: text}) }
			build(true, "1 1 1 1 1 1 1")

			change("book/a.md", "# One\n\n::: {.content-visible when-format=\"html\"}\nMore prose.\n:::\n\n"+chapter[len("# One\n\n"):])
			change("book/b.md", "# Two\n")
			change("book/c.markdown", "# Three\n")
			change("book/unread.txt", "2")
			change("book/.a.md.swp", "an editor's")
			build(false, "1 1 1 1 1 1 1")

			before, err := os.Stat(filepath.Join(s.dir, "book/data/a.txt"))
			s.must(err)
			change("book/data/a.txt", "2")
			s.must(os.Chtimes(filepath.Join(s.dir, "book/data/a.txt"), before.ModTime(), before.ModTime()))
			build(true, "2 1 1 1 1 1 1")
			change("book/data/b.txt", "")
			build(true, "2 2 1 1 1 1 1")
			s.must(os.Remove(filepath.Join(s.dir, "book/data/b.txt")))
			build(true, "2 1 1 1 1 1 1")
			change("book/size.txt", "xx")
			build(true, "2 1 2 1 1 1 1")
			change("book/helper.py", "x = 2")
			change("book/helper.R", "x <- 2")
			build(true, "2 1 2 2 1 1 1")
			change("book/child.txt", "2")
			build(true, "2 1 2 2 1 2 1")
			change("book/report.yml", "params: {k: 2}\nseed: 2\n")
			build(true, "2 1 2 2 1 2 2")
			if language == "python" {
				change("library/lent/__init__.py", "x = 2")
				build(true, "2 1 2 2 2 2 2")
			}

			s.start("build", "book", "--no-cache", "-o", "clean").ends(0)
			if name := treeDifference(s.tree("clean"), s.tree("book/out")); name != "" {
				t.Errorf("the output differs from a clean build: %s", name)
			}
		})
	}
}

func TestCodeThatNamesTheClockAlwaysRuns(t *testing.T) {
	s := guestSite(t, "python3")
	s.write(map[string]string{"book/a.md": guestCell("python", "import time\nprint(time.time() > 0)")})
	for range 2 {
		s.start("build", "book", "--reuse").ends(0, `runs at every build, since it names .*time`, ": [1-9] of ")
	}
}

func TestTrustedCodeIsReusedOnlyOnRequest(t *testing.T) {
	s := guestSite(t, "python3")
	outside := filepath.Join(s.dir, "outside.txt")
	chapter := guestCell("python", fmt.Sprintf("print('saw', open(%q).read(), open('a.txt').read())", outside))
	s.write(map[string]string{"book/a.md": chapter, "book/a.txt": "1", "outside.txt": "1"})
	s.start("build", "book").ends(2, `a\.md:2`, "--trust")
	s.start("build", "book", "--trust").ends(0)
	s.start("build", "book", "--reuse").ends(2, "--trust")

	s.write(map[string]string{"outside.txt": "2", "book/a.md": "Prose.\n\n" + chapter})
	s.start("build", "book", "--trust", "--reuse").ends(0, ": 0 of ", "results are reused")
	s.shows("a.html", "saw 1 1")
	s.start("build", "book", "--trust").ends(0)
	s.shows("a.html", "saw 2 1")
	s.write(map[string]string{"book/a.txt": "2"})
	s.start("build", "book", "--trust", "--reuse").ends(0)
	s.shows("a.html", "saw 2 2")

	for folders, code := range map[string]int{s.dir: 0, "/nowhere:" + s.dir + "/book": 0, s.dir + "/boo": 2, ".": 2, "book": 2} {
		s.env = []string{"REPORT_TRUST=" + folders}
		s.start("build", "book").ends(code)
	}
}

func TestAFileThatAChapterWritesIsNotReadStale(t *testing.T) {
	writer := guestCell("python", "open('t.csv', 'w').write('x\\n2\\n')")
	for name, reader := range map[string]string{
		"calc": fenced("read_csv('t.csv')"), "python": guestCell("python", "print(open('t.csv').read())"),
	} {
		for _, flag := range []string{"--timings", "--trust"} {
			t.Run(name+flag, func(t *testing.T) {
				s := guestSite(t, "python3")
				s.write(map[string]string{"book/a.md": writer, "book/b.md": reader})
				s.start("build", "book", flag).ends(2, `b\.md:2`, `run\(`)
				s.write(map[string]string{"book/t.csv": "x\n1\n"})
				s.start("build", "book", flag).ends(2, `b\.md:2.* t.csv is read as the project has it`, `run\(`)
				s.write(map[string]string{"book/t.csv": "x\n2\n"})
				s.start("build", "book", flag).ends(0)
			})
		}
	}
}

func TestAConditionalCellChangesNothingThatEveryEditionShows(t *testing.T) {
	s := guestSite(t, "python3")
	s.write(map[string]string{
		"book/report.yml": "profiles: [teacher]\nparams: {answer: zebra}\n",
		"book/a.md": guestCell("python", "import random\nxs = [1]") +
			"::: {.content-visible when-profile=\"teacher\"}\n" +
			guestCell("python", "xs.append(random.random())\nprint('hidden', len(xs), params.answer)") + ":::\n\n" +
			guestCell("python", "print('shared', xs, random.random())"),
	})
	shared := func() string {
		_, rest, _ := strings.Cut(s.tree("out")["ledger.json"], "shared [")
		return rest[:20]
	}
	s.start("build", "book").ends(0)
	want := shared()
	for name, content := range s.tree("out") {
		if strings.Contains(content, "zebra") {
			t.Errorf("%s holds the teacher's parameter", name)
		}
	}
	s.start("build", "book", "--profile=teacher", "-o", "out").ends(0)
	if s.shows("a.html", "hidden 2 zebra"); shared() != want || !strings.HasPrefix(want, "1] ") {
		t.Errorf("the teacher sees %q, and students %q", shared(), want)
	}
}

func TestAStoppedBuildLeavesNoProcessAndNoFile(t *testing.T) {
	for name, stop := range map[string]func(running){
		"interrupted": func(r running) { r.must(r.Process.Signal(os.Interrupt)); r.ends(130) },
		"killed":      func(r running) { r.must(r.Process.Signal(syscall.SIGKILL)); r.ends(-1) },
		"too long":    func(r running) { r.ends(2, `a\.md:[2-4]:.*longer than the limit`) },
	} {
		for _, flag := range []string{"--timings", "--trust"} {
			t.Run(name+flag, func(t *testing.T) {
				s := guestSite(t, "python3")
				// The child's odd argument tells it from every other process.
				seconds := fmt.Sprintf("%d.%d%d", 1000+len(name), len(flag), os.Getpid())
				code := fmt.Sprintf("import subprocess\nsubprocess.run(['sleep', %q])", seconds)
				s.write(map[string]string{"book/a.md": guestCell("python", code)})
				isRunning := func() bool { return exec.Command("pgrep", "-f", "^sleep "+seconds).Run() == nil }
				limit := "--time-limit=0"
				if name == "too long" {
					limit = "--time-limit=3s"
				}
				build := s.start("build", "book", flag, limit)
				s.until("the child runs", isRunning)
				stop(build)
				s.until("all is cleared up", func() bool {
					left, _ := os.ReadDir(strings.TrimPrefix(s.env[0], "TMPDIR="))
					return len(left) == 0 && !isRunning()
				})
			})
		}
	}
}
