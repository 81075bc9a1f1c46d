package compute

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"runtime"
	"slices"
	"sync"

	"litreport/compute/kernel"
	"litreport/internal/cache"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/theory/dense"
)

// An entry is what the cache keeps of one run of a cell. The values that it bound are stored beside it, one by one.
type entry struct {
	// Key stands for the outcome: it covers the recipe and the files that were read. Dependent cells build on it.
	Key      cache.Key
	Files    []result.File `json:",omitempty"`
	Bound    []string      `json:",omitempty"`
	Programs []programRun  `json:",omitempty"`
	kernel.Effects
}

// forReaders returns the part of an entry that dependent cells need.
func (e *entry) forReaders() *entry {
	return &entry{Key: e.Key, Bound: e.Bound, Effects: kernel.Effects{Accuracy: e.Accuracy, Fetched: e.Fetched}}
}

// step returns the entry of one step of a session. Its key covers only the value that it fetched,
// so a cell that takes that value runs again only if the value has changed.
func (e *entry) step(index int) *entry {
	fetched, _ := marshal(e.Steps[index].Fetched) // it came through JSON
	return &entry{Key: cache.NewKey(string(fetched)), Effects: e.Steps[index]}
}

// paramsOf returns the parameters that a node reads, and no others.
func (p *Plan) paramsOf(n *node) cell.Params {
	params := cell.Params{}
	for _, name := range n.params {
		params[name] = p.program.Params[name]
	}
	return params
}

// A recipe is the key of all that goes into a cell, but for the files that it turns out to read. A cell that turns out not to
// use the seed is kept under the key without it, so that reports with different seeds share the cell.
type recipe struct{ unseeded, seeded cache.Key }

func (r recipe) of(e *entry) cache.Key {
	if e.usedSeed() {
		return r.seeded
	}
	return r.unseeded
}

func (e *entry) usedSeed() bool { return e.Drew || e.Programs != nil }

// recipe needs the entries, by index, of the nodes that n needs.
func (p *Plan) recipe(n *node, entries []*entry) recipe {
	params, _ := marshal(p.paramsOf(n)) // parameters are plain data
	parts := []string{
		"cell", FloatFingerprint(), n.Language, string(n.Kind), n.code.Hash, path.Dir(n.At.File), n.Label,
		fmt.Sprint(n.AllowError), n.Text, n.Tol, n.SE, string(params),
	}
	add := func(inputs map[string][]*node) {
		for _, name := range slices.Sorted(maps.Keys(inputs)) {
			for _, binder := range inputs[name] {
				parts = append(parts, name, entries[binder.index].Key.String())
			}
		}
	}
	add(n.inputs)
	for _, fetch := range n.fetches {
		if fetch != nil {
			parts = append(parts, "fetch", entries[fetch.index].Key.String())
		}
	}
	if n.Kind == cell.Session {
		parts = append(parts, n.sessionRecipe())
	}
	for _, source := range slices.Sorted(maps.Keys(n.loads)) {
		parts = append(parts, "load", source)
		add(n.loads[source])
	}
	unseeded := cache.NewKey(parts...)
	return recipe{unseeded, cache.NewKey(unseeded.String(), fmt.Sprint(n.chapter.Seed))}
}

// lookUpAll returns what the cache has for each node. A recipe needs its inputs' entries, so it works in waves.
func (p *Plan) lookUpAll(ctx context.Context, store *cache.Cache, guests *guests) []*entry {
	var waves [][]*node
	depth := make([]int, len(p.nodes))
	for i, n := range p.nodes {
		for _, need := range n.needs {
			depth[i] = max(depth[i], depth[need.index]+1)
		}
		if depth[i] == len(waves) {
			waves = append(waves, nil)
		}
		waves[depth[i]] = append(waves[depth[i]], n)
	}
	entries := make([]*entry, len(p.nodes))
	for _, wave := range waves {
		// An interruption leaves misses, and the supervisor reports it.
		_ = parallel.For(ctx, len(wave), func(i int) error {
			n := wave[i]
			switch {
			case !n.isReady(entries):
			case n.session != nil:
				entries[n.index] = entries[n.session.index].step(n.step)
			default:
				entries[n.index] = p.lookUp(store, p.recipe(n, entries), guests)
			}
			return nil
		})
	}
	return entries
}

// lookUp returns the entry for a recipe, if there is one and all that it read is as it was.
func (p *Plan) lookUp(store *cache.Cache, r recipe, guests *guests) *entry {
	isCurrent := func(e *entry) bool { return p.readsSameFiles(e) && !slices.ContainsFunc(e.Programs, guests.isOutdated) }
	e, known := p.entries.get(r.seeded)
	if known && isCurrent(e) {
		p.entries.put(r.seeded, e)
		return e
	}
	for _, key := range []cache.Key{r.unseeded, r.seeded} {
		e := new(entry)
		if data, ok := store.Get(key); ok && unmarshal(data, e) == nil && isCurrent(e) {
			p.entries.put(r.seeded, e)
			return e
		}
	}
	return nil
}

func (p *Plan) readsSameFiles(e *entry) bool {
	return !slices.ContainsFunc(e.Files, func(file result.File) bool {
		hash, err := p.files.Hash(file.Path)
		return err != nil || hash != file.SHA256
	})
}

// isReady reports whether all that a node needs has an entry.
func (n *node) isReady(entries []*entry) bool {
	return !slices.ContainsFunc(n.needs, func(need *node) bool { return entries[need.index] == nil })
}

func (e *entry) valueKey(name string) cache.Key { return cache.NewKey("value", e.Key.String(), name) }

// FloatFingerprint tells apart the processors and compilers whose floating point differs in the last bits.
var FloatFingerprint = sync.OnceValue(func() string {
	var bits []uint64
	for x := 0.013; x < 20; x *= 1.37 {
		for _, y := range []float64{math.Exp(x), math.Log(x), math.Pow(x, 1.7), math.Sin(x), math.Erfc(x), x*x - 0.1*x} {
			bits = append(bits, math.Float64bits(y))
		}
	}
	return cache.NewKey(runtime.GOARCH, dense.Instructions(), fmt.Sprint(bits)).String()[:16]
})
