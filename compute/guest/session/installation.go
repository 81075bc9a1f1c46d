package session

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"litreport/compute/guest/workspace"
	"litreport/internal/scratch"
)

// An installation is what an interpreter says of itself when it is asked outside the project.
// It answers with lines such as "report library /usr/lib/R/library".
type installation struct {
	program   string   // the interpreter itself, where PATH may have a wrapper
	mounts    []string // what it needs in order to run
	libraries []string // folders of packages; they need not exist yet
	files     []string // those that would change the answer
	env       []string // what makes it find those folders with no home

	stamp string // of files and libraries, when it answered
}

// A MissingError says that an interpreter is not installed.
type MissingError struct{ Program, Install string }

func (e *MissingError) Error() string { return e.Program + " is not installed, or is not on PATH" }

// Hint says how to install it.
func (e *MissingError) Hint() string { return e.Install }

// locate returns the user's interpreter, and the project's own if it has one. Only the first may run outside a sandbox.
func (l *language) locate(root string) (outside, own string) {
	outside, own = workspace.LookPath(root, l.programs...)
	for _, name := range l.ownPrograms {
		path := filepath.Join(root, name)
		_, err := os.Lstat(path)
		if own == "" && err == nil {
			own = path
		}
	}
	return outside, own
}

// answers spares each chapter of a book the time that it takes to ask.
var answers struct {
	sync.Mutex
	known map[string]installation
}

func (l *language) installation(ctx context.Context, root, program string) (installation, error) {
	env := workspace.Environ(root)
	key := program + "\x00" + strings.Join(env, "\x00")
	answers.Lock()
	defer answers.Unlock()
	in, ok := answers.known[key]
	if ok && in.stamp == in.currentStamp() {
		return in, nil
	}
	in, err := l.askElsewhere(ctx, root, program, env)
	if err != nil {
		return in, err
	}
	if answers.known == nil {
		answers.known = map[string]installation{}
	}
	in.stamp = in.currentStamp()
	answers.known[key] = in
	return in, nil
}

func (in installation) currentStamp() string {
	var stamp strings.Builder
	for _, path := range slices.Concat(in.files, in.libraries) {
		stamp.WriteString(stampFile(path))
	}
	return stamp.String()
}

func (l *language) askElsewhere(ctx context.Context, root, program string, env []string) (installation, error) {
	dir, err := workspace.TempDir(root)
	if err != nil {
		return installation{}, err
	}
	defer scratch.Remove(dir)
	question := "question" + l.extension
	if err := os.WriteFile(filepath.Join(dir, question), []byte(l.question), 0o600); err != nil {
		return installation{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, append(slices.Clone(l.ask), question)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, env, time.Second
	answer, err := cmd.CombinedOutput()
	in := parseInstallation(string(answer))
	if err != nil || in.program == "" {
		return in, fmt.Errorf("%s does not start%s", program, lastLines(string(answer)))
	}
	return in, nil
}

func parseInstallation(answer string) installation {
	var in installation
	for line := range strings.Lines(answer) {
		fields := strings.SplitN(strings.TrimRight(line, "\r\n"), " ", 3)
		if len(fields) < 3 || fields[0] != "report" {
			continue // the user's profile may print
		}
		switch value := fields[2]; fields[1] {
		case "program":
			in.program = value
			in.files = append(in.files, value)
			in.mounts = append(in.mounts, value)
		case "prefix":
			in.mounts = append(in.mounts, prefixParts(value)...)
			in.files = append(in.files, filepath.Join(value, "fonts"))
		case "mount":
			in.mounts = append(in.mounts, value)
		case "library":
			in.libraries = append(in.libraries, value)
			in.mounts = append(in.mounts, value)
		case "file":
			in.files = append(in.files, value)
		case "env":
			in.env = append(in.env, value)
		}
	}
	return in
}

// prefixParts returns the folders under an installation's prefix that programs need. The rest may be the user's own files.
func prefixParts(prefix string) []string {
	names := []string{"bin", "lib", "lib64", "libexec", "pyvenv.cfg"}
	home, _ := os.UserHomeDir()
	if prefix != filepath.Clean(home) && prefix != filepath.Join(home, ".local") && prefix != "/" {
		names = append(names, "share", "include", "fonts", "etc/fonts", "var/cache/fontconfig", "ssl/openssl.cnf",
			"x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu")
	}
	for i, name := range names {
		names[i] = filepath.Join(prefix, name)
	}
	return names
}
