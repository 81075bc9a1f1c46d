// Package scratch keeps a list of the process's temporary files and folders, so that an exit that runs
// no deferred calls, as at the memory limit, leaves none behind.
package scratch

import (
	"os"
	"sync"
)

var (
	mu      sync.Mutex
	tracked = map[string]bool{}
)

// Dir is os.MkdirTemp for a folder that the caller hands to Remove. It makes the parent too.
func Dir(parent, pattern string) (string, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	mu.Lock()
	defer mu.Unlock()
	dir, err := os.MkdirTemp(parent, pattern)
	if err == nil {
		tracked[dir] = true
	}
	return dir, err
}

// Track lists a file that the caller has created, and hands to Remove.
func Track(name string) {
	mu.Lock()
	defer mu.Unlock()
	tracked[name] = true
}

// Remove deletes a temporary file or folder.
func Remove(name string) {
	mu.Lock()
	defer mu.Unlock()
	_ = os.RemoveAll(name)
	delete(tracked, name)
}

// Exit deletes all that are left, and ends the process.
func Exit(code int) {
	mu.Lock() // for good, so that nothing new is made
	for name := range tracked {
		_ = os.RemoveAll(name)
	}
	os.Exit(code)
}
