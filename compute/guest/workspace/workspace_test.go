//go:build unix

package workspace

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreport/internal/source/project"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder makes files that each hold their own name.
func folder(t *testing.T, names ...string) string {
	root, err := project.RealPath(t.TempDir())
	must(t, err)
	for _, name := range names {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(name+"\n"), 0o644))
	}
	return root
}

func open(t *testing.T, spec Spec) *Workspace {
	t.Helper()
	w, err := Open(spec)
	skipIfUnavailable(t, err)
	must(t, err)
	t.Cleanup(func() {
		w.Close()
		if _, err := os.Stat(w.scratch); err == nil {
			t.Error("the temporary folder is left")
		}
	})
	return w
}

func skipIfUnavailable(t *testing.T, err error) {
	t.Helper()
	if _, ok := errors.AsType[*UnavailableError](err); ok {
		t.Skip(err)
	}
}

func shell(script string) Command { return Command{Args: []string{"/bin/sh", "-c", script}} }

func runShell(t *testing.T, spec Spec, script string) (string, Trace) {
	t.Helper()
	w := open(t, spec)
	var said strings.Builder
	err := w.Run(t.Context(), shell(script), &said)
	skipIfUnavailable(t, err)
	if err != nil {
		t.Fatalf("%v\n%s", err, &said)
	}
	trace, err := w.Trace()
	must(t, err)
	return said.String(), trace
}

func bothWays(t *testing.T, test func(t *testing.T, trust bool)) {
	t.Run("confined", func(t *testing.T) { test(t, false) })
	t.Run("trusted", func(t *testing.T) { test(t, true) })
}

func TestTheProjectIsNeverChanged(t *testing.T) {
	bothWays(t, func(t *testing.T, trust bool) {
		root := folder(t, "a", "b", "c", "d/e", "linked", "unread", "out/old", ".git/config")
		must(t, os.Symlink(filepath.Join(root, "linked"), filepath.Join(root, "link")))
		spec := Spec{Root: root, Trust: trust, Omit: []string{"out"}}
		before, _ := List(Spec{Root: root})
		said, trace := runShell(t, spec, `set -e; ls -A; echo x > a; rm b; mv c moved; echo y >> link; chmod 600 d/e
			mkdir out; echo z > out/new`)
		if said != "a\nb\nc\nd\nlink\nlinked\nunread\n" {
			t.Errorf("it found\n%s", said)
		}
		var written []string
		for _, file := range trace.Written {
			written = append(written, file.Path+": "+string(file.Content))
		}
		if !slices.Equal(written, []string{"a: x\n", "linked: linked\ny\n", "moved: c\n", "out/new: z\n"}) {
			t.Errorf("it wrote %q", written)
		}
		if after, _ := List(Spec{Root: root}); !slices.Equal(before, after) {
			t.Errorf("the project was\n%v\nand is\n%v", before, after)
		}
	})
}

func TestOnlyTheProgramsOwnOpensAreSeen(t *testing.T) {
	root := folder(t, "a", "deep/er/b", "moved", "target", "sized", "other", "mixed/pyvenv.cfg", "mixed/data")
	must(t, os.Symlink("target", filepath.Join(root, "link")))
	w := open(t, Spec{Root: root})
	meanwhile := writerFunc(func([]byte) { _, _ = os.ReadFile(filepath.Join(root, "other")) })
	err := w.Run(t.Context(), shell(`cat a; sh -c 'cat deep/er/b link mixed/data'; mv moved new; test -s sized; sleep 0.1`), meanwhile)
	skipIfUnavailable(t, err)
	must(t, err)
	trace, _ := w.Trace()
	if !trace.InputsSeen || !slices.Equal(trace.Opened, []string{"a", "deep/er/b", "mixed/data", "moved", "target"}) {
		t.Errorf("seen %v: %q", trace.InputsSeen, trace.Opened)
	}
	must(t, os.WriteFile(filepath.Join(root, "a"), []byte("edited during the run"), 0o644))
	if trace, _ := w.Trace(); trace.InputsSeen {
		t.Error("an input that has changed counts as seen")
	}
}

type writerFunc func([]byte)

func (f writerFunc) Write(data []byte) (int, error) {
	f(data)
	return len(data), nil
}

