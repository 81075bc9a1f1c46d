package session

import (
	"regexp"
	"slices"
	"strings"
)

var languages = []*language{&rLanguage, &pythonLanguage, &juliaLanguage}

// A language is all that differs between one interpreter and another.
type language struct {
	name, title string
	extension   string   // of its source files, in lower case
	programs    []string // the interpreter's names on PATH
	install     string   // how to get the interpreter
	// ownPrograms are the places in a project where an interpreter of its own may lie.
	ownPrograms []string

	// question is a program that prints an installation, and ask the arguments that run it.
	question string
	ask      []string
	// variables are those of the user's environment that change the answer, and searchPaths those that the code gets too.
	variables, searchPaths []string

	// driver runs cells. A language that has none runs only scripts, and needs no dialect and no start.
	driver  string
	dialect dialect
	// start gives the arguments and variables that run the driver, on a script if that is not empty.
	start func(driver, script string) (args, env []string)
	// hint gives the likely fix for an error's text, if it knows one.
	hint func(text string) string

	entropy, seeding func() *regexp.Regexp
}

func findLanguage(match func(*language) bool) *language {
	i := slices.IndexFunc(languages, match)
	if i < 0 {
		return nil
	}
	return languages[i]
}

func languageNamed(name string) *language {
	return findLanguage(func(l *language) bool { return strings.EqualFold(l.name, name) })
}

func languageOfFile(name string) *language {
	return findLanguage(func(l *language) bool { return strings.HasSuffix(strings.ToLower(name), l.extension) })
}
