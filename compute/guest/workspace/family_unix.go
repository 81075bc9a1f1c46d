//go:build unix

package workspace

import (
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A family is a process and its descendants, known by their process groups.
type family struct {
	groups    []int
	strangers map[int]bool // processes that need not be read again
	guard     *exec.Cmd
	orders    io.WriteCloser
}

type process struct {
	pid, parent, group int
	resident           int64
}

// guardScript outlives us if we are killed. Its input then ends, and it kills the last groups that it was told of.
const guardScript = `while read -r line; do groups=$line; done
[ "$groups" = ended ] && exit
for group in $groups; do kill -s KILL -- "-$group"; done
sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"`

func startFamily(cmd *exec.Cmd, scratch string) (*family, error) {
	f := &family{guard: exec.Command("/bin/sh", "-c", guardScript, "sh", scratch)}
	f.guard.Dir, f.guard.Env = "/", []string{"PATH=/usr/bin:/bin"}
	// A session of its own has no terminal to ask for input, and does not get the terminal's Ctrl-C.
	f.guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	var err error
	f.orders, err = f.guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := f.guard.Start(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		f.end()
		return nil, err
	}
	f.setGroups([]int{cmd.Process.Pid})
	return f, nil
}

func (f *family) setGroups(groups []int) {
	if !slices.Equal(groups, f.groups) {
		f.groups = groups
		fmt.Fprintln(f.orders, strings.Trim(fmt.Sprint(groups), "[]"))
	}
}

// members returns the family's living processes, and notes any group that one of them has founded.
func (f *family) members() []process {
	others, strangers, err := processes(f.strangers)
	if err != nil {
		return nil
	}
	var members []process
	pids, groups := map[int]bool{}, map[int]bool{}
	for count := -1; count < len(members); {
		count = len(members)
		others = slices.DeleteFunc(others, func(p process) bool {
			ours := pids[p.parent] || groups[p.group] || slices.Contains(f.groups, p.group)
			if ours {
				members = append(members, p)
				pids[p.pid], groups[p.group] = true, true
			}
			return ours
		})
	}
	for _, p := range others {
		strangers[p.pid] = true
	}
	f.strangers = strangers
	f.setGroups(slices.Sorted(maps.Keys(groups)))
	return members
}

// exceeds reports whether the family holds more than limit bytes, where 0 is no limit.
func (f *family) exceeds(limit int64) bool {
	members := f.members()
	var resident, shares int64
	for _, p := range members {
		resident += p.resident
	}
	if limit == 0 || resident <= limit {
		return false
	}
	// Forked workers have most of their pages in common. Their shares are slower to find.
	for _, p := range members {
		shares += p.share()
	}
	return shares > limit
}

// end kills the family, and waits until it has gone.
func (f *family) end() {
	for range 500 {
		alive := f.members()
		for _, group := range f.groups {
			_ = syscall.Kill(-group, syscall.SIGKILL)
		}
		if len(alive) == 0 {
			break
		}
		time.Sleep(2 * time.Millisecond)
	}
	fmt.Fprintln(f.orders, "ended")
	f.orders.Close()
	_ = f.guard.Wait()
}

func exitError(state *os.ProcessState) *ExitError {
	status := state.Sys().(syscall.WaitStatus)
	switch code := status.ExitStatus(); {
	case status.Signaled():
		return &ExitError{Status: 128 + int(status.Signal()), Signal: status.Signal().String()}
	case code > 128 && code < 128+32: // as bubblewrap and shells report a signal
		return &ExitError{Status: code, Signal: syscall.Signal(code - 128).String()}
	default:
		return &ExitError{Status: code}
	}
}
