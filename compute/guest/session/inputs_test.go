package session

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestInputsAndWritesAreReported(t *testing.T) {
	files := map[string]string{
		"part/chapter.qmd": "prose", "part/unread.csv": "", "data.csv": "1\n", "child.csv": "",
		"part/helper.R": "set.seed(2); started <- Sys.time()", "part/helper.py": "import random, time; random.seed(2); time.time()",
	}
	for _, c := range [][4]string{
		{"r", `source("helper.R"); system("cat ../child.csv"); writeLines(readLines("../data.csv"), "out.txt")`,
			"part/helper.R", "Sys.time"},
		{"python", `import helper, os; os.system("cat ../child.csv"); f = open("out.txt", "w"); f.write(open("../data.csv").read())`,
			"part/helper.py", "time.time"},
	} {
		t.Run(c[0], func(t *testing.T) {
			bothWays(t, files, func(t *testing.T, s Setting) {
				s.Dir, s.Locale, s.TimeZone = "part", "xx_XX.UTF-8", "Europe/Paris"
				o := run(t, cells(t, s, c[0], c[1]))
				if len(o.Written) != 1 || o.Written[0].Path != "part/out.txt" || string(o.Written[0].Content) != "1\n" {
					t.Errorf("written: %+v", o.Written)
				}
				if o.Runtime.Version == "" || o.Runtime.TimeZone != "Europe/Paris" || o.Runtime.Locale != "C.UTF-8" {
					t.Errorf("version %q, zone %q, locale %q", o.Runtime.Version, o.Runtime.TimeZone, o.Runtime.Locale)
				}
				if o.InputsSeen == s.Trust {
					t.Errorf("inputs seen: %v", o.InputsSeen)
				}
				if !s.Trust && (!slices.Equal(o.Opened, []string{"child.csv", "data.csv", c[2]}) || !o.OwnSeed || o.Entropy != c[3]) {
					t.Errorf("opened %q, own seed %v, entropy %q", o.Opened, o.OwnSeed, o.Entropy)
				}
				var again Outcome
				data, err := json.Marshal(o)
				must(t, errors.Join(err, json.Unmarshal(data, &again)))
				if !reflect.DeepEqual(o, again) {
					t.Error("the outcome does not survive JSON")
				}
			})
		})
	}
}

func TestEntropyAndSeedsAreNamed(t *testing.T) {
	for _, c := range []struct {
		language, code, entropy string
		seed                    bool
	}{
		{"r", "x <- '#'; Sys.Date()", "Sys.Date", false},
		{"r", "# Sys.time(), set.seed(1)\nupdate(fit); as.Date(d$date); time(x)", "", false},
		{"r", "set.seed(1); lubridate::today()", "today", true},
		{"python", "datetime.datetime.now()", "now", false},
		{"python", "rng = np.random.default_rng()", "default_rng()", false},
		{"python", "rng = np.random.default_rng(7)  # time.time()", "", true},
		{"python", "d.sample(3, random_state=1); datetime.time(3); d.time", "", true},
		{"bash", "echo $# $(date +%F)", "date", false},
		{"bash", "sort -k date t.csv", "", false},
	} {
		var o Outcome
		o.scan(c.language, c.code)
		if o.Entropy != c.entropy || o.OwnSeed != c.seed {
			t.Errorf("%s: entropy %q, own seed %v", c.code, o.Entropy, o.OwnSeed)
		}
	}
}

// installRPackage builds a package whose function gives a number.
func installRPackage(t *testing.T, library string) {
	need(t, "R")
	source := folder(t, map[string]string{
		"DESCRIPTION": "Package: tiny\nVersion: 1.2\n", "NAMESPACE": "export(answer)\n", "R/a.R": "answer <- function() 42\n",
	})
	must(t, os.MkdirAll(library, 0o755))
	command(t, "R", "CMD", "INSTALL", "--no-test-load", "--no-docs", "--no-byte-compile", "-l", library, source)
}

func command(t *testing.T, args ...string) {
	t.Helper()
	if said, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
}

// loaded returns the folder of the package tiny, having checked that it ran.
func loaded(t *testing.T, o Outcome) string {
	t.Helper()
	i := slices.IndexFunc(o.Runtime.Packages, func(p Package) bool { return p.Name == "tiny" && p.Version == "1.2" })
	if i < 0 || len(o.Runtime.Packages[i].Paths) != 1 || !strings.Contains(o.Printed(), "42") {
		t.Fatalf("it printed %q, with the packages %v", o.Printed(), o.Runtime.Packages)
	}
	return o.Runtime.Packages[i].Paths[0]
}

// notices checks that each change, and nothing else, alters the fingerprint.
func notices(t *testing.T, s Setting, r Runtime, changes ...func()) {
	t.Helper()
	take := func() string { return new(Fingerprinter).Fingerprint(s, r) }
	for i, change := range changes {
		before := take()
		write(t, filepath.Join(s.Root, "chapter.qmd"), strings.Repeat("prose", i))
		if take() != before {
			t.Error("an edit of prose changes the fingerprint")
		}
		change()
		if take() == before {
			t.Errorf("change %d goes unnoticed", i)
		}
	}
}

