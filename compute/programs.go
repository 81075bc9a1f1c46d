package compute

import (
	"context"
	"fmt"
	"path"
	"slices"
	"sync"

	"litreport/compute/guest/session"
	"litreport/internal/cache"
	"litreport/internal/result"
	"litreport/internal/source/cell"
)

// Guests says how R, Python and scripts are run. Whoever runs the build sets it, never the project.
type Guests struct {
	// Trust runs them unconfined. Their inputs are then not seen, so they run at every build, unless Reuse is set.
	Trust, Reuse bool
	// Locale and TimeZone are those of an earlier build. If empty, they are the user's.
	Locale, TimeZone string
	// Prose lists the chapters and settings. They are inputs only for a program that opens them.
	Prose []string
}

// guests runs programs, and knows whether an earlier run still stands.
type guests struct {
	Guests
	root   string
	cache  *cache.Cache
	limits Limits

	// surveyed and fingerprints look at the project and at each package once, for all the entries that are looked up.
	surveyed     func() (survey, error)
	fingerprints session.Fingerprinter

	// Each program that runs holds running for reading.
	running sync.RWMutex
	ctx     context.Context
	cancel  func()
}

func newGuests(options Guests, root string, store *cache.Cache, limits Limits) *guests {
	g := &guests{Guests: options, root: root, cache: store, limits: limits}
	g.surveyed = sync.OnceValues(g.survey)
	g.ctx, g.cancel = context.WithCancel(context.Background())
	return g
}

// stop ends the programs that are running, waits until they have cleared up, and lets no other start.
func (g *guests) stop() {
	g.cancel()
	g.running.Lock()
}

func (g *guests) setting(dir string, omit []string, seed int64) session.Setting {
	return session.Setting{
		Root: g.root, Dir: dir, Trust: g.Trust, Omit: omit, Seed: seed,
		TimeLimit: g.limits.Time, MemoryLimit: g.limits.Memory, Locale: g.Locale, TimeZone: g.TimeZone,
	}
}

// A programRun is what an entry keeps of one process, besides the files that it opened.
type programRun struct {
	Runtime session.Runtime
	Trusted bool
	OwnSeed bool
	Entropy string
	// Stamp covers the software and the project's other files. It is empty if the run must not be used again.
	Stamp string
	// Gave is a hash of what the program printed and wrote.
	Gave    string
	Written []result.File
	// Params are the parameters that the project's files of code name.
	Params []string
}

// isOutdated reports whether a program has to run again, though its code and the files that it opened are unchanged.
func (g *guests) isOutdated(run programRun) bool {
	if run.Stamp == "" || run.Trusted != g.Trust || run.Trusted && !g.Reuse {
		return true
	}
	project, err := g.surveyed()
	return err != nil || run.Stamp != project.stamp+g.fingerprints.Fingerprint(g.setting("", nil, 0), run.Runtime)
}

func (p programRun) published() result.Program {
	r := p.Runtime
	program := result.Program{
		Language: r.Language, Version: r.Version, Locale: r.Locale, TimeZone: r.TimeZone,
		Trusted: p.Trusted, OwnSeed: p.OwnSeed, Entropy: p.Entropy,
	}
	for _, loaded := range r.Packages {
		program.Packages = append(program.Packages, result.Package{Name: loaded.Name, Version: loaded.Version})
	}
	return program
}

// An execution is the kernel.Programs of its cell.

func (run *execution) RunSession(job session.Job) (session.Outcome, error) {
	job.Started = func(step int) { run.Progress(float64(step) / float64(len(job.Steps))) }
	return run.host(run.node.chapter.Dir, func(ctx context.Context, setting session.Setting) (session.Outcome, error) {
		job.Setting = setting
		return session.Run(ctx, job)
	})
}

func (run *execution) RunScript(script session.Script) (session.Outcome, error) {
	if run.guests.Trust {
		run.files.Note(script.Path) // the one input that is known
	}
	return run.host(script.Dir, func(ctx context.Context, setting session.Setting) (session.Outcome, error) {
		script.Setting = setting
		return session.RunScript(ctx, script)
	})
}

// host runs a program in a folder of the project, and records all that it depended on.
func (run *execution) host(dir string, program func(context.Context, session.Setting) (session.Outcome, error)) (session.Outcome, error) {
	g := run.guests
	g.running.RLock()
	defer g.running.RUnlock()
	run.send(event{Kind: hosted, Node: run.node.index})
	before, err := g.survey()
	if err != nil {
		return session.Outcome{}, err
	}
	setting := g.setting(path.Clean(dir), before.omit, run.node.chapter.Seed)
	outcome, err := program(g.ctx, setting)

	record := programRun{Runtime: outcome.Runtime, Trusted: g.Trust, OwnSeed: outcome.OwnSeed, Entropy: outcome.Entropy}
	for _, file := range outcome.Written {
		record.Written = append(record.Written, result.File{Path: file.Path, SHA256: file.SHA256})
	}
	record.Gave = cache.NewKey(outcome.Printed(), fmt.Sprint(record.Written)).String()
	for _, name := range outcome.Opened {
		run.files.Note(name)
	}
	if g.Trust {
		record.Params = run.paramsInFiles(before.files)
	} else {
		record.Params = run.paramsInFiles(outcome.Opened)
	}
	after, _ := g.survey()
	if err == nil && (outcome.InputsSeen || g.Trust) && outcome.Entropy == "" && after.stamp == before.stamp {
		record.Stamp = before.stamp + new(session.Fingerprinter).Fingerprint(setting, outcome.Runtime)
	}
	run.programs = append(run.programs, record)
	return outcome, err
}

// notes says which programs were reused though their inputs were not seen, and which can never be.
func (p *Plan) notes(entries []*entry, ran map[*cell.Cell]bool) (notes []string) {
	for i, n := range p.nodes {
		if entries[i] == nil {
			continue
		}
		for _, program := range entries[i].Programs {
			note := ""
			if program.Entropy != "" {
				note = fmt.Sprintf("its %s code runs at every build, since it names %s", program.Runtime.Language, program.Entropy)
			} else if program.Trusted && !ran[n.Cell] {
				note = fmt.Sprintf("its %s results are reused; a change outside the project would go unseen", program.Runtime.Language)
			}
			if note != "" && !slices.Contains(notes, n.chapter.File+": "+note) {
				notes = append(notes, n.chapter.File+": "+note)
			}
		}
	}
	return notes
}
