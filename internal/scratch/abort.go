package scratch

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"syscall"
)

// abortedVariable is set in the environment of the process that tidies up. Its arguments are what there is to delete.
const abortedVariable = "REPORT_ABORTED"

// Aborter returns a function that ends the process with a message and exit code 2, and leaves nothing temporary.
// It is for a goroutine that has run away, which Go cannot stop. So the program starts anew in this very process,
// which ends all goroutines in one step, and tidies up only then.
func Aborter(message string) func() {
	self, _ := os.Executable()
	environment := []string{abortedVariable + "=" + message}
	return func() {
		mu.Lock() // for good, so that nothing new is made
		names := slices.AppendSeq([]string{os.Args[0]}, maps.Keys(tracked))
		_ = syscall.Exec(self, names, environment) // it returns on Windows, and if the program is gone
		finish(message, names[1:])
	}
}

// FinishIfAborted never returns if an Aborter started the program. main calls it first thing.
func FinishIfAborted() {
	if message := os.Getenv(abortedVariable); message != "" {
		finish(message, os.Args[1:])
	}
}

func finish(message string, names []string) {
	fmt.Fprintln(os.Stderr, message)
	for _, name := range names {
		_ = os.RemoveAll(name)
	}
	os.Exit(2)
}
