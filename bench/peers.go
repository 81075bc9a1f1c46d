package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// peer returns a command that finds R, Python, Quarto and Hugo, with a BLAS thread for each core.
func (b *bench) peer(dir string, args ...string) *exec.Cmd {
	threads := fmt.Sprint("OPENBLAS_NUM_THREADS=", runtime.NumCPU())
	return command(dir, filepath.Join(b.peers, "with-peers"), append([]string{"env", threads}, args...)...)
}

// timePeer times a peer's command from inside the peers' environment, so that entering that costs the peer nothing.
func (b *bench) timePeer(dir string, args ...string) float64 {
	o := execute(b.peer(dir, append([]string{"LC_NUMERIC=C", "TIMEFORMAT=wall=%3R", "bash", "-c", `time "$@"`, "bash"}, args...)...))
	return number(find(`(?m)^wall=([\d.]+)$`, o.output))
}

// A script is one call of the peers' kernels: the interpreter, the file, and what follows the folder of inputs.
type script []string

var (
	python  = script{"python", "kernels.py"}
	r       = script{"Rscript", "kernels.R", "main"}
	bnlearn = script{"Rscript", "kernels.R", "network"}
)

// hear runs a script, once in a run, and returns what it printed.
func (b *bench) hear(s script) string {
	key := strings.Join(s, " ")
	if b.heard[key] == "" {
		b.heard[key] = execute(b.peer(b.peers, slices.Concat(s[:2], []string{b.input("kernels")}, s[2:])...)).output
	}
	return b.heard[key]
}

// A rival is how one peer did on one kernel.
type rival struct {
	name, answer string
	seconds      float64
}

// rivals returns the peers' lines for the workload of that name, fastest first.
func (b *bench) rivals(workload string, scripts []script) (found []rival) {
	for _, s := range scripts {
		for text := range strings.Lines(b.hear(s)) {
			// Workload, peer, seconds, answer.
			if f := strings.Split(text, "\t"); len(f) == 4 && f[0] == workload {
				found = append(found, rival{f[1], strings.TrimSpace(f[3]), number(f[2])})
			}
		}
	}
	slices.SortFunc(found, func(x, y rival) int { return cmp.Compare(x.seconds, y.seconds) })
	return found
}