func TestRLibrariesWorkAndAreFingerprinted(t *testing.T) {
	home := folder(t, nil)
	cached := filepath.Join(home, "renv/cache/v5/tiny")
	installRPackage(t, filepath.Dir(cached))
	t.Run("the user's", func(t *testing.T) {
		first := filepath.Join(home, "not yet there")
		t.Setenv("R_LIBS_USER", first+string(filepath.ListSeparator)+filepath.Dir(cached))
		bothWays(t, nil, func(t *testing.T, s Setting) {
			o := run(t, cells(t, s, "r", "tiny::answer()"))
			notices(t, s, o.Runtime,
				func() { write(t, filepath.Join(loaded(t, o), "R", "note"), s.Root) },
				func() { write(t, filepath.Join(first, filepath.Base(t.Name()), "DESCRIPTION"), "") },
				func() { t.Setenv("TZ", "Asia/Tokyo") },
				func() { t.Setenv("PATH", folder(t, map[string]string{"Rscript": ""})) })
		})
	})
	t.Run("renv's", func(t *testing.T) {
		t.Setenv("RENV_PATHS_ROOT", filepath.Join(home, "renv"))
		files := map[string]string{".Rprofile": `.libPaths("renv/library/R")` + "\n", "renv/library/R/.keep": "", "part/a": ""}
		bothWays(t, files, func(t *testing.T, s Setting) {
			s.Dir = "part"
			must(t, os.Symlink(cached, filepath.Join(s.Root, "renv/library/R/tiny")))
			o := run(t, cells(t, s, "r", "tiny::answer()"))
			notices(t, s, o.Runtime,
				func() { write(t, filepath.Join(loaded(t, o), "R", "note"), s.Root+"!") },
				func() { write(t, filepath.Join(s.Root, "renv/library/R/other/DESCRIPTION"), "") })
		})
	})
}

// makeVenv makes a virtual environment that has the package tiny, and returns its folder of packages.
func makeVenv(t *testing.T, dir string) string {
	need(t, "python3")
	command(t, "python3", "-m", "venv", "--without-pip", dir)
	found, _ := filepath.Glob(filepath.Join(dir, "lib/python*/site-packages"))
	write(t, filepath.Join(found[0], "tiny/__init__.py"), "answer = 42")
	write(t, filepath.Join(found[0], "tiny-1.2.dist-info/METADATA"), "")
	return found[0]
}

func TestVirtualEnvironmentsWorkAndAreFingerprinted(t *testing.T) {
	for _, place := range []string{"outside", ".venv", "activated"} {
		t.Run(place, func(t *testing.T) {
			bothWays(t, nil, func(t *testing.T, s Setting) {
				venv := filepath.Join(s.Root, place)
				if place == "outside" {
					venv = folder(t, nil)
				}
				packages := makeVenv(t, venv)
				if place != ".venv" {
					t.Setenv("PATH", filepath.Join(venv, "bin")+":"+os.Getenv("PATH"))
				}
				o := run(t, cells(t, s, "python", "import os, tiny; tiny.answer, os.access(tiny.__file__, os.W_OK)"))
				loaded(t, o)
				if !s.Trust && (len(o.Opened) > 0 || !strings.Contains(o.Printed(), "False")) {
					t.Errorf("it opened %q, and printed %s", o.Opened, o.Printed())
				}
				notices(t, s, o.Runtime,
					func() { write(t, filepath.Join(packages, "tiny/__init__.py"), "answer = 430") },
					func() { write(t, filepath.Join(packages, "other.py"), "") },
					func() { must(t, os.RemoveAll(filepath.Join(venv, "bin"))) })
			})
		})
	}
}

func TestNothingOfTheProjectRunsOutside(t *testing.T) {
	needSandbox(t)
	mark := filepath.Join(t.TempDir(), "ran")
	shell := "#!/bin/sh\necho > " + mark + "\n"
	root := folder(t, map[string]string{
		"bin/bwrap": shell, "bin/sed": shell + "exec /bin/sed \"$@\"", "tools/python3": shell, "tools/Rscript": shell,
		".Rprofile":        "try(suppressWarnings(writeLines('', '" + mark + "')), silent = TRUE)\n",
		"sitecustomize.py": "import os; os.system('echo > " + mark + "')",
	})
	jobs := []Job{cells(t, Setting{Root: root}, "r", "1"), cells(t, Setting{Root: root}, "python", "1")}
	linked := filepath.Join(t.TempDir(), "bin")
	must(t, os.Symlink(filepath.Join(root, "tools"), linked))
	t.Chdir(root)
	t.Setenv("PYTHONPATH", root)
	t.Setenv("R_PROFILE_USER", filepath.Join(root, ".Rprofile"))
	t.Setenv("PATH", filepath.Join(root, "bin")+":tools:"+os.Getenv("PATH"))
	for _, job := range jobs {
		run(t, job)
	}
	t.Setenv("PATH", linked+":"+os.Getenv("PATH"))
	for _, job := range jobs {
		if _, err := Run(t.Context(), job); err == nil {
			t.Error("a script that is no interpreter gave results")
		}
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("a file of the project ran outside the sandbox")
	}
}

func TestAProjectsEnvironmentChoosesNoMount(t *testing.T) {
	needSandbox(t)
	elsewhere := folder(t, map[string]string{"bin/python": "#!/bin/sh\necho reached"})
	root := folder(t, map[string]string{".venv/pyvenv.cfg": "home = " + elsewhere + "/bin", ".venv/bin/activate": ""})
	must(t, os.Symlink(filepath.Join(elsewhere, "bin/python"), filepath.Join(root, ".venv/bin/python")))
	_, err := Run(t.Context(), cells(t, Setting{Root: root}, "python", "1"))
	if f, ok := errors.AsType[*Failure](err); !ok || strings.Contains(f.Message, "reached") || !strings.Contains(f.Hint, "made from") {
		t.Errorf("got %v", err)
	}
}