// Each probe succeeds when trusted, which shows that it is the sandbox that makes it fail.
func TestConfinedCodeReachesNothingElse(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("bash is not on PATH")
	}
	server, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer server.Close()
	outside, home, library := folder(t, "secret"), folder(t, "secret"), folder(t, "package")
	t.Setenv("HOME", home)
	t.Setenv("REPORT_TEST_SECRET", "hush")
	root := folder(t, ".env", ".Renviron", "part/.env.local", ".venv/pyvenv.cfg")
	must(t, os.Symlink(outside, filepath.Join(root, "link")))

	probes := []string{
		"cat " + outside + "/secret", "test -e " + outside + "/secret", "chmod 600 " + outside + "/secret", "touch " + outside + "/new",
		"cat link/secret", "cat ~/secret", "cat " + home + "/secret",
		"cat .env", "cat .Renviron", "cat part/.env.local", "cat " + root + "/.env",
		"touch " + library + "/package", "touch .venv/new",
		"env | grep hush", fmt.Sprintf("kill -0 %d", os.Getpid()),
		fmt.Sprintf("%s -c ': </dev/tcp/127.0.0.1/%d'", bash, server.Addr().(*net.TCPAddr).Port),
	}
	script := "cat " + library + "/package\n"
	for i, probe := range probes {
		script += fmt.Sprintf("if (%s) >/dev/null 2>&1; then echo '<%d>'; fi\n", probe, i)
	}
	bothWays(t, func(t *testing.T, trust bool) {
		mounts := []string{library, home, filepath.Dir(home), filepath.Join(root, "link")}
		said, _ := runShell(t, Spec{Root: root, Trust: trust, Mounts: mounts}, script)
		if !strings.HasPrefix(said, "package\n") {
			t.Errorf("a mounted folder cannot be read: %s", said)
		}
		for i, probe := range probes {
			if succeeded := strings.Contains(said, fmt.Sprintf("<%d>", i)); succeeded != trust {
				t.Errorf("%s succeeds: %v", probe, succeeded)
			}
		}
	})
}

func TestTheSandboxHasNoRightsAndNoEnvironmentToRead(t *testing.T) {
	t.Setenv("REPORT_TEST_SECRET", "hush")
	const script = `grep CapEff /proc/self/status; grep ' /proc ' /proc/mounts; cat /proc/[0-9]*/environ; :`
	said, _ := runShell(t, Spec{Root: folder(t)}, script)
	if !strings.Contains(said, "0000000000000000") || !strings.Contains(said, "proc ro,") || strings.Contains(said, "hush") {
		t.Error(said)
	}
}

func TestAProjectInsideAMountKeepsItsSecrets(t *testing.T) {
	library := folder(t, "project/.env", "project/a")
	root := filepath.Join(library, "project")
	if said, _ := runShell(t, Spec{Root: root, Mounts: []string{library}}, "ls -A "+root); said != "a\n" {
		t.Errorf("it found\n%s", said)
	}
}

func TestAProjectMayHoldTheTemporaryFolderButNotTheHome(t *testing.T) {
	bothWays(t, func(t *testing.T, trust bool) {
		root := folder(t, "a", "user/b")
		t.Setenv("XDG_CACHE_HOME", folder(t))
		t.Setenv("TMPDIR", root)
		if said, _ := runShell(t, Spec{Root: root, Trust: trust}, "ls"); said != "a\nuser\n" {
			t.Errorf("it found\n%s", said)
		}
		t.Setenv("HOME", filepath.Join(root, "user"))
		if _, err := Open(Spec{Root: root, Trust: trust}); err == nil || !strings.Contains(err.Error(), "home folder") {
			t.Errorf("got %v", err)
		}
	})
}

func TestOnlyRegularFilesAreTaken(t *testing.T) {
	bothWays(t, func(t *testing.T, trust bool) {
		secret := filepath.Join(folder(t, "secret"), "secret")
		w := open(t, Spec{Root: folder(t), Trust: trust})
		script := fmt.Sprintf("ln -s %s link; mkfifo pipe; cd %s; ln -s %[1]s link; mkfifo pipe; echo x > file", secret, w.Exchange)
		err := w.Run(context.Background(), shell(script), new(strings.Builder))
		skipIfUnavailable(t, err)
		must(t, err)
		for _, name := range []string{"link", "pipe", "file", secret} {
			if _, err := w.Take(name); (err == nil) != (name == "file") {
				t.Errorf("taking %s gives %v", name, err)
			}
		}
		if trace, err := w.Trace(); err != nil || len(trace.Written) > 0 {
			t.Errorf("%v, %v", trace.Written, err)
		}
	})
}
