package workspace

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

const (
	insideExchange = "/report/exchange"
	insideHome     = "/report/home"

	installHint = "install bubblewrap 0.11 or later, with `apt install bubblewrap` or `conda install -c conda-forge bubblewrap`"

	// gate says that the sandbox stands, and holds the program back until its files are watched.
	gate = `echo >&4 && read -r go <&5 && exec "$@" 3>&- 4>&- 5<&-`
)

func (w *Workspace) prepareSandbox() error {
	w.view = newView(w.spec.Root, w.spec.Mounts)
	w.Project, w.Exchange = ProjectPath, insideExchange
	if w.view.covers(w.spec.Root) {
		w.Project = w.spec.Root // the overlay must cover the real one, with its secrets
	}
	for _, name := range []string{"mask", "upper", "work", "tmp", "home"} {
		if err := os.Mkdir(filepath.Join(w.scratch, name), 0o700); err != nil {
			return err
		}
	}
	// A device numbered 0 in a higher layer is the overlay's sign that a file is not there.
	for _, name := range w.contents.hidden {
		whiteout := filepath.Join(w.scratch, "mask", name)
		if err := os.MkdirAll(filepath.Dir(whiteout), 0o700); err != nil {
			return err
		}
		if err := syscall.Mknod(whiteout, syscall.S_IFCHR, 0); err != nil {
			return &UnavailableError{Cause: fmt.Sprintf("%s cannot hold an overlay (%v)", filepath.Dir(w.scratch), err), Fix: overlayHint}
		}
	}
	user := fmt.Sprintf("report:x:%d:%d::%s:/bin/sh\n", os.Getuid(), os.Getgid(), insideHome)
	return errors.Join(
		os.WriteFile(filepath.Join(w.scratch, "passwd"), []byte(user), 0o600),
		os.WriteFile(filepath.Join(w.scratch, "hosts"), []byte("127.0.0.1 localhost report\n"), 0o600))
}

func (w *Workspace) arguments(c Command) []string {
	scratch := func(name string) string { return filepath.Join(w.scratch, name) }
	args := []string{
		"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--die-with-parent", "--new-session",
		"--hostname", "report", "--info-fd", "3", "--dev", "/dev",
		"--bind", scratch("tmp"), "/dev/shm", "--remount-ro", "/dev", // files in memory would escape its limit
		"--proc", "/proc", "--remount-ro", "/proc", // or root could change the kernel's settings
		"--bind", scratch("tmp"), "/tmp", "--bind", scratch("home"), insideHome, "--bind", scratch("exchange"), insideExchange,
		"--ro-bind", scratch("passwd"), "/etc/passwd", "--ro-bind", scratch("hosts"), "/etc/hosts",
	}
	for _, name := range w.view.binds {
		args = append(args, "--ro-bind", name, name)
	}
	for _, name := range slices.Sorted(maps.Keys(w.view.links)) {
		if !w.view.covers(name) {
			args = append(args, "--symlink", w.view.links[name], name)
		}
	}
	if w.canLinkRoot() {
		args = append(args, "--symlink", w.Project, w.spec.Root) // environments name the project by its real path
	}
	args = append(args, "--overlay-src", w.spec.Root, "--overlay-src", scratch("mask"))
	args = append(args, "--overlay", scratch("upper"), scratch("work"), w.Project)
	for _, name := range w.contents.environments {
		args = append(args, "--ro-bind", filepath.Join(w.spec.Root, name), path.Join(w.Project, name))
	}
	for _, variable := range append([]string{"HOME=" + insideHome, "USER=report", "PATH=" + w.searchPath(c)}, c.Env...) {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	args = append(args, "--remount-ro", "/", "--chdir", path.Join(w.Project, c.Dir), "--", "/bin/sh", "-c", gate, "sh")
	return append(args, c.Args...)
}

// canLinkRoot reports whether the project's real path is free inside the sandbox.
func (w *Workspace) canLinkRoot() bool {
	root := w.spec.Root
	return root != w.Project && root != "/tmp" && !within("/report", root) && !within("/dev", root)
}

// searchPath is the program's own folder, and then those of the user's PATH that the sandbox shows.
func (w *Workspace) searchPath(c Command) string {
	dirs := []string{path.Dir(c.Args[0])}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) && (w.view.shows(dir) || within(w.spec.Root, dir)) {
			dirs = append(dirs, dir)
		}
	}
	return strings.Join(append(dirs, "/usr/local/bin", "/usr/bin", "/bin"), ":")
}

func (w *Workspace) runConfined(ctx context.Context, c Command, output io.Writer) error {
	bwrap, _ := LookPath(w.spec.Root, "bwrap")
	if bwrap == "" {
		return &UnavailableError{Cause: "bubblewrap (bwrap) is not on PATH", Fix: installHint}
	}
	var readers, writers [3]*os.File // bubblewrap's information, the gate's word, and our answer
	for i := range readers {
		var err error
		readers[i], writers[i], err = os.Pipe()
		if err != nil {
			return err
		}
		defer readers[i].Close()
		defer writers[i].Close()
	}
	cmd := exec.Command(bwrap, w.arguments(c)...)
	cmd.Dir = w.scratch
	cmd.Env = []string{} // bubblewrap is the sandbox's first process, whose environment the others can read
	cmd.ExtraFiles = []*os.File{writers[0], writers[1], readers[2]}

	var watch *watcher
	var first head
	err := w.supervise(ctx, cmd, io.MultiWriter(&first, output), func() {
		for _, file := range cmd.ExtraFiles {
			file.Close()
		}
		pid, ok := awaitSandbox(readers[0], readers[1])
		if ok {
			watch = watchOpens(fmt.Sprintf("/proc/%d/root%s", pid, w.Project), w.contents.entries)
			_, _ = writers[2].WriteString("\n") // if the sandbox has died, its status says so
		}
	})
	if watch != nil {
		w.opened = watch.stop()
		return err
	}
	if ctx.Err() != nil || errors.Is(err, ErrMemory) {
		return err
	}
	if first.Len() == 0 {
		return unavailable(fmt.Sprint(err))
	}
	return unavailable(strings.TrimSpace(first.String()))
}

// awaitSandbox returns the first process of the sandbox, once all is mounted.
func awaitSandbox(information, ready io.Reader) (pid int, ok bool) {
	var sandbox struct {
		Pid int `json:"child-pid"`
	}
	if json.NewDecoder(information).Decode(&sandbox) != nil {
		return 0, false
	}
	_, err := ready.Read(make([]byte, 1))
	return sandbox.Pid, err == nil
}

const overlayHint = "the sandbox needs Linux 5.11 or later, TMPDIR on a local disk, and no volume mounted inside the project"

// unavailable explains what bubblewrap said when it did not start.
func unavailable(said string) *UnavailableError {
	switch {
	case strings.Contains(said, "Unknown option"):
		return &UnavailableError{Cause: "this bubblewrap is too old (" + said + ")", Fix: installHint}
	case strings.Contains(said, "overlay"):
		return &UnavailableError{Cause: "the overlay could not be mounted (" + said + ")", Fix: overlayHint}
	}
	return &UnavailableError{
		Cause: "bubblewrap did not start (" + said + ")",
		Fix:   "it needs user namespaces, which Docker and Ubuntu's AppArmor forbid by default",
	}
}

// head keeps the beginning of what is written to it.
type head struct{ bytes.Buffer }

func (h *head) Write(data []byte) (int, error) {
	h.Buffer.Write(data[:min(len(data), 1000-h.Len())])
	return len(data), nil
}
