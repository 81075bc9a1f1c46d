package result

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Program is one process that ran an author's R, Python or other code.
type Program struct {
	// Language is "r", "python", or the name of the program that ran a script. Only the first two tell their version and packages.
	Language string    `json:"language"`
	Version  string    `json:"version,omitempty"`
	Packages []Package `json:"packages,omitempty"`
	Locale   string    `json:"locale,omitempty"`
	TimeZone string    `json:"time_zone,omitempty"`
	// Trusted says that it ran unconfined, so its inputs were not seen.
	Trusted bool `json:"trusted,omitempty"`
	// OwnSeed says that the code sets a seed, so the project's seed may not govern its draws.
	OwnSeed bool `json:"own_seed,omitempty"`
	// Entropy is the name by which the code reads the clock or the like, if it does.
	Entropy string `json:"entropy,omitempty"`
}

// Name is the interpreter as people write it, such as "R 4.4.1".
func (p Program) Name() string {
	title := p.Language
	switch title {
	case "r":
		title = "R"
	case "python":
		title = "Python"
	}
	return strings.TrimSpace(title + " " + p.Version)
}

// Installed returns the packages that are not part of the interpreter, as R's stats is.
func (p Program) Installed() []Package {
	return slices.DeleteFunc(slices.Clone(p.Packages), func(loaded Package) bool { return loaded.Version == p.Version })
}

func (p Program) validate() error {
	if p.Language == "" {
		return errors.New("a program has no language")
	}
	// These two go into the environment of the auditor's interpreter.
	for _, name := range []string{p.Locale, p.TimeZone} {
		if len(name) > 500 || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("%.40q is no locale or time zone", name)
		}
	}
	return nil
}

// IsSession reports whether the entry is a chapter's R or Python process, which stands nowhere on the page.
func (c *Cell) IsSession() bool { return c.Kind == "session" }

// IsTrusted reports whether the cell itself ran a program unconfined.
func (c *Cell) IsTrusted() bool {
	return slices.ContainsFunc(c.Programs, func(p Program) bool { return p.Trusted })
}

// Programs returns every process that the cells ran.
func (r *Results) Programs() (programs []Program) {
	for _, c := range r.Cells {
		programs = append(programs, c.Programs...)
	}
	return programs
}

// IsTrusted reports whether any code ran unconfined.
func (r *Results) IsTrusted() bool { return slices.ContainsFunc(r.Cells, (*Cell).IsTrusted) }

// A Package is one that a program loaded.
type Package struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
}
