// Command bench times report beside its peers, checks that their answers agree, and prints the tables of docs/performance.md.
// Progress, and each figure that misses the project's own target, go to standard error.
//
//	go run ./bench -prepare     makes the inputs, once
//	go run ./bench              runs every row
//	go run ./bench book acov    runs the rows whose names start so
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A bench is one run. Its methods panic on a failure, which costs only the row at hand.
type bench struct {
	peers   string // the folder of the peers' scripts
	inputs  string // kept between runs
	scratch string // inside inputs, so that cells can read them
	binary  string
	// heard holds what each of the peers' scripts printed.
	heard map[string]string
	// built holds, by folder, the projects that several rows use.
	built map[string]built
}

// A row is one piece of work. It yields one or more lines of its table.
type row struct {
	name string
	run  func(*bench) []line
}

func main() {
	cache, _ := os.UserCacheDir()
	inputs := flag.String("inputs", filepath.Join(cache, "litreport-bench"), "the `folder` that keeps the inputs (2 GB)")
	prepare := flag.Bool("prepare", false, "make the inputs, and time nothing")
	list := flag.Bool("list", false, "list the rows' names")
	flag.Parse()
	err := attempt(func() {
		tables := selected(flag.Args())
		if *list {
			printNames(tables)
			return
		}
		b := open(*inputs)
		defer os.RemoveAll(b.scratch)
		if b.prepare(); !*prepare {
			b.print(tables)
		}
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// selected returns the tables with only the rows whose names start with one of the prefixes, if there are any.
func selected(prefixes []string) (chosen []table) {
	for _, t := range []table{builds(), kernels(), everyday(), features(), scaling(), memory()} {
		t.rows = slices.DeleteFunc(t.rows, func(r row) bool {
			return len(prefixes) > 0 && !slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(r.name, p) })
		})
		if len(t.rows) > 0 {
			chosen = append(chosen, t)
		}
	}
	require(chosen != nil, "no row's name starts with %s; -list shows them", strings.Join(prefixes, " or "))
	return chosen
}

func printNames(tables []table) {
	for _, t := range tables {
		fmt.Print(t.title, ":")
		for _, r := range t.rows {
			fmt.Print(" ", r.name)
		}
		fmt.Println()
	}
}

func open(inputs string) *bench {
	require(exists("cmd/report"), "run it from the root of the repository")
	b := &bench{
		peers: must(filepath.Abs("bench/peers")), inputs: must(filepath.Abs(inputs)),
		heard: map[string]string{}, built: map[string]built{},
	}
	check(os.MkdirAll(b.inputs, 0o755))
	b.scratch = must(os.MkdirTemp(b.inputs, "run-"))
	b.binary = filepath.Join(b.scratch, "report")
	return b
}

func (b *bench) print(tables []table) {
	execute(command("", "go", "build", "-o", b.binary, "./cmd/report"))
	fmt.Println(machine())
	var failures []error
	for _, t := range tables {
		var lines []line
		for _, r := range t.rows {
			start := time.Now()
			if err := attempt(func() { lines = append(lines, r.run(b)...) }); err != nil {
				lines, failures = append(lines, line{r.name, "**failed**"}), append(failures, fmt.Errorf("%s: %w", r.name, err))
			}
			fmt.Fprintf(os.Stderr, "%s took %.0f s\n", r.name, time.Since(start).Seconds())
		}
		fmt.Print(t.markdown(lines))
	}
	check(errors.Join(failures...))
}

func attempt(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	work()
	return nil
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func require(condition bool, format string, args ...any) {
	if !condition {
		panic(fmt.Sprintf(format, args...))
	}
}
