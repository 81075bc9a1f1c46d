package session

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"litreport/internal/source/cell"

	"litreport/compute/guest/workspace"
	"litreport/internal/diag"
)

func TestFailuresNameTheLineAndTheWayOut(t *testing.T) {
	for _, c := range []struct {
		name, language, code string
		line                 int // the code begins at line 20
		message, hint        string
		cause                error
	}{
		{"error", "r", "f <- function() {\n  stop('deep')\n}\nf()", 21, "Error in f(): deep", "", nil},
		{"error", "python", "def f():\n    raise ValueError('deep')\nf()", 21, "ValueError: deep", "", nil},
		{"syntax", "r", "1\n1 2", 21, "unexpected numeric constant", "", nil},
		{"syntax", "python", "1\n1 2", 21, "SyntaxError", "", nil},
		{"package", "r", "\nlibrary(notinstalled)", 21, "no package", `install.packages("notinstalled")`, nil},
		{"package", "python", "\nimport notinstalled.part", 21, "No module", "pip install notinstalled", nil},
		{"typo", "r", "read.csv('typo.csv')", 20, "'typo.csv': No such file", "", nil},
		{"readline", "r", "\nreadline('Name? ')", 21, "asks for input: Name?", "parameter", nil},
		{"menu", "r", "menu('a')", 20, "menu()", "parameter", nil},
		{"input", "python", "\ninput('Name? ')", 21, "asks for input: Name?", "parameter", nil},
		{"quit", "r", "\nquit()", 21, "R ended here (exit status 0)", "must not quit", nil},
		{"exit", "python", "import os\nos._exit(0)", 21, "Python ended here", "must not quit", nil},
		{"crash", "r", "\ntools::pskill(Sys.getpid(), tools::SIGKILL)", 21, "R crashed (killed)", "", nil},
		{"crash", "python", "import os\nos.abort()", 21, "Python crashed (abort", "", nil},
		{"loop", "r", "\nrepeat Sys.sleep(1)", 21, "longer than the limit of 2s", "endless loop", ErrTime},
		{"flood", "r", "\nrepeat cat(strrep('x', 1e4))", 21, "shows too much", "summary", ErrFlood},
		{"flood", "python", "import sys\nwhile True: sys.stderr.write('x' * 10000)", 21, "shows too much", "summary", ErrFlood},
		{"memory of a child", "python", "import subprocess, sys\n" +
			`subprocess.run([sys.executable, "-c", "import time; x = b'x' * (200 << 20); time.sleep(60)"])`,
			21, "limit of 150 MiB", "--memory-limit", workspace.ErrMemory},
	} {
		t.Run(c.language+" "+c.name, func(t *testing.T) {
			bothWays(t, nil, func(t *testing.T, s Setting) {
				s.MemoryLimit = 150 << 20
				if errors.Is(c.cause, ErrTime) {
					s.TimeLimit = 2 * time.Second
				}
				outcome, err := Run(t.Context(), cells(t, s, c.language, "1", c.code, "2"))
				f, ok := errors.AsType[*Failure](err)
				if !ok {
					t.Fatalf("got %v", err)
				}
				d := diag.From(err, diag.Pos{})[0]
				if f.Step != 1 || d.Pos.Line != c.line || !strings.Contains(d.Message, c.message) {
					t.Errorf("step %d: %v", f.Step, d)
				}
				if !strings.Contains(d.Hint, c.hint) || c.hint == "" && d.Hint != "" {
					t.Errorf("the hint is %q", d.Hint)
				}
				if c.cause != nil && !errors.Is(err, c.cause) {
					t.Errorf("the cause is %v", f.Cause)
				}
				if len(outcome.Results) != 2 || len(outcome.Results[0].Outputs) != 1 {
					t.Errorf("%d results are left", len(outcome.Results))
				}
			})
		})
	}
}

func TestEachStepHasItsOwnTime(t *testing.T) {
	const nap = "__import__('time').sleep(0.5)"
	s := Setting{Root: t.TempDir(), Trust: true, TimeLimit: 3 * time.Second}
	run(t, cells(t, s, "python", nap, nap, nap, nap, nap, nap, nap))
}

func TestCancellingGivesTheCause(t *testing.T) {
	bothWays(t, nil, func(t *testing.T, s Setting) {
		cause := errors.New("interrupted")
		ctx, cancel := context.WithCancelCause(t.Context())
		job := cells(t, s, "python", "import time; time.sleep(600)")
		job.Started = func(int) { cancel(cause) }
		if _, err := Run(ctx, job); !errors.Is(err, cause) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAMissingInterpreterSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, language := range cell.Guests {
		at := diag.Pos{File: "a.qmd", Line: 3}
		_, err := Run(t.Context(), Job{Setting: Setting{Root: t.TempDir()}, Language: language, Steps: []Step{{Kind: Cell, At: at}}})
		_, missing := errors.AsType[*MissingError](err)
		if d := diag.From(err, diag.Pos{})[0]; !missing || d.Pos != at || !strings.Contains(d.Hint, "apt install") {
			t.Errorf("%v\n%s", d, d.Hint)
		}
	}
}

func TestARefusalExplainsTrust(t *testing.T) {
	needSandbox(t)
	outside := filepath.Join(folder(t, map[string]string{"notes.txt": "private"}), "notes.txt")
	port := listen(t)
	for _, c := range [][2]string{
		{"r", "readLines('" + outside + "')"},
		{"r", "readLines('http://127.0.0.1:" + port + "/')"},
		{"python", "open('" + outside + "')"},
		{"python", "open('.env')"},
		{"python", "import socket; socket.create_connection(('127.0.0.1', " + port + "))"},
	} {
		s := Setting{Root: folder(t, map[string]string{".env": "KEY=1"})}
		_, err := Run(t.Context(), cells(t, s, c[0], c[1]))
		if f, ok := errors.AsType[*Failure](err); !ok || !strings.Contains(f.Hint, "--trust") {
			t.Errorf("%s gives %v", c[1], err)
		}
		s.Trust = true
		run(t, cells(t, s, c[0], c[1]))
	}
}

func listen(t *testing.T) (port string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "hello") }))
	t.Cleanup(server.Close)
	return server.URL[strings.LastIndex(server.URL, ":")+1:]
}
