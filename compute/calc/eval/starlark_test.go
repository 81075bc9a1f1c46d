package eval_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/starlarktest"
	"go.starlark.net/syntax"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/universe"
)

// A suite runs the files with which starlark-go tests its own interpreter, and notes each line that goes wrong.
type suite struct {
	thread *eval.Thread
	// failures holds what went wrong, by file:line.
	failures map[string]string
}

// Error is called by a failed assertion.
func (s *suite) Error(args ...any) { s.fail(s.thread.Stack(), fmt.Sprint(args...)) }

func (s *suite) fail(stack []syntax.Position, message string) {
	at := stack[len(stack)-1]
	s.failures[fmt.Sprintf("%s:%d", at.Filename(), at.Line)] = message[strings.LastIndex(message, "\n")+1:]
}

// A chunk may end in an error, which a comment on that line matches: ### "pattern".
var expectedError = regexp.MustCompile("### *([\"`].*)")

func (s *suite) runChunk(t *testing.T, name, chunk string) {
	has := func(option string) bool { return strings.Contains(chunk, "option:"+option) }
	options := &syntax.FileOptions{
		Set: true, While: true, TopLevelControl: true, Recursion: true, LoadBindsGlobally: true, GlobalReassign: has("globalreassign"),
	}
	predeclared := starlark.StringDict{
		"struct": starlark.NewBuiltin("struct", starlarkstruct.Make), "hasfields": starlark.None, "fibonacci": starlark.None,
		"dict": universe.Topic.Values["dict"], "set": universe.Topic.Values["set"],
	}
	file, err := options.Parse(name, chunk, 0)
	if err == nil {
		err = resolve.File(file, predeclared.Has, starlark.Universe.Has)
	}
	if err != nil {
		t.Fatal(err)
	}
	var pattern string
	var line int
	if at := expectedError.FindStringSubmatchIndex(chunk); at != nil {
		pattern, _ = strconv.Unquote(strings.TrimSpace(chunk[at[2]:at[3]]))
		line = 1 + strings.Count(chunk[:at[0]], "\n")
	}
	module := eval.NewModule(file, predeclared)
	for _, stmt := range file.Stmts {
		failure, failed := errors.AsType[*eval.Error](module.Execute(s.thread, stmt))
		if !failed {
			continue
		}
		if int(failure.Stack[len(failure.Stack)-1].Line) == line && regexp.MustCompile(pattern).MatchString(failure.Error()) {
			return
		}
		s.fail(failure.Stack, failure.Error())
	}
	if where := fmt.Sprintf("%s:%d", name, line); line > 0 && s.failures[where] == "" {
		s.failures[where] = "there is no error"
	}
}

// loadAssertions gives the functions of assert.star as built-in ones, since only starlark.Call can start its own interpreter.
func loadAssertions(*starlark.Thread, string) (starlark.StringDict, error) {
	loaded, err := starlarktest.LoadAssertModule()
	if err != nil {
		return nil, err
	}
	assert := &starlarkstruct.Module{Name: "assert", Members: starlark.StringDict{}}
	for name, fn := range loaded["assert"].(*starlarkstruct.Module).Members {
		assert.Members[name] = starlark.NewBuiltin(name,
			func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
				return starlark.Call(thread, fn, args, kwargs)
			})
	}
	return starlark.StringDict{"assert": assert, "freeze": loaded["freeze"]}, nil
}

func TestStarlarksOwnTests(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "go.starlark.net").Output()
	if err != nil {
		t.Fatal(err)
	}
	s := &suite{thread: bind.NewLibrary().NewRun(t.Context()).Thread, failures: map[string]string{}}
	starlarktest.SetReporter(&s.thread.Starlark, s)
	s.thread.Starlark.Load = loadAssertions
	// The other files test libraries that cells do not have.
	const files = "assign bool builtins bytes control dict float function int list misc module recursion set string tuple while"
	for name := range strings.FieldsSeq(files) {
		code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "starlark", "testdata", name+".star"))
		if err != nil {
			t.Fatal(err)
		}
		lines := 0
		for chunk := range strings.SplitSeq(string(code), "\n---\n") {
			s.runChunk(t, name, strings.Repeat("\n", lines)+chunk)
			lines += strings.Count(chunk, "\n") + 2
		}
	}
	departures, err := os.ReadFile("testdata/departures.txt")
	if err != nil {
		t.Fatal(err)
	}
	for where := range strings.FieldsSeq(regexp.MustCompile(`#.*`).ReplaceAllString(string(departures), "")) {
		if s.failures[where] == "" {
			t.Errorf("%s is listed as a departure, but passes", where)
		}
		delete(s.failures, where)
	}
	for _, where := range slices.Sorted(maps.Keys(s.failures)) {
		t.Errorf("%s: %s", where, s.failures[where])
	}
}
