package terminal

import (
	"fmt"
	"strings"
)

// A Listing is lines of findings, some of whose words are a stranger's.
type Listing struct {
	strings.Builder
	// Cut is set once something has been left out.
	Cut bool
}

// Line keeps a stranger's text from starting a line of its own, which could pass for a conclusion.
func (l *Listing) Line(depth int, parts ...any) {
	l.WriteString(strings.Repeat("  ", depth))
	for _, part := range parts {
		l.WriteString(strings.ReplaceAll(Printable(fmt.Sprint(part)), "\n", " ⏎ "))
	}
	l.WriteString("\n")
}

// List writes the first few items, and counts the rest.
func List[T any](l *Listing, depth int, items []T, most int, write func(T)) {
	for _, item := range items[:min(len(items), most)] {
		write(item)
	}
	if len(items) > most {
		l.Line(depth, "… and ", len(items)-most, " more")
		l.Cut = true
	}
}
