package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"litreport/compute"
	"litreport/internal/build"
	"litreport/internal/build/variants"
	"litreport/internal/cache"
	"litreport/internal/scratch"
)

// engineFlags are those of every command that runs cells.
type engineFlags struct {
	Jobs         int           `short:"j" placeholder:"N" help:"Use at most N processors."`
	TimeLimit    time.Duration `default:"10m" help:"Stop a cell that runs longer; 0 for no limit."`
	MemoryLimit  byteSize      `default:"4GiB" help:"Stop the cells when they hold more memory; 0 for no limit."`
	Trust        bool          `help:"Run R, Python and scripts unconfined, with your own rights and the network."`
	clusterFlags `group:"Cluster"`
}

type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > 1<<60 {
		return errors.New("write a size such as 500MB or 8GiB")
	}
	*b = byteSize(size)
	return nil
}

func (f engineFlags) options() (compute.Options, error) {
	if f.Jobs < 0 || f.TimeLimit < 0 {
		return compute.Options{}, errors.New("--jobs and --time-limit cannot be negative")
	}
	jobs := min(f.Jobs, 4*runtime.NumCPU())
	runtime.GOMAXPROCS(jobs)
	if f.MemoryLimit > 0 {
		exitAbove(max(int64(f.MemoryLimit), 1<<30))
	}
	cluster, err := f.cluster()
	limits := compute.Limits{Time: f.TimeLimit, Memory: int64(f.MemoryLimit)}
	return compute.Options{Jobs: jobs, Limits: limits, Guests: compute.Guests{Trust: f.Trust}, Cluster: cluster}, err
}

// exitAbove ends the process when it holds more memory than limit. A stranger's template or ledger can grow
// without end, and Go cannot stop a goroutine from outside. Publishing is safe against a sudden exit.
func exitAbove(limit int64) {
	message := fmt.Sprintf("report: the pages need more memory than the limit of %d MiB\n"+
		"  hint: --memory-limit sets another limit", limit>>20)
	compute.WatchMemory(limit, scratch.Aborter(message))
}

// sourceFlags are those of every command that builds a project.
type sourceFlags struct {
	Path      string   `arg:"" default:"." help:"A folder of chapters, or one Markdown file."`
	Params    []string `name:"param" short:"P" sep:"none" placeholder:"NAME:VALUE" help:"Set a parameter."`
	Profile   string   `placeholder:"NAME" help:"Build this edition."`
	Seed      *int64   `placeholder:"N" help:"Draw with this seed, whatever the sources say."`
	Variant   string   `placeholder:"NAME" help:"Draw as the row of this name does under --each."`
	Root      string   `placeholder:"DIR" help:"Let cells read the files below DIR, not only those below PATH."`
	NoCache   bool     `help:"Neither read nor write the cache."`
	NoExecute bool     `help:"Run no cell; show each as a listing."`
	engineFlags
}

func (f sourceFlags) options() (build.Options, error) {
	engine, err := f.engineFlags.options()
	if err == nil && !f.NoCache {
		engine.Cache, err = cache.Default()
	}
	return build.Options{
		Path: f.Path, Root: f.Root, Profile: f.Profile, Params: f.Params, Seed: f.Seed, Variant: variants.Name(f.Variant),
		NoExecute: f.NoExecute, Engine: engine,
	}, err
}
