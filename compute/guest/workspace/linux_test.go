//go:build linux

package workspace

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// brood starts children, one in a session of its own, that all hold the lock on a file outside the project.
func brood(lock, ending string) string {
	return "exec 9<" + lock + "; flock -s 9; sleep 600 & setsid sleep 600 & sleep 0.5; echo started; " + ending
}

// unlocked reports whether no process of the brood is left, now or within the time given.
func unlocked(t *testing.T, lock string, patience time.Duration) bool {
	file, err := os.Open(lock)
	must(t, err)
	defer file.Close()
	for deadline := time.Now().Add(patience); syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil; {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(10 * time.Millisecond)
	}
	return true
}

func needBrood(t *testing.T, trust bool) (lock string) {
	said, _ := runShell(t, Spec{Root: folder(t), Trust: trust}, "command -v flock && command -v setsid || echo absent")
	if strings.Contains(said, "absent") {
		t.Skip("flock or setsid is not on PATH")
	}
	return filepath.Join(folder(t, "lock"), "lock")
}

func TestNoProcessOutlivesARun(t *testing.T) {
	for ending, want := range map[string]error{
		"exit": nil,
		"wait": context.Canceled,
		"head -c 100000000 /dev/zero | { tail -c 99000000 | sleep 600; }": ErrMemory,
	} {
		bothWays(t, func(t *testing.T, trust bool) {
			lock := needBrood(t, trust)
			w := open(t, Spec{Root: folder(t), Trust: trust, Mounts: []string{lock}, MemoryLimit: 50 << 20})
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := w.Run(ctx, shell(brood(lock, ending)), writerFunc(func([]byte) {
				if ending == "wait" {
					if unlocked(t, lock, 0) {
						t.Error("the children hold no lock")
					}
					cancel()
				}
			}))
			if gone := unlocked(t, lock, time.Second); !errors.Is(err, want) || !gone {
				t.Errorf("after %q: %v; all have gone: %v", ending, err, gone)
			}
		})
	}
}

func TestNoProcessOutlivesOurDeath(t *testing.T) {
	if lock := os.Getenv("REPORT_TEST_LOCK"); lock != "" {
		spec := Spec{Root: os.Getenv("REPORT_TEST_ROOT"), Trust: os.Getenv("REPORT_TEST_TRUST") != "", Mounts: []string{lock}}
		must(t, open(t, spec).Run(t.Context(), shell(brood(lock, "wait")), os.Stdout))
	}
	bothWays(t, func(t *testing.T, trust bool) {
		lock, temporary := needBrood(t, trust), folder(t)
		cmd := exec.Command(os.Args[0], "-test.run=^TestNoProcessOutlivesOurDeath$")
		cmd.Env = append(os.Environ(), "REPORT_TEST_LOCK="+lock, "REPORT_TEST_ROOT="+folder(t), "TMPDIR="+temporary)
		if trust {
			cmd.Env = append(cmd.Env, "REPORT_TEST_TRUST=1")
		}
		output, err := cmd.StdoutPipe()
		must(t, errors.Join(err, cmd.Start()))
		line, _ := bufio.NewReader(output).ReadString('\n')
		held := !unlocked(t, lock, 0)
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		if line != "started\n" || !held || !unlocked(t, lock, time.Minute) {
			t.Fatalf("it said %q; the lock was held: %v; or a process is left", line, held)
		}
		for range 3000 {
			if left, _ := os.ReadDir(temporary); len(left) == 0 {
				return
			}
			time.Sleep(20 * time.Millisecond)
		}
		t.Error("the temporary folder is left")
	})
}

func TestASandboxThatDoesNotStartSaysWhy(t *testing.T) {
	for said, want := range map[string]string{
		"":                                    "not on PATH",
		"bwrap: Unknown option --overlay-src": "too old",
		"bwrap: setting up uid map: Permission denied": "user namespaces",
		"bwrap: Cannot make overlay mount":             "no volume",
	} {
		bin := folder(t)
		if said != "" {
			must(t, os.WriteFile(filepath.Join(bin, "bwrap"), []byte("#!/bin/sh\necho '"+said+"' >&2; exit 1"), 0o755))
		}
		t.Setenv("PATH", bin)
		err := open(t, Spec{Root: folder(t)}).Run(t.Context(), shell(":"), new(strings.Builder))
		e, ok := errors.AsType[*UnavailableError](err)
		if !ok || !strings.Contains(e.Error()+e.Hint(), want) || !strings.Contains(e.Cause, said) ||
			!strings.Contains(e.Hint(), "--trust") {
			t.Errorf("%q gives %v", said, err)
		}
	}
}

func TestLostEventsMeanThatInputsWereNotSeen(t *testing.T) {
	w := watchOpens(folder(t), nil)
	overflow, _ := binary.Append(nil, binary.NativeEndian, [4]uint32{1<<32 - 1, syscall.IN_Q_OVERFLOW})
	w.note(overflow)
	unwatched := watchOpens(folder(t), []Entry{{Path: "gone", Mode: os.ModeDir}})
	if w.stop() != nil || unwatched.stop() != nil || watchOpens(folder(t), nil).stop() == nil {
		t.Error("a watch is trusted that should not be, or the other way round")
	}
}
