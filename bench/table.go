package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"strings"
)

type table struct {
	title  string
	header line
	rows   []row
}

type line []string

func (t table) markdown(lines []line) string {
	text := "\n### " + t.title + "\n\n" + t.header.String() + strings.Repeat("|---", len(t.header)) + "|\n"
	for _, l := range lines {
		text += l.String()
	}
	return text
}

func (l line) String() string { return "| " + strings.Join(l, " | ") + " |\n" }

// digits writes a positive number with n significant digits, and all its whole ones.
func digits(x float64, n int) string {
	return fmt.Sprintf("%.*f", max(0, n-1-int(math.Floor(math.Log10(max(x, 1e-3))))), x)
}

func seconds(s float64) string { return digits(s, 3) }

func times(ratio float64) string { return digits(ratio, 2) + "×" }

func megabytes(bytes float64) string { return fmt.Sprintf("%.0f", bytes/1e6) }

// misses hears of the figures that miss their targets. Those are for developers, and stay out of the tables.
var misses io.Writer = os.Stderr

// judged returns a figure, and tells if it misses its target.
func judged(work, figure, target string, met bool) string {
	if !met {
		fmt.Fprintf(misses, "missed: %s: %s, against a target of %s\n", work, figure, target)
	}
	return figure
}

func speedup(work string, peer, ours, target float64) string {
	return judged(work, times(peer/ours), fmt.Sprint(target, "×"), peer/ours >= target)
}

func machine() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
		processor = string(model[1])
	}
	return fmt.Sprintf("Measured on %d cores of %s, under %s, with %s. Times are in seconds.", runtime.NumCPU(), processor, runtime.GOOS, runtime.Version())
}
