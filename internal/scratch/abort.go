package scratch

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"syscall"
)

// These are in the environment of the process that tidies up: why, and what there is to delete.
const (
	messageVariable   = "REPORT_ABORTED"
	leftoversVariable = "REPORT_LEFTOVERS"
)

// Aborter returns a function that ends the process with a message and exit code 2, and leaves nothing temporary.
// It is for a goroutine that has run away, which Go cannot stop. So the program starts anew in this very process,
// which ends all goroutines in one step, and tidies up only then.
func Aborter(message string) func() {
	self, _ := os.Executable()
	return func() {
		mu.Lock() // for good, so that nothing new is made
		names := slices.Collect(maps.Keys(tracked))
		leftovers, _ := json.Marshal(names)
		environment := []string{messageVariable + "=" + message, leftoversVariable + "=" + string(leftovers)}
		_ = syscall.Exec(self, os.Args[:1], environment) // it returns on Windows, and if the program is gone
		finish(message, names)
	}
}

// FinishIfAborted never returns if an Aborter started the program. main calls it first thing.
func FinishIfAborted() {
	var names []string
	if json.Unmarshal([]byte(os.Getenv(leftoversVariable)), &names) == nil {
		finish(os.Getenv(messageVariable), names)
	}
}

func finish(message string, names []string) {
	fmt.Fprintln(os.Stderr, message)
	for _, name := range names {
		_ = os.RemoveAll(name)
	}
	os.Exit(2)
}
