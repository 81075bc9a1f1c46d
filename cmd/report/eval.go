package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"litreport/internal/build"
	"litreport/internal/source/project"
	"litreport/internal/write/terminal"
)

type evalCommand struct {
	Code string `arg:"" help:"Cell code. It can read the files below the working folder."`
	JSON bool   `name:"json" help:"Print the last value as JSON, at full precision."`
	Root string `default:"." placeholder:"DIR" help:"Read files below DIR instead."`
	Seed int64  `default:"1" help:"The seed of its random numbers."`
	engineFlags
}

func (evalCommand) Help() string {
	return `Examples:

    report eval 'solve([[2, 1], [1, 3]], [3, 5])'
    report eval --json 'yule_walker(read_csv("sunspots.csv")["sunspots"], 2).coef'`
}

func (c evalCommand) Run(ctx context.Context) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	files, err := project.Open(c.Root)
	if err != nil {
		return err
	}
	defer files.Close()
	var finish func()
	options.Progress, finish = terminal.Progress()
	options.JSON = c.JSON
	outcome, problems := build.Eval(ctx, files, c.Code, c.Seed, options)
	finish()
	err = report(ctx, problems, func(file string) (string, string) {
		if file == build.EvalFile {
			return file, c.Code
		}
		return terminal.SourcesIn(files)(file)
	})
	if err != nil {
		return err
	}
	last := outcome.Cells[len(outcome.Cells)-1]
	if !c.JSON {
		terminal.Outputs(os.Stdout, last.Outputs)
	} else if terminal.Outputs(os.Stderr, last.Outputs); outcome.JSON == nil {
		fmt.Println("null")
	} else {
		fmt.Printf("%s\n", outcome.JSON)
	}
	if !last.Verdict.OK() {
		return doesNotHold
	}
	return nil
}

// protectCode moves code such as -2**2 behind a --, so that it is not taken for a flag.
func protectCode(args []string) []string {
	if args[0] != "eval" || slices.Contains(args, "--") {
		return args
	}
	flag := regexp.MustCompile(`^(--[a-z-]+(=.*)?|-h|-j\d*|[^-].*|)$`)
	if i := slices.IndexFunc(args, func(arg string) bool { return !flag.MatchString(strings.ReplaceAll(arg, "\n", " ")) }); i >= 0 {
		return slices.Concat(args[:i], args[i+1:], []string{"--", args[i]})
	}
	return args
}
